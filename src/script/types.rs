//! lifelab's own types, and what scripts call them.

use std::cell::RefCell;
use std::rc::Rc;

use rhai::{Dynamic, Engine};

use crate::analysis::Outcome;
use crate::census::Census;
use crate::experiment::Generator;
use crate::report::Report;
use crate::session::Workspace;
use crate::teach::Comparison;

/// Copies are the same generator, so that a function can draw from one.
pub type SharedRng = Rc<RefCell<Generator>>;

/// Copies are the same report, so that a function can add to one.
pub type SharedReport = Rc<RefCell<Report>>;

/// A census never changes, so its copies can share it.
pub type SharedCensus = Rc<Census>;

/// The name of a value's type, as scripts know it.
pub fn name_of(value: &Dynamic) -> &'static str {
    match value.type_name() {
        _ if value.is::<Workspace>() => "Board",
        _ if value.is::<Comparison>() => "Comparison",
        _ if value.is::<SharedRng>() => "Rng",
        _ if value.is::<Outcome>() => "Outcome",
        _ if value.is::<SharedReport>() => "Report",
        _ if value.is::<SharedCensus>() => "Census",
        "i64" => "int",
        "f64" => "float",
        name => name,
    }
}

pub fn register(engine: &mut Engine) {
    engine.register_type_with_name::<Workspace>("Board");
    engine.register_type_with_name::<Comparison>("Comparison");
    engine.register_type_with_name::<SharedRng>("Rng");
    engine.register_type_with_name::<Outcome>("Outcome");
    engine.register_type_with_name::<SharedReport>("Report");
    engine.register_type_with_name::<SharedCensus>("Census");
}
