//! Reading what an outcome states from what the checker has accepted.

mod machine;
mod naming;
mod population;
mod products;
mod settling;

use std::collections::BTreeSet;

use num_integer::Integer;
use num_rational::Ratio;

use self::machine::MachineVerdict;
pub use self::population::Population;
pub use self::products::Product;
pub use self::settling::Settling;
use super::cache::Cache;
use super::cells::{LiveCell, Velocity};
use super::certificate::{Behaviour, Cycle, Formula, Proof};
use super::kind::Kind;
use super::objects::{Part, Species, body, common_period, in_one_piece};
use super::work::Work;
use crate::base::control::Control;
use crate::base::error::Result;
use crate::base::geometry::Cell;

/// What may be spent on naming the products of one machine.
const EFFORT_TO_DESCRIBE: u64 = 200_000_000;

/// The products of a longer period could not be counted.
const LONGEST_PERIOD_OF_GROWTH: u64 = 1 << 40;

/// All that is stated of a pattern that has settled, at the generation when it did.
pub struct Verdict {
    pub kind: Kind,
    pub period: u64,
    pub displacement: Cell,
    pub parts: Vec<Part>,
    pub growth: Ratio<i128>,
    /// What a pattern of linear growth adds in each period. A product may come more than once.
    pub products: Vec<(Product, u64)>,
    pub population: Population,
}

impl Verdict {
    /// `parts` are those of the cycle's board.
    pub fn of_cycle(cycle: Cycle, parts: Vec<Part>) -> Self {
        let (kind, period, displacement) =
            (Kind::of_cycle(&cycle), cycle.period(), cycle.displacement());
        let population =
            Population { formulas: Vec::new(), cycles: vec![cycle], start: 0, left_out: 0 };
        Self {
            kind,
            period,
            displacement,
            parts,
            growth: Ratio::ZERO,
            products: Vec::new(),
            population,
        }
    }

    /// For the proof's time 0, or for an earlier `time` at which the pattern has been seen to be just its
    /// bodies. `None` if the period is too long to state.
    pub fn of_proof(
        proof: &Proof,
        time: i64,
        cache: &mut Cache,
        control: &Control,
    ) -> Result<Option<Self>> {
        let (bodies, world) = (proof.bodies(), proof.world());
        let mut parts = body::parts_at(bodies, time, control)?;
        let mut population = Population {
            formulas: Formula::of_bodies(bodies),
            cycles: Vec::new(),
            start: time,
            left_out: 0,
        };
        let mut motions =
            BTreeSet::from_iter(bodies.iter().map(|body| (body.velocity(), body.orbit().period())));
        let mut machines = Vec::new();
        for (machine, behaviour) in proof.machines() {
            match behaviour {
                Behaviour::Repeats(cycle) => {
                    let cells = in_one_piece(machine.cells.clone(), world, control)?;
                    parts.push(oversized(cycle, cells));
                    motions.insert((
                        Velocity::new(cycle.displacement(), cycle.period()),
                        cycle.period(),
                    ));
                    population.cycles.push(Cycle::clone(cycle));
                }
                Behaviour::Grows { formula, apart_from } => {
                    let mut work = Work::new(EFFORT_TO_DESCRIBE, cache, control);
                    machines.push(MachineVerdict::of(
                        machine,
                        formula,
                        *apart_from,
                        world,
                        &mut work,
                    )?);
                    population.formulas.push(formula.clone());
                }
            }
        }
        Ok(if machines.is_empty() {
            Self::repeating(parts, population, &motions)
        } else {
            Self::growing(parts, population, machines)
        })
    }

    /// `motions` has the velocity and the period of each object.
    fn repeating(
        parts: Vec<Part>,
        population: Population,
        motions: &BTreeSet<(Velocity, u64)>,
    ) -> Option<Self> {
        let period = common_period(motions.iter().map(|&(_, period)| period))?;
        let velocities = BTreeSet::from_iter(motions.iter().map(|&(velocity, _)| velocity));
        let (kind, displacement) = match Vec::from_iter(velocities)[..] {
            [] => (Kind::Extinct, (0, 0)),
            [Velocity::REST] => (if period == 1 { Kind::Still } else { Kind::Periodic }, (0, 0)),
            [velocity] => (Kind::Spaceship, velocity.shift(period)),
            _ => (Kind::Dispersing, (0, 0)),
        };
        let (growth, products) = (Ratio::ZERO, Vec::new());
        Some(Self { kind, period, displacement, parts, growth, products, population })
    }

    fn growing(
        mut parts: Vec<Part>,
        population: Population,
        machines: Vec<MachineVerdict>,
    ) -> Option<Self> {
        let degree = machines.iter().map(|own| own.formula.degree()).max()?;
        // The period is long enough for each machine to add a whole number of each product.
        let whole_period = |own: &MachineVerdict| match degree {
            1 => {
                own.lap / own.products.iter().fold(own.lap, |common, (_, count)| common.gcd(count))
            }
            _ => 1,
        };
        let periods = machines.iter().flat_map(|own| [own.part.period, whole_period(own)]);
        let period = common_period(periods).filter(|&period| period < LONGEST_PERIOD_OF_GROWTH)?;
        let (mut growth, mut products) = (Ratio::ZERO, Vec::new());
        for MachineVerdict { part, formula, lap, products: in_lap } in machines {
            growth += formula.mean_difference(degree, period);
            let in_period =
                |count| (u128::from(count) * u128::from(period) / u128::from(lap)) as u64;
            let in_lap = in_lap.into_iter().filter(|_| degree == 1);
            products.extend(in_lap.map(|(product, count)| (product, in_period(count))));
            parts.push(part);
        }
        let kind = if degree == 1 { Kind::Growing } else { Kind::Quadratic };
        Some(Self { kind, period, displacement: (0, 0), parts, growth, products, population })
    }

    pub fn longest_period(&self) -> u64 {
        self.parts.iter().map(|part| part.period).max().unwrap_or(0)
    }
}

/// An oscillator or a ship that is too large to take apart or to spell out.
pub fn oversized(cycle: &Cycle, cells: Vec<LiveCell>) -> Part {
    let (period, displacement) = (cycle.period(), cycle.displacement());
    Part {
        species: Species::oversized(period, displacement != (0, 0), cells.len()),
        period,
        displacement,
        cells,
    }
}
