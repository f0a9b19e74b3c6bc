//! Places and lengths in the window, in pixels.

/// Pixels from the window's top left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Point {
    pub x: i32,
    pub y: i32,
}

/// How large the controls are drawn; 1 is for an ordinary screen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scale(f32);

impl Scale {
    const SMALLEST: f32 = 0.75;
    const LARGEST: f32 = 3.0;

    /// `None` if the controls would be too small or too large to use.
    pub fn new(factor: f32) -> Option<Self> {
        (Self::SMALLEST..=Self::LARGEST).contains(&factor).then_some(Self(factor))
    }

    /// The step nearest to what a screen with that many dots to the inch needs.
    #[cfg(any(test, all(unix, not(target_os = "macos"))))]
    pub fn for_dpi(dpi: f32) -> Self {
        Self::new(((dpi / 24.0).round() / 4.0).clamp(1.0, Self::LARGEST)).unwrap_or_default()
    }

    pub fn factor(self) -> f32 {
        self.0
    }

    /// This scale, or the largest step below it at which a window of `size` holds `least` at a scale of 1.
    pub fn limited(self, size: (usize, usize), least: (usize, usize)) -> Self {
        let room = (size.0 as f32 / least.0 as f32).min(size.1 as f32 / least.1 as f32);
        if self.0 <= room { self } else { Self(((room * 4.0).floor() / 4.0).max(Self::SMALLEST)) }
    }

    /// Larger by some steps, or smaller if they are negative.
    pub fn stepped(self, steps: i32) -> Self {
        Self((self.0 + 0.25 * steps as f32).clamp(Self::SMALLEST, Self::LARGEST))
    }

    /// The pixels for a length that is given at a scale of 1.
    pub fn px(self, length: i32) -> i32 {
        (length as f32 * self.0).round() as i32
    }

    /// The pixels for a window's size that is given at a scale of 1.
    pub fn size(self, (width, height): (usize, usize)) -> (usize, usize) {
        ((width as f32 * self.0) as usize, (height as f32 * self.0) as usize)
    }
}

impl Default for Scale {
    fn default() -> Self {
        Self(1.0)
    }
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

    pub fn is_empty(self) -> bool {
        self.width == 0 || self.height == 0
    }

    pub fn centre(self) -> Point {
        Point { x: self.x + self.width / 2, y: self.y + self.height / 2 }
    }

    pub fn contains(self, Point { x, y }: Point) -> bool {
        (self.x..self.right()).contains(&x) && (self.y..self.bottom()).contains(&y)
    }

    /// Smaller by `margin` on every side, or larger if that is negative.
    pub fn inset(self, margin: i32) -> Self {
        Self::new(
            self.x + margin,
            self.y + margin,
            self.width - 2 * margin,
            self.height - 2 * margin,
        )
    }

    pub fn overlaps(self, other: Self) -> bool {
        !self.intersection(other).is_empty()
    }

    /// Moved no further than it must to lie in `outer`.
    pub fn kept_within(self, outer: Self) -> Self {
        let x = self.x.min(outer.right() - self.width).max(outer.x);
        Self { x, y: self.y.min(outer.bottom() - self.height).max(outer.y), ..self }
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

    /// Cuts a strip off the top, and returns it. The next three do the same on the other sides.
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

    /// The top, bottom, left and right sides of a frame of that thickness, just inside the area.
    pub fn sides(mut self, thickness: i32) -> [Self; 4] {
        [
            self.take_top(thickness),
            self.take_bottom(thickness),
            self.take_left(thickness),
            self.take_right(thickness),
        ]
    }
}
