//! The points of one curve.

use crate::control::Control;
use crate::error::Result;
use crate::words;

/// The most points of a line that are drawn; more are reduced to their highs and lows.
const MOST_POINTS: usize = 4000;

/// `(x, y)`.
pub type Point = (f64, f64);

#[derive(Clone, Default)]
pub struct Series {
    /// It is empty if this is the only series.
    pub name: String,
    pub points: Vec<Point>,
    /// Half the length of each point's error bar. It is empty if no point has one.
    pub errors: Vec<f64>,
}

impl Series {
    /// The lower and the upper end of each error bar.
    pub fn error_bars(&self) -> impl Iterator<Item = [Point; 2]> {
        let bars = self.points.iter().zip(&self.errors).filter(|&(_, &error)| error > 0.0);
        bars.map(|(&(x, y), error)| [(x, y - error), (x, y + error)])
    }

    /// At most about [`MOST_POINTS`] points that draw the same line.
    pub fn reduced(&self, control: &Control) -> Result<Vec<Point>> {
        control.check()?;
        if self.points.len() <= MOST_POINTS {
            return Ok(self.points.clone());
        }
        let by_height = |a: &&Point, b: &&Point| a.1.total_cmp(&b.1);
        let mut extremes = Vec::new();
        for chunk in self.points.chunks(self.points.len().div_ceil(MOST_POINTS / 2)) {
            control.check()?;
            extremes.extend(chunk.iter().min_by(by_height));
            extremes.extend(chunk.iter().max_by(by_height));
        }
        Ok(extremes)
    }
}

pub fn one_line(text: &str) -> String {
    words::printable(text).replace(['\n', '\t'], " ")
}
