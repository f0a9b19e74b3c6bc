// Calls every function in every form. It must pass, unchanged, in every later release.

let glider = [[13, 25], [14, 23], [14, 25], [15, 24], [15, 25]];

// Make a value
assert_eq([board().rows, board(3, 4).cols, board("glider").cells, board(board("fish")).population], [50, 4, glider, 9]);
assert_eq([pattern("xs4_33").topology, parse("2o$2o!").population, current().population], ["plane", 4, 0]);

// Files
load("glider");
save("a.life");
load(board("a.life"));
assert_eq(pattern("blinker").to_text("life"), "***\n");
assert(to_text("rle").contains("rule = B3/S23:P50,50") && "gosper_gun" in patterns());
assert_eq(files("*.life"), ["a.life"]);

// Cells
assert_eq(cells(), glider);
toggle(0, 0);
set_cell(0, 1, true);
assert_eq([is_alive(0, 0), is_alive_next(0, 0), neighbors(1, 1)], [true, false, 2]);
randomize(0.5);
randomize(0.3, 43);
assert_eq([population(), cells().extract(0, 3)], [724, [[0, 0], [0, 3], [0, 6]]]);
clear();

// Grid
set_topology("wrap");
set_rule("23/36");
resize(20, 30);
assert_eq([topology(), rule(), rows(), cols()], ["torus", "B36/S23", 20, 30]);

// Time and measures
restart();
load("glider");
step();
step(3);
run(4);
assert_eq([generation(), bounds(), history(2)], [8, #{row: 15, col: 25, rows: 3, cols: 3}, [5, 5, 5]]);
assert_eq(run().settled_at, 99);
reset();

// Analysis
let fate = analyze();
assert_eq([fate.kind, fate.settled_at, fate.period, fate.displacement, fate.population], ["still", 99, 1, [0, 0], 4]);
assert_eq(`${fate}`, "Stops changing at generation 99: 1 block (4 cells).");
assert_eq([fate.board.generation, analyze(10).kind, apgcode()], [99, "unsettled", "xq4_153"]);
let ship = pattern("glider").analyze().objects[0];
assert_eq([ship.name, ship.apgcode, ship.count, ship.period, ship.displacement], ["glider", "xq4_153", 1, 4, [1, 1]]);
assert_eq([ship.speed, ship.headings], ["c/4", [#{displacement: [1, 1], count: 1}]]);
let options = #{count: 2, rows: 20, cols: 30, topology: "torus", density: 0.4, seed: 7, rule: "Life", max_generations: 5000};
let soup = soups(options)[1];
assert_eq([soup.seed, soup.kind, soup.settled_at, soup.period, soup.population], [8, "periodic", 524, 2, 16]);
assert_eq([soup.rows, soup.cols, soup.topology, soup.density, soup.rule], [20, 30, "torus", 0.4, "B3/S23"]);

// Building
let block = pattern("block");
paste(block, 1, 1);
paste(block, 5, 5, "xor");
assert_eq([find(block), cropped(0, 0, 4, 4)], [[[1, 1], [5, 5]], block.shifted(1, 1)]);
assert(advanced(1).generation == 1 && shifted(1, 1).same_shape(current()) && same_shape(current()));
assert(rotated(2) == flipped("horizontal").flipped("vertical") && rotated(1) != current());
let other = block.shifted(0, 1);
assert_eq([block | other, block & other, block ^ other, block - other].map(|b| b.population), [6, 2, 4, 2]);

// The method forms that change a value
let b = board();
b.load("glider"); b.toggle(0, 0); b.set_cell(0, 0, false); b.set_topology("torus"); b.set_rule("Life"); b.resize(60, 60);
b.step(); b.step(2); b.run(1); b.run(); b.reset(); b.paste(block, 1, 1); b.paste(block, 1, 1, "xor");
assert_eq(b.cells, glider);
b.randomize(0.5); b.randomize(0.5, 1); b.clear(); b.restart();

// Output
show();
plot([1, 2]);
plot(#{a: [[0, 1], [2, 3]]}, "a.svg");
save_gif("a.gif", 2);
save_table([soup], "a.csv");
save_table([soup], "a.json", ["seed"]);
let r = report("Title");
r.add("label", b); r.text("text"); r.table([soup]); r.table([soup], ["seed"]); r.plot([1, 2]); r.check("label", true);
r.save("a.html");

// Window; there may be no display.
try { open_window() } catch {}
set_speed("max"); set_speed(20); play(); pause(); fit(); close_window();

// Other
help(); help("step"); sleep(0);
assert(true); assert(true, "message"); assert_eq(args(), ["one"]);
