//! The operators on two boards.

use std::rc::Rc;

use rhai::Engine;

use super::bind::to_rhai;
use super::lab::Lab;
use crate::engine::Logic;
use crate::session::Workspace;

pub const OPERATORS: [(&str, Logic); 4] =
    [("|", Logic::Or), ("&", Logic::And), ("^", Logic::Xor), ("-", Logic::Minus)];

pub fn register(engine: &mut Engine, lab: &Rc<Lab>) {
    for (symbol, logic) in OPERATORS {
        let lab = Rc::clone(lab);
        engine.register_fn(symbol, move |left: &mut Workspace, right: Workspace| {
            lab.noting(|notices| {
                left.board().combined(right.board(), logic, lab.control(), notices)
            })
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
