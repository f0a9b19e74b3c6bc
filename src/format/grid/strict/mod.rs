//! The policy for pattern files: a grid is read in one way, or refused.
//!
//! First the rows are found, between brackets (`lists`) or among titles and numbers (`margins`). Only what
//! is surely not a row is skipped. Then the rows must agree on their symbols, blanks and width (`rows`).

mod lines;
mod lists;
mod margins;
mod named;
mod rows;
#[cfg(test)]
mod tests;
mod typical_row;

use self::lines::Found;
pub use self::named::read_named;
use super::{comments, split};
use crate::base::control::Control;
use crate::base::error::Result;
use crate::base::source_text::SourceText;
use crate::format::kind::Format;
use crate::format::pattern::Pattern;

pub fn read(text: SourceText, named: Option<Format>, control: &Control) -> Result<Pattern> {
    let most_rows = split::most_rows(text.0);
    control.afford((3 * most_rows * size_of::<&str>()) as u128, "this grid")?;
    let mut pattern = Pattern::default();
    if text.0.trim().is_empty() {
        pattern.notices.push("the text is empty, so there are no cells".to_owned());
    }
    // Below `!Name:` every line with a `!` is a comment, even one that looks like a row.
    let mut body = text.0;
    if body.starts_with("!Name:") {
        for line in text.lines().take_while(|line| line.starts_with('!')) {
            comments::read_comment(line, &mut pattern.caption);
            body = text.after_line(line);
        }
    }

    let lists = lists::find_rows(text, body, &mut pattern)?;
    let is_list = lists.is_some();
    let Found { rows, place } = match lists {
        Some(found) => {
            lines::refuse_coordinate_pairs(text, &lines::sample(found.rows.iter().copied()))?;
            found
        }
        None => margins::find_rows(text, body, &mut pattern, control)?,
    };
    let style = rows::read(text, &rows, &mut pattern, control)?;
    // A `.life` file is saved without a caption, so its comments must all be remembered.
    pattern.extras.remarks = comments::remarks(text, place, named == Some(Format::Life), |line| {
        !is_list || line.contains(char::is_alphanumeric)
    });

    let heading = &text.0[..text.offset(place)];
    let is_plaintext = match named {
        _ if heading.lines().any(|line| line.trim_start().starts_with('!')) => true,
        Some(Format::Cells) => true,
        Some(Format::Life) => false,
        _ => style.has("O") && style.counts.keys().all(|symbol| [".", "O"].contains(symbol)),
    };
    if is_plaintext && !is_list && !style.has("-") {
        pattern.typed_extent = None;
    }
    Ok(pattern)
}
