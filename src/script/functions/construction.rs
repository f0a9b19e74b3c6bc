//! Gliders, conduits, syntheses and catalysts.

use rhai::{Array, Dynamic, FnPtr, Map};

use super::making::bare;
use super::search::with_time_limit;
use crate::analysis::{live_cells_at, with_only};
use crate::base::control::Control;
use crate::base::error::{Result, bail, error};
use crate::base::geometry::Size;
use crate::board::Board;
use crate::build::{self, CatalystQuery, Glider, Reaction, StillLife, Synthesis, Timing};
use crate::script::bind::{RhaiResult, functions};
use crate::script::lab::{Free, Reads, ReadsAndCalls};
use crate::script::values::convert::{Answer, Source, map, read};
use crate::script::values::{options, pictures, types};
use crate::search;

functions!(
    /// A glider on the plane. The heading is "NE", "NW", "SE" or "SW". Each lane is one cell further to the
    /// glider's left, and each unit of timing one generation further on. In lane 0 at timing 0, its leading
    /// corner is at (0, 0).
    /// ```
    /// assert_eq(glider("SE", 0, 0).advanced(7), glider("SE", 0, 7));
    /// ```
    fn glider(lab: Free, heading: String, lane: i64, timing: i64) -> Result<Board> {
        Glider { heading: heading.parse()?, lane, timing }.board(lab.control())
    }

    /// Each glider that no other cell touches, as a map of `heading`, `lane`, `timing`, `color` (0 or 1) and
    /// `board` (only its cells). `glider(heading, lane, timing)` makes the same glider again.
    /// ```
    /// let first = pattern("gosper_gun").advanced(100).gliders()[0];
    /// assert_eq(glider(first.heading, first.lane, first.timing), first.board);
    /// ```
    fn gliders(this: Reads) -> Result<Vec<Map>> {
        let (board, control) = (this.board().unmarked(this.control())?, this.control());
        let gliders = build::gliders(&board, control)?.into_iter();
        gliders.map(|glider| glider_map(glider, &board, control)).collect()
    }

    /// For one active object among still lifes and oscillators that all recover: a map of `input` (its name),
    /// `outputs`, `repeat_time`, and the boards `signal` and `circuit`. Each output has `name`, `delay`,
    /// `turn` (in quarters clockwise), `flipped` and `board`.
    /// ```
    /// assert_eq(pattern("snark").conduit().repeat_time, 43);
    /// let out = pattern("R64").conduit().outputs[0];
    /// assert_eq([out.name, out.delay, out.turn], ["Herschel", 64, 1]);
    /// ```
    fn conduit(this: Reads) -> Result<Map> {
        let control = this.control();
        let (conduit, mut outputs) = (build::conduit(&this.board(), control)?, Vec::new());
        for output in conduit.outputs {
            outputs.push(map([
                ("name", output.name.into()),
                ("delay", (output.delay as i64).into()),
                ("turn", i64::from(output.turn).into()),
                ("flipped", output.is_flipped.into()),
                ("board", output.board.into_dynamic(control)?),
            ]));
        }
        Ok(map([
            ("input", conduit.input.into()),
            ("outputs", outputs.into_dynamic(control)?),
            ("repeat_time", conduit.repeat_time.map(|time| time as i64).into_dynamic(control)?),
            ("signal", conduit.signal.into_dynamic(control)?),
            ("circuit", conduit.circuit.into_dynamic(control)?),
        ]))
    }

    /// Each reaction of gliders that touches no other, as a map. `cost` counts its gliders. `before` names its
    /// other objects, and `after` all that it leaves. `clash` lists the gliders that could not have come from
    /// afar, and `from_infinity` is true if there are none. `board` has only its cells.
    /// ```
    /// let reaction = synthesize("pond").syntheses()[0];
    /// assert_eq([reaction.cost, reaction.after, reaction.from_infinity], [2, ["pond"], true]);
    /// ```
    fn syntheses(this: Reads) -> Result<Vec<Map>> {
        let control = this.control();
        let entry = |Synthesis { cost, before, after, clash, board }| {
            let clash = clash.into_iter().map(|glider| glider_map(glider, &board, control));
            let clash = clash.collect::<Result<Vec<_>>>()?;
            Ok(map([
                ("cost", (cost as i64).into()),
                ("before", before.into_dynamic(control)?),
                ("after", after.into_dynamic(control)?),
                ("from_infinity", clash.is_empty().into()),
                ("clash", clash.into_dynamic(control)?),
                ("board", board.into_dynamic(control)?),
            ]))
        };
        build::syntheses(&this.board(), control)?.into_iter().map(entry).collect()
    }

    /// The fewest gliders that were found to make just the target, in its place; or `()`. The one option is
    /// gliders, the most to use: 2, or 3 by default. The first search of three takes some seconds.
    /// ```
    /// assert_eq(synthesize("loaf").advanced(200), pattern("loaf"));
    /// assert_eq(synthesize("tub", #{gliders: 2}), ());
    /// ```
    fn synthesize(lab: Free, target: Source, options: Option<Map>) -> Result<Option<Board>> {
        let mut most = 3;
        for (name, value) in &options.unwrap_or_default() {
            match name.as_str() {
                "gliders" => most = read(Some(value), name)?,
                _ => return Err(options::unknown("synthesize", name)),
            }
        }
        build::synthesize(&bare(&lab, target, || lab.live_rule())?, most, lab.control())
    }

    /// Ways to place up to `count` of the still lifes in `using` round this active pattern. Each must be
    /// disturbed within `generations`, recover within `recover_within`, and then stay intact for `stay` generations.
    /// The defaults are using: ["block", "eater"], count: 1, generations: 100, recover_within: 20 and stay: 10.
    /// `recover_within` may be a list, with a time for each of `using`. If you give them, the catalysts lie within
    /// `region`, together span at most `fit: [rows, cols]`, leave the pattern alone until generation `after`, and
    /// are all back by generation `recovered_by`. There is one map for each different reaction, with `board`,
    /// `catalysts`, `recovered_at`, `result` and `variants`. `keep` is a function that filters these, and `limit`
    /// the most to give. Past max_seconds it is an error.
    /// ```
    /// let is_eaten = |reaction| reaction.result.advanced(4).population == 0;
    /// let eaten = glider("SE", 0, 0).catalysts(#{using: ["eater"], keep: is_eaten});
    /// assert_eq(eaten[0].board.analyze().objects[0].name, "eater");
    /// ```
    fn catalysts(this: ReadsAndCalls, options: Option<Map>) -> RhaiResult<Array> {
        let (board, options, control) = (this.board(), options.unwrap_or_default(), this.control());
        let (query, keep, limit) = catalyst_query(&this, &board, &options)?;
        let reactions = with_time_limit(&options, control, |control| {
            build::catalysts(&board, &query, control)
        })?;
        let (task, mut entries) = (control.task(reactions.len() as u64, "reactions"), Array::new());
        for reaction in reactions.confirmed(control) {
            if entries.len() as u64 == limit {
                break;
            }
            let entry = reaction_map(reaction?, control)?.into_dynamic(control)?;
            let answer =
                keep.as_ref().map(|keep| keep.call_raw(this.context(), None, [entry.clone()]));
            let answer = answer.transpose()?.unwrap_or(Dynamic::TRUE);
            let wrong = |_| {
                error!(
                    "`keep` must give true or false, not a value of type {}",
                    types::name_of(&answer)
                )
            };
            entries.extend(answer.as_bool().map_err(wrong)?.then_some(entry));
            task.advance(1);
        }
        Ok(entries)
    }

    /// The oscillator with the same rotor and the fewest stator cells within `margin` of its bounds. The options
    /// are margin (2 by default) and max_seconds, past which it is an error.
    /// ```
    /// let beacon = pattern("beacon");
    /// assert_eq((beacon | pattern("block").shifted(0, 6)).smallest_stator(), beacon);
    /// ```
    fn smallest_stator(this: Reads, options: Option<Map>) -> Result<Board> {
        let (board, options, mut margin) = (this.board(), options.unwrap_or_default(), 2);
        for (name, value) in &options {
            match name.as_str() {
                "margin" => margin = read(Some(value), name)?,
                "max_seconds" => {}
                _ => return Err(options::unknown("smallest_stator", name)),
            }
        }
        with_time_limit(&options, this.control(), |control| {
            search::smallest_stator(&board, margin, control)
        })
    }
);

/// `board` is the one that it is on.
fn glider_map(glider: Glider, board: &Board, control: &Control) -> Result<Map> {
    control.afford(0, "the gliders of this board")?;
    Ok(map([
        ("heading", glider.heading.name().into()),
        ("lane", glider.lane.into()),
        ("timing", glider.timing.into()),
        ("color", glider.color().into()),
        ("board", with_only(board, live_cells_at(glider.cells()), control)?.into_dynamic(control)?),
    ]))
}

fn reaction_map(reaction: Reaction, control: &Control) -> Result<Map> {
    Ok(map([
        ("board", reaction.board.into_dynamic(control)?),
        ("catalysts", reaction.catalysts.into_dynamic(control)?),
        ("recovered_at", (reaction.recovered_at as i64).into()),
        ("result", reaction.result.into_dynamic(control)?),
        ("variants", (reaction.variants as i64).into()),
    ]))
}

/// With `keep` and `limit`.
fn catalyst_query(
    this: &Reads,
    board: &Board,
    options: &Map,
) -> Result<(CatalystQuery, Option<FnPtr>, u64)> {
    let mut query = CatalystQuery {
        using: Vec::new(),
        count: 1,
        timing: Timing::default(),
        region: None,
        fit: None,
    };
    let mut own_times: Option<Vec<u64>> = None;
    let (mut using, mut keep, mut limit) = (vec!["block".into(), "eater".into()], None, u64::MAX);
    for (name, given) in options {
        let value = Some(given);
        match name.as_str() {
            "using" => using = options::one_or_many(given),
            "count" => query.count = read(value, name)?,
            "generations" => query.timing.generations = read(value, name)?,
            "recover_within" => match given.as_array_ref() {
                Ok(times) => {
                    own_times = Some(
                        times.iter().map(|time| read(Some(time), name)).collect::<Result<_>>()?,
                    )
                }
                Err(_) => query.timing.recover_within = read(value, name)?,
            },
            "fit" => {
                let (rows, cols) = options::pair(given, name)?;
                query.fit = Some(Size { rows, cols });
            }
            "after" => query.timing.after = read(value, name)?,
            "recovered_by" => query.timing.recovered_by = read(value, name)?,
            "stay" => query.timing.stay = read(value, name)?,
            "region" => query.region = pictures::region(given)?,
            "keep" => keep = read(value, name)?,
            "limit" => limit = read(value, name)?,
            "max_seconds" => {}
            _ => return Err(options::unknown("catalysts", name)),
        }
    }
    if let Some(times) = own_times.as_ref().filter(|times| times.len() != using.len()) {
        bail!(
            "`recover_within` must be one number, or one for each of the {} in `using`, not {}",
            using.len(),
            times.len()
        );
    }
    for (index, item) in using.iter().enumerate() {
        let place = format!("using[{index}]");
        let source: Source = read(Some(item), &place)?;
        let name = if let Source::Named(name) = &source {
            format!("{name:?}")
        } else {
            format!("`{place}`")
        };
        let recover_within = own_times.as_ref().map(|times| times[index]);
        query.using.push(StillLife {
            name,
            board: bare(this, source, || board.rule())?,
            recover_within,
        });
    }
    Ok((query, keep, limit))
}
