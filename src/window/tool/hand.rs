//! Panning with the left button, for a touchpad or a pen.

use super::interface::Tool;
use crate::base::geometry::Cell;
use crate::window::action::Action;
use crate::window::event::{Event, MouseButton};
use crate::window::paint::Canvas;
use crate::window::view::BoardView;

/// The view keeps track of the drag, as it does for the right button.
pub struct Hand;

impl Tool for Hand {
    fn handle(&mut self, event: Event, view: &mut BoardView) -> Option<Action> {
        if let Event::Press(MouseButton::Left, point) = event {
            view.handle(Event::Press(MouseButton::Right, point));
        }
        None
    }

    fn is_dragging(&self) -> bool {
        false
    }

    fn end_drag(&mut self) {}

    fn draw(&self, _: &mut Canvas, _: &BoardView, _: Option<Cell>) {}
}
