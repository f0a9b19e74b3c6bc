//! What one soup after another leaves behind.

use std::sync::Arc;

use super::world::{LiveCell, World};
use super::{DEFAULT_LIMIT, Kind, analyze};
use crate::control::Control;
use crate::error::Result;
use crate::geometry::Cell;
use crate::rule::Rule;
use crate::topology::Space;

/// Analyses soups on one thread, and remembers the objects that it has met.
pub struct Examiner {
    rule: Rule,
}

/// A kind of object, as a census counts it.
#[derive(Debug, PartialEq, Eq)]
pub struct Species {
    /// An apgcode. That of a gun or a puffer starts with `yl`, and does not spell out its cells.
    pub code: String,
    /// The common name, or else the code.
    pub name: String,
}

/// What a soup has settled into.
pub struct Remains {
    /// One entry for each object.
    pub objects: Vec<Arc<Species>>,
    /// Exact. It may be left out if it is less than `long_life`.
    pub settled_at: Option<u64>,
}

impl Examiner {
    pub fn new(rule: Rule) -> Self {
        Self { rule }
    }

    /// `None` if the soup, given by its live cells in reading order, reaches one of the default limits.
    pub fn examine(
        &mut self,
        soup: &[Cell],
        long_life: u64,
        control: &Control,
    ) -> Result<Option<Remains>> {
        let cells = Vec::from_iter(soup.iter().map(|&at| LiveCell { at, state: 1 }));
        let world = World { rule: self.rule, space: Space::Plane, parity: 0 };
        let outcome = analyze(&world.board(&cells, control)?, DEFAULT_LIMIT, control)?;
        let mut objects = Vec::new();
        for object in &outcome.objects {
            let code = match object.apgcode.as_str() {
                "" => format!("yl{}", object.period),
                code => code.to_owned(),
            };
            let species = Arc::new(Species { code, name: object.name.clone() });
            objects.extend(vec![species; object.count as usize]);
        }
        let settled_at = (outcome.settled_at >= long_life).then_some(outcome.settled_at);
        Ok((outcome.kind != Kind::Unsettled).then_some(Remains { objects, settled_at }))
    }
}
