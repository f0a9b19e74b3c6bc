//! Which engine runs what. For each role the first row that fits is taken, except that all the learning
//! engines that fit take turns.

use super::arena::Arena;
use super::blocks::BlockRule;
use super::interface::{BoundedEngine, DirectEngine, Engine};
use super::narrow::Narrow;
use super::panels::Panels;
use super::parallel::Cores;
use super::patches::Patches;
use super::streams::{self, Streams};
use super::tiles::Tiles;
use super::{Kernel, hashlife};
use crate::rule::{Law, Rule};
use crate::topology::{Grid, Space};

pub struct Row {
    pub runs: fn(Space, &Rule) -> bool,
    pub role: Role,
}

/// What an engine is used for, and how it is started.
#[derive(Clone, Copy)]
pub enum Role {
    /// It holds a bounded board.
    Bounded(fn(Grid, &Rule) -> Box<dyn BoundedEngine>),
    /// It runs chaos on the plane or on a tube, at a steady cost for each generation.
    Direct(Direct),
    /// It is slow at first, and may then outrun the direct engine by any factor.
    Learning(StartLearning),
    /// It runs one small pattern after another, until each is calm.
    Soups(fn(Kernel) -> Arena),
}

#[derive(Clone, Copy)]
pub struct Direct {
    pub start: fn(Space, Kernel) -> Box<dyn DirectEngine>,
    /// An estimate of the memory for each leaf of a pattern.
    pub bytes_per_leaf: fn(&Rule) -> usize,
    /// A first guess at how much longer a generation takes than one of Life.
    pub slowness: fn(&Rule) -> f64,
}

pub type StartLearning = fn(&Rule, Cores) -> Box<dyn Engine>;

const TILES: Direct = Direct {
    start: |_, kernel| Box::new(Tiles::new(kernel)),
    bytes_per_leaf: |_| Tiles::BYTES_PER_LEAF,
    slowness: |rule| if is_life_like(rule) { 1.0 } else { 4.0 },
};

pub const ENGINES: [Row; 8] = [
    Row {
        runs: |space, rule| is_life_like(rule) && space.grid().is_some_and(Narrow::fits),
        role: Role::Bounded(|grid, _| Box::new(Narrow::new(grid))),
    },
    Row {
        runs: |space, rule| is_life_like(rule) && space.grid().is_some(),
        role: Role::Bounded(|grid, _| Box::new(Panels::new(grid))),
    },
    Row {
        runs: |space, _| space.grid().is_some(),
        role: Role::Bounded(|grid, rule| Box::new(Patches::new(Space::Grid(grid), rule))),
    },
    Row {
        runs: |space, rule| {
            space == Space::Plane && BlockRule::can_run(rule) && streams::flies_in(rule)
        },
        role: Role::Direct(Direct { start: |_, kernel| Box::new(Streams::new(kernel)), ..TILES }),
    },
    Row {
        runs: |space, rule| space == Space::Plane && BlockRule::can_run(rule),
        role: Role::Direct(TILES),
    },
    Row {
        runs: |space, _| space.grid().is_none(),
        role: Role::Direct(Direct {
            start: |space, kernel| Box::new(Patches::new(space, kernel.rule)),
            bytes_per_leaf: Patches::bytes_per_leaf,
            slowness: |rule| {
                if matches!(rule.law(), Law::Square(_)) || rule.has_marks() { 30.0 } else { 400.0 }
            },
        }),
    },
    Row {
        runs: |space, rule| space == Space::Plane && hashlife::can_run(rule),
        role: Role::Learning(hashlife::start),
    },
    Row {
        runs: |space, rule| space == Space::Plane && BlockRule::can_run(rule),
        role: Role::Soups(Arena::new),
    },
];

pub fn is_life_like(rule: &Rule) -> bool {
    matches!(rule.law(), Law::LifeLike { .. })
}

/// A first guess at how much longer than in Life a learning engine takes to load a pattern. Under other rules it
/// cuts each leaf into 64 squares.
pub fn slowness_of_loading(rule: &Rule) -> f64 {
    if is_life_like(rule) { 1.0 } else { 20.0 }
}

/// The rows that fit, in order.
pub fn roles(space: Space, rule: &Rule) -> impl Iterator<Item = Role> {
    ENGINES.iter().filter(move |row| (row.runs)(space, rule)).map(|row| row.role)
}

pub fn learning_engines(space: Space, rule: &Rule) -> impl Iterator<Item = StartLearning> {
    roles(space, rule).filter_map(|role| match role {
        Role::Learning(start) => Some(start),
        _ => None,
    })
}

/// The first learning engine by itself. It is for a caller whose result must not depend on the clock, and
/// which therefore limits the work by the engine's [memory](Engine::bytes).
pub fn learning_engine(space: Space, rule: &Rule) -> Option<Box<dyn Engine>> {
    learning_engines(space, rule).next().map(|start| start(rule, Cores::One))
}
