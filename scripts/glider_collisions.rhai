#!/usr/bin/env lifelab
// Sends two gliders at each other in every way, and tabulates what they make.

let glider = pattern("glider"); // Flies down and to the right.
let made = #{};

// The second glider comes head on, or from the side; in each phase, on each lane, and early or late.
for approach in [#{name: "head on", turns: 2, row: 14, col: 14}, #{name: "right angle", turns: 1, row: 0, col: 24}] {
    for phase in 0..4 {
        let second = glider.rotated(approach.turns).advanced(phase);
        for down in -8..=8 {
            for across in -8..=8 {
                let b = glider;
                let start = b.bounds();
                b.paste(second, start.row + approach.row + down, start.col + approach.col + across);

                let fate = b.analyze();
                if fate.settled_at == 0 {
                    continue; // They miss.
                }
                let products = fate.objects.map(|object| `${object.count} × ${object.name}`);
                let result = products.reduce(|all, one| if all == () { one } else { all + ", " + one }) ?? "nothing";
                if result !in made {
                    made[result] = #{result: result, population: fate.population, tries: 0, approach: approach.name, rle: b.to_text("rle")};
                }
                made[result].tries += 1;
            }
        }
    }
}

let rows = made.values();
rows.sort(|a, b| a.population - b.population);
for row in rows {
    print(`${row.population} cells, by ${row.tries} of the tries: ${row.result}`);
}
save_table(rows, "glider_collisions.csv", ["result", "population", "tries", "approach", "rle"]);
print(`${rows.len()} different results. Wrote glider_collisions.csv, with an example of each.`);
