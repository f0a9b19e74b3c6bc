//! Fates, names and soups.

use rhai::{Dynamic, Map};

use crate::analysis::{self, DEFAULT_LIMIT, Limits, Outcome, SoupResult, Soups};
use crate::base::control::Control;
use crate::base::error::{Result, bail};
use crate::script::bind::functions;
use crate::script::lab::{Free, Lab, Reads};
use crate::script::values::convert::{map, population, read};
use crate::script::values::options;
use crate::session::{self, BoardWithPast};
use crate::topology::{Shape, Space};

/// What the map for one soup takes in rhai.
const BYTES_PER_SOUP: u128 = 1024;

functions!(
    /// What becomes of the board within `max_generations`, or 100,000. The board does not change.
    /// One that has been played is followed from its start or last edit.
    /// The Outcome prints as a sentence, and has `kind`, `settled_at`, `already`, `period`, `displacement`,
    /// `population`, `board`, `objects`, `parts`, `growth`, `trend` and `reason`.
    /// ```
    /// let fate = pattern("r_pentomino").analyze();
    /// assert_eq([fate.kind, fate.settled_at], ["dispersing", 1103]);
    /// for object in fate.objects { print(`${object.count} × ${object.name}`) }
    /// ```
    fn analyze(this: Reads, max_generations: Option<u64>) -> Result<Outcome> {
        let limits = Limits::of(max_generations.unwrap_or(DEFAULT_LIMIT));
        this.with_past().analyze(limits, this.control())
    }

    /// As above, within the limits max_generations, max_population and max_seconds. Only max_seconds
    /// makes the answer depend on the computer.
    /// ```
    /// let fate = pattern("acorn").analyze(#{max_population: 200});
    /// assert_eq(fate.kind, "unsettled");
    /// print(fate.reason);
    /// ```
    fn analyze(this: Reads, options: Map) -> Result<Outcome> {
        this.with_past().analyze(options::limits("analyze", Some(options))?, this.control())
    }

    /// The Outcomes of many boards, in order, worked out on all cores. The options are those of
    /// `analyze`, and hold for each board.
    /// ```
    /// let fates = analyze_all([pattern("diehard"), pattern("acorn")]);
    /// assert_eq(fates.map(|fate| fate.settled_at), [130, 5206]);
    /// ```
    fn analyze_all(
        lab: Free,
        boards: Vec<BoardWithPast>,
        options: Option<Map>,
    ) -> Result<Vec<Outcome>> {
        let limits = options::limits("analyze_all", options)?;
        session::analyze_all(&boards, limits, lab.control())
    }

    /// The population of a settled pattern in any generation from `settled_at` on. It comes from the
    /// proof, so a far generation takes no longer than a near one.
    /// ```
    /// let fate = pattern("gosper_gun").analyze();
    /// assert_eq(fate.population_at(10**12), 166666666713);
    /// ```
    fn population_at(lab: Free, fate: Outcome, generation: u64) -> Result<u128> {
        fate.population_in(generation, lab.control())
    }

    /// The standard code of a still life, an oscillator or a spaceship; an error for anything else.
    /// The options are the limits of `analyze`.
    /// ```
    /// assert_eq(board("glider").apgcode(), "xq4_153");
    /// ```
    fn apgcode(this: Reads, options: Option<Map>) -> Result<String> {
        analysis::apgcode(&this.board(), options::limits("apgcode", options)?, this.control())
    }

    /// Runs `count` random boards on all cores. The other options, with their defaults, are rows: 50,
    /// cols: 50, topology: "flat", density: 0.5, seed: 0, rule: "B3/S23" and max_generations: 100000.
    /// Each result is a map of `kind`, `settled_at`, `period`, `population` and the options that replay
    /// it: soup k is `randomize(density, seed + k)`. For the plane or a tube, randomize a flat board of
    /// that size first, and then set the topology.
    /// ```
    /// let soup = soups(#{count: 100, topology: "torus"})[7];
    /// set_topology(soup.topology);
    /// randomize(soup.density, soup.seed);
    /// assert_eq(analyze().settled_at, soup.settled_at);
    /// ```
    fn soups(lab: Free, options: Map) -> Result<Vec<Map>> {
        let soups = experiment(&options, &lab)?;
        lab.note_if_rule_is_assumed("soups", &options);
        lab.control().afford(
            u128::from(soups.count) * BYTES_PER_SOUP,
            format_args!("the results of {} soups", soups.count),
        )?;
        rows(&soups, &soups.run(lab.control())?, lab.control())
    }
);

fn experiment(options: &Map, lab: &Lab) -> Result<Soups> {
    let mut soups = Soups::new(0);
    for (name, value) in options {
        let value = Some(value);
        match name.as_str() {
            "count" => soups.count = read(value, name)?,
            "rows" => soups.size.rows = read(value, name)?,
            "cols" => soups.size.cols = read(value, name)?,
            "topology" => soups.shape = read::<String>(value, name)?.parse()?,
            "density" => soups.density = read(value, name)?,
            "seed" => soups.seed = read(value, name)?,
            "rule" => soups.rule = options::rule(value, &lab.rules_at_hand(), lab.control())?,
            "max_generations" => soups.max_generations = read(value, name)?,
            _ => return Err(options::unknown("soups", name)),
        }
    }
    if !options.contains_key("count") {
        bail!("soups needs to know how many to run, as in soups(#{{count: 1000}})");
    }
    Ok(soups)
}

fn rows(soups: &Soups, results: &[SoupResult], control: &Control) -> Result<Vec<Map>> {
    let grid = soups.grid()?;
    let topology = match soups.shape {
        Shape::Plane => "plane".to_owned(),
        Shape::Tube(tube) => Space::Tube(tube).suffix().unwrap_or_default(),
        _ if grid.edges.need_suffix() => grid.suffix(),
        _ => grid.edges.topology().to_string(),
    };
    let (topology, rule) = (Dynamic::from(topology), Dynamic::from(soups.rule.to_string()));
    let row = |soup: &SoupResult| {
        map([
            ("cols", grid.size.cols.into()),
            ("density", soups.density.into()),
            ("kind", soup.kind.to_string().into()),
            ("max_generations", (soups.max_generations as i64).into()),
            ("period", (soup.period as i64).into()),
            ("population", population(soup.population)),
            ("rows", grid.size.rows.into()),
            ("rule", rule.clone()),
            ("seed", soup.seed.into()),
            ("settled_at", (soup.settled_at as i64).into()),
            ("topology", topology.clone()),
        ])
    };
    results.iter().map(|soup| control.check().map(|()| row(soup))).collect()
}
