//! The range of an axis, and its ticks.

use std::ops::Range;

use plotters::coord::ranged1d::{DefaultFormatting, KeyPointHint, Ranged};
use plotters::coord::types::RangedCoordf64;

#[derive(Clone)]
pub struct Axis {
    pub low: f64,
    pub high: f64,
    pub is_log: bool,
    /// Whether it counts, so that a tick between whole numbers would mean nothing.
    pub is_whole: bool,
}

impl Axis {
    /// The axis that just holds the values. A logarithmic one passes over those that are not positive.
    pub fn holding(values: impl Iterator<Item = f64>, is_log: bool) -> Self {
        let mut is_whole = true;
        let values = values.filter(|&value| !is_log || value > 0.0);
        let values = values.inspect(|value| is_whole &= value.fract() == 0.0);
        let (low, high) = values
            .fold((f64::MAX, f64::MIN), |(low, high), value| (low.min(value), high.max(value)));
        // A range that is next to nothing beside its own size cannot be divided into ticks.
        let least = high.abs().max(1e-30) * 1e-9;
        let (low, high) = match is_log {
            _ if high - low > least => (low, high),
            true => (lowered(low, 2.0), high * 2.0),
            false => (low - least.max(1.0), high + least.max(1.0)),
        };
        Self { low, high, is_log, is_whole }
    }

    /// How far along the axis a value lies, from 0 to 1.
    pub fn fraction(&self, value: f64) -> f64 {
        let [low, high, value] = [self.low, self.high, value.clamp(self.low, self.high)]
            .map(|value| if self.is_log { value.log10() } else { value });
        (value - low) / (high - low)
    }

    /// With that share of its length added at each end.
    pub fn padded(&self, share: f64) -> Self {
        let Self { low, high, is_log, .. } = *self;
        if is_log {
            let factor = 10f64.powf((high.log10() - low.log10()) * share);
            Self { low: lowered(low, factor), high: high * factor, ..*self }
        } else {
            Self { low: low - (high - low) * share, high: high + (high - low) * share, ..*self }
        }
    }

    /// A number as short as the end of an axis in the terminal wants it.
    pub fn short_label(&self, value: f64) -> String {
        match value.abs() {
            ..1e-12 if !self.is_log => "0".to_owned(),
            1e-3..1e12 => without_zeros(format!("{value:.4}")),
            _ => format!("{value:.2e}"),
        }
    }

    /// A tick with as many digits as tell it from the next.
    pub fn tick_label(&self, value: f64) -> String {
        let length =
            if self.is_log { value.min(self.high - self.low) } else { self.high - self.low };
        let decimals = (2.0 - length.log10().floor()).max(0.0) as usize;
        match value.abs() {
            size if size < length * 1e-9 => "0".to_owned(),
            1e-4..1e7 => without_zeros(format!("{value:.decimals$}")),
            size => {
                let digits = (2.0 + (size / length).log10().ceil()).clamp(1.0, 15.0) as usize;
                let text = format!("{value:.digits$e}");
                let (number, exponent) = text.split_once('e').unwrap_or((&text, "0"));
                format!("{}e{exponent}", without_zeros(number.to_owned()))
            }
        }
    }

    /// Powers of ten, with 2 and 5 between them if there is room.
    fn log_ticks(&self, most: usize) -> Vec<f64> {
        let powers = self.low.log10().floor() as i32..=self.high.log10().ceil() as i32;
        let ticks = |digits: &[u8]| {
            let all = powers.clone().flat_map(|power| {
                digits.iter().filter_map(move |digit| format!("{digit}e{power}").parse().ok())
            });
            Vec::from_iter(all.filter(|tick: &f64| (self.low..=self.high).contains(tick)))
        };
        let (fine, coarse) = (ticks(&[1, 2, 5]), ticks(&[1]));
        let step = coarse.len().div_ceil(most.max(1)).max(1);
        if fine.len() <= most { fine } else { coarse.into_iter().step_by(step).collect() }
    }
}

/// The lower end of a logarithmic axis, moved down by a factor unless that would round it to 0.
fn lowered(low: f64, factor: f64) -> f64 {
    if low / factor > 0.0 { low / factor } else { low }
}

fn without_zeros(number: String) -> String {
    match number.contains('.') {
        true => number.trim_end_matches('0').trim_end_matches('.').to_owned(),
        false => number,
    }
}

impl Ranged for Axis {
    type FormatOption = DefaultFormatting;
    type ValueType = f64;

    fn map(&self, &value: &f64, (first, last): (i32, i32)) -> i32 {
        first + (f64::from(last - first) * self.fraction(value)).round() as i32
    }

    fn key_points<Hint: KeyPointHint>(&self, hint: Hint) -> Vec<f64> {
        let ticks = if self.is_log { self.log_ticks(hint.max_num_points()) } else { Vec::new() };
        if ticks.len() >= 2 {
            return ticks;
        }
        let mut ticks = RangedCoordf64::from(self.range()).key_points(hint);
        ticks.retain(|tick| !self.is_whole || (tick - tick.round()).abs() < 1e-6);
        ticks
    }

    fn range(&self) -> Range<f64> {
        self.low..self.high
    }
}

#[cfg(test)]
mod tests {
    use super::Axis;

    #[test]
    fn a_logarithmic_axis_never_reaches_zero() {
        for values in [[1e-310, 1.0], [5e-324, 5e-324]] {
            let axis = Axis::holding(values.into_iter(), true).padded(0.05);
            assert!(axis.low > 0.0 && axis.low <= values[0], "{values:?}");
        }
    }
}
