//! What the blanks and commas in a typed grid mean.

use super::marks::{Alphabet, DELIMITERS, Mark};
use crate::board::Notices;
use crate::error::{Result, error};
use crate::text::Text;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Spacing {
    /// Only the marks count.
    Ignored,
    /// A space is a dead cell.
    Dead,
    /// As in a spreadsheet: each field is one cell, and an empty one is dead.
    Fields(u8),
}

fn is_mark(byte: u8) -> bool {
    Mark::of(byte).is_some()
}

impl Spacing {
    pub fn of<'a>(
        text: Text,
        rows: impl Iterator<Item = &'a str> + Clone,
        alphabet: &Alphabet,
        notices: &mut Notices,
    ) -> Result<Self> {
        let rows = rows.filter(|row| !row.is_empty());
        let has_dead_mark = alphabet.marks_for(Mark::Dead).next().is_some();
        let live_marks = Vec::from_iter(alphabet.marks_for(Mark::Alive).map(char::from));
        if let [first, .., last] = live_marks[..]
            && !has_dead_mark
            && !first.eq_ignore_ascii_case(&last)
        {
            notices.push(format!(
                "both {first:?} and {last:?} were read as live cells; use `-` for dead ones"
            ));
        }

        let delimiter = DELIMITERS.into_iter().find(|&delimiter| alphabet.has(delimiter));
        let only_indents = || rows.clone().all(|row| !row.trim_start().contains('\t'));
        match delimiter {
            Some(b'\t') if has_dead_mark && only_indents() => {}
            Some(delimiter) => return Ok(Self::Fields(delimiter)),
            None if !alphabet.has(b' ') => return Ok(Self::Ignored),
            None if has_dead_mark => {}
            None => {
                let on_even_columns = |row: &str| {
                    row.trim_start().bytes().skip(1).step_by(2).all(|byte| byte == b' ')
                };
                if rows.clone().all(on_even_columns)
                    && rows.clone().any(|row| row.trim_start().len() > 1)
                {
                    notices.push("spaces were read as dead cells; if they are only separators, mark dead cells with `-`".to_owned());
                }
                return Ok(Self::Dead);
            }
        }
        check_spaces_are_not_cells(text, rows).map(|()| Self::Ignored)
    }

    #[inline]
    pub fn for_each_cell(
        self,
        text: Text,
        row: &str,
        mut visit: impl FnMut(Mark) -> Result<()>,
    ) -> Result<()> {
        match self {
            Self::Ignored => row.bytes().filter_map(Mark::of).try_for_each(visit),
            Self::Dead => row.bytes().filter(|&byte| byte != b'"').try_for_each(|byte| visit(Mark::of(byte).unwrap_or(Mark::Dead))),
            Self::Fields(_) if row.is_empty() => Ok(()),
            Self::Fields(delimiter) => row.split(char::from(delimiter)).try_for_each(|field| {
                let field = field.trim_matches([' ', '\t', '"']);
                match field.as_bytes() {
                    [] => visit(Mark::Dead),
                    &[byte] if is_mark(byte) => Mark::of(byte).map_or(Ok(()), &mut visit),
                    _ => Err(text.blame(field, error!("cells are separated by {:?} here, but this field has more than one mark", char::from(delimiter)))),
                }
            }),
        }
    }
}

/// Beside a dead mark a space is layout, unless the rows only line up when it is taken as a cell.
fn check_spaces_are_not_cells<'a>(
    text: Text,
    rows: impl Iterator<Item = &'a str> + Clone,
) -> Result<()> {
    let cells = |row: &str| row.bytes().filter(|&byte| is_mark(byte)).count();
    let first_width = rows.clone().next().map_or(0, cells);
    if rows.clone().all(|row| cells(row) == first_width) {
        return Ok(());
    }
    let longest = rows.clone().max_by_key(|row| row.len()).unwrap_or_default().as_bytes();
    for row in rows {
        if let Some(at) = row
            .bytes()
            .zip(longest)
            .position(|(own, &other)| is_mark(own) != is_mark(other) && own != b'"')
        {
            let cause = error!(
                "the spaces in this grid are ambiguous: this column has a cell in one row and a space in another"
            );
            return Err(text.blame(&row[at..], cause));
        }
    }
    Ok(())
}
