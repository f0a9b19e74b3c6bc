// The functions and fields that the next release adds. Lines may be added until it is released.

// Hexagonal soups, and JSON
assert_eq(soup("k_a", 0, #{symmetry: "D2_x", rule: "B2/S34H"}).advanced(960).population, 29);
assert_eq(to_json([1, "a", ()]), `[1,"a",null]`);
assert_eq(parse(parse_json(pattern("block").analyze().to_json()).board), pattern("block"));

// Outcomes
assert(!pattern("block").analyze().already);
let gun = pattern("gosper_gun").analyze();
assert_eq([gun.population_at(30), gun.trend], [41, ()]);
assert_eq(pattern("replicator").analyze().trend.kind, "sawtooth");
assert_eq(parse("x = 1, y = 1, rule = B12345678/S012345678\no!").analyze().kind, "quadratic");
let limits = #{max_generations: 10};
assert_eq([pattern("blinker").apgcode(limits), pattern("blinker").cycle_stats(limits).period], ["xp2_7", 2]);
assert_eq(pattern("blinker").canonical(limits), pattern("blinker").canonical());
assert_eq(pattern("blinker").rule_range(limits), pattern("blinker").rule_range());
load("blinker");
assert_eq([apgcode(limits), cycle_stats(limits).period, canonical(limits)], ["xp2_7", 2, canonical()]);
assert_eq(population_at(gun, 60), 46);

// Marks
load("blinker");
set_rule("LifeHistory");
step();
assert_eq([unmarked().population, marked(2).population], [3, 2]);
assert_eq([advanced(0).unmarked(), advanced(0).marked(2)], [unmarked(), marked(2)]);
assert_eq(advanced(0).unmarked, unmarked());
set_rule("Life");

// Files
assert_eq(parse("3o!").to_text("rle", #{plain: true}), "x = 3, y = 1, rule = B3/S23\n3o!\n");
load(parse("3o!"));
assert_eq(to_text("rle", #{plain: false}), to_text("rle"));
write_text("several.rle", "x = 3, y = 1\n3o!\nx = 2, y = 2\n2o$2o!\n");
assert_eq(pattern_list("several.rle").map(|found| found.population), [3, 4]);

// Arrays, ranges and numbers
assert_eq([(1..4).par_map(|n| n * n), (1..4).map(|n| n * n), (1..4).filter(|n| n > 1)], [[1, 4, 9], [1, 4, 9], [2, 3]]);
assert_eq([par_map([1], |n| n), map(0..1, |n| n), filter(0..1, |n| false), to_array(0..2), (0..=1).to_array()], [[1], [0], [], [0, 1], [0, 1]]);
let numbers = [4, 1, 2];
assert_eq([numbers.sum(), numbers.min(), numbers.max(), numbers.quantile(0.75)], [7, 1, 4, 3]);
assert_eq([sum(numbers), min(numbers), max(numbers), quantile(numbers, 0.5)], [7, 1, 4, 2]);
assert_eq([numbers.group_by(|n| n % 2), group_by([], |n| n)], [#{"0": [4, 2], "1": [1]}, #{}]);
assert_eq([round(2.0 / 3, 2), to_fixed(0.5, 2)], [0.67, "0.50"]);
assert_near(0.1 + 0.2, 0.3, 1e-9);
print_table([#{a: 1}]);
print_table([#{a: 1, b: 2}], ["b"]);

// Reports and marking
let notes = report("Notes");
notes.code("3o!");
notes.list(["a", "b"]);
notes.link("More", "more.html");
notes.check_eq("one", 1, 1);
make_folder("handed/in");
write_text("handed/in/ada.txt", "---\n***\n---");
let upright = parse("-*-\n-*-\n-*-", #{fit: true});
assert_eq([mark_files("handed", upright, 1).rows[0].result, mark_files("handed", upright, 1, "torus").rows[0].result], ["right", "wrong"]);
assert_eq(wrong_outputs(upright, 1)[0].mistake, "in_place");

// Building
let flying = glider("SE", 2, 5);
load(flying);
assert_eq([gliders()[0].lane, flying.gliders[0].timing, flying.gliders()[0].heading], [2, 5, "SE"]);
assert_eq([transformed(1), transformed(2, 0, 0)], [glider("SW", 2, 5), glider("NW", 2, 5)]);
assert_eq([flying.transformed(1), flying.transformed(2, 0, 0)], [transformed(1), transformed(2)]);
assert_eq(aligned(flying, glider("NE", 0, 1)), flying.aligned(flying, glider("NE", 0, 1)));
assert(catalysts(#{using: ["eater"], after: 4, recovered_by: 20}).all(|found| found.recovered_at in 5..=20));
assert(catalysts(#{using: ["eater"], limit: 5}).some(|found| found.result.advanced(4).population == 0));
assert_eq([catalysts().len(), flying.catalysts.len()], [flying.catalysts().len(), flying.catalysts(#{count: 1}).len()]);
let pair = synthesize("block");
load(pair);
assert_eq([syntheses()[0].after, pair.syntheses()[0].cost, pair.syntheses[0].clash], [["block"], 2, []]);
assert_eq(synthesize("tub", #{gliders: 2}), ());
let snark = pattern("snark");
load(snark);
assert_eq([conduit().repeat_time, snark.conduit().input, snark.conduit.outputs[0].turn], [43, "glider", 1]);
let beacon = pattern("beacon");
load(beacon);
assert_eq([smallest_stator(), smallest_stator(#{margin: 0})], [beacon, beacon]);
assert_eq([beacon.smallest_stator(), beacon.smallest_stator(#{margin: 0}), beacon.smallest_stator], [beacon, beacon, beacon]);

// Ships and rules
let gliding = #{cols: 5, period: 4, displacement: [-2, 0], glide: true, checkpoint: "fish.json"};
assert_eq([search(gliding)[0].apgcode, search(gliding)[0].apgcode], ["xq4_6frc", "xq4_6frc"]);
assert_eq(search(#{rows: 9, period: 3, displacement: [0, 1], gutter: true}), []);
assert_eq(search(#{rows: 3, cols: 3, period: 2, known: [[1, 0, 1, true]], stable: parse("$bo!")})[0].population, 3);
assert_eq(search(#{rows: 2, cols: 2, known: parse("2o!")})[0].population, 4);
assert_eq(nearby_rules("B3/S23").len(), 101);
let tee = parse("3o$bo!");
load(tee);
assert_eq([rules_where().len(), tee.rules_where().len(), tee.rules_where.len()], [10, 10, 10]);
let nearest = #{kind: "oscillator", max_period: 4, max_population: 12, count: 1};
assert_eq([rules_where(nearest)[0].displacement, tee.rules_where(nearest).len()], [[0, 0], 1]);
let brief = census(#{count: 50, max_generations: 50, max_population: 1000, give_up_after: 2});
assert_eq([brief.max_generations, brief.max_population, brief.give_up_after, brief.gave_up], [50, 1000, 2, true]);
