//! The colours that the window, the terminal and saved pictures share.

use std::fmt;

/// `0xRRGGBB`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Color(pub u32);

pub const DEAD: Color = Color(0x141a22);
pub const GRID: Color = Color(0x222b37);
pub const ALIVE: Color = Color(0x7fe0c3);

/// For pictures that are meant for paper.
pub const PAPER: Color = Color(0xf6f8fa);
pub const PAPER_GRID: Color = Color(0xdfe4ea);
pub const INK: Color = Color(0x14665a);

/// For the series of a chart; distinct also to the colour-blind.
pub const SERIES: [Color; 6] = [
    Color(0x009e73),
    Color(0xd55e00),
    Color(0x0072b2),
    Color(0xcc79a7),
    Color(0xe69f00),
    Color(0x56b4e9),
];

impl Color {
    pub fn from_rgb([red, green, blue]: [u8; 3]) -> Self {
        Self(u32::from_be_bytes([0, red, green, blue]))
    }

    /// White for a dark colour, and black for a light one.
    pub fn contrasting(self) -> Self {
        let brightness: u32 = self.rgb().into_iter().map(u32::from).sum();
        Self(if brightness < 3 * 128 { 0xffffff } else { 0 })
    }

    pub fn rgb(self) -> [u8; 3] {
        let [_, red, green, blue] = self.0.to_be_bytes();
        [red, green, blue]
    }

    /// Goes `amount` of the way, from 0 to 1, towards `other`.
    pub fn mixed(self, other: Self, amount: f32) -> Self {
        let channel = |index: usize| {
            let (own, others) = (f32::from(self.rgb()[index]), f32::from(other.rgb()[index]));
            (own + (others - own) * amount + 0.5) as u8
        };
        Self::from_rgb([0, 1, 2].map(channel))
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{:06x}", self.0)
    }
}

/// The number of shades, from none to all of a pixel's cells alive.
pub const SHADES: usize = 16;

/// Any life at all must show, so the scale starts well above the background.
#[inline]
pub fn shade(density: f32) -> usize {
    if density > 0.0 { 7 + (density.sqrt() * 8.0) as usize } else { 0 }
}

pub fn shades(dead: Color, alive: Color) -> [Color; SHADES] {
    std::array::from_fn(|shade| dead.mixed(alive, shade as f32 / (SHADES - 1) as f32))
}
