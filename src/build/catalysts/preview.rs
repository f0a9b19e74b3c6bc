//! Following many placements of the last catalyst but one at once, and finding the last ones that could save each.
//!
//! Nearly all of them end in a loss within a few generations, so it would be wasteful to give each a branch of its own.
//! Each gets a lane of the [`Slices`] instead. A first run finds each lane's loss. A second notes, within the light
//! cone of that loss, the cells that have enough live neighbours to be a contact. A last catalyst that has none of
//! those in its zone changes nothing in the cone, so it cannot prevent the loss.

use super::health::Health;
use super::problem::{Loss, Problem, Reach};
use super::shapes::Placement;
use crate::base::geometry::Cell;
use crate::engine::{Area, LaneGrid, Lanes, Slices};

/// Up to [`Lanes::COUNT`] placements for the last catalyst but one, in the order in which they are reached.
pub struct Batch<'a> {
    pub problem: &'a Problem,
    /// The earlier catalysts, and where they leave room for more.
    pub placed: &'a [Placement],
    pub region: &'a Area,
    pub reaches: &'a [Reach<'a>],
}

pub struct Preview {
    /// For each lane. It is `None` where the branch does not simply end in a loss that the last catalyst must prevent.
    pub losses: Vec<Option<Loss>>,
    /// For each lane, the last catalysts that could prevent it.
    pub helpers: Vec<Vec<Placement>>,
    /// For each lane, where those must lie.
    regions: Vec<Area>,
    /// Where the lanes have had at least one live cell near, and at least two.
    crowds: [LaneGrid; 2],
    /// The cells of each lane's own catalyst.
    catalysts: LaneGrid,
    /// No crowd is outside.
    crowded: Area,
}

impl Preview {
    pub fn new() -> Self {
        Self {
            losses: Vec::new(),
            helpers: vec![Vec::new(); Lanes::COUNT],
            regions: Vec::new(),
            crowds: [LaneGrid::new(), LaneGrid::new()],
            catalysts: LaneGrid::new(),
            crowded: Area::default(),
        }
    }

    /// Finds the losses, and returns the area that the zone of any helper must overlap.
    pub fn run(&mut self, batch: &Batch, slices: &mut Slices) -> Area {
        let beside = |own: &Reach| batch.problem.region_beside(own.placement, batch.region);
        self.regions = batch.reaches.iter().map(beside).collect();
        self.helpers.iter_mut().for_each(Vec::clear);
        self.losses = batch.losses(slices);
        self.note_crowds(batch, slices);
        if !self.catalysts.holds(&self.crowded.padded(batch.problem.widest)) {
            self.losses.fill(None);
            self.crowded = Area::default();
        }
        self.crowded.clone()
    }

    /// Makes the placement a helper of those of the lanes that it could save.
    #[inline]
    pub fn offer(&mut self, last: Placement, lanes: Lanes, batch: &Batch) {
        let Problem { shapes, .. } = batch.problem;
        if !last.zone_area(shapes).overlaps(&self.crowded) {
            return;
        }
        let shape = &shapes[last.shape];
        let [one, two] = &self.crowds;
        let lanes =
            lanes & (one.any_of(&shape.rim[0], last.at) | two.any_of(&shape.rim[1], last.at));
        if lanes == Lanes::NONE {
            return;
        }
        let taken = |cells: &[Cell]| self.catalysts.any_of(cells, last.at);
        let lanes =
            lanes & !(taken(&shape.rim[0]) | taken(&shape.rim[1]) | taken(&shape.cell_list));
        let bounds = last.bounds(shapes);
        lanes.for_each(|lane| {
            if self.regions[lane].encloses(&bounds)
                && !batch.problem.clash(batch.reaches[lane].placement, last)
            {
                self.helpers[lane].push(last);
            }
        });
    }

    fn note_crowds(&mut self, batch: &Batch, slices: &mut Slices) {
        let Problem { shapes, deadlines, .. } = batch.problem;
        self.crowded = Area::default();
        let centre = batch.load(slices);
        self.crowds.iter_mut().chain([&mut self.catalysts]).for_each(|grid| grid.reset(centre));
        let Some(end) = self.losses.iter().flatten().map(|loss| loss.time).max() else { return };
        for (lane, Reach { placement, .. }) in batch.reaches.iter().enumerate() {
            placement.add_to(&mut self.catalysts, lane, shapes);
        }

        let end = end.min(deadlines.disturbed_by);
        let mut cones = Vec::new();
        for time in batch.reaches[0].moment.time..end {
            let begun = batch.reaches.partition_point(|own| own.moment.time <= time);
            let near = slices.used().padded(1);
            cones.clear();
            cones.extend(self.losses[..begun].iter().enumerate().filter_map(|(lane, loss)| {
                let cone = loss.as_ref().filter(|loss| time < loss.time)?.cone(time, shapes);
                let cone = cone.intersection(&self.regions[lane].padded(1)).intersection(&near);
                (!cone.is_empty()).then_some((lane, cone))
            }));
            self.crowded = self.crowded.union(&slices.note_crowds(&cones, &mut self.crowds));
            slices.step(Some(&batch.region.padded((end - time).into())));
        }
    }
}

impl Batch<'_> {
    /// Until it is reached a catalyst makes no difference, so all can start with the first. Returns the centre.
    fn load(&self, slices: &mut Slices) -> Cell {
        let cells = &self.reaches[0].moment.cells;
        slices.reset(cells.bounds().centre());
        slices.add(cells, cells.bounds(), (0, 0), !Lanes::NONE);
        let shapes = &self.problem.shapes;
        // An earlier catalyst is looked at even where nothing is left of it.
        for own in self.placed {
            slices.room_for(&own.bounds(shapes));
        }
        for (lane, Reach { placement, .. }) in self.reaches.iter().enumerate() {
            if let Some(grid) = slices.room_for(&placement.bounds(shapes)) {
                placement.add_to(grid, lane, shapes);
            }
        }
        cells.bounds().centre()
    }

    fn losses(&self, slices: &mut Slices) -> Vec<Option<Loss>> {
        let Self { problem, placed, reaches, .. } = *self;
        self.load(slices);
        let mut healths = Vec::from_iter(reaches.iter().map(|own| own.moment.healths));
        let (mut losses, mut open) = (vec![None; reaches.len()], Lanes::range(0..reaches.len()));
        let mut time = reaches[0].moment.time;
        while open != Lanes::NONE && time < problem.deadlines.end() && slices.step(None) {
            time += 1;
            let intact =
                |own: &Placement| problem.shapes[own.shape].intact_lanes(own.at, slices.cells());
            let earlier = Vec::from_iter(placed.iter().map(intact));
            let begun = reaches.partition_point(|own| own.moment.time < time);
            (open & Lanes::range(0..begun)).for_each(|lane| {
                let (Reach { moment, placement }, mut have_recovered) = (reaches[lane], true);
                let is_own_intact = placement.is_intact_in(slices.cells(), lane, &problem.shapes);
                for (index, health) in healths[lane][..=placed.len()].iter_mut().enumerate() {
                    let catalyst = placed.get(index).copied().unwrap_or(placement);
                    let is_intact =
                        earlier.get(index).map_or(is_own_intact, |lanes| lanes.has(lane));
                    *health = problem.next_health(catalyst, *health, time, is_intact);
                    have_recovered &= matches!(health, Health::Recovered { .. });
                    if let Health::Lost { since } = *health {
                        let loss = Loss { catalyst, since, time };
                        losses[lane] = loss.binds(moment.time, problem.deadlines).then_some(loss);
                        open.toggle(lane);
                        break;
                    }
                }
                if have_recovered {
                    open.toggle(lane);
                }
            });
        }
        losses
    }
}
