//! An outcome in words.

use std::cmp::Reverse;
use std::fmt;

use super::kind::Kind;
use super::outcome::{Growth, Outcome};
use super::verdict::Product;
use crate::base::english;
use crate::catalog;

impl Outcome {
    /// `4 blinkers and 2 blocks`.
    pub(crate) fn objects_in_words(&self) -> String {
        listing(self.objects.iter().map(|object| (object.label(), object.count)))
    }

    /// The objects with the motion of a lone kind of ship, and otherwise with the population.
    fn final_shape(&self) -> String {
        match &self.objects[..] {
            [ship] if ship.is_moving() => format!("{}, {}", self.objects_in_words(), ship.motion()),
            _ => {
                format!(
                    "{} ({})",
                    self.objects_in_words(),
                    english::counted(self.board.population(), "cell")
                )
            }
        }
    }

    /// `12 cells`, or `12.6 cells`.
    fn growth_in_words(&self, unit: &str) -> String {
        match self.stated_growth() {
            Growth::Whole(cells) => english::counted(cells, unit),
            // Three digits after any zeros are enough for a sentence.
            Growth::Fraction(cells) => format!(
                "{} {unit}s",
                format!("{cells:.*}", (2.0 - cells.log10().floor()).max(1.0) as usize)
                    .trim_end_matches('0')
                    .trim_end_matches('.')
            ),
        }
    }
}

/// The commonest come first. Long lists are cut short.
fn listing(names: impl Iterator<Item = (String, u64)>) -> String {
    const MOST_KINDS: usize = 12;
    /// Further down the list than this, no name is shown.
    const MOST_SEARCHED: usize = 64;
    // Guns of different periods have one name, and are counted together.
    let mut counts: Vec<(String, u64)> = Vec::new();
    for (name, count) in names {
        match counts.iter_mut().take(MOST_SEARCHED).find(|(known, _)| *known == name) {
            Some((_, total)) => *total += count,
            None => counts.push((name, count)),
        }
    }
    counts.sort_by_key(|(_, count)| Reverse(*count));
    let (named, others) =
        counts.split_at(if counts.len() > MOST_KINDS + 1 { MOST_KINDS } else { counts.len() });
    let rest: u64 = others.iter().map(|(_, count)| count).sum();
    let named = named.iter().map(|(name, count)| catalog::counted(*count, name));
    english::listed(named.chain((rest > 0).then(|| english::counted(rest, "other object"))), "and")
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let every = match self.period {
            1 => "generation".to_owned(),
            period => format!("{period} generations"),
        };
        let (exactly, already) = match self.kind {
            Kind::Extinct => ("Dies out at", "Has died out by"),
            Kind::Still => ("Stops changing at", "Has stopped changing by"),
            Kind::Periodic => (
                &*format!("Repeats every {every} from"),
                &*format!("Is repeating every {every} by"),
            ),
            Kind::Spaceship => ("Travels from", "Is travelling by"),
            Kind::Dispersing => ("Settles at", "Has settled by"),
            Kind::Growing => ("Grows for ever from", "Is growing for ever by"),
            Kind::Quadratic => ("Grows quadratically from", "Is growing quadratically by"),
            Kind::Unsettled => ("Has not settled by", "Has not settled by"),
        };
        write!(
            f,
            "{} generation {}",
            if self.already { already } else { exactly },
            self.settled_at
        )?;
        match self.kind {
            Kind::Extinct => write!(f, "."),
            Kind::Still | Kind::Periodic => write!(f, ": {}.", self.final_shape()),
            Kind::Spaceship => write!(f, ", repeating every {every}: {}.", self.final_shape()),
            Kind::Dispersing => write!(f, ", with ships flying off: {}.", self.final_shape()),
            Kind::Growing => {
                let (mut cells, mut objects) = (Vec::new(), Vec::new());
                for (product, count) in &self.products {
                    match product {
                        Product::Object { label, .. } => objects.push((label.clone(), *count)),
                        cell => cells.push(cell),
                    }
                }
                objects.sort_unstable();
                // The number of a wick's cells may differ from phase to phase, so only their mean is stated.
                let (has_objects, objects) = (!objects.is_empty(), listing(objects.into_iter()));
                let adding = match (cells.is_empty(), has_objects) {
                    (true, _) => format!("{objects} every {every}"),
                    (_, true) => format!(
                        "{} every {every}, with {objects} among them",
                        self.growth_in_words("cell")
                    ),
                    _ if cells.iter().all(|&cell| *cell == Product::WickCell) => {
                        format!("{} every {every}", self.growth_in_words("wick cell"))
                    }
                    _ => format!("{} every {every}", self.growth_in_words("cell")),
                };
                let is_mean =
                    !cells.is_empty() && matches!(self.stated_growth(), Growth::Fraction(_));
                let on_average = if is_mean { "on average " } else { "" };
                write!(f, ": {}, adding {on_average}{adding}.", self.objects_in_words())
            }
            Kind::Quadratic => {
                let (objects, more) = (self.objects_in_words(), self.growth_in_words("cell"));
                let each = if self.period == 1 { every } else { format!("period of {every}") };
                write!(
                    f,
                    ": {objects}. On average, each {each} adds {more} more than the one before."
                )
            }
            Kind::Unsettled => {
                write!(
                    f,
                    " ({}). {}",
                    english::counted(self.board.population(), "cell"),
                    self.reason
                )
            }
        }
    }
}
