//! Keys, in the order in which they were struck.

use std::cell::RefCell;
use std::rc::Rc;

use minifb::{InputCallback, Key as Code, Window};

use crate::window::event::{Event, Key};

/// minifb owns one clone, and tells it of each key. The other clone collects them.
#[derive(Clone, Default)]
pub struct Keyboard(Rc<RefCell<State>>);

#[derive(Default)]
struct State {
    events: Vec<Event>,
    ctrl: bool,
    shift: bool,
    has_focus: bool,
}

impl Keyboard {
    pub fn attach(window: &mut Window) -> Self {
        let keyboard = Self::default();
        window.set_input_callback(Box::new(keyboard.clone()));
        keyboard
    }

    /// The keys that were struck since the last call.
    pub fn events(&self, has_focus: bool) -> Vec<Event> {
        let mut state = self.0.borrow_mut();
        // The release of a modifier may have gone to another window.
        if state.has_focus && !has_focus {
            state.ctrl = false;
            state.shift = false;
        }
        state.has_focus = has_focus;
        std::mem::take(&mut state.events)
    }
}

impl InputCallback for Keyboard {
    fn add_char(&mut self, code: u32) {
        let mut state = self.0.borrow_mut();
        if let Some(typed) = char::from_u32(code)
            && !typed.is_control()
            && !state.ctrl
        {
            state.events.push(Event::Key(Key::Char(typed)));
        }
    }

    fn set_key_state(&mut self, code: Code, is_down: bool) {
        let mut state = self.0.borrow_mut();
        match code {
            Code::LeftCtrl | Code::RightCtrl | Code::LeftSuper | Code::RightSuper => {
                state.ctrl = is_down;
            }
            Code::LeftShift | Code::RightShift => state.shift = is_down,
            _ if is_down => {
                if let Some(key) = state.key_for(code) {
                    state.events.push(Event::Key(key));
                }
            }
            _ => {}
        }
    }
}

impl State {
    /// `None` for a key that types a character, since that arrives through `add_char`.
    fn key_for(&self, code: Code) -> Option<Key> {
        Some(match code {
            Code::Up => Key::Arrow(-1, 0),
            Code::Down => Key::Arrow(1, 0),
            Code::Left => Key::Arrow(0, -1),
            Code::Right => Key::Arrow(0, 1),
            Code::Enter | Code::NumPadEnter => Key::Enter,
            Code::Escape => Key::Escape,
            Code::Backspace => Key::Backspace,
            _ if !self.ctrl => return None,
            Code::Equal | Code::NumPadPlus => Key::Ctrl('+'),
            Code::Minus | Code::NumPadMinus => Key::Ctrl('-'),
            _ => {
                // minifb numbers the keys 0 to 9 and A to Z like the digits of base 36.
                let c = char::from_digit(code as u32, 36)?;
                Key::Ctrl(if self.shift { c.to_ascii_uppercase() } else { c })
            }
        })
    }
}
