// Marking, data and handouts.

write_text("grid.txt", "D A D\nD A D\n");
append_text("grid.txt", "D A D\n");
assert_eq(read_text("grid.txt"), "D A D\nD A D\nD A D\n");
let marks = #{alive: "A", dead: "D", fit: true};
load("grid.txt", marks);
let b = board("grid.txt", marks);
b.load("grid.txt", marks);
assert_eq([b.rows, b.cols, b.cells], [3, 3, [[0, 1], [1, 1], [2, 1]]]);
assert(pattern("grid.txt", marks) == current());
assert(parse("1 0\n1 1\n1 2", #{coordinates: "x y"}) == b);
assert(parse("0 1\n1 1\n2 1", #{coordinates: "row col"}) == b);
assert_eq(parse("x = 3, y = 1, rule = B3/S23\n3o!", #{rule: "HighLife"}).rule, "B36/S23");

let result = compare(b, b.advanced(1));
assert_eq([result.equal, result.missing, result.extra], [false, [[1, 0], [1, 2]], [[0, 1], [2, 1]]]);
assert_eq(diagnose(b, b.advanced(1), 1), []);
let found = diagnose(board("r_pentomino"), board("r_pentomino").advanced(4), 5);
assert_eq([found[0].mistake, type_of(found[0].text)], ["generation", "string"]);
let read = readings("grid.txt", b, marks);
assert_eq([read.len(), read[0].board, read[0].doubtful, type_of(read[0].note)], [1, b, false, "string"]);
assert_eq(readings("grid.txt", b).len(), 2);

set_name("Upright");
set_comments(["One", "Two"]);
b.set_name(name());
b.set_comments(comments());
let saved = parse(b.to_text("rle"));
assert_eq([saved.name, saved.name(), saved.comments, saved.comments()], ["Upright", "Upright", ["One", "Two"], ["One", "Two"]]);

let look = #{theme: "light", cell_size: 10, grid: true, indices: true, caption: "A blinker", region: [0, 0, 3, 3]};
save("a.png", look + #{generations: [0, 1]});
b.save("a.svg", look + #{theme: "dark", region: b.bounds});
save_gif("a.gif", 2, look + #{delay: 500});
b.save_gif("a.gif", 2, #{delay: 50});
show(#{alive: "#", dead: ".", indices: true});
b.show(#{});

let axes = #{title: "T", x_label: "x", y_label: "y", log_x: true, log_y: true, kind: "scatter"};
plot([[1, 2, 0.5], [10, 20, 5]], "a.png", axes);
plot([1, 2, 2], #{kind: "histogram", bins: 2});
let r = report("Sheet");
r.heading("One");
r.picture(b);
r.picture(b, look);
r.player(b, 2);
r.player(b, 2, #{delay: 500});
r.plot([1, 2], #{kind: "line"});
r.save("sheet.html");

save_table([#{n: 1, x: 0.1, text: "a, b", board: b}], "table.csv");
let row = load_table("table.csv")[0];
assert_eq([row.n, row.x, row.text, parse(row.board)], [1, 0.1, "a, b", b]);
assert_eq(summary([1, 3]), #{count: 2, mean: 2.0, sd: sqrt(2.0), sem: 1.0, min: 1.0, median: 2.0, max: 3.0});

let random = rng(42);
let drawn = [random.int(1, 1000), random.float(), random.choose(["a", "b", "c"]), random.shuffled([1, 2, 3, 4, 5])];
assert_eq(drawn, [130, 0.15116067737565642, "c", [3, 1, 2, 5, 4]]);
