//! Reports in Markdown, with pictures made of characters so that one file holds everything.

use unicode_width::UnicodeWidthStr;

use super::Table;
use super::document::Block;
use super::table::cell_text;
use crate::board::Board;
use crate::render::{Chart, text};
use crate::words;

/// The room for one board's picture, with its frame.
const PICTURE: (usize, usize) = (66, 34);

pub fn write(title: &str, blocks: &[Block]) -> String {
    format!("# {}\n{}", escaped(title, " "), String::from_iter(blocks.iter().map(block)))
}

fn block(block: &Block) -> String {
    let body = match block {
        Block::Section(heading, blocks) => {
            format!(
                "## {}\n{}",
                escaped(heading, " "),
                String::from_iter(blocks.iter().map(self::block))
            )
        }
        Block::Paragraph(text) => format!("{}\n", paragraph(text)),
        Block::Problem(text) => format!("**{}**\n", escaped(text, " ")),
        Block::Table(table) => self::table(table),
        Block::Chart(chart) => self::chart(chart, 14),
        Block::Story(boards, populations) => {
            format!("{}\n{}", side_by_side(boards), chart(populations, 6))
        }
    };
    format!("\n{body}")
}

pub fn table(table: &Table) -> String {
    let header = Vec::from_iter(table.columns.iter().map(|column| escaped(column, " ")));
    let rows = table
        .rows
        .iter()
        .map(|row| Vec::from_iter(row.iter().map(|value| escaped(&cell_text(value), " "))));
    let rule = (0..header.len())
        .map(|column| if table.is_numeric(column) { "---:" } else { "---" }.to_owned());
    [header.clone(), rule.collect()]
        .into_iter()
        .chain(rows)
        .map(|cells| format!("| {} |\n", cells.join(" | ")))
        .collect()
}

fn chart(chart: &Chart, lines: usize) -> String {
    fenced(&chart.text(80, lines, false))
}

fn side_by_side(boards: &[(String, &Board); 2]) -> String {
    let [left, right] = boards.each_ref().map(|(caption, board)| {
        let picture = text::half_blocks(board, board.extent(), PICTURE.0, PICTURE.1, false);
        let note = picture.scale_note();
        Vec::from_iter([caption.clone()].into_iter().chain(picture.lines).chain(note))
    });
    let width = left.iter().map(|line| line.width()).max().unwrap_or(0);
    let line = |index: usize| {
        let [left, right] =
            [&left, &right].map(|lines| lines.get(index).map_or("", String::as_str));
        format!("{}\n", format!("{left:width$}  {right}").trim_end())
    };
    fenced(&String::from_iter((0..left.len().max(right.len())).map(line)))
}

/// No line of a picture or a chart starts with a backtick, so none can close the fence.
fn fenced(text: &str) -> String {
    format!("```text\n{text}```\n")
}

/// Also disarms what is markup only at the start of a line: lists, rules and indented code.
fn paragraph(text: &str) -> String {
    let lines = text.lines().map(|line| {
        let mut line = escaped(line.trim(), "");
        let digits = line.bytes().take_while(u8::is_ascii_digit).count();
        let (rest, marks) =
            (&line[digits..], if digits == 0 { ["-", "+", "="] } else { [". ", ") ", ".\t"] });
        if marks.iter().any(|mark| rest.starts_with(mark)) {
            line.insert(digits, '\\');
        }
        line
    });
    Vec::from_iter(lines).join("\n")
}

fn escaped(text: &str, for_newline: &str) -> String {
    let chars = Vec::from_iter(words::printable(text).chars());
    let mut safe = String::new();
    for (index, &c) in chars.iter().enumerate() {
        let is_word = |at: usize| chars.get(at).is_some_and(|c| c.is_alphanumeric());
        match c {
            '\n' => safe += for_newline,
            '<' => safe += "&lt;",
            '>' => safe += "&gt;",
            '&' => safe += "&amp;",
            // Inside a word, as in an apgcode, it is no markup.
            '_' if is_word(index.wrapping_sub(1)) && is_word(index + 1) => safe.push(c),
            '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '#' | '~' | '$' => safe.extend(['\\', c]),
            _ => safe.push(c),
        }
    }
    safe
}
