//! Lets plotters draw into pixels, at twice the size so that a chart is sharp in print. Its own back end
//! for that does not smooth thick lines, and cannot draw finer than its coordinates.

use std::convert::Infallible;

use plotters_backend::text_anchor::{HPos, VPos};
use plotters_backend::{
    BackendColor, BackendCoord, BackendStyle, BackendTextStyle, DrawingBackend, DrawingErrorKind,
};

use crate::render::lettering::text_width;
use crate::render::palette::Color;
use crate::render::pixels::{Ink, Pixels, Point};

const SCALE: i32 = 2;

type Drawn<T = ()> = Result<T, DrawingErrorKind<Infallible>>;

pub struct PixelBackend<'a>(pub &'a mut Pixels);

impl PixelBackend<'_> {
    pub fn blank((width, height): (u32, u32)) -> Pixels {
        let [width, height] = [width, height].map(|len| len as usize * SCALE as usize);
        Pixels::new(width, height, Color(0xffffff))
    }
}

fn ink(BackendColor { alpha, rgb }: BackendColor) -> Ink {
    Ink(Color::from_rgb(rgb.into()), alpha as f32)
}

fn point((x, y): BackendCoord) -> Point {
    ((x * SCALE) as f32, (y * SCALE) as f32)
}

/// The size that plotters gives the same text in SVG.
fn font_size(style: &impl BackendTextStyle) -> f32 {
    style.size() as f32 / 1.24
}

impl DrawingBackend for PixelBackend<'_> {
    type ErrorType = Infallible;

    fn get_size(&self) -> (u32, u32) {
        (self.0.width as u32 / SCALE as u32, self.0.height as u32 / SCALE as u32)
    }

    fn ensure_prepared(&mut self) -> Drawn {
        Ok(())
    }

    fn present(&mut self) -> Drawn {
        Ok(())
    }

    fn draw_pixel(&mut self, (x, y): BackendCoord, color: BackendColor) -> Drawn {
        self.0.fill([x, y, 1, 1].map(|len| len * SCALE), ink(color));
        Ok(())
    }

    fn draw_line<S: BackendStyle>(
        &mut self,
        from: BackendCoord,
        to: BackendCoord,
        style: &S,
    ) -> Drawn {
        let width = style.stroke_width() as f32 * SCALE as f32;
        self.0.stroke(point(from), point(to), width, ink(style.color()));
        Ok(())
    }

    fn draw_path<S: BackendStyle, I: IntoIterator<Item = BackendCoord>>(
        &mut self,
        path: I,
        style: &S,
    ) -> Drawn {
        Vec::from_iter(path).windows(2).try_for_each(|ends| self.draw_line(ends[0], ends[1], style))
    }

    fn draw_rect<S: BackendStyle>(
        &mut self,
        (left, top): BackendCoord,
        (right, bottom): BackendCoord,
        style: &S,
        fill: bool,
    ) -> Drawn {
        if !fill {
            let corners = [(left, top), (right, top), (right, bottom), (left, bottom), (left, top)];
            return self.draw_path(corners, style);
        }
        self.0.fill(
            [left, top, right - left, bottom - top].map(|len| len * SCALE),
            ink(style.color()),
        );
        Ok(())
    }

    /// Charts have only filled circles.
    fn draw_circle<S: BackendStyle>(
        &mut self,
        middle: BackendCoord,
        radius: u32,
        style: &S,
        _: bool,
    ) -> Drawn {
        let width = 2.0 * radius as f32 * SCALE as f32;
        self.0.stroke(point(middle), point(middle), width, ink(style.color()));
        Ok(())
    }

    fn draw_text<S: BackendTextStyle>(
        &mut self,
        text: &str,
        style: &S,
        (x, y): BackendCoord,
    ) -> Drawn {
        let size = font_size(style) * SCALE as f32;
        let start = text_width(text, size)
            * match style.anchor().h_pos {
                HPos::Left => 0.0,
                HPos::Center => -0.5,
                HPos::Right => -1.0,
            };
        let baseline = size
            * match style.anchor().v_pos {
                VPos::Top => 0.76,
                VPos::Center => 0.35,
                VPos::Bottom => -0.25,
            };
        let turn = style.transform();
        self.0.write(text, size, ink(style.color()).0, |across, down| {
            let (across, down) = turn.transform(across + start as i32, down + baseline as i32);
            (x * SCALE + across, y * SCALE + down)
        });
        Ok(())
    }

    fn estimate_text_size<S: BackendTextStyle>(&self, text: &str, style: &S) -> Drawn<(u32, u32)> {
        let size = font_size(style);
        Ok((text_width(text, size) as u32, size as u32))
    }
}
