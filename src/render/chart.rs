//! Line charts, for the terminal and as SVG.

use std::ops::Range;

use plotters::prelude::*;

use super::palette::{self, SERIES};
use crate::error::{Result, bail, error};
use crate::words;

/// The most points of a series that are drawn; more are reduced to their highs and lows.
const MOST_POINTS: usize = 4000;

#[derive(Clone)]
pub struct Series {
    /// Empty for the only one.
    pub name: String,
    pub points: Vec<(f64, f64)>,
}

#[derive(Clone)]
pub struct Chart {
    series: Vec<Series>,
    /// Of the x axis and the y axis; may be empty.
    pub labels: [&'static str; 2],
}

impl Chart {
    pub fn new(series: Vec<Series>) -> Result<Self> {
        let mut numbers =
            series.iter().flat_map(|series| &series.points).flat_map(|&(x, y)| [x, y]).peekable();
        if numbers.peek().is_none() {
            bail!("there is nothing to plot: the series is empty");
        } else if let Some(number) = numbers.find(|number| number.is_nan() || number.abs() > 1e100)
        {
            bail!("{number} cannot be plotted");
        }
        Ok(Self { series, labels: ["", ""] })
    }

    pub fn series(&self) -> &[Series] {
        &self.series
    }

    fn range(&self, coordinate: fn(&(f64, f64)) -> f64) -> Range<f64> {
        let values = self.series.iter().flat_map(|series| &series.points).map(coordinate);
        let (low, high) = values
            .fold((f64::MAX, f64::MIN), |(low, high), value| (low.min(value), high.max(value)));
        // A range that is next to nothing beside its own size cannot be divided into ticks.
        let least = high.abs().max(1e-30) * 1e-9;
        if high - low > least { low..high } else { low - least.max(1.0)..high + least.max(1.0) }
    }

    /// Braille dots in a frame of about `columns` × `lines` characters.
    pub fn text(&self, columns: usize, lines: usize, color: bool) -> String {
        let (xs, ys) = (self.range(|point| point.0), self.range(|point| point.1));
        let (top, bottom) = (tick(ys.end), tick(ys.start));
        let margin = top.len().max(bottom.len());
        let columns = columns.saturating_sub(margin + 2).max(10);
        let dot = |&(x, y): &(f64, f64)| {
            let along = |value: f64, range: &Range<f64>, dots: usize| {
                (value - range.start) / (range.end - range.start) * (dots - 1) as f64
            };
            (along(x, &xs, 2 * columns), (4 * lines - 1) as f64 - along(y, &ys, 4 * lines))
        };

        // For each character: its dots, and the last series that touched it.
        let mut canvas = vec![vec![(0u8, 0); columns]; lines];
        for (index, series) in self.series.iter().enumerate() {
            let dots = Vec::from_iter(reduced(&series.points).iter().map(dot));
            for (from, to) in dots.iter().zip(dots.iter().skip(1).chain(dots.last())) {
                let steps = (to.0 - from.0).abs().max((to.1 - from.1).abs()).ceil().max(1.0);
                for part in (0..=steps as usize).map(|step| step as f64 / steps) {
                    let [x, y] = [from.0 + (to.0 - from.0) * part, from.1 + (to.1 - from.1) * part]
                        .map(|at| at.round() as usize);
                    let cell = &mut canvas[y / 4][x / 2];
                    *cell = (
                        cell.0
                            | [[0x01, 0x08], [0x02, 0x10], [0x04, 0x20], [0x40, 0x80]][y % 4]
                                [x % 2],
                        index,
                    );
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
        text
    }

    pub fn svg(&self, width: u32, height: u32) -> Result<String> {
        let mut svg = String::new();
        self.draw(SVGBackend::with_string(&mut svg, (width, height)))
            .map_err(|cause| error!("cannot draw the chart: {cause}"))?;
        Ok(svg)
    }

    fn draw(&self, backend: SVGBackend) -> Result<(), DrawingAreaErrorKind<std::io::Error>> {
        let rgb = |color: palette::Color| RGBColor(color.rgb()[0], color.rgb()[1], color.rgb()[2]);
        let (xs, ys) = (self.range(|point| point.0), self.range(|point| point.1));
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
            .build_cartesian_2d(xs, ys)?;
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
            let (style, points) = (rgb(color).stroke_width(2), reduced(&series.points));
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

fn reduced(points: &[(f64, f64)]) -> Vec<(f64, f64)> {
    if points.len() <= MOST_POINTS {
        return points.to_vec();
    }
    let extremes = points.chunks(points.len().div_ceil(MOST_POINTS / 2)).flat_map(|chunk| {
        let by_height = |a: &&(f64, f64), b: &&(f64, f64)| a.1.total_cmp(&b.1);
        [chunk.iter().min_by(by_height), chunk.iter().max_by(by_height)]
    });
    extremes.flatten().copied().collect()
}
