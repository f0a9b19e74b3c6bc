//! The buttons along the top.

use super::choices::Choices;
use crate::window::action::Action;
use crate::window::area::{Area, Scale};
use crate::window::commands;
use crate::window::paint::Canvas;
use crate::window::widget::{BUTTON_GAP, BUTTON_HEIGHT, Button, MARGIN};

/// The buttons in groups, each with its width at a scale of 1.
fn groups(choices: &Choices) -> Vec<Vec<(Button<Action>, i32)>> {
    let go = commands::GO.button().primary();
    let go_or_stop = if choices.is_moving { go.labelled("Stop").on_if(true) } else { go };
    vec![
        vec![(go_or_stop, 76), (commands::STEP.button(), 58), (commands::RESET.button(), 58)],
        vec![(commands::CLEAR.button(), 58), (commands::RANDOM.button(), 76)],
        vec![(commands::UNDO.button(), 58), (commands::REDO.button(), 58)],
        vec![(commands::OPEN.button(), 58), (commands::SAVE.button(), 58)],
        vec![
            (commands::FIT.button(), 44),
            (commands::FOLLOW.button().on_if(choices.is_following), 66),
            (commands::ZOOM_OUT.button(), 32),
            (commands::ZOOM_IN.button(), 32),
        ],
        vec![(commands::KEYS.button(), 72)],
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
        choices: &Choices,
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
