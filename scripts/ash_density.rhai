#!/usr/bin/env lifelab
// Measures the density of what random soups leave on a large torus, and compares it with the published one.
// Usage: lifelab scripts/ash_density.rhai [SOUPS] [SIDE] [GENERATIONS]
//
// It writes ash_density.csv, with a row for each soup, and ash_density.png.

import "lib/options" as options;

const PUBLISHED = 0.0287;
let count = options::number(0, 20);
let side = options::number(1, 1024);
let last = options::number(2, 30_000);
if count < 2 { throw "an error can only be estimated from two soups or more" }
if last < 1 { throw `GENERATIONS must be at least 1, not ${last}` }

let times = [];
let time = last;
while time > 0 {
    times.insert(0, time);
    time /= 2;
}

let densities = times.map(|time| []);
let rows = [];
for seed in 0..count {
    let soup = board(side, side);
    soup.set_topology("torus");
    soup.randomize(0.5, seed);
    for (time, index) in times {
        soup.step(time - soup.generation);
        densities[index].push(soup.population.to_float() / (side * side));
    }
    rows.push(#{seed: seed, side: side, generation: last, density: densities[-1][-1]});
}
save_table(rows, "ash_density.csv", ["seed", "side", "generation", "density"]);

let curve = [];
for (time, index) in times {
    let s = summary(densities[index]);
    curve.push([time, s.mean, s.sem]);
}
plot(#{measured: curve, published: [[1, PUBLISHED], [last, PUBLISHED]]}, "ash_density.png", #{
    title: `${count} soups on a ${side}×${side} torus`,
    x_label: "generation",
    y_label: "density",
    log_x: true,
    log_y: curve.all(|point| point[1] > 0.0),
});

fn rounded(number, digits) { (number * 10.0 ** digits).round() / 10.0 ** digits }

let result = summary(densities[-1]);
print(`Density at generation ${last}: ${rounded(result.mean, 5)} ± ${rounded(result.sem, 5)} (standard error)`);
// The published figure is itself rounded to four places.
let gap = max(0.0, (result.mean - PUBLISHED).abs() - 0.00005);
// With a large error anything would agree, and soups that all end alike give no estimate of it.
if result.sem == 0.0 || result.sem > 0.05 * PUBLISHED {
    print(`That is too uncertain to compare with the published ${PUBLISHED}; take more soups or a larger torus.`);
} else if gap <= 2.0 * result.sem {
    print(`That agrees with the published ${PUBLISHED}.`);
} else {
    print(`That is ${rounded(gap / result.sem, 1)} standard errors from the published ${PUBLISHED}.`);
}
