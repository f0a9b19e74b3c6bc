//! Hints for beginners: the line as rhai wants it, where it was written as in Java, C or Python.

use std::ops::Range;
use std::rc::Rc;

use annotate_snippets::Level;

use super::diagnostic::Diagnostic;
use super::lexer::{self, Token, TokenKind};
use super::text::ScriptText;

const TYPE_NAMES: [&str; 11] =
    ["int", "long", "double", "float", "boolean", "bool", "char", "String", "Board", "var", "auto"];

/// Words of other languages, and what rhai has for them.
const WORDS: [(&str, &str); 10] = [
    ("True", "true"),
    ("False", "false"),
    ("None", "()"),
    ("null", "()"),
    ("and", "&&"),
    ("or", "||"),
    ("not", "!"),
    ("elif", "else if"),
    ("def", "fn"),
    ("function", "fn"),
];

/// A change to a line.
struct Fix {
    span: Range<usize>,
    text: String,
    reason: &'static str,
}

/// Why the line that has an error at `at` is wrong, and the right line; if a known habit is in it.
pub fn hint(text: &str, at: usize) -> Option<String> {
    let start = text[..at].rfind('\n').map_or(0, |end| end + 1);
    let mut line = text[start..].lines().next()?.trim().to_owned();
    let mut reasons = Vec::new();
    // Each fix takes a habit away, and a line has only a few.
    for _ in 0..16 {
        let tokens = lexer::tokens(&line);
        let fix = (0..tokens.len()).find_map(|index| fix_at(&line, &tokens, index));
        let Some(Fix { span, text, reason }) = fix.or_else(|| block_after_colon(&line, &tokens))
        else {
            break;
        };
        line.replace_range(span, &text);
        if !reasons.contains(&reason) {
            reasons.push(reason);
        }
    }
    (!reasons.is_empty()).then(|| format!("{}:\n{line}", reasons.join("; ")))
}

fn fix_at(line: &str, tokens: &[Token], index: usize) -> Option<Fix> {
    let (before, rest) = (index.checked_sub(1).map(|index| &tokens[index]), &tokens[index..]);
    let texts = Vec::from_iter(rest.iter().take(8).map(|token| token.text));
    let fix = |count: usize, text: &str, reason| {
        let span = rest[0].span.start..rest[count - 1].span.end;
        Some(Fix { span, text: text.to_owned(), reason })
    };
    let is_joined = |index: usize| rest[index].span.end == rest[index + 1].span.start;
    let is_word = |index: usize| rest.get(index).is_some_and(|token| token.kind == TokenKind::Word);
    let previous = before.map_or("", |token| token.text);
    let follows_value = before.is_some_and(|token| {
        token.kind != TokenKind::Symbol && !lexer::KEYWORDS.contains(&token.text)
    }) || matches!(previous, ")" | "]");
    match texts[..] {
        [".", _, ..] if rest[1].kind == TokenKind::Number && !follows_value && previous != "." => {
            fix(1, "0.", "a number needs a digit before its point")
        }
        _ if previous == "." => None,
        ["for", "(", ..] => counting_loop(line, rest),
        [name, ..] if TYPE_NAMES.contains(&name) && !follows_value && previous != "let" => {
            let brackets = rest[1..].iter().take_while(|token| "[]".contains(token.text)).count();
            let is_declared = is_word(brackets + 1)
                && rest.get(brackets + 2).is_none_or(|token| matches!(token.text, "=" | ";"));
            fix(brackets + 1, "let", "a variable is made with `let`, and has no type")
                .filter(|_| is_declared)
        }
        ["new", _, "[", rows, "]", "[", cols, "]"] => {
            fix(8, &format!("board({rows}, {cols})"), "there is no `new`, and a grid is a board")
        }
        ["new", name, "(", ..] if name.ends_with("List") => {
            fix(closing(rest, 2)? + 1, "[]", "there is no `new`")
        }
        ["new", "Random", "(", ..] => fix(2, "rng", "there is no `new`"),
        ["new", _, "(", ..] => fix(2, "board", "there is no `new`"),
        ["System", ".", "out", ".", "println" | "print", ..] => {
            fix(5, "print", "`print` writes a line")
        }
        ["console", ".", "log", ..] => fix(3, "print", "`print` writes a line"),
        ["range", "(", ..] => {
            let end = closing(rest, 1)?;
            let count = &line[rest[1].span.end..rest[end].span.start];
            let count = if end > 3 { format!("({count})") } else { count.to_owned() };
            fix(end + 1, &format!("0..{count}"), "a range is written `0..n`")
                .filter(|_| end > 2 && !count.contains(','))
        }
        ["randomize", "(", ")", ..] => {
            fix(3, "randomize(0.5)", "`randomize` needs the share of cells that are to live")
        }
        [sign @ ("+" | "-"), next, ..] if sign == next && follows_value && is_joined(0) => {
            fix(2, &format!(" {sign}= 1"), "there is no `++` or `--`")
                .filter(|_| texts.get(2).is_none_or(|next| ";)}".contains(next)))
        }
        [word, ..] => {
            let (_, ours) = WORDS.iter().find(|(theirs, _)| *theirs == word)?;
            // A script may have a variable, a key or a function of such a name.
            let is_own_name = matches!(previous, "let" | "fn")
                || texts.get(1) == Some(&"=")
                || (matches!(word, "and" | "or") && !follows_value)
                || (matches!(word, "not" | "def" | "function") && !is_word(1));
            fix(1, ours, "rhai spells this differently").filter(|_| !is_own_name)
        }
        [] => None,
    }
}

/// The index of the parenthesis that closes the one at `open`.
fn closing(tokens: &[Token], open: usize) -> Option<usize> {
    let mut depth = 0;
    (open..tokens.len()).find(|&index| {
        depth += i32::from(tokens[index].text == "(") - i32::from(tokens[index].text == ")");
        depth == 0
    })
}

/// `for (int i = 0; i < n; i++)` as `for i in 0..n`.
fn counting_loop(line: &str, tokens: &[Token]) -> Option<Fix> {
    let end = closing(tokens, 1)?;
    let header = &line[tokens[1].span.end..tokens[end].span.start];
    let [first, test, step] = Vec::from_iter(header.split(';').map(str::trim))[..] else {
        return None;
    };
    let (declared, from) = first.split_once('=')?;
    let (name, from) = (declared.split_whitespace().last()?, from.trim());
    let test = test.strip_prefix(name)?.trim_start();
    let (relation, to) = test.split_at(test.find(|c| !"<>=".contains(c))?);
    let (to, step) = (to.trim(), step.replace(name, "").replace(' ', ""));
    let by = match &*step {
        "++" | "+=1" | "=+1" => "1".to_owned(),
        "--" => "-1".to_owned(),
        step => step.replace(['+', '='], ""),
    };
    let range = match (relation, &*by) {
        ("<", "1") => format!("{from}..{to}"),
        ("<=", "1") => format!("{from}..={to}"),
        ("<=", _) => format!("range({from}, {to} + 1, {by})"),
        (">=", _) => format!("range({from}, {to} - 1, {by})"),
        _ => format!("range({from}, {to}, {by})"),
    };
    let body = &line[tokens[end].span.end..];
    let body = match body.trim() {
        "" => " { … }".to_owned(),
        statement if !statement.starts_with('{') => format!(" {{ {statement} }}"),
        block => format!(" {block}"),
    };
    let text = format!("for {name} in {range}{body}");
    Some(Fix { span: tokens[0].span.start..line.len(), text, reason: "a loop runs over a range" })
}

/// `if x: y` as `if x { y }`.
fn block_after_colon(line: &str, tokens: &[Token]) -> Option<Fix> {
    let is_header = matches!(tokens.first()?.text, "for" | "if" | "else" | "while" | "fn");
    let end = tokens.iter().find(|token| matches!(token.text, ":" | "{"))?;
    let body = line[end.span.end..].trim();
    (is_header && end.text == ":" && !body.starts_with(':')).then(|| Fix {
        span: end.span.start..line.len(),
        text: format!(" {{ {} }}", if body.is_empty() { "…" } else { body }),
        reason: "a block goes in braces, with no colon",
    })
}

/// Notes each `board(5, 4)` that is a statement by itself, where the live board was likely meant.
pub fn unused_boards(script: &Rc<ScriptText>) -> Vec<Diagnostic> {
    let mut tokens = lexer::tokens(&script.text);
    tokens.retain(|token| !matches!(token.kind, TokenKind::Comment { .. }));
    let note = |statement: &[Token]| {
        let texts = Vec::from_iter(statement.iter().take(7).map(|token| token.text));
        let ["board", "(", rows, ",", cols, ")"] = texts[..] else { return None };
        Some(Diagnostic {
            level: Level::NOTE,
            message: format!(
                "`board({rows}, {cols})` makes a new value, and leaves the live board as it is"
            ),
            place: None,
            help: vec![
                format!("to give the live board that size: resize({rows}, {cols})"),
                format!("to keep the value: let b = board({rows}, {cols})"),
            ],
        })
    };
    tokens.split(|token| token.text == ";").filter_map(note).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_right_line_is_shown() {
        for (typed, right) in [
            ("int x = 3;", "let x = 3;"),
            ("boolean[][] grid = new boolean[5][4];", "let grid = board(5, 4);"),
            ("Board b = new Board(5, 4)", "let b = board(5, 4)"),
            ("for (int i = 0; i < 10; i++) { step() }", "for i in 0..10 { step() }"),
            ("for (i = 1; i <= n; ++i) step();", "for i in 1..=n { step(); }"),
            ("for (int i = 9; i >= 0; i--) {", "for i in range(9, 0 - 1, -1) {"),
            ("for i in range(10):", "for i in 0..10 { … }"),
            ("for i in range(n - 1): step()", "for i in 0..(n - 1) { step() }"),
            ("for i in range(2, 5):", "for i in range(2, 5) { … }"),
            ("set_cell(1, 2, True)", "set_cell(1, 2, true)"),
            ("if a and b:", "if a && b { … }"),
            ("def twice(x):", "fn twice(x) { … }"),
            ("randomize()", "randomize(0.5)"),
            ("randomize(.5)", "randomize(0.5)"),
            ("n++; System.out.println(n)", "n += 1; print(n)"),
        ] {
            assert_eq!(hint(typed, 0).unwrap().lines().last(), Some(right), "{typed}");
        }
    }

    #[test]
    fn good_rhai_gets_no_hint() {
        for line in [
            "for (x, i) in list { print(0..5) }",
            "let or = r.int(1, 2) - -1; paste(p, 0, 0, \"and\")",
            "if m::ok() { #{a: 1} }",
            "for i in range(0, 9, 3) { x.float() }",
        ] {
            assert_eq!(hint(line, 0), None, "{line}");
        }
    }
}
