//! From the key events of X11 to the window's own, on any layout.

use x11_dl::{keysym, xlib};

use crate::window::event::{Event, Key};

/// The first key code of each row of an English keyboard, and what its keys type.
const ENGLISH_ROWS: [(u32, &str); 3] =
    [(24, "qwertyuiop[]"), (38, "asdfghjkl;'"), (52, "zxcvbnm,./")];

#[derive(Default)]
pub struct Keys {
    /// The code of the last key that went down, while it is still down.
    held: Option<u32>,
}

impl Keys {
    /// `symbol` and `text` are what the layout makes of the key.
    pub fn press(&mut self, event: xlib::XKeyEvent, (symbol, text): (u32, String)) -> Vec<Event> {
        let has = |mask: u32| event.state & mask != 0;
        let (has_ctrl, has_shift) = (has(xlib::ControlMask), has(xlib::ShiftMask));
        let keys = match symbol {
            // Alt and Super belong to the desktop. AltGr is neither.
            _ if has(xlib::Mod1Mask | xlib::Mod4Mask) => Vec::new(),
            keysym::XK_Up | keysym::XK_KP_Up => vec![Key::arrow(-1, 0, has_shift)],
            keysym::XK_Down | keysym::XK_KP_Down => vec![Key::arrow(1, 0, has_shift)],
            keysym::XK_Left | keysym::XK_KP_Left => vec![Key::arrow(0, -1, has_shift)],
            keysym::XK_Right | keysym::XK_KP_Right => vec![Key::arrow(0, 1, has_shift)],
            keysym::XK_Home | keysym::XK_KP_Home => vec![Key::Home { has_shift }],
            keysym::XK_End | keysym::XK_KP_End => vec![Key::End { has_shift }],
            keysym::XK_Return | keysym::XK_KP_Enter => vec![Key::Enter],
            keysym::XK_Escape => vec![Key::Escape],
            keysym::XK_Tab => vec![Key::Tab],
            keysym::XK_BackSpace => vec![Key::Backspace],
            keysym::XK_Delete | keysym::XK_KP_Delete => vec![Key::Delete],
            _ => (text.chars().filter(|typed| !typed.is_control()))
                .map(|typed| Key::typing(typed, english(event.keycode), has_ctrl, has_shift))
                .collect(),
        };
        // A letter that was composed of several keys has the code 0, and is never released.
        let is_repeat =
            self.held.replace(event.keycode) == Some(event.keycode) && event.keycode != 0;
        keys.into_iter().map(if is_repeat { Event::Repeat } else { Event::Key }).collect()
    }

    pub fn release(&mut self, event: xlib::XKeyEvent) {
        self.held.take_if(|code| *code == event.keycode);
    }
}

fn english(code: u32) -> Option<char> {
    ENGLISH_ROWS.iter().find_map(|(first, row)| row.chars().nth(code.checked_sub(*first)? as usize))
}
