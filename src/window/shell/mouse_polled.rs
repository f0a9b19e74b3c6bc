//! The mouse, from minifb's reports of its state. Frequent looks keep a short click from slipping by.

use std::time::Duration;

use minifb::{MouseButton, MouseMode, Window};

use crate::error::Result;
use crate::window::event::{Button, Event, Point};

#[derive(Default)]
pub struct Mouse {
    point: Point,
    down: [bool; 2],
}

impl Mouse {
    /// minifb does not say when the window has been uncovered, so it is redrawn this often.
    pub const REFRESH: Duration = Duration::from_secs(1);

    pub fn attach(_: &Window) -> Result<Self> {
        Ok(Self::default())
    }

    pub fn wait(&self, longest: Duration) {
        std::thread::sleep(longest.min(Duration::from_millis(4)));
    }

    /// `None` if the window is gone.
    pub fn events(&mut self, window: &Window) -> Option<Vec<Event>> {
        let point = window
            .get_unscaled_mouse_pos(MouseMode::Pass)
            .map_or(self.point, |(x, y)| Point { x: x as i32, y: y as i32 });
        let mut events = Vec::from_iter(
            (std::mem::replace(&mut self.point, point) != point).then_some(Event::Move(point)),
        );
        for (was_down, (code, button)) in self
            .down
            .iter_mut()
            .zip([(MouseButton::Left, Button::Left), (MouseButton::Right, Button::Right)])
        {
            let is_down = window.get_mouse_down(code);
            if std::mem::replace(was_down, is_down) != is_down {
                events.push(if is_down {
                    Event::Press(button, point)
                } else {
                    Event::Release(button, point)
                });
            }
        }
        // The size of a step differs between platforms.
        let wheel = window.get_scroll_wheel().filter(|&(_, turn)| turn != 0.0);
        events.extend(wheel.map(|(_, turn)| Event::Wheel(turn.signum() as i32, point)));
        Some(events)
    }
}
