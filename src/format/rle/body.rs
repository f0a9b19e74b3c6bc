//! The runs of an RLE text.

use crate::base::control::Control;
use crate::base::error::{Error, Result, error};
use crate::base::source_text::SourceText;
use crate::engine::{Layers, LayersBuilder};
use crate::format::preamble::Preamble;

/// The most live cells that one text may spell out, as many as a bounded board can have.
pub const MAX_POPULATION: u64 = 1 << 32;

/// The farthest that a row or a column can be from the first, with both within reach.
const FARTHEST: u64 = i64::MAX as u64;

/// Authors mark some live cells, such as the gliders of a synthesis, with other letters than `o`.
const LETTERS: &str = "the letters that mark some of its cells";

struct Reader<'a, 'c> {
    text: SourceText<'a>,
    body: &'a str,
    builder: LayersBuilder<'c>,
    row: u64,
    col: u64,
    population: u64,
    /// Whether `B` is a `b` in capitals; known once one has been met.
    in_capitals: Option<bool>,
    /// Whether `A` to `X` are states. If no rule is stated, it is known once one has been met.
    has_states: Option<bool>,
    has_odd_letters: bool,
}

/// Returns the cells, with the first at (0, 0), and the text after the `!` if there is one.
pub fn read<'a>(
    text: SourceText<'a>,
    body: &'a str,
    preamble: &mut Preamble,
    control: &Control,
) -> Result<(Layers, Option<&'a str>)> {
    let builder = LayersBuilder::new(control);
    let mut reader = Reader {
        text,
        body,
        builder,
        row: 0,
        col: 0,
        population: 0,
        in_capitals: None,
        has_states: preamble.states().map(|states| states > 2),
        has_odd_letters: false,
    };
    let rest = reader.read(preamble, control)?;
    Ok((reader.builder.finish()?, rest))
}

impl<'a> Reader<'a, '_> {
    fn read(&mut self, preamble: &mut Preamble, control: &Control) -> Result<Option<&'a str>> {
        let bytes = self.body.as_bytes();
        let mut count: Option<u64> = None;
        let mut at = 0;
        while let Some(&byte) = bytes.get(at) {
            match byte {
                b'0'..=b'9' => {
                    count = Some(
                        count.unwrap_or(0).saturating_mul(10).saturating_add((byte - b'0').into()),
                    );
                }
                b' ' | b'\t' | b'\n' => {
                    control.check()?;
                    if count.is_none() {
                        at += self.read_short_runs(&bytes[at + 1..])?;
                    }
                }
                b'$' => {
                    (self.row, self.col) = (self.extend(self.row, count.take(), at)?, 0);
                    at += self.read_short_runs(&bytes[at + 1..])?;
                }
                b'!' if count.is_some() => {
                    return Err(self.blame(at, error!("the last count has no b, o or $ after it")));
                }
                b'!' => return Ok(Some(&self.body[at + 1..])),
                b'#' if self.body[..at].ends_with([' ', '\t', '\n']) || at == 0 => {
                    let line = self.body[at..].lines().next().unwrap_or_default();
                    preamble.read_comment(line);
                    at += line.len();
                }
                _ => {
                    let (state, letters) =
                        self.state(at, preamble).map_err(|error| self.blame(at, error))?;
                    let end = self.extend(self.col, count.take(), at)?;
                    if state != 0 {
                        self.add_run(end - self.col, state, at)?;
                    }
                    self.col = end;
                    at += letters - 1;
                }
            }
            at += 1;
        }
        match count {
            Some(_) => Err(self
                .blame(self.body.trim_end().len(), error!("the text ends in the middle of a run"))),
            None => Ok(None),
        }
    }

    /// The fast path: takes states 0 and 1 with counts of one digit, and returns how many bytes that was.
    /// Which of these comes next cannot be predicted, so they are handled without branching on it.
    #[inline]
    fn read_short_runs(&mut self, bytes: &[u8]) -> Result<usize> {
        /// For each byte that is taken: its bits if it is a cell, and its value if it is a digit.
        const MEANINGS: [(u16, u8, bool); 256] = {
            let mut meanings = [(0, 0, false); 256];
            let mut digit = 1;
            while digit <= 9 {
                meanings[(b'0' + digit) as usize] = (0, digit, true);
                digit += 1;
            }
            meanings[b'b' as usize] = (0, 0, true);
            meanings[b'.' as usize] = (0, 0, true);
            meanings[b'o' as usize] = (u16::MAX, 0, true);
            meanings[b'A' as usize] = (u16::MAX, 0, true);
            meanings
        };
        if self.col > FARTHEST / 2 {
            return Ok(0);
        }
        let (mut first, mut filled) = (self.col & !31, self.col & 31);
        let (mut bits, mut digit, mut taken) = (0u64, 0u8, 0);
        for &byte in bytes {
            let (cells, value, is_known) = MEANINGS[usize::from(byte)];
            if !is_known | ((value != 0) & (digit != 0)) {
                break;
            }
            let len = u64::from(digit.max(1)) * u64::from(value == 0);
            bits |= (u64::from(cells) & ((1 << len) - 1)) << filled;
            (filled, digit, taken) = (filled + len, value, taken + 1);
            if filled >= 32 {
                self.builder.live.add_bits((self.row as i64, first as i64), bits as u32)?;
                (first, filled, bits) = (first + 32, filled - 32, bits >> 32);
            }
        }
        self.builder.live.add_bits((self.row as i64, first as i64), bits as u32)?;
        self.col = first + filled;
        Ok(taken - usize::from(digit != 0))
    }

    fn extend(&self, position: u64, count: Option<u64>, at: usize) -> Result<u64> {
        match position.saturating_add(count.unwrap_or(1)) {
            end if end == position => Err(self.blame(at, error!("a run cannot have a count of 0"))),
            end if end > FARTHEST => Err(self.blame(
                at,
                Error::out_of_range("this run's count is too large: it passes the limit of ±2^62"),
            )),
            end => Ok(end),
        }
    }

    fn add_run(&mut self, len: u64, state: u8, at: usize) -> Result<()> {
        self.population = self.population.saturating_add(len);
        if self.population > MAX_POPULATION {
            return Err(self.blame(
                at,
                error!("this run's count is too large: RLE has a limit of 2^32 live cells"),
            ));
        }
        self.builder.add_run((self.row as i64, self.col as i64), len, state)
    }

    /// Any letter may be a live cell, but several kinds in a row, with no counts, are somebody's words.
    fn check_is_not_a_word(&self, at: usize) -> Result<()> {
        const LONGEST_WORD: usize = 24;
        let bytes = self.body.as_bytes();
        let start = at
            - bytes[..at]
                .iter()
                .rev()
                .take(LONGEST_WORD)
                .take_while(|byte| byte.is_ascii_alphabetic())
                .count();
        let end = at
            + bytes[at..]
                .iter()
                .take(LONGEST_WORD)
                .take_while(|byte| byte.is_ascii_alphabetic())
                .count();
        let is_among_runs = [start.wrapping_sub(1), end].iter().any(|&beside| {
            bytes.get(beside).is_some_and(|byte| byte.is_ascii_alphanumeric() || *byte == b'$')
        });
        if !is_among_runs
            && bytes[start..end]
                .iter()
                .any(|other| *other != bytes[at] && !b"boxyz".contains(other))
        {
            return Err(self.blame(
                start,
                error!(
                    "{:?} looks like a word, not like runs of cells; a comment needs a # before it",
                    &self.body[start..end]
                ),
            ));
        }
        Ok(())
    }

    /// The state of the cell that is written here, and how many letters it takes.
    #[inline]
    fn state(&mut self, at: usize, preamble: &mut Preamble) -> Result<(u8, usize)> {
        let body = self.body;
        match body.as_bytes()[at..] {
            [b'b' | b'.', ..] => Ok((0, 1)),
            [b'o', ..] => Ok((1, 1)),
            [letter @ b'A'..=b'X', ..]
                if *self.has_states.get_or_insert_with(|| shows_states(body)) =>
            {
                Ok((preamble.state((letter - b'@').into())?, 1))
            }
            [prefix @ b'p'..=b'y', letter @ b'A'..=b'X', ..] => {
                Ok((preamble.state(u64::from(prefix - b'o') * 24 + u64::from(letter - b'@'))?, 2))
            }
            _ => Ok((self.unusual_state(at, preamble)?, 1)),
        }
    }

    /// Two-state patterns are also written in capitals, and with other letters for live cells.
    fn unusual_state(&mut self, at: usize, preamble: &mut Preamble) -> Result<u8> {
        match self.body.as_bytes()[at..] {
            [b'B', ..] => {
                let runs = || self.body.split('!').next().unwrap_or_default();
                match *self
                    .in_capitals
                    .get_or_insert_with(|| !runs().contains(['b', 'o', '.', 'A']))
                {
                    true => Ok(0),
                    false => preamble.state(2),
                }
            }
            [b'A' | b'O', ..] => Ok(1),
            [b'x'..=b'z', ..] => {
                preamble.pattern.extras.add_loss(LETTERS);
                Ok(1)
            }
            [letter, ..] if letter.is_ascii_alphabetic() => {
                self.check_is_not_a_word(at)?;
                if !std::mem::replace(&mut self.has_odd_letters, true) {
                    preamble.pattern.extras.add_loss(LETTERS);
                    let line = self.text.place(&self.body[at..]).line;
                    preamble.pattern.notices.push(format!(
                        "{:?} in line {line}, and any other such letter, was read as a live cell",
                        char::from(letter)
                    ));
                }
                Ok(1)
            }
            _ => {
                let stray = self.body[at..].chars().next().unwrap_or_default();
                Err(error!(
                    "{stray:?} does not belong in RLE, which has counts, b, o, $ and a final !"
                ))
            }
        }
    }

    fn blame(&self, at: usize, error: Error) -> Error {
        self.text.blame(&self.body[at..], error)
    }
}

/// Whether a body with no rule is in the letters of many states. `B` and `O` alone are `b` and `o`.
fn shows_states(body: &str) -> bool {
    let lines = body.lines().map(|line| line.split('#').next().unwrap_or_default());
    let runs = || lines.clone().flat_map(str::bytes).take_while(|&byte| byte != b'!');
    runs().any(|byte| b".A".contains(&byte))
        && runs().any(|byte| byte.is_ascii_uppercase() && byte != b'O')
}
