//! The checker accepts true certificates, and rejects damaged ones.

use super::{beside, open, parse};
use crate::analysis::ash::BodyFinder;
use crate::analysis::cache::Cache;
use crate::analysis::cells::{LiveCell, Velocity, World, cells_of, moved};
use crate::analysis::certificate::{
    Behaviour, Certificate, Cycle, Flaw, Formula, Machine, Motion, Proof, Region,
};
use crate::analysis::effort::Effort;
use crate::analysis::growth::{Expected, prove_from};
use crate::analysis::objects::{Body, body};
use crate::analysis::work::{Work, optional};
use crate::base::control::Control;
use crate::base::geometry::Rect;
use crate::base::random::Generator;
use crate::board::Board;

const EFFORT: u64 = 200_000_000;

fn certificate_of(board: &Board) -> Certificate {
    let (control, mut cache) = (Control::default(), Cache::default());
    let mut work = Work::new(EFFORT, &mut cache, &control);
    let proof = optional(prove_from(
        board,
        &Expected { laps: vec![300], motions: Vec::new(), degree: 1 },
        &mut work,
    ))
    .unwrap()
    .unwrap();
    let machines = proof.machines().map(|(machine, _)| machine.clone()).collect();
    Certificate { bodies: proof.bodies().to_vec(), machines }
}

fn body_of(board: &Board) -> Body {
    let (control, mut cache) = (Control::default(), Cache::default());
    let finder = BodyFinder { world: &World::of(board), longest_period: 100, widest_gap: 0 };
    finder
        .body(&cells_of(board, &control).unwrap(), &mut Work::new(EFFORT, &mut cache, &control))
        .unwrap()
        .unwrap()
}

fn own_cells(certificate: &Certificate) -> Vec<LiveCell> {
    let mut cells = body::cells_at(&certificate.bodies, 0);
    cells.extend(certificate.machines.iter().flat_map(|machine| &machine.cells));
    cells.sort_unstable();
    cells.dedup();
    cells
}

/// Against its own cells, so that it is the claim about the future that has to fail.
fn check(certificate: &Certificate, board: &Board) -> Result<Proof, Flaw> {
    let (cells, mut effort) = (own_cells(certificate), Effort::new(EFFORT));
    Proof::check(certificate.clone(), &cells, &World::of(board), &mut effort, &Control::default())
}

fn at(name: &str, row: i64, col: i64) -> Board {
    open(name, "plane").shifted(row, col, &Control::default()).unwrap()
}

fn region_with(machine: &mut Machine, count: usize) -> &mut Region {
    machine.regions.iter_mut().find(|region| region.velocities.len() == count).unwrap()
}

/// The first motion gets that velocity, in every region too.
fn change_velocity(machine: &mut Machine, new: Velocity) {
    let Motion { velocity, lap } = machine.motions[0];
    machine.motions[0] = Motion { velocity: new, lap: lap * new.time() as u64 };
    let velocities = machine.regions.iter_mut().flat_map(|region| &mut region.velocities);
    velocities.filter(|own| **own == velocity).for_each(|own| *own = new);
}

fn square() -> Board {
    parse("x = 1, y = 1, rule = B12345678/S012345678\no!")
}

#[test]
fn laps_may_have_a_common_multiple_that_is_too_long_for_a_table() {
    let populations = Vec::from_iter((0..200u64).map(|time| (2 * time + 1).pow(2)));
    let formula = Formula::extending(&populations, &[37, 41, 43, 47]).unwrap();
    assert!(matches!(formula, Formula::Breeder { .. }));
    assert_eq!(formula.mean_difference(2, 1), 8.into());
    for time in [0, 1, 1000, 1 << 60] {
        assert_eq!(formula.at(time), (2 * i128::from(time) + 1).pow(2));
    }
}

#[test]
fn a_damaged_machine_is_rejected() {
    type Damage = fn(&mut Machine);
    let damages: [(&str, Damage); 14] = [
        ("a longer lap", |machine| {
            machine.motions.iter_mut().for_each(|motion| motion.lap += 4 * machine.stride)
        }),
        ("no lap", |machine| machine.motions[0].lap = 0),
        ("no stride", |machine| machine.stride = 0),
        ("no regions", |machine| machine.regions.clear()),
        ("no streams", |machine| machine.regions.retain(|region| region.velocities.len() == 1)),
        ("no ends", |machine| machine.regions.retain(|region| region.velocities.len() > 1)),
        ("an end without a velocity", |machine| region_with(machine, 1).velocities.clear()),
        ("another velocity", |machine| {
            change_velocity(machine, Velocity::new((1, 0), machine.motions[0].lap + 1))
        }),
        ("a velocity faster than light", |machine| {
            change_velocity(machine, Velocity::new((0, 2), 1))
        }),
        ("an end without sides", |machine| region_with(machine, 1).sides.clear()),
        ("smaller regions", |machine| {
            machine
                .regions
                .iter_mut()
                .flat_map(|region| &mut region.sides)
                .for_each(|side| side.reach -= 30)
        }),
        ("one region for all", |machine| {
            machine.regions = vec![Region {
                velocities: Region::velocities_of(&machine.regions),
                sides: Vec::new(),
            }]
        }),
        ("moved cells", |machine| machine.cells = moved(&machine.cells, (40, -70)).collect()),
        ("one more cell", |machine| {
            machine.cells.push(machine.cells[machine.cells.len() - 1].shifted((3, 3), 1))
        }),
    ];
    for board in [open("gosper_gun", "plane"), open("space rake", "plane"), square()] {
        let certificate = certificate_of(&board);
        assert!(check(&certificate, &board).is_ok());
        // The square has a lap of 1, so any lap is true of it.
        for (what, damage) in &damages[usize::from(board.population() == 1)..] {
            let mut damaged = certificate.clone();
            damage(&mut damaged.machines[0]);
            assert!(check(&damaged, &board).is_err(), "{board:?} with {what}");
        }
    }
}

#[test]
fn a_certificate_for_other_cells_is_rejected() {
    let board = beside(&open("gosper_gun", "plane"), &open("block", "plane"), -50, 0);
    let (certificate, control) = (certificate_of(&board), Control::default());
    let cells = cells_of(&board, &control).unwrap();
    let is_wrong = |certificate: Certificate, world: &World| {
        matches!(
            Proof::check(certificate, &cells, world, &mut Effort::new(EFFORT), &control),
            Err(Flaw::WrongCells)
        )
    };
    let (world, block) = (World::of(&board), certificate.bodies[0].clone());
    assert!(!is_wrong(certificate.clone(), &world));
    for bodies in [vec![], vec![block.clone(); 2], vec![Body { origin: (-51, 0), ..block }]] {
        assert!(is_wrong(Certificate { bodies, ..certificate.clone() }, &world));
    }
    assert!(is_wrong(certificate, &World { rule: "B36/S23".parse().unwrap(), ..world }));
}

#[test]
fn objects_that_will_meet_are_rejected_however_late_that_is() {
    let gun = open("gosper_gun", "plane");
    for distance in [100, 3000, 1 << 40] {
        let with_block = |aside| {
            let bodies = vec![body_of(&at("block", distance, distance + aside))];
            check(&Certificate { bodies, ..certificate_of(&gun) }, &gun)
        };
        assert!(
            matches!(with_block(14), Err(Flaw::Interaction(_) | Flaw::TooClose(_))),
            "{distance}"
        );
        assert!(with_block(60).is_ok(), "{distance}");

        let glider = body_of(&parse("bo$2bo$3o!"));
        let bodies = vec![glider, body_of(&at("block", distance, distance))];
        assert!(matches!(
            check(&Certificate { bodies, machines: Vec::new() }, &gun),
            Err(Flaw::Meeting(_))
        ));
    }
    let bodies = vec![body_of(&at("block", 0, 0)), body_of(&at("blinker", 0, 3))];
    assert!(matches!(
        check(&Certificate { bodies, machines: Vec::new() }, &gun),
        Err(Flaw::Touching)
    ));
}

#[test]
fn a_wrong_period_is_rejected() {
    let (board, control) = (open("pentadecathlon", "plane"), Control::default());
    let period = |generations| {
        Cycle::check(&board, generations, &control).unwrap().map(|cycle| cycle.period())
    };
    assert_eq!([14, 15, 45].map(period), [None, Some(15), Some(15)]);

    let accepts = |lap, shift| {
        let regions = vec![Region::moving(Rect::square(-50, -50, 100), Velocity::new(shift, lap))];
        let machine = Machine {
            cells: cells_of(&board, &control).unwrap(),
            motions: vec![Motion { velocity: Velocity::new(shift, lap), lap }],
            stride: 5,
            regions,
        };
        check(&Certificate { bodies: Vec::new(), machines: vec![machine] }, &board).is_ok()
    };
    assert_eq!(
        [accepts(15, (0, 0)), accepts(5, (0, 0)), accepts(30, (0, 0)), accepts(15, (1, 0))],
        [true, false, false, false]
    );
}

/// A small change may leave a certificate true. Then stepping must agree with it.
#[test]
fn whatever_is_accepted_after_random_damage_is_true() {
    let (mut random, control) = (Generator::new(23), Control::default());
    let mut between = |low, high| random.int(low, high).unwrap();
    let (mut accepted, mut rejected) = (0, 0);
    for name in ["gosper_gun", "space rake", "blinker puffer 1"] {
        let (board, original) = (open(name, "plane"), certificate_of(&open(name, "plane")));
        for _ in 0..150 {
            let mut certificate = original.clone();
            let machine = &mut certificate.machines[0];
            for side in machine.regions.iter_mut().flat_map(|region| &mut region.sides) {
                side.reach += i128::from(between(0, 12));
            }
            let (row, col) = (between(-40, 60), between(-40, 60));
            match between(0, 2) {
                0 => certificate.bodies.push(body_of(&at("block", row, col))),
                1 => certificate
                    .bodies
                    .push(body_of(&parse("bo$2bo$3o!").shifted(row, col, &control).unwrap())),
                _ => {
                    machine
                        .cells
                        .extend(cells_of(&at("blinker", row / 3, col / 3), &control).unwrap());
                    machine.cells.sort_unstable();
                }
            }
            let Ok(proof) = check(&certificate, &board) else {
                rejected += 1;
                continue;
            };
            let Some((_, Behaviour::Grows { formula, .. })) = proof.machines().next() else {
                panic!("{name}")
            };
            let mut whole = World::of(&board).board(&own_cells(&certificate), &control).unwrap();
            for time in (0..300).chain([5000, 100_001]) {
                whole.advance(time as u64 - whole.generation(), &control).unwrap();
                let expected = formula.at(time) as u128 + body::population_at(proof.bodies(), time);
                assert_eq!(whole.population(), expected, "{name} with something at ({row}, {col})");
            }
            accepted += 1;
        }
    }
    assert!(accepted > 100 && rejected > 100, "{accepted} and {rejected}");
}
