//! `lifelab census`.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::Context;

use super::args::{CensusArgs, wrong_usage};
use crate::census::{self, Census, Source, json, range_from, table};
use crate::control::Control;
use crate::error::Result;
use crate::report::{CensusFormat, save_census};
use crate::rule::{Rule, RuleSearch};
use crate::script::Lab;
use crate::{disk, words};

/// The time from one save to the next is that of the run so far, within these bounds.
const SOONEST_SAVE: Duration = Duration::from_millis(200);
const LATEST_SAVE: Duration = Duration::from_secs(10);

/// How often progress is written where there is no terminal to show it, as in a batch job's log.
const LOG_EVERY: Duration = Duration::from_secs(60);

pub fn run(args: &CensusArgs, lab: &Lab) -> anyhow::Result<()> {
    let output = args.output.as_deref();
    let format = output.map(CensusFormat::of_path).transpose();
    let format = format.unwrap_or_else(|error| wrong_usage(error));
    output.map(disk::check_can_save).transpose()?;
    let resumable = output.filter(|_| format == Some(CensusFormat::Json));
    lab.console.working(|| {
        let Some(count) = args.count else {
            let all = merge(&args.merge, lab)?;
            if let Some(path) = resumable.filter(|path| path.exists()) {
                json::load(path, lab.control())
                    .and_then(|old| all.check_covers(&old).map_err(|error| error.in_file(path)))
                    .context("cannot replace the output, so merge it too or choose another")?;
            }
            match output {
                Some(path) => save_census(&all, path, lab.control())?,
                None => lab.print(&table::text(&all, usize::MAX))?,
            }
            return Ok(());
        };
        let (mut census, soups) =
            plan(args, count, lab.control()).unwrap_or_else(|error| wrong_usage(error));
        match resumable {
            Some(path) => search_and_save(&mut census, soups, path, lab),
            None => Ok(search_and_show(&mut census, soups, output, lab)?),
        }
    })
}

/// An empty census, and the soups that this run is to add.
fn plan(args: &CensusArgs, count: u64, control: &Control) -> Result<(Census, Range<u64>)> {
    let rule = Rule::find(&args.rule, &RuleSearch::default(), control)?;
    let source = Source { root: args.root.clone(), symmetry: args.symmetry, rule };
    source.check()?;
    let planned = range_from(args.start, count)?;
    let soups = args.shard.map_or(planned.clone(), |shard| shard.part_of(&planned));
    Ok((Census::new(source, planned), soups))
}

/// Goes on from the file if there is one, and keeps it up to date.
fn search_and_save(
    census: &mut Census,
    soups: Range<u64>,
    path: &Path,
    lab: &Lab,
) -> anyhow::Result<()> {
    let total = table::many(soups.end - soups.start, "soup");
    let state = |census: &Census| {
        format!("{} has {} of {total}", path.display(), words::grouped(census.soups().count()))
    };
    if path.exists() {
        json::load(path, lab.control())
            .and_then(|earlier| census.resume(earlier, &soups).map_err(|error| error.in_file(path)))
            .context("cannot resume, so remove the file or choose another")?;
        lab.console.notice(&format!("{} already", state(census)));
    }
    // Ctrl-C must not stop the save that follows it.
    let save = |census: &Census| save_census(census, path, &Control::unlimited());
    save(census)?;
    let started = Instant::now();
    let mut next_save = SOONEST_SAVE;
    let result = search(census, soups, lab, |census| {
        if started.elapsed() >= next_save {
            save(census)?;
            next_save = started.elapsed() + started.elapsed().min(LATEST_SAVE);
        }
        Ok(())
    });
    save(census)?;
    if result.is_err() {
        lab.console.notice(&format!("{}; the same command goes on from there", state(census)));
    }
    Ok(result?)
}

/// Saves only at the end, in a format that cannot be resumed, or else prints the table.
fn search_and_show(
    census: &mut Census,
    soups: Range<u64>,
    output: Option<&Path>,
    lab: &Lab,
) -> Result<()> {
    let result = search(census, soups, lab, |_| Ok(()))
        .and_then(|()| output.map_or(Ok(()), |path| save_census(census, path, lab.control())));
    if result.is_err() {
        // No file has the work so far, so it is at least shown.
        lab.console.write(&format!("{}\n", table::text(census, usize::MAX)))?;
    } else if output.is_none() {
        lab.print(&table::text(census, usize::MAX))?;
    }
    result
}

/// Runs the soups, and tells how it is going.
fn search(
    census: &mut Census,
    soups: Range<u64>,
    lab: &Lab,
    mut after_batch: impl FnMut(&Census) -> Result<()>,
) -> Result<()> {
    let (started, before) = (Instant::now(), census.soups().count());
    let mut last_logged = started;
    census::run(census, soups, lab.control(), |census, news| {
        news.iter().for_each(|line| lab.console.notice(line));
        if !lab.console.err.is_terminal
            && last_logged.elapsed() >= LOG_EVERY
            && let Some(progress) = lab.control().progress()
        {
            lab.console.remark(&progress.to_string());
            last_logged = Instant::now();
        }
        after_batch(census)
    })?;
    let (done, seconds) = (census.soups().count() - before, started.elapsed().as_secs_f64());
    if done > 0 {
        let rate = words::rate(done as f64 / seconds);
        lab.console.remark(&format!("{} in {seconds:.1} s, {rate}", table::many(done, "soup")));
    }
    Ok(())
}

fn merge(paths: &[PathBuf], lab: &Lab) -> anyhow::Result<Census> {
    let (first, others) = paths.split_first().context("there are no files to merge")?;
    let task = lab.control().task(others.len() as u64, "files");
    let mut all = json::load(first, lab.control())?;
    for path in others {
        all.add(json::load(path, lab.control())?)
            .with_context(|| format!("cannot merge {} with the files before it", path.display()))?;
        task.advance(1);
    }
    let missing = all.missing();
    if !missing.is_empty() {
        lab.console.notice(&format!("the census is not complete; missing: {missing}"));
    }
    Ok(all)
}
