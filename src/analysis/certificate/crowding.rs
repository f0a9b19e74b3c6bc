//! The condition that every proof of growth rests on: wherever regions overlap, they share a velocity.
//!
//! Round such a place everything is a copy of what was there a lap earlier, moved at that velocity.

use super::motion::Motion;
use super::region::{FOREVER, Region, last_overlap};
use crate::analysis::cells::Velocity;
use crate::base::geometry::Coord;

/// The time from which the regions that cover any one point have a velocity in common; `None` if there is
/// no such time. Each region is first widened by `margin`, and by a lap of each motion.
pub fn uncrowded_from(regions: &[Region], motions: &[Motion], margin: Coord) -> Option<u64> {
    let widened = Vec::from_iter(regions.iter().map(|region| region.swept(motions).padded(margin)));
    let mut from = 0;
    for region in &widened {
        search(&mut vec![region], &region.velocities, &widened, &mut from)?;
    }
    u64::try_from(from).ok()
}

/// The `chosen` regions overlap, and all have the velocities in `common`. This adds regions until no velocity is
/// shared, and moves `from` past the last time at which such a set overlaps. It is `None` if one overlaps for ever.
///
/// Each such set has a region that lacks the first common velocity, so only those are tried next.
fn search<'a>(
    chosen: &mut Vec<&'a Region>,
    common: &[Velocity],
    regions: &'a [Region],
    from: &mut Coord,
) -> Option<()> {
    for region in
        regions.iter().filter(|region| common.first().is_some_and(|&first| !region.has(first)))
    {
        chosen.push(region);
        if let Some(last) = last_overlap(chosen).filter(|last| last >= from) {
            let left =
                Vec::from_iter(common.iter().copied().filter(|&velocity| region.has(velocity)));
            match last {
                _ if !left.is_empty() => search(chosen, &left, regions, from)?,
                FOREVER => return None,
                _ => *from = last + 1,
            }
        }
        chosen.pop();
    }
    Some(())
}
