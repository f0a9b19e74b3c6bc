//! The toolbar, the sidebar and the slider together, since one mouse works them all.

use super::choices::Choices;
use super::sidebar::Sidebar;
use super::time_bar::TimeBar;
use super::toolbar::Toolbar;
use super::tooltip::Tooltip;
use crate::window::action::Action;
use crate::window::area::{Area, Point, Scale};
use crate::window::event::Event;
use crate::window::paint::Canvas;
use crate::window::widget::Controls;

pub struct ControlPanels {
    toolbar: Toolbar,
    sidebar: Sidebar,
    pub time_bar: TimeBar,
    pub controls: Controls<Action>,
    pub tooltip: Tooltip,
    /// What the buttons showed when they were last laid out.
    shown: Option<Choices>,
}

impl ControlPanels {
    pub fn new() -> Self {
        Self {
            toolbar: Toolbar::default(),
            sidebar: Sidebar::default(),
            time_bar: TimeBar::default(),
            controls: Controls::new(),
            tooltip: Tooltip::default(),
            shown: None,
        }
    }

    /// Takes their room from the top, the left and the bottom of `rest`.
    pub fn lay_out(&mut self, rest: &mut Area, scale: Scale, choices: Choices) {
        let mut buttons = self.toolbar.lay_out(rest, scale, &choices);
        buttons.extend(self.sidebar.lay_out(rest, scale, &choices, self.controls.list_mut()));
        buttons.push(self.time_bar.lay_out(rest, scale, &choices));
        self.controls.set_buttons(buttons);
        self.shown = Some(choices);
    }

    pub fn shows_stop(&self) -> bool {
        self.shown.as_ref().is_some_and(|choices| choices.is_moving)
    }

    pub fn shows(&self, choices: &Choices) -> bool {
        self.shown.as_ref() == Some(choices)
    }

    pub fn handle(&mut self, event: Event) -> Option<Action> {
        match event {
            Event::Move(point) => self.tooltip.hover(self.tip_at(point).map(|(area, _)| area)),
            Event::Leave => self.tooltip.hover(None),
            _ => self.tooltip.dismiss(),
        }
        let from_slider = self.time_bar.handle(event);
        self.controls.handle(event).or(from_slider)
    }

    pub fn end_drag(&mut self) {
        self.controls.end_drag();
        self.time_bar.end_drag();
        self.tooltip.dismiss();
    }

    pub fn draw(&self, canvas: &mut Canvas, pointer: Option<Point>) {
        self.toolbar.draw_background(canvas);
        self.sidebar.draw_background(canvas);
        self.time_bar.draw(canvas);
        self.controls.draw(canvas, pointer);
    }

    /// It comes last, since it lies over everything else.
    pub fn draw_tooltip(&self, canvas: &mut Canvas, pointer: Option<Point>) {
        if let Some((_, tip)) = pointer.and_then(|point| self.tip_at(point)) {
            self.tooltip.draw(canvas, tip);
        }
    }

    /// The control that is there, with what it does and its key.
    fn tip_at(&self, point: Point) -> Option<(Area, (&str, &str))> {
        match self.controls.button_at(point) {
            Some(button) => Some((button.area(), button.tooltip()?)),
            None => {
                self.time_bar.slider.contains(point).then_some((self.time_bar.slider, TimeBar::TIP))
            }
        }
    }
}
