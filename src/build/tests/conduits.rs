//! Conduits: LifeWiki's figures, and trains of gliders by plain stepping.

use super::gliders::random_glider;
use super::{LIFE, cells, later, moved, named, on_plane};
use crate::analysis::analyze;
use crate::base::control::Control;
use crate::base::random::Generator;
use crate::board::Board;
use crate::build::{conduit, gliders};
use crate::catalog::{self, Category};

/// Those that come with an input.
fn entries(category: Category) -> impl Iterator<Item = &'static str> {
    catalog::entries()
        .filter(move |entry| entry.category == category && entry.rle.is_some())
        .map(|entry| entry.name)
}

/// In an orientation and at a place of its own. Also whether that is a mirror image.
fn anywhere(name: &str, random: &mut Generator) -> (Board, bool) {
    let (turn, centre) = (random.int(0, 7).unwrap(), (random.int(-99, 99).unwrap(), 7));
    let board =
        on_plane(LIFE, named(name)).transformed(turn, centre, &Control::default(), &mut Vec::new());
    (board.unwrap(), turn >= 4)
}

#[test]
fn a_herschel_conduit_does_what_its_name_says() {
    let (mut random, control) = (Generator::new(3), &Control::default());
    for name in
        entries(Category::Conduit).filter(|name| name.ends_with(|last: char| last.is_ascii_digit()))
    {
        let (board, is_mirrored) = anywhere(name, &mut random);
        let found = conduit(&board, control).unwrap_or_else(|error| panic!("{name}: {error}"));
        let output = &found.outputs[0];
        let turn = if is_mirrored { (4 - output.turn) % 4 } else { output.turn };
        let flip = if output.is_flipped { "x" } else { "" };
        // These two must have their input three generations before it would be a Herschel.
        if ["F166", "Lx200"].contains(&name) {
            assert!(name.ends_with(&(output.delay - 3).to_string()) && output.name == "Herschel");
        } else {
            assert_eq!(
                format!("{}{flip}{}", ["F", "R", "B", "L"][usize::from(turn)], output.delay),
                name
            );
            assert_eq!([&*found.input, &output.name], ["Herschel"; 2]);
        }
        let stepped = cells(&later(&board, output.delay));
        assert!(cells(&output.board).iter().all(|cell| stepped.contains(cell)), "{name}");
    }
}

#[test]
fn the_repeat_times_are_those_of_lifewiki() {
    let times = [
        ("Snark", 43),
        ("Boojum reflector", 202),
        ("rectifier", 106),
        ("Silver's reflector", 497),
        ("Bx222", 271),
        ("F116", 138),
        ("Fx153", 69),
        ("Fx176", 92),
        ("R190", 107),
    ];
    for (name, time) in times {
        let found = conduit(&on_plane(LIFE, named(name)), &Control::default()).unwrap();
        assert_eq!(found.repeat_time, Some(time), "{name}");
    }
}

#[test]
fn a_reflector_takes_a_long_train_at_its_repeat_time_and_none_just_below() {
    const TRAIN: i64 = 12;
    let (mut random, control) = (Generator::new(4), &Control::default());
    for name in entries(Category::Reflector) {
        let (board, _) = anywhere(name, &mut random);
        let found = conduit(&board, control).unwrap();
        let (input, circuit) = (gliders(&found.signal, control).unwrap()[0], &found.circuit);
        let period = analyze(circuit, 1000, control).unwrap().period as i64;
        let works = |spacing: i64| {
            let train = (0..TRAIN).flat_map(|index| input.after(-index * spacing).cells());
            let end = TRAIN * spacing + 2000;
            let mut expected = cells(&later(circuit, end as u64));
            for output in &found.outputs {
                let glider = gliders(&output.board, control).unwrap()[0];
                assert_eq!((4 + glider.heading as u8 - input.heading as u8) % 4, output.turn);
                let flown =
                    |index| glider.after(end - index * spacing - output.delay as i64).cells();
                expected.extend((0..TRAIN).flat_map(flown));
            }
            expected.sort_unstable();
            cells(&later(&on_plane(LIFE, cells(circuit).into_iter().chain(train)), end as u64))
                == expected
        };
        let time = found.repeat_time.unwrap() as i64;
        assert!(!works(time - period) && works(time), "{name}: {time}");
        assert!((0..10).all(|_| works(time + period * random.int(1, 300).unwrap())), "{name}");
    }
}

#[test]
fn outcomes_call_circuits_by_name() {
    let (mut random, control) = (Generator::new(5), &Control::default());
    for name in
        entries(Category::Reflector).chain(entries(Category::Conduit)).filter(|&name| name != "B60")
    {
        let circuit = conduit(&anywhere(name, &mut random).0, control).unwrap().circuit;
        let mut board = cells(&later(&circuit, random.int(0, 20).unwrap() as u64));
        board.extend(moved(&named("eater"), (900, 900)));
        let outcome = analyze(&on_plane(LIFE, board), 1000, control).unwrap();
        let found =
            Vec::from_iter(outcome.parts.iter().map(|part| (&*part.species.name, part.period)));
        assert_eq!(found, [(name, outcome.period), ("eater", 1)]);
        let code = crate::analysis::apgcode(&circuit, Default::default(), control).unwrap();
        assert_eq!(outcome.parts[0].species.code, code);
    }
}

#[test]
fn a_glider_and_a_still_life_are_a_conduit_just_if_the_still_life_is_left() {
    let (mut random, control, mut kinds) = (Generator::new(6), &Control::default(), [0; 3]);
    for round in 0..150 {
        let (rule, glider) =
            ([LIFE, "B36/S23", "B3/S2-i34q"][round % 3], random_glider(&mut random, 5));
        let board = on_plane(rule, named("eater").into_iter().chain(glider.after(-60).cells()));
        let end = cells(&later(&board, 400));
        let is_missed = glider.after(340).cells().iter().all(|cell| end.contains(cell));
        match conduit(&board, control) {
            Ok(found) => {
                assert!(
                    found.outputs.is_empty()
                        && end == named("eater")
                        && found.repeat_time > Some(13)
                );
                kinds[0] += 1;
            }
            Err(error) => {
                let cause = match named("eater").iter().all(|cell| end.contains(cell)) {
                    _ if is_missed => "the glider never touches",
                    true => "but it leaves",
                    false => "the eater at (0, 0)",
                };
                assert!(
                    end != named("eater") && error.to_string().contains(cause),
                    "{error} {glider} {rule}"
                );
                kinds[1 + usize::from(is_missed)] += 1;
            }
        }
    }
    assert!(kinds.iter().all(|&count| count > 0), "{kinds:?}");
}

#[test]
fn what_is_no_conduit_is_told_why() {
    let error = |cells: Vec<_>| {
        conduit(&on_plane(LIFE, cells), &Control::default()).err().unwrap().to_string()
    };
    assert!(error(named("pulsar")).contains("nothing in it is active"));
    assert!(error(named("glider")).contains("needs still lifes or oscillators"));
    assert!(error(named("gosper_gun")).contains("no conduit"));
    let side_by_side =
        [named("glider"), moved(&named("glider"), (0, 5)), moved(&named("block"), (30, 0))];
    assert!(error(side_by_side.concat()).contains("just one active object"));
    let two = [named("snark"), moved(&named("glider"), (90, 0))].concat();
    assert!(error(two).contains("another at (90, "));
}
