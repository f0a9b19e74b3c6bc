#!/usr/bin/env lifelab
// Finds a small start on which each of the usual mistakes gives an output of its own.
// Usage: lifelab scripts/revealing_start.rhai [GENERATIONS] [ROWS] [COLS] [flat|torus]
//
// It writes start.life, for the students, and expected.life.

import "lib/options" as options;
import "lib/wrong_programs" as programs;

if args().len() > 4 { throw "usage: lifelab revealing_start.rhai [GENERATIONS] [ROWS] [COLS] [flat|torus]" }
let generations = options::number(0, 2);
let start = board(options::number(1, 5), options::number(2, 6));
start.set_topology(options::text(3, "flat"));
if start.topology !in ["flat", "torus"] { throw `the topology must be flat or torus, not ${start.topology}` }

for seed in 0..2000 {
    start.randomize(0.35, seed);
    let reveals_all = true;
    for mistake in programs::MISTAKES {
        let found = diagnose(start, programs::output(start, generations, mistake), generations);
        reveals_all = found.len() == 1 && found[0].mistake == mistake;
        if !reveals_all { break }
    }
    if reveals_all {
        write_text("start.life", start.to_text("life"));
        write_text("expected.life", start.advanced(generations).to_text("life"));
        print(start);
        print(`At generation ${generations} all ${programs::MISTAKES.len()} mistakes show, each in its own way.`);
        print(`Mark with: lifelab scripts/mark.rhai start.life FOLDER ${generations} ${start.topology}`);
        return;
    }
}
throw "no start of this size tells all the mistakes apart; try a larger one";
