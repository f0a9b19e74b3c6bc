//! How one series is told from the others.

use plotters::coord::Shift;
use plotters::element::DashedPathElement;
use plotters::prelude::*;
use plotters_backend::BackendCoord;

use crate::render::palette::{self, SERIES};

/// The whole picture, in pixels.
pub type Canvas<Backend> = DrawingArea<Backend, Shift>;

pub type Drawn<Backend> = Result<(), DrawingAreaErrorKind<<Backend as DrawingBackend>::ErrorType>>;

pub fn rgb(color: palette::Color) -> RGBColor {
    let [red, green, blue] = color.rgb();
    RGBColor(red, green, blue)
}

#[derive(Clone, Copy)]
enum Stroke {
    Solid,
    Dashed,
    Dotted,
}

#[derive(Clone, Copy)]
pub struct Pen {
    pub color: RGBColor,
    stroke: Stroke,
}

impl Pen {
    /// When the colours are used up they come again, with another stroke and another marker.
    pub fn for_series(index: usize) -> Self {
        let strokes = [Stroke::Solid, Stroke::Dashed, Stroke::Dotted];
        let stroke = strokes[index / SERIES.len() % strokes.len()];
        Self { color: rgb(SERIES[index % SERIES.len()]), stroke }
    }

    pub fn line<B: DrawingBackend>(
        self,
        canvas: &Canvas<B>,
        points: Vec<BackendCoord>,
    ) -> Drawn<B> {
        let style = self.color.stroke_width(2);
        match self.stroke {
            Stroke::Solid => canvas.draw(&PathElement::new(points, style)),
            Stroke::Dashed => canvas.draw(&DashedPathElement::new(points, 8, 5, style)),
            Stroke::Dotted => canvas.draw(&DashedPathElement::new(points, 2, 5, style)),
        }
    }

    pub fn marker<B: DrawingBackend>(self, canvas: &Canvas<B>, (x, y): BackendCoord) -> Drawn<B> {
        let style = self.color.filled();
        match self.stroke {
            Stroke::Solid => canvas.draw(&Circle::new((x, y), 3, style)),
            Stroke::Dashed => canvas.draw(&Rectangle::new([(x - 3, y - 3), (x + 3, y + 3)], style)),
            Stroke::Dotted => canvas.draw(&Cross::new((x, y), 3, self.color.stroke_width(2))),
        }
    }
}
