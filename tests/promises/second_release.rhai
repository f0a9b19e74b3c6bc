// The functions that the second release adds, and the forms that every_function.rhai does not surely call.
// Once it is released it must pass, unchanged, in every later release.

// Queries as methods and as properties
let b = board("glider");
assert_eq([b.rows(), b.cols(), b.topology(), b.rule(), b.generation(), b.population()], [50, 50, "flat", "B3/S23", 0, 5]);
assert_eq([b.rule, b.apgcode, b.apgcode(), b.cells()[0]], ["B3/S23", "xq4_153", "xq4_153", [13, 25]]);
assert_eq([b.bounds, b.bounds().row], [#{row: 13, col: 23, rows: 3, cols: 3}, 13]);
assert_eq([b.is_alive(13, 25), b.is_alive_next(13, 25), b.neighbors(14, 24)], [true, false, 5]);
assert_eq([b.analyze.settled_at, b.analyze(10).kind, b.history(1)], [99, "unsettled", [5, 5]]);

// Building
assert_eq([b.find(b), b.cropped(0, 0, 14, 50).population], [[[13, 23]], 1]);
assert(b.advanced(4).same_shape(b));
assert_eq(b.rotated(2), b.flipped("horizontal").flipped("vertical"));
load(b);
assert(same_shape(b));
assert_eq(shifted(1, 1), b.advanced(4));
assert("gosper_gun" in patterns());

// Output
b.save("b.rle");
assert_eq(board("b.rle"), b);
b.save_gif("b.gif", 1);
b.show();

// States, and tubes
restart();
set_rule("WireWorld");
set_state(1, 1, 1);
set_state(1, 2, 3);
step();
assert_eq([states(), state(1, 1), state(1, 2), state_counts()], [4, 2, 1, [1, 1, 0]]);
let wire = current();
wire.set_state(1, 3, 3);
assert_eq([wire.states(), wire.state(1, 3), wire.state_counts()], [4, 3, [1, 1, 1]]);
assert_eq([wire.states, wire.state_counts], [4, [1, 1, 1]]);
wire.set_topology("T0,20");
assert_eq([wire.rows, wire.cols, wire.topology], [20, (), "torus"]);
help("rules");

// This must stay last.
exit(0);
