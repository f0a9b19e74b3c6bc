//! Text, in a font that is part of the program.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::LazyLock;

use ab_glyph::{Font, FontRef, ScaleFont};
use rustc_hash::FxHashMap;

use super::Canvas;
use crate::render::palette::Color;
use crate::window::event::{Area, Point};

static FONT: LazyLock<FontRef> = LazyLock::new(|| {
    FontRef::try_from_slice(epaint_default_fonts::UBUNTU_LIGHT).expect("the embedded font is valid")
});

struct Glyph {
    advance: i32,
    /// From the start of the baseline.
    dots: Vec<(Point, f32)>,
}

/// A size in pixels, and a colour.
#[derive(Clone, Copy)]
pub struct Pen(pub i32, pub Color);

fn glyph(c: char, size: i32) -> Rc<Glyph> {
    thread_local! {
        static GLYPHS: RefCell<FxHashMap<(char, i32), Rc<Glyph>>> = RefCell::default();
    }
    GLYPHS.with_borrow_mut(|glyphs| {
        Rc::clone(glyphs.entry((c, size)).or_insert_with(|| Rc::new(rasterize(c, size))))
    })
}

fn rasterize(c: char, size: i32) -> Glyph {
    let font = FONT.as_scaled(size as f32);
    let glyph = font.scaled_glyph(if c.is_control() { ' ' } else { c });
    let (advance, mut dots) =
        (font.h_advance(glyph.id).round() as i32 + i32::from(c == ' '), Vec::new());
    if let Some(outline) = font.outline_glyph(glyph) {
        let corner = outline.px_bounds().min;
        outline.draw(|x, y, coverage| {
            // Light strokes look thinner still on a dark ground, so partial cover is strengthened.
            let point = Point { x: corner.x as i32 + x as i32, y: corner.y as i32 + y as i32 };
            dots.extend((coverage > 0.01).then(|| (point, coverage.powf(0.6))));
        });
    }
    Glyph { advance, dots }
}

impl Pen {
    pub fn width(self, text: &str) -> i32 {
        text.chars().map(|c| glyph(c, self.0).advance).sum()
    }

    /// Breaks text at spaces into lines of at most that width, where its words allow.
    pub fn wrap(self, text: &str, width: i32) -> Vec<String> {
        let mut lines: Vec<String> = Vec::new();
        for word in text.split_whitespace() {
            match lines.last_mut() {
                Some(line) if self.width(line) + self.width(" ") + self.width(word) <= width => {
                    *line += &format!(" {word}")
                }
                _ => lines.push(word.to_owned()),
            }
        }
        lines
    }
}

impl Canvas {
    /// One line from the left of the area. Returns where it ends.
    pub fn text(&mut self, area: Area, text: &str, pen: Pen) -> i32 {
        self.text_from(area.x, area, text, pen)
    }

    pub fn centred_text(&mut self, area: Area, text: &str, pen: Pen) {
        self.text_from(area.x + (area.width - pen.width(text)).max(0) / 2, area, text, pen);
    }

    /// As `text`, but if it is too long it is its start that is cut off.
    pub fn text_showing_end(&mut self, area: Area, text: &str, pen: Pen) -> i32 {
        self.text_from(area.x.min(area.right() - pen.width(text)), area, text, pen)
    }

    fn text_from(&mut self, mut x: i32, area: Area, text: &str, Pen(size, color): Pen) -> i32 {
        let baseline = area.centre().y + size * 5 / 16;
        self.clipped(area, |canvas| {
            for glyph in text.chars().map(|c| glyph(c, size)) {
                for &(dot, opacity) in &glyph.dots {
                    canvas.blend(Point { x: x + dot.x, y: baseline + dot.y }, color, opacity);
                }
                x += glyph.advance;
            }
        });
        x
    }
}
