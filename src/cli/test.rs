//! `lifelab test`.

use std::time::Instant;

use anstyle::{AnsiColor, Style};

use super::args::{TestArgs, output_file, wrong_usage};
use crate::base::control::Control;
use crate::base::error::Result;
use crate::base::json::check_holds_no_work;
use crate::base::{disk, english};
use crate::report::{TestFailure, TestFormat, TestResult, TestResults};
use crate::script::Lab;
use crate::script::testing::Suite;

pub fn run(args: &TestArgs, lab: &Lab) -> anyhow::Result<()> {
    let format = args.output.as_deref().map(TestFormat::of_path).transpose();
    let format = format.unwrap_or_else(|error| wrong_usage(error));
    let file = output_file(&args.output);
    if let Some(path) = file {
        check_holds_no_work(path)?;
        disk::check_can_save(path)?;
    }
    let screen = Screen { lab, is_aside: format.is_some() && file.is_none() };
    // A closed pipe must not make a run that was cut short look like a success.
    lab.has_failed.set(true);

    let started = Instant::now();
    let suite = Suite::find(&args.paths, args.filter.as_deref().unwrap_or_default(), lab)?;
    screen.line(&format!("running {}", english::counted(suite.count() as u64, "test")))?;
    let mut results = TestResults(Vec::new());
    let ending = lab.console.working(|| {
        suite.run(lab, |test| {
            let name = english::printable(&test.full_name());
            screen.line(&format!("{name} ... {}", screen.verdict(test.failure.is_none())))?;
            results.0.push(test);
            Ok(())
        })
    });
    // After Ctrl-C the results so far are given too, and must not pass for those of the whole suite.
    match (&ending, suite.count() - results.0.len()) {
        (Err(error), _) if !error.is_interrupted() => return Ok(ending?),
        (_, 0) => {}
        (_, left) => {
            let cause = format!(
                "interrupted, with no result for {}",
                english::counted(left as u64, "test")
            );
            let failure = Some(TestFailure::plain(cause));
            results.0.push(TestResult { failure, ..TestResult::new("lifelab test", "(the rest)") });
        }
    }
    screen.failures(&results)?;

    let (total, failed) = (results.0.len(), results.failures().count());
    let has_passed = total > 0 && failed == 0;
    let left_out = match suite.filtered_out {
        0 => String::new(),
        count => format!(", {count} filtered out"),
    };
    let (passed, seconds) = (total - failed, started.elapsed().as_secs_f64());
    let verdict = screen.verdict(has_passed);
    screen.line(&format!(
        "\n{verdict}: {passed} passed, {failed} failed{left_out}, in {seconds:.2} s"
    ))?;
    if total == 0 {
        lab.console.error(match suite.filtered_out {
            0 => "no test was found; a test is a function such as `fn test_glider() { … }` in a .rhai file",
            _ => "no test matches the filter",
        });
    }
    lab.has_failed.set(!has_passed);
    if let Some(format) = format {
        let text = results.text(format, &Control::with_memory(Some(lab.control().memory())))?;
        file.map_or_else(|| lab.write(&text), |path| disk::save_bytes(path, text.as_bytes()))?;
    }
    Ok(ending?)
}

/// Where the lines for a person go.
struct Screen<'a> {
    lab: &'a Lab,
    /// They go to standard error if standard output is taken by `-o -`.
    is_aside: bool,
}

impl Screen<'_> {
    fn line(&self, text: &str) -> Result<()> {
        if !self.is_aside {
            return self.lab.console.write(&format!("{text}\n"));
        }
        self.lab.console.remark(text);
        Ok(())
    }

    fn paint(&self, text: &str, style: Style) -> String {
        let console = &self.lab.console;
        if self.is_aside { console.err } else { console.out }.paint(text, style)
    }

    fn verdict(&self, has_passed: bool) -> String {
        match has_passed {
            true => self.paint("ok", AnsiColor::Green.on_default()),
            false => self.paint("FAILED", AnsiColor::BrightRed.on_default().bold()),
        }
    }

    fn failures(&self, results: &TestResults) -> Result<()> {
        for (test, failure) in results.failures() {
            let heading = format!("---- {} ----", english::printable(&test.full_name()));
            self.line(&format!("\n{}", self.paint(&heading, Style::new().bold())))?;
            self.line(&english::printable(&failure.details))?;
            if !failure.printed.is_empty() {
                self.line(&format!(
                    "It printed:\n{}",
                    english::printable(failure.printed.trim_end())
                ))?;
            }
        }
        Ok(())
    }
}
