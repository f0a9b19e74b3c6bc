//! The fields of an `Outcome`, as scripts read them.

use std::rc::Rc;

use rhai::{Dynamic, Engine};

use super::convert::{Answer, map, pair, population};
use super::members::{self, Field};
use crate::analysis::{Growth, Object, Outcome, Part};
use crate::base::control::Control;
use crate::base::error::Result;
use crate::script::lab::Lab;

pub const FIELDS: [Field<Outcome>; 12] = [
    ("kind", "string", |outcome, _| Ok(outcome.kind.to_string().into())),
    ("settled_at", "int", |outcome, _| Ok((outcome.settled_at as i64).into())),
    ("already", "bool", |outcome, _| Ok(outcome.already.into())),
    ("period", "int", |outcome, _| Ok((outcome.period as i64).into())),
    ("displacement", "array", |outcome, _| Ok(pair(outcome.displacement))),
    ("population", "int", |outcome, _| Ok(population(outcome.board.population()))),
    ("board", "Board", |outcome, control| outcome.board.clone().into_dynamic(control)),
    ("objects", "array", |outcome, _| Ok(outcome.objects.iter().map(object).collect())),
    ("parts", "array", parts),
    ("growth", "any", |outcome, _| {
        Ok(match outcome.stated_growth() {
            Growth::Whole(cells) => population(cells),
            Growth::Fraction(cells) => Dynamic::from(cells),
        })
    }),
    ("trend", "any", trend),
    ("reason", "string", |outcome, _| Ok(outcome.reason.clone().into())),
];

/// What the map and the board for one part take, besides its cells.
const BYTES_PER_PART: u128 = 1024;

fn parts(outcome: &Outcome, control: &Control) -> Result<Dynamic> {
    let count = outcome.parts.len() as u128;
    control.afford(count * BYTES_PER_PART, format_args!("a list of {count} parts"))?;
    let part = |part: &Part| {
        let board = part.board(&outcome.board, control)?;
        let (row, col) = part.corner(outcome.board.space());
        Ok(Dynamic::from_map(map([
            ("name", part.species.name.clone().into()),
            ("apgcode", part.species.apgcode().into()),
            ("row", row.into()),
            ("col", col.into()),
            ("period", (part.period as i64).into()),
            ("displacement", pair(part.displacement)),
            ("board", board.into_dynamic(control)?),
        ])))
    };
    outcome.parts.iter().map(|one| control.check().and_then(|()| part(one))).collect()
}

fn trend(outcome: &Outcome, _: &Control) -> Result<Dynamic> {
    Ok(outcome.trend.map_or(Dynamic::UNIT, |trend| {
        let exponent = trend.exponent.map_or(Dynamic::UNIT, Dynamic::from);
        Dynamic::from_map(map([("kind", trend.kind.to_string().into()), ("exponent", exponent)]))
    }))
}

fn object(object: &Object) -> Dynamic {
    let heading = |&(displacement, count): &(_, u64)| {
        Dynamic::from_map(map([
            ("displacement", pair(displacement)),
            ("count", (count as i64).into()),
        ]))
    };
    Dynamic::from_map(map([
        ("name", object.name.clone().into()),
        ("apgcode", object.apgcode.clone().into()),
        ("count", (object.count as i64).into()),
        ("period", (object.period as i64).into()),
        ("displacement", pair(object.displacement())),
        ("speed", object.speed().into()),
        ("headings", object.headings.iter().map(heading).collect()),
    ]))
}

pub fn register(engine: &mut Engine, lab: &Rc<Lab>) {
    members::register("an Outcome", &FIELDS, engine, lab);
}
