//! What the user does, in a form that is the same on every platform.

use std::fmt;

use super::area::Point;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    Move(Point),
    /// The pointer has left the window. Only X11 tells.
    #[cfg_attr(not(all(unix, not(target_os = "macos"))), allow(dead_code))]
    Leave,
    Press(MouseButton, Point),
    Release(MouseButton, Point),
    /// One notch: 1 away from the user, −1 towards.
    Wheel(i32, Point),
    Key(Key),
    /// The key is still held down.
    Repeat(Key),
    /// The window has been uncovered. Only X11 tells.
    #[cfg_attr(not(all(unix, not(target_os = "macos"))), allow(dead_code))]
    Expose,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MouseButton {
    Left,
    /// The middle button counts as this one too.
    Right,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    /// A printable character, as typed.
    Char(char),
    /// A character that is not in ASCII, with the one that an English keyboard has in its place.
    Foreign {
        typed: char,
        english: char,
    },
    /// A character together with Ctrl or Command; a letter is in upper case with Shift.
    Ctrl(char),
    /// `(down, right)`, each −1, 0 or 1.
    Arrow(i32, i32),
    ShiftArrow(i32, i32),
    Home {
        has_shift: bool,
    },
    End {
        has_shift: bool,
    },
    Enter,
    Escape,
    Tab,
    Backspace,
    Delete,
}

impl Key {
    /// The key for a stroke that types a character in the present layout. `english` is what the same key
    /// types on an English keyboard, which stands in for letters that no shortcut has.
    pub fn typing(typed: char, english: Option<char>, has_ctrl: bool, has_shift: bool) -> Self {
        let english = english.filter(|_| !typed.is_ascii());
        match (has_ctrl, english) {
            (false, None) => Self::Char(typed),
            (false, Some(english)) => Self::Foreign { typed, english },
            (true, _) if has_shift => Self::Ctrl(english.unwrap_or(typed).to_ascii_uppercase()),
            (true, _) => Self::Ctrl(english.unwrap_or(typed).to_ascii_lowercase()),
        }
    }

    pub fn arrow(down: i32, right: i32, has_shift: bool) -> Self {
        if has_shift { Self::ShiftArrow(down, right) } else { Self::Arrow(down, right) }
    }

    /// The one way of writing the keys that mean the same as a shortcut.
    pub fn as_shortcut(self) -> Self {
        match self {
            Self::Foreign { english, .. } => Self::Char(english).as_shortcut(),
            Self::Char('=') => Self::Char('+'),
            Self::Char(typed) => Self::Char(typed.to_ascii_lowercase()),
            Self::Ctrl('=') => Self::Ctrl('+'),
            Self::Ctrl('Z') => Self::Ctrl('y'),
            Self::Backspace => Self::Delete,
            other => other,
        }
    }
}

/// As a tooltip names it.
impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ctrl = if cfg!(target_os = "macos") { "Cmd" } else { "Ctrl" };
        match *self {
            Self::Char(' ') => f.write_str("Space"),
            Self::Char('-') => f.write_str("−"),
            Self::Char(c) | Self::Foreign { typed: c, .. } => write!(f, "{}", c.to_uppercase()),
            Self::Ctrl(c @ ('+' | '-')) => write!(f, "{ctrl} {}", Self::Char(c)),
            Self::Ctrl(c) => write!(f, "{ctrl}-{}", Self::Char(c)),
            Self::Escape => f.write_str("Esc"),
            other => write!(f, "{other:?}"),
        }
    }
}
