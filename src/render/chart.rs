//! Line charts, for the terminal and as SVG.

use std::ops::Range;

use plotters::prelude::*;

use super::palette::{self, SERIES};
use crate::control::Control;
use crate::error::{Result, bail, error};
use crate::words;

/// The most points of a series that are drawn; more are reduced to their highs and lows.
const MOST_POINTS: usize = 4000;

/// The bit of each dot of a Braille character, by row and column.
const BRAILLE_BITS: [[u8; 2]; 4] = [[0x01, 0x08], [0x02, 0x10], [0x04, 0x20], [0x40, 0x80]];

#[derive(Clone)]
pub struct Series {
    /// It is empty if this is the only series.
    pub name: String,
    pub points: Vec<(f64, f64)>,
}

#[derive(Clone)]
pub struct Chart {
    series: Vec<Series>,
    xs: Range<f64>,
    ys: Range<f64>,
    /// The names of the x axis and the y axis, which may be empty.
    pub labels: [&'static str; 2],
}

impl Chart {
    pub fn new(series: Vec<Series>, control: &Control) -> Result<Self> {
        let mut ranges = [f64::MAX..f64::MIN, f64::MAX..f64::MIN];
        for &(x, y) in series.iter().flat_map(|series| &series.points) {
            control.check()?;
            for (range, number) in ranges.iter_mut().zip([x, y]) {
                if number.is_nan() || number.abs() > 1e100 {
                    bail!("{number} cannot be plotted");
                }
                *range = range.start.min(number)..range.end.max(number);
            }
        }
        if series.iter().all(|series| series.points.is_empty()) {
            bail!("there is nothing to plot: the series is empty");
        }
        let [xs, ys] = ranges.map(divisible);
        Ok(Self { series, xs, ys, labels: ["", ""] })
    }

    pub fn series(&self) -> &[Series] {
        &self.series
    }

    /// Braille dots in a frame of about `columns` × `lines` characters.
    pub fn text(
        &self,
        columns: usize,
        lines: usize,
        color: bool,
        control: &Control,
    ) -> Result<String> {
        let Self { xs, ys, .. } = self;
        let (top, bottom) = (tick(ys.end), tick(ys.start));
        let margin = top.len().max(bottom.len());
        let columns = columns.saturating_sub(margin + 2).max(10);
        let dot = |&(x, y): &(f64, f64)| {
            let along = |value: f64, range: &Range<f64>, dots: usize| {
                (value - range.start) / (range.end - range.start) * (dots - 1) as f64
            };
            (along(x, xs, 2 * columns), (4 * lines - 1) as f64 - along(y, ys, 4 * lines))
        };

        // For each character: its dots, and the last series that touched it.
        let mut canvas = vec![vec![(0u8, 0); columns]; lines];
        for (index, series) in self.series.iter().enumerate() {
            let dots = Vec::from_iter(reduced(&series.points, control)?.iter().map(dot));
            for (from, to) in dots.iter().zip(dots.iter().skip(1).chain(dots.last())) {
                let steps = (to.0 - from.0).abs().max((to.1 - from.1).abs()).ceil().max(1.0);
                for part in (0..=steps as usize).map(|step| step as f64 / steps) {
                    let [x, y] = [from.0 + (to.0 - from.0) * part, from.1 + (to.1 - from.1) * part]
                        .map(|at| at.round() as usize);
                    let (dots, last_series) = &mut canvas[y / 4][x / 2];
                    *dots |= BRAILLE_BITS[y % 4][x % 2];
                    *last_series = index;
                }
            }
        }

        let paint = |text: String, index: usize| {
            const TERMINAL_COLORS: [u8; 6] = [36, 166, 32, 175, 214, 117];
            let style = anstyle::Ansi256Color(TERMINAL_COLORS[index % 6]).on_default();
            if color { format!("{style}{text}{style:#}") } else { text }
        };
        let glyph = |&(dots, _): &(u8, usize)| {
            char::from_u32(0x2800 + u32::from(dots)).filter(|_| dots != 0).unwrap_or(' ')
        };
        let mut text = String::new();
        for (line, cells) in canvas.iter().enumerate() {
            let (label, axis) = if line == 0 {
                (&*top, '┤')
            } else if line == lines - 1 {
                (&*bottom, '┤')
            } else {
                ("", '│')
            };
            let runs = cells
                .chunk_by(|a, b| a.1 == b.1)
                .map(|run| paint(run.iter().map(glyph).collect(), run[0].1));
            text += format!("{label:>margin$} {axis}{}", String::from_iter(runs)).trim_end();
            text += "\n";
        }
        let (left, right) = (tick(xs.start), tick(xs.end));
        let middle = columns.saturating_sub(left.len() + right.len());
        text += &format!(
            "{:margin$} └{}\n{:margin$}  {left}{:^middle$}{right}\n",
            "",
            "─".repeat(columns),
            "",
            self.labels[0]
        );
        for (index, series) in
            self.series.iter().enumerate().filter(|(_, series)| !series.name.is_empty())
        {
            let last = series
                .points
                .last()
                .map_or(String::new(), |point| format!(" (ends at {})", tick(point.1)));
            text += &format!(
                "{:margin$}  {} {}{last}\n",
                "",
                paint("──".to_owned(), index),
                one_line(&series.name)
            );
        }
        Ok(text)
    }

    pub fn svg(&self, width: u32, height: u32, control: &Control) -> Result<String> {
        let mut svg = String::new();
        let drawn = self.draw(SVGBackend::with_string(&mut svg, (width, height)), control);
        control.check()?;
        drawn.map_err(|cause| error!("cannot draw the chart: {cause}"))?;
        Ok(svg)
    }

    /// Returns early if it is interrupted.
    fn draw(
        &self,
        backend: SVGBackend,
        control: &Control,
    ) -> Result<(), DrawingAreaErrorKind<std::io::Error>> {
        let rgb = |color: palette::Color| RGBColor(color.rgb()[0], color.rgb()[1], color.rgb()[2]);
        let Self { xs, ys, .. } = self;
        let headroom = (ys.end - ys.start) * 0.05;
        let ys = if (0.0..ys.end / 2.0).contains(&ys.start) { 0.0 } else { ys.start - headroom }
            ..ys.end + headroom;
        let label_room = |label: &str| if label.is_empty() { 0 } else { 18 };

        let area = backend.into_drawing_area();
        area.fill(&WHITE)?;
        let mut chart = ChartBuilder::on(&area)
            .margin(10)
            .margin_right(20)
            .x_label_area_size(22 + label_room(self.labels[0]))
            .y_label_area_size(
                20 + 7 * tick(ys.end.round()).len() as u32 + label_room(self.labels[1]),
            )
            .build_cartesian_2d(xs.clone(), ys)?;
        chart
            .configure_mesh()
            .x_labels(7)
            .y_labels(6)
            .max_light_lines(0)
            .bold_line_style(rgb(palette::PAPER_GRID))
            .axis_style(RGBColor(140, 150, 160))
            .label_style(("sans-serif", 15).into_font().color(&RGBColor(70, 80, 90)))
            .x_label_formatter(&|&x| tick(x))
            .y_label_formatter(&|&y| tick(y))
            .x_desc(self.labels[0])
            .y_desc(self.labels[1])
            .draw()?;
        for (series, color) in self.series.iter().zip(SERIES.into_iter().cycle()) {
            let Ok(points) = reduced(&series.points, control) else { return Ok(()) };
            let style = rgb(color).stroke_width(2);
            let marked = points.iter().filter(|_| points.len() <= 20);
            chart.draw_series(marked.map(|&point| Circle::new(point, 3, style.filled())))?;
            let line = chart.draw_series(LineSeries::new(points, style))?;
            if !series.name.is_empty() {
                line.label(one_line(&series.name))
                    .legend(move |(x, y)| PathElement::new([(x, y), (x + 18, y)], style));
            }
        }
        if self.series.iter().any(|series| !series.name.is_empty()) {
            chart
                .configure_series_labels()
                .position(SeriesLabelPosition::UpperRight)
                .label_font(("sans-serif", 15))
                .background_style(WHITE.mix(0.85))
                .draw()?;
        }
        area.present()
    }
}

/// Widens a range that is next to nothing beside its own size, because that cannot be divided into ticks.
fn divisible(Range { start: low, end: high }: Range<f64>) -> Range<f64> {
    let least = high.abs().max(1e-30) * 1e-9;
    if high - low > least { low..high } else { low - least.max(1.0)..high + least.max(1.0) }
}

fn one_line(name: &str) -> String {
    words::printable(name).replace('\n', " ")
}

/// A number as short as an axis wants it.
fn tick(value: f64) -> String {
    match value.abs() {
        ..1e-12 => "0".to_owned(),
        1e-3..1e12 => format!("{value:.4}").trim_end_matches('0').trim_end_matches('.').to_owned(),
        _ => format!("{value:.2e}"),
    }
}

/// At most about [`MOST_POINTS`] points that draw the same line.
fn reduced(points: &[(f64, f64)], control: &Control) -> Result<Vec<(f64, f64)>> {
    control.check()?;
    if points.len() <= MOST_POINTS {
        return Ok(points.to_vec());
    }
    let by_height = |a: &&(f64, f64), b: &&(f64, f64)| a.1.total_cmp(&b.1);
    let mut extremes = Vec::new();
    for chunk in points.chunks(points.len().div_ceil(MOST_POINTS / 2)) {
        control.check()?;
        extremes.extend(chunk.iter().min_by(by_height));
        extremes.extend(chunk.iter().max_by(by_height));
    }
    Ok(extremes)
}
