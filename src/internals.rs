//! For this package's own benchmarks, tests and fuzzers. Nothing here is promised to anyone else.

use std::path::Path;
use std::sync::Arc;

use crate::board::Board;
use crate::census::{json, log, table};
use crate::control::Control;
use crate::format::{Format, Pattern};
use crate::session::{Session, Viewer};
pub use crate::window::App;

/// The window's logic as it is on opening, with this board and no display.
pub fn window_on(board: Board) -> App {
    window_and_stepper(board).0
}

/// The same, with a function that advances its board by one generation.
pub fn window_and_stepper(board: Board) -> (App, impl Fn()) {
    let session = Arc::new(Session::new(None, Viewer::new().0));
    session.change(|live| live.start_from(board));
    let window = App::new(Arc::clone(&session));
    let step = move || {
        session.change(|live| session.step_live(live, 1)).expect("the board fits in memory");
        while !session.is_current(&session.snapshot()) {
            std::thread::yield_now();
        }
    };
    (window, step)
}

/// Reads any bytes as a census. Panics unless they are refused, or give one that can be shown and that
/// comes back whole from JSON.
pub fn check_census_reader(bytes: &[u8]) {
    let control = Control::with_memory(Some(64 << 20));
    let Ok(census) = json::decode(bytes.to_vec(), &control) else { return };
    assert!(!table::text(&census, usize::MAX).is_empty() && !log::text(&census).is_empty());
    let saved = serde_json::to_vec(&json::document(&census)).unwrap_or_default();
    assert_eq!(json::decode(saved, &control).ok(), Some(census));
}

/// Reads any bytes as the file of that name. Panics unless they are refused, or give a board that comes
/// back whole, states and all, from RLE and from macrocell.
pub fn check_reader(bytes: &[u8], name: &str) {
    /// Keeps a short input from asking for a long wait.
    const MOST_CELLS: u128 = 100_000;
    let control = Control::with_memory(Some(64 << 20));
    let load = |pattern: Pattern| pattern.into_board(&control, &mut Vec::new());
    let pattern = Pattern::decode(bytes.to_vec(), Some(Path::new(name)), &control);
    let Some(Ok(board)) =
        pattern.ok().filter(|pattern| pattern.cells.population() <= MOST_CELLS).map(load)
    else {
        return;
    };
    for text in [Format::Rle, Format::Macrocell]
        .into_iter()
        .filter_map(|format| format.to_text(&board, &control).ok())
    {
        let again = Pattern::parse(&text, None, &control)
            .and_then(load)
            .unwrap_or_else(|error| panic!("{error} in\n{text}"));
        let facts = |board: &Board| {
            let rule = board.rule();
            // The name of a rule file may be respelled when it is saved.
            let name = rule.file().is_none().then(|| rule.to_string());
            (board.space(), board.generation(), name, rule.states())
        };
        assert_eq!(facts(&again), facts(&board), "{text}");
        assert!(again.same_cells(&board, &Control::unlimited()).is_ok_and(|same| same), "{text}");
    }
}
