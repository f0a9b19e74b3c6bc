//! Something with a label that can be clicked.

use crate::render::palette::Color;
use crate::window::area::{Area, Scale};
use crate::window::paint::{Canvas, Theme};

// These are in pixels, at a scale of 1.
pub const BUTTON_HEIGHT: i32 = 30;
pub const BUTTON_GAP: i32 = 6;
pub const MARGIN: i32 = 12;

/// `A` is what its owner is told when it is clicked.
pub struct Button<A> {
    area: Area,
    label: String,
    action: A,
    style: Style,
    /// It stands for the present choice.
    is_on: bool,
    /// It has nothing to act on. A click then says why.
    is_dimmed: bool,
    /// What it does, and its key.
    tip: Option<(String, String)>,
    /// Faint words at the end of an entry.
    detail: String,
    swatch: Option<Color>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Style {
    Plain,
    Primary,
    Entry,
    Tab,
}

/// What the mouse is doing to a button.
#[derive(Clone, Copy)]
pub enum Touch {
    Untouched,
    Hovered,
    Pressed,
}

impl<A> Button<A> {
    pub fn new(label: &str, action: A) -> Self {
        Self {
            area: Area::default(),
            label: label.to_owned(),
            action,
            style: Style::Plain,
            is_on: false,
            is_dimmed: false,
            tip: None,
            detail: String::new(),
            swatch: None,
        }
    }

    /// A line in a list. A label that ends in a slash is coloured as a folder.
    pub fn entry(label: &str, action: A) -> Self {
        Self { style: Style::Entry, ..Self::new(label, action) }
    }

    pub fn tab(label: &str, action: A) -> Self {
        Self { style: Style::Tab, ..Self::new(label, action) }
    }

    /// As the button that one most likely wants.
    pub fn primary(self) -> Self {
        Self { style: Style::Primary, ..self }
    }

    pub fn labelled(self, label: &str) -> Self {
        Self { label: label.to_owned(), ..self }
    }

    pub fn tip(self, about: &str, key: impl ToString) -> Self {
        Self { tip: Some((about.to_owned(), key.to_string())), ..self }
    }

    pub fn detail(self, detail: &str) -> Self {
        Self { detail: detail.to_owned(), ..self }
    }

    pub fn swatch(self, color: Color) -> Self {
        Self { swatch: Some(color), ..self }
    }

    pub fn on_if(self, is_on: bool) -> Self {
        Self { is_on, ..self }
    }

    pub fn dimmed_if(self, is_dimmed: bool) -> Self {
        Self { is_dimmed, ..self }
    }

    pub fn at(self, area: Area) -> Self {
        Self { area, ..self }
    }

    pub fn area(&self) -> Area {
        self.area
    }

    pub fn label(&self) -> &str {
        &self.label
    }

    pub fn action(&self) -> &A {
        &self.action
    }

    pub fn tooltip(&self) -> Option<(&str, &str)> {
        self.tip.as_ref().map(|(about, key)| (about.as_str(), key.as_str()))
    }

    pub fn draw(&self, canvas: &mut Canvas, touch: Touch) {
        let theme = canvas.theme();
        let (background, ink) = self.colors(theme);
        let background = match touch {
            Touch::Untouched => background,
            Touch::Hovered if self.style == Style::Primary => {
                background.mixed(theme.strongest, 0.3)
            }
            Touch::Hovered => background.mixed(theme.strongest, 0.11),
            Touch::Pressed => background.mixed(theme.faint, 0.45),
        };
        canvas.rounded(self.area, canvas.px(5), background);
        let pen = canvas.pen(if self.is_dimmed { ink.mixed(background, 0.55) } else { ink });
        match self.style {
            Style::Plain => canvas.centred_text(self.area, &self.label, pen),
            Style::Primary => {
                // Thin text on a bright button is faint unless it is drawn twice.
                canvas.centred_text(self.area, &self.label, pen);
                canvas.centred_text(self.area, &self.label, pen);
            }
            Style::Tab => {
                canvas.centred_text(self.area, &self.label, pen);
                let (thickness, color) =
                    if self.is_on { (2, theme.accent) } else { (1, theme.line) };
                canvas.fill(self.area.sides(canvas.px(thickness))[1], color);
            }
            Style::Entry => {
                let mut rest = self.area;
                rest.take_left(canvas.px(8));
                rest.take_right(canvas.px(6));
                if let Some(color) = self.swatch {
                    canvas.swatch(&mut rest, color);
                }
                let end = canvas.text(rest, &pen.shortened(&self.label, rest.width), pen);
                rest.take_left(end - rest.x + canvas.px(12));
                let pen = canvas.small_pen(if self.is_on { ink } else { theme.faint });
                let detail = pen.shortened(&self.detail, rest.width);
                canvas.text(rest.take_right(pen.width(&detail).min(rest.width)), &detail, pen);
            }
        }
    }

    /// The colours of the background and of the label.
    fn colors(&self, theme: &Theme) -> (Color, Color) {
        match self.style {
            Style::Primary if self.is_on => (theme.warm, theme.on_accent),
            Style::Primary => (theme.accent, theme.on_accent),
            Style::Tab => (theme.panel, if self.is_on { theme.strongest } else { theme.faint }),
            _ if self.is_on => (theme.chosen, theme.strongest),
            Style::Plain => (theme.button, theme.text),
            Style::Entry if self.label.ends_with('/') => (theme.panel, theme.cool),
            Style::Entry => (theme.panel, theme.text),
        }
    }
}

/// Shares a line out evenly among some buttons, with a gap between them that is given at a scale of 1.
pub fn side_by_side<A>(
    buttons: Vec<Button<A>>,
    line: Area,
    gap: i32,
    scale: Scale,
) -> Vec<Button<A>> {
    let (count, gap) = (buttons.len() as i32, scale.px(gap));
    let start = |index: i32| line.x + index * (line.width + gap) / count;
    let area =
        |index| Area::new(start(index), line.y, start(index + 1) - gap - start(index), line.height);
    (0..).zip(buttons).map(|(index, button)| button.at(area(index))).collect()
}
