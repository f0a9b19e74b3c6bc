//! What the dialog for a report asks besides the file: which topologies to compare, and from when.

use std::path::PathBuf;
use std::sync::Arc;

use super::form::OptionRow;
use crate::base::english;
use crate::session::{Snapshot, Stage};
use crate::topology::Topology;
use crate::window::action::ReportOrder;

pub struct ReportOptions {
    snapshot: Arc<Snapshot>,
    topologies: Vec<TopologyOption>,
    /// The start, and any later edit by hand, each with its label.
    stages: Vec<(Stage, String)>,
    stage: Stage,
}

struct TopologyOption {
    label: String,
    /// `None` is the board's own, which may have a twist or a shift that its name does not tell.
    other: Option<Topology>,
    is_on: bool,
}

impl ReportOptions {
    /// At first the board's own topology is chosen, and the report begins at the start. If the start is empty, it
    /// begins at the last edit.
    pub fn new(snapshot: &Arc<Snapshot>) -> Self {
        let Snapshot { board, past, .. } = &**snapshot;
        let own = board.space().tube().is_none().then(|| board.topology());
        let is_oblong = board.grid().is_some_and(|grid| grid.size.rows != grid.size.cols);
        let named =
            Topology::ALL.into_iter().filter(|&each| each != Topology::Sphere || !is_oblong);
        let option = |topology: Option<Topology>| TopologyOption {
            label: topology.map_or("As it is".to_owned(), |each| english::capitalized(each.name())),
            other: topology.filter(|_| topology != own),
            is_on: topology == own,
        };
        let topologies = own.is_none().then_some(None).into_iter().chain(named.map(Some));

        let mut stages = vec![(Stage::Start, "From the start".to_owned())];
        if past.stage_of_drawing() == Stage::LastEdit {
            let generation = english::grouped(past.generation_at(Stage::LastEdit, board));
            stages.push((Stage::LastEdit, format!("From your edit at {generation}")));
        }
        let stage = if past.has_empty_start() { stages[stages.len() - 1].0 } else { Stage::Start };
        Self {
            snapshot: Arc::clone(snapshot),
            topologies: topologies.map(option).collect(),
            stages,
            stage,
        }
    }

    /// The topologies, and then the stages if there is a choice.
    pub fn rows(&self) -> Vec<OptionRow> {
        let topologies = self.topologies.iter().map(|option| (option.label.clone(), option.is_on));
        let stages = self.stages.iter().map(|(stage, label)| (label.clone(), *stage == self.stage));
        let stages = (self.stages.len() > 1).then(|| stages.collect());
        [topologies.collect()].into_iter().chain(stages).collect()
    }

    pub fn choose(&mut self, row: usize, index: usize) {
        match row {
            0 => self.topologies[index].is_on ^= true,
            _ => self.stage = self.stages[index].0,
        }
    }

    /// `None` if no topology is chosen.
    pub fn order(&self, path: PathBuf, author: String) -> Option<ReportOrder> {
        let chosen = self.topologies.iter().filter(|option| option.is_on);
        let topologies = Vec::from_iter(chosen.map(|option| option.other));
        (!topologies.is_empty()).then_some(ReportOrder {
            snapshot: Arc::clone(&self.snapshot),
            path,
            stage: self.stage,
            topologies,
            author,
        })
    }
}
