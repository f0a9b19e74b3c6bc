// Going back, explaining, selecting and watching.
load("glider");
let start = current();
step(9);
step_back();
step_back(8);
assert(generation() == 0 && current() == start);

let b = pattern("blinker");
b.step(4);
b.step_back();
b.step_back(2);
assert_eq([b.generation, b.bounds.rows], [1, 3]);
assert(b.explain(0, 0).contains("3 live neighbours"));
assert(explain(0, 0).contains("dead"));

assert_eq(selection(), ());
select(1, 2, 3, 4);
assert_eq(selection(), #{row: 1, col: 2, rows: 3, cols: 4});
select(0, 0, 0, 0);
assert_eq(selection(), ());

// There is no terminal here.
watch(4);
b.watch(1);
assert_eq([generation(), b.generation], [4, 2]);
let refusals = 0;
try { watch() } catch { refusals += 1 }
try { b.watch() } catch { refusals += 1 }
assert_eq(refusals, 2);
