//! Pattern files. Each format has a module that reads it and, where lifelab saves it, writes it.

mod apgcode;
mod archive;
mod builtin;
mod caption;
mod coordinates;
mod dblife;
pub mod fuzzing;
mod golly;
mod grid;
mod inline_rule;
mod kind;
mod life105;
mod life106;
mod list;
mod macrocell;
mod mcell;
mod netpbm;
mod open;
mod output;
mod pattern;
mod placing;
mod png;
#[cfg(test)]
mod posted_tests;
mod preamble;
mod printout;
#[cfg(test)]
mod quirk_tests;
mod reading;
mod rle;
mod save;
mod several;
#[cfg(test)]
mod state_tests;
#[cfg(test)]
mod tests;
mod undecoded;
mod write_back;

pub use apgcode::{is_apgcode, stated_period};
pub use builtin::{BUILTINS, Builtin};
pub use grid::is_symbol as is_cell_symbol;
pub use inline_rule::file_name as rule_file_name;
pub use kind::Format;
pub use list::open_all;
pub use pattern::Pattern;
pub use placing::Choices;
pub use printout::interpret;
pub use reading::Reading;
pub use save::{plain_rle, save};
pub use write_back::losses;
