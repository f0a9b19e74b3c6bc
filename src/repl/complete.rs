//! What may come next in a half-typed line.

use std::rc::Rc;

use crate::base::disk;
use crate::base::english;
use crate::catalog::{self, Entry};
use crate::format::{BUILTINS, Builtin, Format};
use crate::rule::{NAMED_RULES, installed_rule_names};
use crate::script::help::vocabulary;
use crate::script::lexer::{self, KEYWORDS, Token, TokenKind};
use crate::script::values::options;
use crate::script::{Interpreter, functions, help};
use crate::session::Speed;
use crate::topology::Topology;

/// The names that are known while one line is typed.
#[derive(Default)]
pub struct Vocabulary {
    functions: Vec<String>,
    own_signatures: Vec<(String, String)>,
    variables: Vec<(String, Rc<[String]>)>,
}

impl Vocabulary {
    pub fn of(interpreter: &Interpreter) -> Self {
        let names = interpreter.names();
        Self {
            functions: names.functions(),
            own_signatures: names.own_signatures(),
            variables: names.variables(),
        }
    }

    pub fn is_function(&self, name: &str) -> bool {
        self.functions.iter().any(|function| function == name)
            && !self.variables.iter().any(|(variable, _)| variable == name)
    }

    /// Where the word that ends `typed` starts, and all that could stand in its place.
    pub fn complete(&self, typed: &str) -> (usize, Vec<String>) {
        let tokens = lexer::tokens(typed);
        let (start, mut candidates) = match tokens.split_last() {
            Some((last, before)) if last.kind == (TokenKind::Text { is_closed: false }) => {
                (last.span.start + 1, in_quotes(&last.text[1..], &last.text[..1], taker(before)))
            }
            Some((last, before))
                if last.kind == TokenKind::Word && last.span.end == typed.len() =>
            {
                (last.span.start, self.names(before, last.text))
            }
            _ => (typed.len(), self.names(&tokens, "")),
        };
        candidates.sort();
        candidates.dedup();
        (start, candidates)
    }

    fn names(&self, before: &[Token], prefix: &str) -> Vec<String> {
        let starting = |names: Vec<String>| {
            Vec::from_iter(names.into_iter().filter(|name| name.starts_with(prefix)))
        };
        let ours = || {
            functions::all()
                .filter(|function| function.receiver().is_none())
                .map(|function| function.name)
        };
        let names = match before {
            [only] if only.text == "help" => {
                return starting(help::topics().map(str::to_owned).collect());
            }
            [.., mark] if matches!(mark.text, "{" | ",") && !option_keys(before).is_empty() => {
                starting(option_keys(before).iter().map(|key| format!("{key}: ")).collect())
            }
            [.., receiver, dot] if dot.text == "." && receiver.text != "." => {
                let variable = self.variables.iter().find(|(name, _)| name == receiver.text);
                let unknown =
                    || [vocabulary::board_members(), vocabulary::outcome_members()].concat();
                starting(variable.map_or_else(unknown, |(_, members)| members.to_vec()))
            }
            _ => {
                let own = self
                    .own_signatures
                    .iter()
                    .map(|(name, _)| &**name)
                    .filter(|name| !name.contains('$'));
                let calls = ours().chain(own).chain(["print"]).map(|name| format!("{name}("));
                let words = KEYWORDS
                    .into_iter()
                    .chain(["quit"])
                    .filter(|_| !prefix.is_empty())
                    .map(str::to_owned);
                let near = starting(
                    calls
                        .chain(words)
                        .chain(self.variables.iter().map(|(name, _)| name.clone()))
                        .collect(),
                );
                // rhai's own functions are many, and would bury ours.
                if near.is_empty() {
                    starting(self.functions.iter().map(|name| format!("{name}(")).collect())
                } else {
                    near
                }
            }
        };
        names.into_iter().map(closed_if_without_arguments).collect()
    }

    /// The rest of the only function that is being named, or the forms of the one being called.
    pub fn hint(&self, typed: &str) -> Option<String> {
        let signatures = |name: &str| {
            let own = self
                .own_signatures
                .iter()
                .filter(|(own, _)| own == name)
                .map(|(_, signature)| signature.clone());
            Vec::from_iter(functions::named(name).map(help::signature).chain(own))
        };
        let tokens = lexer::tokens(typed);
        if tokens.last()?.kind == TokenKind::Word
            && let (start, candidates) = self.complete(typed)
            && let [only] = &candidates[..]
            && let Some((name, _)) = only.split_once('(').filter(|_| typed.len() - start >= 2)
            && let Some(signature) = signatures(name).first()
        {
            return signature
                .trim_start_matches("report.")
                .strip_prefix(&typed[start..])
                .map(str::to_owned);
        }
        Some(signatures(open_call(&tokens)?))
            .filter(|forms| !forms.is_empty())
            .map(|forms| format!("   {}", forms.join("  ")))
    }
}

fn closed_if_without_arguments(call: String) -> String {
    let takes_nothing = call.strip_suffix('(').is_some_and(|name| {
        functions::named(name).next().is_some()
            && functions::named(name).all(|function| function.parameters.is_empty())
    });
    if takes_nothing { call + ")" } else { call }
}

/// The name before the innermost parenthesis that is still open.
fn open_call<'a>(tokens: &[Token<'a>]) -> Option<&'a str> {
    let mut depth = 0;
    for pair in tokens.windows(2).rev() {
        match pair[1].text {
            ")" => depth += 1,
            "(" if depth > 0 => depth -= 1,
            "(" if pair[0].kind == TokenKind::Word => return Some(pair[0].text),
            _ => {}
        }
    }
    None
}

/// The keys that the call takes, if these tokens end directly within its map of options.
fn option_keys(before: &[Token]) -> Vec<&'static str> {
    let mut depth = 0;
    let innermost = before.iter().rev().find(|token| {
        depth += i32::from(matches!(token.text, ")" | "]" | "}"));
        depth -= i32::from(matches!(token.text, "(" | "[" | "{"));
        depth < 0
    });
    let is_in_map = innermost.is_some_and(|bracket| bracket.text == "{");
    open_call(before).filter(|_| is_in_map).map(options::keys).unwrap_or_default()
}

/// The function whose kind of text comes after these tokens. The option `rule` takes what `set_rule` does.
fn taker<'a>(before: &[Token<'a>]) -> Option<&'a str> {
    match before {
        [.., key, colon] if key.text == "rule" && colon.text == ":" => Some("set_rule"),
        _ => open_call(before),
    }
}

/// What a candidate is, if it is the name of a rule.
pub fn about(candidate: &str) -> Option<&'static str> {
    let name = candidate.strip_suffix(['"', '`'])?;
    NAMED_RULES.iter().find(|named| named.name == name).map(|named| named.about)
}

/// Named rules and rule files; and once something is typed, the paths that may lead to more.
fn rules(prefix: &str, quote: &str) -> Vec<String> {
    let names = NAMED_RULES.iter().map(|named| named.name.to_owned()).chain(installed_rule_names());
    let names = names.filter(|name| {
        name.to_lowercase().starts_with(&prefix.to_lowercase()) && !name.contains(char::is_control)
    });
    // A file in the working directory is among the names already.
    let paths = paths(prefix).into_iter().filter(|path| {
        !prefix.is_empty() && path.contains('/') && (path.ends_with('/') || path.ends_with(".rule"))
    });
    names.chain(paths).map(|text| closed(text, quote)).collect()
}

/// The quote stays open after a folder.
fn closed(text: String, quote: &str) -> String {
    if text.ends_with('/') { text } else { text + quote }
}

/// Whether the name begins so, in any case, with or without its apostrophes and gaps.
fn begins(name: &str, prefix: &str) -> bool {
    let spaced = |text: &str| text.to_lowercase().replace(['_', '-'], " ").replace(['\'', '’'], "");
    let prefix = spaced(prefix);
    spaced(name).starts_with(&prefix) || english::folded(name).starts_with(&prefix)
}

/// The built-in files. The catalog's hundreds of names would bury those and the user's own, so they
/// come only once something is typed that leads to no file.
fn patterns(prefix: &str) -> Vec<&'static str> {
    let is_wanted = !prefix.is_empty() && paths(prefix).is_empty();
    let is_new = |name: &&str| {
        is_wanted && Builtin::named(name).is_none_or(|same| !begins(same.name(), prefix))
    };
    let others = catalog::entries().flat_map(Entry::names).filter(is_new);
    BUILTINS.iter().map(Builtin::name).chain(others).collect()
}

fn in_quotes(prefix: &str, quote: &str, function: Option<&str>) -> Vec<String> {
    let topologies = Topology::ALL.map(Topology::name);
    let speeds = Speed::NAMED.map(|(name, _)| name.to_lowercase());
    let (words, takes_path): (Vec<&str>, bool) = match function {
        Some("set_topology" | "soups") => (topologies.to_vec(), false),
        Some("set_rule") => return rules(prefix, quote),
        Some("set_speed") => (speeds.iter().map(String::as_str).collect(), false),
        Some("to_text") => (Format::ALL.map(Format::extension).to_vec(), false),
        Some("flipped") => (vec!["horizontal", "vertical"], false),
        Some("help") => (help::topics().collect(), false),
        Some("patterns") => (catalog::kinds(), false),
        Some("paste") => ([patterns(prefix), vec!["or", "xor", "and", "copy"]].concat(), true),
        Some("load" | "board" | "pattern" | "find" | "same_shape") => (patterns(prefix), true),
        Some("save" | "save_gif" | "save_table" | "plot" | "files") => (Vec::new(), true),
        _ => (BUILTINS.iter().map(Builtin::name).chain(topologies).collect(), true),
    };
    let words = words.into_iter().filter(|word| begins(word, prefix)).map(str::to_owned);
    let all = words.chain(if takes_path { paths(prefix) } else { Vec::new() });
    all.map(|text| closed(text, quote)).collect()
}

/// Folders end in a slash.
fn paths(prefix: &str) -> Vec<String> {
    let (folder, start) = prefix.split_at(prefix.rfind('/').map_or(0, |at| at + 1));
    let entries = std::fs::read_dir(disk::expand(if folder.is_empty() { "." } else { folder }))
        .into_iter()
        .flatten()
        .flatten();
    let paths = entries.filter_map(|entry| {
        let name = entry.file_name().into_string().ok()?;
        let is_offered = name.starts_with(start)
            && (!name.starts_with('.') || !start.is_empty())
            && !name.contains(char::is_control);
        is_offered
            .then(|| format!("{folder}{name}{}", if entry.path().is_dir() { "/" } else { "" }))
    });
    paths.collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn complete(typed: &str) -> Vec<String> {
        let variables = vec![("soup".to_owned(), ["seed".to_owned()].into())];
        Vocabulary { variables, ..Vocabulary::default() }.complete(typed).1
    }

    #[test]
    fn names_complete_by_their_place() {
        assert_eq!(complete("print(popu"), ["population()"]);
        assert_eq!(complete("sou"), ["soup", "soup(", "soups("]);
        assert_eq!(complete("soup.s"), ["seed"]);
        assert_eq!(complete("board().rot"), ["rotated("]);
        assert_eq!(complete("help tog"), ["toggle"]);
        assert_eq!(complete("soups(#{cou"), ["count: "]);
        assert_eq!(complete("analyze_all([a, b], #{max_s"), ["max_seconds: "]);
        assert_eq!(complete("analyze_all([a, sou"), ["soup", "soup(", "soups("]);
    }

    #[test]
    fn texts_complete_by_their_function() {
        assert_eq!(complete("set_topology(\"t"), ["torus\""]);
        assert_eq!(complete("load(\"gos"), ["gosper_gun\""]);
        assert_eq!(complete("load(\"patte"), ["patterns/"]);
        assert_eq!(complete("load(\"patterns/gl"), ["patterns/glider.life\""]);
    }

    #[test]
    fn the_catalog_is_offered_once_something_is_typed() {
        assert_eq!(complete("pattern(\"koks_g"), ["Kok's galaxy\""]);
        assert_eq!(complete("paste(\"multumin"), ["multum in parvo\""]);
        assert_eq!(complete("load(\"lightweight s"), ["lightweight spaceship\""]);
        assert_eq!(complete("load(\"scr"), ["scripts/"]);
        assert_eq!(complete("load(\"scru"), ["scrubber\""]);
        assert_eq!(complete("patterns(\"st"), ["still life\""]);
        assert_eq!(complete("patterns(\"ca"), ["catalyst\""]);
        assert_eq!(complete("load(\"").len(), BUILTINS.len() + paths("").len());
    }

    #[test]
    fn rules_complete_by_name_and_by_path() {
        assert_eq!(complete("set_rule(\"star w"), ["Star Wars\""]);
        assert_eq!(complete("soups(#{rule: \"star w"), ["Star Wars\""]);
        assert_eq!(complete("set_rule(\"src/rule/W"), ["src/rule/WireWorld.rule\""]);
        assert_eq!(complete("set_rule(\"src/rule/la"), ["src/rule/law/"]);
        assert_eq!(complete("help rul"), ["rule", "rule_range", "rules", "rules_where"]);
        assert_eq!(about("Maze\""), Some("Grows mazes."));
    }

    #[test]
    fn hints_follow_the_open_call() {
        let hint = |typed| Vocabulary::default().hint(typed);
        assert_eq!(hint("togg").as_deref(), Some("le(row, col)"));
        assert_eq!(hint("randomize(rows(), ").as_deref(), Some("   randomize(density, [seed])"));
        assert_eq!(hint("step(4)"), None);
    }
}
