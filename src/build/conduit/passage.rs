//! What becomes of one input.

use rustc_hash::FxHashSet;

use super::schedule::{Edit, carry_out};
use super::setup::Setup;
use super::signal::{NAMED_SHAPES, Signal};
use crate::analysis::{
    Kind, Limits, LiveCell, Orbit, Outcome, analyze_within, cells_of, oriented, without,
};
use crate::base::control::Control;
use crate::base::error::{Error, Result, bail};
use crate::base::geometry::Orientation;
use crate::board::Board;
use crate::build::components::groups;
use crate::build::plane::stands_alone;
use crate::topology::Space;

/// The latest generation in which an active object is looked for.
pub const LONGEST_DELAY: u64 = 4096;

/// The most outputs that are no ships.
const MOST_LIFTS: usize = 2;

/// Once this many cells differ from the circuit's, the reaction is taken to have run wild.
const WILD: usize = 300;

/// An active object counts as an output only if nothing disturbs it for this long.
const CLEAR_FOR: u64 = 4;

/// An active object that is lifted off the board.
#[derive(Clone)]
pub struct Lift {
    pub time: u64,
    pub signal: Signal,
    /// Its first ship is put back, since the circuit has to cope with it.
    pub first_ship: Option<(u64, Orbit)>,
}

pub struct Passage {
    pub lifts: Vec<Lift>,
    /// From this generation on there is nothing but the circuit and these ships, whose orbits start then.
    pub settled_at: u64,
    pub ships: Vec<Orbit>,
}

impl Lift {
    /// For an input that comes that many generations late.
    pub fn edits(&self, late: u64) -> impl Iterator<Item = Edit<'_>> {
        let lift = Edit { time: late + self.time, is_put: false, cells: &self.signal.cells };
        let ship = self.first_ship.iter().map(move |(after, ship)| Edit {
            time: lift.time + after,
            is_put: true,
            cells: &ship.phases[0],
        });
        std::iter::once(lift).chain(ship)
    }
}

impl Setup {
    pub fn start(&self, control: &Control) -> Result<Board> {
        self.world.board(&self.circuit_with(0, self.input.cells.iter().copied()), control)
    }

    /// What a board that has this circuit becomes. Chaos is given up early.
    pub fn fate(&self, board: &Board, control: &Control) -> Result<Outcome> {
        let population = Some((2 * self.circuit.phases[0].len() + 4 * WILD) as u128);
        analyze_within(
            board,
            Limits { generations: 4 * LONGEST_DELAY, population, time: None },
            control,
        )
    }
}

impl Passage {
    /// Finds the passage with the fewest active outputs. Among those it takes the one whose outputs appear
    /// latest, since an earlier active object is only a stage on the way.
    pub fn find(setup: &Setup, control: &Control) -> Result<Option<Self>> {
        let mut shapes = FxHashSet::from_iter(NAMED_SHAPES.keys().cloned());
        if setup.input.orbit.is_none() {
            shapes.extend(
                Orientation::OF_SQUARE.map(|turn| oriented(&setup.input.cells, turn, &setup.world)),
            );
        }
        let mut ways = vec![Vec::new()];
        for count in 0..=MOST_LIFTS {
            let mut longer = Vec::new();
            for lifts in &ways {
                if let Some(passage) = Self::with(lifts, setup, control)? {
                    return Ok(Some(passage));
                }
            }
            for lifts in ways.iter().filter(|_| count < MOST_LIFTS) {
                let further = possible_lifts(lifts, &shapes, setup, control)?;
                longer.extend(further.into_iter().map(|lift| [&lifts[..], &[lift]].concat()));
            }
            longer.sort_by_key(|lifts| {
                std::cmp::Reverse(lifts.iter().map(|lift| lift.time).sum::<u64>())
            });
            ways = longer;
        }
        Ok(None)
    }

    /// `None` unless these lifts leave the circuit and ships.
    fn with(lifts: &[Lift], setup: &Setup, control: &Control) -> Result<Option<Self>> {
        let edits = lifts.iter().flat_map(|lift| lift.edits(0)).collect();
        let Some(board) = carry_out(setup.start(control)?, edits, control)? else {
            return Ok(None);
        };
        let outcome = setup.fate(&board, control)?;
        if !matches!(outcome.kind, Kind::Still | Kind::Periodic | Kind::Dispersing) {
            return Ok(None);
        }
        let (settled_at, mut ships) = (outcome.settled_at, Vec::new());
        for part in outcome.parts.iter().filter(|part| part.displacement != (0, 0)) {
            ships.extend(Orbit::find(&part.cells, &setup.world, part.period, control)?);
        }
        let expected =
            setup.circuit_with(settled_at, ships.iter().flat_map(|ship| ship.phases[0].clone()));
        let is_clean = cells_of(&outcome.board, control)? == expected;
        Ok(is_clean.then(|| Self { lifts: lifts.to_vec(), settled_at, ships }))
    }

    /// Each with its delay. A ship's is the generation from which it flies free. If it is of the input's kind,
    /// it is the next in which it has the input's shape.
    pub fn outputs(&self, setup: &Setup, control: &Control) -> Result<Vec<(u64, Signal)>> {
        let (world, ship_at) = (&setup.world, |ship: &Orbit, time: u64| {
            ship.cells_at(time as i64 - self.settled_at as i64)
        });
        let is_natural = |ship: &&Orbit| {
            self.lifts.iter().any(|lift| {
                lift.first_ship
                    .as_ref()
                    .is_some_and(|(after, own)| ship_at(ship, lift.time + after) == own.phases[0])
            })
        };
        let mut ships = Vec::from_iter(
            self.ships.iter().filter(|ship| !is_natural(ship)).map(|ship| (0, ship)),
        );
        let edits = Vec::from_iter(self.lifts.iter().flat_map(|lift| lift.edits(0)));
        let first_edit = edits.iter().map(|edit| edit.time).min().unwrap_or(self.settled_at);
        let (mut board, mut alone) =
            (setup.start(control)?, world.board(&setup.input.cells, control)?);
        let mut is_touched = false;
        for time in 0..=self.settled_at {
            if time <= first_edit && !is_touched {
                is_touched = cells_of(&board, control)?
                    != setup.circuit_with(time, cells_of(&alone, control)?);
                alone.advance(1, control)?;
            }
            let due = edits.iter().copied().filter(|edit| edit.time == time).collect();
            let Some(edited) = carry_out(board, due, control)? else {
                return Err(Error::bug(
                    "this conduit does not do the same when it is stepped again",
                ));
            };
            board = edited;
            for (delay, ship) in &mut ships {
                if !stands_alone(&board, &ship_at(ship, time)) {
                    *delay = time + 1;
                }
            }
            board.advance(1, control)?;
        }
        if !is_touched {
            bail!("this is no conduit: the {} never touches the rest", setup.input.name);
        }

        let mut outputs = Vec::new();
        for (free, ship) in ships {
            let at = |time| {
                Signal::new(&ship_at(ship, time), world, control).map(|signal| (time, signal))
            };
            let phases = (free..free + ship.period()).map(at).collect::<Result<Vec<_>>>()?;
            let likeness = |(_, signal): &(u64, Signal)| {
                signal
                    .orientation_of(&setup.input, world)
                    .map_or(2, |turn| u8::from(turn.is_flip()))
            };
            outputs.extend(phases.into_iter().min_by_key(likeness));
        }
        outputs.extend(self.lifts.iter().map(|lift| (lift.time, lift.signal.clone())));
        outputs.sort_by_key(|(delay, signal)| (signal.orbit.is_some(), *delay, signal.cells[0]));
        Ok(outputs)
    }
}

/// The active objects that appear after these lifts.
fn possible_lifts(
    earlier: &[Lift],
    shapes: &FxHashSet<Vec<LiveCell>>,
    setup: &Setup,
    control: &Control,
) -> Result<Vec<Lift>> {
    let (world, mut found) = (&setup.world, Vec::new());
    let edits = Vec::from_iter(earlier.iter().flat_map(|lift| lift.edits(0)));
    let (mut board, first) = (setup.start(control)?, earlier.last().map_or(1, |lift| lift.time));
    let mut recent = Vec::new();
    for time in 0..=LONGEST_DELAY {
        let due = edits.iter().copied().filter(|edit| edit.time == time).collect();
        let Some(edited) = carry_out(board, due, control)? else { break };
        board = edited;
        if time >= first {
            let (cells, circuit) = (cells_of(&board, control)?, setup.circuit_with(time, []));
            let (extra, missing) = (without(&cells, &circuit), without(&circuit, &cells));
            let is_checkpoint = time.is_multiple_of(120);
            if extra.len() + missing.len() > WILD || (is_checkpoint && extra == recent) {
                break;
            }
            for group in groups(&extra, Space::Plane, world.rule.range(), control)? {
                if shapes.contains(&oriented(&group, Orientation::IDENTITY, world))
                    && stands_alone(&board, &group)
                {
                    let later = world.board(&group, control)?.advanced(CLEAR_FOR, control)?;
                    if without(
                        &cells_of(&later, control)?,
                        &cells_of(&board.advanced(CLEAR_FOR, control)?, control)?,
                    )
                    .is_empty()
                    {
                        let signal = Signal::new(&group, world, control)?;
                        found.push(Lift {
                            time,
                            first_ship: signal.first_ship(world, control)?,
                            signal,
                        });
                    }
                }
            }
            if is_checkpoint {
                recent = extra;
            }
        }
        board.advance(1, control)?;
    }
    Ok(found)
}
