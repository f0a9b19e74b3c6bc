//! The shorter periods that a pattern with some period might have.

use num_integer::gcd;

/// A pattern with a shorter period repeats after a part of the whole, for one of these prime numbers of parts.
/// It moves a multiple of `distance` cells, and under a rule that `strobes` every period is even.
pub fn numbers_of_parts(period: u64, distance: u64, strobes: bool) -> impl Iterator<Item = u64> {
    let common = gcd(period / (1 + u64::from(strobes)), distance);
    let is_prime = |number: &u64| (2..=number.isqrt()).all(|factor| !number.is_multiple_of(factor));
    (2..=common).filter(move |&parts| common.is_multiple_of(parts)).filter(is_prime)
}
