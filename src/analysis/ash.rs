//! Guessing at ash: taking a pattern apart into still lifes, oscillators and ships.

use super::cells::{Clusters, LiveCell, UnionFind, World, clusters_in, for_each_near_pair};
use super::certificate::{Certificate, Flaw, Proof};
use super::effort::Effort;
use super::objects::Body;
use super::work::Work;
use crate::base::error::Result;
use crate::base::geometry::{Coord, Rect};

/// Ordinary ash has no longer period.
pub const LONGEST_PERIOD_OF_ASH: u64 = 60;

/// How hard to look for bodies.
pub struct BodyFinder<'a> {
    pub world: &'a World,
    pub longest_period: u64,
    /// A piece that does not recur alone may be part of a larger oscillator. So it is tried together
    /// with what lies round it, out to this many times the rule's range.
    pub widest_gap: Coord,
}

pub enum Ash {
    Proved(Proof),
    /// There is nothing but bodies, and two of them meet after that many generations.
    Meeting(Coord),
    Unfinished,
}

#[derive(Clone, Default)]
pub struct Inventory {
    /// No two of one velocity are ever in contact.
    pub bodies: Vec<Body>,
    /// The clusters of cells, each in reading order, that do not recur alone.
    pub loose: Vec<Vec<LiveCell>>,
}

enum Piece {
    Body(Body),
    Loose(Vec<LiveCell>),
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Merger {
    /// Of bodies that have one velocity and touch.
    Touching,
    /// Of loose pieces with anything. It is undone where the whole does not recur.
    AroundLoose,
}

impl BodyFinder<'_> {
    /// The cells are in reading order.
    pub fn prove(&self, cells: &[LiveCell], work: &mut Work) -> Result<Ash> {
        self.prove_of(cells, &clusters_in(self.world, cells, work.control)?, work)
    }

    /// As `prove`, for cells in any order whose clusters are at hand.
    pub fn prove_of(
        &self,
        cells: &[LiveCell],
        clusters: &Clusters,
        work: &mut Work,
    ) -> Result<Ash> {
        let check = |bodies, work: &Work| {
            let certificate = Certificate { bodies, machines: Vec::new() };
            match Proof::check(certificate, cells, self.world, &mut Effort::new(0), work.control) {
                Ok(proof) => Ok(Ash::Proved(proof)),
                Err(Flaw::Meeting(time)) => Ok(Ash::Meeting(time)),
                Err(Flaw::Error(error)) => Err(error),
                Err(_) => Ok(Ash::Unfinished),
            }
        };
        // Mostly each cluster is a body that touches no other.
        let pieces = self.pieces(clusters, work)?;
        if !pieces.iter().any(Piece::is_loose) {
            let mut bodies = Vec::with_capacity(pieces.len());
            bodies.extend(pieces.iter().filter_map(Piece::body).cloned());
            match check(bodies, work)? {
                Ash::Unfinished => {}
                ash => return Ok(ash),
            }
        }
        let inventory = self.gather(pieces, work)?;
        if inventory.loose.is_empty() { check(inventory.bodies, work) } else { Ok(Ash::Unfinished) }
    }

    /// The cells are in reading order.
    pub fn take_apart(&self, cells: &[LiveCell], work: &mut Work) -> Result<Inventory> {
        let pieces = self.pieces(&clusters_in(self.world, cells, work.control)?, work)?;
        self.gather(pieces, work)
    }

    /// Makes one body of any that travel in touch.
    pub fn join_touching(&self, bodies: Vec<Body>, work: &mut Work) -> Result<Inventory> {
        self.gather(bodies.into_iter().map(Piece::Body).collect(), work)
    }

    /// The cells, in reading order, as one body.
    pub fn body(&self, cells: &[LiveCell], work: &mut Work) -> Result<Option<Body>> {
        work.cache.body(cells, self.world, self.longest_period, &mut work.effort, work.control)
    }

    fn pieces(&self, clusters: &Clusters, work: &mut Work) -> Result<Vec<Piece>> {
        let mut pieces = Vec::with_capacity(clusters.iter().len());
        for cells in clusters.iter() {
            pieces.push(self.piece(cells, work)?);
        }
        Ok(pieces)
    }

    fn gather(&self, mut pieces: Vec<Piece>, work: &mut Work) -> Result<Inventory> {
        let contact = Coord::from(self.world.contact());
        let (mut gap, widest) = (contact, self.widest_gap * contact / 2);
        // The number of pieces when bodies that touch were last joined.
        let mut count = usize::MAX;
        loop {
            while pieces.len() < count {
                count = pieces.len();
                pieces = self.merge(pieces, contact, Merger::Touching, work)?;
            }
            if gap > widest || work.effort.left() == 0 || !pieces.iter().any(Piece::is_loose) {
                break;
            }
            pieces = self.merge(pieces, gap, Merger::AroundLoose, work)?;
            gap += (gap / 2).max(2);
        }
        let mut inventory = Inventory::default();
        for piece in pieces {
            match piece {
                Piece::Body(body) => inventory.bodies.push(body),
                Piece::Loose(cells) => inventory.loose.push(cells),
            }
        }
        Ok(inventory)
    }

    fn piece(&self, cells: &[LiveCell], work: &mut Work) -> Result<Piece> {
        Ok(self.body(cells, work)?.map_or_else(|| Piece::Loose(cells.to_vec()), Piece::Body))
    }

    /// Joins pieces that are within `gap` cells.
    fn merge(
        &self,
        pieces: Vec<Piece>,
        gap: Coord,
        merger: Merger,
        work: &mut Work,
    ) -> Result<Vec<Piece>> {
        let bounds = |index: usize| pieces[index].bounds(self.world);
        let (mut groups, mut any_joined) = (UnionFind::new(pieces.len()), false);
        let is_final = merger == Merger::Touching;
        let matters = |index: usize| is_final || pieces[index].is_loose();
        for_each_near_pair(pieces.len(), bounds, matters, gap, work.control, |a, b| {
            any_joined |= groups.root(a) != groups.root(b)
                && (!is_final || Piece::travel_in_contact(&pieces[a], &pieces[b]))
                && groups.join(a, b);
        })?;
        if !any_joined {
            return Ok(pieces);
        }
        let mut merged = Vec::with_capacity(pieces.len());
        for mut set in groups.sets(pieces.into_iter().enumerate()) {
            if set.len() > 1 {
                let mut cells = Vec::new();
                set.iter().for_each(|piece| piece.add_cells_to(&mut cells));
                cells.sort_unstable();
                let whole = self.piece(&cells, work)?;
                if is_final || !whole.is_loose() {
                    set = vec![whole];
                }
            }
            merged.append(&mut set);
        }
        Ok(merged)
    }
}

impl Piece {
    fn is_loose(&self) -> bool {
        matches!(self, Self::Loose(_))
    }

    fn body(&self) -> Option<&Body> {
        match self {
            Self::Body(body) => Some(body),
            Self::Loose(_) => None,
        }
    }

    fn bounds(&self, world: &World) -> Rect {
        match self {
            Self::Body(body) => body.bounds(),
            Self::Loose(cells) => world.bounds(cells),
        }
    }

    fn add_cells_to(&self, all: &mut Vec<LiveCell>) {
        match self {
            Self::Body(body) => all.extend(body.cells_at(0)),
            Self::Loose(cells) => all.extend(cells),
        }
    }

    fn travel_in_contact(a: &Self, b: &Self) -> bool {
        matches!((a, b), (Self::Body(a), Self::Body(b)) if a.travels_in_touch(b))
    }
}
