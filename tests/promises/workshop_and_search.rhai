// The tools to build with, and the searches. Once it is released it must pass, unchanged, in every later release.

let glider = parse("bo$2bo$3o!");
let block = pattern("block");
let pair = glider | block.shifted(0, 5);

assert_eq([pair.components.len(), pair.components().len(), pair.components(2).len()], [2, 2, 1]);
assert_eq(pair.locate("block"), [#{row: 0, col: 5, orientation: 0, phase: 0, board: block.shifted(0, 5)}]);
assert_eq(glider.rotated(1).canonical, glider.advanced(3).canonical());
assert_eq(glider.rewound(4), glider.shifted(-1, -1));
assert_eq(block.envelope(9), block);
assert_eq([glider.cycle_stats.mod, glider.cycle_stats().heat], [2, 4.0]);
assert_eq([block.rule_range.min, block.rule_range().min, block.rule_range(1).min], ["B/S3a", "B/S3a", "B/S3a"]);
assert_eq([glider.predecessor.advanced(1), glider.predecessor().advanced(1)], [glider, glider]);
assert_eq(block.predecessor(#{margin: 1, generations: 1, fewest: true, max_seconds: 600}).population, 3);
assert_eq([glider.is_orphan, glider.is_orphan()], [false, false]);

load("blinker");
assert_eq([components().len(), components(1).len(), locate("blinker").len()], [1, 1, 1]);
assert_eq([canonical().population, envelope(1).population, cycle_stats().rotor], [3, 5, 4]);
assert_eq(rewound(1), advanced(1));
assert_eq([rule_range().min, rule_range(1).min], ["B3i/S2i", "B3i/S2i"]);
assert_eq([predecessor().advanced(1), predecessor(#{generations: 2}).advanced(2)], [current(), current()]);
assert(!is_orphan());

let found = search(#{
    rows: 3, cols: 3, period: 2, displacement: [0, 0], symmetry: "D4_+1", rule: "B3/S23",
    max_population: 3, known: [[1, 0, true]], count: 2, max_seconds: 600,
});
assert_eq(found.map(|b| b.cells), [[[1, 0], [1, 1], [1, 2]]]);
load("glider");
assert(!is_orphan(#{max_seconds: 600}));
assert(!glider.is_orphan(#{max_seconds: 600}));
