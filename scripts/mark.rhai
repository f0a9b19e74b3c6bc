#!/usr/bin/env lifelab
// Grades each file of a folder separately, as a start for a grader of your own.
// Usage: lifelab scripts/mark.rhai START FOLDER GENERATIONS [TOPOLOGY] [RULE]
//
// It writes marks.csv, marks.html and, for each output, a page named feedback-FILE.html.
// The command `lifelab mark` does more: it takes several cases, and can run the programs.

import "lib/options" as options;

const COLUMNS = ["file", "result", "missing", "extra", "mistakes", "note"];

if args().len() !in 3..=5 { throw "usage: lifelab mark.rhai START FOLDER GENERATIONS [TOPOLOGY] [RULE]" }
let start = board(args()[0], #{fit: true});
if args().len() > 4 { start.set_rule(args()[4]) }
let generations = options::number(2, 0);
let topology = options::text(3, ());
let marks = if topology == () { mark_files(args()[1], start, generations) } else { mark_files(args()[1], start, generations, topology) };

let pages = [];
for row in marks.rows {
    let name = row.file;
    name.replace("/", "-");
    while name in pages { name += "-2" }
    pages.push(name);
    row.feedback.save(`feedback-${name}.html`);
    print(`${row.file}: ${row.result}${if row.mistakes == "" { "" } else { ` (${row.mistakes})` }}`);
}

let score = `${marks.rows.filter(|row| row.result == "right").len()} of ${marks.rows.len()} right`;
let overview = report("Marks");
overview.text(`${args()[0]} at generation ${generations}, ${topology ?? start.topology}, ${start.rule}: ${score}.`);
for warning in marks.warnings {
    print(warning);
    overview.text(warning);
}
overview.table(marks.rows, COLUMNS);
overview.save("marks.html");
// A teacher may have edited the table since the last run.
let earlier = files("marks.csv").map(|path| read_text(path));
save_table(marks.rows, "marks.csv", COLUMNS);
for text in earlier.filter(|text| text != read_text("marks.csv")) {
    let number = 1;
    while !files(`marks-earlier-${number}.csv`).is_empty() { number += 1 }
    write_text(`marks-earlier-${number}.csv`, text);
    print(`The table that was there is kept as marks-earlier-${number}.csv.`);
}
print(`${score}. Wrote marks.csv, marks.html and a feedback page for each.`);
