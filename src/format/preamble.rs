//! What RLE, macrocell and Life 1.05 have in common: `#` comments, and a rule with its grid.

use super::caption;
use super::output::Output;
use super::pattern::Pattern;
use crate::board::Board;
use crate::error::{Result, bail, error};
use crate::geometry::Coord;
use crate::rule::Rule;
use crate::text::{Text, excerpt};
use crate::topology::{Edges, Grid, Shape, Topology};

/// Starts the comment that states what Golly's notation cannot: the plane, or reflecting edges.
const TOPOLOGY_NOTE: &str = "lifelab topology:";

/// Longer than any rule that lifelab runs, however it is spaced.
const LONGEST_RULE: usize = 200;

#[derive(Default)]
pub struct Preamble {
    pub pattern: Pattern,
    /// The rule is one of the History family, whose extra states mark cells.
    pub history: bool,
    noted_topology: Option<Topology>,
}

impl Preamble {
    /// Takes a line that starts with `#`, and has no other meaning in its format.
    pub fn read_comment(&mut self, line: &str) {
        let line = line.trim_end().trim_start_matches('#');
        let (tag, words) = match line.split_once([' ', '\t']).unwrap_or((line, "")) {
            (tag, words) if tag.len() <= 1 => (tag, words),
            _ => ("", line),
        };
        let caption = &mut self.pattern.caption;
        let noted = words.strip_prefix(TOPOLOGY_NOTE).and_then(|name| name.parse().ok());
        match tag {
            "C" if noted.is_some() => self.noted_topology = noted,
            "N" if caption.name.is_none() && !words.is_empty() => {
                caption.name = Some(words.trim().to_owned())
            }
            "O" if caption.author.is_none() && !words.is_empty() => {
                caption.author = Some(words.trim().to_owned())
            }
            _ => caption.comments.push(words.to_owned()),
        }
    }

    /// Takes a rule such as `B3/S23:T30,20`.
    pub fn read_rule(&mut self, text: Text, part: &str) -> Result<()> {
        let part = part.trim().trim_matches('"');
        let blame = |error| text.blame(part, error);
        if part.len() > LONGEST_RULE {
            return Err(blame(error!("the rule {:?} is not supported", excerpt(part))));
        }
        let (rule, suffix) = part.split_once(':').unwrap_or((part, ""));
        let plain = rule.to_lowercase().strip_suffix("history").and_then(|rule| rule.parse().ok());
        self.history = plain.is_some();
        if !rule.is_empty() {
            self.pattern.rule = Some(plain.map_or_else(|| rule.parse(), Ok).map_err(blame)?);
        }
        if !suffix.is_empty() {
            self.pattern.shape = Some(Shape::from_suffix(suffix).map_err(blame)?);
        }
        Ok(())
    }

    /// Whether a cell in that state is alive.
    pub fn is_alive(&self, state: u64) -> Result<bool> {
        match state {
            0 | 1 => Ok(state == 1),
            2..=5 if self.history => Ok(state % 2 == 1),
            6 if self.history => bail!(
                "LifeHistory's state F is not supported: it kills its neighbours, so this is not plain Life"
            ),
            _ => bail!("cells of state {state} are not supported: lifelab runs two-state rules"),
        }
    }

    pub fn grid(&self) -> Option<Grid> {
        match self.pattern.shape {
            Some(Shape::Grid(grid)) => Some(grid),
            _ => None,
        }
    }

    /// Takes the pattern's cells in Golly's coordinates.
    pub fn finish(self) -> Result<Pattern> {
        let (grid, mut pattern) = (self.grid(), self.pattern);
        let (down, across) = golly_origin(grid);
        pattern.cells = pattern.cells.shifted(down, across);
        match (grid, self.noted_topology) {
            (Some(Grid { size, .. }), _) if !pattern.cells.live.lies_within(size.rect()) => {
                bail!(
                    "live cells lie outside the file's own grid of {} rows and {} columns",
                    size.rows,
                    size.cols
                )
            }
            (Some(Grid { size, edges: Edges::Flat }), Some(Topology::Reflect)) => {
                pattern.shape = Some(Shape::Grid(Grid { size, edges: Edges::Reflect }));
            }
            (None, Some(Topology::Plane)) => pattern.shape = Some(Shape::Plane),
            _ => {}
        }
        pattern.cells.live.check_reach()?;
        Ok(pattern)
    }
}

/// What follows a tag such as `#G`, unless the tag is only the start of a word, as in `#Generated`.
pub fn after_tag<'a>(line: &'a str, tag: &str) -> Option<&'a str> {
    line.strip_prefix(tag).filter(|rest| !rest.starts_with(char::is_alphabetic))
}

/// The rule in a line such as `#R B3/S23`, `#RB3/S23` or `#Rule: B3/S23`, but not in `#Random soup`.
pub fn stated_rule(line: &str) -> Option<&str> {
    let is_rule = |text: &&str| {
        let name = text.split(':').next().unwrap_or_default();
        name.parse::<Rule>().is_ok() || (name.contains('/') && !name.contains(' '))
    };
    match after_tag(line, "#Rule") {
        Some(rest) => Some(rest.trim_start_matches([' ', ':', '='])).filter(is_rule),
        None => after_tag(line, "#R").or_else(|| line.strip_prefix("#R").filter(is_rule)),
    }
}

/// The cell of the board that Golly calls (0, 0).
pub fn golly_origin(grid: Option<Grid>) -> (Coord, Coord) {
    grid.map_or((0, 0), |grid| ((grid.size.rows / 2).into(), (grid.size.cols / 2).into()))
}

pub fn rule_with_grid(board: &Board) -> String {
    match board.grid() {
        Some(grid) => format!("{}:{}", board.rule(), grid.suffix()),
        None => board.rule().to_string(),
    }
}

pub fn write_comments(board: &Board, out: &mut Output) -> Result<()> {
    let mut caption = caption::writable(board.caption());
    // Such a comment can come from another format, and would be read back as the topology.
    caption.comments.retain(|comment| !comment.starts_with(TOPOLOGY_NOTE));
    let unknown_to_golly = matches!(board.topology(), Topology::Plane | Topology::Reflect);
    let note = unknown_to_golly.then(|| format!("{TOPOLOGY_NOTE} {}", board.topology()));
    let lines = (caption.name.iter().map(|name| ('N', name)))
        .chain(caption.author.iter().map(|author| ('O', author)))
        .chain(caption.comments.iter().chain(&note).map(|comment| ('C', comment)));
    lines.into_iter().try_for_each(|(tag, words)| out.line(format!("#{tag} {words}").trim_end()))
}
