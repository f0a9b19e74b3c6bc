//! The Back button, the slider over the generations, and the room for the graph above it.

use super::choices::Choices;
use crate::session::Request;
use crate::window::action::Action;
use crate::window::area::{Area, Point, Scale};
use crate::window::commands;
use crate::window::event::{Event, MouseButton};
use crate::window::paint::Canvas;
use crate::window::widget::{Button, MARGIN};

#[derive(Default)]
pub struct TimeBar {
    area: Area,
    /// Where the mouse can take hold of it. The first and the last generation lie `overhang` inside.
    pub slider: Area,
    overhang: i32,
    /// Empty while the graph is hidden.
    pub graph: Area,
    label: Area,
    first: u64,
    last: u64,
    present: u64,
    /// The generation that the knob has been dragged to.
    dragged_to: Option<u64>,
}

impl TimeBar {
    pub const TIP: (&str, &str) =
        ("Drag through the generations since the start or the last edit", "B and N");

    /// Takes its room from the bottom of `rest`, and returns its button.
    pub fn lay_out(&mut self, rest: &mut Area, scale: Scale, choices: &Choices) -> Button<Action> {
        let graph_height =
            if choices.settings.has_graph { scale.px(96).min(rest.height / 4) } else { 0 };
        self.area = rest.take_bottom(scale.px(34) + graph_height);
        let mut line = self.area;
        let above = line.take_top(graph_height);
        line.take_left(scale.px(MARGIN));
        let back = line.take_left(scale.px(58)).centred(scale.px(58), scale.px(24));
        self.label = line.take_right(scale.px(96));
        line.take_left(scale.px(4));
        (self.slider, self.overhang) = (line, scale.px(14));
        let track = self.track();
        self.graph =
            Area::new(track.x, above.y + scale.px(8), track.width, above.height - scale.px(8));
        (self.first, self.last) = choices.generations.clone().into_inner();
        self.present = choices.generation;
        commands::BACK.button().dimmed_if(self.present == self.first).at(back)
    }

    pub fn handle(&mut self, event: Event) -> Option<Action> {
        let point = match event {
            Event::Press(MouseButton::Left, point)
                if self.slider.contains(point) && self.first < self.last =>
            {
                point
            }
            Event::Move(point) | Event::Release(_, point) if self.dragged_to.is_some() => point,
            _ => return None,
        };
        let (track, length) = (self.track(), u128::from(self.last - self.first));
        let (along, width) =
            ((point.x - track.x).clamp(0, track.width) as u128, track.width.max(1) as u128);
        let generation = self.first + ((along * length + width / 2) / width) as u64;
        let has_moved = self.dragged_to.replace(generation) != Some(generation);
        if let Event::Release(..) = event {
            self.end_drag();
        }
        has_moved.then_some(Action::Command(Request::GoTo(generation)))
    }

    /// The strip that the graph lies in. It has no height while that is hidden.
    pub fn above_slider(&self) -> Area {
        Area { height: self.slider.y - self.area.y, ..self.area }
    }

    pub fn is_dragging(&self) -> bool {
        self.dragged_to.is_some()
    }

    pub fn end_drag(&mut self) {
        self.dragged_to = None;
    }

    /// Where the knob is at that generation.
    pub fn position_of(&self, generation: u64) -> Point {
        let (track, length) = (self.track(), (self.last - self.first).max(1));
        let along = generation.saturating_sub(self.first).min(length) as f64 / length as f64;
        Point { x: track.x + (along * f64::from(track.width)).round() as i32, y: track.centre().y }
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        let theme = canvas.theme();
        canvas.panel(self.area, self.area.sides(1)[0]);
        let track = self.track().centred(i32::MAX, canvas.px(4));
        let knob = self.position_of(self.dragged_to.unwrap_or(self.present));
        let color = if self.first < self.last { theme.accent } else { theme.line };
        canvas.rounded(track, canvas.px(2), theme.line);
        canvas.rounded(
            Area { width: knob.x - track.x, ..track },
            canvas.px(2),
            color.mixed(theme.panel, 0.4),
        );
        canvas.rounded(Area::new(knob.x, knob.y, 0, 0).inset(-canvas.px(7)), canvas.px(7), color);
        if self.first < self.last {
            let pen = canvas.small_pen(theme.faint);
            canvas.text(self.label, &pen.number(self.last, self.label.width), pen);
        }
    }

    fn track(&self) -> Area {
        let Area { x, y, width, height } = self.slider;
        Area::new(x + self.overhang, y, width - 2 * self.overhang, height)
    }
}
