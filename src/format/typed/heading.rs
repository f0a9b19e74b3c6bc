//! What stands above a typed grid: comments, a title, its size.

use super::marks::{self, Alphabet, Mark};
use crate::board::Caption;
use crate::error::{Result, error};
use crate::format::Pattern;
use crate::text::{Text, excerpt, is_digits};

pub struct Heading<'a> {
    /// The rest of the text.
    pub grid: &'a str,
    pub has_plaintext_comments: bool,
}

/// How many rows are looked at to learn how the grid is written.
const SAMPLE: usize = 1000;

impl<'a> Heading<'a> {
    /// Puts the caption and notices in `pattern`.
    pub fn read(text: Text<'a>, pattern: &mut Pattern) -> Result<Self> {
        refuse_coordinate_pairs(text)?;
        let after = |line: &str| {
            text.0.get(text.offset(line) + line.len() + 1..).unwrap_or(&text.0[text.0.len()..])
        };
        let mut heading = Self { grid: text.0, has_plaintext_comments: false };
        let mut titles = Vec::new();
        for line in text.lines().filter(|line| !marks::trimmed(line).is_empty()) {
            if marks::is_comment(line) {
                heading.has_plaintext_comments |= line.trim_start().starts_with('!');
                read_comment(line.trim(), &mut pattern.caption);
            } else if titles.len() < SAMPLE && is_title_or_size(marks::trimmed(line), after(line)) {
                titles.push(line);
            } else {
                break;
            }
            heading.grid = after(line);
        }
        if heading.grid.len() < text.0.len() && spells_out_dead_rows(heading.grid) {
            let first_row = heading.grid.lines().find(|line| !marks::trimmed(line).is_empty());
            heading.grid = first_row.map_or(heading.grid, |row| text.from(row));
        }
        if let Some(&first) = titles.first() {
            if heading.grid.trim().is_empty() {
                return Err(text.blame(
                    first,
                    error!(
                        "found no pattern in any format that lifelab reads, only text: {:?}",
                        excerpt(first)
                    ),
                ));
            }
            let start = text.place(heading.grid).line;
            pattern.notices.push(format!(
                "skipped the title or size {:?}; the grid starts at line {start}",
                excerpt(first.trim())
            ));
        }
        Ok(heading)
    }
}

fn read_comment(line: &str, caption: &mut Caption) {
    let words =
        ["!", "//", "#C", "#D"].iter().find_map(|lead| line.strip_prefix(lead)).unwrap_or(line);
    let field = |keys: [&str; 2]| {
        Some(keys.iter().find_map(|key| words.trim_start().strip_prefix(key))?.trim().to_owned())
    };
    match (field(["Name:", "#N "]), field(["Author:", "#O "])) {
        (Some(name), _) if caption.name.is_none() => {
            caption.name = Some(name).filter(|name| !name.is_empty())
        }
        (_, Some(author)) if caption.author.is_none() && !author.is_empty() => {
            caption.author = Some(author)
        }
        _ => caption.comments.push(words.trim_start_matches('#').trim_start().to_owned()),
    }
}

fn rows(grid: &str) -> impl Iterator<Item = &str> + Clone {
    grid.trim_end().lines().map(marks::trimmed)
}

/// The integers on a line that has nothing else.
fn integers(line: &str) -> Option<Vec<&str>> {
    let fields = line.split(|c| " \t,;()[]\"".contains(c)).filter(|field| !field.is_empty());
    fields
        .take(4)
        .map(|field| is_digits(field.strip_prefix('-').unwrap_or(field)).then_some(field))
        .collect()
}

fn refuse_coordinate_pairs(text: Text) -> Result<()> {
    let lines = text.lines().filter(|line| {
        !line.trim().is_empty() && !marks::is_comment(line) && !marks::has_word(line)
    });
    let count = |line| integers(line).map_or(0, |numbers| numbers.len());
    // A count of cells or a size may come first.
    let mut pairs = lines
        .skip_while(|line| count(line) == 1 || line.trim().eq_ignore_ascii_case("x,y"))
        .peekable();
    match pairs.peek().copied() {
        Some(first) if pairs.take(SAMPLE).all(|line| count(line) == 2) => Err(text.blame(
            first,
            error!("bare coordinate pairs are ambiguous: they may be `row col` or `x y`; for `x y`, make `#Life 1.06` the first line"),
        )),
        _ => Ok(()),
    }
}

/// Tells a line of the heading from a first row, which may have a slip in it, by the rows `below`.
fn is_title_or_size(line: &str, below: &str) -> bool {
    if marks::has_word(line) {
        // Marks on both sides are an ornament; before the words alone they are a row with a label.
        let first = line.split_whitespace().next().unwrap_or_default();
        return first.len() < 2
            || !first.bytes().all(|byte| b"-*.".contains(&byte))
            || line.ends_with(&first[..1]);
    }
    let below = Below::new(below);
    let numbers = Vec::from_iter(
        line.split([' ', '\t', ',', ';', 'x', '×']).filter(|field| !field.is_empty()).take(4),
    );
    let is_count = |number: &&str| is_digits(number) && !number.starts_with('0');
    if (1..=3).contains(&numbers.len()) && numbers.iter().all(is_count) {
        return below.has_size_line(&numbers);
    }
    // A short title, or the line under one, has none of the grid's marks.
    let is_grid_mark =
        |byte| Mark::of(byte).is_some() && (below.alphabet.has(byte) || b"*-".contains(&byte));
    let is_foreign =
        !line.bytes().all(marks::belongs) && !line.contains(|c| marks::is_dash(c) || c == '…');
    is_foreign
        && !line.bytes().any(is_grid_mark)
        && (line.contains(char::is_alphanumeric) || line.contains("=="))
}

/// How the rows under a doubtful line are written.
struct Below<'a> {
    grid: &'a str,
    alphabet: Alphabet,
    width: usize,
}

impl<'a> Below<'a> {
    fn new(grid: &'a str) -> Self {
        let clean = rows(grid)
            .take(SAMPLE)
            .filter(|row| !row.is_empty() && row.bytes().all(marks::belongs));
        let width =
            clean.clone().map(|row| row.bytes().filter_map(Mark::of).count()).max().unwrap_or(0);
        // The first may be a second line of the size.
        let may_be_size =
            |row: &str| row.len() < 12 && row.bytes().all(|byte| b"01 \t,;x".contains(&byte));
        let skipped = usize::from(clean.clone().next().is_some_and(may_be_size));
        Self { grid, alphabet: Alphabet::of(clean.skip(skipped)), width }
    }

    /// Sizes such as `10 10` look like cells, but not like the cells below them.
    fn has_size_line(&self, numbers: &[&str]) -> bool {
        let other_live_mark =
            !self.alphabet.has(b'1') && self.alphabet.marks_for(Mark::Alive).next().is_some();
        if other_live_mark || self.alphabet.has(b'-') {
            return true;
        }
        let digits = numbers.concat();
        if !digits.bytes().all(marks::belongs) {
            // Unless it is a row of ones and zeros with a slip in it.
            return digits.len() != self.width || numbers.len() == 2;
        }
        let height = rows(self.grid).count();
        let is_dimension = |n: usize| n > 1 && (n == self.width || (n..=n + 1).contains(&height));
        digits.len() != self.width
            && numbers.iter().all(|number| number.parse().is_ok_and(is_dimension))
    }
}

/// Whether all rows are written in full, so that a blank line above them is a gap and not a row.
fn spells_out_dead_rows(grid: &str) -> bool {
    let mut rows = rows(grid).skip_while(|row| row.is_empty());
    rows.next().is_some_and(|first| rows.all(|row| row.len() == first.len()))
}
