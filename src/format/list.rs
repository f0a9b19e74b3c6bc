//! Opening every pattern of a file that has several.

use std::path::Path;

use super::open::{Content, beside};
use super::pattern::Pattern;
use super::several::{self, Part};
use super::{archive, macrocell, rle};
use crate::base::control::Control;
use crate::base::disk::{self, Archive, Stamp};
use crate::base::error::Result;
use crate::base::source_text::SourceText;
use crate::board::{Board, Extras, Notices, Origin};
use crate::rule::{Rule, RuleSearch};

/// A file of thousands may have a notice for each.
const MOST_NOTICES: usize = 10;

/// Each pattern of a source, as [`Pattern::into_bare_board`] places it. `live` is the rule of the
/// patterns that have states but name no rule.
pub fn open_all(
    source: &str,
    live: &Rule,
    at_hand: &[Rule],
    control: &Control,
    notices: &mut Notices,
) -> Result<Vec<Board>> {
    let (mut boards, mut own) = (Vec::new(), Notices::new());
    let path = disk::expand(source);
    let stamp = Stamp::of(&path);
    let mut keep = |mut pattern: Pattern| {
        if boards.is_empty() {
            pattern.note_file(&path, stamp);
        }
        control.afford((2 * boards.len() * size_of::<Board>()) as u128, "these patterns")?;
        let mut more = Notices::new();
        boards.push(pattern.into_bare_board(|| live.clone(), control, &mut more)?);
        own.extend(more.iter().map(|notice| format!("pattern {}: {notice}", boards.len())));
        own.truncate(MOST_NOTICES + 1);
        Ok(())
    };
    if path.is_file() || disk::is_standard_stream(&path) {
        let search = RuleSearch { at_hand, ..beside(Some(&path)) };
        let bytes = disk::read(&path, control);
        let result = bytes.and_then(|bytes| for_each(bytes, &path, search, control, &mut keep));
        result.map_err(|error| error.in_file(&path))?;
    } else {
        keep(Pattern::open_knowing(source, at_hand, control)?)?;
    }
    if let Some(last) = own.get_mut(MOST_NOTICES) {
        *last = "further notices are left out".to_owned();
    }
    notices.append(&mut own);
    let Some((path, stamp)) = path.canonicalize().ok().zip(stamp).filter(|_| boards.len() > 1)
    else {
        return Ok(boards);
    };
    // None of them may replace the file that holds them all.
    let mut extras = Extras::default();
    extras.add_loss("its other patterns");
    let origin = || Some(Origin::new(path.clone(), stamp, extras.clone()));
    Ok(boards.into_iter().map(|board| board.with_origin(origin())).collect())
}

/// Takes the bytes of a file or of a zip archive, gzipped or not.
pub fn for_each(
    bytes: Vec<u8>,
    path: &Path,
    search: RuleSearch,
    control: &Control,
    keep: &mut dyn FnMut(Pattern) -> Result<()>,
) -> Result<()> {
    let bytes = disk::inflate(bytes, control)?;
    let Some(archive) = Archive::open(&bytes)? else {
        return in_file(&bytes, path, search, control, keep);
    };
    let archive::Contents { patterns, rules, .. } = archive::read(archive, path, true, control)?;
    patterns.into_iter().try_for_each(|(name, bytes)| {
        let (name, search) = (Path::new(&name), RuleSearch { bundled: &rules, ..search });
        let bytes = disk::inflate(bytes, control);
        let result = bytes.and_then(|bytes| in_file(&bytes, name, search, control, keep));
        result.map_err(|error| error.in_file(name))
    })
}

fn in_file(
    bytes: &[u8],
    path: &Path,
    search: RuleSearch,
    control: &Control,
    keep: &mut dyn FnMut(Pattern) -> Result<()>,
) -> Result<()> {
    let whole = || Pattern::read_bytes(bytes, Some(path), search, control);
    if disk::check_is_text(bytes).is_err() {
        return keep(whole()?);
    }
    disk::afford_text(bytes, control)?;
    let decoded = disk::decode(bytes);
    let text = disk::with_plain_line_ends(&decoded);
    let text = SourceText(&text);
    if let Some(parts) = several::parts(text) {
        let mut links = several::links_notice(text);
        return in_parts(text, parts, path, search, control, &mut |mut pattern| {
            pattern.notices.extend(links.take());
            keep(pattern)
        });
    }
    match Content::of(text, None) {
        Content::Macrocell if text.0.contains("\n#FRAME ") => {
            macrocell::read_timeline(text, search, control, keep)
        }
        Content::Rle | Content::Grid => {
            // A rule file below the last pattern serves them all.
            let (above, rule_file) = rle::split_rule_file(text);
            let bundled = rule_file.as_ref().map_or(search.bundled, std::slice::from_ref);
            let search = RuleSearch { bundled, ..search };
            // The text is cut where `load` finds a second pattern, so that the two agree.
            let rest = rle::is_rle(text, false).then(|| rle::after_first(above, search, control));
            let second = rest.flatten().and_then(|rest| rle::parts(rest).next());
            let (head, tail) = above.0.split_at(second.map_or(above.0.len(), |it| text.offset(it)));
            // `load` takes any letters in a first pattern that has no header, so it may not be a part.
            let first = second.filter(|_| rle::parts(head).next().is_none()).map(|_| head);
            let places = || first.into_iter().chain(rle::parts(head)).chain(rle::parts(tail));
            let parts = || places().map(|place| Part { place, text: place.into() });
            // A log may be too long for `load` to look through, but then it has a header.
            if parts().nth(1).is_none() && (rle::has_header(text) || !parts().any(has_header)) {
                return keep(whole()?);
            }
            in_parts(text, parts(), path, search, control, keep)
        }
        _ => keep(whole()?),
    }
}

fn has_header(part: Part) -> bool {
    rle::has_header(SourceText(part.place))
}

fn in_parts<'a>(
    text: SourceText<'a>,
    parts: impl Iterator<Item = Part<'a>>,
    path: &Path,
    search: RuleSearch,
    control: &Control,
    keep: &mut dyn FnMut(Pattern) -> Result<()>,
) -> Result<()> {
    // A rule file is compiled only once.
    let mut at_hand = search.at_hand.to_vec();
    for part in parts {
        control.check()?;
        let search = RuleSearch { at_hand: &at_hand, ..search };
        let pattern = Pattern::read_text(&part.text, Some(path), search, control);
        let pattern = pattern.map_err(|error| part.blame(text, error))?;
        let is_new = |rule: &Rule| rule.file().is_some() && !at_hand.contains(rule);
        at_hand.extend(pattern.rule.clone().filter(is_new));
        keep(pattern)?;
    }
    Ok(())
}
