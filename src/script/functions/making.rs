//! Making `Board` values.

use rhai::Map;

use crate::base::error::Result;
use crate::base::geometry::Size;
use crate::board::Board;
use crate::format::{Pattern, Reading, open_all, stated_period};
use crate::rule::Rule;
use crate::script::bind::functions;
use crate::script::lab::{Free, Lab};
use crate::script::values::convert::{Source, read};
use crate::script::values::options;
use crate::session::BoardWithPast;

/// Checking a longer period could take a noticeable time.
const LONGEST_CHECKED_PERIOD: u64 = 1000;

functions!(
    /// A new board: empty, 50×50 and flat; or what `load(source)` gives when lifelab has just started.
    /// ```
    /// let b = board("glider");
    /// assert_eq([b.rows, b.population, board().population], [50, 5, 0]);
    /// ```
    fn board(lab: Free, source: Option<Source>) -> Result<BoardWithPast> {
        source.map_or(Ok(BoardWithPast::default()), |source| loaded(&lab, source))
    }

    /// What `load(source, options)` gives when lifelab has just started.
    /// ```
    /// write_text("start.txt", "-*-\n-*-\n");
    /// assert_eq(board("start.txt", #{fit: true}).cols, 3);
    /// ```
    fn board(lab: Free, source: String, options: Map) -> Result<BoardWithPast> {
        let pattern = reading(&lab, "board", &options)?.open(&source, lab.control())?;
        let mut board = BoardWithPast::default();
        lab.noting(|notices| board.load(pattern, lab.control(), notices))?;
        Ok(board)
    }

    /// An empty flat board of that size.
    /// ```
    /// assert_eq(board(20, 30).cols, 30);
    /// ```
    fn board(_: Free, rows: i64, cols: i64) -> Result<BoardWithPast> {
        BoardWithPast::sized(Size { rows, cols })
    }

    /// The bare pattern of a file, a built-in name or an apgcode: on the plane, unless it states a grid.
    /// ```
    /// assert_eq(pattern("xq4_153").topology, "plane");
    /// ```
    fn pattern(lab: Free, source: Source) -> Result<Board> {
        let code = if let Source::Named(name) = &source { name.clone() } else { String::new() };
        let board = bare(&lab, source, || lab.live_rule())?;
        // A code does not say which rule it comes from.
        if let Some(period @ ..=LONGEST_CHECKED_PERIOD) = stated_period(&code)
            && !board.advanced(period, lab.control())?.same_shape(&board, lab.control())?
        {
            let rule = board.rule();
            lab.console.notice(&format!(
                "{code} does not repeat in {rule}; give its own rule, as in pattern(code, #{{rule: \"B36/S23\"}})"
            ));
        }
        Ok(board)
    }

    /// As above, read with the options of `load`.
    /// ```
    /// write_text("cells.txt", "(0, 1)\n(0, 2)\n");
    /// assert_eq(pattern("cells.txt", #{coordinates: "x y"}).cells, [[1, 0], [2, 0]]);
    /// ```
    fn pattern(lab: Free, source: String, options: Map) -> Result<Board> {
        let pattern = reading(&lab, "pattern", &options)?.open(&source, lab.control())?;
        lab.noting(|notices| pattern.into_bare_board(|| lab.live_rule(), lab.control(), notices))
    }

    /// Every pattern of a file that has several, as search programs write them. Each is as `pattern` gives it.
    /// ```
    /// write_text("found.txt", "x = 3, y = 1\n3o!\nStill searching\nx = 2, y = 2\n2o$2o!\n");
    /// assert_eq(pattern_list("found.txt").map(|found| found.population), [3, 4]);
    /// ```
    fn pattern_list(lab: Free, source: Source) -> Result<Vec<Board>> {
        match source {
            Source::Value(board) => Ok(vec![*board]),
            Source::Named(name) => lab.noting(|notices| {
                open_all(&name, &lab.live_rule(), &lab.rules_at_hand(), lab.control(), notices)
            }),
        }
    }

    /// The pattern in a text, in any format that `load` reads: on the plane, unless it states a grid.
    /// Backticks hold a text of several lines. The options are those of `load`.
    /// ```
    /// let glider = parse(`x = 3, y = 3
    /// bo$2bo$3o!`);
    /// assert_eq(glider.population, 5);
    /// ```
    fn parse(lab: Free, text: String, options: Option<Map>) -> Result<Board> {
        let pattern =
            reading(&lab, "parse", &options.unwrap_or_default())?.parse(&text, lab.control())?;
        lab.noting(|notices| pattern.into_bare_board(|| lab.live_rule(), lab.control(), notices))
    }

    /// A copy of the live board.
    /// ```
    /// load("glider");
    /// let before = current();
    /// step(4);
    /// assert(before.same_shape(current()));
    /// ```
    fn current(lab: Free) -> Result<BoardWithPast> {
        Ok(lab.session.read(BoardWithPast::clone))
    }
);

/// `at_hand` gives the rule for a pattern that has states and names none.
pub fn bare(lab: &Lab, source: Source, at_hand: impl FnOnce() -> Rule) -> Result<Board> {
    match source {
        Source::Value(board) => Ok(*board),
        Source::Named(name) => {
            let pattern = Pattern::open_knowing(&name, &lab.rules_at_hand(), lab.control())?;
            lab.noting(|notices| pattern.into_bare_board(at_hand, lab.control(), notices))
        }
    }
}

/// What `load` gives when lifelab has just started.
pub fn loaded(lab: &Lab, source: Source) -> Result<BoardWithPast> {
    let mut board = BoardWithPast::default();
    match source {
        Source::Named(name) => lab.noting(|notices| board.open(&name, lab.control(), notices))?,
        Source::Value(value) => board.start_from(*value),
    }
    Ok(board)
}

pub fn reading(lab: &Lab, function: &str, options: &Map) -> Result<Reading> {
    let mut reading = Reading { at_hand: lab.rules_at_hand(), ..Reading::default() };
    for (name, value) in options {
        match name.as_str() {
            "alive" => reading.alive = Some(options::symbol(value, name)?),
            "dead" => reading.dead = Some(options::symbol(value, name)?),
            "coordinates" => {
                reading.coordinates = Some(read::<String>(Some(value), name)?.parse()?)
            }
            "fit" => reading.fit = read(Some(value), name)?,
            "rule" => {
                reading.rule = Some(options::rule(Some(value), &reading.at_hand, lab.control())?)
            }
            _ => return Err(options::unknown(function, name)),
        }
    }
    Ok(reading)
}
