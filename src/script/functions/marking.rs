//! Comparing a program's output with the right one.

use rhai::Map;

use super::values::{bare, loaded};
use crate::error::Result;
use crate::script::bind::functions;
use crate::script::convert::{Source, map};
use crate::script::lab::Free;
use crate::teach::{self, Comparison};

functions!(
    /// Where two boards differ. The result has `equal`, and `missing` and `extra` as lists of
    /// `[row, col]`; a cell in the wrong live state is in both. It prints as two grids with the
    /// differences marked.
    /// ```
    /// let result = compare(parse("**-"), parse("-**"));
    /// assert_eq([result.equal, result.missing, result.extra], [false, [[0, 2]], [[0, 0]]]);
    /// print(result);
    /// ```
    fn compare(lab: Free, got: Source, want: Source) -> Result<Comparison> {
        let [got, want] = [got, want].map(|source| bare(&lab, source, || lab.live_rule()));
        Comparison::new(&got?, &want?, lab.control())
    }

    /// The usual mistakes that turn `start` into exactly `got` in that many generations, each as
    /// `#{mistake, text}`; `[]` if none does or `got` is right. Size, topology and rule are those of
    /// `start`. The mistakes are "in_place", "topology", "transposed", "generation", "counted_self",
    /// "frozen_border", "row_leak" and "rule".
    /// ```
    /// let start = board("glider");
    /// let found = diagnose(start, start.advanced(9), 10);
    /// assert_eq(found[0].text, "This is the board after 9 steps, not 10: 1 too few.");
    /// ```
    fn diagnose(lab: Free, start: Source, got: Source, generations: u64) -> Result<Vec<Map>> {
        let start = loaded(&lab, start)?;
        let got = bare(&lab, got, || start.board().rule())?;
        let findings = lab.noting(|notices| {
            teach::diagnose(start.board(), &got, generations, lab.control(), notices)
        })?;
        let findings = findings.into_iter();
        Ok(findings
            .map(|it| map([("mistake", it.mistake.into()), ("text", it.text.into())]))
            .collect())
    }
);
