//! The rhai interpreter, with lifelab's functions. No logic of Life is here.

mod bind;
mod convert;
mod data;
mod display;
mod explain;
pub mod functions;
pub mod help;
mod imports;
mod lab;
pub mod lexer;
mod source;
mod types;
pub mod vocabulary;

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use rhai::{AST, Dynamic, Engine, EvalAltResult, Expr, Module, OptimizationLevel, Scope, Stmt};

pub use self::lab::Lab;
pub use self::source::Source;

use self::imports::{Imports, Resolver};
use crate::error::Error;

/// The stack that the interpreter's thread needs for [`DEEPEST_CALL`]. Only what is used is ever taken.
pub const STACK_BYTES: usize = 512 << 20;
const DEEPEST_CALL: usize = 3000;
const DEEPEST_EXPRESSION: usize = 256;

/// Why a script did not reach its end. It has been reported already.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    Failed,
    Interrupted,
    /// Nobody reads the output any more.
    ClosedPipe,
}

/// Keeps variables, functions and imports from one text to the next.
pub struct Interpreter {
    pub lab: Rc<Lab>,
    engine: Engine,
    scope: Scope<'static>,
    /// The functions that scripts have defined, and the text in which each was.
    definitions: AST,
    homes: HashMap<String, Rc<Source>>,
    imports: Rc<RefCell<Imports>>,
    /// `print` cannot fail, so it leaves its error here and interrupts the script.
    print_error: Rc<RefCell<Option<Error>>>,
}

/// An engine that can only parse, with the interpreter's limits.
pub fn parser() -> Engine {
    let mut engine = Engine::new_raw();
    engine.set_max_expr_depths(DEEPEST_EXPRESSION, DEEPEST_EXPRESSION);
    engine
}

impl Interpreter {
    pub fn new(lab: Rc<Lab>) -> Self {
        let (imports, print_error) =
            (Rc::<RefCell<Imports>>::default(), Rc::<RefCell<Option<Error>>>::default());
        let mut engine = Engine::new();
        engine
            .set_max_call_levels(DEEPEST_CALL)
            .set_max_expr_depths(DEEPEST_EXPRESSION, DEEPEST_EXPRESSION);
        // The optimiser would put a constant's value in its place, and so let a method change a copy unseen.
        engine.set_optimization_level(OptimizationLevel::None);
        engine.set_module_resolver(Resolver { imports: Rc::clone(&imports), lab: Rc::clone(&lab) });

        let session = std::sync::Arc::clone(&lab.session);
        engine.on_progress(move |_| session.control.is_interrupted().then_some(Dynamic::UNIT));
        let (printer, failure) = (Rc::clone(&lab), Rc::clone(&print_error));
        engine.on_print(move |text| {
            if let Err(error) = printer.console.print(text) {
                failure.replace(Some(error));
                printer.control().interrupt();
            }
        });
        let debugger = Rc::clone(&lab);
        engine.on_debug(move |text, _, _| debugger.console.remark(&crate::words::printable(text)));

        let mut module = Module::new();
        functions::all().for_each(|function| function.register(&mut module, &lab));
        engine.register_global_module(module.into());
        types::register(&mut engine, &lab);
        Self {
            lab,
            engine,
            scope: Scope::new(),
            definitions: AST::empty(),
            homes: HashMap::new(),
            imports,
            print_error,
        }
    }

    /// Runs a text, and reports on standard error if it does not reach its end.
    pub fn run(&mut self, source: &Rc<Source>) -> Result<Dynamic, Stop> {
        let lab = Rc::clone(&self.lab);
        let report = |diagnostic: source::Diagnostic| {
            lab.console.remark(&diagnostic.render(lab.console.err.has_color))
        };
        source.warnings().into_iter().for_each(report);
        let result = lab.console.working(|| self.evaluate(source));
        if let Some(error) = self.print_error.take() {
            return Err(self.lab.stop(&error));
        }
        match result {
            // A script can swallow the termination, so the flag decides.
            _ if lab.control().is_interrupted() => Err(self.lab.stop(&Error::interrupted())),
            Ok(value) => Ok(value),
            Err(error) if matches!(error.unwrap_inner(), EvalAltResult::ErrorTerminated(..)) => {
                Err(Stop::ClosedPipe)
            }
            Err(error) => {
                report(self.explain(&error, source));
                Err(Stop::Failed)
            }
        }
    }

    /// Runs a text, and prints its value.
    pub fn run_and_print(&mut self, source: &Rc<Source>) -> Result<(), Stop> {
        match display::result(&self.run(source)?, &self.lab.console) {
            Some(text) => {
                self.lab.console.write(&(text + "\n")).map_err(|error| self.lab.stop(&error))
            }
            None => Ok(()),
        }
    }

    fn evaluate(&mut self, source: &Rc<Source>) -> Result<Dynamic, Box<EvalAltResult>> {
        let ast = self.engine.compile(&source.text)?;
        self.homes.extend(
            ast.iter_functions().map(|function| (function.name.to_owned(), Rc::clone(source))),
        );
        let mut whole = self.definitions.merge(&ast);
        whole.set_source(&source.name);
        self.definitions = whole.clone_functions_only();
        let result = self.engine.eval_ast_with_scope(&mut self.scope, &whole);

        // rhai forgets imports at the end of a text.
        let modules = std::mem::take(&mut self.imports.borrow_mut().modules);
        for statement in ast.statements() {
            if let Stmt::Import(import, _) = statement
                && let (Expr::StringConstant(name, _), alias) = &**import
                && let Some(module) = modules.get(&imports::locate(Some(&source.name), name))
                && !alias.name.is_empty()
            {
                self.engine.register_static_module(alias.name.as_str(), Rc::clone(module));
            }
        }
        result
    }
}
