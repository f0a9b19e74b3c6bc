//! The words round a chart: its title, its legend and the names of its axes. None covers the data.

use std::ops::Range;

use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::content::{Chart, ChartKind};
use super::pen::{Canvas, Drawn, Pen};
use super::series::one_line;
use crate::render::lettering::{room_for, wrapped};

pub const MARGIN: i32 = 10;
pub const TEXT_COLOR: RGBColor = RGBColor(70, 80, 90);

/// The sizes of letters in pixels, and the heights of their lines.
const TITLE_SIZE: i32 = 16;
const TITLE_LINE: i32 = 22;
pub const TEXT_SIZE: i32 = 12;
const TEXT_LINE: i32 = 18;

/// More than these would leave no room for the chart.
const MOST_LINES: usize = 3;
const MOST_LEGEND_ROWS: i32 = 5;

/// The width of the piece of line before a name in the legend.
const SAMPLE: i32 = 30;

/// plotters takes the height of a line for the size of a font.
pub fn font(size: i32) -> FontDesc<'static> {
    ("sans-serif", f64::from(size) * 1.24).into_font()
}

struct LegendEntry {
    /// The last entry has none if it stands for the series that found no room.
    pen: Option<Pen>,
    name: String,
    row: i32,
    left: i32,
}

pub struct Labels {
    title: Vec<String>,
    legend: Vec<LegendEntry>,
    x_name: Vec<String>,
    y_name: Vec<String>,
    kind: ChartKind,
    /// Whether some words had to be left out.
    pub is_cut: bool,
}

impl Labels {
    pub fn of(chart: &Chart, (width, height): (u32, u32)) -> Self {
        let (width, options, mut is_cut) = (width as i32, &chart.options, false);
        let mut lines = |text: &str, size, room, most: usize| {
            let mut lines = wrapped(&one_line(text), size, room);
            if lines.len() > most {
                lines.truncate(most);
                lines[most - 1].push('…');
                is_cut = true;
            }
            lines
        };
        let title = lines(&options.title, TITLE_SIZE, width - 2 * MARGIN, MOST_LINES);
        let x_name = lines(&options.x_label, TEXT_SIZE, width * 3 / 4, MOST_LINES);
        let y_name = lines(&options.y_label, TEXT_SIZE, height as i32 * 2 / 3, MOST_LINES);

        let (mut legend, mut row, mut left) = (Vec::new(), 0, 0);
        let room = width - 4 * MARGIN;
        for (index, series) in chart.series.iter().enumerate().filter(|(_, it)| !it.name.is_empty())
        {
            let name = lines(&series.name, TEXT_SIZE, room - SAMPLE, 1).concat();
            let length = SAMPLE + room_for(&name, TEXT_SIZE) + 2 * MARGIN;
            if left > 0 && left + length > room {
                (row, left) = (row + 1, 0);
            }
            if row == MOST_LEGEND_ROWS {
                let name = format!("and {} more", chart.series.len() - index);
                legend.push(LegendEntry { pen: None, name, row, left });
                break;
            }
            legend.push(LegendEntry { pen: Some(Pen::for_series(index)), name, row, left });
            left += length;
        }
        let is_cut = is_cut || row == MOST_LEGEND_ROWS;
        Self { title, legend, x_name, y_name, kind: options.kind, is_cut }
    }

    /// The room that they take at the top, at the bottom and on the left.
    pub fn room(&self) -> [i32; 3] {
        let legend = self.legend.last().map_or(0, |entry| (entry.row + 1) * TEXT_LINE + 4);
        let [x_name, y_name] =
            [&self.x_name, &self.y_name].map(|name| name.len() as i32 * TEXT_LINE);
        [self.title.len() as i32 * TITLE_LINE + legend, x_name, y_name]
    }

    /// The ranges are the pixels within the axes.
    pub fn draw<B: DrawingBackend>(
        &self,
        canvas: &Canvas<B>,
        (xs, ys): (Range<i32>, Range<i32>),
    ) -> Drawn<B> {
        let (width, height) = canvas.dim_in_pixel();
        let centred = Pos::new(HPos::Center, VPos::Top);
        let plain = font(TEXT_SIZE).color(&TEXT_COLOR).pos(centred);
        for (index, line) in (0..).zip(&self.title) {
            let at = (width as i32 / 2, MARGIN + index * TITLE_LINE);
            canvas.draw_text(line, &font(TITLE_SIZE).color(&BLACK).pos(centred), at)?;
        }
        let top = height as i32 - MARGIN - self.room()[1] + 4;
        for (index, line) in (0..).zip(&self.x_name) {
            canvas.draw_text(line, &plain, (xs.start.midpoint(xs.end), top + index * TEXT_LINE))?;
        }
        for (index, line) in (0..).zip(&self.y_name) {
            let at = (MARGIN + index * TEXT_LINE, ys.start.midpoint(ys.end));
            canvas.draw_text(line, &plain.transform(FontTransform::Rotate270), at)?;
        }
        let top = MARGIN + self.title.len() as i32 * TITLE_LINE + TEXT_LINE / 2;
        for LegendEntry { pen, name, row, left } in &self.legend {
            let (x, y) = (3 * MARGIN + left, top + row * TEXT_LINE);
            match pen {
                Some(pen) if self.kind == ChartKind::Scatter => {
                    pen.marker(canvas, (x + SAMPLE / 2, y))?
                }
                Some(pen) => pen.line(canvas, vec![(x, y), (x + SAMPLE - 6, y)])?,
                None => {}
            }
            canvas.draw_text(
                name,
                &plain.pos(Pos::new(HPos::Left, VPos::Center)),
                (x + SAMPLE, y),
            )?;
        }
        Ok(())
    }
}
