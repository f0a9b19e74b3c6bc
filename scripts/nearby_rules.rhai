#!/usr/bin/env lifelab
// Ranks the rules that differ from one in a single transition, by the ships and oscillators that their soups make.
// Usage: lifelab scripts/nearby_rules.rhai [RULE] [SOUPS]
//
// It writes nearby_rules.html, with pictures of what the best rules make.

import "lib/options" as options;

const RULES_SHOWN = 8;
const PICTURES_FOR_EACH = 6;
let home = options::text(0, "B3/S23");
let soups = options::number(1, 200);
if soups < 3 { throw "SOUPS must be at least 3, or no rule could be given up" }

// The limits keep an explosive rule from taking long.
fn survey(rule, soups) {
    let found = census(#{rule: rule, count: soups, max_generations: 20_000, max_population: 3000, give_up_after: 3});
    // Nearly every rule has many oscillators of period 2.
    let ships = found.objects.filter(|object| object.apgcode.starts_with("xq"));
    let oscillators = found.objects.filter(|object| object.apgcode.starts_with("xp") && !object.apgcode.starts_with("xp2_"));
    #{rule: rule, gave_up: found.unsettled.len() == 3, ships: ships, oscillators: oscillators}
}

let surveys = nearby_rules(home).map(|rule| survey(rule, soups));
let explosive = surveys.filter(|survey| survey.gave_up).map(|survey| survey.rule);
let ranked = surveys.filter(|survey| !survey.gave_up);
for index in 0..ranked.len() {
    // A ship is rarer than an oscillator.
    ranked[index].score = 2 * ranked[index].ships.len() + ranked[index].oscillators.len();
}
ranked.sort(|a, b| if a.score != b.score { b.score - a.score } else if a.rule < b.rule { -1 } else { 1 });

let r = report(`The rules next to ${home}`);
r.text(`Each rule has had ${soups} soups. It scores 2 for each kind of ship, and 1 for each kind of oscillator of period 3 or more.`);
for best in ranked.extract(0, RULES_SHOWN) {
    r.heading(`${best.rule} scores ${best.score}`);
    // The rarest come first, since the common ones are mostly those of the home rule.
    let objects = best.ships + best.oscillators;
    objects.sort(|a, b| if a.count != b.count { a.count - b.count } else if a.apgcode < b.apgcode { -1 } else { 1 });
    for object in objects.extract(0, PICTURES_FOR_EACH) {
        let found = pattern(object.apgcode, #{rule: best.rule});
        let fate = found.analyze();
        let motion = if fate.kind == "spaceship" { `, moves ${fate.displacement}` } else { "" };
        r.picture(found, #{caption: `Period ${fate.period}${motion}, seen ${object.count}×`});
        r.code(found.to_text("rle", #{plain: true}));
    }
}
r.heading("All rules");
let rows = ranked.map(|own| #{rule: own.rule, score: own.score, ships: own.ships.len(), oscillators: own.oscillators.len()});
r.table(rows, ["rule", "score", "ships", "oscillators"]);
if !explosive.is_empty() {
    r.text("These rules are left out, because three of their soups did not settle:");
    r.list(explosive);
}
r.save("nearby_rules.html");

print_table(rows.extract(0, RULES_SHOWN), ["rule", "score", "ships", "oscillators"]);
print(`Wrote nearby_rules.html. ${explosive.len()} of ${surveys.len()} rules were given up.`);
