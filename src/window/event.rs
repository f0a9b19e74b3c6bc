//! What the user does, in a form that is the same on every platform.

use super::area::Point;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    Move(Point),
    /// The pointer has left the window.
    Leave,
    Press(MouseButton, Point),
    Release(MouseButton, Point),
    /// One notch: 1 away from the user, −1 towards.
    Wheel(i32, Point),
    Key(Key),
    /// The window has been uncovered.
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
    /// A character together with Ctrl or Command; in upper case with Shift.
    Ctrl(char),
    /// `(down, right)`, each −1, 0 or 1.
    Arrow(i32, i32),
    Enter,
    Escape,
    Backspace,
}
