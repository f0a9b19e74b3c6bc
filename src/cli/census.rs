//! `lifelab census`.

use std::ops::Range;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::Context;

use super::args::{CensusArgs, output_file, wrong_usage};
use crate::base::control::Control;
use crate::base::english;
use crate::base::error::Result;
use crate::census::{self, Census, SoupLimits, Source, json, range_from, table};
use crate::report::{CensusFile, CensusFormat};
use crate::rule::{Rule, RuleSearch};
use crate::script::Lab;

/// The time from one save to the next is that of the run so far, within these bounds.
const SOONEST_SAVE: Duration = Duration::from_millis(200);
const LATEST_SAVE: Duration = Duration::from_secs(10);

/// How often progress is written where there is no terminal to show it, as in a batch job's log.
const LOG_EVERY: Duration = Duration::from_secs(60);

pub fn run(args: &CensusArgs, lab: &Lab) -> anyhow::Result<()> {
    let output = output_file(&args.output);
    if let Some(Err(error)) = output.map(CensusFormat::of_path) {
        wrong_usage(error);
    }
    let plan = args.count.map(|count| plan(args, count, lab.control())).transpose();
    let plan = plan.unwrap_or_else(|error| wrong_usage(error));
    let work = || {
        let file = output.map(CensusFile::claim).transpose()?;
        match (plan, &file) {
            (None, Some(file)) => Ok(file.save(&merge(&args.merge, lab)?, lab.control())?),
            (None, None) => Ok(lab.print(&table::text(&merge(&args.merge, lab)?, usize::MAX))?),
            (Some((mut census, soups)), Some(file)) if file.format == CensusFormat::Json => {
                search_and_save(&mut census, soups, file, lab)
            }
            (Some((mut census, soups)), file) => {
                Ok(search_and_show(&mut census, soups, file.as_ref(), lab)?)
            }
        }
    };
    lab.stopping_at_signals(|| lab.console.working(work))
}

/// An empty census, and the soups that this run is to add.
fn plan(args: &CensusArgs, count: u64, control: &Control) -> Result<(Census, Range<u64>)> {
    let rule = Rule::find(&args.rule, &RuleSearch::default(), control)?;
    let limits = SoupLimits { generations: args.max_generations, population: args.max_population };
    let source = Source { root: args.root.clone(), symmetry: args.symmetry, rule, limits };
    let planned = range_from(args.start, count)?;
    let soups = args.shard.map_or(planned.clone(), |shard| shard.part_of(&planned));
    let census = Census::new(source, planned).giving_up_after(args.give_up_after)?;
    census.check()?;
    Ok((census, soups))
}

/// Goes on from the file if there is one, and keeps it up to date.
fn search_and_save(
    census: &mut Census,
    soups: Range<u64>,
    file: &CensusFile,
    lab: &Lab,
) -> anyhow::Result<()> {
    let path = file.path;
    let total = table::many(soups.end - soups.start, "soup");
    let state = |census: &Census| {
        format!("{} has {} of {total}", path.display(), english::grouped(census.soups().count()))
    };
    if let Some(earlier) = file.saved(lab.control()).transpose() {
        let advice = match &earlier {
            Ok(Census { source, .. }) if differ_only_in_symmetry(source, &census.source) => {
                format!(
                    "cannot resume, so give `--symmetry {}` or choose another file",
                    source.symmetry
                )
            }
            Ok(Census { source, .. }) if source.limits != census.source.limits => {
                format!(
                    "cannot resume, so give the file's limits ({}) or choose another file",
                    source.limits
                )
            }
            _ => "cannot resume, so remove the file or choose another".to_owned(),
        };
        earlier
            .and_then(|earlier| census.resume(earlier, &soups).map_err(|error| error.in_file(path)))
            .context(advice)?;
        lab.console.notice(&format!("{} already", state(census)));
    }
    // Ctrl-C must not stop the save that follows it.
    let save = |census: &Census| file.save(census, &Control::unlimited());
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

fn differ_only_in_symmetry(a: &Source, b: &Source) -> bool {
    a.symmetry != b.symmetry && a.root == b.root && a.rule == b.rule
}

/// Saves only at the end, in a format that cannot be resumed, or else prints the table.
fn search_and_show(
    census: &mut Census,
    soups: Range<u64>,
    output: Option<&CensusFile>,
    lab: &Lab,
) -> Result<()> {
    let result = search(census, soups, lab, |_| Ok(()))
        .and_then(|()| output.map_or(Ok(()), |file| file.save(census, lab.control())));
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
    if census.has_given_up() {
        let unsettled = table::many(census.unsettled().len() as u64, "unsettled soup");
        lab.console.notice(&format!("gave up after {unsettled}"));
    }
    let (done, seconds) = (census.soups().count() - before, started.elapsed().as_secs_f64());
    if done > 0 {
        let rate = english::rate(done as f64 / seconds);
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
