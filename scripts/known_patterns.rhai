#!/usr/bin/env lifelab
// What is known about some famous patterns, as assertions.

// Populations of the classics at generations 0, 10, 100 and 1000.
let populations = #{
    fish:           #{flat: [9, 9, 5, 4],    torus: [9, 9, 9, 9],     reflect: [9, 9, 5, 4]},
    plus:           #{flat: [73, 100, 4, 4], torus: [73, 100, 4, 4],  reflect: [73, 100, 4, 4]},
    glider:         #{flat: [5, 5, 4, 4],    torus: [5, 5, 5, 5],     reflect: [5, 5, 4, 4]},
    flying_machine: #{flat: [25, 40, 55, 8], torus: [25, 40, 48, 48], reflect: [25, 40, 21, 20]},
};
for name in populations.keys() {
    for topology in populations[name].keys() {
        set_topology(topology);
        load(name);
        let seen = history(1000);
        assert_eq([seen[0], seen[10], seen[100], seen[1000]], populations[name][topology]);
    }
}

for name in ["block", "beehive", "loaf", "boat", "tub", "pond", "eater"] {
    assert(pattern(name).advanced(1) == pattern(name), `${name} is a still life`);
}

let periods = #{blinker: 2, toad: 2, beacon: 2, pulsar: 3, figure_eight: 8, pentadecathlon: 15, queen_bee_shuttle: 30};
for name in periods.keys() {
    let fate = pattern(name).analyze();
    assert_eq([fate.kind, fate.period], ["periodic", periods[name]]);
}

let speeds = #{glider: "c/4", lwss: "c/2", mwss: "c/2", hwss: "c/2", loafer: "c/7", copperhead: "c/10"};
for name in speeds.keys() {
    let fate = pattern(name).analyze();
    assert_eq([fate.kind, fate.objects[0].speed], ["spaceship", speeds[name]]);
}

let lifespans = #{diehard: 130, pi_heptomino: 173, r_pentomino: 1103, acorn: 5206};
for name in lifespans.keys() {
    assert_eq(pattern(name).analyze().settled_at, lifespans[name]);
}

let gun = pattern("gosper_gun");
assert_eq(gun.analyze().period, 30);
assert_eq(gun.advanced(10**6).population, 166_713);
assert_eq(gun.advanced(10**12).population, 166_666_666_713);

print("All as it is known.");
