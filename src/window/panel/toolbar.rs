//! The buttons along the top.

use super::choices::Choices;
use crate::session::Request;
use crate::window::action::Action;
use crate::window::area::{Area, Scale};
use crate::window::paint::Canvas;
use crate::window::widget::{BUTTON_GAP, BUTTON_HEIGHT, Button, MARGIN};

/// The buttons in groups, each with its width at a scale of 1.
fn groups(choices: Choices) -> Vec<Vec<(Button<Action>, i32)>> {
    let command = |label, request| Button::new(label, Action::Command(request));
    let go_or_stop = if choices.is_moving { "Stop" } else { "Go" };
    vec![
        vec![
            (Button::primary(go_or_stop, Action::GoOrStop).on_if(choices.is_moving), 76),
            (command("Step", Request::Step), 58),
            (command("Reset", Request::Reset), 58),
        ],
        vec![(command("Clear", Request::Clear), 58), (command("Random", Request::Randomize), 76)],
        vec![(command("Undo", Request::Undo), 58), (command("Redo", Request::Redo), 58)],
        vec![
            (Button::new("Open", Action::ShowOpen), 58),
            (Button::new("Save", Action::ShowSave), 58),
        ],
        vec![
            (Button::new("Fit", Action::Fit), 44),
            (Button::new("Follow", Action::ToggleFollow).on_if(choices.is_following), 66),
            (Button::new("−", Action::Zoom(-1)), 32),
            (Button::new("+", Action::Zoom(1)), 32),
        ],
        vec![(Button::new("Keys (?)", Action::ShowKeys), 72)],
    ]
}

#[derive(Default)]
pub struct Toolbar {
    area: Area,
}

impl Toolbar {
    /// Takes its room from the top of `rest`, and returns its buttons. In a narrow window the groups
    /// flow onto further lines.
    pub fn lay_out(
        &mut self,
        rest: &mut Area,
        scale: Scale,
        choices: Choices,
    ) -> Vec<Button<Action>> {
        let mut buttons = Vec::new();
        let left = scale.px(MARGIN);
        let (mut x, mut y) = (left, scale.px(10));
        for group in groups(choices) {
            let width: i32 = group.iter().map(|(_, width)| scale.px(width + BUTTON_GAP)).sum();
            if x + width > rest.width && x > left {
                x = left;
                y += scale.px(BUTTON_HEIGHT + BUTTON_GAP);
            }
            for (button, width) in group {
                buttons.push(button.at(Area::new(x, y, scale.px(width), scale.px(BUTTON_HEIGHT))));
                x += scale.px(width + BUTTON_GAP);
            }
            x += scale.px(18);
        }
        self.area = rest.take_top(y + scale.px(BUTTON_HEIGHT + 10));
        buttons
    }

    pub fn draw_background(&self, canvas: &mut Canvas) {
        let mut area = self.area;
        let line = area.take_bottom(1);
        canvas.panel(area, line);
    }
}
