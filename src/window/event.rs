//! What the user does, apart from how the platform tells of it.

/// Pixels from the window's top left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Point {
    pub x: i32,
    pub y: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    Move(Point),
    Leave,
    Press(Button, Point),
    Release(Button, Point),
    /// One notch: 1 away from the user, −1 towards.
    Wheel(i32, Point),
    Key(Key),
    /// The window has been uncovered.
    Expose,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Button {
    Left,
    /// Or the middle one.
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

/// A rectangle of pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Area {
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
}

impl Area {
    pub fn new(x: i32, y: i32, width: i32, height: i32) -> Self {
        Self { x, y, width: width.max(0), height: height.max(0) }
    }

    pub fn right(self) -> i32 {
        self.x + self.width
    }

    pub fn bottom(self) -> i32 {
        self.y + self.height
    }

    pub fn centre(self) -> Point {
        Point { x: self.x + self.width / 2, y: self.y + self.height / 2 }
    }

    pub fn contains(self, Point { x, y }: Point) -> bool {
        (self.x..self.right()).contains(&x) && (self.y..self.bottom()).contains(&y)
    }

    pub fn inset(self, margin: i32) -> Self {
        Self::new(
            self.x + margin,
            self.y + margin,
            self.width - 2 * margin,
            self.height - 2 * margin,
        )
    }

    pub fn intersection(self, other: Self) -> Self {
        let (x, y) = (self.x.max(other.x), self.y.max(other.y));
        Self::new(x, y, self.right().min(other.right()) - x, self.bottom().min(other.bottom()) - y)
    }

    /// An area of that size in the middle of this one, and no larger.
    pub fn centred(self, width: i32, height: i32) -> Self {
        let (width, height) = (width.min(self.width), height.min(self.height));
        Self::new(
            self.x + (self.width - width) / 2,
            self.y + (self.height - height) / 2,
            width,
            height,
        )
    }

    /// Cuts a strip off the top, and returns it.
    pub fn take_top(&mut self, height: i32) -> Self {
        let strip = Self::new(self.x, self.y, self.width, height.min(self.height));
        *self = Self::new(self.x, strip.bottom(), self.width, self.height - strip.height);
        strip
    }

    pub fn take_bottom(&mut self, height: i32) -> Self {
        self.height -= height.min(self.height);
        Self::new(self.x, self.bottom(), self.width, height)
    }

    pub fn take_left(&mut self, width: i32) -> Self {
        let strip = Self::new(self.x, self.y, width.min(self.width), self.height);
        *self = Self::new(strip.right(), self.y, self.width - strip.width, self.height);
        strip
    }

    pub fn take_right(&mut self, width: i32) -> Self {
        self.width -= width.min(self.width);
        Self::new(self.right(), self.y, width, self.height)
    }
}
