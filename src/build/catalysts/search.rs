//! Trying one catalyst after another, on all cores.

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use rayon::prelude::*;

use super::contacts::{Contacts, Reached};
use super::health::{Health, Timing};
use super::screen::{Screen, Test};
use super::shapes::{Placement, Shape};
use super::solutions::{Solution, Solutions};
use crate::analysis::World;
use crate::base::budget::Charge;
use crate::base::control::{Control, Task};
use crate::base::error::Result;
use crate::base::geometry::Size;
use crate::engine::{Area, Bitmap, RowRule};

pub const MOST_CATALYSTS: usize = 8;

pub struct Problem {
    pub world: World,
    pub rule: RowRule,
    pub table: [bool; 512],
    pub shapes: Vec<Shape>,
    /// The most rows or columns of a zone.
    pub widest: i64,
    pub start: Bitmap,
    pub region: Area,
    /// What the catalysts may span together.
    pub fit: Size,
    pub count: usize,
    pub timing: Timing,
    /// The different times that the shapes have to recover, in order.
    pub recoveries: BTreeSet<u64>,
}

/// One generation of a branch.
#[derive(Clone)]
struct Moment {
    time: u32,
    /// The pattern with the catalysts.
    cells: Bitmap,
    /// In the order in which they were placed.
    healths: [Health; MOST_CATALYSTS],
}

/// The catalysts that have just been placed, and the placements that the same generation reaches later in order.
#[derive(Clone, Copy, Default)]
struct Fellows<'a> {
    latest: &'a [Placement],
    singles: &'a [Placement],
    pairs: &'a [[Placement; 2]],
}

/// How a branch ends, unless a further catalyst prevents it.
#[derive(Clone, Copy)]
struct Loss {
    /// The index of the catalyst.
    catalyst: usize,
    /// When it was disturbed, which is 0 if it never was, and when it is lost.
    since: u32,
    time: u32,
}

impl Problem {
    pub fn solve(&self, control: &Control) -> Result<Solutions> {
        let (next_turn, task) =
            (AtomicUsize::new(0), control.task(self.timing.generations, "generations"));
        let search = |_| {
            let mut contacts =
                Contacts::new(&self.shapes, self.widest, &self.region, &self.world.rule, control)?;
            contacts.keep_clear_of(self.start.cells());
            let mut search = Search {
                problem: self,
                control,
                contacts,
                screen: Screen::default(),
                placed: Vec::new(),
                turns: Turns {
                    next: &next_turn,
                    own: next_turn.fetch_add(1, Relaxed),
                    seen: 0,
                    task: &task,
                },
                solutions: Solutions::default(),
                scratch: Vec::new(),
            };
            let healths = [Health::Untouched; MOST_CATALYSTS];
            search.extend(
                Moment { time: 0, cells: self.start.clone(), healths },
                Fellows::default(),
            )?;
            Ok(search.solutions)
        };
        let threads = (0..rayon::current_num_threads()).into_par_iter().map(search);
        threads.try_reduce(Solutions::default, |all, more| all.merged(more, control))
    }
}

/// Shares out the first catalysts. Every thread meets them all, in one order, and takes the next that is free.
struct Turns<'a> {
    next: &'a AtomicUsize,
    own: usize,
    seen: usize,
    task: &'a Task,
}

impl Turns<'_> {
    fn is_next_own(&mut self) -> bool {
        if self.seen > self.own {
            self.own = self.next.fetch_add(1, Relaxed);
        }
        self.seen += 1;
        self.seen - 1 == self.own
    }
}

struct Search<'a> {
    problem: &'a Problem,
    control: &'a Control,
    contacts: Contacts<'a>,
    screen: Screen,
    placed: Vec<Placement>,
    turns: Turns<'a>,
    solutions: Solutions,
    scratch: Vec<u64>,
}

impl Search<'_> {
    /// Goes on from the generation that has reached the latest catalyst.
    fn extend(&mut self, first: Moment, fellows: Fellows) -> Result<()> {
        let Problem { shapes, count, timing, widest, fit, .. } = self.problem;
        let region = self.region_left();
        let (moments, loss) = self.follow(first)?;
        if moments.is_empty() {
            return Ok(());
        }
        let _charge = Charge::new(moments.iter().map(|moment| moment.cells.bytes()).sum());
        let (changes, left) = (self.contacts.changes(), count - self.placed.len());
        self.contacts.keep_clear_of(fellows.latest.iter().flat_map(|own| own.cells(shapes)));
        for (index, moment) in moments.iter().enumerate() {
            self.control.check()?;
            if self.placed.is_empty() && self.turns.is_next_own() {
                self.turns.task.advance(1);
            }
            // An early catalyst may see the reaction through before the trouble starts.
            let loss = loss.filter(|loss| moment.time + 2 + timing.stay as u32 >= loss.since);
            let cone = loss.map_or(region.padded(1), |loss| {
                self.placed[loss.catalyst]
                    .zone_area(shapes)
                    .padded((loss.time - moment.time - 1).into())
            });
            let within = if left == 1 {
                cone.padded(*widest).intersection(&region.padded(1))
            } else {
                region.padded(1)
            };
            let mut reached = self.contacts.reached_by(&moment.cells, &within, left > 1);
            if index == 0 {
                add_fellows(&mut reached, fellows, left, shapes);
            }
            let Reached { mut singles, mut pairs } = reached;
            if region != self.problem.region {
                singles.retain(|own| region.encloses(&own.bounds(shapes)));
            }
            pairs.retain(|pair| {
                let both = pair[0].bounds(shapes).union(&pair[1].bounds(shapes));
                region.encloses(&both) && both.fits_in(*fit)
            });
            if left == 1 {
                self.try_last(moment, singles.as_chunks::<1>().0, &cone, loss)?;
                continue;
            }
            for index in 0..singles.len() {
                let (latest, singles) = singles[index..].split_at(1);
                self.try_further(moment, Fellows { latest, singles, pairs: &pairs })?;
            }
            if left == 2 {
                self.try_last(moment, &pairs, &cone, loss)?;
                continue;
            }
            for (index, latest) in pairs.iter().enumerate() {
                self.try_further(
                    moment,
                    Fellows { latest, singles: &[], pairs: &pairs[index + 1..] },
                )?;
            }
        }
        self.contacts.go_back_to(changes);
        Ok(())
    }

    /// Where a further catalyst must lie, so that it fits with those that are placed.
    fn region_left(&self) -> Area {
        let Problem { shapes, region, fit, .. } = self.problem;
        let near = |own: &Placement| {
            let Area { rows, cols } = own.bounds(shapes);
            Area {
                rows: rows.end - fit.rows..rows.start + fit.rows,
                cols: cols.end - fit.cols..cols.start + fit.cols,
            }
        };
        self.placed.iter().fold(region.clone(), |left, own| left.intersection(&near(own)))
    }

    fn is_own_turn(&mut self) -> bool {
        !self.placed.is_empty() || self.turns.is_next_own()
    }

    fn try_further(&mut self, moment: &Moment, fellows: Fellows) -> Result<()> {
        if self.is_own_turn() { self.place(moment, fellows) } else { Ok(()) }
    }

    fn try_last<const N: usize>(
        &mut self,
        moment: &Moment,
        reached: &[[Placement; N]],
        cone: &Area,
        loss: Option<Loss>,
    ) -> Result<()> {
        let Problem { shapes, rule, timing, .. } = self.problem;
        let is_in_cone =
            |all: &[Placement; N]| all.iter().any(|own| own.zone_area(shapes).overlaps(cone));
        let mut reached = Vec::from_iter(reached.iter().copied().filter(is_in_cone));
        if reached.is_empty() || !self.is_own_turn() {
            return Ok(());
        }
        let (stay, from_now) =
            (timing.stay as usize, |time: u32| time.saturating_sub(moment.time).max(1) as usize);
        let test =
            |patient, looks| Test { shapes, rule, cells: &moment.cells, patient, looks, stay };
        let of_earlier = loss.filter(|loss| loss.since > 0).map(|loss| {
            test(Some(self.placed[loss.catalyst]), from_now(loss.since)..=from_now(loss.time))
        });
        // The new catalyst must recover too, and that is tested first where it shows much sooner.
        let mut passed = Vec::new();
        for &recovery in &self.problem.recoveries {
            // A catalyst that first only prevents a birth is disturbed a little later.
            let disturbed = (2 + stay).min(4);
            let last_look = disturbed + recovery as usize;
            if of_earlier.as_ref().is_some_and(|test| 3 * last_look > 2 * *test.looks.end()) {
                break;
            }
            let mut own = Vec::from_iter(
                reached.extract_if(.., |own| shapes[own[0].shape].recover_within == recovery),
            );
            self.screen.sift(&test(None, disturbed..=last_look), &mut own);
            passed.append(&mut own);
        }
        reached.append(&mut passed);
        if let Some(test) = &of_earlier {
            self.screen.sift(test, &mut reached);
        }
        reached
            .iter()
            .try_for_each(|latest| self.place(moment, Fellows { latest, ..Fellows::default() }))
    }

    fn place(&mut self, moment: &Moment, fellows: Fellows) -> Result<()> {
        self.placed.extend(fellows.latest);
        if self.have_waited(fellows.latest, moment.time) {
            let cells = self.toggled(&moment.cells, fellows.latest);
            self.extend(Moment { cells, ..*moment }, fellows)?;
        }
        self.placed.truncate(self.placed.len() - fellows.latest.len());
        Ok(())
    }

    fn toggled(&self, cells: &Bitmap, placements: &[Placement]) -> Bitmap {
        let toggle = |cells: &Bitmap, own: &Placement| {
            cells.toggled(&self.problem.shapes[own.shape].cells, own.at)
        };
        placements[1..].iter().fold(toggle(cells, &placements[0]), |cells, own| toggle(&cells, own))
    }

    /// Whether the latest catalysts stay intact from the start until that time. Only one that shares a
    /// neighbouring cell with another may not.
    fn have_waited(&mut self, latest: &[Placement], time: u32) -> bool {
        let Problem { shapes, rule, start, .. } = self.problem;
        let mut is_close = false;
        for (index, &own) in self.placed.iter().enumerate().skip(self.placed.len() - latest.len()) {
            for (index, &second) in self.placed[..index].iter().enumerate() {
                if Placement::share_a_cell([own, second], shapes) {
                    let shares_too =
                        |&third: &Placement| Placement::share_a_cell([own, second, third], shapes);
                    if !own.is_stable_beside(second, shapes, &self.problem.table)
                        || self.placed[..index].iter().any(shares_too)
                    {
                        return false;
                    }
                    is_close = true;
                }
            }
        }
        let mut cells = is_close.then(|| self.toggled(start, &self.placed));
        cells.as_mut().is_none_or(|cells| {
            (0..time).all(|_| {
                *cells = cells.next(rule, &mut self.scratch);
                latest
                    .iter()
                    .all(|own| shapes[own.shape].is_intact(own.at, cells, &mut self.scratch))
            })
        })
    }

    /// Steps until a catalyst is lost, and notes if they have all recovered before that. Returns the generations
    /// that may reach a further catalyst.
    fn follow(&mut self, mut now: Moment) -> Result<(Vec<Moment>, Option<Loss>)> {
        let Problem { shapes, rule, count, timing, .. } = self.problem;
        let last_contact = if self.placed.len() < *count { timing.generations as u32 } else { 0 };
        let (mut moments, mut bytes, mut is_solved) = (Vec::new(), 0, self.placed.is_empty());
        while now.time < if is_solved { last_contact } else { timing.end() } {
            self.control.check()?;
            let (time, cells) = (now.time + 1, now.cells.next(rule, &mut self.scratch));
            let mut healths = now.healths;
            for (health, own) in healths.iter_mut().zip(&self.placed) {
                let shape @ Shape { recover_within, .. } = &shapes[own.shape];
                let is_intact = shape.is_intact(own.at, &cells, &mut self.scratch);
                *health = health.next(
                    time,
                    is_intact,
                    Timing { recover_within: *recover_within, ..*timing },
                );
            }
            let before = std::mem::replace(&mut now, Moment { time, cells, healths });
            if before.time < last_contact {
                bytes += before.cells.bytes() as u128;
                self.control.afford(bytes, "the generations of this search")?;
                moments.push(before);
            }

            let (healths, mut recovered_at) = (&healths[..self.placed.len()], Some(0));
            for (catalyst, health) in healths.iter().enumerate() {
                match *health {
                    Health::Lost { since } => {
                        return Ok((moments, Some(Loss { catalyst, since, time })));
                    }
                    Health::Recovered { at } => {
                        recovered_at = recovered_at.map(|latest| at.max(latest))
                    }
                    _ => recovered_at = None,
                }
            }
            if let Some(recovered_at) = recovered_at.filter(|_| !is_solved) {
                is_solved = true;
                let rest = self.toggled(&now.cells, &self.placed);
                self.solutions.add(
                    time,
                    rest,
                    Solution::new(&self.placed, recovered_at),
                    self.control,
                )?;
            }
        }
        Ok((moments, None))
    }
}

/// Adds those that have room beside the latest catalysts. A pair is no longer one if either is now reached alone.
fn add_fellows(reached: &mut Reached, fellows: Fellows, left: usize, shapes: &[Shape]) {
    let has_room =
        |own: &Placement| fellows.latest.iter().all(|latest| !latest.touches(*own, shapes));
    let is_pair = |pair: &&[Placement; 2]| {
        left > 1 && pair.iter().all(|own| has_room(own) && !reached.singles.contains(own))
    };
    reached.pairs.extend(fellows.pairs.iter().filter(is_pair));
    reached.singles.extend(fellows.singles.iter().copied().filter(has_room));
}
