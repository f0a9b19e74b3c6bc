//! Where the soups of a census come from.

use std::fmt;

use super::soup::Symmetry;
use crate::analysis::{DEFAULT_LIMIT, Limits};
use crate::base::control::Control;
use crate::base::english;
use crate::base::error::{Result, bail};
use crate::base::geometry::Cell;
use crate::board::Board;
use crate::engine::Layers;
use crate::rule::{Lattice, Law, Rule};
use crate::topology::Space;

/// With an index, this is all that it takes to make a soup and run it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Source {
    pub root: String,
    pub symmetry: Symmetry,
    pub rule: Rule,
    pub limits: SoupLimits,
}

/// Those limits of an analysis that give the same on every machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SoupLimits {
    pub generations: u64,
    pub population: Option<u64>,
}

impl Default for SoupLimits {
    fn default() -> Self {
        Self { generations: DEFAULT_LIMIT, population: None }
    }
}

impl From<SoupLimits> for Limits {
    fn from(limits: SoupLimits) -> Self {
        Self { population: limits.population.map(u128::from), ..Self::of(limits.generations) }
    }
}

impl fmt::Display for SoupLimits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "max_generations {}", self.generations)?;
        self.population.iter().try_for_each(|most| write!(f, " with max_population {most}"))
    }
}

impl Default for Source {
    fn default() -> Self {
        Self {
            root: "lifelab".to_owned(),
            symmetry: Symmetry::C1,
            rule: Rule::LIFE,
            limits: SoupLimits::default(),
        }
    }
}

impl Source {
    /// On the plane.
    pub fn soup(&self, index: u64, control: &Control) -> Result<Board> {
        let mut cells = Vec::new();
        self.symmetry.fill(&self.root, index, &self.rule, &mut cells);
        let layers = Layers::from_cells(cells.into_iter().map(|cell| (cell, 1)));
        Board::empty(Space::Plane, &self.rule).with_cells(layers, control)
    }

    /// Refuses soups of which a census would make no sense.
    pub fn check(&self) -> Result<()> {
        let Self { root, symmetry, rule, limits } = self;
        if root.contains(char::is_control) {
            bail!("a root must be one line of plain text, which {root:?} is not");
        }
        if !self.keeps_symmetry() {
            let fits = |&symmetry: &Symmetry| Self { symmetry, ..self.clone() }.keeps_symmetry();
            let fitting = Symmetry::ALL.into_iter().filter(fits).map(|each| each.to_string());
            bail!(
                "a {symmetry} soup would not stay symmetric under {rule}: use {}",
                english::listed(Vec::from_iter(fitting), "or")
            );
        }
        if i64::try_from(limits.generations.max(limits.population.unwrap_or(0))).is_err() {
            bail!("a limit must be at most {}", i64::MAX);
        }
        Ok(())
    }

    /// Refuses soups that would all take long to reach the default limits.
    pub fn check_can_settle(&self) -> Result<()> {
        if is_born_at_corners(&self.rule) && self.limits == SoupLimits::default() {
            bail!(
                "under {} one neighbour at a corner gives birth, so every soup spreads for ever \
                 and leaves nothing to count",
                self.rule
            );
        }
        Ok(())
    }

    /// Refuses to mix these soups with others.
    pub fn check_same(&self, other: &Self) -> Result<()> {
        if self.root != other.root {
            bail!("the roots differ: {:?} and {:?}", self.root, other.root);
        } else if self.symmetry != other.symmetry {
            bail!("the symmetries differ: {} and {}", self.symmetry, other.symmetry);
        } else if self.rule != other.rule {
            bail!("the rules differ: {} and {}", self.rule, other.rule);
        } else if self.limits != other.limits {
            bail!("the limits differ: {}, and {}", self.limits, other.limits);
        }
        Ok(())
    }

    fn keeps_symmetry(&self) -> bool {
        let Self { symmetry, rule, .. } = self;
        // Among triangles, a cell and its image in a symmetric soup could point different ways.
        symmetry.needed_of(rule).all(|orientation| {
            rule.lattice() != Lattice::Triangular && rule.symmetries().contains(&orientation)
        })
    }
}

/// Whether the rule has B1c, in Hensel's notation.
fn is_born_at_corners(rule: &Rule) -> bool {
    let gives_birth = |corner: Cell| rule.next_state(0, (0, 0), |at| u8::from(at == corner)) == 1;
    matches!(rule.law(), Law::LifeLike { .. } | Law::Square(_))
        && !rule.has_b0()
        && [(-1, -1), (-1, 1), (1, -1), (1, 1)].into_iter().all(gives_birth)
}
