//! The characters of a typed grid.

use crate::control::Control;
use crate::error::{Error, Result, error};
use crate::text::Text;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mark {
    Dead,
    Alive,
}

impl Mark {
    pub fn of(byte: u8) -> Option<Self> {
        match byte {
            b'-' | b'.' | b'0' | b'_' => Some(Self::Dead),
            b'*' | b'O' | b'o' | b'X' | b'x' | b'#' | b'1' | b'@' => Some(Self::Alive),
            _ => None,
        }
    }
}

/// What spreadsheets put between cells.
pub const DELIMITERS: [u8; 3] = [b',', b';', b'\t'];

/// Whether the byte may stand in a row.
pub fn belongs(byte: u8) -> bool {
    Mark::of(byte).is_some() || DELIMITERS.contains(&byte) || byte == b' ' || byte == b'"'
}

/// A row without the blanks and empty fields at its end, which say nothing.
pub fn trimmed(line: &str) -> &str {
    line.trim_end_matches([' ', '\t', ',', ';'])
}

/// Whether the line has a word that cannot be a slip in a row of marks.
pub fn has_word(line: &str) -> bool {
    let is_mark = |c: char| u8::try_from(c).is_ok_and(|byte| Mark::of(byte).is_some());
    let is_word = |letters: &str| {
        letters.chars().count() >= 3 && letters.chars().filter(|&c| !is_mark(c)).count() >= 2
    };
    !line.bytes().all(belongs) && line.split(|c: char| !c.is_alphabetic()).any(is_word)
}

/// `#` is also a live cell, so it starts a comment only before words.
pub fn is_comment(line: &str) -> bool {
    let line = line.trim_start();
    match line.as_bytes() {
        [b'!', rest @ ..] => {
            rest.is_empty()
                || !rest.iter().all(|&byte| Mark::of(byte).is_some())
                || !rest.contains(&b'*')
                || !rest.contains(&b'-')
        }
        [b'/', b'/', ..] | [b'#', b'C' | b'D' | b'N', b' ', ..] | [b'#', b'C' | b'D' | b'N'] => {
            true
        }
        [b'#', second, ..] => {
            Mark::of(*second).is_none_or(|_| matches!(second, b'#' | b'O')) && has_word(line)
        }
        _ => false,
    }
}

pub fn is_dash(c: char) -> bool {
    matches!(c, '\u{2010}'..='\u{2015}' | '\u{2212}')
}

/// Which bytes some rows use.
pub struct Alphabet([bool; 256]);

impl Alphabet {
    pub fn of<'a>(rows: impl Iterator<Item = &'a str>) -> Self {
        let mut used = [false; 256];
        rows.flat_map(str::bytes).for_each(|byte| used[usize::from(byte)] = true);
        Self(used)
    }

    pub fn has(&self, byte: u8) -> bool {
        self.0[usize::from(byte)]
    }

    pub fn marks(&self) -> impl Iterator<Item = u8> {
        (0..=255).filter(|&byte| self.has(byte) && Mark::of(byte).is_some())
    }

    pub fn marks_for(&self, state: Mark) -> impl Iterator<Item = u8> {
        self.marks().filter(move |&byte| Mark::of(byte) == Some(state))
    }
}

/// The alphabet of the rows, or an error at the first character that does not belong in one.
pub fn survey<'a>(
    text: Text,
    rows: impl Iterator<Item = &'a str> + Clone,
    control: &Control,
) -> Result<Alphabet> {
    let alphabet = Alphabet::of(rows.clone().take_while(|_| !control.is_interrupted()));
    control.check()?;
    if (0..=255).any(|byte| alphabet.has(byte) && !belongs(byte)) {
        for row in rows {
            if let Some(at) = row.bytes().position(|byte| !belongs(byte)) {
                return Err(
                    text.blame(&row[at..], stray(row[at..].chars().next().unwrap_or_default()))
                );
            }
        }
    }
    Ok(alphabet)
}

fn stray(c: char) -> Error {
    match c {
        _ if is_dash(c) => error!(
            "the dash {c:?} is ambiguous: a word processor may have merged several `-` into it; type them again as plain text"
        ),
        '…' => error!(
            "{c:?} is ambiguous: a word processor has merged several `.` into it; type them again as plain text"
        ),
        _ => error!("{c:?} is neither a dead cell (- . 0 _) nor a live one (* O X # 1 @)"),
    }
}
