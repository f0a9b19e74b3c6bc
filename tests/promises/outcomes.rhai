// Limits, many boards at once, and the parts of an outcome.
load("glider");
assert_eq(analyze(#{max_generations: 10}).kind, "unsettled");
let acorn = pattern("acorn");
let early = acorn.analyze(#{max_population: 200, max_seconds: 1000});
assert(early.reason.contains("max_population") && early.reason == early.reason());

let fates = analyze_all([pattern("gosper_gun"), pattern("r_pentomino")]);
assert_eq([fates[0].growth, fates[0].growth(), fates[1].growth, fates[1].reason], [5, 5, 0, ""]);
assert_eq([fates[1].parts.len(), fates[1].parts().len()], [25, 25]);
assert_eq(analyze_all([acorn], #{max_generations: 100})[0].settled_at, 100);

let block = pattern("block").shifted(7, 9);
let part = block.analyze().parts[0];
assert_eq([part.name, part.apgcode, part.period, part.displacement], ["block", "xs4_33", 1, [0, 0]]);
assert_eq([part.row, part.col, part.board], [block.bounds.row, block.bounds.col, block]);
