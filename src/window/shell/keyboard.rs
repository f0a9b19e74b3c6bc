//! Keys on Windows and macOS, in the order in which they were struck.
//!
//! minifb first names a key by its place on an English keyboard, and then gives the character that it
//! types, if any. So a stroke is guessed from the place, and corrected when the character comes.

use std::cell::RefCell;
use std::rc::Rc;

use minifb::{InputCallback, Key as Code};

use crate::window::event::{Event, Key};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum System {
    Windows,
    MacOs,
}

/// minifb owns one clone, and tells it of each key. The other clone collects them.
#[derive(Clone)]
pub struct Keyboard(Rc<RefCell<State>>);

struct State {
    system: System,
    is_alt_down: fn() -> bool,
    events: Vec<Event>,
    /// The modifiers that are down.
    modifiers: Vec<Code>,
    /// The last other key that went down, while it is still down.
    held: Option<Code>,
    is_repeat: bool,
    /// The last event was guessed from the key's place.
    is_guess: bool,
    has_focus: bool,
}

const CTRL: [Code; 4] = [Code::LeftCtrl, Code::RightCtrl, Code::LeftSuper, Code::RightSuper];
const SHIFT: [Code; 2] = [Code::LeftShift, Code::RightShift];

impl Keyboard {
    pub fn new(system: System, is_alt_down: fn() -> bool) -> Self {
        Self(Rc::new(RefCell::new(State {
            system,
            is_alt_down,
            events: Vec::new(),
            modifiers: Vec::new(),
            held: None,
            is_repeat: false,
            is_guess: false,
            has_focus: false,
        })))
    }

    /// The keys that were struck since the last call.
    pub fn events(&self, has_focus: bool) -> Vec<Event> {
        let mut state = self.0.borrow_mut();
        // The release of a key may have gone to another window.
        if std::mem::replace(&mut state.has_focus, has_focus) != has_focus {
            state.modifiers.clear();
            state.held = None;
        }
        state.is_guess = false;
        std::mem::take(&mut state.events)
    }
}

impl InputCallback for Keyboard {
    fn add_char(&mut self, code: u32) {
        let mut state = self.0.borrow_mut();
        let (typed, has_ctrl) = match (char::from_u32(code), state.system) {
            _ if state.has_alt() => return,
            // Windows gives Ctrl-A to Ctrl-Z as the characters 1 to 26, by the user's own layout.
            (Some('\u{1}'..='\u{1a}'), _) if state.is_guess => {
                (char::from(b'a' + code as u8 - 1), true)
            }
            // macOS gives the arrows as characters for private use.
            (None | Some('\u{f700}'..='\u{f8ff}'), _) => return,
            (Some(typed), _) if typed.is_control() => return,
            // Ctrl types nothing printable there, so if it seems to be down, that is AltGr.
            (Some(typed), System::Windows) => (typed, false),
            (Some(typed), System::MacOs) => (typed, state.has(&CTRL)),
        };
        if std::mem::take(&mut state.is_guess) {
            state.events.pop();
        }
        let key = Key::typing(typed, state.held.and_then(english), has_ctrl, state.has(&SHIFT));
        state.strike(key);
    }

    fn set_key_state(&mut self, code: Code, is_down: bool) {
        let mut state = self.0.borrow_mut();
        state.is_guess = false;
        if CTRL.contains(&code) || SHIFT.contains(&code) {
            state.modifiers.retain(|&other| other != code);
            state.modifiers.extend(is_down.then_some(code));
            state.held = None;
        } else if is_down {
            state.press(code);
        } else {
            state.held.take_if(|held| *held == code);
        }
    }
}

impl State {
    fn has(&self, modifiers: &[Code]) -> bool {
        self.modifiers.iter().any(|code| modifiers.contains(code))
    }

    /// Such a stroke belongs to the desktop. Windows gives AltGr as Ctrl with Alt, and that types.
    fn has_alt(&self) -> bool {
        (self.is_alt_down)() && !self.has(&CTRL)
    }

    fn press(&mut self, code: Code) {
        let (has_ctrl, has_shift) = (self.has(&CTRL), self.has(&SHIFT));
        // macOS reports no release of a key that was struck with Command.
        self.is_repeat =
            self.held.replace(code) == Some(code) && !(has_ctrl && self.system == System::MacOs);
        let key = match code {
            // minifb keeps this from Windows, which would close the window.
            Code::F4 if self.has_alt() => Key::Ctrl('w'),
            _ if self.has_alt() => return,
            Code::Up => Key::arrow(-1, 0, has_shift),
            Code::Down => Key::arrow(1, 0, has_shift),
            Code::Left => Key::arrow(0, -1, has_shift),
            Code::Right => Key::arrow(0, 1, has_shift),
            Code::Home => Key::Home { has_shift },
            Code::End => Key::End { has_shift },
            Code::Enter | Code::NumPadEnter => Key::Enter,
            Code::Escape => Key::Escape,
            Code::Tab => Key::Tab,
            Code::Backspace => Key::Backspace,
            Code::Delete => Key::Delete,
            _ if !has_ctrl => return,
            _ => {
                let guess = match code {
                    // The last of each are where a German keyboard has them.
                    Code::Equal | Code::NumPadPlus | Code::RightBracket => Some('+'),
                    Code::Minus | Code::NumPadMinus | Code::Slash => Some('-'),
                    _ => english(code),
                };
                let Some(guess) = guess else { return };
                self.is_guess = true;
                Key::typing(guess, None, true, has_shift)
            }
        };
        self.strike(key);
    }

    fn strike(&mut self, key: Key) {
        self.events.push(if self.is_repeat { Event::Repeat(key) } else { Event::Key(key) });
    }
}

/// minifb numbers the keys 0 to 9 and A to Z like the digits of base 36.
fn english(code: Code) -> Option<char> {
    match code {
        Code::LeftBracket => Some('['),
        Code::RightBracket => Some(']'),
        _ => char::from_digit(code as u32, 36),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each stroke is a key's place, and the character that follows it.
    fn struck(
        system: System,
        modifiers: &[(Code, bool)],
        strokes: &[(Code, Option<char>)],
    ) -> Vec<Event> {
        struck_on(Keyboard::new(system, || false), modifiers, strokes)
    }

    fn struck_on(
        mut keyboard: Keyboard,
        modifiers: &[(Code, bool)],
        strokes: &[(Code, Option<char>)],
    ) -> Vec<Event> {
        modifiers.iter().for_each(|&(code, is_down)| keyboard.set_key_state(code, is_down));
        for &(code, typed) in strokes {
            keyboard.set_key_state(code, true);
            typed.into_iter().for_each(|typed| keyboard.add_char(typed.into()));
        }
        keyboard.events(false)
    }

    #[test]
    fn windows_tells_ctrl_from_altgr_and_follows_the_layout() {
        let strokes =
            [(Code::Q, Some('@')), (Code::Y, Some('\u{1a}')), (Code::RightBracket, Some('\u{1d}'))];
        let keys = [Key::Char('@'), Key::Ctrl('z'), Key::Ctrl('+')];
        assert_eq!(
            struck(System::Windows, &[(Code::LeftCtrl, true)], &strokes),
            keys.map(Event::Key)
        );
    }

    #[test]
    fn with_alt_a_letter_is_no_shortcut_and_f4_closes_but_altgr_types() {
        let with_alt = || Keyboard::new(System::Windows, || true);
        let strokes = [(Code::R, Some('r')), (Code::Delete, None), (Code::F4, None)];
        assert_eq!(struck_on(with_alt(), &[], &strokes), [Event::Key(Key::Ctrl('w'))]);
        assert_eq!(
            struck_on(with_alt(), &[(Code::LeftCtrl, true)], &[(Code::Q, Some('@'))]),
            [Event::Key(Key::Char('@'))]
        );
    }

    #[test]
    fn command_serves_for_ctrl_although_macos_reports_every_modifier_each_time() {
        let modifiers =
            [(Code::LeftCtrl, false), (Code::LeftSuper, true), (Code::RightSuper, false)];
        let strokes = [(Code::S, Some('s')), (Code::Z, Some('я')), (Code::Z, Some('я'))];
        let keys = [Key::Ctrl('s'), Key::Ctrl('z'), Key::Ctrl('z')];
        assert_eq!(struck(System::MacOs, &modifiers, &strokes), keys.map(Event::Key));
    }

    #[test]
    fn a_held_key_repeats_and_a_russian_letter_keeps_its_place() {
        let strokes = [(Code::Space, Some(' ')), (Code::Space, Some(' ')), (Code::N, Some('т'))];
        let russian = Key::Foreign { typed: 'т', english: 'n' };
        let events =
            [Event::Key(Key::Char(' ')), Event::Repeat(Key::Char(' ')), Event::Key(russian)];
        assert_eq!(struck(System::Windows, &[], &strokes), events);
    }
}
