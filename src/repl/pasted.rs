//! Telling a pattern that has been pasted at the prompt from code.

use crate::format::is_cell_symbol;
use crate::script::lexer;
use crate::script::{self, ScriptText};

/// How the end of a pattern is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// As in RLE.
    ExclamationMark,
    /// It has no mark of its own, so it ends with the paste, or at an empty line.
    Open,
}

/// How the formats start that have a signature, in lower case and without spaces. Macrocell's is an
/// array to rhai, so it counts only as it is written.
const SIGNATURES: [&str; 4] = ["#life1.0", "#mcell", "!name:", "#p"];

/// `None` if it is not a pattern.
pub fn ending(entry: &str) -> Option<Ending> {
    let first = entry.trim_start().lines().next().unwrap_or_default().replace(' ', "");
    let has_signature = first.starts_with("[M2]")
        || SIGNATURES.iter().any(|start| first.to_lowercase().starts_with(start));
    if has_signature && !has_rle_header(entry) {
        Some(Ending::Open)
    } else if is_rle(&first, entry) {
        Some(Ending::ExclamationMark)
    } else {
        is_grid(entry).then_some(Ending::Open)
    }
}

/// None of its signs is valid rhai.
fn is_rle(first: &str, entry: &str) -> bool {
    let is_run = |c: char| c.is_numeric() || c.is_ascii_uppercase() || "bo.$!".contains(c);
    let is_body = first.chars().all(is_run) && (first.contains('$') || first.ends_with("o!"));
    is_body || has_rle_header(entry) || ["#N", "#C", "#O"].iter().any(|tag| first.starts_with(tag))
}

/// Text copied from a forum may have other lines above it.
fn has_rle_header(entry: &str) -> bool {
    lexer::tokens(entry).windows(6).any(|tokens| {
        matches!(
            Vec::from_iter(tokens.iter().map(|token| token.text))[..],
            ["x", "=", _, ",", "y", "="]
        ) && entry[..tokens[0].span.start]
            .rsplit('\n')
            .next()
            .is_some_and(|before| before.trim().is_empty())
    })
}

/// Rows of marks, perhaps among titles and comments, but with no line that looks like code.
fn is_grid(entry: &str) -> bool {
    let is_row = |line: &&str| {
        line.chars().filter(|&c| is_cell_symbol(c)).count() >= 2
            && line.chars().all(|c| is_cell_symbol(c) || " \t,;\u{fe0f}".contains(c))
            // These are sums, such as `x * x` and `1.0 - 0.1`.
            && !(line.contains(['*', '-']) && line.contains(['0', '1', 'x']))
    };
    let is_code = |text: &str| script::parser().compile(&ScriptText::typed("", text).text).is_ok();
    let lines =
        entry.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with("```"));
    let (rows, others): (Vec<_>, Vec<_>) = lines.partition(is_row);
    let is_text = |line: &&str| {
        let is_comment =
            line.starts_with(['!', '#']) && !line.starts_with("#{") && !line.contains('(');
        is_comment || line.starts_with("! ") || !line.contains(['(', '{', '[', '=', ';', '"', '`'])
    };
    // A row of digits or letters is a number or a name too, so only several such rows make a grid.
    let is_sure = !rows.iter().all(|row| is_code(row))
        || (rows.len() >= 3 && rows.iter().all(|row| row.len() >= 3 && row.len() == rows[0].len()));
    // To rhai, a Markdown fence is a string.
    let is_fenced = entry.trim_start().starts_with("```");
    // Two stray marks are more likely a slip of the fingers.
    let has_cells = rows.iter().map(|row| row.chars().count()).sum::<usize>() > 2;
    has_cells && is_sure && others.iter().all(is_text) && (is_fenced || !is_code(entry))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn patterns_of_every_format_are_told_from_code() {
        for rle in [
            "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!",
            "bo$2bo$3o!",
            "3o!",
            ".A$2B!",
            "Look!\nx = 1, y = 1\no",
        ] {
            assert_eq!(ending(rle), Some(Ending::ExclamationMark), "{rle}");
        }
        for other in [
            "-*-\n--*\n***",
            "***",
            "!Name: Glider\n!By R. Guy (1970)\n.O.\n..O\nOOO",
            "My glider\n0 1 0\n0 0 1\n1 1 1",
            "010\n001\n111",
            "```\n.O\nOO\n```",
            "#Life 1.06\n0 -1\n1 0",
            "#Life 1.05\n#N\n#P 0 0\n**",
            "[M2] (golly 4.0)\n**$**$\n4 0 0 0 1",
            "P1\n2 2\n1 1\n1 1",
        ] {
            assert_eq!(ending(other), Some(Ending::Open), "{other}");
        }
        for code in [
            "parse(`\nx = 1, y = 1\no!`)",
            "let g = parse(`\n-*-\n***`)\ng",
            "x = 3",
            "#{a: 1}",
            "b",
            "100",
            "10\n11",
            "1 - 1\n1 * 0",
            "x * x *",
            "1.0 -",
            "0..10",
            "[[0, 1], [1, 1]]",
            "[\n0, 1, 0,",
            "!true",
            "**",
            "[m2]",
        ] {
            assert_eq!(ending(code), None, "{code}");
        }
    }
}
