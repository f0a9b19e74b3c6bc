//! Some buttons and a list, and what the mouse does with them.

use super::button::{Button, Touch};
use super::list::List;
use crate::window::area::{Area, Point};
use crate::window::event::{Event, MouseButton};
use crate::window::paint::Canvas;

pub struct Controls<A> {
    /// The list's entries that are in view are among them.
    buttons: Vec<Button<A>>,
    list: List,
    held: Option<Held>,
}

/// What the left mouse button went down on, while it is still down.
enum Held {
    /// It counts as a click only if the mouse is released over the same button.
    Button(Area),
    ScrollBar,
}

impl<A: Clone> Controls<A> {
    pub fn new() -> Self {
        Self { buttons: Vec::new(), list: List::default(), held: None }
    }

    pub fn set_buttons(&mut self, buttons: Vec<Button<A>>) {
        self.buttons = buttons;
    }

    #[cfg(test)]
    pub fn buttons(&self) -> &[Button<A>] {
        &self.buttons
    }

    pub fn list_mut(&mut self) -> &mut List {
        &mut self.list
    }

    /// The middle of the button with that label.
    pub fn position_of(&self, label: &str) -> Option<Point> {
        let button = self.buttons.iter().find(|button| button.label() == label)?;
        Some(button.area().centre())
    }

    /// Returns the action of the button that the event has clicked, if any.
    pub fn handle(&mut self, event: Event) -> Option<A> {
        match event {
            Event::Press(MouseButton::Left, point) => {
                self.held = self.target_at(point);
                self.drag(point);
            }
            Event::Press(MouseButton::Right, _) => self.end_drag(),
            Event::Move(point) => self.drag(point),
            Event::Release(_, point) => {
                self.drag(point);
                if let Some(Held::Button(area)) = self.held.take()
                    && area.contains(point)
                {
                    return self.button_at(point).map(|button| button.action().clone());
                }
            }
            Event::Wheel(notches, _) => self.list.turn_wheel(notches),
            _ => {}
        }
        None
    }

    pub fn end_drag(&mut self) {
        self.held = None;
    }

    pub fn draw(&self, canvas: &mut Canvas, pointer: Option<Point>) {
        for button in &self.buttons {
            let is_under_pointer = pointer.is_some_and(|point| button.area().contains(point));
            let touch = match &self.held {
                None if is_under_pointer => Touch::Hovered,
                Some(Held::Button(area)) if is_under_pointer && *area == button.area() => {
                    Touch::Pressed
                }
                _ => Touch::Untouched,
            };
            button.draw(canvas, touch);
        }
        self.list.draw_scroll_bar(canvas);
    }

    pub fn button_at(&self, point: Point) -> Option<&Button<A>> {
        self.buttons.iter().find(|button| button.area().contains(point))
    }

    fn target_at(&self, point: Point) -> Option<Held> {
        match self.button_at(point) {
            Some(button) => Some(Held::Button(button.area())),
            None if self.list.has_scroll_bar_at(point) => Some(Held::ScrollBar),
            None => None,
        }
    }

    fn drag(&mut self, point: Point) {
        if let Some(Held::ScrollBar) = self.held {
            self.list.drag_scroll_bar_to(point);
        }
    }
}
