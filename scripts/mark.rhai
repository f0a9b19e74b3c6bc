#!/usr/bin/env lifelab
// Marks a folder that holds each student's output, in a file of its own.
// Usage: lifelab scripts/mark.rhai START FOLDER GENERATIONS [TOPOLOGY] [RULE]
//
// A typed START is as large as its text, and flat unless TOPOLOGY says otherwise. Into the working
// directory go marks.csv, marks.html and, for each output, a page named feedback-FILE.html.
//
// The usual marks are read by themselves. For others, FOLDER/formats.csv may have the column `file`,
// and any of `alive`, `dead` and `coordinates`, which are options of `load`.

import "lib/options" as options;

const FORMATS = "formats.csv";
const COLUMNS = ["file", "result", "missing", "extra", "mistakes", "note"];

fn file_name(path) {
    path.replace("\\", "/");
    path.split("/")[-1]
}

// How the formats table says that a file is to be read.
fn stated_options(formats, name) {
    let options = #{fit: true};
    for format in formats.filter(|format| `${format.file}` == name) {
        for key in ["alive", "dead", "coordinates"] {
            if format[key] != () { options[key] = `${format[key]}` }
        }
    }
    options
}

// The different characters in a text, but for white space.
fn marks_in(text) {
    let marks = [];
    for c in text.chars() {
        if c !in " \t\n" && c !in marks { marks.push(c) }
    }
    marks
}

fn distance(got, want) {
    (got - want).population + (want - got).population
}

// The board in a file, and a note on anything that had to be guessed.
fn read_output(path, options, want) {
    let marks = marks_in(read_text(path));
    if marks.is_empty() && options.coordinates == () { throw "the file is empty" }
    try {
        return #{board: board(path, options), is_grid: options.coordinates == (), note: ""};
    } catch (error) {
        if marks.len() != 2 || options.len() > 1 { throw error }
        let readings = [];
        for order in [marks, [marks[1], marks[0]]] {
            let got = board(path, #{alive: order[0], dead: order[1], fit: true});
            readings.push(#{board: got, is_grid: true, note: `Read ${order[0]} as alive and ${order[1]} as dead. `});
        }
        let is_first = distance(pattern(readings[0].board), want) <= distance(pattern(readings[1].board), want);
        return readings[if is_first { 0 } else { 1 }];
    }
}

// Fills in a student's page, and returns their row of the table.
fn mark(page, output, start, want, generations) {
    let got = output.board;
    let result = compare(got, want);
    let row = #{missing: result.missing.len(), extra: result.extra.len(), note: output.note};
    if output.is_grid && got.rows != () && start.rows != () && [got.rows, got.cols] != [start.rows, start.cols] {
        row.note += `The grid is ${got.rows}×${got.cols}, not ${start.rows}×${start.cols}.`;
    }
    row.note.trim();
    if row.note != "" { page.text(row.note) }
    if result.equal {
        page.text(`Right: this is generation ${generations}.`);
        page.picture(got, #{indices: true, caption: "Your output"});
        return row + #{result: "right"};
    }

    let found = diagnose(start, got, generations);
    page.text(`This is not generation ${generations}. Cells missing: ${row.missing}. Extra cells: ${row.extra}.`);
    page.heading("What may have gone wrong");
    if found.is_empty() { page.text("None of the usual mistakes gives exactly this output.") }
    for finding in found { page.text(finding.text) }
    page.heading("Where it differs");
    let pictures = [[start, "The start"], [got, "Your output"], [want, "The right output"]];
    if row.missing > 0 { pictures.push([want - got, "Missing"]) }
    if row.extra > 0 { pictures.push([got - want, "Extra"]) }
    for picture in pictures { page.picture(picture[0], #{indices: true, caption: picture[1]}) }
    page.heading("The right run");
    page.player(start, generations, #{indices: true, delay: 500});

    let mistakes = found.reduce(|all, finding| `${all} ${finding.mistake}`, "");
    mistakes.trim();
    row + #{result: "wrong", mistakes: mistakes}
}

if args().len() < 3 { throw "usage: lifelab mark.rhai START FOLDER GENERATIONS [TOPOLOGY] [RULE]" }
let start = board(args()[0], #{fit: true});
let generations = parse_int(args()[2]);
if args().len() > 3 { start.set_topology(options::text(3, "")) }
if args().len() > 4 { start.set_rule(options::text(4, "")) }
let want = start.advanced(generations);

let paths = files(`${args()[1]}/*`);
let formats = [];
for path in paths.filter(|path| file_name(path) == FORMATS) { formats = load_table(path) }
paths.retain(|path| file_name(path) != FORMATS);
if paths.is_empty() { throw `there are no files in ${args()[1]}` }

let rows = [];
for path in paths {
    let name = file_name(path);
    let page = report(`Feedback on ${name}`);
    let row = #{file: name, result: "unreadable", missing: (), extra: (), mistakes: ""};
    try {
        let output = read_output(path, stated_options(formats, name), want);
        row.result = "not marked";
        row += mark(page, output, start, want, generations);
    } catch (error) {
        row.note = `${error}`;
        page.text(`This file could not be marked: ${error}`);
    }
    page.save(`feedback-${name}.html`);
    print(`${name}: ${row.result}${if row.mistakes == "" { "" } else { ` (${row.mistakes})` }}`);
    rows.push(row);
}

let score = `${rows.filter(|row| row.result == "right").len()} of ${rows.len()} right`;
let overview = report("Marks");
overview.text(`${args()[0]} at generation ${generations}, ${start.topology}, ${start.rule}: ${score}.`);
overview.table(rows, COLUMNS);
overview.save("marks.html");
save_table(rows, "marks.csv", COLUMNS);
print(`${score}. Wrote marks.csv, marks.html and a feedback page for each.`);
