//! Sorting a pattern roughly, into groups that keep away from each other.

use rustc_hash::FxHashMap;

use crate::analysis::ash::{BodyFinder, LONGEST_PERIOD_OF_ASH};
use crate::analysis::cells::{LiveCell, UnionFind, Velocity, World};
use crate::analysis::certificate::meetings;
use crate::analysis::effort::Metered;
use crate::analysis::objects::{Body, body};
use crate::analysis::work::{Guess, Work, ensure};
use crate::base::geometry::Cell;
use crate::board::Board;

/// The plane is cut into squares of this many times the rule's range, and looked at after as many generations.
const GRAIN: i64 = 8;

/// Some of a pattern's cells, in reading order.
pub struct Group {
    pub cells: Vec<LiveCell>,
    /// If it is ordinary ash.
    pub bodies: Option<Vec<Body>>,
}

/// The populations of a group at the times of a [`Future`].
pub type Populations = [u128; 4];

/// The whole pattern at some later times, which shows whether a group does by itself what it does there.
pub struct Future {
    world: World,
    boards: Vec<(u64, Board)>,
}

impl Group {
    pub fn new(cells: Vec<LiveCell>, world: &World, work: &mut Work) -> Guess<Self> {
        let finder = BodyFinder { world, longest_period: LONGEST_PERIOD_OF_ASH, widest_gap: 4 };
        let most = 20_000 + LONGEST_PERIOD_OF_ASH * cells.len() as u64;
        let inventory = work.with_at_most(most, |work| finder.take_apart(&cells, work))?;
        // In one phase a machine may be nothing but still lifes, and gliders that are about to hit them.
        let is_ash =
            inventory.loose.is_empty() && meetings(&inventory.bodies, 0, work.control)?.is_empty();
        Ok(Self { cells, bodies: is_ash.then_some(inventory.bodies) })
    }

    fn is_flying(&self) -> bool {
        self.bodies
            .as_ref()
            .is_some_and(|bodies| bodies.iter().all(|body| body.velocity() != Velocity::REST))
    }

    pub fn joined(mut groups: Vec<Self>, world: &World, work: &mut Work) -> Guess<Self> {
        if groups.len() == 1 {
            return Ok(groups.remove(0));
        }
        let mut cells = Vec::from_iter(groups.into_iter().flat_map(|group| group.cells));
        cells.sort_unstable();
        Self::new(cells, world, work)
    }
}

impl Future {
    /// It goes on for long enough that a slow ship could cross the pattern, if that can be afforded.
    pub fn of(board: &Board, horizon: u64, work: &mut Work) -> Guess<Self> {
        const MOST_CROSSED: i128 = 1000;
        const MOST_FOR_A_STAGE: u64 = 100_000_000;
        let breadth =
            board.bounds().map_or(0, |bounds| bounds.rows.max(bounds.cols).min(MOST_CROSSED));
        let (mut run, mut boards) = (Metered::new(board), Vec::new());
        let last = (horizon + 14 * breadth as u64).next_multiple_of(64);
        let mut cost = 0;
        for time in [last / 64, last / 16, last / 4, last] {
            let (spent, earlier_cost) = (work.effort.spent(), cost);
            work.advance(&mut run, time)?;
            boards.push((time, run.board().clone()));
            cost = work.effort.spent() - spent;
            let next_cost = cost * cost.checked_div(earlier_cost).unwrap_or(0).max(4);
            if time >= horizon && next_cost > MOST_FOR_A_STAGE {
                break;
            }
        }
        Ok(Self { world: World::of(board), boards })
    }

    /// The populations of the group by itself, if it stays alive and gets no cell that the whole lacks.
    pub fn populations_of(&self, group: &Group, work: &mut Work) -> Guess<Option<Populations>> {
        let (mut run, mut share) = (None, Populations::default());
        for ((time, whole), population) in self.boards.iter().zip(&mut share) {
            let cells = match (&group.bodies, &mut run) {
                (Some(bodies), _) => body::cells_at(bodies, *time as i64),
                (None, Some(run)) => work.cells_at(run, *time)?,
                (None, None) => {
                    let board = self.world.board(&group.cells, work.control)?;
                    work.cells_at(run.insert(Metered::new(&board)), *time)?
                }
            };
            if cells.is_empty() || cells.iter().any(|cell| whole.state(cell.at) != cell.state) {
                return Ok(None);
            }
            *population = cells.len() as u128;
        }
        Ok(Some(share))
    }

    pub fn is_made_of(&self, shares: &[Populations]) -> bool {
        let mut boards = self.boards.iter().enumerate();
        boards.all(|(index, (_, whole))| {
            shares.iter().map(|share| share[index]).sum::<u128>() == whole.population()
        })
    }

    /// Makes one group of all that do not do by themselves what they do in the whole.
    fn join_dependent(&self, groups: Vec<Group>, work: &mut Work) -> Guess<Vec<Group>> {
        let (mut free, mut shares, mut dependent) = (Vec::new(), Vec::new(), Vec::new());
        for group in groups {
            match self.populations_of(&group, work)? {
                Some(share) => {
                    shares.push(share);
                    free.push(group);
                }
                None => dependent.push(group),
            }
        }
        if dependent.is_empty() && self.is_made_of(&shares) {
            return Ok(free);
        } else if dependent.is_empty() {
            dependent.extend(free.extract_if(.., |group| group.bodies.is_none()));
            ensure(!dependent.is_empty())?;
        }
        let mut joined = Group::joined(dependent, &self.world, work)?;
        shares.extend(self.populations_of(&joined, work)?);
        // An eater looks independent, since it is the same without the stream that it eats. So whatever stands in
        // the stream's way is joined to it.
        if !free.is_empty() && !self.is_made_of(&shares) {
            let mut run = Metered::new(&self.world.board(&joined.cells, work.control)?);
            let mut way = self.world.bounds(&joined.cells);
            for (time, _) in &self.boards {
                work.advance(&mut run, *time)?;
                way = way.union(run.board().bounds().unwrap_or(way));
            }
            let way = way.padded((GRAIN * self.world.rule.range()).into());
            let in_the_way = free.extract_if(.., |group| {
                !group.is_flying() && way.overlaps(self.world.bounds(&group.cells))
            });
            joined = Group::joined(in_the_way.chain([joined]).collect(), &self.world, work)?;
        }
        free.push(joined);
        Ok(free)
    }
}

/// Groups that do by themselves what they do together. They are watched for `horizon` generations.
pub fn independent_groups(board: &Board, horizon: u64, work: &mut Work) -> Guess<Vec<Group>> {
    let groups = neighbourhoods(board, horizon, work)?;
    if groups.len() == 1 {
        return Ok(groups);
    }
    Future::of(board, horizon, work)?.join_dependent(groups, work)
}

/// For machines that are too large to be watched for long: all that lies in or near the bounds of one is
/// taken to belong to it.
pub fn groups_by_bounds(board: &Board, work: &mut Work) -> Guess<Vec<Group>> {
    const NEAR: i128 = 64;
    let (mut others, world, mut groups) =
        (neighbourhoods(board, 64, work)?, World::of(board), Vec::new());
    others.sort_by_key(|group| (group.bodies.is_none(), group.cells.len()));
    while let Some(largest) = others.pop_if(|group| group.bodies.is_none()) {
        let (mut bounds, mut members, mut count) = (world.bounds(&largest.cells), vec![largest], 0);
        while count < members.len() {
            bounds = members[count..]
                .iter()
                .fold(bounds, |bounds, group| bounds.union(world.bounds(&group.cells)));
            count = members.len();
            let near = bounds.padded(NEAR + bounds.rows.min(bounds.cols) / 2);
            members
                .extend(others.extract_if(.., |group| near.overlaps(world.bounds(&group.cells))));
        }
        groups.push(Group::joined(members, &world, work)?);
    }
    groups.append(&mut others);
    Ok(groups)
}

/// Cells are in one group if they, or what comes of them, are near each other within `horizon` generations.
fn neighbourhoods(board: &Board, horizon: u64, work: &mut Work) -> Guess<Vec<Group>> {
    let (world, cells) = (World::of(board), work.cells(board)?);
    let side = GRAIN * world.rule.range();
    let square_of = |cell: &LiveCell| match world.space.wraps() {
        // Round a tube, everything at one place along it is near.
        true => {
            let corner = world.bounds(&[*cell]);
            ((corner.top as i64).div_euclid(side), (corner.left as i64).div_euclid(side))
        }
        false => (cell.at.0.div_euclid(side), cell.at.1.div_euclid(side)),
    };
    let mut first = FxHashMap::default();
    for cell in &cells {
        let next = first.len();
        first.entry(square_of(cell)).or_insert(next);
    }

    let (mut labels, mut run) = (first.clone(), Metered::new(board));
    let (mut sets, mut count) = (UnionFind::new(first.len()), first.len());
    for time in (0..=horizon).step_by(GRAIN as usize) {
        let mut next = FxHashMap::with_capacity_and_hasher(labels.len(), Default::default());
        let later = work.cells_at(&mut run, time)?;
        work.spend(labels.len() as u128, 12)?;
        for square in later.iter().map(square_of) {
            if next.contains_key(&square) {
                continue;
            }
            let near = around(square).filter_map(|at| next.get(&at).or(labels.get(&at)).copied());
            let Some(label) = near.reduce(|a, b| {
                count -= usize::from(sets.join(a, b));
                a
            }) else {
                continue;
            };
            next.insert(square, label);
        }
        labels = next;
        if count == 1 {
            break;
        }
    }

    let sets = sets.sets(cells.iter().map(|cell| (first[&square_of(cell)], *cell)));
    sets.into_iter().map(|cells| Group::new(cells, &world, work)).collect()
}

fn around((row, col): Cell) -> impl Iterator<Item = Cell> {
    (row - 1..=row + 1).flat_map(move |row| (col - 1..=col + 1).map(move |col| (row, col)))
}
