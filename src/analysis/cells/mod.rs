//! Lists of cells, and the ways of grouping them that every part of the analysis uses.

mod clusters;
mod list;
mod overlap;
mod stepping;
mod union_find;
mod velocity;
mod world;

pub use self::clusters::{Clusters, clusters, clusters_across_seams, clusters_in, clusters_within};
pub use self::list::{
    LiveCell, at_origin, found_in, live_cells_at, moved, places, top_left, turned, without,
};
pub use self::overlap::for_each_near_pair;
pub use self::stepping::Stepping;
pub use self::union_find::UnionFind;
pub use self::velocity::{Offset, Velocity};
pub use self::world::{World, cells_of, layers_of};
