//! Guessing at machines: guns, puffers and breeders, and oscillators and ships too large to be ash.
//!
//! Nothing here has to be right, since all that comes of it is a certificate for the checker.
//!
//! 1. [`forecast`] sorts the present pattern into [`groups`] that keep away from each other, and finds
//!    the [`course`] of each: its [`motions`], and a formula for its population. Run backwards,
//!    these show when the pattern settled.
//! 2. [`draft`] takes the pattern of that generation apart as finely as it can, in [`refine`]. For each
//!    machine, [`mesh`] finds which velocities have streams and fields between them, and [`fit`] puts
//!    regions round those.

mod course;
mod debris;
mod draft;
mod film;
mod fit;
mod forecast;
mod groups;
mod mesh;
mod mixed_periods;
mod mixtures;
mod motions;
mod periodicity;
mod refine;

pub use self::draft::{Expected, prove as prove_from};
pub use self::forecast::Forecast;
pub use self::periodicity::Periodicity;
use super::certificate::Proof;
use super::effort::cost_of_looks;
use super::snapshot::Snapshot;
use super::work::{Guess, Work};

/// Once every group shows a period, success is likely enough to be worth this much. For a giant it
/// is worth this many looks at its cells.
const EFFORT_TO_FINISH: u64 = 900_000_000;
const LOOKS_TO_FINISH: u64 = 1500;

/// The generation at which the pattern settled, and a proof for it. The forecast is for the end of `history`.
pub fn prove(
    forecast: &Forecast,
    history: &[Snapshot],
    work: &mut Work,
) -> Guess<(Snapshot, Proof)> {
    let expected = &forecast.expected();
    let now = history[history.len() - 1].board(work.control)?;
    work.effort.top_up(EFFORT_TO_FINISH.max(cost_of_looks(&now, LOOKS_TO_FINISH, work.control)?));
    let settled = forecast.first_settled(history, work)?;
    let proof = prove_from(&settled.board(work.control)?, expected, work)?;
    Ok((settled, proof))
}
