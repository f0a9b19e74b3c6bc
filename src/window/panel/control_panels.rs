//! The toolbar and the sidebar together, since one mouse works the buttons of both.

use super::choices::Choices;
use super::sidebar::Sidebar;
use super::toolbar::Toolbar;
use crate::window::action::Action;
use crate::window::area::{Area, Point, Scale};
use crate::window::event::Event;
use crate::window::paint::Canvas;
use crate::window::widget::Controls;

pub struct ControlPanels {
    toolbar: Toolbar,
    sidebar: Sidebar,
    controls: Controls<Action>,
    /// What the buttons showed when they were last laid out.
    shown: Option<Choices>,
}

impl ControlPanels {
    pub fn new() -> Self {
        Self {
            toolbar: Toolbar::default(),
            sidebar: Sidebar::default(),
            controls: Controls::new(),
            shown: None,
        }
    }

    /// Takes their room from the top and the left of `rest`.
    pub fn lay_out(&mut self, rest: &mut Area, scale: Scale, choices: Choices) {
        let mut buttons = self.toolbar.lay_out(rest, scale, choices);
        buttons.extend(self.sidebar.lay_out(rest, scale, choices, self.controls.list_mut()));
        self.controls.set_buttons(buttons);
        self.shown = Some(choices);
    }

    pub fn shows_stop(&self) -> bool {
        self.shown.is_some_and(|choices| choices.is_moving)
    }

    pub fn shows(&self, choices: Choices) -> bool {
        self.shown == Some(choices)
    }

    pub fn position_of(&self, label: &str) -> Option<Point> {
        self.controls.position_of(label)
    }

    pub fn handle(&mut self, event: Event) -> Option<Action> {
        self.controls.handle(event)
    }

    pub fn end_drag(&mut self) {
        self.controls.end_drag();
    }

    pub fn draw(&self, canvas: &mut Canvas, pointer: Option<Point>) {
        self.toolbar.draw_background(canvas);
        self.sidebar.draw_background(canvas);
        self.controls.draw(canvas, pointer);
    }
}
