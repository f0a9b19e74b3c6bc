//! Taking a sheet of syntheses apart into its reactions.
//!
//! Each glider and each island of other cells starts as a group of its own. The groups are stepped side by side,
//! and those that affect each other are joined. Two reactions that have both ended are never joined, so that a
//! ship which one has made may fly through its neighbour on the sheet.

use std::collections::BTreeSet;

use super::contact::step;
use crate::analysis::{
    DEFAULT_LIMIT, Kind, Orbit, Outcome, UnionFind, World, analyze, live_cells_at, places,
};
use crate::base::control::Control;
use crate::base::error::Result;
use crate::base::geometry::{Cell, Rect};
use crate::board::Board;
use crate::build::components::groups;
use crate::build::conduit::name_of_active;
use crate::build::gliders::{Glider, check_gliders_fly};
use crate::build::plane::{on_plane, row_rule};
use crate::rule::{NextStates, square_table};
use crate::topology::Space;

/// A reaction is followed for at most this long, besides the time for a glider to cross the sheet.
const LONGEST_REACTION: u64 = 4096;

/// The generations between two looks at whether all is over.
const LOOK_EVERY: u64 = 32;

pub struct Synthesis {
    pub cost: usize,
    /// A name for each object that is no glider.
    pub before: Vec<String>,
    /// A name for each object in the end. `None` if it does not settle.
    pub after: Option<Vec<String>>,
    /// The gliders that would have met something on their way here.
    pub clash: Vec<Glider>,
    pub board: Board,
}

/// Cells of the start that affect each other.
#[derive(Default)]
struct Group {
    gliders: Vec<Glider>,
    others: Vec<Cell>,
    /// What it becomes by itself, once that has been asked.
    fate: Option<Outcome>,
}

struct Sheet<'a> {
    world: World,
    table: NextStates,
    control: &'a Control,
}

/// In reading order. A lone glider is no reaction, and neither is anything without a glider.
pub fn syntheses(board: &Board, control: &Control) -> Result<Vec<Synthesis>> {
    /// What stepping takes for each live cell.
    const BYTES_PER_CELL: u128 = 600;
    let (cells, world) = on_plane(board, "syntheses", control)?;
    row_rule(&world.rule, "syntheses")?;
    check_gliders_fly(&world, "syntheses", control)?;
    control.afford(cells.len() as u128 * BYTES_PER_CELL, "the reactions of this board")?;
    let sheet = Sheet { table: square_table(&world.rule, 0), world, control };
    let mut all = Vec::new();
    for island in groups(&cells, Space::Plane, 1, control)? {
        control.check()?;
        let mut gliders = Vec::new();
        let others =
            sheet.without_gliders(&places(&island), &mut gliders).unwrap_or(places(&island));
        all.extend(
            gliders.into_iter().map(|glider| Group { gliders: vec![glider], ..Group::default() }),
        );
        all.extend((!others.is_empty()).then(|| Group { others, ..Group::default() }));
    }
    let mut reactions = sheet.joined(all)?;
    reactions.retain(Group::is_reaction);
    reactions.sort_by_cached_key(|group| group.start().into_iter().min());
    reactions.into_iter().map(|group| sheet.described(group)).collect()
}

impl Group {
    fn start(&self) -> Vec<Cell> {
        self.gliders
            .iter()
            .flat_map(|glider| glider.cells())
            .chain(self.others.iter().copied())
            .collect()
    }

    fn is_reaction(&self) -> bool {
        self.gliders.len() > usize::from(self.others.is_empty())
    }
}

/// In that time a glider that starts within the bounds round these cells has left all the others behind.
fn time_to_cross(cells: &[Cell]) -> u64 {
    let bounds = Rect::around(cells).unwrap_or_default();
    6 * bounds.rows.max(bounds.cols) as u64 + LOOK_EVERY
}

impl Sheet<'_> {
    /// A synthesis is often drawn in the last generation before its gliders react, when they may touch already.
    /// If the cells are such gliders and perhaps a still life, it adds the gliders and gives the rest.
    fn without_gliders(&self, cells: &[Cell], gliders: &mut Vec<Glider>) -> Option<Vec<Cell>> {
        const MOST_GLIDERS: usize = 4;
        const MOST_CELLS: usize = 80;
        let earlier = gliders.iter().map(|glider| glider.after(-1).cells().to_vec());
        let last_step = step(&Vec::from_iter(earlier.chain([cells.to_vec()])), &self.table);
        if last_step.contacts.is_empty() && last_step.next[gliders.len()] == cells {
            return Some(cells.to_vec());
        } else if gliders.len() == MOST_GLIDERS || cells.len() > MOST_CELLS {
            return None;
        }
        let is_there = |glider: &Glider| glider.cells().iter().all(|cell| cells.contains(cell));
        let mut found = BTreeSet::from_iter(
            cells.iter().flat_map(|&cell| Glider::all_through(cell)).filter(is_there),
        );
        found.retain(|glider| gliders.last().is_none_or(|last| glider > last));
        for glider in found {
            gliders.push(glider);
            let rest =
                Vec::from_iter(cells.iter().copied().filter(|cell| !glider.cells().contains(cell)));
            if let Some(rest) = self.without_gliders(&rest, gliders) {
                return Some(rest);
            }
            gliders.pop();
        }
        None
    }

    fn fate<'g>(&self, group: &'g mut Group) -> Result<&'g Outcome> {
        let fate = match group.fate.take() {
            Some(fate) => fate,
            None => analyze(
                &self.world.board(&live_cells_at(group.start()), self.control)?,
                DEFAULT_LIMIT,
                self.control,
            )?,
        };
        Ok(group.fate.insert(fate))
    }

    fn joined(&self, mut groups: Vec<Group>) -> Result<Vec<Group>> {
        let mut now = Vec::from_iter(groups.iter().map(Group::start));
        let (crossing, mut time) = (time_to_cross(&now.concat()), 0);
        let task = self.control.task(0, "generations");
        while groups.len() > 1
            && time < crossing + LONGEST_REACTION
            && !self.is_over(&mut groups, time, crossing)?
        {
            self.control.check()?;
            let step = step(&now, &self.table);
            let (mut sets, mut any_joined) = (UnionFind::new(groups.len()), false);
            for contact in &step.contacts {
                let mut have_ended = true;
                for &index in contact {
                    have_ended = have_ended
                        && groups[index].is_reaction()
                        && self.fate(&mut groups[index])?.settled_at <= time;
                }
                for &index in contact.iter().filter(|_| !have_ended) {
                    any_joined |= sets.join(contact[0], index);
                }
            }
            if !any_joined {
                (now, time) = (step.next, time + 1);
                task.advance(1);
                continue;
            }
            let join = |members: Vec<(Group, Vec<Cell>)>| {
                let joined = members.into_iter().reduce(|(group, cells), (other, more)| {
                    let (gliders, others) = (
                        [group.gliders, other.gliders].concat(),
                        [group.others, other.others].concat(),
                    );
                    let mut cells = [cells, more].concat();
                    cells.sort_unstable();
                    cells.dedup();
                    (Group { gliders, others, fate: None }, cells)
                });
                joined.unwrap_or_default()
            };
            (groups, now) =
                sets.sets(groups.into_iter().zip(now).enumerate()).into_iter().map(join).unzip();
        }
        Ok(groups)
    }

    /// Whether every group has gone round its cycle, and its ships have left the sheet.
    fn is_over(&self, groups: &mut [Group], time: u64, crossing: u64) -> Result<bool> {
        let is_under_way =
            |group: &Group| time < crossing && !group.gliders.is_empty() && !group.is_reaction();
        if time == 0 || !time.is_multiple_of(LOOK_EVERY) || groups.iter().any(is_under_way) {
            return Ok(false);
        }
        for group in groups {
            let fate = self.fate(group)?;
            let is_at_rest = matches!(fate.kind, Kind::Extinct | Kind::Still | Kind::Periodic);
            if time < fate.settled_at + if is_at_rest { fate.period } else { crossing } {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn described(&self, mut group: Group) -> Result<Synthesis> {
        let Self { world, control, .. } = self;
        let names = |fate: &Outcome| {
            let mut names = Vec::from_iter(fate.parts.iter().map(|part| part.species.name.clone()));
            names.sort_unstable();
            names
        };
        let fate = self.fate(&mut group)?;
        let after = (fate.kind != Kind::Unsettled).then(|| names(fate));
        let (others, mut before, mut orbits) =
            (live_cells_at(group.others.iter().copied()), Vec::new(), Vec::new());
        let alone = |cells: &[_]| analyze(&world.board(cells, control)?, DEFAULT_LIMIT, control);
        let mut settled = Some(alone(&others)?).filter(|whole| whole.settled_at == 0);
        // Objects that are about to meet even without the gliders are named one by one.
        let pieces = if settled.is_some() {
            vec![others]
        } else {
            groups(&others, Space::Plane, 2, control)?
        };
        for piece in pieces {
            let fate = settled.take().map_or_else(|| alone(&piece), Ok)?;
            if fate.settled_at > 0 {
                before.push(name_of_active(&piece, world, control)?);
                continue;
            }
            before.extend(names(&fate));
            for part in fate.parts.iter() {
                orbits.extend(Orbit::find(&part.cells, world, part.period, control)?);
            }
        }
        before.sort_unstable();
        let (cost, board) =
            (group.gliders.len(), world.board(&live_cells_at(group.start()), control)?);
        Ok(Synthesis { cost, before, after, clash: self.clash(&group, &orbits)?, board })
    }

    /// Runs the gliders and the other objects backward, each as it would go alone.
    fn clash(&self, group: &Group, others: &[Orbit]) -> Result<Vec<Glider>> {
        let mut clashes = vec![false; group.gliders.len() + others.len()];
        for ago in 1..=time_to_cross(&group.start()) as i64 {
            self.control.check()?;
            let gliders = group.gliders.iter().map(|glider| glider.after(-ago).cells().to_vec());
            let cells = Vec::from_iter(
                gliders.chain(others.iter().map(|orbit| places(&orbit.cells_at(-ago)))),
            );
            step(&cells, &self.table)
                .contacts
                .concat()
                .into_iter()
                .for_each(|index| clashes[index] = true);
        }
        let mut clash = Vec::from_iter(
            group
                .gliders
                .iter()
                .zip(clashes)
                .filter_map(|(&glider, clashes)| clashes.then_some(glider)),
        );
        clash.sort_by_key(|glider| glider.cells().into_iter().min());
        Ok(clash)
    }
}
