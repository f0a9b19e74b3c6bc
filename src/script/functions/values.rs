//! Making `Board` values.

use crate::board::Board;
use crate::error::Result;
use crate::format::Pattern;
use crate::geometry::Size;
use crate::rule::Rule;
use crate::script::bind::functions;
use crate::script::convert::Source;
use crate::script::lab::{Free, Lab};
use crate::session::Workspace;

functions!(
    /// A new board: empty, 50×50 and flat; or what `load(source)` gives on a fresh start.
    /// ```
    /// let b = board("glider");
    /// assert_eq([b.rows, b.population, board().population], [50, 5, 0]);
    /// ```
    fn board(lab: Free, source: Option<Source>) -> Result<Workspace> {
        let mut workspace = Workspace::default();
        match source {
            Some(Source::Named(name)) => {
                lab.noting(|notices| workspace.open(&name, lab.control(), notices))?
            }
            Some(Source::Value(board)) => workspace.start_from(*board),
            None => {}
        }
        Ok(workspace)
    }

    /// An empty flat board of that size.
    /// ```
    /// assert_eq(board(20, 30).cols, 30);
    /// ```
    fn board(_: Free, rows: i64, cols: i64) -> Result<Workspace> {
        Workspace::sized(Size { rows, cols })
    }

    /// The bare pattern of a file, a built-in name or an apgcode: on the plane, unless it states a grid.
    /// ```
    /// assert_eq(pattern("xq4_153").topology, "plane");
    /// ```
    fn pattern(lab: Free, source: Source) -> Result<Board> {
        bare(&lab, source, || lab.live_rule())
    }

    /// The pattern in a text, in any format that `load` reads: on the plane, unless it states a grid.
    /// Backticks hold a text of several lines.
    /// ```
    /// let glider = parse(`x = 3, y = 3
    /// bo$2bo$3o!`);
    /// assert_eq(glider.population, 5);
    /// ```
    fn parse(lab: Free, text: String) -> Result<Board> {
        let pattern = Pattern::parse(&text, None, lab.control())?;
        lab.noting(|notices| pattern.into_bare_board(|| lab.live_rule(), lab.control(), notices))
    }

    /// A copy of the live board.
    /// ```
    /// load("glider");
    /// let before = current();
    /// step(4);
    /// assert(before.same_shape(current()));
    /// ```
    fn current(lab: Free) -> Result<Workspace> {
        Ok(lab.session.read(Workspace::clone))
    }
);

/// `at_hand` gives the rule for a pattern that has states and names none.
pub fn bare(lab: &Lab, source: Source, at_hand: impl FnOnce() -> Rule) -> Result<Board> {
    match source {
        Source::Value(board) => Ok(*board),
        Source::Named(name) => {
            let pattern = Pattern::open(&name, lab.control())?;
            lab.noting(|notices| pattern.into_bare_board(at_hand, lab.control(), notices))
        }
    }
}
