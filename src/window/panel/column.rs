//! The contents of the sidebar, laid out from the top down.

use crate::render::palette::Color;
use crate::window::action::Action;
use crate::window::area::{Area, Scale};
use crate::window::paint::Canvas;
use crate::window::widget::{BUTTON_HEIGHT, Button, ENTRY_HEIGHT, List, side_by_side};

/// Between buttons, in pixels at a scale of 1.
const GAP: i32 = 4;

pub struct Column<'a> {
    rest: Area,
    scale: Scale,
    list: &'a mut List,
    pub buttons: Vec<Button<Action>>,
    pub texts: Vec<(Area, Text)>,
}

/// What is not a button.
pub enum Text {
    Heading(&'static str),
    Paragraph { text: String, is_faint: bool },
    Legend(Vec<(Color, String)>),
}

impl<'a> Column<'a> {
    pub fn new(area: Area, scale: Scale, list: &'a mut List) -> Self {
        list.hide();
        Self { rest: area, scale, list, buttons: Vec::new(), texts: Vec::new() }
    }

    pub fn tabs(&mut self, tabs: Vec<Button<Action>>) {
        let line = self.rest.take_top(self.scale.px(BUTTON_HEIGHT));
        self.buttons.extend(side_by_side(tabs, line, 0, self.scale));
    }

    pub fn space(&mut self) {
        self.rest.take_top(self.scale.px(8));
    }

    pub fn heading(&mut self, heading: &'static str) {
        self.rest.take_top(self.scale.px(6));
        self.texts.push((self.rest.take_top(self.scale.px(ENTRY_HEIGHT)), Text::Heading(heading)));
    }

    pub fn row(&mut self, buttons: impl IntoIterator<Item = Button<Action>>) {
        let line = self.rest.take_top(self.scale.px(BUTTON_HEIGHT));
        self.buttons.extend(side_by_side(Vec::from_iter(buttons), line, GAP, self.scale));
        self.rest.take_top(self.scale.px(GAP));
    }

    /// Puts three buttons on a line, and the others on a second.
    pub fn two_rows(&mut self, buttons: impl IntoIterator<Item = Button<Action>>) {
        let mut buttons = buttons.into_iter();
        self.row(buttons.by_ref().take(3));
        self.row(buttons);
    }

    pub fn legend(&mut self, entries: Vec<(Color, String)>) {
        self.texts.push((self.rest.take_top(self.scale.px(ENTRY_HEIGHT)), Text::Legend(entries)));
    }

    /// It takes all the room that is left, as a list does.
    pub fn paragraph(&mut self, text: &str, is_faint: bool) {
        self.texts.push((self.rest, Text::Paragraph { text: text.to_owned(), is_faint }));
    }

    pub fn list(&mut self, entries: impl ExactSizeIterator<Item = Button<Action>>) {
        self.buttons.extend(self.list.lay_out(self.rest, self.scale, entries));
    }
}

impl Text {
    pub fn draw(&self, canvas: &mut Canvas, mut area: Area) {
        let theme = canvas.theme();
        match self {
            Self::Heading(heading) => drop(canvas.text(area, heading, canvas.pen(theme.faint))),
            Self::Paragraph { text, is_faint } => {
                let pen = canvas.small_pen(if *is_faint { theme.faint } else { theme.text });
                canvas.paragraph(&mut area, text, pen);
            }
            Self::Legend(entries) => {
                for (color, name) in entries {
                    canvas.swatch(&mut area, *color);
                    let end = canvas.text(area, name, canvas.small_pen(theme.text));
                    area.take_left(end - area.x + canvas.px(14));
                }
            }
        }
    }
}
