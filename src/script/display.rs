//! Values as people want to read them.

use rhai::Dynamic;

use super::types::SharedReport;
use crate::analysis::Outcome;
use crate::board::Board;
use crate::console::Console;
use crate::geometry::Rect;
use crate::render::text::{self, Picture};
use crate::session::Workspace;
use crate::words;

/// Values nested deeper than this are not looked into.
pub const DEEPEST: usize = 64;

/// The most items of an array that the prompt shows.
const MOST_ITEMS: usize = 100;

/// The largest picture of a board that is printed as a value, in cells or dots.
const SKETCH: usize = 64;

/// A value on one line, with strings in quotes.
pub fn inline(value: &Dynamic) -> String {
    nested(value, usize::MAX, 0)
}

/// A value as text: strings without their quotes.
pub fn plain(value: &Dynamic) -> String {
    if value.is_string() || value.is_char() { value.to_string() } else { inline(value) }
}

fn nested(value: &Dynamic, most_items: usize, depth: usize) -> String {
    if depth > DEEPEST {
        "…".to_owned()
    } else if let Ok(items) = value.as_array_ref() {
        format!("[{}]", shown_items(&items, most_items, depth).join(", "))
    } else if let Ok(fields) = value.as_map_ref() {
        let fields = fields
            .iter()
            .map(|(name, field)| format!("{name}: {}", nested(field, most_items, depth + 1)));
        format!("#{{{}}}", Vec::from_iter(fields).join(", "))
    } else if let Some(value) = value.read_lock::<Workspace>() {
        format!("{:?}", value.board())
    } else if let Some(outcome) = value.read_lock::<Outcome>() {
        outcome.to_string()
    } else if let Some(report) = value.read_lock::<SharedReport>() {
        let report = report.borrow();
        format!("Report({:?}, {})", report.title, words::counted(report.items.len() as u64, "item"))
    } else {
        format!("{:?}", value.flatten_clone())
    }
}

fn shown_items(items: &[Dynamic], most_items: usize, depth: usize) -> Vec<String> {
    let more = (items.len() > most_items).then(|| format!("… {} more", items.len() - most_items));
    items
        .iter()
        .take(most_items)
        .map(|item| nested(item, most_items, depth + 1))
        .chain(more)
        .collect()
}

/// A small picture in `-` and `*`, and the board's status.
pub fn sketch(board: &Board) -> String {
    captioned(board, |area| text::marks(board, area, SKETCH, SKETCH))
}

/// Only the live part is drawn, so the caption says where that is.
fn captioned(board: &Board, draw: impl Fn(Rect) -> Picture) -> String {
    let Some(bounds) = board.bounds() else {
        return board.status();
    };
    let picture = draw(bounds);
    let place = ((bounds.top, bounds.left) != (0, 0))
        .then(|| format!("top left at ({}, {})", bounds.top, bounds.left));
    let caption =
        Vec::from_iter([board.status()].into_iter().chain(place).chain(picture.scale_note()));
    format!("{}\n{}", picture.lines.join("\n"), caption.join("; "))
}

/// The value of a line or of `-e`, ready to write; `None` for `()`. On a terminal it is cut to size.
pub fn result(value: &Dynamic, console: &Console) -> Option<String> {
    let (columns, lines) = console.size();
    if value.is_unit() {
        return None;
    } else if let Some(value) = value.read_lock::<Workspace>() {
        let board = value.board();
        let (columns, lines) =
            (columns.min(SKETCH + 4), lines.saturating_sub(3).clamp(4, SKETCH / 3));
        return Some(match console.out.is_terminal {
            true => captioned(board, |area| {
                text::half_blocks(board, area.padded(1), columns, lines, console.out.has_color)
            }),
            false => sketch(board),
        });
    } else if !console.out.is_terminal {
        return Some(plain(value).trim_end_matches('\n').to_owned());
    }
    let text = if value.is_string() { value.to_string() } else { nested(value, MOST_ITEMS, 0) };
    let text = match value.as_array_ref() {
        Ok(items)
            if text.len() > columns
                && items.iter().all(|item| item.is_map() || item.is_variant()) =>
        {
            format!("[\n  {}\n]", shown_items(&items, MOST_ITEMS / 4, 0).join(",\n  "))
        }
        _ => text,
    };
    Some(words::printable(text.trim_end_matches('\n')))
}
