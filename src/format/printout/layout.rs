//! The ways in which a program lays the cells of a row out in a line.

use unicode_width::UnicodeWidthChar;

use crate::format::typed::SEPARATORS;

/// What has been printed for one cell. The default is a blank.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Glyph<'a> {
    pub text: &'a str,
    /// Where it starts within its column, which tells ` *` from `* `.
    indent: usize,
}

impl Glyph<'_> {
    pub fn is_blank(self) -> bool {
        self.text.is_empty()
    }
}

#[derive(Clone, Copy)]
enum Cells {
    /// Each character is a cell, unless it is a separator.
    Characters,
    Words,
    /// Each cell is this many characters wide. It is blank, or has one mark once or repeated.
    Columns(usize),
}

#[derive(Clone, Copy)]
pub struct Layout {
    cells: Cells,
    has_row_numbers: bool,
}

pub struct Row<'a> {
    pub number: Option<u64>,
    pub glyphs: Vec<Glyph<'a>>,
}

impl Layout {
    /// The plainest come first.
    pub fn all() -> impl Iterator<Item = Self> {
        [false, true].into_iter().flat_map(|has_row_numbers| {
            let all = [Cells::Characters, Cells::Words].into_iter();
            all.chain((1..=4).map(Cells::Columns)).map(move |cells| Self { cells, has_row_numbers })
        })
    }

    /// `None` unless the line is a row of that many cells.
    pub fn row(self, line: &str, cols: usize) -> Option<Row<'_>> {
        let (number, line) = if self.has_row_numbers { numbered(line)? } else { (None, line) };
        let glyph = |text| Glyph { text, indent: 0 };
        let glyphs: Vec<_> = match self.cells {
            Cells::Characters => {
                line.matches(|c| !is_separator(c)).take(cols + 1).map(glyph).collect()
            }
            Cells::Words => {
                let words = line.split(is_separator).filter(|word| !word.is_empty());
                words.take(cols + 1).map(glyph).collect()
            }
            Cells::Columns(width) => columns(line, width, cols)?,
        };
        (glyphs.len() == cols).then_some(Row { number, glyphs })
    }
}

fn is_separator(c: char) -> bool {
    SEPARATORS.contains(c)
}

/// The number at the start of a line, and the rest of it.
fn numbered(line: &str) -> Option<(Option<u64>, &str)> {
    let line = line.trim_start();
    let (digits, rest) =
        line.split_at(line.find(|c: char| !c.is_ascii_digit()).unwrap_or(line.len()));
    let rest = rest.strip_prefix(':').unwrap_or(rest);
    Some((Some(digits.parse().ok()?), rest.strip_prefix(' ').unwrap_or(rest)))
}

/// A line may stop at its last mark, and may start with the side of a frame.
fn columns(line: &str, width: usize, cols: usize) -> Option<Vec<Glyph<'_>>> {
    let line = line.strip_prefix(['|', '│', '[']).unwrap_or(line);
    let (mut glyphs, mut position) = (vec![Glyph::default(); cols], 0);
    for (at, c) in line.char_indices() {
        if !is_separator(c) {
            let glyph = glyphs.get_mut(position / width)?;
            if glyph.is_blank() {
                glyph.indent = position % width;
            }
            glyph.text = line.get(at - glyph.text.len()..at + c.len_utf8())?;
            if !glyph.text.chars().all(|other| other == c) {
                return None;
            }
        }
        // An emoji is two characters wide, and so stands beside two blanks.
        position += c.width().unwrap_or(1);
    }
    Some(glyphs)
}
