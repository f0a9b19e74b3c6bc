//! Life 1.05: blocks of `.` and `*`, each placed by a line `#P x y`.

use super::Pattern;
use super::preamble::Preamble;
use crate::control::Control;
use crate::engine::Builder;
use crate::error::{Result, error};
use crate::text::Text;

/// Whether a text without the format's first line is in it all the same.
pub fn has_blocks(text: Text) -> bool {
    let mut comments = text.lines().map(str::trim).take_while(|line| line.starts_with('#'));
    comments.any(|line| {
        line.strip_prefix("#P ").is_some_and(|place| !place.contains(char::is_alphabetic))
    })
}

pub fn read(text: Text, control: &Control) -> Result<Pattern> {
    let (mut preamble, mut builder) = (Preamble::default(), Builder::new(control));
    let (mut row, mut left) = (0, 0);
    for line in text.lines().map(str::trim).skip_while(|line| line.is_empty()) {
        control.check()?;
        match line.split_at_checked(2).unwrap_or((line, "")) {
            ("#L" | "#l", _) => {}
            ("#N", "") => preamble.pattern.rule = Some(crate::rule::Rule::LIFE),
            ("#R", rule) => preamble.read_rule(text, rule)?,
            ("#P", "") => (row, left) = (0, 0),
            ("#P", place) => (row, left) = super::life106::read_pair(text, place)?,
            _ if line.starts_with('#') => preamble.read_comment(line),
            _ => {
                for (at, mark) in line.char_indices() {
                    match mark {
                        '*' | 'O' | 'o' => builder.add_run((row, left + at as i64), 1)?,
                        '.' => {}
                        _ => {
                            return Err(text.blame(
                                &line[at..],
                                error!("{mark:?} is not a cell: Life 1.05 has . and *"),
                            ));
                        }
                    }
                }
                row += 1;
            }
        }
    }
    preamble.pattern.cells = builder.finish()?;
    preamble.finish()
}
