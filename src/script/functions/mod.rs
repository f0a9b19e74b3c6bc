//! Every function that scripts can call. The doc comment of each is its help and its entry in the
//! reference, and the example in it runs as a test.

mod analysis;
mod arrays;
mod building;
mod cells;
mod census;
mod construction;
mod data;
mod engineering;
mod files;
mod grid;
mod making;
mod marking;
mod measures;
mod other;
mod output;
mod report;
mod search;
mod testing;
mod time;
mod window;

use super::bind::{Function, Group};
use super::lab::Role;

pub const GROUPS: &[Group] = &[
    Group { title: "Make a value", functions: making::FUNCTIONS },
    Group { title: "Files", functions: files::FUNCTIONS },
    Group { title: "Cells", functions: cells::FUNCTIONS },
    Group { title: "Grid", functions: grid::FUNCTIONS },
    Group { title: "Time", functions: time::FUNCTIONS },
    Group { title: "Measures", functions: measures::FUNCTIONS },
    Group { title: "Analysis", functions: analysis::FUNCTIONS },
    Group { title: "Census", functions: census::FUNCTIONS },
    Group { title: "Building", functions: building::FUNCTIONS },
    Group { title: "Engineering", functions: engineering::FUNCTIONS },
    Group { title: "Signals and syntheses", functions: construction::FUNCTIONS },
    Group { title: "Search", functions: search::FUNCTIONS },
    Group { title: "Output", functions: output::FUNCTIONS },
    Group { title: "Reports", functions: report::FUNCTIONS },
    Group { title: "Marking", functions: marking::FUNCTIONS },
    Group { title: "Testing", functions: testing::FUNCTIONS },
    Group { title: "Arrays", functions: arrays::FUNCTIONS },
    Group { title: "Data", functions: data::FUNCTIONS },
    Group { title: "Window", functions: window::FUNCTIONS },
    Group { title: "Other", functions: other::FUNCTIONS },
];

pub fn all() -> impl Iterator<Item = &'static Function> {
    GROUPS.iter().flat_map(|group| group.functions)
}

pub fn named(name: &str) -> impl Iterator<Item = &'static Function> {
    all().filter(move |function| function.name == name)
}

/// Whether lifelab has a function of that name, which changes no board.
pub fn only_reads(name: &str) -> bool {
    named(name).next().is_some() && named(name).all(|function| function.role != Role::Changes)
}
