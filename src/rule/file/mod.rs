//! Golly's `.rule` files, with a file for each kind of section.

mod appearance;
mod layout;
mod sections;
mod table;
mod tree;

use super::description::{Description, OwnedLaw};
use super::lattice::Lattice;
use crate::control::Control;
use crate::error::{Result, bail, error};
use crate::text::Text;

/// Whether the file says what its rule computes. Some give only colours or icons.
pub fn has_law(text: &str) -> bool {
    sections::find(Text(text), &["@TABLE", "@TREE"]).is_some()
}

pub fn read(name: &str, text: &str, control: &Control) -> Result<Description> {
    let text = Text(text);
    let Some(section) = sections::find(text, &["@TABLE", "@TREE"]) else {
        bail!("a rule file needs a @TABLE or a @TREE section")
    };
    let (tree, lattice) = match section.heading {
        "@TABLE" => table::read(section, control)?,
        _ => (tree::read(section, control)?, Lattice::Square),
    };
    if tree.next(&[0; 9]) != 0 {
        let cause = error!("a rule file in which empty space comes alive is not supported");
        return Err(text.blame(section.heading, cause));
    }
    let appearance = appearance::read(text, tree.states());
    let mut description = Description::new(name.to_owned(), lattice, OwnedLaw::Tree(tree));
    description.appearance = appearance;
    Ok(description)
}
