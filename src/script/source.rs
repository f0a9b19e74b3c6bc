//! Script texts, and messages that point into them.

use std::ops::Range;
use std::path::Path;
use std::rc::Rc;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use rhai::Position;

use super::lexer::{self, TokenKind};
use crate::control::Control;
use crate::disk;
use crate::error::Result;
use crate::words;

pub struct Source {
    /// A path, or a name such as `<prompt>`.
    pub name: String,
    pub text: String,
}

/// A message about a place in a script.
pub struct Diagnostic {
    pub level: Level<'static>,
    pub message: String,
    pub place: Option<(Rc<Source>, Range<usize>)>,
    pub help: Vec<String>,
}

impl Source {
    pub fn new(name: &str, text: &str) -> Rc<Self> {
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
        Rc::new(Self {
            name: name.to_owned(),
            text: text.strip_prefix("#!").map_or(text.clone(), |rest| format!("//{rest}")),
        })
    }

    pub fn read(path: &Path, control: &Control) -> Result<Rc<Self>> {
        let text = disk::read_text(path, control)?;
        Ok(Self::new(&path.to_string_lossy(), &text))
    }

    /// As `new`, but `help`, `help NAME`, `quit` and `exit` alone on a line are calls.
    pub fn typed(name: &str, text: &str) -> Rc<Self> {
        let code_starts =
            Vec::from_iter(lexer::tokens(text).into_iter().map(|token| token.span.start));
        let mut offset = 0;
        let lines = text.split('\n').map(|line| {
            let is_code =
                code_starts.binary_search(&(offset + line.len() - line.trim_start().len())).is_ok();
            offset += line.len() + 1;
            match Vec::from_iter(line.trim().trim_end_matches(';').split_whitespace())[..] {
                _ if !is_code => line.to_owned(),
                ["help" | "?"] => "help();".to_owned(),
                ["help" | "?", topic] if topic.starts_with(lexer::is_word_char) => {
                    format!("help({:?});", topic.trim_end_matches("()"))
                }
                ["quit" | "exit" | "quit()"] => ";exit();".to_owned(),
                _ => line.to_owned(),
            }
        });
        Self::new(name, &Vec::from_iter(lines).join("\n"))
    }

    /// The token at a position that rhai reports.
    pub fn span_at(&self, position: Position) -> Option<Range<usize>> {
        let line_start: usize =
            self.text.split_inclusive('\n').take(position.line()? - 1).map(str::len).sum();
        let line = self.text[line_start..].lines().next().unwrap_or_default();
        let column = line
            .char_indices()
            .nth(position.position().unwrap_or(1) - 1)
            .map_or(line.len(), |(at, _)| at);
        let start = (line_start + column).min(self.text.trim_end().len());
        // rhai places a field at the dot before it.
        let start = start
            + usize::from(
                self.text[start..]
                    .strip_prefix('.')
                    .is_some_and(|name| name.starts_with(char::is_alphabetic)),
            );
        let rest = self.text[start..].lines().next().unwrap_or_default();
        Some(start..start + lexer::tokens(rest).first().map_or(0, |token| token.span.end))
    }

    /// `^` is exclusive or, so `10^6` is 12.
    pub fn warnings(self: &Rc<Self>) -> Vec<Diagnostic> {
        let tokens = lexer::tokens(&self.text);
        let powers = tokens.windows(3).filter(|tokens| {
            matches!(
                (tokens[0].text, tokens[1].text, tokens[2].kind),
                ("2" | "10", "^", TokenKind::Number | TokenKind::Word)
            )
        });
        let warning = |tokens: &[lexer::Token]| Diagnostic {
            level: Level::WARNING,
            message: "`^` is exclusive or, not a power".to_owned(),
            place: Some((Rc::clone(self), tokens[0].span.start..tokens[2].span.end)),
            help: vec![format!("for a power, write {}**{}", tokens[0].text, tokens[2].text)],
        };
        powers.map(warning).collect()
    }
}

impl Diagnostic {
    pub fn render(&self, color: bool) -> String {
        let mut group = annotate_snippets::Group::with_title(
            self.level.clone().primary_title(words::printable(&self.message)),
        );
        if let Some((source, span)) = &self.place {
            let snippet = Snippet::source(&source.text).path(words::printable(&source.name));
            group = group.element(snippet.annotation(AnnotationKind::Primary.span(span.clone())));
        }
        group = group
            .elements(self.help.iter().map(|help| Level::HELP.message(words::printable(help))));
        if color { Renderer::styled() } else { Renderer::plain() }.render(&[group])
    }
}
