//! Text, tables, chance and statistics.

use std::cell::RefCell;
use std::path::PathBuf;
use std::rc::Rc;

use rhai::{Dynamic, Map};

use crate::base::disk;
use crate::base::error::{Result, bail};
use crate::base::json::check_holds_no_work;
use crate::base::random::Generator;
use crate::base::statistics::{self, Summary};
use crate::report;
use crate::script::bind::functions;
use crate::script::lab::Free;
use crate::script::values::convert::map;
use crate::script::values::data::{self, Anything, Items};
use crate::script::values::json::{self, Records};
use crate::script::values::types::SharedRng;

functions!(
    /// The text of a file in UTF-8 or UTF-16, with `\n` for every line ending.
    /// ```
    /// write_text("names.txt", "ada\r\nalan\r\n");
    /// assert_eq(read_text("names.txt"), "ada\nalan\n");
    /// ```
    fn read_text(lab: Free, path: PathBuf) -> Result<String> {
        let text = disk::read_unpacked_text(&path, lab.control())?;
        if text.contains(char::REPLACEMENT_CHARACTER) {
            let name = path.display();
            lab.console
                .notice(&format!("{name}: letters that are not UTF-8 were read as \u{fffd}"));
        }
        Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
    }

    /// Saves a text, in UTF-8. If it fails, any old file stays whole.
    /// ```
    /// write_text("fate.txt", `${pattern("diehard").analyze()}`);
    /// ```
    fn write_text(_: Free, path: PathBuf, text: String) -> Result<()> {
        check_holds_no_work(&path)?;
        disk::save_bytes(&path, text.as_bytes())
    }

    /// Adds a text to the end of a file, which is made if it is not there.
    /// ```
    /// for n in 1..=2 { append_text("log.txt", `run ${n}` + "\n") }
    /// ```
    fn append_text(_: Free, path: PathBuf, text: String) -> Result<()> {
        check_holds_no_work(&path)?;
        disk::append(&path, text.as_bytes())
    }

    /// Makes a folder, and any above it that are missing. One that is there already stays as it is.
    /// ```
    /// make_folder("results/torus");
    /// save("results/torus/start.rle");
    /// ```
    fn make_folder(_: Free, path: PathBuf) -> Result<()> {
        disk::make_folder(&path)
    }

    /// The rows of a `.csv`, `.tsv` or `.json` table as maps, as `save_table` takes them. In CSV a column
    /// of numbers, truths or arrays is read as those, and an empty field is `()`. A board comes back as
    /// its RLE, for `parse`.
    /// ```
    /// save_table([#{seed: 7, best: pattern("acorn")}], "best.csv");
    /// let row = load_table("best.csv")[0];
    /// assert(row.seed == 7 && parse(row.best) == pattern("acorn"));
    /// ```
    fn load_table(lab: Free, path: PathBuf) -> Result<Vec<Map>> {
        let records = lab.noting(|notices| report::load_table(&path, lab.control(), notices))?;
        Ok(records.into_iter().map(data::row).collect())
    }

    /// Any value as JSON. A board is its RLE, and an outcome, a comparison or a census is an object.
    /// What JSON has no form for, such as NaN, is a string.
    /// ```
    /// let part = pattern("block").analyze().parts[0];
    /// assert_eq(parse(parse_json(part.to_json()).board), part.board);
    /// ```
    fn to_json(lab: Free, value: Anything) -> Result<String> {
        Ok(json::encode(value.0, Records::Whole, lab.control())?.to_string())
    }

    /// The `count`, `mean`, `sd` (with n − 1), `sem` (the mean's standard error), `min`, `median` and `max`
    /// of some numbers. For a single number `sd` and `sem` are `()`.
    /// ```
    /// let s = summary([1, 2, 6]);
    /// assert_eq([s.count, s.mean, s.median, s.sd], [3, 3.0, 2.0, sqrt(7.0)]);
    /// ```
    fn summary(_: Free, numbers: Items) -> Result<Map> {
        let summary = Summary::of(numbers.with(|items| data::numbers(items, "numbers"))?)?;
        let or_unit = |number: Option<f64>| number.map_or(Dynamic::UNIT, Dynamic::from_float);
        Ok(map([
            ("count", (summary.count as i64).into()),
            ("mean", summary.mean.into()),
            ("sd", or_unit(summary.sd)),
            ("sem", or_unit(summary.sem())),
            ("min", summary.min.into()),
            ("median", summary.median.into()),
            ("max", summary.max.into()),
        ]))
    }

    /// The nearest number with that many decimals; with −2, the nearest hundred. A half goes away from zero.
    /// ```
    /// assert_eq(round(2.0 / 3, 2), 0.67);
    /// ```
    fn round(_: Free, x: f64, digits: i64) -> Result<f64> {
        Ok(statistics::rounded(x, digits))
    }

    /// A number as a text with just that many decimals, rounded as by `round`.
    /// ```
    /// assert_eq(to_fixed(0.1 + 0.2, 3), "0.300");
    /// ```
    fn to_fixed(_: Free, x: f64, digits: i64) -> Result<String> {
        if !(0..=100).contains(&digits) {
            bail!("`digits` must be from 0 to 100, not {digits}");
        }
        // Adding zero takes the sign from −0.
        Ok(format!("{:.*}", digits as usize, statistics::rounded(x, digits) + 0.0))
    }

    /// A generator of random numbers. A seed gives the same ones on every machine and in every release.
    /// Its copies are the same generator, so a function can draw from it.
    /// ```
    /// assert_eq(rng(1).float(), rng(1).float());
    /// ```
    fn rng(_: Free, seed: i64) -> Result<SharedRng> {
        Ok(Rc::new(RefCell::new(Generator::new(seed))))
    }

    /// A whole number from `low` to `high`, both included.
    /// ```
    /// let die = rng(1).int(1, 6);
    /// ```
    fn int(_: Free, rng: SharedRng, low: i64, high: i64) -> Result<i64> {
        rng.borrow_mut().int(low, high)
    }

    /// A number that is at least 0 and less than 1.
    /// ```
    /// randomize(rng(1).float());
    /// ```
    fn float(_: Free, rng: SharedRng) -> Result<f64> {
        Ok(rng.borrow_mut().float())
    }

    /// One of the items.
    /// ```
    /// load(rng(1).choose(patterns()));
    /// ```
    fn choose(_: Free, rng: SharedRng, items: Items) -> Result<Dynamic> {
        items.with(|items| rng.borrow_mut().choose(items).cloned())
    }

    /// A copy of the array in a random order.
    /// ```
    /// let order = rng(1).shuffled(["flat", "torus", "reflect"]);
    /// ```
    fn shuffled(_: Free, rng: SharedRng, items: Items) -> Result<Vec<Dynamic>> {
        let mut items = items.with(|items| Ok(items.to_vec()))?;
        rng.borrow_mut().shuffle(&mut items);
        Ok(items)
    }
);
