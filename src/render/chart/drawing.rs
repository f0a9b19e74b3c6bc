//! Charts as pictures.

use std::collections::HashSet;
use std::path::Path;

use plotters::coord::ranged1d::Ranged;
use plotters::prelude::*;

use super::axis::Axis;
use super::content::{Chart, ChartKind};
use super::png::PixelBackend;
use super::series::{Point, one_line};
use crate::control::Control;
use crate::disk;
use crate::error::{Result, error};
use crate::render::palette::{self, SERIES};

/// The size of a chart that is a file of its own.
const FILE_SIZE: (u32, u32) = (800, 450);

const X_TICKS: usize = 7;
const Y_TICKS: usize = 6;

/// A line with at most this many points has a dot at each.
const MOST_DOTS: usize = 20;

impl Chart {
    pub fn svg(&self, width: u32, height: u32, control: &Control) -> Result<String> {
        let mut svg = String::new();
        self.draw_on(SVGBackend::with_string(&mut svg, (width, height)), control)?;
        Ok(svg)
    }

    /// As SVG or PNG, by the extension.
    pub fn save(&self, path: &Path, control: &Control) -> Result<()> {
        match &*disk::extension(path) {
            "svg" => {
                disk::save_bytes(path, self.svg(FILE_SIZE.0, FILE_SIZE.1, control)?.as_bytes())
            }
            "png" => {
                let mut pixels = PixelBackend::blank(FILE_SIZE);
                self.draw_on(PixelBackend(&mut pixels), control)?;
                pixels.save_png(path)
            }
            _ => Err(error!("the name of a chart must end in .svg or .png").in_file(path)),
        }
    }

    fn draw_on(&self, backend: impl DrawingBackend, control: &Control) -> Result<()> {
        let drawn = self.draw(backend, control);
        control.check()?;
        drawn.map_err(|cause| error!("cannot draw the chart: {cause}"))
    }

    /// The axes with a little room, so that nothing is drawn on the frame.
    fn roomy_axes(&self) -> (Axis, Axis) {
        let Self { xs, ys, options, .. } = self;
        let has_bars = self.series.iter().any(|series| !series.errors.is_empty());
        let x_room = if has_bars || options.kind == ChartKind::Scatter { 0.03 } else { 0.0 };
        let low = match options.kind {
            ChartKind::Histogram => ys.low,
            _ if !ys.is_log && (0.0..ys.high / 2.0).contains(&ys.low) => 0.0,
            _ => ys.padded(0.05).low,
        };
        (xs.padded(x_room), Axis { low, ..ys.padded(0.05) })
    }

    /// The corner that has the fewest points near it.
    fn legend_place(&self, xs: &Axis, ys: &Axis) -> SeriesLabelPosition {
        use SeriesLabelPosition::{LowerLeft, LowerRight, UpperLeft, UpperRight};
        let corners = [
            (UpperRight, 1.0, 1.0),
            (UpperLeft, 0.0, 1.0),
            (LowerRight, 1.0, 0.0),
            (LowerLeft, 0.0, 0.0),
        ];
        let crowd = |&(_, across, up): &(_, f64, f64)| {
            let is_near = |&&(x, y): &&Point| {
                (xs.fraction(x) - across).abs() < 0.3 && (ys.fraction(y) - up).abs() < 0.3
            };
            self.series.iter().flat_map(|series| &series.points).filter(is_near).count()
        };
        // Bars stand on the lower corners.
        let free = if self.options.kind == ChartKind::Histogram { 2 } else { 4 };
        corners.into_iter().take(free).min_by_key(crowd).map_or(UpperRight, |(place, ..)| place)
    }

    /// Returns early if it is interrupted.
    fn draw<Backend: DrawingBackend>(
        &self,
        backend: Backend,
        control: &Control,
    ) -> Result<(), DrawingAreaErrorKind<Backend::ErrorType>> {
        let rgb = |color: palette::Color| RGBColor(color.rgb()[0], color.rgb()[1], color.rgb()[2]);
        let (options, (xs, ys)) = (&self.options, self.roomy_axes());
        let label_room = |label: &str| if label.is_empty() { 0 } else { 18 };
        let ticks = ys.key_points(Y_TICKS).into_iter();
        let tick_room = 20 + 7 * ticks.map(|y| ys.tick_label(y).len() as u32).max().unwrap_or(0);

        let area = backend.into_drawing_area();
        area.fill(&WHITE)?;
        let mut builder = ChartBuilder::on(&area);
        if !options.title.is_empty() {
            builder.caption(one_line(&options.title), ("sans-serif", 20));
        }
        let mut chart = builder
            .margin(10)
            .margin_right(20)
            .x_label_area_size(22 + label_room(&options.x_label))
            .y_label_area_size(tick_room + label_room(&options.y_label))
            .build_cartesian_2d(xs.clone(), ys.clone())?;
        chart
            .configure_mesh()
            .x_labels(X_TICKS)
            .y_labels(Y_TICKS)
            .light_line_style(TRANSPARENT)
            .max_light_lines(0)
            .bold_line_style(rgb(palette::PAPER_GRID))
            .axis_style(RGBColor(140, 150, 160))
            .label_style(("sans-serif", 15).into_font().color(&RGBColor(70, 80, 90)))
            .x_label_formatter(&|&x| xs.tick_label(x))
            .y_label_formatter(&|&y| ys.tick_label(y))
            .x_desc(one_line(&options.x_label))
            .y_desc(one_line(&options.y_label))
            .draw()?;
        for (series, color) in self.series.iter().zip(SERIES.into_iter().map(rgb).cycle()) {
            let Ok(points) = series.reduced(control) else { return Ok(()) };
            let (style, thin) = (color.stroke_width(2), color.stroke_width(1));
            for [low, high] in series.error_bars().take_while(|_| !control.is_interrupted()) {
                let cap = |at| EmptyElement::at(at) + PathElement::new([(-3, 0), (3, 0)], thin);
                chart.draw_series([PathElement::new([low, high], thin)])?;
                chart.draw_series([low, high].map(cap))?;
            }
            let dot = |&point: &Point| Circle::new(point, 3, style.filled());
            let drawn = match options.kind {
                ChartKind::Line => {
                    chart.draw_series(
                        points.iter().filter(|_| points.len() <= MOST_DOTS).map(dot),
                    )?;
                    chart.draw_series(LineSeries::new(points, style))?
                }
                ChartKind::Scatter => {
                    // Of the points that fall on one pixel, one is enough.
                    let mut taken = HashSet::new();
                    let pixel = |&(x, y): &Point| (xs.map(&x, (0, 800)), ys.map(&y, (0, 400)));
                    let points = series.points.iter().filter(|point| taken.insert(pixel(point)));
                    chart.draw_series(points.map(dot))?
                }
                ChartKind::Histogram => {
                    let bars = self.bars(series);
                    let styles = [color.mix(0.45).filled(), thin];
                    chart.draw_series(
                        bars.iter().flat_map(|&bar| styles.map(|it| Rectangle::new(bar, it))),
                    )?
                }
            };
            if !series.name.is_empty() {
                drawn.label(one_line(&series.name));
                match options.kind {
                    ChartKind::Scatter => {
                        drawn.legend(move |(x, y)| Circle::new((x + 9, y), 3, style.filled()))
                    }
                    _ => drawn.legend(move |(x, y)| PathElement::new([(x, y), (x + 18, y)], style)),
                };
            }
        }
        if self.series.iter().any(|series| !series.name.is_empty()) {
            chart
                .configure_series_labels()
                .position(self.legend_place(&xs, &ys))
                .label_font(("sans-serif", 15))
                .background_style(WHITE.mix(0.85))
                .draw()?;
        }
        area.present()
    }
}
