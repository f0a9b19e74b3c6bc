//! Catagolue's soups, and what many of them leave.

use std::path::PathBuf;
use std::rc::Rc;

use rhai::Map;

use crate::base::error::{Result, bail};
use crate::board::Board;
use crate::census::{self, Census, Source, Symmetry, json, range_from};
use crate::report::CensusFile;
use crate::script::bind::functions;
use crate::script::lab::{Free, Lab};
use crate::script::values::convert::read;
use crate::script::values::options;
use crate::script::values::types::SharedCensus;

functions!(
    /// Catagolue's soup with that root and index, on the plane under Life. The symmetry is "C1" unless
    /// you give one of C2_1, C2_2, C2_4, C4_1, C4_4, D2_+1, D2_+2, D2_x, D4_+1, D4_+2, D4_+4, D4_x1,
    /// D4_x4, D8_1, D8_4, 8x32, 4x64, 2x128 and 1x256.
    /// ```
    /// print(soup("lifelab", 7).analyze());
    /// assert_eq(soup("lifelab", 7, "D8_4").bounds.rows, 32);
    /// ```
    fn soup(lab: Free, root: String, index: u64, symmetry: Option<String>) -> Result<Board> {
        let symmetry = symmetry.map_or(Ok(Symmetry::C1), |name| name.parse())?;
        Source { root, symmetry, ..Source::default() }.soup(index, lab.control())
    }

    /// As above, with the options symmetry: "C1" and rule: "B3/S23". Hexagonal rules also have the
    /// symmetries C3_1, C6, D2_xo, D6_1, D6_1o and D12.
    /// ```
    /// print(soup("lifelab", 7, #{symmetry: "D12", rule: "B2/S34H"}).analyze());
    /// ```
    fn soup(lab: Free, root: String, index: u64, options: Map) -> Result<Board> {
        let mut source = Source { root, ..Source::default() };
        for (name, value) in &options {
            match name.as_str() {
                "symmetry" => source.symmetry = read::<String>(Some(value), name)?.parse()?,
                "rule" => {
                    source.rule = options::rule(Some(value), &lab.rules_at_hand(), lab.control())?
                }
                _ => return Err(options::unknown("soup", name)),
            }
        }
        source.soup(index, lab.control())
    }

    /// Runs `count` soups on all cores, and counts the objects that they leave. The other options, with
    /// their defaults, are root: "lifelab", start: 0, symmetry: "C1" and rule: "B3/S23". max_generations
    /// and max_population are `analyze`'s limits for each soup, and give_up_after ends the run at that
    /// many unsettled soups. The Census prints as a table. It has those options, and `objects`, `longest`,
    /// `unsettled`, `gave_up`, `ranges` and `missing`. `a + b` is the census of the soups of both.
    /// ```
    /// let found = census(#{count: 100});
    /// print(found);
    /// let rarest = found.objects[-1];
    /// print(found.soup(rarest.samples[0]).analyze());
    /// ```
    fn census(lab: Free, options: Map) -> Result<SharedCensus> {
        let mut found = planned(&options, &lab)?;
        lab.note_if_rule_is_assumed("census", &options);
        let soups = found.planned();
        census::run(&mut found, soups, lab.control(), |_, news| {
            news.iter().for_each(|line| lab.console.notice(line));
            Ok(())
        })?;
        Ok(Rc::new(found))
    }

    /// The soup with that index, from the root and with the symmetry and the rule of the census.
    /// ```
    /// let found = census(#{count: 5, rule: "B36/S125"});
    /// assert_eq(found.soup(found.longest[0].index).analyze().settled_at, found.longest[0].settled_at);
    /// ```
    fn soup(lab: Free, census: SharedCensus, index: u64) -> Result<Board> {
        census.source.soup(index, lab.control())
    }

    /// Saves the census as `.json`, which holds all of it; `.csv`; `.html`, with pictures; or `.txt`,
    /// in the layout of apgsearch's logs. It will not replace a `.json` file that has other soups.
    /// ```
    /// census(#{count: 20, symmetry: "D4_+2"}).save("census.html");
    /// ```
    fn save(lab: Free, census: SharedCensus, path: PathBuf) -> Result<()> {
        CensusFile::claim(&path)?.save(&census, lab.control())
    }

    /// Reads a census that was saved as `.json`, by a script or by `lifelab census`.
    /// ```
    /// census(#{count: 20}).save("first.json");
    /// let both = load_census("first.json") + census(#{start: 20, count: 10});
    /// assert(both == census(#{count: 30}));
    /// ```
    fn load_census(lab: Free, path: PathBuf) -> Result<SharedCensus> {
        json::load(&path, lab.control()).map(Rc::new)
    }
);

/// An empty census that is to hold what the options ask for.
fn planned(options: &Map, lab: &Lab) -> Result<Census> {
    let (mut source, mut start, mut count) = (Source::default(), 0, None);
    let mut give_up_after = None;
    for (name, value) in options {
        let text = || read::<String>(Some(value), name);
        match name.as_str() {
            "count" => count = Some(read(Some(value), name)?),
            "start" => start = read(Some(value), name)?,
            "max_generations" => source.limits.generations = read(Some(value), name)?,
            "max_population" => source.limits.population = read(Some(value), name)?,
            "give_up_after" => give_up_after = read(Some(value), name)?,
            "root" => source.root = text()?,
            "symmetry" => source.symmetry = text()?.parse()?,
            "rule" => {
                source.rule = options::rule(Some(value), &lab.rules_at_hand(), lab.control())?
            }
            _ => return Err(options::unknown("census", name)),
        }
    }
    let Some(count) = count else {
        bail!("census needs to know how many soups to run, as in census(#{{count: 1000}})");
    };
    Census::new(source, range_from(start, count)?).giving_up_after(give_up_after)
}
