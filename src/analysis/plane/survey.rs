//! Taking a pattern apart into bodies.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::body::Body;
use super::overlap::for_each_near_pair;
use crate::analysis::Object;
use crate::analysis::clusters::clusters;
use crate::analysis::identify::objects_in;
use crate::analysis::orbit::Orbit;
use crate::analysis::union_find::UnionFind;
use crate::analysis::world::{LiveCell, World, moved};
use crate::control::Control;
use crate::error::Result;
use crate::geometry::{Cell, Coord, Rect};

/// After this many pieces have turned out not to recur, the rest are taken as loose without a try.
/// It keeps an attempt on a chaotic pattern short.
const MOST_FAILURES: usize = 400;

pub struct Survey<'a> {
    world: World,
    longest_period: u64,
    /// By shape, moved to the origin.
    known: FxHashMap<Vec<LiveCell>, Option<Body>>,
    failures: usize,
    control: &'a Control,
}

/// Some cells in reading order, and their body unless they are *loose*: they do not recur alone.
#[derive(Clone)]
struct Piece {
    cells: Vec<LiveCell>,
    body: Option<Body>,
}

impl Piece {
    fn bounds(&self, world: World) -> Rect {
        self.body.as_ref().map_or_else(|| world.bounds(&self.cells), Body::bounds)
    }
}

impl<'a> Survey<'a> {
    pub fn new(world: World, longest_period: u64, control: &'a Control) -> Self {
        Self { world, longest_period, known: FxHashMap::default(), failures: 0, control }
    }

    /// The bodies among these cells, and the clusters of cells that are left loose. No two bodies of one
    /// velocity are ever in contact. A loose piece is tried together with what lies round it, out to
    /// `widest` times the rule's range, because it may be part of a larger oscillator.
    pub fn take_apart(
        &mut self,
        cells: &[LiveCell],
        widest: Coord,
    ) -> Result<(Vec<Body>, Vec<Vec<LiveCell>>)> {
        let mut pieces = self
            .clusters(cells)?
            .into_iter()
            .map(|cells| self.piece(cells))
            .collect::<Result<Vec<_>>>()?;
        let contact = Coord::from(self.world.contact());
        let (mut gap, widest) = (contact, widest * contact / 2);
        loop {
            let count = pieces.len();
            pieces = self.merge(pieces, contact, Self::travel_in_contact, true)?;
            if pieces.len() < count {
                continue;
            } else if gap > widest
                || self.failures > MOST_FAILURES
                || pieces.iter().all(|piece| piece.body.is_some())
            {
                break;
            }
            pieces = self.merge(pieces, gap, |a, b| a.body.is_none() || b.body.is_none(), false)?;
            gap += (gap / 2).max(2);
        }
        let bodies = pieces.iter().filter_map(|piece| piece.body.clone()).collect();
        Ok((
            bodies,
            pieces
                .into_iter()
                .filter(|piece| piece.body.is_none())
                .map(|piece| piece.cells)
                .collect(),
        ))
    }

    /// The independent objects that these bodies consist of.
    pub fn objects(&self, bodies: &[Body]) -> Result<Vec<Object>> {
        let (mut known, mut objects) = (FxHashMap::default(), Vec::new());
        for body in bodies {
            let key = Rc::as_ptr(&body.orbit);
            if let std::collections::hash_map::Entry::Vacant(entry) = known.entry(key) {
                entry.insert(objects_in(&body.orbit, self.control)?);
            }
            objects.extend_from_slice(&known[&key]);
        }
        Ok(objects)
    }

    fn travel_in_contact(a: &Piece, b: &Piece) -> bool {
        matches!((&a.body, &b.body), (Some(a), Some(b)) if a.velocity == b.velocity && a.contact(b).is_some())
    }

    /// Sets of cells, each in reading order, of which no two have a neighbour in common.
    pub fn clusters(&self, cells: &[LiveCell]) -> Result<Vec<Vec<LiveCell>>> {
        // For a long range, blocks of cells are joined in place of single ones. So are rings round a tube.
        let (side, reach) =
            if self.world.contact() == 2 { (1, 2) } else { (self.world.contact(), 1) };
        let block = |cell: &LiveCell| {
            let corner = self.world.bounds(&[*cell]);
            ((corner.top as i64).div_euclid(side), (corner.left as i64).div_euclid(side))
        };
        let mut sorted = cells.to_vec();
        sorted.sort_by_key(block);
        let blocks = Vec::from_iter(sorted.chunk_by(|a, b| block(a) == block(b)));
        let positions = Vec::from_iter(blocks.iter().map(|cells| block(&cells[0])));
        let cells_in = |cluster: Vec<Cell>| {
            let indices =
                cluster.iter().filter_map(|position| positions.binary_search(position).ok());
            let mut cells = Vec::from_iter(indices.flat_map(|index| blocks[index].iter().copied()));
            cells.sort_unstable();
            cells
        };
        Ok(clusters(&positions, reach, Some, self.control)?.into_iter().map(cells_in).collect())
    }

    fn piece(&mut self, cells: Vec<LiveCell>) -> Result<Piece> {
        let origin = self.world.origin_near(cells[0].at);
        let shape = Vec::from_iter(moved(&cells, (-origin.0, -origin.1)));
        if !self.known.contains_key(&shape) && self.failures <= MOST_FAILURES {
            let body =
                Orbit::find(&shape, self.world, self.longest_period, self.control)?.map(Body::new);
            self.failures += usize::from(body.is_none());
            self.known.insert(shape.clone(), body);
        }
        let body = self.known.get(&shape).and_then(|body| Some(body.as_ref()?.at(origin)));
        Ok(Piece { cells, body })
    }

    /// Joins the pieces that are within `gap` cells and `belong` together. Unless that is `final`, it
    /// is undone where the whole does not recur.
    fn merge(
        &mut self,
        mut pieces: Vec<Piece>,
        gap: Coord,
        belong: fn(&Piece, &Piece) -> bool,
        is_final: bool,
    ) -> Result<Vec<Piece>> {
        pieces.sort_by_cached_key(|piece| piece.bounds(self.world).top);
        let bounds = Vec::from_iter(pieces.iter().map(|piece| piece.bounds(self.world)));
        let mut groups = UnionFind::new(pieces.len());
        for_each_near_pair(&bounds, gap, self.control, |a, b| {
            if belong(&pieces[a], &pieces[b]) {
                groups.join(a, b);
            }
        })?;
        let mut merged = Vec::new();
        for mut set in groups.sets(pieces.into_iter().enumerate()) {
            if set.len() > 1 {
                let mut cells =
                    Vec::from_iter(set.iter().flat_map(|piece| piece.cells.iter().copied()));
                cells.sort_unstable();
                let whole = self.piece(cells)?;
                if is_final || whole.body.is_some() {
                    set = vec![whole];
                }
            }
            merged.append(&mut set);
        }
        Ok(merged)
    }
}
