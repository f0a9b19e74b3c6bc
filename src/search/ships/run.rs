//! From a query to its ships.

use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use super::frontier::{Event, Frontier, Territory};
use super::look_ahead::Stage;
use super::query::{ShipQuery, StripSearch};
use super::row_set::RowSet;
use super::sequence::{Movement, Sequence};
use super::strip::{Mirror, Row};
use super::successors::{Step, Successors};
use super::walker::{Walk, Walker};
use crate::analysis::{LiveCell, Orbit, World, canonical_cells, live_cells_at};
use crate::base::budget::Charge;
use crate::base::control::{Control, Task};
use crate::base::error::{Error, Result};
use crate::base::geometry::{Cell, Rect};
use crate::board::Board;
use crate::rule::{NextStates, turned_table};
use crate::search::checkpoint::Checkpoint;
use crate::search::tables::tables;

/// How often the search pauses to tell how far it is.
const SLICE: Duration = Duration::from_millis(200);

/// All that a checkpoint holds. Patterns are the cells of their first phase.
#[derive(Serialize, Deserialize)]
pub struct ShipProgress {
    /// How many strips have been searched. Saved files fix the name of this field.
    passes_done: usize,
    frontier: Frontier,
    ships: Vec<Vec<Cell>>,
    longest_partial: Vec<Cell>,
    /// Its length in the sequence.
    longest_length: usize,
}

struct Search<'a> {
    query: &'a ShipQuery,
    movement: Movement,
    /// As a ship that goes up sees them.
    tables: Vec<NextStates>,
    world: World,
    state: ShipProgress,
    /// The canonical cells of the ships so far.
    known: BTreeSet<Vec<LiveCell>>,
    charge: Charge,
    checkpoint: Option<Checkpoint<'a>>,
    task: Task,
    control: &'a Control,
}

/// Up to `count` ships on the plane, no two the same but for position, orientation and phase. If it fails or is
/// interrupted, `longest_partial` is the front of a ship that got furthest.
pub fn search_ships(
    query: &ShipQuery,
    longest_partial: &mut Option<Board>,
    control: &Control,
) -> Result<Vec<Board>> {
    let (tables, strip_searches) = (tables(&query.rule)?, query.strip_searches()?);
    let Some(movement) = query.movement()? else { return Ok(Vec::new()) };
    let open = |path| Checkpoint::open(path, query.options(&tables), control);
    let (checkpoint, state) = query.checkpoint.as_deref().map(open).transpose()?.unzip();
    let mut search = Search {
        query,
        movement,
        tables: tables.iter().map(|table| turned_table(table, query.heading())).collect(),
        world: World::plane(&query.rule),
        state: state.flatten().unwrap_or_else(|| ShipProgress {
            passes_done: 0,
            frontier: Frontier::merging_tails(),
            ships: Vec::new(),
            longest_partial: Vec::new(),
            longest_length: 0,
        }),
        known: BTreeSet::new(),
        charge: Charge::default(),
        checkpoint,
        task: control.task(0, "rows tried"),
        control,
    };
    for ship in std::mem::take(&mut search.state.ships) {
        search.add_ship(ship)?;
    }
    let result = search.run(&strip_searches);
    let Search { state, world, checkpoint, .. } = search;
    checkpoint.map(|mut checkpoint| checkpoint.save(&state)).transpose()?;
    let board = |cells: Vec<Cell>| world.board(&live_cells_at(cells), &Control::unlimited());
    if result.is_err() && !state.longest_partial.is_empty() {
        *longest_partial = Some(board(state.longest_partial)?);
    }
    result?;
    state.ships.into_iter().take(query.count as usize).map(board).collect()
}

impl Search<'_> {
    fn wants_more(&self) -> bool {
        (self.state.ships.len() as u64) < self.query.count
    }

    fn run(&mut self, strip_searches: &[StripSearch]) -> Result<()> {
        while let Some(&strip_search) =
            strip_searches.get(self.state.passes_done).filter(|_| self.wants_more())
        {
            match strip_search.strip.width.saturating_sub(RowSet::<1>::WIDTH) {
                0 => self.search_strip::<1>(strip_search),
                1 => self.search_strip::<2>(strip_search),
                2 => self.search_strip::<4>(strip_search),
                3 => self.search_strip::<8>(strip_search),
                4 => self.search_strip::<16>(strip_search),
                5 => self.search_strip::<32>(strip_search),
                6 => self.search_strip::<64>(strip_search),
                7 => self.search_strip::<128>(strip_search),
                _ => self.search_strip::<256>(strip_search),
            }?;
        }
        Ok(())
    }

    fn search_strip<const WORDS: usize>(
        &mut self,
        StripSearch { strip, is_trial }: StripSearch,
    ) -> Result<()> {
        let sequence = Sequence::new(strip, self.movement);
        let (mut steps, mut step_of_generation) = (Vec::new(), Vec::new());
        for generation in 0..sequence.period {
            let table = self.tables[generation % self.tables.len()];
            let is_reversed = self.movement.glides && generation + 1 == sequence.period;
            let step = Step { table, is_reversed };
            if !steps.contains(&step) {
                steps.push(step.clone());
            }
            step_of_generation.extend(steps.iter().position(|known| *known == step));
        }
        let bytes = steps.len() * Successors::<WORDS>::BYTES;
        self.control.afford(bytes as u128, "the tables for a ship of this width")?;
        let _charge = Charge::new(bytes);
        let successors =
            Vec::from_iter(steps.into_iter().map(|step| Successors::<WORDS>::new(strip, step)));
        let stages =
            Stage::all(&sequence, |generation| &successors[step_of_generation[generation]]);
        self.explore(
            is_trial,
            &Territory {
                sequence: &sequence,
                has_mirror_images: strip.mirror == Mirror::None && self.query.rule_has_mirror(),
                new_walker: &|| -> Box<dyn Walk> { Box::new(Walker::new(&sequence, &stages)) },
                control: self.control,
            },
        )
    }

    /// Goes on until there are enough ships, or the strip is done.
    fn explore(&mut self, is_trial: bool, territory: &Territory) -> Result<()> {
        let (sequence, control) = (territory.sequence, self.control);
        if let Some(checkpoint) =
            self.checkpoint.as_ref().filter(|_| !self.state.frontier.fits(sequence))
        {
            return Err(checkpoint.damaged());
        }
        while self.wants_more() {
            control.check()?;
            let (began, steps) = (Instant::now(), self.state.frontier.steps());
            let must_pause = || control.is_interrupted() || began.elapsed() > SLICE;
            let event = self.state.frontier.advance(territory, &must_pause);
            self.task.advance(self.state.frontier.steps() - steps);
            self.note_progress(sequence);
            let (has_ship, frontier) = (matches!(event, Event::Ship(_)), &mut self.state.frontier);
            let is_over = matches!(event, Event::Finished) || has_ship && is_trial;
            if is_over {
                *frontier = Frontier::merging_tails();
                self.state.passes_done += 1;
            } else if has_ship && frontier.merges_tails() {
                // Merging may have dropped other ships, so for those the strip is searched again without it.
                *frontier = Frontier::keeping_tails();
            }
            if let Event::Ship(rows) = event {
                self.add_ship(self.first_phase(&rows, sequence))?;
            }
            if is_over {
                break;
            }
            if let Some(checkpoint) =
                self.checkpoint.as_mut().filter(|checkpoint| checkpoint.is_due())
            {
                checkpoint.save(&self.state)?;
            }
        }
        Ok(())
    }

    fn note_progress(&mut self, sequence: &Sequence) {
        let longest = self.state.frontier.longest();
        if longest.len() > self.state.longest_length {
            (self.state.longest_partial, self.state.longest_length) =
                (self.first_phase(longest, sequence), longest.len());
        }
        let [depth, longest] = [self.state.frontier.depth, self.state.longest_length]
            .map(|places| places.div_ceil(sequence.period));
        self.task.describe(format!("depth {depth}, longest partial {longest}"));
    }

    /// Turned as it was asked for, with its top left at (0, 0).
    fn first_phase(&self, rows: &[Row], sequence: &Sequence) -> Vec<Cell> {
        let (heading, mut cells) = (self.query.heading(), Vec::new());
        for (row, &cells_of_row) in (0..).zip(rows.iter().step_by(sequence.period)) {
            cells.extend(
                sequence.strip.live_columns(cells_of_row).map(|col| heading.apply((row, col))),
            );
        }
        let Rect { top, left, .. } = Rect::around(&cells).unwrap_or_default();
        cells.into_iter().map(|(row, col)| (row - top as i64, col - left as i64)).collect()
    }

    /// Steps it, and keeps it if it is new. Ctrl-C must not stop that, as the frontier has let go of it.
    fn add_ship(&mut self, cells: Vec<Cell>) -> Result<()> {
        let ShipQuery { period, displacement, .. } = *self.query;
        let orbit = Orbit::find(
            &live_cells_at(cells.clone()),
            &self.world,
            period as u64,
            &Control::unlimited(),
        )?;
        let Some(orbit) = orbit
            .filter(|orbit| (orbit.period() as i64, orbit.displacement) == (period, displacement))
        else {
            return Err(Error::bug("the search found a pattern that fails when it is stepped"));
        };
        if self.known.insert(canonical_cells(&orbit.phases, &self.world)) {
            self.charge.set(self.charge.bytes() + 4 * size_of_val(&*cells));
            self.state.ships.push(cells);
            self.control.afford(0, "the ships that this search finds")?;
        }
        Ok(())
    }
}
