//! Help, assertions and the world outside the script.

use std::time::{Duration, Instant};

use rhai::Dynamic;

use crate::board::Board;
use crate::control::Control;
use crate::error::{Result, bail};
use crate::script::bind::functions;
use crate::script::convert::Argument;
use crate::script::lab::Free;
use crate::script::{display, help, types};

functions!(
    /// Lists the functions, or explains one. At the prompt, `help` and `help step` will do.
    /// ```
    /// help("step");
    /// ```
    fn help(lab: Free, name: Option<String>) -> Result<()> {
        let console = &lab.console;
        match name {
            Some(name) => console.write(&help::topic(&name, console.out)?),
            None => console.write(&help::overview(console.out, console.size().0)),
        }
    }

    /// Stops the script with an error unless `ok` is true.
    /// ```
    /// assert(population() == 0, "the board starts empty");
    /// ```
    fn assert(_: Free, ok: bool, message: Option<String>) -> Result<()> {
        if !ok {
            bail!(
                "assertion failed{}",
                message.map_or(String::new(), |message| format!(": {message}"))
            );
        }
        Ok(())
    }

    /// Stops the script with an error that shows both values, unless they are equal.
    /// ```
    /// assert_eq(pattern("blinker").advanced(2), pattern("blinker"));
    /// ```
    fn assert_eq(lab: Free, a: Dynamic, b: Dynamic) -> Result<()> {
        if !equal(&a, &b, lab.control())? {
            bail!(
                "assertion failed: {} is not equal to {}",
                display::inline(&a),
                display::inline(&b)
            );
        }
        Ok(())
    }

    /// The arguments that follow the script's name on the command line, as strings.
    /// ```
    /// let count = if args().is_empty() { 100 } else { parse_int(args()[0]) };
    /// ```
    fn args(lab: Free) -> Result<Vec<String>> {
        Ok(lab.args.clone())
    }

    /// Waits. Ctrl-C ends the wait.
    /// ```
    /// sleep(0.05);
    /// ```
    fn sleep(lab: Free, seconds: f64) -> Result<()> {
        let (started, time) = (
            Instant::now(),
            Duration::try_from_secs_f64(seconds.max(0.0)).unwrap_or(Duration::MAX),
        );
        while let Some(left) = time.checked_sub(started.elapsed()) {
            lab.control().check()?;
            std::thread::sleep(left.min(Duration::from_millis(10)));
        }
        Ok(())
    }
);

fn equal(a: &Dynamic, b: &Dynamic, control: &Control) -> Result<bool> {
    let all_equal = |pairs: &mut dyn Iterator<Item = (&Dynamic, &Dynamic)>| {
        pairs
            .map(|(a, b)| equal(a, b, control))
            .find(|same| !matches!(same, Ok(true)))
            .unwrap_or(Ok(true))
    };
    if let (Ok(a), Ok(b)) = (a.as_array_ref(), b.as_array_ref()) {
        Ok(a.len() == b.len() && all_equal(&mut a.iter().zip(b.iter()))?)
    } else if let (Ok(a), Ok(b)) = (a.as_map_ref(), b.as_map_ref()) {
        Ok(a.keys().eq(b.keys()) && all_equal(&mut a.values().zip(b.values()))?)
    } else if let (Some(a), Some(b)) = (Board::from_dynamic(a, "a")?, Board::from_dynamic(b, "b")?)
    {
        a.same_cells(&b, control)
    } else if let (Some(x), Some(y), true) =
        (f64::from_dynamic(a, "a")?, f64::from_dynamic(b, "b")?, a.is_float() || b.is_float())
    {
        // As rhai's own `==` does, this forgives the last bit.
        Ok((x - y).abs() <= f64::EPSILON * x.abs().max(y.abs()))
    } else {
        Ok(types::name_of(a) == types::name_of(b) && display::inline(a) == display::inline(b))
    }
}
