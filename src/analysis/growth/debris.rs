//! Giving a puffer the debris that it has left behind, but that is still changing.
//!
//! Such debris no longer affects the puffer, so it comes apart from it. But only the two together grow steadily.

use super::course::Course;
use super::groups::Group;
use crate::analysis::cells::{World, found_in};
use crate::analysis::effort::Metered;
use crate::analysis::work::{Guess, Work, optional};

/// Debris is taken to settle within this many generations, or a few laps if that is longer.
const TIME_TO_SETTLE: u64 = 4096;

/// Joins each group that turns into ash to the one that makes its like. None of them is steady by itself,
/// and none has a longer lap than `lap`. If there is no debris, or some has no maker, they all become one group.
pub fn return_to_makers(
    groups: Vec<Group>,
    lap: u64,
    world: &World,
    work: &mut Work,
) -> Guess<Vec<Group>> {
    let time = TIME_TO_SETTLE.max(4 * lap).next_multiple_of(2);
    let (mut debris, mut makers, mut runs) = (Vec::new(), Vec::new(), Vec::new());
    for group in groups {
        let mut run = Metered::new(&world.board(&group.cells, work.control)?);
        if Group::new(work.cells_at(&mut run, time)?, world, work)?.bodies.is_some() {
            debris.push(group);
        } else {
            makers.push(vec![group]);
            runs.push(run);
        }
    }
    for (maker, run) in makers.iter_mut().zip(runs) {
        if debris.is_empty() {
            break;
        }
        let Some(course) = optional(Course::of(run.board(), 4 * lap + 200, &[lap], work))? else {
            continue;
        };
        for motion in course.motions {
            let time = time.next_multiple_of(motion.lap);
            let (later, shift) =
                (work.cells_at(&mut run.clone(), time)?, motion.velocity.shift(time));
            maker.extend(debris.extract_if(.., |piece| {
                found_in(&piece.cells, shift, &later).all(|is_found| is_found)
            }));
        }
    }
    if !debris.is_empty() || makers.iter().all(|maker| maker.len() == 1) {
        makers = vec![makers.into_iter().flatten().chain(debris).collect()];
    }
    makers.into_iter().map(|maker| Group::joined(maker, world, work)).collect()
}
