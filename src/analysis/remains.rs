//! What one soup after another leaves behind.

use std::sync::Arc;

use super::cache::Cache;
use super::cells::{World, live_cells_at};
use super::kind::Kind;
use super::limits::Limits;
use super::objects::{Body, Species};
use super::plane::{self, Foresight};
use crate::base::control::Control;
use crate::base::error::Result;
use crate::base::geometry::{Cell, Rect};
use crate::engine::Soup;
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
        let world = World::plane(&rule.unmarked());
        Cache::with(control, |cache| {
            if let Some(remains) =
                Self::of_short_life(soup, &world, limits, long_life, cache, control)?
            {
                return Ok(Some(remains));
            }
            let start = world.board(&live_cells_at(soup.iter().copied()), control)?;
            let outcome = plane::analyze(&start, limits, Foresight::Unwanted, cache, control)?;
            let objects = outcome.parts.iter().map(|part| part.species.clone()).collect();
            let settled_at = Some(outcome.settled_at);
            Ok((outcome.kind != Kind::Unsettled).then_some(Self { objects, settled_at }))
        })
    }

    /// The short way, for a soup that is ash before `long_life`. It does not look for when that began.
    fn of_short_life(
        soup: &[Cell],
        world: &World,
        limits: Limits,
        long_life: u64,
        cache: &mut Cache,
        control: &Control,
    ) -> Result<Option<Self>> {
        // The engine does not count the cells.
        if limits.population.is_some() {
            return Ok(None);
        }
        let follow = |soup: &mut Soup| {
            let proof = plane::run_to_ash(soup, world, limits.generations, |_| (), cache, control)?;
            let is_early =
                |body: &Body| soup.generation() + body.orbit().period() <= limits.generations;
            let Some(proof) = proof.filter(|proof| {
                soup.generation() < long_life && proof.bodies().iter().all(is_early)
            }) else {
                return Ok(None);
            };
            let mut objects = Vec::with_capacity(proof.bodies().len() + 4);
            for body in proof.bodies() {
                let own = body.shape.objects(control)?;
                objects.extend(own.iter().map(|(part, _)| part.species.clone()));
            }
            Ok(Some(Self { objects, settled_at: None }))
        };
        let bounds = Rect::around(soup).unwrap_or_default();
        Soup::with(soup.iter().copied(), bounds, world.space, &world.rule, follow)
            .unwrap_or(Ok(None))
    }
}
