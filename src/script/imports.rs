//! `import`, which looks beside the importing script.

use std::cell::RefCell;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use rhai::{Engine, EvalAltResult, Module, ModuleResolver, Position, Scope};

use super::bind::to_rhai;
use super::lab::Lab;
use super::source::Source;
use crate::disk;

/// What has been imported. Files are read afresh for each line at the prompt, so that edits count.
#[derive(Default)]
pub struct Imports {
    pub sources: HashMap<String, Rc<Source>>,
    pub modules: HashMap<PathBuf, Rc<Module>>,
    /// The chain of imports that is being followed.
    open: Vec<PathBuf>,
}

pub struct Resolver {
    pub imports: Rc<RefCell<Imports>>,
    pub lab: Rc<Lab>,
}

/// The file that `import name` means in the source named `importer`.
pub fn locate(importer: Option<&str>, name: &str) -> PathBuf {
    let folder =
        importer.and_then(|importer| Path::new(importer).parent()).unwrap_or(Path::new(""));
    folder.join(disk::expand(&format!("{}.rhai", name.strip_suffix(".rhai").unwrap_or(name))))
}

impl ModuleResolver for Resolver {
    fn resolve(
        &self,
        engine: &Engine,
        importer: Option<&str>,
        name: &str,
        at: Position,
    ) -> Result<Rc<Module>, Box<EvalAltResult>> {
        let path = locate(importer, name);
        if let Some(module) = self.imports.borrow().modules.get(&path) {
            return Ok(Rc::clone(module));
        }
        let placed = |mut error: Box<EvalAltResult>| {
            error.set_position(at);
            error
        };
        let source =
            Source::read(&path, self.lab.control()).map_err(|error| placed(to_rhai(error)))?;
        let identity = path.canonicalize().unwrap_or_else(|_| path.clone());
        if self.imports.borrow().open.contains(&identity) {
            return Err(placed(
                format!("{} imports itself, directly or through others", source.name).into(),
            ));
        }
        self.imports.borrow_mut().sources.insert(source.name.clone(), Rc::clone(&source));

        self.imports.borrow_mut().open.push(identity);
        let module = engine.compile(&source.text).map_err(Into::into).and_then(|mut ast| {
            ast.set_source(&source.name);
            Module::eval_ast_as_new(Scope::new(), &ast, engine)
        });
        self.imports.borrow_mut().open.pop();
        let module = Rc::new(
            module.map_err(|error| EvalAltResult::ErrorInModule(source.name.clone(), error, at))?,
        );
        self.imports.borrow_mut().modules.insert(path, Rc::clone(&module));
        Ok(module)
    }
}
