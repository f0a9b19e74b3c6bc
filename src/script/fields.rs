//! Notices of misspelt fields, such as `row.setled_at`, which rhai silently reads as `()`.
//!
//! rhai's hook for a missing key is told neither the place nor whether the key is being read or set.
//! So this looks at the parsed text, which costs a running script nothing. A field is taken for a slip
//! if nothing in any text so far could have made it, and a field with nearly that name is made.

use std::collections::{BTreeSet, HashSet};
use std::ptr;
use std::rc::Rc;

use annotate_snippets::Level;
use rhai::{AST, ASTFlags, ASTNode, Expr, FnCallExpr, Position, Stmt};

use super::diagnostic::Diagnostic;
use super::lexer;
use super::text::ScriptText;
use super::vocabulary::Names;
use crate::words;

/// The functions and properties that give maps, each with the keys of those maps.
const RESULT_KEYS: &[(&str, &str)] = &[
    ("bounds", "col cols row rows"),
    (
        "cycle_stats",
        "heat max_population min_population mod period rotor stator strict_volatility temperature volatility",
    ),
    ("diagnose", "mistake text"),
    ("locate", "board col orientation phase row"),
    ("longest", "index settled_at"),
    ("missing", "count start"),
    ("objects", "apgcode count displacement headings name period samples speed"),
    ("parts", "apgcode board col displacement name period row"),
    ("ranges", "count start"),
    ("rule_range", "max min"),
    ("selection", "col cols row rows"),
    (
        "soups",
        "cols density kind max_generations period population rows rule seed settled_at topology",
    ),
    ("summary", "count max mean median min sd sem"),
];

#[derive(Default)]
pub struct FieldChecker {
    /// The keys that maps are known to get.
    keys: BTreeSet<String>,
    /// Names that are meant as they stand: words in strings, and fields that are tested for `()`.
    intended: HashSet<String>,
    /// Variables that get keys which are only known when the script runs, as in `tally[name] = 1`.
    open_maps: HashSet<String>,
    unchecked: Vec<FieldRead>,
}

struct FieldRead {
    name: String,
    /// The variable that the expression starts with, if it starts with one.
    variable: Option<String>,
    script: Rc<ScriptText>,
    position: Position,
}

impl FieldChecker {
    /// Notes the fields that a text makes and reads.
    pub fn read(&mut self, ast: &AST, script: &Rc<ScriptText>) {
        ast.walk(&mut |path: &[ASTNode]| {
            self.visit(path, script);
            true
        });
    }

    /// The notices for the texts that were read since the last call.
    pub fn take_notices(&mut self, names: Names) -> Vec<Diagnostic> {
        let mut suspects = std::mem::take(&mut self.unchecked);
        suspects.retain(|read| {
            let is_open = read.variable.as_ref().is_some_and(|name| self.open_maps.contains(name));
            !is_open && !self.keys.contains(&read.name) && !self.intended.contains(&read.name)
        });
        if suspects.is_empty() {
            return Vec::new();
        }
        let properties = names.properties();
        suspects.retain(|read| !properties.contains(&read.name));
        suspects.sort_by_key(|read| (read.script.name.clone(), read.position));
        suspects.dedup_by_key(|read| (read.script.name.clone(), read.position));
        let notice = |read: FieldRead| {
            let near = words::closest(&read.name, &self.keys)?;
            Some(Diagnostic {
                level: Level::NOTE,
                message: format!(
                    "nothing here makes a field `{}`, and a map gives () for it",
                    read.name
                ),
                place: read.script.span_at(read.position).map(|span| (read.script, span)),
                help: vec![format!("did you mean `{near}`?")],
            })
        };
        suspects.into_iter().filter_map(notice).collect()
    }

    /// `path` leads from a statement down to the node that is visited.
    fn visit(&mut self, path: &[ASTNode], script: &Rc<ScriptText>) {
        let Some((node, above)) = path.split_last() else { return };
        if let Some(call) = call_at(node) {
            self.note_result_keys(&call.name);
        }
        let ASTNode::Expr(expr) = *node else { return };
        if let Expr::Map(map, _) = expr {
            let made = map.0.iter().filter(|(key, value)| !reads_field(value, &key.name));
            self.keys.extend(made.map(|(key, _)| key.name.to_string()));
        }
        let chain = Chain::round(expr, above);
        match (expr, chain) {
            (Expr::Property(property, _), Some(chain)) => {
                self.note_result_keys(&property.2);
                self.note_field(&property.2, expr.position(), &chain, script);
            }
            (Expr::StringConstant(name, position), Some(chain)) => {
                self.note_field(name, *position, &chain, script)
            }
            (Expr::MethodCall(..), Some(chain)) => {
                if let Some((name, position)) = key_of_get(expr) {
                    self.note_field(name, position, &chain, script);
                }
            }
            (Expr::StringConstant(..), None) if matches!(above.last(), Some(ASTNode::Expr(call)) if key_of_get(call).is_some()) =>
                {}
            (Expr::StringConstant(text, _), None) => {
                self.intended.insert(text.to_string());
                self.intended.extend(text.split(|c| !lexer::is_word_char(c)).map(str::to_owned));
            }
            (Expr::IntegerConstant(..), _) => {}
            (_, Some(chain)) if chain.is_last && chain.assigned().is_some() => {
                self.open_maps.extend(chain.variable())
            }
            _ => {}
        }
    }

    fn note_result_keys(&mut self, function: &str) {
        if let Some((_, keys)) = RESULT_KEYS.iter().find(|(name, _)| *name == function) {
            self.keys.extend(keys.split(' ').map(str::to_owned));
        }
    }

    fn note_field(
        &mut self,
        name: &str,
        position: Position,
        chain: &Chain,
        script: &Rc<ScriptText>,
    ) {
        let name = name.to_owned();
        if chain.is_last
            && let Some(value) = chain.assigned()
        {
            if !reads_field(value, &name) {
                self.keys.insert(name);
            }
        } else if chain.is_guarded || (chain.is_last && chain.is_tested()) {
            self.intended.insert(name);
        } else {
            let script = Rc::clone(script);
            self.unchecked.push(FieldRead { name, variable: chain.variable(), script, position });
        }
    }
}

/// An expression such as `a.b["c"].d`, as seen from one of its steps. rhai nests it to the right.
struct Chain<'a> {
    whole: &'a Expr,
    /// The expression or statement that the chain is a part of.
    user: Option<ASTNode<'a>>,
    /// Whether the step is the last one.
    is_last: bool,
    /// Whether `?.`, `?[` or `.type_of()` follows the step.
    is_guarded: bool,
}

impl<'a> Chain<'a> {
    /// `None` unless `step` comes after a dot or in the brackets of an index.
    fn round(step: &'a Expr, mut above: &[ASTNode<'a>]) -> Option<Self> {
        let mut chain = Self { whole: step, user: None, is_last: true, is_guarded: false };
        if let [
            rest @ ..,
            ASTNode::Expr(parent @ (Expr::Dot(sides, flags, _) | Expr::Index(sides, flags, _))),
        ] = above
            && ptr::eq(&sides.lhs, step)
        {
            let asks_type =
                matches!(&sides.rhs, Expr::MethodCall(call, _) if call.name == "type_of");
            chain.is_guarded = flags.contains(ASTFlags::NEGATED) || asks_type;
            chain.is_last = false;
            chain.whole = parent;
            above = rest;
        }
        let start = chain.whole;
        while let [
            rest @ ..,
            ASTNode::Expr(parent @ (Expr::Dot(sides, ..) | Expr::Index(sides, ..))),
        ] = above
            && ptr::eq(&sides.rhs, chain.whole)
        {
            chain.whole = parent;
            above = rest;
        }
        chain.user = above.last().copied();
        (!ptr::eq(start, chain.whole)).then_some(chain)
    }

    fn variable(&self) -> Option<String> {
        let (Expr::Dot(sides, ..) | Expr::Index(sides, ..)) = self.whole else { return None };
        match &sides.lhs {
            Expr::Variable(variable, ..) => Some(variable.1.to_string()),
            _ => None,
        }
    }

    /// The value after `=`, if the chain stands before one.
    fn assigned(&self) -> Option<&'a Expr> {
        let Some(ASTNode::Stmt(Stmt::Assignment(assignment))) = self.user else { return None };
        let (operator, sides) = &**assignment;
        (ptr::eq(&sides.lhs, self.whole) && !operator.is_op_assignment()).then_some(&sides.rhs)
    }

    /// Whether the script allows for `()`, as in `m.key == ()`, `m.key ?? 0` and `type_of(m.key)`.
    fn is_tested(&self) -> bool {
        if let Some(ASTNode::Expr(Expr::Coalesce(choices, _))) = self.user {
            return choices.last().is_some_and(|last| !ptr::eq(last, self.whole));
        }
        self.user.as_ref().and_then(call_at).is_some_and(|call| match call.name.as_str() {
            "==" | "!=" | "assert_eq" => call.args.iter().any(Expr::is_unit),
            name => name == "type_of",
        })
    }
}

/// A field that is only copied, as in `#{perod: row.perod}`, still has to be made somewhere else.
fn reads_field(value: &Expr, name: &str) -> bool {
    let mut is_read = false;
    value.walk(&mut Vec::new(), &mut |path: &[ASTNode]| {
        if let [above @ .., ASTNode::Expr(expr)] = path {
            is_read |= match expr {
                Expr::Property(property, _) => property.2 == name,
                Expr::StringConstant(text, _) => {
                    text == name && Chain::round(expr, above).is_some()
                }
                _ => key_of_get(expr).is_some_and(|(key, _)| key == name),
            };
        }
        !is_read
    });
    is_read
}

/// The key in `.get("key")`, and its place.
fn key_of_get(expr: &Expr) -> Option<(&str, Position)> {
    let Expr::MethodCall(call, _) = expr else { return None };
    match &call.args[..] {
        [Expr::StringConstant(key, position)] if call.name == "get" => Some((key, *position)),
        _ => None,
    }
}

fn call_at<'a>(node: &ASTNode<'a>) -> Option<&'a FnCallExpr> {
    match *node {
        ASTNode::Stmt(Stmt::FnCall(call, _))
        | ASTNode::Expr(Expr::FnCall(call, _) | Expr::MethodCall(call, _)) => Some(call),
        _ => None,
    }
}
