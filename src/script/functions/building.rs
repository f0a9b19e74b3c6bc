//! Making patterns out of patterns.

use super::making::bare;
use crate::base::error::Result;
use crate::base::geometry::{Cell, Rect};
use crate::board::{Board, PasteMode};
use crate::script::bind::functions;
use crate::script::lab::{Changes, Reads};
use crate::script::values::convert::Source;

functions!(
    /// Under a History or Super rule, a copy with only the live cells, under the base rule. Any other board
    /// is copied as it is.
    /// ```
    /// load("glider");
    /// set_rule("LifeHistory");
    /// step(8);
    /// assert_eq([unmarked().rule, unmarked().population], ["B3/S23", 5]);
    /// ```
    fn unmarked(this: Reads) -> Result<Board> {
        this.board().unmarked(this.control())
    }

    /// The cells in that state, as a board of two states. Its rule is the base of a History or Super rule.
    /// ```
    /// load("blinker");
    /// set_rule("LifeHistory");
    /// step();
    /// assert_eq(marked(2).population, 2);
    /// ```
    fn marked(this: Reads, state: i64) -> Result<Board> {
        this.board().marked(state, this.control())
    }

    /// Puts the top left of the pattern's bounds at `(row, col)`. The mode is "or" (the default) or "xor";
    /// or "and" or "copy", which act within those bounds. In "or" mode the state of a pasted cell wins.
    /// Under History and Super, though, a pasted dead state never replaces a live cell.
    /// It wraps on a torus or a tube; past another edge it is an error.
    /// ```
    /// paste(pattern("block"), 10, 10);
    /// paste(pattern("blinker"), 10, 10, "xor");
    /// assert_eq(cells(), [[10, 12], [11, 10], [11, 11]]);
    /// ```
    fn paste(this: Changes, p: Source, row: i64, col: i64, mode: Option<String>) -> Result<()> {
        let (pattern, mode) =
            (bare(&this, p, || this.rule())?, mode.map_or(Ok(PasteMode::Or), |mode| mode.parse())?);
        this.change(|board, control, notices| {
            board.paste(&pattern, (row, col), mode, control, notices)
        })
    }

    /// The places where the pattern stands, as it is turned, with dead cells all round it.
    /// Each is the `[row, col]` of the top left of its bounds.
    /// ```
    /// assert_eq(pattern("gosper_gun").find(pattern("block")), [[2, 34], [4, 0]]);
    /// ```
    fn find(this: Reads, p: Source) -> Result<Vec<Cell>> {
        this.board().find(&bare(&this, p, || this.look(Board::rule))?, this.control())
    }

    /// A copy that is `n` generations further on. It has no past: that generation is its start, so
    /// `analyze`, `reset` and stepping back see nothing earlier. Use `step` to keep the earlier generations.
    /// ```
    /// let diehard = pattern("diehard");
    /// assert_eq([diehard.advanced(130).population, diehard.population], [0, 7]);
    /// ```
    fn advanced(this: Reads, n: u64) -> Result<Board> {
        let mut board = this.board();
        // A clone leaves the engines behind, and with them their memory.
        this.session.step(&mut board, n).map(|()| board.clone())
    }

    /// A copy moved down and to the right. It wraps on a torus or a tube; past another edge it is an error.
    /// ```
    /// let glider = board("glider");
    /// assert(glider.advanced(4) == glider.shifted(1, 1));
    /// ```
    fn shifted(this: Reads, rows: i64, cols: i64) -> Result<Board> {
        let board = this.board();
        this.noting(|notices| {
            board.note_if_triangles_turn((0, 0), (rows, cols), notices);
            board.shifted(rows, cols, this.control())
        })
    }

    /// A turned copy. A bounded board turns whole; on the plane the top left of the bounds stays.
    /// Hexagons and triangles take only half turns. A notice says if the rule is not the same when turned.
    /// ```
    /// assert_eq(pattern("blinker").rotated(1).cells, [[0, 0], [1, 0], [2, 0]]);
    /// ```
    fn rotated(this: Reads, quarter_turns_clockwise: i64) -> Result<Board> {
        if quarter_turns_clockwise != 0 && quarter_turns_clockwise % 90 == 0 {
            this.console.notice("`rotated` counts quarter turns, not degrees: 90° is rotated(1)");
        }
        this.noting(|notices| {
            this.board().rotated(quarter_turns_clockwise, this.control(), notices)
        })
    }

    /// A mirrored copy: "horizontal" swaps left and right, "vertical" top and bottom.
    /// A bounded board flips whole; on the plane the top left of the bounds stays.
    /// Hexagons flip as they are drawn, and only on the plane. Triangles may move by a cell, so that they
    /// point the right way; on a bounded board that is an error.
    /// ```
    /// assert_eq(pattern("lwss").flipped("horizontal").analyze().displacement, [0, 2]);
    /// ```
    fn flipped(this: Reads, direction: String) -> Result<Board> {
        this.noting(|notices| this.board().flipped(direction.parse()?, this.control(), notices))
    }

    /// A copy that is turned or mirrored about the cell (0, 0), so that the parts of a pattern stay aligned.
    /// Orientations 0 to 3 are that many quarter turns clockwise, and 4 to 7 the same after left and right have
    /// been swapped, as in `locate`. It wraps on a torus or a tube; past another edge it is an error.
    /// ```
    /// assert_eq(glider("SE", 3, 10).transformed(1), glider("SW", 3, 10));
    /// ```
    fn transformed(this: Reads, orientation: i64) -> Result<Board> {
        this.noting(|notices| {
            this.board().transformed(orientation, (0, 0), this.control(), notices)
        })
    }

    /// As above, about that cell.
    /// ```
    /// assert_eq(parse("3o!").transformed(1, 0, 1).cells, [[-1, 1], [0, 1], [1, 1]]);
    /// ```
    fn transformed(this: Reads, orientation: i64, row: i64, col: i64) -> Result<Board> {
        this.noting(|notices| {
            this.board().transformed(orientation, (row, col), this.control(), notices)
        })
    }

    /// Finds the turn and the move that put `from` on `to`, and applies them to a copy of this board. It
    /// mirrors only if it has to. This puts a conduit where the output of another one is.
    /// ```
    /// let first = pattern("Fx77").conduit();
    /// let second = first.circuit.aligned(first.signal, first.outputs[0].board);
    /// assert_eq((pattern("Fx77") | second).conduit().outputs[0].delay, 154);
    /// ```
    fn aligned(this: Reads, from: Board, to: Board) -> Result<Board> {
        this.board().aligned(&from, &to, this.control())
    }

    /// A copy with only the cells in that rectangle, where they were.
    /// ```
    /// assert_eq(board("plus").cropped(24, 0, 1, 50).population, 37);
    /// ```
    fn cropped(this: Reads, row: i64, col: i64, rows: u64, cols: u64) -> Result<Board> {
        let area = Rect { rows: rows.into(), cols: cols.into(), ..Rect::cell((row, col)) };
        this.board().cropped(area, this.control())
    }

    /// Whether the live cells and their states are the same but for their position. `==` compares the position too.
    /// ```
    /// let ship = pattern("lwss");
    /// assert(ship.advanced(4).same_shape(ship) && ship.advanced(4) != ship);
    /// ```
    fn same_shape(this: Reads, p: Source) -> Result<bool> {
        this.board().same_shape(&bare(&this, p, || this.look(Board::rule))?, this.control())
    }
);
