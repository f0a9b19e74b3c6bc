//! The known gliders: which are on the tiles, which will arrive in a hot sector, and which will meet.
//!
//! The agenda of *arrivals* says when to look at a free glider again. Before a glider enters a hot sector, either
//! it or a glider ahead of it in its lane comes due. Whenever a glider is due, the one behind it gets its time. So a
//! sector that turns hot need only alert the foremost glider of each lane, however long the stream is.
//!
//! Of any two gliders that will come near each other, at least one is due on the agenda of *meetings* in good time.

use rustc_hash::FxHashSet;

use super::agenda::Agenda;
use super::glider::{Glider, Heading, QUARTERS};
use super::lines::{Line, Lines};
use super::sectors::{SPAN, Sector, Sectors};
use crate::base::geometry::Coord;
use crate::engine::tiles::TileCell;

/// Two gliders share no neighbouring cell if their centres are more quarters apart than this, in rows or in
/// columns. That is four cells between the middles of their boxes, and three quarters for the wobble.
const NEAR: Coord = 4 * QUARTERS + 3;

/// Nor do they if their lanes are further apart than this. Each keeps to four diagonals, and cells with a common
/// neighbour are at most four diagonals apart.
const NEAR_LANES: Coord = 7 * QUARTERS;

/// No cell of a glider is more quarters from its centre than this.
const RADIUS: Coord = 2 * QUARTERS;

pub struct Traffic {
    all: Lines,
    /// Those that the tiles hold. The others are free.
    grounded: FxHashSet<Glider>,
    arrivals: Agenda,
    meetings: Agenda,
    /// How many generations before a meeting it must be known.
    notice: u64,
}

impl Traffic {
    pub fn new(notice: u64) -> Self {
        let (all, grounded, arrivals, meetings) = Default::default();
        Self { all, grounded, arrivals, meetings, notice }
    }

    pub fn len(&self) -> usize {
        self.all.len()
    }

    pub fn free_count(&self) -> usize {
        self.all.len() - self.grounded.len()
    }

    pub fn free(&self) -> impl Iterator<Item = Glider> {
        self.all.iter().filter(|glider| self.is_free(glider))
    }

    /// Whether a free glider has a cell there.
    pub fn covers(&self, cell: TileCell, now: u64) -> bool {
        Heading::all().into_iter().any(|heading| {
            let (row, col) = heading.mirror(cell);
            let [row, col] = [row, col].map(|cells| cells * QUARTERS - Coord::from(now));
            self.all.in_use(Line::Row, heading, row - RADIUS..=row + RADIUS).any(|line| {
                let near = self.all.up_to(Line::Row, heading, line, col + RADIUS);
                near.take_while(|glider| glider.col >= col - RADIUS)
                    .any(|glider| self.is_free(&glider) && glider.cells(now).contains(&cell))
            })
        })
    }

    /// Until then no glider arrives, and no meeting needs notice.
    pub fn quiet_until(&self) -> u64 {
        let times = [&self.arrivals, &self.meetings].map(Agenda::first_time);
        times.into_iter().flatten().min().unwrap_or(u64::MAX)
    }

    /// These are the gliders on the tiles now. Any other that was there is forgotten.
    pub fn set_grounded(&mut self, gliders: FxHashSet<Glider>, now: u64) {
        let before = std::mem::replace(&mut self.grounded, gliders);
        for &gone in before.difference(&self.grounded) {
            self.all.remove(gone);
            self.meetings.set(gone, None);
        }
        for &new in self.grounded.difference(&before) {
            self.all.insert(new);
            self.meetings.set(new, self.meeting_notice(new, now));
        }
    }

    /// Makes the sector busy wherever two gliders are about to meet.
    pub fn announce_meetings(&mut self, sectors: &mut Sectors, now: u64) {
        while let Some(glider) = self.meetings.pop_due(now) {
            let due = self.meeting_notice(glider, now);
            if due.is_some_and(|due| due <= now) {
                sectors.make_busy(glider.sector(now));
            }
            // It may come through the meeting, and have another.
            self.meetings.set(glider, due.map(|due| due.max(now + 1)));
        }
    }

    /// Frees the gliders that are in no hot sector, and returns them.
    pub fn lift(&mut self, sectors: &Sectors, now: u64) -> Vec<Glider> {
        let lifted =
            Vec::from_iter(self.grounded.extract_if(|glider| !sectors.is_hot(glider.sector(now))));
        for &glider in &lifted {
            self.arrivals.set(glider, sectors.arrival(glider, now));
        }
        lifted
    }

    /// Grounds the free gliders that are in a hot sector, and returns them.
    pub fn land(&mut self, sectors: &mut Sectors, now: u64) -> Vec<Glider> {
        while let Some(sector) = sectors.pop_newly_hot() {
            for glider in self.foremost_bound_for(sector, now) {
                self.arrivals.set(glider, sectors.arrival(glider, now));
            }
        }
        let mut landed = Vec::new();
        while let Some(glider) = self.arrivals.pop_due(now) {
            if sectors.is_hot(glider.sector(now)) {
                self.grounded.insert(glider);
                landed.push(glider);
            } else {
                self.arrivals.set(glider, sectors.arrival(glider, now + 1));
            }
            let (lane, ahead) = Line::Lane.place_of(glider);
            if let Some(next) = self.foremost_free(glider.heading, lane, ahead - 1) {
                self.arrivals.set(next, sectors.arrival(next, now));
            }
        }
        landed
    }

    fn is_free(&self, glider: &Glider) -> bool {
        !self.grounded.contains(glider)
    }

    fn foremost_free(&self, heading: Heading, lane: Coord, limit: Coord) -> Option<Glider> {
        self.all.up_to(Line::Lane, heading, lane, limit).find(|glider| self.is_free(glider))
    }

    /// In each lane that crosses the sector, the first free glider that has not left it behind.
    fn foremost_bound_for(&self, sector: Sector, now: u64) -> Vec<Glider> {
        let mut gliders = Vec::new();
        for heading in Heading::all() {
            let (row, col) = heading.mirror(sector);
            let [bottom, right] = [row, col].map(|sectors| Coord::from(sectors + 1) * SPAN);
            let lanes = bottom - right - SPAN + 1..=bottom - right + SPAN - 1;
            gliders.extend(self.all.in_use(Line::Lane, heading, lanes).filter_map(|lane| {
                self.foremost_free(heading, lane, bottom.min(right + lane) - 1 - Coord::from(now))
            }));
        }
        gliders
    }

    /// When notice must be taken of the glider's next meeting.
    fn meeting_notice(&self, glider: Glider, now: u64) -> Option<u64> {
        let Heading { is_north, is_west } = glider.heading;
        // Gliders that cross keep their distance in rows, or in columns. Opposite ones keep their lanes.
        let others = [
            (Line::Row, Heading { is_north, is_west: !is_west }, 1, NEAR),
            (Line::Column, Heading { is_north: !is_north, is_west }, 1, NEAR),
            (Line::Lane, Heading { is_north: !is_north, is_west: !is_west }, -1, NEAR_LANES),
        ];
        let times = others.into_iter().flat_map(|(kind, heading, sign, width)| {
            let (line, ahead) = kind.place_of(glider);
            // Along the line the other is seen in a mirror, and the gap closes by two quarters a generation.
            let gap_at_first = move |other: Glider| !kind.place_of(other).1 - ahead;
            let not_past = !(ahead + 2 * Coord::from(now) - NEAR);
            let lines = self.all.in_use(kind, heading, sign * line - width..=sign * line + width);
            lines
                .filter_map(move |line| self.all.up_to(kind, heading, line, not_past).next())
                .map(move |other| (gap_at_first(other) - NEAR) / 2)
        });
        (times.min()? - Coord::from(self.notice)).max(0).try_into().ok()
    }
}
