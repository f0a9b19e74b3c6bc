//! What a series of populations hints at.

/// The smallest period in which each phase of the population gains what it gained in the period
/// before; and the gain of the first. Phases can differ, as when every new ship flickers in step.
pub fn period_and_gain(populations: &[u128]) -> Option<(u64, i128)> {
    let is_steady = |period: &usize| {
        (0..populations.len() - 2 * period).all(|start| gains_steadily(populations, start, *period))
    };
    let period = (1..=populations.len() / 3).find(is_steady)?;
    Some((period as u64, populations[period] as i128 - populations[0] as i128))
}

pub fn gains_steadily(populations: &[u128], start: usize, period: usize) -> bool {
    populations[start] + populations[start + 2 * period] == 2 * populations[start + period]
}

#[cfg(test)]
mod tests {
    #[test]
    fn growth_is_seen_even_if_the_products_flicker_in_step() {
        let populations =
            Vec::from_iter((0..200u128).map(|time| 50 + time / 10 * [9, 12][time as usize % 2]));
        assert_eq!(super::period_and_gain(&populations), Some((10, 9)));
    }
}
