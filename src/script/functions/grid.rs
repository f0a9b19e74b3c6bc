//! Size, topology and rule.

use crate::error::Result;
use crate::geometry::Size;
use crate::rule::{Rule, RuleSearch};
use crate::script::bind::functions;
use crate::script::lab::{Changes, Reads};

functions!(
    /// Sets what lies beyond the edges: "flat", "torus", "reflect", "plane", "klein", "cross" or
    /// "sphere"; or a grid in Golly's notation, such as "T30+5,20". No live cell is dropped.
    /// ```
    /// load("glider");
    /// set_topology("torus");
    /// step(200);
    /// assert(current() == board("glider"));
    /// ```
    fn set_topology(this: Changes, name: String) -> Result<()> {
        let shape = name.parse()?;
        this.change(|workspace, control, notices| workspace.set_shape(shape, control, notices))
    }

    /// The name of the topology.
    /// ```
    /// set_topology("Wrap");
    /// assert_eq(topology(), "torus");
    /// ```
    fn topology(this: Reads) -> Result<String> {
        Ok(this.look(|board| board.topology().to_string()))
    }

    /// Sets the numbers of neighbours for birth and survival, as in "B36/S23", or by a name such as
    /// "HighLife". Rules with B0 are not supported.
    /// ```
    /// set_rule("HighLife");
    /// assert_eq(rule(), "B36/S23");
    /// ```
    fn set_rule(this: Changes, rule: String) -> Result<()> {
        let rule = Rule::find(&rule, &RuleSearch::default(), this.control())?;
        this.change(|workspace, control, notices| workspace.set_rule(rule, control, notices))
    }

    /// The rule, in B/S notation.
    /// ```
    /// assert_eq(rule(), "B3/S23");
    /// ```
    fn rule(this: Reads) -> Result<String> {
        Ok(this.look(|board| board.rule().to_string()))
    }

    /// Changes the size, keeping the top left corner. It is an error if that would cut off live cells.
    /// On the plane it sets the size for the next bounded topology.
    /// ```
    /// resize(100, 200);
    /// assert_eq([rows(), cols()], [100, 200]);
    /// ```
    fn resize(this: Changes, rows: i64, cols: i64) -> Result<()> {
        this.change(|workspace, control, notices| {
            workspace.resize(Size { rows, cols }, control, notices)
        })
    }

    /// The number of rows, or `()` on the plane.
    /// ```
    /// assert_eq(rows(), 50);
    /// ```
    fn rows(this: Reads) -> Result<Option<i64>> {
        Ok(this.look(|board| board.grid().map(|grid| grid.size.rows)))
    }

    /// The number of columns, or `()` on the plane.
    /// ```
    /// assert_eq(pattern("acorn").cols(), ());
    /// ```
    fn cols(this: Reads) -> Result<Option<i64>> {
        Ok(this.look(|board| board.grid().map(|grid| grid.size.cols)))
    }
);
