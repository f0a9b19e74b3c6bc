//! A census as JSON, which holds all of it. The same census gives the same bytes.

use std::ops::Range;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::content::{Census, KEPT, Lifetime, Tally};
use super::ranges::{Ranges, range_from};
use super::source::{SoupLimits, Source};
use crate::base::control::Control;
use crate::base::disk;
use crate::base::english;
use crate::base::error::{Result, bail, error};
use crate::base::json::{CENSUS, parse};
use crate::base::source_text::excerpt;
use crate::format::rule_file_name;
use crate::rule::{Rule, RuleSearch};

#[derive(Serialize, Deserialize)]
struct File {
    format: String,
    version: u64,
    root: String,
    symmetry: String,
    rule: String,
    /// The text of the rule's file, if it has one.
    #[serde(skip_serializing_if = "Option::is_none")]
    rule_file: Option<String>,
    /// Version 1 has none of these three.
    max_generations: Option<u64>,
    max_population: Option<u64>,
    give_up_after: Option<u64>,
    count: u64,
    planned: Span,
    ranges: Vec<Span>,
    objects: Vec<Tally>,
    longest: Vec<Lifetime>,
    unsettled: Vec<u64>,
}

#[derive(Serialize, Deserialize)]
struct Span {
    start: u64,
    count: u64,
}

impl Span {
    fn of(range: Range<u64>) -> Self {
        Self { start: range.start, count: range.end - range.start }
    }

    fn range(&self) -> Result<Range<u64>> {
        range_from(self.start, self.count)
    }
}

/// What serde is to write.
pub fn document(census: &Census) -> impl Serialize {
    let Source { root, symmetry, rule, limits } = &census.source;
    File {
        format: CENSUS.format.to_owned(),
        version: CENSUS.version,
        root: root.clone(),
        symmetry: symmetry.to_string(),
        rule: rule.to_string(),
        rule_file: rule.file().map(str::to_owned),
        max_generations: Some(limits.generations),
        max_population: limits.population,
        give_up_after: census.give_up_after,
        count: census.soups.count(),
        planned: Span::of(census.planned.clone()),
        ranges: census.soups.iter().map(Span::of).collect(),
        objects: census.objects().into_iter().cloned().collect(),
        longest: census.longest.clone(),
        unsettled: census.unsettled.iter().copied().collect(),
    }
}

pub fn load(path: &Path, control: &Control) -> Result<Census> {
    let load = || decode(disk::read(path, control)?, control);
    load().map_err(|error| error.in_file(path))
}

/// Takes the bytes of a file, gzipped or not.
pub fn decode(bytes: Vec<u8>, control: &Control) -> Result<Census> {
    let file: File = parse(&CENSUS.text(bytes, control)?)?;
    let bundled = Vec::from_iter(
        file.rule_file.iter().map(|text| (rule_file_name(&file.rule), text.clone().into_bytes())),
    );
    let mut source = Source {
        root: file.root.clone(),
        symmetry: file.symmetry.parse()?,
        rule: Rule::find(
            &file.rule,
            &RuleSearch { bundled: &bundled, ..RuleSearch::default() },
            control,
        )?,
        limits: SoupLimits {
            generations: file.max_generations.unwrap_or(SoupLimits::default().generations),
            population: file.max_population,
        },
    };
    // Version 1 did not flip its soups under any rule.
    if file.version == 1 {
        source.symmetry = source.symmetry.unflipped(&source.rule);
    }
    source.check()?;
    contents(file, source).map_err(|cause| error!("this census is damaged: {cause}"))
}

/// Checks all that adding to a census relies on.
fn contents(file: File, source: Source) -> Result<Census> {
    let mut census =
        Census::new(source, file.planned.range()?).giving_up_after(file.give_up_after)?;
    census.soups = file.ranges.iter().map(Span::range).collect::<Result<Ranges>>()?;
    let listed: u128 = file.ranges.iter().map(|span| u128::from(span.count)).sum();
    if census.soups.count() != file.count || listed != u128::from(file.count) {
        bail!("its ranges do not make up its count of {}", english::counted(file.count, "soup"));
    }
    if !census.soups.without(&census.planned.clone().into()).is_empty() {
        bail!("its ranges are not all within what was planned");
    }
    for index in file.unsettled {
        if !census.soups.contains(index) || !census.unsettled.insert(index) {
            bail!("the unsettled soup {index} is listed twice, or is not in its ranges");
        }
    }
    let has_settled =
        |&index: &u64| census.soups.contains(index) && !census.unsettled.contains(&index);

    for tally in file.objects {
        let (code, samples) = (excerpt(&tally.apgcode), &tally.samples);
        if code.is_empty() || !tally.apgcode.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
        {
            bail!("{code:?} is not an apgcode");
        } else if !(1..=tally.count.min(KEPT as u64)).contains(&(samples.len() as u64))
            || !samples.is_sorted_by(|a, b| a < b)
            || !samples.iter().all(has_settled)
        {
            bail!("the samples of {code} do not fit its count and the ranges");
        } else if census.tallies.insert(tally.apgcode.clone(), tally).is_some() {
            bail!("{code} is listed twice");
        }
    }
    if i64::try_from(census.total_objects()).is_err() {
        bail!("it has more objects than an integer can count");
    }

    let indices = Ranges::from_iter(
        file.longest.iter().map(|soup| soup.index).filter(has_settled).map(|at| at..at + 1),
    );
    let expected = (file.count - census.unsettled.len() as u64).min(KEPT as u64);
    if [indices.count(), file.longest.len() as u64] != [expected; 2]
        || !file.longest.is_sorted_by_key(|soup| soup.rank())
        || file.longest.iter().any(|soup| i64::try_from(soup.settled_at).is_err())
    {
        bail!("`longest` should have {} of its own, in order", english::counted(expected, "soup"));
    }
    Ok(Census { longest: file.longest, ..census })
}
