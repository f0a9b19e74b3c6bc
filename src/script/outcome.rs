//! The fields of an `Outcome`, as scripts read them.

use rhai::{Dynamic, Engine, ImmutableString};

use super::bind::to_rhai;
use super::convert::{map, pair, population};
use crate::analysis::{Object, Outcome};
use crate::error::error;
use crate::session::Workspace;
use crate::words;

type Field = fn(&Outcome) -> Dynamic;

/// The name of each field, the type of its value, and how to get it.
pub const FIELDS: [(&str, &str, Field); 7] = [
    ("kind", "string", |outcome| outcome.kind.to_string().into()),
    ("settled_at", "int", |outcome| (outcome.settled_at as i64).into()),
    ("period", "int", |outcome| (outcome.period as i64).into()),
    ("displacement", "array", |outcome| pair(outcome.displacement)),
    ("population", "int", |outcome| population(outcome.board.population())),
    ("board", "Board", |outcome| Dynamic::from(Workspace::from(outcome.board.clone()))),
    ("objects", "array", |outcome| outcome.objects.iter().map(object).collect()),
];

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

pub fn register(engine: &mut Engine) {
    for (name, _, field) in FIELDS {
        engine.register_get(name, move |outcome: &mut Outcome| field(outcome));
        engine.register_fn(name, move |outcome: &mut Outcome| field(outcome));
    }
    engine.register_indexer_get(|outcome: &mut Outcome, name: ImmutableString| {
        let names = FIELDS.map(|(name, ..)| name);
        let field =
            FIELDS.iter().find(|(known, ..)| name == *known).map(|(.., field)| field(outcome));
        field.ok_or_else(|| {
            to_rhai(error!(
                "an Outcome has no field `{name}`, only {}{}",
                words::listed(names, "and"),
                words::suggestion(&name, names)
            ))
        })
    });
}
