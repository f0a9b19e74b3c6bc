//! Trying one catalyst after another, on all cores.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use rayon::prelude::*;

use super::contacts::{Contacts, Reached};
use super::health::Health;
use super::preview::{Batch, Preview, Reach};
use super::problem::{Loss, MOST_CATALYSTS, Moment, Problem};
use super::screen::{Test, sift};
use super::shapes::Placement;
use super::solutions::{Solution, Solutions};
use crate::base::budget::Charge;
use crate::base::control::{Control, Task};
use crate::base::error::Result;
use crate::engine::{Area, Bitmap, LaneGrid, Lanes, Slices};

/// How many sets of last catalysts are screened at a time, if each has a test of its own.
const SETS_AT_A_TIME: usize = 8 * Lanes::COUNT;

/// The catalysts that have just been placed, and the placements that the same generation reaches later in order.
#[derive(Clone, Copy, Default)]
struct Fellows<'a> {
    latest: &'a [Placement],
    singles: &'a [Placement],
    pairs: &'a [[Placement; 2]],
}

/// What one generation of a branch reaches.
struct Stage<'a> {
    moment: &'a Moment,
    reached: Reached,
    /// The state of the [`Contacts`] just after it.
    changes: usize,
}

pub fn solve(problem: &Problem, control: &Control) -> Result<Solutions> {
    let (next_turn, task) = (AtomicUsize::new(0), OnceLock::new());
    let search = |_| {
        let Problem { world, start, table, .. } = problem;
        let mut contacts = Contacts::new(problem, control)?;
        contacts.keep_clear_of(start.cells());
        let _charge = Charge::new(5 * LaneGrid::BYTES);
        control.afford(0, "this search")?;
        let mut search = Search {
            problem,
            control,
            contacts,
            slices: Slices::new(&world.rule, table),
            preview: Preview::new(),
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
        search.extend(Moment { time: 0, cells: start.clone(), healths }, Fellows::default())?;
        Ok(search.solutions)
    };
    let threads = (0..rayon::current_num_threads()).into_par_iter().map(search);
    threads.try_reduce(Solutions::default, |all, more| all.merged(more, control))
}

/// Shares out the first catalysts. Every thread meets them all, in one order, and takes the next that is free.
struct Turns<'a> {
    next: &'a AtomicUsize,
    own: usize,
    seen: usize,
    task: &'a OnceLock<Task>,
}

impl Turns<'_> {
    /// The turn is for that many placements.
    fn is_next_own(&mut self, placements: usize) -> bool {
        if self.seen > self.own {
            self.own = self.next.fetch_add(1, Relaxed);
        }
        self.seen += 1;
        let is_own = self.seen - 1 == self.own;
        if let Some(task) = self.task.get().filter(|_| is_own) {
            task.advance(placements as u64);
        }
        is_own
    }
}

struct Search<'a> {
    problem: &'a Problem,
    control: &'a Control,
    contacts: Contacts<'a>,
    slices: Slices,
    preview: Preview,
    placed: Vec<Placement>,
    turns: Turns<'a>,
    solutions: Solutions,
    scratch: Vec<u64>,
}

impl Search<'_> {
    /// Goes on from the generation that has reached the latest catalyst.
    fn extend(&mut self, first: Moment, fellows: Fellows) -> Result<()> {
        let (moments, loss) = self.follow(first)?;
        if moments.is_empty() {
            return Ok(());
        }
        let (changes, left) = (self.contacts.changes(), self.problem.count - self.placed.len());
        let beside = |region, &own| self.problem.region_beside(own, &region);
        let region = self.placed.iter().fold(self.problem.region.clone(), beside);
        let stages = self.stages(&moments, fellows, &region, loss)?;
        let singles = stages.iter().flat_map(|Stage { moment, reached, .. }| {
            reached.singles.iter().map(|&placement| Reach { moment, placement })
        });
        let singles = Vec::from_iter(singles);
        let cells: usize = moments.iter().map(|moment| moment.cells.bytes()).sum();
        let _charge = Charge::new(cells + 2 * size_of_val(&*singles));
        self.turns.task.get_or_init(|| self.control.task(singles.len() as u64, "first catalysts"));

        if left == 1 {
            self.try_last(singles.iter().map(|&last| (None, last)).collect(), loss)?;
        } else if left == 2 {
            let pairs = stages.iter().flat_map(|Stage { moment, reached, .. }| {
                let pairs = reached.pairs.iter();
                pairs.map(|&[first, placement]| (Some(first), Reach { moment, placement }))
            });
            self.try_last(pairs.collect(), loss)?;
            let needs_branch = self.try_last_two(&singles, &region)?;
            self.branch(&stages, |_, rank| needs_branch[rank])?;
        } else {
            self.branch(&stages, |search, _| search.is_own_turn(1))?;
        }
        self.contacts.go_back_to(changes);
        Ok(())
    }

    /// Takes the placements that each of the generations reaches.
    fn stages<'m>(
        &mut self,
        moments: &'m [Moment],
        fellows: Fellows,
        region: &Area,
        loss: Option<Loss>,
    ) -> Result<Vec<Stage<'m>>> {
        let problem @ Problem { shapes, count, timing, widest, fit, .. } = self.problem;
        let (left, mut stages) = (count - self.placed.len(), Vec::with_capacity(moments.len()));
        self.contacts.keep_clear_of(fellows.latest.iter().flat_map(|own| own.cells(shapes)));
        for moment in moments {
            self.control.check()?;
            let loss = loss.filter(|loss| loss.binds(moment.time, *timing));
            let cone = loss.map_or(region.padded(1), |loss| loss.cone(moment.time, shapes));
            let within = match left {
                1 => cone.padded(*widest).intersection(&region.padded(1)),
                _ => region.padded(1),
            };
            let mut reached =
                self.contacts.reached_by(&moment.cells, &within, (left > 1).then_some(region));
            if stages.is_empty() {
                add_fellows(&mut reached, fellows, left);
            }
            let has_room = |own: &Placement| {
                region.encloses(&own.bounds(shapes))
                    && self.placed.iter().all(|&earlier| !problem.clash(earlier, *own))
            };
            let is_in_cone = |own: &Placement| own.zone_area(shapes).overlaps(&cone);
            reached.singles.retain(|own| has_room(own) && (left > 1 || is_in_cone(own)));
            reached.pairs.retain(|pair| {
                pair.iter().all(has_room)
                    && pair[0].bounds(shapes).union(&pair[1].bounds(shapes)).fits_in(*fit)
                    && (left > 2 || pair.iter().any(is_in_cone))
            });
            stages.push(Stage { moment, reached, changes: self.contacts.changes() });
        }
        Ok(stages)
    }

    /// Gives a branch to each single that is wanted, by its rank among them all, and to each pair that leaves
    /// room for more. It goes backwards, since that is the way in which the contacts can be restored.
    fn branch(
        &mut self,
        stages: &[Stage],
        mut is_wanted: impl FnMut(&mut Self, usize) -> bool,
    ) -> Result<()> {
        let mut first_rank = stages.iter().map(|stage| stage.reached.singles.len()).sum::<usize>();
        for Stage { moment, reached: Reached { singles, pairs }, changes } in stages.iter().rev() {
            self.contacts.go_back_to(*changes);
            first_rank -= singles.len();
            for index in 0..singles.len() {
                if is_wanted(self, first_rank + index) {
                    let (latest, singles) = singles[index..].split_at(1);
                    self.place(moment, Fellows { latest, singles, pairs })?;
                }
            }
            for (index, latest) in pairs.iter().enumerate() {
                if self.placed.len() + 2 < self.problem.count && self.is_own_turn(0) {
                    self.place(
                        moment,
                        Fellows { latest, singles: &[], pairs: &pairs[index + 1..] },
                    )?;
                }
            }
        }
        Ok(())
    }

    fn is_own_turn(&mut self, placements: usize) -> bool {
        !self.placed.is_empty() || self.turns.is_next_own(placements)
    }

    /// Tries each of these, in order, with every last catalyst that is reached after it. Returns for each whether
    /// it must have a branch of its own instead.
    fn try_last_two(&mut self, singles: &[Reach], region: &Area) -> Result<Vec<bool>> {
        let (problem, placed) = (self.problem, &self.placed.clone());
        let mut needs_branch = vec![false; singles.len()];
        for (reaches, first) in singles.chunks(Lanes::COUNT).zip((0..).step_by(Lanes::COUNT)) {
            self.control.check()?;
            if !self.is_own_turn(reaches.len()) {
                continue;
            }
            let batch = &Batch { problem, placed, region, reaches };
            let crowded = self.preview.run(batch, &mut self.slices);
            for (rank, later) in singles[first..].iter().enumerate() {
                self.preview.offer(later.placement, Lanes::range(0..rank), batch);
            }
            self.contacts.for_each_free(&crowded, |last| {
                if region.encloses(&last.bounds(&problem.shapes)) {
                    self.preview.offer(last, !Lanes::NONE, batch);
                }
            });

            let (mut tests, mut tested, mut passed) = (Vec::new(), Vec::new(), Vec::new());
            for (lane, &reach @ Reach { moment, placement }) in reaches.iter().enumerate() {
                let candidates = &self.preview.helpers[lane][..];
                let Some(loss) = self.preview.losses[lane] else {
                    needs_branch[first + lane] = true;
                    continue;
                };
                if let Some(looks) = loss.looks_from(moment.time) {
                    let (cells, partner, patient) = (&moment.cells, Some(placement), loss.catalyst);
                    tests.push(Test { cells, partner, candidates, patient, looks });
                    tested.push(reach);
                } else {
                    passed.extend(candidates.iter().map(|&last| (reach, last)));
                }
            }
            let sifted = sift(&tests, problem, &mut self.slices, self.control)?;
            passed.extend(sifted.into_iter().map(|(index, last)| (tested[index], last)));
            for (Reach { moment, placement }, last) in passed {
                self.place(moment, Fellows { latest: &[placement, last], ..Fellows::default() })?;
            }
        }
        Ok(needs_branch)
    }

    /// Tries each last catalyst, with its partner if it is one of a pair.
    fn try_last(
        &mut self,
        sets: Vec<(Option<Placement>, Reach)>,
        loss: Option<Loss>,
    ) -> Result<()> {
        let problem @ Problem { shapes, timing, .. } = self.problem;
        // A catalyst that first only prevents a birth is disturbed a little later.
        let disturbed = (2 + timing.stay as usize).min(4);
        let own_test = |Reach { placement, .. }: &Reach| {
            Some((
                *placement,
                disturbed..=disturbed + shapes[placement.shape].recover_within as usize,
            ))
        };
        let test_of_loss = |Reach { moment, .. }: &Reach| {
            let loss = loss.filter(|loss| loss.binds(moment.time, *timing))?;
            Some((loss.catalyst, loss.looks_from(moment.time)?))
        };
        for sets in sets.chunks(SETS_AT_A_TIME) {
            if !self.is_own_turn(sets.iter().filter(|(partner, _)| partner.is_none()).count()) {
                continue;
            }
            let mut sets = sets.to_vec();
            for test_for in [&test_of_loss as &dyn Fn(&Reach) -> _, &own_test] {
                let tested =
                    Vec::from_iter(sets.extract_if(.., |(_, last)| test_for(last).is_some()));
                let tests = Vec::from_iter(tested.iter().filter_map(|(partner, last)| {
                    let (patient, looks) = test_for(last)?;
                    let candidates = std::slice::from_ref(&last.placement);
                    Some(Test {
                        cells: &last.moment.cells,
                        partner: *partner,
                        candidates,
                        patient,
                        looks,
                    })
                }));
                let passed = sift(&tests, problem, &mut self.slices, self.control)?;
                sets.extend(passed.into_iter().map(|(index, _)| tested[index]));
            }
            for (partner, Reach { moment, placement }) in sets {
                let latest = &Vec::from_iter(partner.into_iter().chain([placement]));
                self.place(moment, Fellows { latest, ..Fellows::default() })?;
            }
        }
        Ok(())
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
                    if self.problem.clash(second, own)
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
                let is_intact = shapes[own.shape].is_intact(own.at, &cells, &mut self.scratch);
                *health = self.problem.next_health(*own, *health, time, is_intact);
            }
            let before = std::mem::replace(&mut now, Moment { time, cells, healths });
            if before.time < last_contact {
                bytes += before.cells.bytes() as u128;
                self.control.afford(bytes, "the generations of this search")?;
                moments.push(before);
            }

            let (healths, mut recovered_at) = (&healths[..self.placed.len()], Some(0));
            for (&catalyst, health) in self.placed.iter().zip(healths) {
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

/// A pair is no longer one if either is now reached alone.
fn add_fellows(reached: &mut Reached, fellows: Fellows, left: usize) {
    let is_pair =
        |pair: &&[Placement; 2]| left > 1 && pair.iter().all(|own| !reached.singles.contains(own));
    reached.pairs.extend(fellows.pairs.iter().filter(is_pair));
    reached.singles.extend(fellows.singles);
}
