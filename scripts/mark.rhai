#!/usr/bin/env lifelab
// Marks a folder that holds each student's output, in a file of its own or in a subfolder.
// Usage: lifelab scripts/mark.rhai START FOLDER GENERATIONS [TOPOLOGY] [RULE]
//
// A typed START is as large as its text, and flat unless TOPOLOGY says otherwise. Into the working
// directory go marks.csv, marks.html and, for each output, a page named feedback-FILE.html.
//
// The marks of a grid are worked out, and each row of the table says how. FOLDER/formats.csv can state
// them: it has the column `file`, and any of `alive`, `dead` and `coordinates`, which are options of `load`.

import "lib/class" as class;
import "lib/options" as options;

const COLUMNS = ["file", "result", "missing", "extra", "mistakes", "note"];

// The reading that is right, or else the nearest that a usual mistake explains, or else the nearest.
fn likeliest(readings, start, want, generations) {
    for index in 0..readings.len() {
        let got = readings[index].board;
        let difference = compare(got, want);
        readings[index] += #{
            missing: difference.missing.len(),
            extra: difference.extra.len(),
            is_equal: difference.equal,
        };
    }
    readings.sort(|a, b| a.missing + a.extra - b.missing - b.extra);
    for reading in readings {
        let found = if reading.doubtful { [] } else { diagnose(start, reading.board, generations) };
        if reading.is_equal || !found.is_empty() { return reading + #{found: found} }
    }
    readings[0] + #{found: []}
}

// Fills in a student's page, and returns their row of the table.
fn mark(page, reading, start, want, generations) {
    let got = reading.board;
    let found = reading.found;
    let row = #{missing: reading.missing, extra: reading.extra, note: reading.note};
    page.text(reading.note);
    // Almost any text can pass for an empty board.
    if reading.is_equal && (!reading.doubtful || got.population > 0) {
        page.text(`Right: this is generation ${generations}.`);
        page.picture(got, #{indices: true, caption: "Your output"});
        return row + #{result: "right"};
    }

    let counts = `Cells missing: ${row.missing}. Extra cells: ${row.extra}.`;
    if reading.doubtful {
        page.text(`This file may have been misread, so check it by hand. ${counts}`);
    } else {
        page.text(`This is not generation ${generations}. ${counts}`);
        page.heading("What may have gone wrong");
        for finding in found { page.text(finding.text) }
        if found.is_empty() {
            let remark = "None of the usual mistakes gives exactly this output, so check it by hand.";
            if got.population > 0 && got.same_shape(want) {
                remark = `The shape is right, but it lies ${got.bounds.row - want.bounds.row} down and ` +
                    `${got.bounds.col - want.bounds.col} to the right of its place. Rows and columns count from 0.`;
            }
            page.text(remark);
            row.note += ` ${remark}`;
        }
    }
    page.heading("Where it differs");
    let pictures = [[start, "The start"], [got, "Your output"], [want, "The right output"]];
    if row.missing > 0 { pictures.push([want - got, "Missing"]) }
    if row.extra > 0 { pictures.push([got - want, "Extra"]) }
    for picture in pictures { page.picture(picture[0], #{indices: true, caption: picture[1]}) }
    page.heading("The right run");
    page.player(start, generations, #{indices: true, delay: 500});

    let mistakes = found.reduce(|all, finding| `${all} ${finding.mistake}`, "");
    mistakes.trim();
    row + #{result: if reading.doubtful { "check by hand" } else { "wrong" }, mistakes: mistakes}
}

if args().len() !in 3..=5 { throw "usage: lifelab mark.rhai START FOLDER GENERATIONS [TOPOLOGY] [RULE]" }
// The outputs have this size even if they were computed on the plane.
let as_typed = board(args()[0], #{fit: true});
let start = as_typed;
let generations = options::number(2, 0);
if args().len() > 3 { start.set_topology(args()[3]) }
if args().len() > 4 { start.set_rule(args()[4]) }
let want = start.advanced(generations);
let folder = class::open(args()[1]);

let rows = [];
let pages = [];
for output in folder.outputs {
    let page = report(`Feedback on ${output.name}`);
    let row = #{file: output.name, result: "unreadable", missing: (), extra: (), mistakes: ""};
    try {
        let all = readings(output.path, as_typed, output.options);
        row.result = "check by hand";
        row += mark(page, likeliest(all, start, want, generations), start, want, generations);
    } catch (error) {
        row.note = `${error}`;
        page.text(`This file could not be marked: ${error}`);
    }
    let name = output.name;
    name.replace("/", "-");
    while name in pages { name += "-2" }
    pages.push(name);
    page.save(`feedback-${name}.html`);
    print(`${row.file}: ${row.result}${if row.mistakes == "" { "" } else { ` (${row.mistakes})` }}`);
    rows.push(row);
}

let score = `${rows.filter(|row| row.result == "right").len()} of ${rows.len()} right`;
let overview = report("Marks");
overview.text(`${args()[0]} at generation ${generations}, ${start.topology}, ${start.rule}: ${score}.`);
for warning in folder.warnings {
    print(warning);
    overview.text(warning);
}
if rows.some(|row| row.result == "unreadable") {
    overview.text("If an unreadable file is a list of pairs, a row in the folder's formats.csv can give their order.");
}
overview.table(rows, COLUMNS);
overview.save("marks.html");
save_table(rows, "marks.csv", COLUMNS);
print(`${score}. Wrote marks.csv, marks.html and a feedback page for each.`);
