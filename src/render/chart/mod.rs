//! Charts of series, for the terminal and as SVG or PNG.

mod axis;
mod content;
mod drawing;
mod histogram;
mod labels;
mod pen;
mod png;
mod series;
mod terminal;

pub use content::{Chart, ChartKind, ChartOptions};
pub use series::Series;
