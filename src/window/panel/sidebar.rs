//! The pages of controls down the left. The first has all that a beginner needs.

use super::choices::Choices;
use super::column::{Column, Text};
use super::pages;
use crate::window::action::{Action, Page};
use crate::window::area::{Area, Scale};
use crate::window::commands;
use crate::window::paint::Canvas;
use crate::window::widget::{Button, List, MARGIN};

/// In pixels, at a scale of 1.
const WIDTH: i32 = 256;

#[derive(Default)]
pub struct Sidebar {
    area: Area,
    page: Option<Page>,
    texts: Vec<(Area, Text)>,
}

impl Sidebar {
    /// Takes its room from the left of `rest`, and returns its buttons.
    pub fn lay_out(
        &mut self,
        rest: &mut Area,
        scale: Scale,
        choices: &Choices,
        list: &mut List,
    ) -> Vec<Button<Action>> {
        if self.page.replace(choices.page) != Some(choices.page) {
            list.scroll_to_top();
        }
        self.area = rest.take_left(scale.px(WIDTH));
        let (inside, lift) = (self.area.inset(scale.px(MARGIN)), scale.px(8));
        let inside = Area::new(inside.x, inside.y - lift, inside.width, inside.height + lift);
        let mut column = Column::new(inside, scale, list);
        column.tabs(Vec::from(Page::ALL.map(|page| {
            Button::tab(&format!("{page:?}"), Action::ShowPage(page))
                .tip(pages::about(page), commands::NEXT_PAGE)
                .on_if(page == choices.page)
        })));
        pages::fill(&mut column, choices);
        self.texts = column.texts;
        column.buttons
    }

    pub fn draw_background(&self, canvas: &mut Canvas) {
        let mut area = self.area;
        let line = area.take_right(1);
        canvas.panel(area, line);
        for (area, text) in &self.texts {
            text.draw(canvas, *area);
        }
    }
}
