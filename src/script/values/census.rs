//! The fields and operators of a `Census`, as scripts use them.

use std::rc::Rc;

use rhai::{Dynamic, Engine};

use super::convert::map;
use super::members::{self, Field};
use super::types::SharedCensus;
use crate::base::error::error;
use crate::census::{Census, Lifetime, Ranges, Tally};
use crate::script::bind::RhaiResult;
use crate::script::lab::Lab;

pub const FIELDS: [Field<SharedCensus>; 13] = [
    ("count", "int", |census, _| Ok(int(&census.soups().count()))),
    ("root", "string", |census, _| Ok(census.source.root.clone().into())),
    ("symmetry", "string", |census, _| Ok(census.source.symmetry.to_string().into())),
    ("rule", "string", |census, _| Ok(census.source.rule.to_string().into())),
    ("max_generations", "int", |census, _| Ok(int(&census.source.limits.generations))),
    ("max_population", "any", |census, _| {
        Ok(census.source.limits.population.as_ref().map_or(Dynamic::UNIT, int))
    }),
    ("give_up_after", "any", |census, _| {
        Ok(census.give_up_after().as_ref().map_or(Dynamic::UNIT, int))
    }),
    ("gave_up", "bool", |census, _| Ok(census.has_given_up().into())),
    ("objects", "array", |census, _| Ok(census.objects().into_iter().map(object).collect())),
    ("longest", "array", |census, _| Ok(census.longest().iter().map(lifetime).collect())),
    ("unsettled", "array", |census, _| Ok(census.unsettled().iter().map(int).collect())),
    ("ranges", "array", |census, _| Ok(ranges(census.soups()))),
    ("missing", "array", |census, _| Ok(ranges(&census.missing()))),
];

/// A census holds no number that is too large for this.
fn int(number: &u64) -> Dynamic {
    (*number as i64).into()
}

fn object(tally: &Tally) -> Dynamic {
    Dynamic::from_map(map([
        ("name", tally.name.clone().into()),
        ("apgcode", tally.apgcode.clone().into()),
        ("count", int(&tally.count)),
        ("samples", tally.samples.iter().map(int).collect()),
    ]))
}

fn lifetime(soup: &Lifetime) -> Dynamic {
    Dynamic::from_map(map([("index", int(&soup.index)), ("settled_at", int(&soup.settled_at))]))
}

fn ranges(ranges: &Ranges) -> Dynamic {
    let maps = ranges.iter().map(|range| {
        Dynamic::from_map(map([
            ("start", int(&range.start)),
            ("count", int(&(range.end - range.start))),
        ]))
    });
    maps.collect()
}

pub fn register(engine: &mut Engine, lab: &Rc<Lab>) {
    members::register("a Census", &FIELDS, engine, lab);
    engine.register_fn("==", |a: SharedCensus, b: SharedCensus| a == b);
    engine.register_fn("!=", |a: SharedCensus, b: SharedCensus| a != b);
    engine.register_fn("+", |a: SharedCensus, b: SharedCensus| -> RhaiResult<_> {
        let mut sum: Census = Rc::unwrap_or_clone(a);
        sum.add(Rc::unwrap_or_clone(b))
            .map_err(|cause| error!("cannot add these censuses: {cause}"))?;
        Ok(Rc::new(sum))
    });
}
