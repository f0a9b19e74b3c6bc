//! Help, the reference page and editor definitions, all from the functions' doc comments.

use anstyle::Style;

use super::bind::{Function, Parameter};
use super::functions::{self, GROUPS};
use super::lab::Role;
use super::types::{OPERATORS, OUTCOME_FIELDS};
use crate::console::Stream;
use crate::error::{Result, bail};
use crate::words;

impl Function {
    fn doc_lines(&self) -> impl Iterator<Item = &'static str> {
        self.doc.iter().map(|line| line.strip_prefix(' ').unwrap_or(line))
    }

    pub fn description(&self) -> String {
        Vec::from_iter(self.doc_lines().take_while(|line| *line != "```"))
            .join("\n")
            .trim()
            .to_owned()
    }

    pub fn example(&self) -> Vec<&'static str> {
        self.doc_lines().skip_while(|line| *line != "```").filter(|line| *line != "```").collect()
    }

    pub fn is_report_method(&self) -> bool {
        self.parameters.first().is_some_and(|parameter| parameter.type_name == "Report")
    }

    fn written(&self, parameters: &[Parameter], write: impl Fn(&Parameter) -> String) -> String {
        let (receiver, parameters) =
            if self.is_report_method() { ("report.", &parameters[1..]) } else { ("", parameters) };
        format!(
            "{receiver}{}({})",
            self.name,
            Vec::from_iter(parameters.iter().map(write)).join(", ")
        )
    }
}

/// `randomize(density, [seed])`.
pub fn signature(function: &Function) -> String {
    let write = |parameter: &Parameter| {
        if parameter.is_optional {
            format!("[{}]", parameter.name)
        } else {
            parameter.name.to_owned()
        }
    };
    function.written(function.parameters, write)
}

/// `step()` and `step(n: int)`.
pub fn typed_signatures(function: &'static Function) -> impl Iterator<Item = String> {
    let result =
        if function.returns == "()" { String::new() } else { format!(" -> {}", function.returns) };
    let write = |parameter: &Parameter| format!("{}: {}", parameter.name, parameter.type_name);
    function.forms().map(move |parameters| function.written(parameters, write) + &*result)
}

pub fn overview(stream: Stream, columns: usize) -> String {
    const MARGIN: usize = 14;
    let mut text = String::new();
    for group in GROUPS {
        let mut names = Vec::from_iter(group.functions.iter().map(|function| function.name));
        names.dedup();
        text += &stream.paint(&format!("{:1$}", group.title, MARGIN - 1), Style::new().bold());
        let mut column = MARGIN - 1;
        for name in names {
            if column + 1 + name.len() >= columns.max(40) {
                text += &format!("\n{:1$}", "", MARGIN - 1);
                column = MARGIN - 1;
            }
            text += &format!(" {name}");
            column += 1 + name.len();
        }
        text += "\n";
    }
    text + "\nCalled plainly, a function acts on the live board: step(4).\n\
            As a method, it acts on a Board value: let b = board(\"fish\"); b.step(4).\n\
            Try: load(\"glider\"); step(20); show(); analyze()\n\
            `help step` explains one function. Tab completes. `quit` leaves.\n"
}

pub fn topic(name: &str, stream: Stream) -> Result<String> {
    let entries = Vec::from_iter(functions::named(name.trim()).map(|function| {
        let signatures = typed_signatures(function)
            .map(|signature| stream.paint(&signature, Style::new().bold()) + "\n");
        let description = function.description().replace('\n', "\n  ");
        format!(
            "{}  {description}\n\n  Example:\n    {}\n",
            String::from_iter(signatures),
            function.example().join("\n    ")
        )
    }));
    if entries.is_empty() {
        let names = functions::all().map(|function| function.name);
        bail!("there is no function {name:?} to explain{}", words::suggestion(name, names));
    }
    Ok(entries.join("\n"))
}

/// A `.d.rhai` file, from which editors offer completion and help.
pub fn definitions() -> String {
    let rhai_type = |name: &'static str| match name {
        "string" => "String",
        "array" => "Array",
        "map" => "Map",
        _ if name == "any" || name.contains(' ') => "?",
        _ => name,
    };
    let mut text = "module static;\n".to_owned();
    for function in functions::all() {
        let doc = String::from_iter(
            function.doc.iter().map(|line| format!("///{}\n", line.replace("```", "```rhai"))),
        );
        let doc = doc.trim_end().strip_suffix("rhai").unwrap_or(&doc);
        let mut declare = |name: &str, parameters: &[String]| {
            text += &format!(
                "\n{doc}\nfn {name}({}) -> {};\n",
                parameters.join(", "),
                rhai_type(function.returns)
            );
        };
        for form in function.forms() {
            let typed = form
                .iter()
                .map(|parameter| format!("{}: {}", parameter.name, rhai_type(parameter.type_name)));
            let parameters = Vec::from_iter(["board: Board".to_owned()].into_iter().chain(typed));
            declare(function.name, &parameters[1..]);
            if function.role != Role::Free {
                declare(function.name, &parameters);
            }
        }
        if function.is_property() {
            declare(&format!("get {}", function.name), &["board: Board".to_owned()]);
        }
    }
    for (name, type_name, _) in OUTCOME_FIELDS {
        text += &format!("\nfn get {name}(outcome: Outcome) -> {};\n", rhai_type(type_name));
    }
    let operators = OPERATORS
        .map(|(symbol, _)| (symbol, "Board"))
        .into_iter()
        .chain([("==", "bool"), ("!=", "bool")]);
    text + &*String::from_iter(
        operators.map(|(symbol, result)| format!("\nop {symbol}(Board, Board) -> {result};\n")),
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    fn reference() -> String {
        let mut text = "# Function reference\n\n\
            <!-- Made from the doc comments in src/script/functions by `UPDATE_REFERENCE=1 cargo test reference`. -->\n\n\
            A function marked *board* acts on the live board when called plainly, and on a `Board` value as a method.\n\
            [Scripts](scripts.md) explains values, operators and outcomes.\n"
            .to_owned();
        for group in GROUPS {
            text += &format!("\n## {}\n", group.title);
            for function in group.functions {
                let signatures = Vec::from_iter(
                    typed_signatures(function).map(|signature| format!("`{signature}`")),
                );
                let role = match function.role {
                    Role::Free => "",
                    _ if function.is_property() => " (*board*, also a property)",
                    _ => " (*board*)",
                };
                let (description, example) =
                    (function.description(), function.example().join("\n"));
                text += &format!(
                    "\n### {}\n\n{}{role}\n\n{description}\n\n```rhai\n{example}\n```\n",
                    signature(function),
                    signatures.join(", ")
                );
            }
        }
        text
    }

    #[test]
    fn the_reference_page_is_current() {
        let path = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/reference.md");
        if std::env::var_os("UPDATE_REFERENCE").is_some() {
            std::fs::write(path, reference()).unwrap();
        }
        assert!(
            std::fs::read_to_string(path).unwrap() == reference(),
            "run UPDATE_REFERENCE=1 cargo test reference"
        );
    }

    #[test]
    fn every_function_has_a_description_and_an_example_of_itself() {
        for function in functions::all() {
            let uses = [format!("{}(", function.name), format!(".{}", function.name)];
            assert!(!function.description().is_empty(), "{}", function.name);
            assert!(
                function.example().iter().any(|line| uses.iter().any(|call| line.contains(call))),
                "{}",
                function.name
            );
        }
    }
}
