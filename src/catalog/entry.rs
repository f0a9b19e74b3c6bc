//! What the catalog knows of one pattern.

use crate::base::english;
use crate::rule::Rule;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Category {
    StillLife,
    Oscillator,
    Spaceship,
    /// Several objects with one name, such as the traffic light. Analysis counts its parts.
    Constellation,
    Methuselah,
    Gun,
    /// Rakes too.
    Puffer,
    Replicator,
    /// The code of these two is that of their circuit, and the cells may have an input too.
    Reflector,
    Conduit,
}

impl Category {
    pub const ALL: [Self; 10] = [
        Self::StillLife,
        Self::Oscillator,
        Self::Spaceship,
        Self::Constellation,
        Self::Methuselah,
        Self::Gun,
        Self::Puffer,
        Self::Replicator,
        Self::Reflector,
        Self::Conduit,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::StillLife => "still life",
            Self::Oscillator => "oscillator",
            Self::Spaceship => "spaceship",
            Self::Constellation => "constellation",
            Self::Methuselah => "methuselah",
            Self::Gun => "gun",
            Self::Puffer => "puffer",
            Self::Replicator => "replicator",
            Self::Reflector => "reflector",
            Self::Conduit => "conduit",
        }
    }

    pub(super) fn named(name: &str) -> Option<Self> {
        let folded = english::folded(name);
        Self::ALL.into_iter().find(|category| english::folded(category.name()) == folded)
    }
}

#[derive(Debug)]
pub struct Entry {
    pub rule: Rule,
    pub category: Category,
    /// As it stands within a sentence.
    pub name: &'static str,
    /// `None` if the name cannot follow a number, as "killer toads" and "104P25" cannot.
    pub(super) plural: Option<&'static str>,
    /// Separated by commas.
    pub(super) aliases: &'static str,
    /// Catagolue's code: an apgcode, or for a gun or a puffer one that starts with `yl`.
    pub code: Option<&'static str>,
    /// The cells, unless the code or a built-in file has them.
    pub rle: Option<&'static str>,
    /// What tells a gun or a puffer from others with the same code.
    pub fingerprint: Option<&'static str>,
}

impl Entry {
    /// Its name, and then the others that it is known by.
    pub fn names(&self) -> impl Iterator<Item = &'static str> {
        std::iter::once(self.name).chain(self.aliases.split_terminator(", "))
    }
}
