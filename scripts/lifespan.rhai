#!/usr/bin/env lifelab
// How long does a random board stay alive, by its density and its kind of edge?
// Usage: lifelab scripts/lifespan.rhai [SOUPS_PER_POINT]

import "lib/options" as options;

let count = options::number(0, 500);
let curves = #{};
let rows = [];

for topology in ["flat", "torus", "reflect"] {
    curves[topology] = [];
    for percent in range(5, 90, 5) {
        let density = percent / 100.0;
        let results = soups(#{count: count, topology: topology, density: density});
        let lifespan = results.reduce(|sum, soup| sum + soup.settled_at, 0.0) / count;
        curves[topology].push([density, lifespan]);
        rows.push(#{topology: topology, density: density, mean_lifespan: lifespan});
    }
}

print(`Mean generations until a 50×50 soup settles, by density (${count} soups a point):`);
plot(curves);
plot(curves, "lifespan.svg");
save_table(rows, "lifespan.csv", ["topology", "density", "mean_lifespan"]);
print("Wrote lifespan.svg and lifespan.csv");
