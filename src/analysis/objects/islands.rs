//! Cutting a pattern into the parts that can stand apart, as Catagolue does.
//!
//! Every live cell carries a label, which it passes on to its offspring. Labels are merged where cells
//! touch, or where a birth needs both. The cells with one label are an *island*. A spark belongs to its
//! parents, so it stays with its ship. Islands can still get in each other's way, as by preventing a
//! birth, and which of them must stay together for that is left to [`partition`].
//!
//! A cell is computed only if something near it differs from two generations before. So still lifes and
//! blinkers cost nothing after the first few generations.

use rustc_hash::{FxHashMap, FxHashSet};

use super::apgcode;
use super::cell_map::CellMap;
use super::partition::{self, Crowding};
use crate::analysis::cells::{LiveCell, UnionFind, World, clusters};
use crate::base::control::Control;
use crate::base::error::Result;
use crate::base::geometry::Cell;
use crate::topology::Space;

/// What the tables take for each live cell, at most.
const BYTES_PER_CELL: u128 = 500;

/// Only a long range lets more islands than this meet at a cell. They are then kept together.
const MOST_ISLANDS_AT_A_CELL: usize = 6;

/// A cell in state 0 has no label.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Labelled {
    state: u8,
    label: u32,
}

#[derive(Clone, Copy, Default)]
struct Spot {
    /// In the latest even generation, and in the latest odd one.
    turns: [Labelled; 2],
    /// The last generation that it was computed for.
    computed: u32,
}

pub struct Islands {
    world: World,
    range: i64,
    elapsed: u32,
    /// The generations since every cell was computed.
    age: u64,
    spots: CellMap<Spot>,
    /// The cells of the present generation that differ from two generations before.
    changed: Vec<Cell>,
    groups: UnionFind,
    count: usize,
    crowdings: FxHashSet<Crowding>,
    /// What the cell in hand sees, row by row, and the different labels among those cells.
    around: Vec<Labelled>,
    labels: Vec<usize>,
}

/// Live cells in reading order, each with its label.
pub type Labels = Vec<(usize, LiveCell)>;

/// The parts of cells that recur after that period. The cells and the parts are in reading order.
pub fn split(
    cells: &[LiveCell],
    world: &World,
    period: u64,
    control: &Control,
) -> Result<Vec<Vec<LiveCell>>> {
    let mut islands = Islands::new(cells, world, control)?;
    // Once a whole period has passed without a merger, there will be no more.
    let mut count_before = 0;
    while islands.count != count_before {
        count_before = islands.count;
        islands.start_afresh();
        for _ in 0..period {
            if islands.is_one() {
                return Ok(Vec::from_iter((!cells.is_empty()).then(|| cells.to_vec())));
            }
            islands.advance(control)?;
        }
    }
    // After whole periods the cells are those that were given, though perhaps moved.
    let labels = islands.labels().into_iter().map(|(label, _)| label);
    let labels = labels.zip(cells.iter().copied()).collect();
    islands.parts(&labels, control)
}

impl Islands {
    /// The cells are in reading order.
    pub fn new(cells: &[LiveCell], world: &World, control: &Control) -> Result<Self> {
        control.afford(cells.len() as u128 * BYTES_PER_CELL, "telling the objects apart")?;
        let positions = Vec::from_iter(cells.iter().map(|cell| cell.at));
        let touching = clusters(&positions, 1, Some, control)?;
        let mut spots = CellMap::<Spot>::default();
        for (cluster, label) in touching.iter().zip(0..) {
            control.check()?;
            cluster.iter().for_each(|&cell| spots.get_mut(cell).turns[0].label = label);
        }
        cells.iter().for_each(|cell| spots.get_mut(cell.at).turns[0].state = cell.state);
        Ok(Self {
            world: world.clone(),
            range: world.rule.range(),
            elapsed: 0,
            age: 0,
            spots,
            changed: positions,
            groups: UnionFind::new(touching.len()),
            count: touching.len(),
            crowdings: FxHashSet::default(),
            around: Vec::new(),
            labels: Vec::new(),
        })
    }

    /// Forgets what was noted of islands that may since have died out.
    fn start_afresh(&mut self) {
        self.crowdings.clear();
        let earlier = 1 - self.turn();
        self.spots.cells().for_each(|(_, spot)| spot.turns[earlier] = Labelled::default());
        (self.age, self.changed) =
            (0, self.live_in(self.turn()).map(|(_, cell)| cell.at).collect());
    }

    fn turn(&self) -> usize {
        self.elapsed as usize % 2
    }

    fn live_in(&mut self, turn: usize) -> impl Iterator<Item = (usize, LiveCell)> {
        let cells = self.spots.cells().map(move |(at, spot)| (at, spot.turns[turn]));
        cells
            .filter(|(_, cell)| cell.state != 0)
            .map(|(at, Labelled { state, label })| (label as usize, LiveCell { at, state }))
    }

    /// Whether all live cells are one island. Unless that is plain, it is looked into only now and then.
    pub fn is_one(&mut self) -> bool {
        const LOOK_EVERY: u32 = 32;
        self.count <= 1
            || self.elapsed.is_multiple_of(LOOK_EVERY) && {
                let labels = Vec::from_iter(self.live_in(self.turn()).map(|(label, _)| label));
                labels.windows(2).all(|pair| self.groups.root(pair[0]) == self.groups.root(pair[1]))
            }
    }

    /// What the next generation costs, as an effort.
    pub fn weight(&self) -> u128 {
        const PER_CHANGE: u128 = 25;
        PER_CHANGE * self.changed.len() as u128 * self.range.pow(4) as u128
    }

    /// Of the present generation.
    pub fn labels(&mut self) -> Labels {
        let mut labels = Labels::from_iter(self.live_in(self.turn()));
        labels.sort_unstable_by_key(|&(_, cell)| cell);
        labels
    }

    /// The cells of this or an earlier generation, in as many parts as have stood apart so far.
    pub fn parts(&self, labels: &Labels, control: &Control) -> Result<Vec<Vec<LiveCell>>> {
        let mut groups = self.groups.clone();
        let crowdings = Vec::from_iter(
            self.crowdings.iter().filter_map(|crowding| crowding.among(&mut groups)),
        );
        if !crowdings.is_empty() {
            let mut cells_of_island = FxHashMap::<usize, Vec<LiveCell>>::default();
            for &(label, cell) in labels {
                cells_of_island.entry(groups.root(label)).or_default().push(cell);
            }
            let spelling = |part: &[usize]| {
                let cells = part.iter().filter_map(|island| cells_of_island.get(island)).flatten();
                apgcode::canonical(&Vec::from_iter(cells.copied()), &self.world.rule)
            };
            partition::join_as_needed(crowdings, &mut groups, &spelling, control)?;
        }
        Ok(groups.sets(labels.iter().copied()))
    }

    /// One generation. It is written over the one before the present, where most cells are right already.
    pub fn advance(&mut self, control: &Control) -> Result<()> {
        control.afford(self.spots.bytes() as u128, "telling the objects apart")?;
        let (space, range, next_turn) = (self.world.space, self.range, 1 - self.turn());
        let mut changed = std::mem::take(&mut self.changed);
        if self.age == 1 {
            // The first cells did not come from an earlier generation, so none of them can be kept unseen.
            changed.extend(self.live_in(next_turn).map(|(_, cell)| cell.at));
        }
        let generation = self.elapsed.wrapping_add(1);
        for (row, col) in changed {
            control.check()?;
            for row in row - range..row + range + 1 {
                for cell in
                    (col - range..col + range + 1).filter_map(|col| space.locate((row, col)))
                {
                    if std::mem::replace(&mut self.spots.get_mut(cell).computed, generation)
                        == generation
                    {
                        continue;
                    }
                    let next = self.next(cell);
                    let before =
                        std::mem::replace(&mut self.spots.get_mut(cell).turns[next_turn], next);
                    if before != next
                        && (before.state != next.state
                            || self.with_root(before) != self.with_root(next))
                    {
                        self.changed.push(cell);
                    }
                }
            }
        }
        self.world = self.world.after(1);
        (self.elapsed, self.age) = (generation, self.age + 1);
        Ok(())
    }

    fn with_root(&mut self, cell: Labelled) -> Labelled {
        Labelled { label: self.groups.root(cell.label as usize) as u32, ..cell }
    }

    /// What a cell becomes, and whose it is then.
    fn next(&mut self, cell: Cell) -> Labelled {
        self.look_round(cell);
        let state = self.next_state(cell, |_| true);
        let owner = match self.labels[..] {
            [] => 0,
            [only] => only,
            _ => self.share(cell, state),
        };
        Labelled { state, label: if state == 0 { 0 } else { owner as u32 } }
    }

    fn look_round(&mut self, (row, col): Cell) {
        let (range, turn) = (self.range, self.turn());
        self.around.clear();
        self.labels.clear();
        let is_plane = self.world.space == Space::Plane;
        for row in row - range..row + range + 1 {
            for col in col - range..col + range + 1 {
                let at =
                    if is_plane { Some((row, col)) } else { self.world.space.locate((row, col)) };
                let mut seen =
                    at.map_or_else(Labelled::default, |at| self.spots.get(at).turns[turn]);
                if seen.state != 0 && self.labels.last() != Some(&(seen.label as usize)) {
                    seen = self.with_root(seen);
                    self.labels.extend(
                        (!self.labels.contains(&(seen.label as usize)))
                            .then_some(seen.label as usize),
                    );
                }
                self.around.push(seen);
            }
        }
    }

    fn seen(&self, (down, across): Cell) -> Option<Labelled> {
        let range = self.range;
        Some(self.around[((down + range) * (2 * range + 1) + across + range) as usize])
            .filter(|seen| seen.state != 0)
    }

    /// The next state of the cell in hand, if only some of the islands were there.
    fn next_state(&self, cell: Cell, is_there: impl Fn(usize) -> bool) -> u8 {
        self.world.rule.next_state(self.world.parity, cell, |offset| {
            let seen = self.seen(offset).filter(|seen| is_there(seen.label as usize));
            seen.map_or(0, |seen| seen.state)
        })
    }

    /// Deals with a cell that several islands reach, and returns the one that it belongs to.
    fn share(&mut self, cell: Cell, state: u8) -> usize {
        self.labels.sort_unstable();
        let mut together = Vec::new();
        if self.seen((0, 0)).is_some() {
            let touching =
                self.world.rule.neighborhood().iter().filter(|at| at.0.abs().max(at.1.abs()) == 1);
            let cells = [(0, 0)].iter().chain(touching).filter_map(|&offset| self.seen(offset));
            together.extend(cells.map(|cell| cell.label as usize));
        }
        if state != 0 {
            let mut needed = self.labels.clone();
            for &label in self.labels.iter().filter(|label| !together.contains(label)) {
                if self.next_state(cell, |other| other != label && needed.contains(&other)) == state
                {
                    needed.retain(|&other| other != label);
                }
            }
            together = needed;
        }
        let owner = together.first().copied().unwrap_or(self.labels[0]);
        if self.labels.iter().filter(|label| !together.contains(label)).count()
            >= MOST_ISLANDS_AT_A_CELL
        {
            together.clone_from(&self.labels);
        }
        self.count -= together.iter().filter(|&&other| self.groups.join(owner, other)).count();
        if together.len() > 1 {
            self.look_round(cell);
            self.labels.sort_unstable();
        }
        let owner = self.groups.root(owner);
        self.note_crowding(cell, state, owner);
        owner
    }

    /// Remembers which sets of islands would get the cell wrong without the others.
    fn note_crowding(&mut self, cell: Cell, state: u8, owner: usize) {
        let labels = &self.labels;
        let goes_wrong = |subset: &u32| {
            let is_there =
                |label| labels.binary_search(&label).is_ok_and(|at| subset >> at & 1 == 1);
            self.next_state(cell, is_there) != if is_there(owner) { state } else { 0 }
        };
        let subsets = (1..(1 << labels.len()) - 1).filter(goes_wrong);
        let unstable = subsets.fold(0, |all, subset| all | 1 << subset);
        if unstable != 0 {
            self.crowdings.insert(Crowding { islands: labels.clone(), unstable });
        }
    }
}
