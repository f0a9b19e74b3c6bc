//! What one soup after another leaves behind.

use std::sync::Arc;

use super::cache::Cache;
use super::cells::{LiveCell, World};
use super::kind::Kind;
use super::limits::Limits;
use super::objects::Species;
use super::plane::{self, Finding, Foresight, Keep};
use super::snapshot::{Snapshot, Storage};
use crate::base::control::Control;
use crate::base::error::Result;
use crate::base::geometry::Cell;
use crate::rule::Rule;

/// What a soup has settled into. It is just what `analyze` finds, without what a census does not ask for.
pub struct Remains {
    /// One entry for each object.
    pub objects: Vec<Arc<Species>>,
    /// Exact. It may be left out if it is less than `long_life`.
    pub settled_at: Option<u64>,
}

impl Remains {
    /// `None` if the soup, given by its live cells in reading order, reaches one of the limits.
    pub fn of(
        soup: &[Cell],
        rule: &Rule,
        limits: Limits,
        long_life: u64,
        control: &Control,
    ) -> Result<Option<Self>> {
        let cells = Vec::from_iter(soup.iter().map(|&at| LiveCell { at, state: 1 })).into();
        let world = World::plane(&rule.unmarked());
        let start = Snapshot { elapsed: 0, world, storage: Storage::List(cells) };
        Cache::with(control, |cache| {
            // The short way does not count the cells.
            if limits.population.is_none()
                && let Some(Finding::Ash { history, proof }) = plane::find_as_soup(
                    &start,
                    limits.generations,
                    Keep::FirstAndLast,
                    cache,
                    control,
                )?
                && history[history.len() - 1].elapsed < long_life
                && proof.bodies().iter().all(|body| {
                    history[history.len() - 1].elapsed + body.orbit().period() <= limits.generations
                })
            {
                let mut objects = Vec::with_capacity(proof.bodies().len() + 4);
                for body in proof.bodies() {
                    let own = body.shape.objects(control)?;
                    objects.extend(own.iter().map(|(part, _)| part.species.clone()));
                }
                return Ok(Some(Self { objects, settled_at: None }));
            }
            let outcome = plane::analyze(
                &start.board(control)?,
                limits,
                Foresight::Unwanted,
                cache,
                control,
            )?;
            let objects = outcome.parts.iter().map(|part| part.species.clone()).collect();
            let settled_at = Some(outcome.settled_at);
            Ok((outcome.kind != Kind::Unsettled).then_some(Self { objects, settled_at }))
        })
    }
}
