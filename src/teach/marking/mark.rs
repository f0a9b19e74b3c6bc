//! The mark for one student's output on one case.

use super::case::Case;
use super::class::{Class, HandedIn};
use crate::base::control::Control;
use crate::base::error::Result;
use crate::base::{disk, english};
use crate::board::{Board, Notices};
use crate::format::{self, Reading};
use crate::teach::compare::Comparison;
use crate::teach::diagnose::{Finding, diagnose};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Verdict {
    Right,
    Wrong,
    /// The output may have been misread.
    CheckByHand,
    Unreadable,
    Missing,
    Crashed,
    TimedOut,
    TooMuchOutput,
}

impl Verdict {
    pub fn name(self) -> &'static str {
        match self {
            Self::Right => "right",
            Self::Wrong => "wrong",
            Self::CheckByHand => "check by hand",
            Self::Unreadable => "unreadable",
            Self::Missing => "missing",
            Self::Crashed => "crashed",
            Self::TimedOut => "timed out",
            Self::TooMuchOutput => "too much output",
        }
    }
}

pub struct Mark {
    pub verdict: Verdict,
    /// Sentences that say how the output was read, or why it could not be.
    pub note: String,
    pub output: Option<Output>,
    pub findings: Vec<Finding>,
    /// The end of what a program has written, where that may tell what went wrong.
    pub listing: String,
}

/// One reading of an output.
pub struct Output {
    pub board: Board,
    pub missing: u128,
    pub extra: u128,
    note: String,
    is_doubtful: bool,
}

impl Mark {
    pub fn without_output(verdict: Verdict, note: String) -> Self {
        Self { verdict, note, output: None, findings: Vec::new(), listing: String::new() }
    }

    /// Of several files the best counts. But it is not right if another is plainly wrong, since it may be the teacher's.
    pub fn of_files(
        files: &[&HandedIn],
        class: &Class,
        case: &Case,
        control: &Control,
    ) -> Result<Self> {
        if files.is_empty() {
            let (start, topology) = (&case.start_name, &case.topology);
            let note = format!(
                "No file holds this output. In a student's folder, its name could be {start}-{topology}.txt."
            );
            return Ok(Self::without_output(Verdict::Missing, note));
        }
        let (mut readings, mut causes, mut wrong_files) = (Vec::new(), Vec::new(), Vec::new());
        for file in files {
            let text = disk::read_unpacked_text(&file.path, control);
            let found =
                text.and_then(|text| read(&text, &class.reading(&file.name), case, control));
            if let Ok(found) = &found
                && found.iter().all(|output| output.missing + output.extra > 0)
                && found.iter().any(|output| !output.is_doubtful)
            {
                wrong_files.push(&file.name);
            }
            match found {
                Ok(found) => readings.extend(found.into_iter().map(|output| match files.len() {
                    1 => output,
                    count => Output {
                        note: format!("Of {count} files, this is {}. {}", file.name, output.note),
                        ..output
                    },
                })),
                Err(cause) => causes.push(cause.in_file(&file.path).to_string()),
            }
        }
        control.check()?;
        if readings.is_empty() {
            return Ok(Self::without_output(Verdict::Unreadable, causes.join("\n")));
        }
        let mut mark = Self::likeliest(readings, case, control)?;
        if mark.verdict == Verdict::Right && !wrong_files.is_empty() {
            mark.verdict = Verdict::CheckByHand;
            mark.note += &format!(
                " It is right, but another board is in {}.",
                english::listed(wrong_files, "and")
            );
        }
        Ok(mark)
    }

    /// For what a program has printed.
    pub fn of_text(text: &str, stated: &Reading, case: &Case, control: &Control) -> Result<Self> {
        if text.is_empty() {
            return Ok(Self::without_output(
                Verdict::Unreadable,
                "The program printed nothing.".to_owned(),
            ));
        }
        match read(text, stated, case, control) {
            Ok(readings) => Self::likeliest(readings, case, control),
            Err(cause) => control.check().map(|()| {
                Self::without_output(
                    Verdict::Unreadable,
                    format!("The output cannot be read: {cause}"),
                )
            }),
        }
    }

    /// The reading that is right, or else the nearest that a usual mistake explains, or else the nearest.
    fn likeliest(mut readings: Vec<Output>, case: &Case, control: &Control) -> Result<Self> {
        readings.sort_by_key(|output| (output.missing + output.extra, output.is_doubtful));
        let (mut chosen, mut findings, mut remarks) = (0, Vec::new(), Notices::new());
        let is_equal = readings[0].missing + readings[0].extra == 0;
        for (index, output) in
            readings.iter().enumerate().filter(|(_, it)| !is_equal && !it.is_doubtful)
        {
            match diagnose(&case.start, &output.board, case.generations, control, &mut remarks) {
                Ok(found) if found.is_empty() => continue,
                Ok(found) => (chosen, findings) = (index, found),
                Err(cause) => control.check().map(|()| remarks.push(cause.to_string()))?,
            }
            break;
        }
        let output = readings.swap_remove(chosen);
        let verdict = match output.is_doubtful {
            // Almost any text can pass for an empty board.
            true if !is_equal || output.board.population() == 0 => Verdict::CheckByHand,
            _ if is_equal => Verdict::Right,
            _ => Verdict::Wrong,
        };
        let mut note = output.note.clone();
        if verdict == Verdict::Wrong && findings.is_empty() {
            note += &format!(" {}", unexplained(&output.board, &case.want, control)?);
            note.extend(
                remarks.first().map(|remark| format!(" {}.", english::capitalized(remark))),
            );
        }
        Ok(Self { verdict, note, output: Some(output), findings, listing: String::new() })
    }

    /// The names of its mistakes.
    pub fn mistakes(&self) -> impl Iterator<Item = &'static str> {
        self.findings.iter().map(|finding| finding.mistake.name())
    }
}

/// There is at least one reading.
fn read(text: &str, stated: &Reading, case: &Case, control: &Control) -> Result<Vec<Output>> {
    let stated = Reading { at_hand: vec![case.start.rule()], ..stated.clone() };
    let readings = format::interpret(text, case.size, &stated, control)?.into_iter().map(|it| {
        let board = it.pattern.into_board(control, &mut Notices::new())?;
        let Comparison { missing, extra, .. } = Comparison::new(&board, &case.want, control)?;
        let [missing, extra] = [missing, extra].map(|cells| cells.population());
        Ok(Output { board, missing, extra, note: it.note, is_doubtful: it.is_doubtful })
    });
    readings.collect()
}

fn unexplained(got: &Board, want: &Board, control: &Control) -> Result<String> {
    Ok(match got.bounds().zip(want.bounds()) {
        Some((own, right)) if got.same_shape(want, control)? => format!(
            "The shape is right, but it lies {} down and {} to the right of its place. Rows and columns count from 0.",
            own.top - right.top,
            own.left - right.left
        ),
        _ => {
            "None of the usual mistakes gives exactly this output, so check it by hand.".to_owned()
        }
    })
}
