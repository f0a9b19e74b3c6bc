//! What a thread keeps from one analysis to the next. It saves time, and never changes a result.

use std::cell::Cell as Slot;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::cells::{LiveCell, World, moved};
use super::effort::Effort;
use super::objects::{Body, Names, Shape, Trial};
use crate::base::budget::Charge;
use crate::base::control::Control;
use crate::base::error::Result;

/// Once the remembered shapes take more bytes than this, the rarer are forgotten.
const MOST_BYTES: usize = 20 << 20;

/// They are forgotten too unless the budget has room for them this many times over.
const ROOM_TO_SPARE: u128 = 16;

/// A body has at most this many cells in all its phases together, unless its period is very short.
pub const MOST_RECORDED_CELLS: u64 = 1_000_000;

thread_local!(static IDLE: Slot<Option<Cache>> = const { Slot::new(None) });

#[derive(Default)]
pub struct Cache {
    shelves: Vec<Shelf>,
    charge: Charge,
    /// Counts the attempts. Each pays for a shape as if no earlier attempt had seen it.
    attempt: u64,
    key: Vec<LiveCell>,
}

/// What is known of one world.
struct Shelf {
    world: World,
    /// By cells that have been moved to the origin.
    shapes: FxHashMap<Vec<LiveCell>, Known>,
    names: Rc<Names>,
}

struct Known {
    trial: Trial<Rc<Shape>>,
    /// The last attempt that has paid for the trial, and for how many of its generations.
    paid_in_attempt: u64,
    paid_generations: u64,
    /// Its part of the charge.
    bytes: usize,
    /// How often it has been asked for again, of late.
    uses: u32,
}

impl Cache {
    /// Lends this thread's cache. A thread that waits for others may take up another analysis
    /// meanwhile, and that one gets a new one.
    pub fn with<T>(control: &Control, job: impl FnOnce(&mut Self) -> T) -> T {
        let mut cache = IDLE.take().unwrap_or_default();
        let result = job(&mut cache);
        cache.tidy(control);
        IDLE.set(Some(cache));
        result
    }

    fn tidy(&mut self, control: &Control) {
        let bytes = self.charge.bytes();
        if bytes <= MOST_BYTES && control.has_room(ROOM_TO_SPARE * bytes as u128) {
            return;
        }
        while self.charge.bytes() > bytes.min(MOST_BYTES) * 2 / 3 {
            let mut kept = 0;
            self.shelves.retain_mut(|Shelf { shapes, .. }| {
                shapes.retain(|_, known| known.uses > 0);
                for known in shapes.values_mut() {
                    known.uses /= 2;
                    kept += known.bytes;
                }
                !shapes.is_empty()
            });
            self.charge.set(kept);
        }
        self.shelves.iter_mut().for_each(|Shelf { shapes, .. }| shapes.shrink_to(2 * shapes.len()));
    }

    pub fn begin_attempt(&mut self, control: &Control) {
        self.attempt += 1;
        self.tidy(control);
    }

    /// The place of a world's shapes. Those of other rules are dropped, since a rule can be large.
    fn index_of(&mut self, world: &World) -> usize {
        if let Some(index) = self.shelves.iter().position(|shelf| shelf.world == *world) {
            return index;
        }
        self.shelves.retain(|shelf| shelf.world.rule == world.rule);
        let shapes = self.shelves.iter().flat_map(|shelf| shelf.shapes.values());
        self.charge.set(shapes.map(|known| known.bytes).sum());
        self.shelves.push(Shelf {
            world: world.clone(),
            shapes: FxHashMap::default(),
            names: Rc::default(),
        });
        self.shelves.len() - 1
    }

    /// The cells, in reading order, as a body if they recur within `longest_period` generations.
    pub fn body(
        &mut self,
        cells: &[LiveCell],
        world: &World,
        longest_period: u64,
        effort: &mut Effort,
        control: &Control,
    ) -> Result<Option<Body>> {
        let origin = world.origin_near(cells[0].at);
        self.key.clear();
        self.key.extend(moved(cells, (-origin.0, -origin.1)));
        let longest_period = longest_period.min((MOST_RECORDED_CELLS / cells.len() as u64).max(4));
        let index = self.index_of(world);
        let Shelf { shapes, names, .. } = &mut self.shelves[index];

        let mut known = shapes.get_mut(&self.key);
        let is_paid = known.as_ref().is_some_and(|known| known.paid_in_attempt == self.attempt);
        let longest = match is_paid {
            true => longest_period,
            false => longest_period.min(effort.generations_for(cells.len() as u128)),
        };
        if known.as_ref().is_none_or(|known| known.trial.is_open_at(longest)) {
            let trial = Shape::trial(&self.key, world, longest, names, control)?;
            // The objects of a shape have its phases over again.
            let phases = trial.found.as_ref().map_or(0, |shape| shape.period() as usize);
            let bytes = (1 + 2 * phases) * (4 + cells.len()) * size_of::<LiveCell>();
            self.charge.set(self.charge.bytes() + bytes - known.map_or(0, |old| old.bytes));
            let entry = shapes.entry(self.key.clone());
            let new = Known { trial, paid_in_attempt: 0, paid_generations: 0, bytes, uses: 0 };
            known = Some(entry.insert_entry(new).into_mut());
        } else if let Some(known) = &mut known {
            known.uses = known.uses.saturating_add(1);
        }
        let Some(Known { trial, paid_in_attempt, paid_generations, .. }) = known else {
            return Ok(None);
        };
        let followed = trial.generations.min(longest);
        if !is_paid || followed > *paid_generations {
            // A shape that was found is given even if it took the last of the effort.
            let _ = effort.spend(cells.len() as u128, followed.max(1));
            // A trial that was cut short must be paid for again if it is to go further.
            if longest == longest_period {
                (*paid_in_attempt, *paid_generations) = (self.attempt, followed);
            }
        }
        let shape = trial.found.as_ref().filter(|_| trial.generations <= longest);
        Ok(shape.map(|shape| Body { shape: shape.clone(), origin }))
    }
}
