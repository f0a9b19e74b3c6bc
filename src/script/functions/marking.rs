//! Comparing a program's output with the right one.

use std::cell::RefCell;
use std::path::PathBuf;
use std::rc::Rc;
use std::slice;

use rhai::{Dynamic, Map};

use super::making::{bare, reading};
use crate::base::disk;
use crate::base::error::Result;
use crate::base::geometry::Size;
use crate::board::Board;
use crate::format;
use crate::format::Pattern;
use crate::script::bind::functions;
use crate::script::lab::{Free, Lab};
use crate::script::values::convert::{Source, map};
use crate::session::BoardWithPast;
use crate::teach::marking::{Case, Class, Mark, feedback};
use crate::teach::{self, Comparison};

functions!(
    /// Where two boards differ. The result has `equal`, and `missing` and `extra` as lists of
    /// `[row, col]`; a cell in the wrong live state is in both. It prints as two grids with the
    /// differences highlighted.
    /// ```
    /// let result = compare(parse("**-"), parse("-**"));
    /// assert_eq([result.equal, result.missing, result.extra], [false, [[0, 2]], [[0, 0]]]);
    /// print(result);
    /// ```
    fn compare(lab: Free, got: Source, want: Source) -> Result<Comparison> {
        let [got, want] = [got, want].map(|source| bare(&lab, source, || lab.live_rule()));
        Comparison::new(&got?, &want?, lab.control())
    }

    /// The usual mistakes that turn `start` into exactly `got` in that many generations, each as
    /// `#{mistake, text}`; `[]` if none does or `got` is right. Size, topology and rule are those of
    /// `start`. The mistakes are "in_place", "aliased", "counted_self", "short_range", "transposed",
    /// "topology", "frozen_border", "row_leak", "bounds", "swapped_size", "shared_rows", "mirrored",
    /// "inverted", "empty", "generation" and "rule". A typed grid as `start` keeps the size of its text if
    /// `got` has that size too.
    /// ```
    /// let start = board("glider");
    /// let found = diagnose(start, start.advanced(9), 10);
    /// assert_eq(found[0].text, "This is the board after 9 steps, not 10: 1 too few.");
    /// ```
    fn diagnose(lab: Free, start: Source, got: Source, generations: u64) -> Result<Vec<Map>> {
        let [start, got] = start_and_output(&lab, start, got)?;
        let findings = lab
            .noting(|notices| teach::diagnose(&start, &got, generations, lab.control(), notices))?;
        let findings = findings.into_iter();
        Ok(findings
            .map(|it| map([("mistake", it.mistake.name().into()), ("text", it.text.into())]))
            .collect())
    }

    /// What a program with each of those mistakes makes of `start`, as `#{mistake, board}`. A mistake that
    /// cannot be made on such a board is left out.
    /// ```
    /// let start = board("glider");
    /// let unseen = wrong_outputs(start, 4).filter(|wrong| wrong.board == start.advanced(4));
    /// assert(unseen.some(|wrong| wrong.mistake == "topology"));
    /// ```
    fn wrong_outputs(lab: Free, start: Board, generations: u64) -> Result<Vec<Map>> {
        let output = |(mistake, board): (teach::Mistake, Board)| {
            map([
                ("mistake", mistake.name().into()),
                ("board", Dynamic::from(BoardWithPast::from(board))),
            ])
        };
        Ok(teach::wrong_outputs(&start, generations, lab.control())?
            .into_iter()
            .map(output)
            .collect())
    }

    /// Grades each file in a folder and its subfolders separately, as `lifelab mark` would. Programs are skipped.
    /// It gives `#{rows, warnings}`, and each row has `file`, `result`, `missing`, `extra`, `mistakes`, `note`
    /// and `feedback`, which is a report. `topology` takes the place of the start's own.
    /// ```
    /// make_folder("handed_in");
    /// write_text("handed_in/ada.txt", "---\n***\n---");
    /// let start = parse("-*-\n-*-\n-*-", #{fit: true});
    /// assert_eq(mark_files("handed_in", start, 1).rows[0].result, "right");
    /// ```
    fn mark_files(
        lab: Free,
        folder: PathBuf,
        start: Board,
        generations: u64,
        topology: Option<String>,
    ) -> Result<Map> {
        let (control, shape) = (lab.control(), topology.map(|name| name.parse()).transpose()?);
        let case = lab.noting(|notices| {
            Case::new("The start", &start, shape, generations, control, notices)
        })?;
        let class = Class::open(&folder, |_| false, control)?;
        let mut files = Vec::from_iter(class.students.iter().flat_map(|student| &student.files));
        files.retain(|file| !file.is_source());
        files.sort_by_key(|file| &file.name);
        let mut rows = Vec::new();
        for file in files {
            let mark = Mark::of_files(&[file], &class, &case, control)?;
            let page =
                feedback(&file.name, slice::from_ref(&case), slice::from_ref(&mark), control)?;
            let output = mark.output.as_ref();
            rows.push(map([
                ("file", file.name.clone().into()),
                ("result", mark.verdict.name().into()),
                ("missing", output.map(|it| it.missing).into_dynamic(control)?),
                ("extra", output.map(|it| it.extra).into_dynamic(control)?),
                ("mistakes", Vec::from_iter(mark.mistakes()).join(" ").into()),
                ("note", mark.note.into()),
                ("feedback", Dynamic::from(Rc::new(RefCell::new(page)))),
            ]));
        }
        let warnings = class.warnings.iter().cloned().chain(case.weakness(control)?);
        Ok(map([("rows", rows.into()), ("warnings", warnings.collect())]))
    }

    /// The plausible readings of what a program has printed for a board as large as `start`, in characters
    /// of its own: each as `#{board, note, doubtful}`, where `note` says how it was read. Of several grids the
    /// last counts. The options are those of `load`.
    /// ```
    /// write_text("out.txt", "Generation 1\nooo\nXXX\nooo\n");
    /// let both = readings("out.txt", board(3, 3));
    /// assert_eq(both.map(|reading| reading.board.population), [3, 6]);
    /// ```
    fn readings(lab: Free, path: PathBuf, start: Board, options: Option<Map>) -> Result<Vec<Map>> {
        let (stated, control) =
            (reading(&lab, "readings", &options.unwrap_or_default())?, lab.control());
        let text = disk::read_unpacked_text(&path, control)?;
        let found = format::interpret(&text, start.grid().map(|grid| grid.size), &stated, control);
        let found = found.map_err(|error| error.in_file(&path))?.into_iter().map(|it| {
            let board = lab.noting(|notices| it.pattern.into_board(control, notices))?;
            let board = Dynamic::from(BoardWithPast::from(board));
            Ok(map([
                ("board", board),
                ("note", it.note.into()),
                ("doubtful", it.is_doubtful.into()),
            ]))
        });
        found.collect()
    }
);

/// A typed start does not state the size of its board, so the output has to show it.
fn start_and_output(lab: &Lab, start: Source, got: Source) -> Result<[Board; 2]> {
    let (control, at_hand) = (lab.control(), lab.rules_at_hand());
    let got_size = match &got {
        Source::Value(board) => board.grid().map(|grid| grid.size),
        Source::Named(name) => Pattern::open_knowing(name, &at_hand, control)?.text_size,
    };
    let start = match start {
        Source::Value(board) => *board,
        Source::Named(name) => {
            let pattern = Pattern::open_knowing(&name, &at_hand, control)?;
            let typed = pattern.text_size;
            let fits = typed.is_some_and(|size @ Size { rows, cols }| {
                [Some(size), Some(Size { rows: cols, cols: rows })].contains(&got_size)
            });
            let pattern = if fits { pattern.fitted() } else { pattern };
            let board = lab.noting(|notices| pattern.into_board(control, notices))?;
            let size = board.grid().map(|grid| grid.size);
            if let Some(typed) = typed.filter(|_| size != typed && size != got_size) {
                lab.console.notice(&format!(
                    "{name} is taken to lie on a {}; if its board is {typed}, pass board({name:?}, #{{fit: true}})",
                    board.grid_name()
                ));
            }
            board
        }
    };
    let got = bare(lab, got, || start.rule())?;
    Ok([start, got])
}
