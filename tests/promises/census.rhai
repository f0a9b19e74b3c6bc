// Catagolue's soups, and the census of many.
assert_eq([soup("lifelab", 7).population, soup("lifelab", 7, "D8_1").population], [125, 445]);

let first = census(#{count: 1, root: "k_test", start: 0, symmetry: "C1", rule: "B3/S23"});
assert_eq([first.count, first.root, first.symmetry, first.rule], [1, "k_test", "C1", "B3/S23"]);
assert_eq(first.objects[0], #{name: "blinker", apgcode: "xp2_7", count: 7, samples: [0]});
assert_eq(first.longest, [#{index: 0, settled_at: soup("k_test", 0).analyze().settled_at}]);
assert_eq(first.unsettled, []);

let both = first + census(#{count: 2, root: "k_test", start: 2});
assert_eq(both.ranges, [#{start: 0, count: 1}, #{start: 2, count: 2}]);
assert_eq(both.missing, [#{start: 1, count: 1}]);
for extension in ["csv", "html", "txt"] { both.save(`census.${extension}`) }
both.save("census.json");
assert(load_census("census.json") == both && both != first);
assert_eq(both.soup(2), soup("k_test", 2));
