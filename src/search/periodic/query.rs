//! What the user is looking for, and the boxes that must be searched for it.

use std::path::PathBuf;

use serde_json::json;

use super::comparisons::Freedom;
use super::glide::Glide;
use super::symmetry::{Placement, Symmetry};
use super::variables::Frame;
use crate::base::error::{Result, bail};
use crate::base::geometry::{Cell, Orientation, Size};
use crate::rule::{NextStates, Rule};
use crate::search::checkpoint::{self, Options};

pub struct PeriodicQuery {
    /// Every phase lies within this box, whose top left cell is (0, 0).
    pub size: Size,
    pub period: i64,
    pub displacement: Cell,
    pub symmetry: Symmetry,
    /// Whether it is its own mirror image after half a period.
    pub glide: bool,
    /// Whether the cells on its axes of symmetry stay dead.
    pub gutter: bool,
    pub rule: Rule,
    /// Of the first phase.
    pub max_population: Option<u64>,
    pub known: Vec<KnownCell>,
    /// The cells that are the same in every phase.
    pub stable: Vec<Cell>,
    pub count: u64,
    pub checkpoint: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct KnownCell {
    pub generation: i64,
    pub at: Cell,
    pub is_alive: bool,
}

impl PeriodicQuery {
    /// For one still life in Conway's Life.
    pub fn new(size: Size) -> Self {
        Self {
            size,
            period: 1,
            displacement: (0, 0),
            symmetry: Symmetry::NONE,
            glide: false,
            gutter: false,
            rule: Rule::LIFE,
            max_population: None,
            known: Vec::new(),
            stable: Vec::new(),
            count: 1,
            checkpoint: None,
        }
    }

    /// Refuses options that no pattern could meet, in any box.
    pub(in crate::search) fn check_pattern(&self) -> Result<()> {
        let Self { period, displacement, ref rule, symmetry: Symmetry { name, .. }, .. } = *self;
        if period < 1 {
            bail!("`period` must be at least 1, not {period}");
        }
        if self.count == 0 {
            bail!("`count` must be at least 1, since [] would claim that there is no such pattern");
        }
        if rule.strobes() && period % 2 == 1 {
            bail!("the background of {rule} strobes, so every period is even, and not {period}");
        }
        if !self.stable.is_empty() && displacement != (0, 0) {
            bail!("`stable` is for oscillators, since a ship leaves every cell behind");
        }
        if self.gutter && !self.symmetry.allows_gutter() {
            bail!(
                "a gutter is a line of cells in which the pattern is mirrored, and {name} has none; try D2_+1"
            );
        }
        if self.glide {
            let flip = Glide::flip_for(period, displacement)?;
            if self.gutter || !self.symmetry.is_none() {
                bail!(
                    "a ship with `glide` has no other symmetry, so leave out `symmetry` and `gutter`"
                );
            } else if !rule.symmetries().contains(&flip) {
                bail!("the rule {rule} does not keep a mirror image in this ship's line of travel");
            } else if rule.strobes() && period % 4 != 0 {
                bail!(
                    "the background of {rule} strobes, so half the period of a glide must be even too"
                );
            }
        }
        Ok(())
    }

    pub(super) fn check(&self) -> Result<()> {
        let Self { size, period, .. } = *self;
        if size.rows < 1 || size.cols < 1 {
            bail!("a box needs at least 1 row and 1 column, not {size}");
        }
        self.check_pattern()?;
        for &KnownCell { generation, at: at @ (row, col), .. } in &self.known {
            if !size.contains(at) {
                bail!(
                    "the known cell ({row}, {col}) is outside the box: rows are 0 to {} and columns 0 to {}",
                    size.rows - 1,
                    size.cols - 1
                );
            } else if !(0..period).contains(&generation) {
                bail!(
                    "the known cell ({row}, {col}) is in generation {generation}, but the period has generations 0 to {}",
                    period - 1
                );
            }
        }
        let mut known = self.known.clone();
        known.sort_unstable();
        let clash =
            |[a, b]: &&[KnownCell; 2]| (a.generation, a.at) == (b.generation, b.at) && a != b;
        if let Some([KnownCell { at: (row, col), .. }, _]) = known.array_windows().find(clash) {
            bail!("the known cell ({row}, {col}) is given both as alive and as dead");
        }
        Ok(())
    }

    /// All of them, since the `count` decides which branches may be dropped.
    pub(super) fn options(&self, tables: &[NextStates]) -> Options {
        let Self { size, period, displacement, glide, gutter, max_population, count, .. } = *self;
        let known =
            self.known.iter().map(|cell| (cell.generation, cell.at.0, cell.at.1, cell.is_alive));
        let others = json!({
            "rows": size.rows,
            "cols": size.cols,
            "period": period,
            "displacement": displacement,
            "symmetry": self.symmetry.name,
            "glide": glide,
            "gutter": gutter,
            "max_population": max_population,
            "known": Vec::from_iter(known),
            "stable": self.stable,
            "count": count,
        });
        checkpoint::options(&self.rule, tables, others)
    }

    /// Whether the options say nothing of where in the box the pattern is.
    fn can_move(&self) -> bool {
        self.known.is_empty() && self.stable.is_empty()
    }

    pub(super) fn freedom(&self) -> Freedom<'_> {
        let can_move = self.can_move();
        Freedom {
            can_move,
            can_advance: can_move && self.max_population.is_none() && !self.rule.strobes(),
            orientations: match can_move && !self.glide {
                true => self.rule.symmetries(),
                false => &[Orientation::IDENTITY],
            },
        }
    }

    /// Small squares come before the whole box. They cost little beside it, and what is found in them
    /// is found soon and is compact.
    pub(super) fn frames(&self) -> Result<Vec<Frame>> {
        let placements = self.placements()?;
        let largest_square =
            if self.can_move() { self.size.rows.min(self.size.cols) - 2 } else { 0 };
        let squares =
            (3..=largest_square).rev().step_by(2).map(|side| Size { rows: side, cols: side });
        let mut sizes = Vec::from_iter([self.size].into_iter().chain(squares));
        sizes.reverse();
        let Self { period, displacement, gutter, .. } = *self;
        let flip = self.glide.then(|| Glide::flip_for(period, displacement)).transpose()?;
        let mut frames = Vec::new();
        for (size, placement) in
            sizes.into_iter().flat_map(|size| placements.iter().map(move |way| (size, way)))
        {
            let (size, symmetries) = (placement.largest_box(size), placement.orientations());
            let frame = Frame { size, period, displacement, symmetries, gutter, glide: None };
            match flip {
                _ if size.rows < 1 || size.cols < 1 => {}
                None => frames.push(frame),
                Some(flip) => {
                    let glides = Glide::all_in(size, flip, displacement, self.can_move());
                    frames.extend(
                        glides
                            .into_iter()
                            .map(|glide| Frame { glide: Some(glide), ..frame.clone() }),
                    );
                }
            }
        }
        Ok(frames)
    }

    /// The ways in which the symmetry can lie, given all else that is asked for.
    fn placements(&self) -> Result<Vec<&'static Placement>> {
        let Self { size, ref rule, displacement: (down, across), .. } = *self;
        let needs_mirror = self.gutter && self.symmetry.name == Symmetry::NONE.name;
        let Symmetry { name, placements } = match needs_mirror {
            true if down != 0 && across != 0 => "D2_x".parse()?,
            true => "D2_+1".parse()?,
            false => self.symmetry,
        };
        let mut placements = Vec::from_iter(placements);
        placements
            .retain(|way| way.orientations().iter().all(|turn| rule.symmetries().contains(turn)));
        if placements.is_empty() {
            bail!("the rule {rule} does not keep the symmetry {name}");
        }
        let keeps_heading = |turn: &Orientation| turn.apply((down, across)) == (down, across);
        placements.retain(|way| way.orientations().iter().all(keeps_heading));
        if placements.is_empty() {
            bail!(
                "a ship that moves [{down}, {across}] cannot have the symmetry {name}: it can only be mirrored in its line of travel"
            );
        }
        if !self.can_move() {
            let fitting = placements[0].largest_box(size);
            placements.retain(|way| way.largest_box(size) == size);
            if placements.is_empty() {
                bail!(
                    "with known or stable cells the symmetry is about the centre of the box, so {name} needs a box such as {fitting}, not {size}"
                );
            }
        } else if size.rows == size.cols && rule.symmetries() == Orientation::OF_SQUARE {
            // The second way is the first, turned.
            placements.truncate(1);
        }
        Ok(placements)
    }
}
