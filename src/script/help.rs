//! Help and the reference page, both from the functions' doc comments.

use anstyle::Style;

use super::bind::{Function, Parameter};
use super::functions::{self, GROUPS};
use crate::console::{Console, Stream};
use crate::error::{Result, bail};
use crate::words;

/// A call of the function, with each parameter as `write` spells it.
fn written(
    function: &Function,
    parameters: &[Parameter],
    write: impl Fn(&Parameter) -> String,
) -> String {
    let (receiver, parameters) =
        if function.is_report_method() { ("report.", &parameters[1..]) } else { ("", parameters) };
    format!(
        "{receiver}{}({})",
        function.name,
        Vec::from_iter(parameters.iter().map(write)).join(", ")
    )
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
    written(function, function.parameters, write)
}

/// `step()` and `step(n: int)`.
pub fn typed_signatures(function: &'static Function) -> impl Iterator<Item = String> {
    let result =
        if function.returns == "()" { String::new() } else { format!(" -> {}", function.returns) };
    let write = |parameter: &Parameter| format!("{}: {}", parameter.name, parameter.type_name);
    function.forms().map(move |parameters| written(function, parameters, write) + &*result)
}

/// What `help` prints: the entry for one function, or without a name the list of them all.
pub fn page(name: Option<&str>, console: &Console) -> Result<String> {
    match name {
        Some(name) => topic(name, console.out),
        None => Ok(overview(console.out, console.size().0)),
    }
}

fn overview(stream: Stream, columns: usize) -> String {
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

fn topic(name: &str, stream: Stream) -> Result<String> {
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::script::lab::Role;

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
