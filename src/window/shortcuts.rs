//! What the keys do while no dialog takes them.

use super::action::Action;
use super::event::Key;
use crate::session::{Request, Speed};

/// The keys and their meanings, as `?` lists them.
pub const DESCRIPTIONS: [(&str, &str); 15] = [
    ("Space", "Go or stop"),
    ("N", "Step one generation"),
    ("R", "Reset to the start"),
    ("1 to 5", "Speed, from Slow to Max"),
    ("Click, drag", "Toggle a cell, paint"),
    ("Ctrl-Z, Ctrl-Y", "Undo, redo"),
    ("Wheel, + and −", "Zoom"),
    ("Right-drag, arrows", "Pan"),
    ("F", "Fit the board in the window"),
    ("L", "Follow the pattern"),
    ("Ctrl-O, Ctrl-S", "Open, save"),
    ("Ctrl + and Ctrl −", "Larger or smaller controls"),
    ("Ctrl-W", "Close the window"),
    ("?", "This list"),
    ("Esc", "Close a list or a message"),
];

pub fn action_for(key: Key) -> Option<Action> {
    Some(match key {
        Key::Char(' ') => Action::GoOrStop,
        Key::Char('n' | 'N') => Action::Command(Request::Step),
        Key::Char('r' | 'R') => Action::Command(Request::Reset),
        Key::Char('f' | 'F') => Action::Fit,
        Key::Char('l' | 'L') => Action::ToggleFollow,
        Key::Char('+' | '=') => Action::Zoom(1),
        Key::Char('-') => Action::Zoom(-1),
        Key::Char('?') => Action::ShowKeys,
        Key::Char(digit @ '1'..='5') => {
            let (_, speed) = Speed::NAMED[digit as usize - '1' as usize];
            Action::SetSpeed(speed)
        }
        Key::Ctrl('z') => Action::Command(Request::Undo),
        Key::Ctrl('y' | 'Z') => Action::Command(Request::Redo),
        Key::Ctrl('o') => Action::ShowOpen,
        Key::Ctrl('s') => Action::ShowSave,
        Key::Ctrl('+') => Action::Rescale(1),
        Key::Ctrl('-') => Action::Rescale(-1),
        Key::Arrow(down, right) => Action::Pan(down, right),
        Key::Escape => Action::ClearMessages,
        _ => return None,
    })
}
