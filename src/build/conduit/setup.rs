//! Telling the input from the circuit.

use super::signal::Signal;
use crate::analysis::{LiveCell, Orbit, SHORT_PERIOD, World, cells_of, objects_in, without};
use crate::base::control::Control;
use crate::base::error::{Result, bail};
use crate::build::components::groups;
use crate::topology::Space;

/// Posted conduits show their output by a *ghost*: a few cells that die within this many generations.
const LIFE_OF_GHOST: u64 = 8;

const LONGEST_PERIOD: u64 = 2048;
const MOST_CELLS: usize = 20_000;

/// So many active objects are tried as the input. The others may be pieces of oscillators.
const MOST_TRIED: usize = 400;

pub struct Setup {
    pub world: World,
    /// The still lifes and oscillators, as one.
    pub circuit: Orbit,
    pub input: Signal,
}

impl Setup {
    pub fn of(cells: &[LiveCell], world: &World, control: &Control) -> Result<Self> {
        let trials = Trials { world, control };
        if cells.len() > MOST_CELLS {
            bail!("conduit takes at most {MOST_CELLS} cells, and this pattern has {}", cells.len());
        } else if cells.is_empty() || trials.at_rest(cells)?.is_some() {
            bail!("this is no conduit: nothing in it is active, so add an input, such as a glider");
        }
        let apart = trials.active_objects(cells, 3)?;
        let mut inputs =
            [apart.clone(), trials.active_objects(cells, 2)?, trials.active_objects(cells, 1)?]
                .concat();
        // The smallest that will do is the input, so that it includes no part of the circuit.
        inputs.sort_unstable_by(|a, b| (a.len(), a).cmp(&(b.len(), b)));
        inputs.dedup();
        for input in &inputs {
            if let Some(circuit) = trials.circuit_beside(input, cells)? {
                return Ok(Self {
                    input: Signal::new(input, world, control)?,
                    world: world.clone(),
                    circuit,
                });
            }
        }
        match &apart[..] {
            [first, second, ..] => bail!(
                "this is no conduit: it needs just one active object, and there is one at {:?} and another at {:?}",
                first[0].at,
                second[0].at
            ),
            _ => bail!(
                "this is no conduit: it needs still lifes or oscillators that stand apart from the active cells at {:?}",
                apart.first().map_or(cells, Vec::as_slice)[0].at
            ),
        }
    }

    /// The circuit in that generation, with these cells.
    pub fn circuit_with(
        &self,
        time: u64,
        others: impl IntoIterator<Item = LiveCell>,
    ) -> Vec<LiveCell> {
        let mut cells = self.circuit.cells_at(time as i64);
        cells.extend(others);
        cells.sort_unstable();
        cells
    }
}

/// Steps some of the cells by themselves.
struct Trials<'a> {
    world: &'a World,
    control: &'a Control,
}

impl Trials<'_> {
    fn without_ghosts(&self, cells: &[LiveCell]) -> Result<Vec<LiveCell>> {
        cells_of(
            &self.world.board(cells, self.control)?.advanced(LIFE_OF_GHOST, self.control)?,
            self.control,
        )
    }

    fn at_rest(&self, cells: &[LiveCell]) -> Result<Option<Orbit>> {
        let orbit = Orbit::find(cells, self.world, LONGEST_PERIOD, self.control)?;
        Ok(orbit.filter(|orbit| orbit.displacement == (0, 0)))
    }

    /// The groups of cells within that reach of each other that neither rest nor soon die, in reading order.
    fn active_objects(&self, cells: &[LiveCell], reach: i64) -> Result<Vec<Vec<LiveCell>>> {
        let groups = |cells, reach| {
            groups(cells, Space::Plane, reach * self.world.rule.range(), self.control)
        };
        let (all, mut active) = (groups(cells, reach)?, Vec::new());
        for group in &all {
            if active.len() == MOST_TRIED || self.at_rest(group)?.is_some() {
                continue;
            }
            // An input may start close to a still life.
            let mut restless = Vec::new();
            for island in groups(group, 1)? {
                restless.extend(
                    self.at_rest(&island)?.is_none().then_some(island).into_iter().flatten(),
                );
            }
            restless.sort_unstable();
            if self.without_ghosts(&restless)?.is_empty() {
                continue;
            }
            // Ships that fly side by side are several inputs.
            match Orbit::find(&restless, self.world, SHORT_PERIOD, self.control)? {
                Some(ships) if ships.displacement != (0, 0) => {
                    active.extend(
                        objects_in(&ships, self.control)?
                            .into_iter()
                            .map(|(_, ship)| ship.cells_at(0)),
                    );
                }
                _ => active.push(restless),
            }
        }
        Ok(active)
    }

    /// The circuit, if all the cells apart from that input are one, or are ghosts.
    fn circuit_beside(&self, input: &[LiveCell], cells: &[LiveCell]) -> Result<Option<Orbit>> {
        let Some(later) = self.at_rest(&self.without_ghosts(&without(cells, input))?)? else {
            return Ok(None);
        };
        let circuit = later.cells_at(-(LIFE_OF_GHOST as i64));
        let mut start = [&circuit[..], input].concat();
        start.sort_unstable();
        let is_same = without(&start, cells).is_empty()
            && self.without_ghosts(&start)? == self.without_ghosts(cells)?;
        if is_same { self.at_rest(&circuit) } else { Ok(None) }
    }
}
