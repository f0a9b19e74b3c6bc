//! lifelab's own types in rhai: their names, fields, operators and texts.

use std::cell::RefCell;
use std::rc::Rc;

use rhai::{Dynamic, Engine, ImmutableString};

use super::bind::to_rhai;
use super::convert::{map, pair, population};
use super::display;
use super::lab::Lab;
use crate::analysis::{Object, Outcome};
use crate::engine::Logic;
use crate::error::error;
use crate::report::Report;
use crate::session::Workspace;
use crate::words;

/// Copies are the same report, so that a function can add to one.
pub type SharedReport = Rc<RefCell<Report>>;

type Field = fn(&Outcome) -> Dynamic;

/// Each with the type of its value.
pub const OUTCOME_FIELDS: [(&str, &str, Field); 7] = [
    ("kind", "string", |outcome| outcome.kind.to_string().into()),
    ("settled_at", "int", |outcome| (outcome.settled_at as i64).into()),
    ("period", "int", |outcome| (outcome.period as i64).into()),
    ("displacement", "array", |outcome| pair(outcome.displacement)),
    ("population", "int", |outcome| population(outcome.board.population())),
    ("board", "Board", |outcome| Dynamic::from(Workspace::from(outcome.board.clone()))),
    ("objects", "array", |outcome| outcome.objects.iter().map(object).collect()),
];

pub const OPERATORS: [(&str, Logic); 4] =
    [("|", Logic::Or), ("&", Logic::And), ("^", Logic::Xor), ("-", Logic::Minus)];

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

/// The name of a value's type, as scripts know it.
pub fn name_of(value: &Dynamic) -> &'static str {
    match value.type_name() {
        _ if value.is::<Workspace>() => "Board",
        _ if value.is::<Outcome>() => "Outcome",
        _ if value.is::<SharedReport>() => "Report",
        "i64" => "int",
        "f64" => "float",
        name => name,
    }
}

pub fn register(engine: &mut Engine, lab: &Rc<Lab>) {
    engine.register_type_with_name::<Workspace>("Board");
    engine.register_type_with_name::<Outcome>("Outcome");
    engine.register_type_with_name::<SharedReport>("Report");
    engine.register_fn("to_string", |value: &mut Workspace| display::sketch(value.board()));
    engine.register_fn("to_debug", |value: &mut Workspace| format!("{:?}", value.board()));
    for name in ["to_string", "to_debug"] {
        engine.register_fn(name, |outcome: &mut Outcome| outcome.to_string());
        engine.register_fn(name, |report: &mut SharedReport| {
            display::plain(&Dynamic::from(report.clone()))
        });
    }

    for (name, _, field) in OUTCOME_FIELDS {
        engine.register_get(name, move |outcome: &mut Outcome| field(outcome));
        engine.register_fn(name, move |outcome: &mut Outcome| field(outcome));
    }
    engine.register_indexer_get(|outcome: &mut Outcome, name: ImmutableString| {
        let names = OUTCOME_FIELDS.map(|(name, ..)| name);
        let field = OUTCOME_FIELDS
            .iter()
            .find(|(known, ..)| name == *known)
            .map(|(.., field)| field(outcome));
        field.ok_or_else(|| {
            to_rhai(error!(
                "an Outcome has no field `{name}`, only {}{}",
                words::listed(names, "and"),
                words::suggestion(&name, names)
            ))
        })
    });

    for (symbol, logic) in OPERATORS {
        let lab = Rc::clone(lab);
        engine.register_fn(symbol, move |left: &mut Workspace, right: Workspace| {
            left.board()
                .combined(right.board(), logic, lab.control())
                .map(Workspace::from)
                .map_err(to_rhai)
        });
    }
    for (symbol, if_same) in [("==", true), ("!=", false)] {
        let lab = Rc::clone(lab);
        engine.register_fn(symbol, move |left: &mut Workspace, right: Workspace| {
            left.board()
                .same_cells(right.board(), lab.control())
                .map(|same| same == if_same)
                .map_err(to_rhai)
        });
    }
}
