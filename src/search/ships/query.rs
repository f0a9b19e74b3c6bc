//! What the user is looking for, and the strips that must be searched for it.

use std::path::PathBuf;

use serde_json::json;

use super::sequence::Movement;
use super::strip::{Mirror, Strip};
use crate::base::error::{Result, bail};
use crate::base::geometry::{Cell, Orientation};
use crate::rule::{NextStates, Rule};
use crate::search::checkpoint::{self, Options};
use crate::search::periodic::{Length, PeriodicQuery, Symmetry};

/// A row has at most this many cells, or a symmetric one in each half.
const WIDEST: u32 = 14;

/// No search with a longer period could end.
const LONGEST_PERIOD: i64 = 1000;

pub struct ShipQuery {
    /// All phases together are at most this wide, across the line of travel.
    pub width: i64,
    pub period: i64,
    /// One of its parts is 0, and the other is not.
    pub displacement: Cell,
    pub symmetry: Symmetry,
    pub glide: bool,
    pub gutter: bool,
    pub rule: Rule,
    pub count: u64,
    pub checkpoint: Option<PathBuf>,
}

#[derive(Clone, Copy)]
pub(super) struct StripSearch {
    pub strip: Strip,
    /// Whether a later strip holds all its ships, so that one of them is enough.
    pub is_trial: bool,
}

impl ShipQuery {
    /// The same as the query for a box, but for the box's length.
    pub fn without_length(query: PeriodicQuery) -> Result<Self> {
        let PeriodicQuery { size, period, displacement, symmetry, glide, gutter, count, .. } =
            query;
        query.check_pattern()?;
        let (width, length) = match displacement {
            (down, 0) if down != 0 => (size.cols, "rows"),
            (0, across) if across != 0 => (size.rows, "cols"),
            _ => bail!(
                "only a ship that moves along the rows or the columns may have any length: give both `rows` and `cols`"
            ),
        };
        for (name, is_given) in
            [("known", !query.known.is_empty()), ("max_population", query.max_population.is_some())]
        {
            if is_given {
                bail!("`{name}` needs a box: give `{length}` too");
            }
        }
        let PeriodicQuery { rule, checkpoint, .. } = query;
        Ok(Self { width, period, displacement, symmetry, glide, gutter, rule, count, checkpoint })
    }

    /// The search is for a ship that goes up. This turns it to go where it should.
    pub(super) fn heading(&self) -> Orientation {
        let (down, across) = self.displacement;
        let heads_there =
            |turn: &Orientation| turn.apply((-1, 0)) == (down.signum(), across.signum());
        Orientation::OF_SQUARE.into_iter().find(heads_there).unwrap_or(Orientation::IDENTITY)
    }

    /// The flip in the line of travel.
    fn flip(&self) -> Orientation {
        if self.displacement.1 == 0 { Orientation::FLIP_COLS } else { Orientation::FLIP_ROWS }
    }

    pub(super) fn rule_has_mirror(&self) -> bool {
        self.rule.symmetries().contains(&self.flip())
    }

    /// `None` if it would be faster than light.
    pub(super) fn movement(&self) -> Result<Option<Movement>> {
        if self.period > LONGEST_PERIOD {
            bail!(
                "a search for any length takes a period up to {LONGEST_PERIOD}, not {}",
                self.period
            );
        }
        let (down, across) = self.displacement;
        let (period, distance) = (self.period as u64, down.unsigned_abs() + across.unsigned_abs());
        Ok((distance <= period).then(|| Movement {
            period: period as usize,
            distance: distance as usize,
            glides: self.glide,
            strobes: self.rule.strobes(),
        }))
    }

    /// Narrow strips come first. They cost little beside the widest, and where ships abound they give one at once.
    pub(super) fn strip_searches(&self) -> Result<Vec<StripSearch>> {
        let (full, name) = (self.width, self.symmetry.name);
        if full < 1 {
            bail!("a ship needs a width of at least 1, not {full}");
        }
        let (mirror, width, widest) =
            match (self.symmetry.is_none(), self.symmetry.across_lone_mirror()) {
                (true, _) | (_, Some(Length::Odd)) if self.gutter => {
                    (Mirror::Gutter, (full - 1) / 2, 2 * WIDEST + 1)
                }
                (true, _) => (Mirror::None, full, WIDEST),
                (_, Some(Length::Odd)) => (Mirror::Odd, full - full / 2, 2 * WIDEST - 1),
                (_, Some(Length::Even)) => (Mirror::Even, full / 2, 2 * WIDEST),
                _ => bail!(
                    "a ship of any length can have the symmetry C1, D2_+1 or D2_+2, and not {name}"
                ),
            };
        if (mirror != Mirror::None || self.glide) && !self.rule_has_mirror() {
            bail!(
                "the rule {} does not keep a mirror image in this ship's line of travel",
                self.rule
            );
        }
        if width > WIDEST.into() {
            bail!(
                "a ship of any length with this symmetry may be up to {widest} cells wide, not {full}; for a wider one give both `rows` and `cols`"
            );
        }
        // The axis of a glide may be on a line of cells or between two, so that needs the two widest strips.
        let widths = (1..=width).filter(|own| self.glide || (width - own) % 2 == 0);
        let strip_search = |own: i64| StripSearch {
            strip: Strip { width: own as u32, mirror },
            is_trial: own + 1 < width,
        };
        Ok(widths.map(strip_search).collect())
    }

    /// A search goes the same way for any `count`, so that may change.
    pub(super) fn options(&self, tables: &[NextStates]) -> Options {
        let Self { width, period, displacement, glide, gutter, .. } = *self;
        let across = if displacement.1 == 0 { "cols" } else { "rows" };
        let others = json!({
            across: width,
            "period": period,
            "displacement": displacement,
            "symmetry": self.symmetry.name,
            "glide": glide,
            "gutter": gutter,
        });
        checkpoint::options(&self.rule, tables, others)
    }
}
