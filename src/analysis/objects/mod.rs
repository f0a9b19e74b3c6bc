//! Still lifes, oscillators and ships: their phases, their places, their parts and their names.

mod apgcode;
pub mod body;
mod cell_map;
mod circuits;
mod identify;
mod islands;
mod orbit;
mod partition;
mod returning;
mod shape;
mod species;
mod tally;

pub use self::apgcode::canonical;
pub use self::body::{Body, common_period};
pub use self::circuits::with_circuits;
pub use self::identify::{WIDEST_GAP, in_one_piece, objects_in, objects_on_grid, unwrapped};
pub use self::islands::Islands;
pub use self::orbit::{Orbit, Trial};
pub use self::returning::{first_return, shift_between};
pub use self::shape::{Corners, Shape};
pub use self::species::{Names, Part, Species};
pub use self::tally::{Object, tally};
