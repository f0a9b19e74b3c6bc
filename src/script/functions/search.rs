//! Predecessors, periodic patterns, and rules.

use std::path::Path;
use std::time::Duration;

use rhai::{Dynamic, Map};

use crate::base::control::Control;
use crate::base::error::{Error, Result, bail, error};
use crate::base::geometry::Size;
use crate::board::Board;
use crate::format::Format;
use crate::script::bind::functions;
use crate::script::lab::{Free, Lab, Reads};
use crate::script::values::convert::{map, read};
use crate::script::values::{display, options};
use crate::search::{
    self, KnownCell, PeriodicQuery, PredecessorQuery, RulesQuery, ShipQuery, Wanted,
};

functions!(
    /// A board that becomes exactly this one, or `()` if it is proved that none does. Where there is no
    /// edge, it is looked for within `margin` cells of the bounds. The options, with their defaults, are
    /// margin: 2, generations: 1, fewest: false (true asks for the fewest cells) and max_seconds, past
    /// which it is an error.
    /// ```
    /// let block = pattern("block");
    /// let parent = block.predecessor(#{fewest: true});
    /// assert(parent.population == 3 && parent.advanced(1) == block);
    /// ```
    fn predecessor(this: Reads, options: Option<Map>) -> Result<Option<Board>> {
        let (board, options) = (this.board(), options.unwrap_or_default());
        let query = predecessor_query(&options)?;
        with_time_limit(&options, this.control(), |control| {
            search::predecessor(&board, &query, control)
        })
    }

    /// Whether the cells within the bounds, alive and dead, have no parent, whatever lies round them.
    /// If so, this is a Garden of Eden. The one option is max_seconds, past which it is an error.
    /// ```
    /// let eden = parse("b3o2b2o$b2obobob3o$b3o2b5o$obobobobobo$4obobobo$4b3o$bobobob4o$obobobobobo$5o2b3o$3obobob2o$3b2o2b3o!");
    /// assert(eden.is_orphan() && !pattern("glider").is_orphan());
    /// ```
    fn is_orphan(this: Reads, options: Option<Map>) -> Result<bool> {
        let (board, options) = (this.board(), options.unwrap_or_default());
        if let Some(name) = options.keys().find(|name| *name != "max_seconds") {
            return Err(options::unknown("is_orphan", name));
        }
        with_time_limit(&options, this.control(), |control| search::is_orphan(&board, control))
    }

    /// Up to `count` different patterns of exactly that `period` and `displacement`, with every phase
    /// in a box of `rows` by `cols`. `[]` proves that there is none. A ship may have any length: leave
    /// out `rows` if it moves up or down, or `cols` if it moves sideways. The other options, with their
    /// defaults, are period: 1, displacement: [0, 0], count: 1, symmetry: "C1", glide: false,
    /// gutter: false and rule: "B3/S23". A box also takes max_population, known (a board, or a list of
    /// `[row, col, alive]` or `[generation, row, col, alive]`) and stable (a board of the cells that must
    /// not change). checkpoint is a file to save to and to resume from. Past max_seconds it is an error.
    /// ```
    /// let ships = search(#{rows: 5, cols: 5, period: 4, displacement: [1, 1]});
    /// assert_eq(ships[0].apgcode, "xq4_153");
    /// let fish = search(#{cols: 5, period: 4, displacement: [-2, 0], glide: true});
    /// assert_eq(fish[0].apgcode, "xq4_6frc");
    /// ```
    fn search(lab: Free, options: Map) -> Result<Vec<Board>> {
        let query = periodic_query(&options, &lab)?;
        lab.note_if_rule_is_assumed("search", &options);
        match query.checkpoint {
            Some(_) => lab.stopping_at_signals(|| periodic_patterns(query, &options, &lab)),
            None => periodic_patterns(query, &options, &lab),
        }
    }

    /// The isotropic rules that differ from this one in a single transition, other than B0. A board
    /// stands for its rule.
    /// ```
    /// let rules = nearby_rules("B3/S23");
    /// assert(rules.len() == 101 && "B3/S2-i3" in rules);
    /// ```
    fn nearby_rules(lab: Free, rule: &Dynamic) -> Result<Vec<String>> {
        let rule = options::rule(Some(rule), &lab.rules_at_hand(), lab.control())?;
        search::nearby_rules(&rule.unmarked())
    }

    /// Ranges of isotropic rules in which this pattern is a ship or an oscillator. Each has `min`, `max`,
    /// `period`, `displacement`, and the `rule` in it that is nearest to the pattern's own. The nearest
    /// come first. The options, with their defaults, are kind: "spaceship" (or "oscillator"),
    /// max_period: 10, max_population: 20 more than it has, count: 10 and max_seconds. For a pattern
    /// that is periodic already, the default limits allow for its own cycle.
    /// ```
    /// let ranges = parse("3o$bo!").rules_where(#{max_period: 5, count: 3});
    /// print(ranges[0]);
    /// ```
    fn rules_where(this: Reads, options: Option<Map>) -> Result<Vec<Map>> {
        let (board, options) = (this.board(), options.unwrap_or_default());
        let query = rules_query(&options)?;
        let ranges = with_time_limit(&options, this.control(), |control| {
            search::rules_where(&board, &query, control)
        })?;
        let maps = ranges.into_iter().map(|range| {
            let (down, across) = range.displacement;
            map([
                ("min", range.min.into()),
                ("max", range.max.into()),
                ("rule", range.nearest.into()),
                ("period", (range.period as i64).into()),
                ("displacement", Dynamic::from_iter([down, across])),
            ])
        });
        Ok(maps.collect())
    }
);

fn periodic_patterns(query: PeriodicQuery, options: &Map, lab: &Lab) -> Result<Vec<Board>> {
    let (checkpoint, mut partial) = (query.checkpoint.clone(), None);
    let found = if options.contains_key("rows") && options.contains_key("cols") {
        try_with_time_limit(options, lab.control(), |control| search::search(&query, control))
    } else {
        let query = ShipQuery::without_length(query)?;
        try_with_time_limit(options, lab.control(), |control| {
            search::search_ships(&query, &mut partial, control)
        })
    };
    let left = || what_is_left(checkpoint.as_deref(), partial.as_ref());
    match found {
        Ok(Ok(boards)) => Ok(boards),
        Ok(Err(time)) => {
            bail!("{}", [vec![out_of_time(time).to_string()], left()?].concat().join("\n"))
        }
        Err(error) if error.is_interrupted() => {
            left()?.iter().for_each(|line| lab.console.notice(line));
            Err(error)
        }
        Err(error) => Err(error),
    }
}

/// A search that runs out of time is an error, because finding nothing would be a proof.
pub fn with_time_limit<T>(
    options: &Map,
    control: &Control,
    work: impl FnOnce(&Control) -> Result<T>,
) -> Result<T> {
    try_with_time_limit(options, control, work)?.map_err(out_of_time)
}

/// The result, or else the time that was not enough.
fn try_with_time_limit<T>(
    options: &Map,
    control: &Control,
    work: impl FnOnce(&Control) -> Result<T>,
) -> Result<Result<T, Duration>> {
    let time: Option<Duration> = read(options.get("max_seconds"), "max_seconds")?;
    Ok(control.within(time, work)?.ok_or(time.unwrap_or_default()))
}

fn out_of_time(time: Duration) -> Error {
    error!(
        "the search did not finish in {} s, so nothing is proved; make it smaller, or raise `max_seconds`",
        time.as_secs_f64()
    )
}

/// The lines that tell what a search has to show for itself, though it was stopped.
fn what_is_left(checkpoint: Option<&Path>, partial: Option<&Board>) -> Result<Vec<String>> {
    let mut lines = Vec::from_iter(
        checkpoint
            .filter(|path| path.is_file())
            .map(|path| format!("the same search goes on from {}", path.display())),
    );
    if let Some(partial) = partial {
        let rle = Format::Rle.to_text(partial, &Control::unlimited())?;
        let rle = Vec::from_iter(rle.lines().filter(|line| !line.starts_with('#'))).join("\n");
        lines.push(format!("the longest partial result is\n{rle}"));
    }
    Ok(lines)
}

fn rules_query(options: &Map) -> Result<RulesQuery> {
    let mut query = RulesQuery::default();
    for (name, value) in options {
        let value = Some(value);
        match name.as_str() {
            "kind" => {
                query.wanted = match &*read::<String>(value, name)? {
                    "spaceship" => Wanted::Spaceship,
                    "oscillator" => Wanted::Oscillator,
                    other => bail!("`kind` must be \"spaceship\" or \"oscillator\", not {other:?}"),
                }
            }
            "max_period" => query.max_period = read(value, name)?,
            "max_population" => query.max_population = read(value, name)?,
            "count" => query.count = read(value, name)?,
            "max_seconds" => {}
            _ => return Err(options::unknown("rules_where", name)),
        }
    }
    Ok(query)
}

fn predecessor_query(options: &Map) -> Result<PredecessorQuery> {
    let mut query = PredecessorQuery::default();
    for (name, value) in options {
        let value = Some(value);
        match name.as_str() {
            "margin" => query.margin = read(value, name)?,
            "generations" => query.generations = read(value, name)?,
            "fewest" => query.fewest = read(value, name)?,
            "max_seconds" => {}
            _ => return Err(options::unknown("predecessor", name)),
        }
    }
    Ok(query)
}

fn periodic_query(options: &Map, lab: &Lab) -> Result<PeriodicQuery> {
    let mut query = PeriodicQuery::new(Size::DEFAULT);
    for (name, given) in options {
        let value = Some(given);
        match name.as_str() {
            "rows" => query.size.rows = read(value, name)?,
            "cols" => query.size.cols = read(value, name)?,
            "period" => query.period = read(value, name)?,
            "displacement" => query.displacement = options::pair(given, "displacement")?,
            "symmetry" => query.symmetry = read::<String>(value, name)?.parse()?,
            "rule" => {
                query.rule = options::rule(value, &lab.rules_at_hand(), lab.control())?.unmarked()
            }
            "max_population" => query.max_population = read(value, name)?,
            "glide" => query.glide = read(value, name)?,
            "gutter" => query.gutter = read(value, name)?,
            "known" => query.known = known_cells(given, lab.control())?,
            "stable" => query.stable = read::<Board>(value, name)?.live_cells(lab.control())?,
            "checkpoint" => query.checkpoint = read(value, name)?,
            "count" => query.count = read(value, name)?,
            "max_seconds" => {}
            _ => return Err(options::unknown("search", name)),
        }
    }
    match (query.displacement, options.contains_key("rows"), options.contains_key("cols")) {
        ((0, 0), false, _) | ((0, 0), _, false) => {
            bail!("search needs the size of a box, as in search(#{{rows: 6, cols: 6, period: 2}})")
        }
        ((_, 0), _, false) => {
            bail!("a ship that moves up or down needs `cols`, which is its width")
        }
        ((0, _), false, _) => bail!("a ship that moves sideways needs `rows`, which is its width"),
        _ => Ok(query),
    }
}

/// A board stands for its live cells, in the generation that is its place in the list.
fn known_cells(value: &Dynamic, control: &Control) -> Result<Vec<KnownCell>> {
    let items = options::one_or_many(value);
    let mut known = Vec::new();
    for (generation, item) in (0..).zip(&items) {
        if let Ok(board) = read::<Board>(Some(item), "known") {
            let cells = board.live_cells(control)?.into_iter();
            known.extend(cells.map(|at| KnownCell { generation, at, is_alive: true }));
        } else {
            known.push(known_cell(item)?);
        }
    }
    Ok(known)
}

fn known_cell(item: &Dynamic) -> Result<KnownCell> {
    match item.as_array_ref().as_deref().map(Vec::as_slice) {
        Ok([generation @ .., row, col, alive]) if generation.len() <= 1 => Ok(KnownCell {
            generation: read::<Option<i64>>(generation.first(), "generation")?.unwrap_or(0),
            at: (read(Some(row), "row")?, read(Some(col), "col")?),
            is_alive: match alive.as_int() {
                Ok(state @ (0 | 1)) => state == 1,
                _ => read(Some(alive), "alive")?,
            },
        }),
        _ => bail!(
            "each item of `known` must be [row, col, alive], [generation, row, col, alive] or a board, not {}",
            display::brief(item)
        ),
    }
}
