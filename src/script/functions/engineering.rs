//! Tools for those who build patterns.

use rhai::{Dynamic, Map};

use super::making::bare;
use crate::analysis::Limits;
use crate::base::error::Result;
use crate::board::Board;
use crate::script::bind::functions;
use crate::script::lab::Reads;
use crate::script::values::convert::{Source, map};
use crate::script::values::options;
use crate::{analysis, build};

functions!(
    /// The clusters of live cells, each as a board with the cells where they were. Cells belong together
    /// if they touch, or if at most `gap` dead cells lie between them, across a seam too.
    /// ```
    /// let gun = pattern("gosper_gun");
    /// assert_eq(gun.components(1).map(|part| part.population), [12, 16, 4, 4]);
    /// assert_eq(gun.components(10), [gun]);
    /// ```
    fn components(this: Reads, gap: Option<u64>) -> Result<Vec<Board>> {
        build::components(&this.board(), gap.unwrap_or(0), this.control())
    }

    /// Where the pattern stands with dead cells all round it, in any orientation and, if it is periodic,
    /// any phase. Each match is a map of `row` and `col` (the top left of its bounds), `phase`,
    /// `orientation` and `board` (only its cells). Orientations 0 to 3 are `rotated` that often, and
    /// 4 to 7 the same after `flipped("horizontal")`.
    /// ```
    /// let ash = pattern("r_pentomino").advanced(1103);
    /// let gliders = ash.locate("glider");
    /// for glider in gliders { ash -= glider.board }
    /// assert_eq([gliders.len(), ash.analyze().kind], [6, "periodic"]);
    /// ```
    fn locate(this: Reads, p: Source) -> Result<Vec<Map>> {
        let (board, control) = (this.board(), this.control());
        let pattern = bare(&this, p, || board.rule())?;
        let matches = this.noting(|notices| build::locate(&board, &pattern, control, notices))?;
        let maps = matches.into_iter().map(|found| {
            control.afford(0, "the places of this pattern")?;
            Ok(map([
                ("row", found.at.0.into()),
                ("col", found.at.1.into()),
                ("orientation", count(found.orientation)),
                ("phase", (found.phase as i64).into()),
                ("board", found.board.into_dynamic(control)?),
            ]))
        });
        maps.collect()
    }

    /// One board for all positions and orientations of the pattern, and for all its phases if it is
    /// periodic on the plane. It is on the plane, with its top left at (0, 0). The options are the limits
    /// of `analyze`, within which a period is looked for.
    /// ```
    /// let glider = pattern("glider");
    /// assert(glider.advanced(5).rotated(1).canonical() == glider.canonical());
    /// ```
    fn canonical(this: Reads, options: Option<Map>) -> Result<Board> {
        analysis::canonical(&this.board(), options::limits("canonical", options)?, this.control())
    }

    /// A copy with each ship and oscillator as it was `n` generations ago. It is an error if that
    /// would not lead back to this board.
    /// ```
    /// let glider = pattern("glider");
    /// assert(glider.rewound(400) == glider.shifted(-100, -100));
    /// ```
    fn rewound(this: Reads, n: u64) -> Result<Board> {
        build::rewound(&this.board(), n, this.control())
    }

    /// A board of every cell that is alive in this generation or in the next `n`.
    /// ```
    /// assert_eq(pattern("blinker").envelope(1).population, 5);
    /// ```
    fn envelope(this: Reads, n: u64) -> Result<Board> {
        analysis::envelope(&this.board(), n, this.control())
    }

    /// The figures of an oscillator or a ship, as LifeWiki defines them: `period`, `mod`, `heat`,
    /// `temperature`, `volatility`, `strict_volatility`, `min_population`, `max_population`, and the
    /// numbers of cells in the `rotor` and the `stator`. The options are the limits of `analyze`.
    /// ```
    /// let pulsar = pattern("pulsar").cycle_stats();
    /// assert_eq([pulsar.period, pulsar.rotor, pulsar.stator], [3, 64, 24]);
    /// ```
    fn cycle_stats(this: Reads, options: Option<Map>) -> Result<Map> {
        let stats = analysis::cycle_stats(
            &this.board(),
            options::limits("cycle_stats", options)?,
            this.control(),
        )?;
        Ok(map([
            ("period", (stats.period as i64).into()),
            ("mod", (stats.modulus as i64).into()),
            ("heat", stats.heat.into()),
            ("temperature", stats.temperature().into()),
            ("volatility", stats.volatility().into()),
            ("strict_volatility", stats.strict_volatility().into()),
            ("min_population", count(stats.min_population)),
            ("max_population", count(stats.max_population)),
            ("rotor", count(stats.rotor)),
            ("stator", count(stats.stator)),
        ]))
    }

    /// The isotropic rules in which the next `n` generations, or else the cycle, go the same way. Each
    /// has all the transitions of `min`, and none that `max` lacks.
    /// ```
    /// assert_eq(pattern("glider").rule_range().min, "B3aijn/S2ae3jnr");
    /// ```
    fn rule_range(this: Reads, n: Option<u64>) -> Result<Map> {
        range_of_rules(&this, n, Limits::default())
    }

    /// As above, for a cycle that is looked for within the limits of `analyze`.
    /// ```
    /// assert_eq(pattern("blinker").rule_range(#{max_generations: 2}).min, "B3i/S2i");
    /// ```
    fn rule_range(this: Reads, options: Map) -> Result<Map> {
        range_of_rules(&this, None, options::limits("rule_range", Some(options))?)
    }
);

fn range_of_rules(this: &Reads, generations: Option<u64>, limits: Limits) -> Result<Map> {
    let range = analysis::rule_range(&this.board(), generations, limits, this.control())?;
    Ok(map([("min", range.min.into()), ("max", range.max.into())]))
}

fn count(count: usize) -> Dynamic {
    (count as i64).into()
}
