//! Keys, in the order in which they were struck.

use std::cell::RefCell;
use std::rc::Rc;

use minifb::{InputCallback, Key as Code, Window};

use crate::window::event::{Event, Key};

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

    pub fn events(&self, has_focus: bool) -> Vec<Event> {
        let mut state = self.0.borrow_mut();
        // The release of a modifier may have gone to another window.
        if std::mem::replace(&mut state.has_focus, has_focus) && !has_focus {
            (state.ctrl, state.shift) = (false, false);
        }
        std::mem::take(&mut state.events)
    }
}

impl InputCallback for Keyboard {
    fn add_char(&mut self, code: u32) {
        let mut state = self.0.borrow_mut();
        let typed = char::from_u32(code).filter(|c| !c.is_control() && !state.ctrl);
        state.events.extend(typed.map(Key::Char).map(Event::Key));
    }

    fn set_key_state(&mut self, code: Code, is_down: bool) {
        let mut state = self.0.borrow_mut();
        let key = match code {
            Code::LeftCtrl | Code::RightCtrl | Code::LeftSuper | Code::RightSuper => {
                return state.ctrl = is_down;
            }
            Code::LeftShift | Code::RightShift => return state.shift = is_down,
            _ if !is_down => return,
            Code::Up => Key::Arrow(-1, 0),
            Code::Down => Key::Arrow(1, 0),
            Code::Left => Key::Arrow(0, -1),
            Code::Right => Key::Arrow(0, 1),
            Code::Enter | Code::NumPadEnter => Key::Enter,
            Code::Escape => Key::Escape,
            Code::Backspace => Key::Backspace,
            _ if !state.ctrl => return,
            Code::Equal | Code::NumPadPlus => Key::Ctrl('+'),
            Code::Minus | Code::NumPadMinus => Key::Ctrl('-'),
            // minifb numbers its first keys like the digits of base 36.
            _ => match char::from_digit(code as u32, 36) {
                Some(c) => Key::Ctrl(if state.shift { c.to_ascii_uppercase() } else { c }),
                None => return,
            },
        };
        state.events.push(Event::Key(key));
    }
}
