//! Reading RLE: the header, the body, and where the two put the cells.

use super::header::{self, Header};
use super::{body, several};
use crate::base::control::Control;
use crate::base::error::Result;
use crate::base::geometry::{Coord, Rect, Size};
use crate::base::source_text::{SourceText, is_markup};
use crate::format::pattern::Pattern;
use crate::format::preamble::Preamble;
use crate::format::{caption, inline_rule};
use crate::rule::RuleSearch;
use crate::topology::Space;

/// The text above the rule file, and that file. It counts as one only below a header that can name it.
pub fn split_rule_file(text: SourceText<'_>) -> (SourceText<'_>, Option<inline_rule::File>) {
    match inline_rule::split(text, "") {
        (above, Some(file)) if above.lines().any(header::is_header) => (above, Some(file)),
        _ => (text, None),
    }
}

/// What is below the first pattern, if [`read`] can read that. The text has no rule file.
pub fn after_first<'a>(
    text: SourceText<'a>,
    search: RuleSearch<'a>,
    control: &'a Control,
) -> Option<&'a str> {
    let Header { mut preamble, body, .. } =
        Header::read(text, Preamble::new(search, control)).ok()?;
    body::read(text, body, &mut preamble, control).ok()?.1
}

pub fn read(text: SourceText, search: RuleSearch, control: &Control) -> Result<Pattern> {
    let (text, rule_file) = split_rule_file(text);
    let bundled = rule_file.as_ref().map_or(search.bundled, std::slice::from_ref);
    let preamble = Preamble::new(RuleSearch { bundled, ..search }, control);
    let Header { mut preamble, position, size, body } = Header::read(text, preamble)?;
    let (cells, rest) = body::read(text, body, &mut preamble, control)?;

    let bounds = cells.bounds().unwrap_or_default();
    let (top, left) = match (position, preamble.space()) {
        (Some((row, col)), _) => (row.into(), col.into()),
        (None, Space::Plane) => (0, 0),
        (None, space) => start_between_edges(size, bounds, space),
    };
    preamble.pattern.cells = cells.shifted(top, left);

    if let Some((_, bytes)) = &rule_file {
        preamble.note_rule_file(bytes);
    }
    let notices = &mut preamble.pattern.notices;
    match rest.map(|rest| (rest, several::parts(rest).next())) {
        None => notices
            .push("the pattern does not end with `!`, so it may have been cut short".to_owned()),
        Some((rest, Some(second))) => {
            preamble.pattern.note_others(text, second, several::parts(rest).count());
        }
        Some((rest, None)) => {
            let remarks =
                rest.lines().map(str::trim).filter(|line| !line.is_empty() && !is_markup(line));
            caption::afford(remarks.clone(), control)?;
            for line in remarks {
                if line.starts_with('#') {
                    preamble.read_comment(line);
                } else {
                    preamble.pattern.caption.comments.push(line.to_owned());
                }
            }
        }
    }
    preamble.finish()
}

/// Where a pattern with no position starts on a grid or a tube, in Golly's coordinates.
fn start_between_edges(stated: Size, bounds: Rect, space: Space) -> (Coord, Coord) {
    // Golly centres the stated size if it fits the grid, and otherwise starts in the top left corner.
    let (rows, cols) = space.lengths();
    let fits_in = |room: Option<i64>, stated| (1..=room.unwrap_or(i64::MAX)).contains(&stated);
    let fits = fits_in(rows, stated.rows) && fits_in(cols, stated.cols);
    let start = |stated: i64, real: Coord, room: Option<i64>| {
        let start = -Coord::from(if fits { stated } else { room.unwrap_or(0) } / 2);
        // Where that would cut cells off, the real size is centred instead.
        let is_cut = room.is_some_and(|room| start + real > Coord::from(room - room / 2));
        if is_cut { -(real / 2) } else { start }
    };
    (start(stated.rows, bounds.bottom(), rows), start(stated.cols, bounds.right(), cols))
}
