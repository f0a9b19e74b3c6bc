//! A search that is stopped again and again must end as one that never was.

use std::time::Duration;

use super::ships::Case;
use crate::base::control::Control;
use crate::base::error::Result;
use crate::base::geometry::{Cell, Size};
use crate::board::Board;
use crate::search::{PeriodicQuery, ShipQuery, search, search_ships};

fn cells(boards: Vec<Board>) -> Vec<Vec<Cell>> {
    boards.iter().map(|board| board.live_cells(&Control::unlimited()).unwrap()).collect()
}

/// Each run is a little longer than the last, so that the search ends on any machine.
fn in_short_runs(search: impl Fn(&Control) -> Result<Vec<Board>>) -> Vec<Vec<Cell>> {
    let run = |number: u64| {
        Control::unlimited().within(Some(Duration::from_millis(2 * number)), &search).unwrap()
    };
    let (runs, found) = (1..).find_map(|number| Some((number, run(number)?))).unwrap();
    assert!(runs > 2, "it was hardly stopped");
    cells(found)
}

#[test]
fn a_search_for_ships_goes_on_from_its_checkpoint() {
    for (case, count) in
        [(Case::in_life("D2_+2", 12, 3, 1), 2), (Case::in_life("D2_+2", 12, 7, 2), 0)]
    {
        let folder = tempfile::tempdir().unwrap();
        let whole = cells(search_ships(&case.query(2), &mut None, &Control::unlimited()).unwrap());
        let query =
            ShipQuery { checkpoint: Some(folder.path().join("ships.json")), ..case.query(2) };
        assert_eq!(in_short_runs(|control| search_ships(&query, &mut None, control)), whole);
        assert_eq!(whole.len(), count);
    }
}

#[test]
fn a_search_in_a_box_goes_on_from_its_checkpoint() {
    for (period, count) in [(2, u64::MAX), (2, 700), (3, 1)] {
        let folder = tempfile::tempdir().unwrap();
        let query = PeriodicQuery {
            period,
            count,
            ..PeriodicQuery::new(Size { rows: 6, cols: if period == 2 { 6 } else { 7 } })
        };
        let whole = cells(search(&query, &Control::unlimited()).unwrap());
        let query = PeriodicQuery { checkpoint: Some(folder.path().join("box.json")), ..query };
        assert_eq!(in_short_runs(|control| search(&query, control)), whole);
    }
}
