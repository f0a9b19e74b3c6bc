//! Loading and reshaping for the window. Where a script would be left to ask, the window's user is told
//! what has become of the board, and a pattern from the plane gets room round it.

use super::request::Source;
use super::workspace::Workspace;
use crate::board::{Fit, Notices};
use crate::control::Control;
use crate::error::Result;
use crate::format::Choices;
use crate::geometry::{Rect, Size};
use crate::topology::{Edges, Grid, Shape, Space, Topology};

/// The dead cells that a pattern gets on each side, if the board has to grow for it.
const MARGIN: i128 = 16;

pub fn load(
    workspace: &mut Workspace,
    source: &Source,
    control: &Control,
    notices: &mut Notices,
) -> Result<()> {
    let (pattern, old) = (source.read(control)?, workspace.board());
    let (old_space, old_rule, mut choices) = (old.space(), old.rule(), workspace.choices());
    let is_for_plane = pattern.shape.is_none() && pattern.typed_extent.is_none();
    if is_for_plane && let Some(edges) = choices.shape.and_then(Shape::edges) {
        let size = choices.size.unwrap_or(Size::DEFAULT);
        choices.size = Some(with_room(size, edges, pattern.cells.bounds().unwrap_or_default()));
    }
    let board = pattern.placed(choices, old.bounded_size(), control, notices)?;

    // Where the pattern overrides a choice, loading it says so. Any other change is said here.
    let (space, chosen, mut overrides) = (board.space(), workspace.choices(), Notices::new());
    Choices { rule: None, ..chosen }.note_overrides(&board, &mut overrides);
    if is_for_plane && space != Space::Plane {
        notices.push(format!(
            "this pattern is made for the plane, but your choice of topology has put it on a {space} board; Plane gives it room"
        ));
    } else if space != old_space && overrides.is_empty() {
        let why = if chosen.shape.is_none() {
            "which this pattern is made for"
        } else {
            "in the topology that you chose"
        };
        notices.push(format!("the board is now {}, {why}", a_board(space)));
    }
    match (board.rule(), chosen.rule) {
        (rule, _) if rule == old_rule => {}
        (rule, None) => notices.push(format!("the rule is now {rule}")),
        (rule, Some(own)) if rule == own => {
            notices.push(format!("the rule is {rule} again, which you chose earlier"));
        }
        _ => {}
    }
    workspace.load_board(board, source.name(), notices);
    Ok(())
}

/// `had_edges` says that the pattern was on a bounded board earlier, where it should keep its place.
pub fn set_topology(
    workspace: &mut Workspace,
    topology: Topology,
    had_edges: bool,
    control: &Control,
    notices: &mut Notices,
) -> Result<()> {
    let (board, shape) = (workspace.board(), Shape::from(topology));
    let (None, Some(edges)) = (board.grid(), shape.edges()) else {
        return workspace.set_shape(shape, control, notices);
    };
    let (size, bounds) = (board.bounded_size(), board.bounds());
    let room = size.rect().padded(if had_edges { 0 } else { -1 });
    let (size, fit, outcome) = match bounds.filter(|&bounds| !room.encloses(bounds)) {
        Some(bounds) => {
            (with_room(size, edges, bounds), Fit::Centre, ", with the pattern in the middle")
        }
        None => (size, Fit::StayIfPossible, ""),
    };
    let board = board.placed(board.layers(control)?, (size, shape), fit, control, notices)?;
    notices.push(format!("the board is now {}{outcome}", a_board(board.space())));
    workspace.take_shape(shape, board);
    Ok(())
}

/// The plane has no size, so it becomes a flat board.
pub fn resize(
    workspace: &mut Workspace,
    size: Size,
    control: &Control,
    notices: &mut Notices,
) -> Result<()> {
    if workspace.board().space() != Space::Plane {
        return workspace.resize(size, control, notices);
    }
    let (board, shape) = (workspace.board(), Shape::Grid(Grid::new(size, Edges::Flat)?));
    let board =
        board.placed(board.layers(control)?, (size, shape), Fit::Centre, control, notices)?;
    notices.push(format!("the plane has no size, so the board is now {}", board.space()));
    workspace.take_shape(shape, board);
    Ok(())
}

/// `size`, or if a pattern would touch the edges of that, one with a margin.
fn with_room(size: Size, edges: Edges, bounds: Rect) -> Size {
    if size.grown_for(bounds.padded(1)) == size {
        return size;
    }
    let Size { rows, cols } = size.grown_for(bounds.padded(MARGIN));
    match edges {
        Edges::Sphere => Size { rows: rows.max(cols), cols: rows.max(cols) },
        _ => Size { rows, cols },
    }
}

fn a_board(space: Space) -> String {
    if space == Space::Plane { "the plane".to_owned() } else { space.to_string() }
}
