//! `lifelab mark`.

use std::path::Path;

use super::args::{MarkArgs, shapes, wrong_usage};
use crate::base::disk;
use crate::base::error::{Result, bail};
use crate::format::{Format, Reading};
use crate::report::{table_as_csv, table_as_text};
use crate::rule::{Rule, RuleSearch};
use crate::script::Lab;
use crate::teach::marking::{
    Case, Class, MARKS_FILES, Runner, check_files_are_own, is_folder_of_marks,
    is_written_by_marking, mark_class,
};
use crate::topology::Shape;

pub fn run(args: &MarkArgs, lab: &Lab) -> anyhow::Result<()> {
    let control = lab.control();
    let shapes = shapes(&args.topology).unwrap_or_else(|error| wrong_usage(error));
    let find = |name: &String| Rule::find(name, &RuleSearch::default(), control);
    let rule = args.rule.as_ref().map(find).transpose().unwrap_or_else(|error| wrong_usage(error));
    let runner = args.run.as_ref().map(|command| Runner::new(command, args.seconds)).transpose();
    let runner = runner.unwrap_or_else(|error| wrong_usage(format!("--run: {error}")));

    let cases = lab.console.working(|| cases(args, &shapes, rule, lab))?;
    let class = Class::open(&args.class, |path| is_teachers(path, args), control)?;
    if runner.is_none() && class.has_only_programs(&cases) {
        let class = args.class.display();
        bail!(
            "{class} holds programs and no outputs; say how to run them, as in --run \"python3 {{program}}\""
        );
    }
    let mut warnings = class.warnings.clone();
    if hides_a_student(args) {
        warnings.push(format!(
            "{} is the folder for the grades, so its other files are not graded",
            args.output.display()
        ));
    }
    for case in &cases {
        warnings.extend(case.weakness(control)?);
    }
    warnings.iter().for_each(|warning| lab.console.warning(warning));
    let has_pages = !disk::is_standard_stream(&args.output);
    if has_pages {
        disk::make_folder(&args.output)?;
        disk::check_can_save(&args.output.join(MARKS_FILES[0]))?;
        check_files_are_own(&class, &args.output)?;
    }

    let mark = || lab.console.working(|| mark_class(&class, &cases, runner.as_ref(), control));
    let marks = lab.stopping_at_signals(mark)?;
    lab.has_failed.set(marks.all_right() < class.students.len());
    if !has_pages {
        return Ok(lab.write(&table_as_csv(&marks.table(true, false), control)?)?);
    }
    lab.console.working(|| marks.save(&args.output, &warnings, control))?;
    lab.write(&table_as_text(&marks.table(false, false), control)?)?;
    let [table, overview] =
        MARKS_FILES.map(|name| args.output.strip_prefix(".").unwrap_or(&args.output).join(name));
    let (score, table, overview) = (marks.score(), table.display(), overview.display());
    Ok(lab.print(&format!("\n{score} Wrote {table}, and {overview} with links to the feedback."))?)
}

/// One for each start and topology.
fn cases(args: &MarkArgs, shapes: &[Shape], rule: Option<Rule>, lab: &Lab) -> Result<Vec<Case>> {
    let (control, mut cases) = (lab.control(), Vec::<Case>::new());
    let shapes =
        if shapes.is_empty() { vec![None] } else { shapes.iter().copied().map(Some).collect() };
    let reading = Reading { fit: true, rule, ..Reading::default() };
    for source in &args.start {
        let typed =
            lab.noting(|notices| reading.open(source, control)?.into_board(control, notices))?;
        let path = disk::expand(source);
        let name = match path.file_stem().filter(|_| !disk::is_standard_stream(&path)) {
            Some(stem) => stem.to_string_lossy(),
            None => "start".into(),
        };
        for &shape in &shapes {
            let mut case = lab.noting(|notices| {
                Case::new(&name, &typed, shape, args.generations, control, notices)
            })?;
            case.file = match path.file_name() {
                Some(file) if path.is_file() => {
                    (file.to_string_lossy().into(), disk::read(&path, control)?)
                }
                _ if disk::is_standard_stream(&path) => {
                    (format!("{name}.txt"), disk::read(&path, control)?)
                }
                // A built-in pattern is given as students type it.
                _ => ("start.life".to_owned(), Format::Life.to_text(&case.start, control)?.into()),
            };
            if cases.iter().any(|earlier| earlier.name() == case.name()) {
                bail!(
                    "two cases are named {:?}; each start and each topology needs a name of its own",
                    case.name()
                );
            }
            cases.push(case);
        }
    }
    Ok(cases)
}

/// The starts, and what marking writes, may lie among the students' files.
fn is_teachers(path: &Path, args: &MarkArgs) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    is_written_by_marking(&name)
        || is_folder_of_marks(path)
        || is_same(path, &args.output)
        || args.start.iter().any(|start| is_same(path, &disk::expand(start)))
}

/// Whether the folder for the grades is in the class's, and has other files.
fn hides_a_student(args: &MarkArgs) -> bool {
    is_same(&args.output.join(".."), &args.class)
        && std::fs::read_dir(&args.output).is_ok_and(|mut entries| entries.next().is_some())
        && !is_folder_of_marks(&args.output)
}

fn is_same(a: &Path, b: &Path) -> bool {
    same_file::is_same_file(a, b).unwrap_or(false)
}
