//! For this package's own benchmarks and tests. Nothing here is promised to anyone else.

use std::sync::Arc;

use crate::board::Board;
use crate::session::{Session, Viewer};
use crate::window::{App, FIRST_SIZE};

/// The window's logic as it is on opening, with this board and no display.
pub fn window_on(board: Board) -> App {
    let session = Arc::new(Session::new(None, Viewer::new().0));
    session.change(|live| live.load_board(board));
    App::new(session, FIRST_SIZE, 1.0)
}
