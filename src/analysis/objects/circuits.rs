//! Recognising a reflector or a conduit, which is several objects with one name.
//!
//! Each is found by a *landmark*: one of its eaters, or else a large part. So ordinary ash costs nothing, and a
//! few blocks of a soup are never taken for a conduit.

use std::sync::{Arc, LazyLock};

use rustc_hash::FxHashMap;

use super::identify::objects_in;
use super::orbit::Orbit;
use super::species::{Part, Species};
use crate::analysis::cells::{LiveCell, World, at_origin, cells_of, moved, top_left, turned};
use crate::base::control::Control;
use crate::base::error::Result;
use crate::base::geometry::Orientation;
use crate::catalog::{self, Category};
use crate::format::{Pattern, stated_period};
use crate::rule::Rule;

const EATER: &str = "xs7_178c";

/// One phase of a circuit in one orientation. Its landmark has its top left at (0, 0).
struct OrientedCircuit {
    species: Arc<Species>,
    period: u64,
    cells: Vec<LiveCell>,
}

/// By the cells of the landmark. The largest come first.
type CircuitsByLandmark = FxHashMap<Vec<LiveCell>, Vec<OrientedCircuit>>;

static CIRCUITS: LazyLock<CircuitsByLandmark> = LazyLock::new(|| {
    oriented_circuits(&Control::unlimited()).expect("the catalog's codes are valid")
});

fn is_landmark(species: &Species, population: usize) -> bool {
    population >= 20 || species.code == EATER
}

fn oriented_circuits(control: &Control) -> Result<CircuitsByLandmark> {
    let mut by_landmark = CircuitsByLandmark::default();
    let entries = catalog::entries()
        .filter(|entry| matches!(entry.category, Category::Reflector | Category::Conduit));
    for (name, code) in entries.filter_map(|entry| Some((entry.name, entry.code?))) {
        let board = Pattern::open(code, control)?.into_board(control, &mut Vec::new())?;
        let (world, period) = (World::of(&board).on_plane(), stated_period(code).unwrap_or(1));
        let Some(whole) = Orbit::find(&cells_of(&board, control)?, &world, period, control)? else {
            continue;
        };
        let mut parts = objects_in(&whole, control)?.into_iter();
        let found = parts.find(|(part, orbit)| {
            orbit.phases.iter().all(|phase| is_landmark(&part.species, phase.len()))
        });
        let Some((_, landmark)) = found else { continue };
        let species = Arc::new(Species { code: code.to_owned(), name: name.to_owned() });
        for (time, turn) in
            (0..period as i64).flat_map(|time| Orientation::OF_SQUARE.map(|turn| (time, turn)))
        {
            let landmark = turned(landmark.at(time).0, turn);
            let (top, left) = top_left(&landmark);
            let cells = moved(&turned(whole.at(time).0, turn), (-top, -left)).collect();
            by_landmark.entry(at_origin(&landmark)).or_default().push(OrientedCircuit {
                species: species.clone(),
                period,
                cells,
            });
        }
    }
    by_landmark.values_mut().for_each(|circuits| {
        circuits.sort_by_key(|circuit| std::cmp::Reverse(circuit.cells.len()))
    });
    Ok(by_landmark)
}

/// The parts, with each circuit among them as one. `None` if there is none.
pub fn with_circuits(parts: &[Part], world: &World) -> Option<Vec<Part>> {
    let is_at_rest =
        |part: &Part| part.displacement == (0, 0) && !part.species.apgcode().is_empty();
    let mut landmarks = parts
        .iter()
        .filter(|part| is_landmark(&part.species, part.cells.len()) && is_at_rest(part))
        .peekable();
    if world.rule != Rule::LIFE || parts.len() < 2 || landmarks.peek().is_none() {
        return None;
    }
    let at_rest = parts.iter().enumerate().filter(|(_, part)| is_at_rest(part));
    let mut starting_at = FxHashMap::from_iter(at_rest.map(|(index, part)| (part.cells[0], index)));
    let (mut circuits, mut is_taken) = (Vec::new(), vec![false; parts.len()]);
    for landmark in landmarks {
        for circuit in CIRCUITS.get(&at_origin(&landmark.cells)).into_iter().flatten() {
            let cells = || moved(&circuit.cells, top_left(&landmark.cells));
            if !cells().take(1).all(|first| starting_at.contains_key(&first)) {
                continue;
            }
            let members =
                Vec::from_iter(cells().filter_map(|cell| starting_at.get(&cell).copied()));
            let mut found = Vec::from_iter(
                members.iter().flat_map(|&index| parts[index].cells.iter().copied()),
            );
            found.sort_unstable();
            if cells().eq(found.iter().copied()) {
                for index in members {
                    starting_at.remove(&parts[index].cells[0]);
                    is_taken[index] = true;
                }
                circuits.push(Part {
                    species: circuit.species.clone(),
                    period: circuit.period,
                    displacement: (0, 0),
                    cells: found,
                });
            }
        }
    }
    let others =
        parts.iter().zip(is_taken).filter(|(_, is_taken)| !is_taken).map(|(part, _)| part.clone());
    (!circuits.is_empty()).then(|| others.chain(circuits).collect())
}
