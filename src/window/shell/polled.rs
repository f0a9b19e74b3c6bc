//! The platforms that make do with minifb. The mouse comes from its reports of its state, where frequent
//! looks keep a short click from slipping by.

use std::borrow::Cow;
use std::time::Duration;

use minifb::{MouseMode, Window};

use super::keyboard::{Keyboard, System};
use crate::error::Result;
use crate::window::area::{Point, Scale};
use crate::window::event::{Event, MouseButton};

const BUTTONS: [(minifb::MouseButton, MouseButton); 2] = [
    (minifb::MouseButton::Left, MouseButton::Left),
    (minifb::MouseButton::Right, MouseButton::Right),
];

pub struct Platform {
    keyboard: Keyboard,
    pointer: Point,
    /// For each of `BUTTONS`, at the last look.
    was_down: [bool; 2],
}

impl Platform {
    /// minifb does not say when the window has been uncovered, so it is redrawn this often.
    pub const REDRAW_EVERY: Duration = Duration::from_secs(1);

    pub fn connect() -> Result<Self> {
        let system = if cfg!(windows) { System::Windows } else { System::MacOs };
        Ok(Self {
            keyboard: Keyboard::new(system),
            pointer: Point::default(),
            was_down: [false; 2],
        })
    }

    /// These systems scale the whole window to suit the screen by themselves.
    pub fn scale(&self) -> Scale {
        Scale::default()
    }

    /// minifb does not tell.
    pub fn screen_size(&self) -> Option<(usize, usize)> {
        None
    }

    pub fn attach(&mut self, window: &mut Window) -> Result<()> {
        window.set_input_callback(Box::new(self.keyboard.clone()));
        Ok(())
    }

    pub fn wait(&self, longest: Duration) {
        std::thread::sleep(longest.min(Duration::from_millis(4)));
    }

    /// `None` if the window is gone.
    pub fn events(&mut self, window: &mut Window) -> Option<Vec<Event>> {
        let mut events = self.keyboard.events(window.is_active());
        let point = window
            .get_unscaled_mouse_pos(MouseMode::Pass)
            .map_or(self.pointer, |(x, y)| Point { x: x as i32, y: y as i32 });
        if point != self.pointer {
            self.pointer = point;
            events.push(Event::Move(point));
        }
        for (was_down, (code, button)) in self.was_down.iter_mut().zip(BUTTONS) {
            let is_down = window.get_mouse_down(code);
            match (*was_down, is_down) {
                (false, true) => events.push(Event::Press(button, point)),
                (true, false) => events.push(Event::Release(button, point)),
                _ => {}
            }
            *was_down = is_down;
        }
        // The size of a notch differs between platforms, so only its direction is used.
        if let Some((_, turn)) = window.get_scroll_wheel()
            && turn != 0.0
        {
            events.push(Event::Wheel(turn.signum() as i32, point));
        }
        Some(events)
    }

    /// The frame as minifb is to get it.
    pub fn screen_pixels<'a>(&self, frame: &'a [u32]) -> Cow<'a, [u32]> {
        Cow::Borrowed(frame)
    }
}
