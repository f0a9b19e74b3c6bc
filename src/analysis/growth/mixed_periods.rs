//! Finding several unrelated periods in one list of numbers.
//!
//! Berlekamp and Massey's algorithm gives the shortest linear recurrence that the numbers obey. Each period
//! shows in it as roots of unity of that order. The longest is taken out by differences, and so on until
//! nothing is left. The arithmetic is modulo a prime, which is good enough for a guess.

use crate::base::numbers::divisors;

const PRIME: u64 = 65_521;

/// The cost grows with the square of this.
const MOST_NUMBERS: usize = 1 << 12;

/// A recurrence is believed only if it fits this many more numbers than it takes to find one.
const LEAST_EVIDENCE: usize = 64;

const MOST_PERIODS: usize = 8;

/// Taking differences over each of these periods in turn leaves nothing of the last of the numbers.
pub fn mixed_periods(numbers: &[i64]) -> Option<Vec<usize>> {
    let last = &numbers[numbers.len().saturating_sub(MOST_NUMBERS)..];
    let mut rest = Vec::from_iter(last.iter().map(|number| number.rem_euclid(PRIME as i64) as u32));
    let mut periods = Vec::new();
    while rest.iter().any(|&number| number != 0) {
        let recurrence = shortest_recurrence(&rest).filter(|_| periods.len() < MOST_PERIODS)?;
        let longest = (4 * recurrence.len()).min(rest.len() / 2);
        let period = (1..=longest).rfind(|&order| has_roots_of_order(&recurrence, order))?;
        rest = rest
            .iter()
            .zip(&rest[period..])
            .map(|(&earlier, &later)| minus(later, earlier))
            .collect();
        periods.push(period);
    }
    (!periods.is_empty()).then_some(periods)
}

fn minus(a: u32, b: u32) -> u32 {
    (a + PRIME as u32 - b) % PRIME as u32
}

fn times(a: u32, b: u32) -> u32 {
    a * b % PRIME as u32
}

/// By Fermat's little theorem.
fn inverse(number: u32) -> u32 {
    (0..16).rev().fold(1, |power, bit| {
        times(times(power, power), if (PRIME - 2) >> bit & 1 == 1 { number } else { 1 })
    })
}

/// Weights for a number and for those before it, with which they always add up to 0.
fn shortest_recurrence(numbers: &[u32]) -> Option<Vec<u32>> {
    let backwards = Vec::from_iter(numbers.iter().rev().copied());
    let (mut weights, mut length) = (vec![1], 0);
    // These are the weights before they were last lengthened, and by how much and how long ago they failed.
    let (mut old, mut old_miss, mut age) = (vec![1], 1, 0);
    for index in 0..numbers.len() {
        age += 1;
        let terms = weights.iter().zip(&backwards[numbers.len() - 1 - index..]);
        let miss = (terms.map(|(a, b)| u64::from(a * b)).sum::<u64>() % PRIME) as u32;
        if miss == 0 {
            continue;
        }
        let (before, factor) = (weights.clone(), times(miss, inverse(old_miss)));
        weights.resize(weights.len().max(age + old.len()), 0);
        for (weight, &old) in weights[age..].iter_mut().zip(&old) {
            *weight = minus(*weight, times(factor, old));
        }
        if 2 * length <= index {
            (old, old_miss, age, length) = (before, miss, 0, index + 1 - length);
        }
    }
    (2 * length + LEAST_EVIDENCE <= numbers.len()).then_some(weights)
}

/// Whether the polynomial is 0 at the roots of unity of exactly that order.
fn has_roots_of_order(polynomial: &[u32], order: usize) -> bool {
    let mut folded = vec![0; order];
    for chunk in polynomial.chunks(order) {
        folded.iter_mut().zip(chunk).for_each(|(sum, &term)| *sum = minus(*sum, term));
    }
    // Differences over the longest divisors wipe out the roots of every lower order.
    for prime in divisors(order as u64).into_iter().filter(|&factor| divisors(factor).len() == 2) {
        let mut turned = folded.clone();
        turned.rotate_left(order / prime as usize);
        folded.iter_mut().zip(turned).for_each(|(term, other)| *term = minus(*term, other));
    }
    folded.iter().all(|&term| term == 0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn periods_are_found_long_before_they_come_round_together() {
        let numbers = (0..2000).map(|time| time / 97 * 5 + i64::from(time % 150 < 7) + time % 211);
        assert_eq!(mixed_periods(&Vec::from_iter(numbers)), Some(vec![211, 150, 97]));
        let primes = (2..2000).map(|number| i64::from(divisors(number).len() == 2));
        assert_eq!(mixed_periods(&Vec::from_iter(primes)), None);
    }
}
