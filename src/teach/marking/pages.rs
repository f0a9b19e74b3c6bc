//! The table of a class's marks, and the page of feedback for each student.

use std::path::Path;
use std::time::Duration;

use serde_json::{Value, json};

use super::case::Case;
use super::class::{Class, Student};
use super::mark::{Mark, Output, Verdict};
use super::record::Record;
use crate::base::control::Control;
use crate::base::error::Result;
use crate::base::{disk, english};
use crate::board::{Board, Notices};
use crate::engine::Logic;
use crate::render::{Figure, Look, Room};
use crate::report::{Item, Link, Player, Report, Table, save_report, save_table};
use crate::rule::Lattice;

/// The table and the overview. The name of each page of feedback starts with `feedback-`.
pub const MARKS_FILES: [&str; 2] = ["marks.csv", "marks.html"];

const FEEDBACK: &str = "feedback";

/// A longer run would make a heavy page, and nobody would step through it.
const LONGEST_PLAYER: u64 = 200;

pub struct Marks<'a> {
    pub class: &'a Class,
    pub cases: &'a [Case],
    /// For each student, one for each case.
    pub marks: Vec<Vec<Mark>>,
}

impl Marks<'_> {
    /// How many students have every case right.
    pub fn all_right(&self) -> usize {
        self.marks.iter().filter(|marks| right(marks) == marks.len()).count()
    }

    pub fn score(&self) -> String {
        let students = english::counted(self.marks.len() as u64, "student");
        format!("Right in every case: {} of {students}.", self.all_right())
    }

    /// A row for each student. `has_pages` adds the name of the feedback, and `is_whole` the result of each case.
    pub fn table(&self, is_whole: bool, has_pages: bool) -> Table<'static> {
        let mut names = Vec::from(["student", "right", "of", "mistakes"].map(str::to_owned));
        names.extend(has_pages.then(|| FEEDBACK.to_owned()));
        names.extend(self.cases.iter().filter(|_| is_whole).map(Case::name));
        let rows = self.class.students.iter().zip(&self.marks).zip(page_names(self.class));
        let rows = rows.map(|((student, marks), page)| {
            let mut row = vec![
                json!(student.name),
                json!(right(marks)),
                json!(marks.len()),
                json!(mistakes(marks)),
            ];
            row.extend(has_pages.then(|| json!(page)));
            row.extend(
                marks.iter().filter(|_| is_whole).map(|mark| Value::from(mark.verdict.name())),
            );
            row
        });
        let mut table =
            Table::of_rows(&Vec::from_iter(names.iter().map(String::as_str)), rows.collect());
        table.columns.iter_mut().for_each(|column| column.is_link = column.name == FEEDBACK);
        table
    }

    pub fn save(&self, folder: &Path, warnings: &[String], control: &Control) -> Result<()> {
        disk::make_folder(folder)?;
        // A file may have been edited while the programs ran.
        check_files_are_own(self.class, folder)?;
        let mut record = Record::of(folder);
        let (table, pages) = (self.table(true, true), page_names(self.class));
        save_table(&table, &folder.join(MARKS_FILES[0]), control)?;
        record.add(MARKS_FILES[0])?;
        let mut save = |report: &Report, name: &str| {
            save_report(report, &folder.join(name), control, &mut Notices::new())?;
            record.add(name)
        };

        let mut overview = Report::new("Marks".to_owned());
        let cases = self.cases.iter().map(|case| {
            format!(
                "{} on {}, after {}",
                case.start_name,
                case.start.setting(),
                english::counted(case.generations, "generation")
            )
        });
        let mut items =
            vec![Item::Text(format!("{} The cases:", self.score())), Item::List(cases.collect())];
        items.extend(warnings.iter().cloned().map(Item::Text));
        items.extend([
            Item::Table(table),
            Item::Link(Link::new("This table as CSV".to_owned(), MARKS_FILES[0])?),
        ]);
        items.into_iter().try_for_each(|item| overview.add(item, control))?;
        save(&overview, MARKS_FILES[1])?;

        for ((student, marks), page) in self.class.students.iter().zip(&self.marks).zip(pages) {
            save(&feedback(&student.name, self.cases, marks, control)?, &page)?;
        }
        Ok(())
    }
}

/// Names that are safe in a link, and differ even where letter case does not count.
fn page_names(class: &Class) -> Vec<String> {
    let mut taken = Vec::new();
    let page = |student: &Student| {
        let mut name =
            student.name.replace(|c: char| !c.is_alphanumeric() && !"._-".contains(c), "-");
        while taken.contains(&name.to_lowercase()) {
            name += "-2";
        }
        taken.push(name.to_lowercase());
        format!("feedback-{name}.html")
    };
    class.students.iter().map(page).collect()
}

/// Whether marking gives such a name to one of its files.
pub fn is_written_by_marking(name: &str) -> bool {
    MARKS_FILES.contains(&name) || (name.starts_with("feedback-") && name.ends_with(".html"))
}

/// Whether it is a folder that holds nothing but what earlier markings have written.
pub fn is_folder_of_marks(path: &Path) -> bool {
    let entries = std::fs::read_dir(path).into_iter().flatten().flatten();
    let names = entries.map(|entry| entry.file_name().to_string_lossy().into_owned());
    let names = Vec::from_iter(names.filter(|name| !name.starts_with('.')));
    let has_overview = names.iter().any(|name| name == MARKS_FILES[1]);
    let is_marks = |name: &String| {
        has_overview && is_written_by_marking(name) || is_folder_of_marks(&path.join(name))
    };
    !names.is_empty() && names.iter().all(is_marks)
}

/// Refuses if saving the marks of this class would replace a file that a teacher has written or edited.
pub fn check_files_are_own(class: &Class, folder: &Path) -> Result<()> {
    let (record, pages) = (Record::of(folder), page_names(class));
    record.check_may_replace(MARKS_FILES.into_iter().chain(pages.iter().map(String::as_str)))
}

fn right(marks: &[Mark]) -> usize {
    marks.iter().filter(|mark| mark.verdict == Verdict::Right).count()
}

/// One word for each mistake, and for each reason why an output could not be judged.
fn mistakes(marks: &[Mark]) -> String {
    let mut words = Vec::new();
    for mark in marks {
        let is_judged = matches!(mark.verdict, Verdict::Right | Verdict::Wrong);
        for word in mark.mistakes().chain((!is_judged).then(|| mark.verdict.name())) {
            let word = word.replace(' ', "_");
            words.extend((!words.contains(&word)).then_some(word));
        }
    }
    words.join(" ")
}

/// The page for one student, who has a mark for each case.
pub fn feedback(name: &str, cases: &[Case], marks: &[Mark], control: &Control) -> Result<Report> {
    let mut items = Vec::new();
    if marks.len() > 1 {
        items.push(Item::Text(format!("{} of {} cases right.", right(marks), marks.len())));
    }
    for (case, mark) in cases.iter().zip(marks) {
        items.push(Item::Heading(format!("{}: {}", case.name(), mark.verdict.name())));
        items.extend(
            mark.output
                .as_ref()
                .and_then(|output| summary(mark.verdict, output, case))
                .map(Item::Text),
        );
        if !mark.findings.is_empty() {
            let findings = mark.findings.iter().map(|finding| finding.text.clone());
            items.extend([
                Item::Text("What may have gone wrong:".to_owned()),
                Item::List(findings.collect()),
            ]);
        }
        items.push(Item::Text(mark.note.clone()));
        if !mark.listing.is_empty() {
            items.extend([
                Item::Text("The last that it printed:".to_owned()),
                Item::Code(mark.listing.clone()),
            ]);
        }
        // A board that is too large to draw still has its mark.
        match mark
            .output
            .as_ref()
            .map_or(Ok(Vec::new()), |output| pictures(mark.verdict, output, case, control))
        {
            Ok(pictures) => items.extend(pictures),
            Err(cause) => items.push(Item::Text(format!("There are no pictures: {cause}."))),
        }
    }
    let mut page = Report::new(format!("Feedback on {name}"));
    items.into_iter().try_for_each(|item| page.add(item, control))?;
    Ok(page)
}

fn summary(
    verdict: Verdict,
    Output { missing, extra, .. }: &Output,
    case: &Case,
) -> Option<String> {
    let (generation, counts) =
        (case.generations, format!("Cells missing: {missing}. Extra cells: {extra}."));
    match verdict {
        Verdict::Right => Some(format!("Right: this is generation {generation}.")),
        Verdict::Wrong => Some(format!("This is not generation {generation}. {counts}")),
        _ => (missing + extra > 0)
            .then(|| format!("This output may have been misread, so check it by hand. {counts}")),
    }
}

fn pictures(
    verdict: Verdict,
    output: &Output,
    case: &Case,
    control: &Control,
) -> Result<Vec<Item>> {
    let (got, want) = (&output.board, &case.want);
    let indices = case.start.rule().lattice() == Lattice::Square;
    let look = |caption: &str| Look { indices, caption: caption.to_owned(), ..Look::default() };
    let picture = |board: &Board, caption| {
        Ok(Item::Picture(Figure::of(board, look(caption), Room::PAGE)?.into()))
    };
    if verdict == Verdict::Right {
        return [picture(got, "Your output")].into_iter().collect();
    }
    let mut items = vec![
        picture(&case.start, "The start")?,
        picture(got, "Your output")?,
        picture(want, "The right output")?,
    ];
    for (count, own, other, caption) in
        [(output.missing, want, got, "Missing"), (output.extra, got, want, "Extra")]
    {
        if count > 0 {
            items.push(picture(
                &own.combined(other, Logic::Minus, control, &mut Notices::new())?,
                caption,
            )?);
        }
    }
    if case.generations <= LONGEST_PLAYER {
        let delay = Duration::from_millis(500);
        items.push(Item::Player(
            Player::new(&case.start, case.generations, look("The right run"), delay, control)?
                .into(),
        ));
    }
    Ok(items)
}
