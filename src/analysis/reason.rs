//! Saying why a pattern is unsettled.

use std::cmp;
use std::time::Duration;

use super::population::{Periodicity, PopulationHistory};
use crate::words;

/// The limit that was reached.
#[derive(Clone, Copy)]
pub enum Stop {
    Generations(u64),
    Population(u128),
    Time(Duration),
}

/// Something that an attempt has seen.
#[derive(Clone, Copy)]
pub enum Clue {
    /// All is settled but that a ship comes near something, that many generations from the start.
    Meeting(i128),
    Periodicity(Periodicity),
    /// It does settle, but shows it only that many generations from the start.
    SettlesBy(u64),
    /// On a bounded board.
    NoRepeat,
}

/// `first_generation` is that of the start.
pub fn reason(
    stop: Stop,
    clue: Option<Clue>,
    populations: &PopulationHistory,
    first_generation: u64,
) -> String {
    let limit = match stop {
        Stop::Generations(limit) => {
            format!(
                "It reached the limit of {} (max_generations)",
                words::counted(limit, "generation")
            )
        }
        Stop::Population(limit) => {
            format!("It passed the limit of {} (max_population)", words::counted(limit, "cell"))
        }
        Stop::Time(limit) => {
            format!("It reached the limit of {} s (max_seconds)", limit.as_secs_f64())
        }
    };
    let seen = match clue {
        Some(Clue::Meeting(elapsed)) => Some(format!(
            "a ship will come close to something else at generation {}",
            i128::from(first_generation) + elapsed
        )),
        Some(Clue::Periodicity(Periodicity { period, gain })) => Some(format!(
            "it gains {} every {}, but that could not be shown to last",
            words::counted(gain.unsigned_abs(), "cell"),
            words::counted(period, "generation")
        )),
        Some(Clue::SettlesBy(elapsed)) => Some(format!("a limit of {elapsed} would be enough")),
        Some(Clue::NoRepeat) => {
            Some("no generation so far is the same as an earlier one".to_owned())
        }
        None => trend(populations),
    };
    seen.map_or_else(|| format!("{limit}."), |seen| format!("{limit}, and {seen}."))
}

/// What the population has done over the later checkpoints.
fn trend(populations: &PopulationHistory) -> Option<String> {
    let points = populations.since_first_of(8);
    let points = if points[0].elapsed == 0 { &points[1..] } else { points };
    let [first, .., last] = *points else { return None };
    let (old, new) = (first.population, last.population);
    let counts = || points.iter().map(|point| point.population);
    let (least, most) = (counts().min()?, counts().max()?);
    // Lower powers of t still count early on, so the power is taken from the later half.
    let midway = cmp::max_by_key(first, populations.since_first_of(2)[0], |point| point.elapsed);
    let power = (new as f64 / midway.population.max(1) as f64).ln()
        / (last.elapsed as f64 / midway.elapsed as f64).ln();
    Some(match power {
        _ if populations.has_collapsed() => {
            format!("its population rises and falls, between {least} and {most} of late")
        }
        1.7.. => "its population grows about as t²".to_owned(),
        1.2.. => format!("its population grows about as t^{power:.1}"),
        0.8.. => "its population grows about as t, but no period was found".to_owned(),
        _ if counts().is_sorted() && most > least => {
            format!("its population grows more slowly than t, from {old} to {new} of late")
        }
        _ => format!("it is still changing, with between {least} and {most} cells of late"),
    })
}
