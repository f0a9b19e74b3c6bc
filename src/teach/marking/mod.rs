//! Marking a class: each student's output for each case, read from a file or got by running a program.

mod case;
mod class;
mod formats;
mod mark;
mod pages;
mod process;
mod record;
mod runner;

use rayon::prelude::*;

pub use self::case::Case;
pub use self::class::Class;
use self::class::Student;
pub use self::mark::Mark;
pub use self::pages::{
    MARKS_FILES, Marks, check_files_are_own, feedback, is_folder_of_marks, is_written_by_marking,
};
pub use self::runner::Runner;
use crate::base::control::Control;
use crate::base::error::Result;

/// Marks each student on each case, on all cores. Without a runner the class has handed in outputs.
pub fn mark_class<'a>(
    class: &'a Class,
    cases: &'a [Case],
    runner: Option<&Runner>,
    control: &Control,
) -> Result<Marks<'a>> {
    let task = control.task((class.students.len() * cases.len()) as u64, "outputs");
    let mark = |student: &Student, case: &Case| {
        let mark = match runner {
            Some(runner) => runner.mark(student, &class.reading(&student.name), case, control),
            None => Mark::of_files(&student.outputs_for(case, cases), class, case, control),
        };
        task.advance(1);
        mark
    };
    let marks =
        |student| cases.par_iter().map(|case| mark(student, case)).collect::<Result<Vec<_>>>();
    let marks = class.students.par_iter().map(marks).collect::<Result<_>>()?;
    Ok(Marks { class, cases, marks })
}
