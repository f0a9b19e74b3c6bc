//! What a student's program has printed: a grid, a list of pairs, or a file in a format such as RLE.

#[cfg(test)]
mod tests;

use super::grid::lenient::{self, Interpretation};
use super::open;
use super::reading::Reading;
use crate::base::control::Control;
use crate::base::disk;
use crate::base::english;
use crate::base::error::{Result, bail, error};
use crate::base::geometry::Size;
use crate::base::source_text::{SourceText, excerpt};

/// The plausible readings of what was printed for a board of that size. There is at least one.
pub fn interpret(
    text: &str,
    size: Option<Size>,
    stated: &Reading,
    control: &Control,
) -> Result<Vec<Interpretation>> {
    let shown = as_shown(&disk::with_plain_line_ends(text));
    let (text, named) = (SourceText(&shown), stated.symbols()?);
    let Some(first) = text.lines().map(str::trim).find(|line| !line.is_empty()) else {
        bail!("the file is empty")
    };
    let mut found = match size.filter(|_| stated.coordinates.is_none()) {
        Some(size) => lenient::of_size(text, size, named, control)?,
        None => Vec::new(),
    };
    if found.is_empty() {
        let is_file = !stated.has_symbols() && !open::is_grid(text);
        let mut reading = match stated.coordinates.is_some() || is_file {
            true => as_file(&shown, stated, control)?,
            false => lenient::of_any_size(text, named, control)?.ok_or_else(|| {
                let size = size.map_or_else(String::new, |size| format!(" {size}"));
                error!(
                    "it has no{size} grid, and is no pattern file; it starts with {:?}",
                    excerpt(first)
                )
            })?,
        };
        let pattern = &mut reading.pattern;
        if let Some((size, extent)) = size.zip(pattern.typed_extent) {
            pattern.size = pattern.size.or(Some(size.grown_for(extent.rect())));
        }
        reading.is_doubtful |= size.zip(pattern.text_size).is_some_and(|(due, own)| own != due);
        found.push(reading);
    }
    for Interpretation { pattern, note, .. } in &mut found {
        if let Some((due, own)) = size.zip(pattern.text_size).filter(|(due, own)| own != due) {
            *note += &format!(" The grid is {own}, not {due}.");
        }
        pattern.rule = stated.rule.clone().or(pattern.rule.take());
    }
    Ok(found)
}

/// The text without the codes that colour it or clear the screen, or that only choose an emoji's look.
fn as_shown(text: &str) -> String {
    let mut parts = text.split("\u{1b}[");
    let mut shown = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        shown += part.split_once(|c: char| c.is_ascii_alphabetic()).map_or(part, |(_, rest)| rest);
    }
    shown.replace('\u{fe0f}', "")
}

/// As `load` reads it, with its notices as the note.
fn as_file(text: &str, stated: &Reading, control: &Control) -> Result<Interpretation> {
    let reading = Reading { fit: true, ..stated.clone() };
    let mut pattern = reading.parse(text, control).or_else(|error| {
        let last = last_list(text).filter(|_| stated.coordinates.is_some());
        let mut pattern = last.and_then(|list| reading.parse(list, control).ok()).ok_or(error)?;
        pattern.notices = vec!["this is the last of several lists".to_owned()];
        Result::<_>::Ok(pattern)
    })?;
    let mut note = match stated.coordinates {
        Some(order) => format!("Read as pairs of {order}."),
        None => "Read as a pattern file.".to_owned(),
    };
    let notices = std::mem::take(&mut pattern.notices);
    note.extend(notices.iter().map(|notice| format!(" {}.", english::capitalized(notice))));
    Ok(Interpretation { pattern, note, is_doubtful: !notices.is_empty() })
}

/// The lines under the last title that has any, if there are two such titles.
fn last_list(text: &str) -> Option<&str> {
    let (mut lists, mut start, mut end) = (Vec::new(), 0, 0);
    for line in text.split_inclusive('\n') {
        if line.starts_with(char::is_alphabetic) {
            lists.push(&text[start..end]);
            start = end + line.len();
        }
        end += line.len();
    }
    lists.push(&text[start..]);
    lists.retain(|list| !list.trim().is_empty());
    lists.pop().filter(|_| !lists.is_empty())
}
