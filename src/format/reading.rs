//! Reading a text in the way that the user says, where lifelab could not tell by itself.

use std::path::Path;

use super::coordinates::{self, Order};
use super::grid::{NamedSymbols, strict};
use super::pattern::Pattern;
use super::undecoded;
use crate::base::control::Control;
use crate::base::disk::{self, Stamp};
use crate::base::error::{Result, bail};
use crate::base::source_text::SourceText;
use crate::board::Board;
use crate::rule::Rule;

#[derive(Clone, Default)]
pub struct Reading {
    pub alive: Option<String>,
    pub dead: Option<String>,
    pub coordinates: Option<Order>,
    /// Whether the board of a typed grid is to be just as large as its text.
    pub fit: bool,
    /// It overrides the one that the text states.
    pub rule: Option<Rule>,
    /// The rules that the text may name without having their files.
    pub at_hand: Vec<Rule>,
}

impl Reading {
    /// Its notices name the source.
    pub fn open(&self, source: &str, control: &Control) -> Result<Pattern> {
        let mut pattern = if self.has_symbols() || self.coordinates.is_some() {
            let path = disk::expand(source);
            self.read_file(&path, control).map_err(|error| error.in_file(Path::new(source)))?
        } else {
            self.adjusted(Pattern::open_knowing(source, &self.at_hand, control)?, control)?
        };
        pattern.notices.iter_mut().for_each(|notice| *notice = format!("{source}: {notice}"));
        Ok(pattern)
    }

    fn read_file(&self, path: &Path, control: &Control) -> Result<Pattern> {
        let stamp = Stamp::of(path);
        let bytes = disk::inflate(disk::read(path, control)?, control)?;
        disk::check_is_text(&bytes)?;
        disk::afford_text(&bytes, control)?;
        let mut pattern = self.parse(&disk::decode(&bytes), control)?;
        pattern.extras.undecoded = undecoded::lines(&bytes, control)?;
        // The rule is the user's, and not one that the file would lose.
        let rule = pattern.rule.take();
        pattern.note_file(path, stamp);
        Ok(Pattern { rule, ..pattern })
    }

    pub fn parse(&self, text: &str, control: &Control) -> Result<Pattern> {
        let text = disk::with_plain_line_ends(text);
        let pattern = match self.coordinates {
            Some(_) if self.has_symbols() => bail!("give either `coordinates` or marks, not both"),
            Some(order) => coordinates::read(SourceText(&text), order, control)?,
            None if self.has_symbols() => {
                strict::read_named(SourceText(&text), self.symbols()?, control)?
            }
            None => Pattern::parse_knowing(&text, &self.at_hand, control)?,
        };
        self.adjusted(pattern, control)
    }

    pub(super) fn symbols(&self) -> Result<NamedSymbols<'_>> {
        NamedSymbols::new(self.alive.as_deref(), self.dead.as_deref())
    }

    pub fn has_symbols(&self) -> bool {
        self.alive.is_some() || self.dead.is_some()
    }

    fn adjusted(&self, mut pattern: Pattern, control: &Control) -> Result<Pattern> {
        // Dead marks must not come to life under the other rule.
        if let (Some(stated), Some(chosen)) = (&pattern.rule, &self.rule)
            && stated.has_marks()
        {
            let (mut template, mut changes) = (Board::default(), Vec::new());
            template.set_rule(chosen.clone());
            pattern.cells = template.adopted(pattern.cells, stated, control, &mut changes)?;
            if !changes.is_empty() {
                pattern.extras.add_loss("its marks");
            }
            pattern.notices.append(&mut changes);
        }
        let pattern = Pattern { rule: self.rule.clone().or(pattern.rule), ..pattern };
        Ok(if self.fit { pattern.fitted() } else { pattern })
    }
}
