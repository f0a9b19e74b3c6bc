//! Going forward, and back.

use crate::analysis::{Limits, Outcome};
use crate::base::error::Result;
use crate::script::bind::functions;
use crate::script::lab::{Changes, Reads};
use crate::session::BoardWithPast;
use crate::watch;

functions!(
    /// Jumps one generation ahead, or `n`. A power is written `10**6` or `1e6`.
    /// ```
    /// load("gosper_gun");
    /// step(10**12);
    /// assert_eq(population(), 166_666_666_713);
    /// ```
    fn step(this: Changes, n: Option<u64>) -> Result<()> {
        this.step(n.unwrap_or(1))
    }

    /// Returns to the generation before, or `n` before, as far back as the board's start or last edit.
    /// A change of rule, size or topology is an edit too.
    /// ```
    /// load("r_pentomino");
    /// step(1000);
    /// step_back(999);
    /// assert_eq([generation(), population()], [1, 6]);
    /// ```
    fn step_back(this: Changes, n: Option<u64>) -> Result<()> {
        this.change(|board, control, _| board.step_back(n.unwrap_or(1), control))
    }

    /// Reaches the same board as `step(n)`, but while a window is open it plays each generation at the
    /// chosen speed. Stop or an edit in the window ends it early.
    /// ```
    /// load("plus");
    /// run(10);
    /// assert_eq(population(), 100);
    /// ```
    fn run(this: Changes, n: u64) -> Result<()> {
        this.run(|_, _| Ok(n))
    }

    /// Plays until the board has settled and, if it then repeats, once round its cycle.
    /// Returns what `analyze()` would have.
    /// ```
    /// load("glider");
    /// print(run());
    /// assert_eq(generation(), 99);
    /// ```
    fn run(this: Changes) -> Result<Option<Outcome>> {
        let mut fate = None;
        this.run(|board, control| {
            let outcome = fate.insert(board.analyze(Limits::default(), control)?);
            Ok(outcome.settled_at.saturating_sub(board.present().generation())
                + outcome.cycle_length())
        })?;
        Ok(fate)
    }

    /// Plays in the terminal, with the window's keys, until Q or Esc is pressed or `n` generations have
    /// passed. Without a terminal, `watch(n)` is `step(n)` and `watch()` is an error.
    /// ```
    /// load("glider");
    /// set_speed("fast");
    /// watch(8);
    /// ```
    fn watch(this: Changes, n: Option<u64>) -> Result<()> {
        match n {
            Some(n) if !watch::is_possible(&this.console) => this.step(n),
            _ => this.watch(n),
        }
    }

    /// Goes back to the starting cells and generation, keeping the present topology and rule.
    /// Edits made at the start are part of it.
    /// ```
    /// load("fish");
    /// step(200);
    /// reset();
    /// assert_eq([generation(), population()], [0, 9]);
    /// ```
    fn reset(this: Changes) -> Result<()> {
        this.change(BoardWithPast::reset)
    }

    /// Starts afresh with an empty flat 50×50 board, and forgets the size, topology and rule you set.
    /// ```
    /// set_topology("torus");
    /// restart();
    /// assert_eq(topology(), "flat");
    /// ```
    fn restart(this: Changes) -> Result<()> {
        this.change(|board, _, _| {
            board.restart();
            Ok(())
        })
    }

    /// The number of the present generation.
    /// ```
    /// step(7);
    /// assert_eq(generation(), 7);
    /// ```
    fn generation(this: Reads) -> Result<i64> {
        Ok(this.look(|board| board.generation() as i64))
    }
);
