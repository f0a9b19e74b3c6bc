//! What goes into a conduit or comes out of one: a ship, or an active object such as the Herschel.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use crate::analysis::{LiveCell, Orbit, SHORT_PERIOD, Species, World, cells_of, oriented, without};
use crate::base::control::Control;
use crate::base::error::Result;
use crate::base::geometry::{Cell, Orientation};
use crate::build::components::groups;
use crate::format::Pattern;
use crate::rule::Rule;
use crate::topology::Space;

/// The active objects that conduits are known to pass on.
const NAMED: [&str; 6] =
    ["Herschel", "B-heptomino", "R-pentomino", "pi-heptomino", "century", "queen bee"];

const UNNAMED: &str = "active object";

/// An active object heads the way that its middle moves in this many generations.
const TIME_TO_MOVE: u64 = 12;

/// A ship that an active object releases within this many generations belongs to that object, and is no output.
const TIME_TO_EMIT: u64 = 24;

#[derive(Clone)]
pub struct Signal {
    pub name: String,
    pub cells: Vec<LiveCell>,
    /// Quarter turns clockwise from east. South-east counts as east, and so on round.
    pub heading: u8,
    /// For a ship.
    pub orbit: Option<Orbit>,
    /// For a named active object: whether it is the mirror image of the built-in one.
    is_mirrored: Option<bool>,
}

/// The shapes that count as active objects, with the top left of each at (0, 0). Each has its name, and
/// whether it is mirrored.
type NamedShapes = FxHashMap<Vec<LiveCell>, (&'static str, bool)>;

pub static NAMED_SHAPES: LazyLock<NamedShapes> =
    LazyLock::new(|| named_shapes(&Control::unlimited()).expect("the built-in patterns are valid"));

fn named_shapes(control: &Control) -> Result<NamedShapes> {
    // The shapes are the same in every rule with square cells.
    let (mut shapes, world) = (NamedShapes::default(), World::plane(&Rule::LIFE));
    for name in NAMED {
        let Some(pattern) = Pattern::built_in(name, control)? else { continue };
        let cells = cells_of(&pattern.into_board(control, &mut Vec::new())?, control)?;
        for turn in Orientation::OF_SQUARE {
            shapes.entry(oriented(&cells, turn, &world)).or_insert((name, turn.is_flip()));
        }
    }
    Ok(shapes)
}

fn named_shape(cells: &[LiveCell], world: &World) -> Option<(&'static str, bool)> {
    NAMED_SHAPES.get(&oriented(cells, Orientation::IDENTITY, world)).copied()
}

fn as_ship(cells: &[LiveCell], world: &World, control: &Control) -> Result<Option<Orbit>> {
    let orbit = Orbit::find(cells, world, 16 * SHORT_PERIOD, control)?;
    Ok(orbit.filter(|orbit| orbit.displacement != (0, 0)))
}

/// `Herschel`, or `active object` for one that has no name.
pub fn name_of_active(cells: &[LiveCell], world: &World, control: &Control) -> Result<String> {
    Ok(match as_ship(cells, world, control)? {
        Some(orbit) => Species::of(&orbit, control)?.name.clone(),
        None => named_shape(cells, world).map_or(UNNAMED, |(name, _)| name).to_owned(),
    })
}

impl Signal {
    pub fn new(cells: &[LiveCell], world: &World, control: &Control) -> Result<Self> {
        if let Some(orbit) = as_ship(cells, world, control)? {
            let (name, heading) =
                (Species::of(&orbit, control)?.name.clone(), quadrant(orbit.displacement));
            return Ok(Self {
                name,
                cells: cells.to_vec(),
                heading,
                orbit: Some(orbit),
                is_mirrored: None,
            });
        }
        let named = named_shape(cells, world);
        let later = world.board(cells, control)?.advanced(TIME_TO_MOVE, control)?;
        let from = world.bounds(cells);
        let to = later.bounds().unwrap_or(from);
        let (down, across) = (
            to.top + to.bottom() - from.top - from.bottom(),
            to.left + to.right() - from.left - from.right(),
        );
        let mostly = if down.abs() > across.abs() { (down as i64, 0) } else { (0, across as i64) };
        Ok(Self {
            name: named.map_or(UNNAMED, |(name, _)| name).to_owned(),
            cells: cells.to_vec(),
            heading: quadrant(mostly),
            orbit: None,
            is_mirrored: named.map(|(_, is_mirrored)| is_mirrored),
        })
    }

    /// An orientation of the other that has this shape. It is a mirror image only if no turn will do.
    pub fn orientation_of(&self, other: &Self, world: &World) -> Option<Orientation> {
        let own = oriented(&self.cells, Orientation::IDENTITY, world);
        Orientation::OF_SQUARE.into_iter().find(|&turn| oriented(&other.cells, turn, world) == own)
    }

    pub fn is_mirrored_from(&self, input: &Self, world: &World) -> bool {
        match self.orientation_of(input, world) {
            Some(orientation) => orientation.is_flip(),
            None => self.is_mirrored.is_some_and(|own| own != input.is_mirrored.unwrap_or(false)),
        }
    }

    /// A ship that an active object soon lets go, as the Herschel does its first glider, and after how long.
    pub fn first_ship(&self, world: &World, control: &Control) -> Result<Option<(u64, Orbit)>> {
        let mut board = world.board(&self.cells, control)?;
        let much_later = cells_of(&board.advanced(TIME_TO_EMIT + 8, control)?, control)?;
        for time in 1..=TIME_TO_EMIT {
            board.advance(1, control)?;
            for group in
                groups(&cells_of(&board, control)?, Space::Plane, world.rule.range(), control)?
            {
                if let Some(ship) = Orbit::find(&group, world, 4, control)?
                    && ship.displacement != (0, 0)
                    && without(&ship.cells_at((TIME_TO_EMIT + 8 - time) as i64), &much_later)
                        .is_empty()
                {
                    return Ok(Some((time, ship)));
                }
            }
        }
        Ok(None)
    }
}

fn quadrant(motion: Cell) -> u8 {
    match motion {
        (1.., ..=0) => 1,
        (..=0, ..0) => 2,
        (..0, 0..) => 3,
        _ => 0,
    }
}
