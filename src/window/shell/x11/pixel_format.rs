//! minifb hands a frame to the X server as it is, so its pixels must already be in the screen's format.

use std::borrow::Cow;

use crate::render::palette::Color;

/// Which bits of a pixel hold its red, its green and its blue.
pub struct PixelFormat {
    masks: [u32; 3],
}

impl PixelFormat {
    /// The window draws in this format, and most screens have it.
    const USUAL_MASKS: [u32; 3] = [0xff0000, 0x00ff00, 0x0000ff];

    pub fn new(masks: [u32; 3]) -> Self {
        Self { masks }
    }

    /// Takes pixels as `0xRRGGBB`.
    pub fn convert<'a>(&self, frame: &'a [u32]) -> Cow<'a, [u32]> {
        if self.masks == Self::USUAL_MASKS {
            return Cow::Borrowed(frame);
        }
        let [reds, greens, blues] = self.masks.map(levels);
        let convert = |&pixel| {
            let [red, green, blue] = Color(pixel).rgb().map(usize::from);
            reds[red] | greens[green] | blues[blue]
        };
        frame.iter().map(convert).collect()
    }
}

/// The bits of `mask` for each of a primary colour's 256 levels.
fn levels(mask: u32) -> [u32; 256] {
    std::array::from_fn(|level| (u64::from(mask) * level as u64 / 255) as u32 & mask)
}

#[cfg(test)]
mod tests {
    use super::PixelFormat;

    #[test]
    fn colours_are_widened_and_reordered() {
        let frame = [0xffffff, 0xff0000, 0x005500, 0];
        let ten_bits = PixelFormat::new([0x3ff0_0000, 0xffc00, 0x3ff]);
        assert_eq!(*ten_bits.convert(&frame), [0x3fff_ffff, 0x3ff0_0000, 341 << 10, 0]);
        let blue_first = PixelFormat::new([0x0000ff, 0x00ff00, 0xff0000]);
        assert_eq!(*blue_first.convert(&frame), [0xffffff, 0x0000ff, 0x005500, 0]);
    }
}
