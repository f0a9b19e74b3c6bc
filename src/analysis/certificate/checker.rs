//! The checker, and the type that only it can make.

use rustc_hash::FxHashSet;

use super::claim::{Certificate, Machine, Members};
use super::flaw::{Flaw, require};
use super::machine::{self, Behaviour};
use super::{independence, meetings};
use crate::analysis::cells::{LiveCell, World};
use crate::analysis::effort::Effort;
use crate::analysis::objects::Body;
use crate::base::control::Control;

/// A certificate that has been accepted.
pub struct Proof {
    world: World,
    certificate: Certificate,
    /// One for each machine.
    behaviour: Vec<Behaviour>,
}

impl Proof {
    /// Accepts the certificate only if it is true of these cells for ever. They come in any order, each once.
    pub fn check(
        certificate: Certificate,
        cells: &[LiveCell],
        world: &World,
        effort: &mut Effort,
        control: &Control,
    ) -> Result<Self, Flaw> {
        require(adds_up_to(&certificate, cells, world), Flaw::WrongCells)?;
        check_bodies(&certificate, world, effort, control)?;
        let behaviour = match certificate.machines.is_empty() {
            true => Vec::new(),
            false => check_machines(&certificate, world, effort, control)?,
        };
        Ok(Self { world: world.clone(), certificate, behaviour })
    }

    pub fn world(&self) -> &World {
        &self.world
    }

    pub fn bodies(&self) -> &[Body] {
        &self.certificate.bodies
    }

    pub fn machines(&self) -> impl ExactSizeIterator<Item = (&Machine, &Behaviour)> {
        self.certificate.machines.iter().zip(&self.behaviour)
    }
}

/// Whether each of the cells belongs to exactly one object, and the objects have no others.
fn adds_up_to(certificate: &Certificate, cells: &[LiveCell], world: &World) -> bool {
    let Certificate { bodies, machines } = certificate;
    let claimed = || {
        let of_machines = machines.iter().flat_map(|machine| machine.cells.iter().copied());
        bodies.iter().flat_map(|body| body.cells_at(0)).chain(of_machines)
    };
    // The cells of a soup come object by object, so they need not be looked for.
    let in_order = || {
        let mut unclaimed = cells.iter();
        claimed().all(|cell| unclaimed.next() == Some(&cell)) && unclaimed.next().is_none()
    };
    let in_any_order = || {
        let mut unclaimed = FxHashSet::from_iter(cells);
        claimed().all(|cell| unclaimed.remove(&cell)) && unclaimed.is_empty()
    };
    bodies.iter().all(|body| body.belongs_in(world))
        && machines.iter().all(|machine| machine.cells.is_sorted())
        && (in_order() || in_any_order())
}

/// Bodies of one velocity must never touch. Others may pass each other, if they are seen to be unharmed.
fn check_bodies(
    certificate: &Certificate,
    world: &World,
    effort: &mut Effort,
    control: &Control,
) -> Result<(), Flaw> {
    let bodies = &certificate.bodies;
    require(!meetings::any_travel_in_touch(bodies, control)?, Flaw::Touching)?;
    let meetings = meetings::meetings(bodies, 0, control)?;
    let Some(last) = meetings.iter().map(|times| *times.end()).max() else { return Ok(()) };
    let meeting = || Flaw::Meeting(*meetings[0].start());
    require(last < effort.generations_for(0).into(), meeting())?;
    let all = Members { bodies: (0..bodies.len()).collect(), machines: Vec::new() };
    match independence::watch(certificate, &all, last as u64 + 1, world, effort, control) {
        Err(Flaw::Interaction(_) | Flaw::TooClose(_)) => Err(meeting()),
        result => result,
    }
}

fn check_machines(
    certificate: &Certificate,
    world: &World,
    effort: &mut Effort,
    control: &Control,
) -> Result<Vec<Behaviour>, Flaw> {
    let machines = &certificate.machines;
    require(machines.iter().all(|own| machine::is_well_formed(own, world)), Flaw::Malformed)?;
    for members in independence::neighbours(certificate, world, control)? {
        let until = independence::time_to_watch(certificate, &members, world);
        let until = until.ok_or_else(|| Flaw::Crowded(members.clone()))?;
        independence::watch(certificate, &members, until, world, effort, control)?;
    }
    let is_alone = machines.len() + certificate.bodies.len() == 1;
    machines.iter().map(|own| machine::check(own, is_alone, world, effort, control)).collect()
}
