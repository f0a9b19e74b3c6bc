//! What the Report button saves.

use crate::analysis::DEFAULT_LIMIT;
use crate::base::control::Control;
use crate::base::error::Result;
use crate::board::Notices;
use crate::report::{self, Item, Observation, Report};
use crate::session::{self, Snapshot};
use crate::window::action::ReportOrder;

/// The same as `lifelab report` writes. It says so if the board has been played or drawn on.
pub fn save_report(order: ReportOrder, control: &Control) -> Result<Notices> {
    let ReportOrder { snapshot, path, stage, topologies, author } = order;
    let (Snapshot { board, past, .. }, mut notices) = (&*snapshot, Notices::new());
    let start = past.board_at_stage(stage, board, control, &mut notices)?;
    let edited = if past.differs_from_source(stage) { " (edited)" } else { "" };
    let label = format!("{}{edited}", past.document.title());

    let mut report = Report::new("Life test report".to_owned());
    report.author = Some(author).filter(|author| !author.is_empty());
    for topology in topologies {
        let start = match topology {
            Some(topology) => session::on_topology(&start, topology, control)?,
            None => start.clone(),
        };
        let observation = Observation::new(label.clone(), start, DEFAULT_LIMIT, control)?;
        let observation = past.noted_in(observation, board);
        report.add(Item::Observation(Box::new(observation)), control)?;
    }
    report::save_report(&report, &path, control, &mut notices).map(|()| notices)
}
