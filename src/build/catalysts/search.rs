//! Trying one catalyst after another, on all cores.

use rayon::prelude::*;

use super::contacts::{Contacts, Reached};
use super::health::Health;
use super::preview::{Batch, Preview};
use super::problem::{Loss, MOST_CATALYSTS, Moment, Problem, Reach};
use super::screen::{Test, Watch, sift};
use super::shapes::Placement;
use super::solutions::{Solution, Solutions};
use super::symmetry::{Symmetry, images, leader_of};
use super::turns::{Rota, Turns};
use crate::base::budget::Charge;
use crate::base::control::Control;
use crate::base::error::Result;
use crate::engine::{Area, Bitmap, LaneGrid, Lanes, Slices};

/// How many sets of last catalysts are screened at a time, if each has a test of its own.
const SETS_AT_A_TIME: usize = 8 * Lanes::COUNT;

/// The catalysts that have just been placed, and the placements that the same generation reaches later in order.
#[derive(Clone, Copy, Default)]
struct Fellows<'a> {
    latest: &'a [Placement],
    /// Whether those are reached only together.
    is_pair: bool,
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
    let (rota, symmetries) = (&Rota::default(), &Symmetry::all_of(problem));
    let search = |_| {
        let Problem { world, rule, start, table, region, deadlines, .. } = problem;
        let mut contacts = Contacts::new(problem, control)?;
        contacts.keep_clear_of(start.cells());
        let mut cells = start.clone();
        for _ in 0..deadlines.after {
            control.check()?;
            // What is reached too early is taken, and so is never tried.
            contacts.reached_by(&cells, &region.padded(1), None);
            cells = cells.next(rule, &mut Vec::new());
        }
        let _charge = Charge::new(5 * LaneGrid::BYTES);
        control.afford(0, "this search")?;
        let mut search = Search {
            problem,
            control,
            contacts,
            slices: Slices::new(&world.rule, table),
            preview: Preview::new(),
            placed: Vec::new(),
            symmetries,
            began_with_pair: false,
            turns: Turns::new(rota),
            solutions: Solutions::default(),
            scratch: Vec::new(),
        };
        let healths = [Health::Untouched; MOST_CATALYSTS];
        search.extend(Moment { time: deadlines.after, cells, healths }, Fellows::default())?;
        Ok(search.solutions)
    };
    let threads = (0..rayon::current_num_threads()).into_par_iter().map(search);
    threads.try_reduce(Solutions::default, |all, more| all.merged(more, control))
}

struct Search<'a> {
    problem: &'a Problem,
    control: &'a Control,
    contacts: Contacts<'a>,
    slices: Slices,
    preview: Preview,
    placed: Vec<Placement>,
    symmetries: &'a [Symmetry],
    /// Whether the first two catalysts are a pair. Pairs have no leaders, and are all searched.
    began_with_pair: bool,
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
        // Any catalyst may follow another, but only a leader comes first.
        let may_come_next = |&rank: &usize| {
            let own = singles[rank].placement;
            !self.placed.is_empty() || own == leader_of(own, self.symmetries, &self.problem.shapes)
        };
        let ranks = Vec::from_iter((0..singles.len()).filter(may_come_next));
        self.turns.begin(ranks.len(), self.control);

        if left == 1 {
            self.try_last(ranks.iter().map(|&rank| (None, singles[rank])).collect(), loss)?;
        } else if left == 2 {
            let pairs = stages.iter().flat_map(|Stage { moment, reached, .. }| {
                let pairs = reached.pairs.iter();
                pairs.map(|&[first, placement]| (Some(first), Reach { moment, placement }))
            });
            self.try_last(pairs.collect(), loss)?;
            let branching = self.try_last_two(&singles, &ranks, &region)?;
            self.branch(&stages, |_, rank| branching.binary_search(&rank).is_ok())?;
        } else {
            self.branch(&stages, |search, rank| {
                ranks.binary_search(&rank).is_ok() && search.is_own_turn(1)
            })?;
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
        let problem @ Problem { shapes, count, deadlines, widest, fit, .. } = self.problem;
        let (left, mut stages) = (count - self.placed.len(), Vec::with_capacity(moments.len()));
        self.contacts.keep_clear_of(fellows.latest.iter().flat_map(|own| own.cells(shapes)));
        for moment in moments {
            self.control.check()?;
            let loss = loss.filter(|loss| loss.binds(moment.time, *deadlines));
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
            if self.placed.is_empty() {
                // A leader's images follow it at once, so that each other branch has all or none of them.
                let order = |&own: &Placement| (leader_of(own, self.symmetries, shapes), own);
                reached.singles.sort_by_cached_key(order);
            }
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
                    self.place(moment, Fellows { latest, is_pair: false, singles, pairs })?;
                }
            }
            for (index, latest) in pairs.iter().enumerate() {
                if self.placed.len() + 2 < self.problem.count && self.is_own_turn(0) {
                    self.place(
                        moment,
                        Fellows { latest, is_pair: true, singles: &[], pairs: &pairs[index + 1..] },
                    )?;
                }
            }
        }
        Ok(())
    }

    fn is_own_turn(&mut self, placements: usize) -> bool {
        !self.placed.is_empty() || self.turns.is_next_own(placements)
    }

    /// Tries the singles of those ranks, each with every last catalyst that is reached after it. Returns the ranks
    /// of those that must have a branch of their own instead.
    fn try_last_two(
        &mut self,
        singles: &[Reach],
        ranks: &[usize],
        region: &Area,
    ) -> Result<Vec<usize>> {
        let (problem, placed) = (self.problem, &self.placed.clone());
        let mut branching = Vec::new();
        for ranks in ranks.chunks(Lanes::COUNT) {
            self.control.check()?;
            if !self.is_own_turn(ranks.len()) {
                continue;
            }
            let reaches = &Vec::from_iter(ranks.iter().map(|&rank| singles[rank]));
            let batch = &Batch { problem, placed, region, reaches };
            let crowded = self.preview.run(batch, &mut self.slices);
            let mut earlier = 0;
            for (rank, later) in singles.iter().enumerate().skip(ranks[0]) {
                self.preview.offer(later.placement, Lanes::range(0..earlier), batch);
                earlier += usize::from(ranks.get(earlier) == Some(&rank));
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
                    branching.push(ranks[lane]);
                    continue;
                };
                if let Some(watch) = Watch::of_loss(loss, moment.time) {
                    let (cells, partner) = (&moment.cells, Some(placement));
                    tests.push(Test { cells, partner, candidates, watch });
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
        Ok(branching)
    }

    /// Tries each last catalyst, with its partner if it is one of a pair.
    fn try_last<'m>(
        &mut self,
        sets: Vec<(Option<Placement>, Reach<'m>)>,
        loss: Option<Loss>,
    ) -> Result<()> {
        for sets in sets.chunks(SETS_AT_A_TIME) {
            if !self.is_own_turn(sets.iter().filter(|(partner, _)| partner.is_none()).count()) {
                continue;
            }
            let with_watches = |&(partner, last): &(_, Reach<'m>)| {
                (partner, last, Watch::both(last, loss, self.problem))
            };
            let mut sets = Vec::from_iter(sets.iter().map(with_watches));
            for round in 0..2 {
                let tested = Vec::from_iter(sets.extract_if(.., |set| set.2[round].is_some()));
                let tests = Vec::from_iter(tested.iter().filter_map(|(partner, last, watches)| {
                    let candidates = std::slice::from_ref(&last.placement);
                    let (cells, watch) = (&last.moment.cells, watches[round]?);
                    Some(Test { cells, partner: *partner, candidates, watch })
                }));
                let passed = sift(&tests, self.problem, &mut self.slices, self.control)?;
                sets.extend(passed.into_iter().map(|(index, _)| tested[index]));
            }
            for (partner, Reach { moment, placement }, _) in sets {
                let latest = &Vec::from_iter(partner.into_iter().chain([placement]));
                let is_pair = partner.is_some();
                self.place(moment, Fellows { latest, is_pair, ..Fellows::default() })?;
            }
        }
        Ok(())
    }

    fn place(&mut self, moment: &Moment, fellows: Fellows) -> Result<()> {
        if self.placed.is_empty() {
            self.began_with_pair = fellows.is_pair;
        }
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
        let Problem { shapes, rule, count, deadlines, .. } = self.problem;
        let last_contact = if self.placed.len() < *count { deadlines.disturbed_by } else { 0 };
        let (mut moments, mut bytes, mut is_solved) = (Vec::new(), 0, self.placed.is_empty());
        while now.time < if is_solved { last_contact } else { deadlines.end() } {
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
                self.record(&now, recovered_at)?;
            }
        }
        Ok((moments, None))
    }

    /// The catalysts that are placed have all recovered and stayed by now.
    fn record(&mut self, now: &Moment, recovered_at: u32) -> Result<()> {
        let rest = self.toggled(&now.cells, &self.placed);
        let Self { problem, control, placed, symmetries, began_with_pair, solutions, .. } = self;
        let symmetries = if *began_with_pair { &symmetries[..1] } else { *symmetries };
        for (symmetry, image) in images(placed, symmetries, &problem.shapes) {
            let solution = Solution::new(&image, recovered_at);
            solutions.add(now.time, symmetry.bitmap(&rest), solution, control)?;
        }
        Ok(())
    }
}

/// A pair is no longer one if either is now reached alone.
fn add_fellows(reached: &mut Reached, fellows: Fellows, left: usize) {
    let is_pair =
        |pair: &&[Placement; 2]| left > 1 && pair.iter().all(|own| !reached.singles.contains(own));
    reached.pairs.extend(fellows.pairs.iter().filter(is_pair));
    reached.singles.extend(fellows.singles);
}
