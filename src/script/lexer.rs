//! A rough and tolerant reading of rhai, for text that may be half typed.

use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    Word,
    Number,
    Text {
        is_closed: bool,
    },
    Comment {
        is_closed: bool,
    },
    /// One character.
    Symbol,
}

#[derive(Clone, Debug)]
pub struct Token<'a> {
    pub kind: TokenKind,
    pub text: &'a str,
    pub span: Range<usize>,
}

pub const KEYWORDS: [&str; 25] = [
    "as", "break", "catch", "const", "continue", "do", "else", "export", "false", "fn", "for",
    "if", "import", "in", "let", "loop", "private", "return", "switch", "this", "throw", "true",
    "try", "until", "while",
];

pub fn is_word_char(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

/// Everything but white space.
pub fn tokens(source: &str) -> Vec<Token<'_>> {
    let mut tokens = Vec::new();
    let mut rest = source.trim_start();
    while let Some(first) = rest.chars().next() {
        let word_end = |from: usize| {
            rest[from..].find(|c| !is_word_char(c)).map_or(rest.len(), |len| from + len)
        };
        let (kind, len) = match first {
            '/' if rest.starts_with("//") => {
                (TokenKind::Comment { is_closed: true }, rest.find('\n').unwrap_or(rest.len()))
            }
            '/' if rest.starts_with("/*") => {
                let end = rest[2..].find("*/");
                (
                    TokenKind::Comment { is_closed: end.is_some() },
                    end.map_or(rest.len(), |end| end + 4),
                )
            }
            '"' | '\'' | '`' => quoted(rest, first),
            '0'..='9' => {
                let whole = word_end(0);
                let has_fraction = rest[whole..]
                    .strip_prefix('.')
                    .is_some_and(|digits| digits.starts_with(char::is_numeric));
                (TokenKind::Number, if has_fraction { word_end(whole + 1) } else { whole })
            }
            _ if is_word_char(first) => (TokenKind::Word, word_end(0)),
            _ => (TokenKind::Symbol, first.len_utf8()),
        };
        let start = source.len() - rest.len();
        tokens.push(Token { kind, text: &rest[..len], span: start..start + len });
        rest = rest[len..].trim_start();
    }
    tokens
}

/// Backticks may span lines, and know no escapes.
fn quoted(text: &str, quote: char) -> (TokenKind, usize) {
    let mut chars = text.char_indices().skip(1);
    while let Some((at, c)) = chars.next() {
        match c {
            _ if c == quote => return (TokenKind::Text { is_closed: true }, at + 1),
            '\\' if quote != '`' => drop(chars.next()),
            '\n' if quote != '`' => return (TokenKind::Text { is_closed: false }, at),
            _ => {}
        }
    }
    (TokenKind::Text { is_closed: false }, text.len())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn half_typed_text_is_read() {
        let texts = Vec::from_iter(
            tokens("b.step(0..1.5) /* x */ load(\"a \\\" é").into_iter().map(|token| token.text),
        );
        assert_eq!(
            texts,
            [
                "b",
                ".",
                "step",
                "(",
                "0",
                ".",
                ".",
                "1.5",
                ")",
                "/* x */",
                "load",
                "(",
                "\"a \\\" é"
            ]
        );
    }
}
