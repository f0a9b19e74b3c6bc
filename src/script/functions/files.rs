//! Loading and saving.

use std::path::PathBuf;

use crate::error::Result;
use crate::format::{BUILTINS, Format};
use crate::script::bind::functions;
use crate::script::convert::Source;
use crate::script::glob;
use crate::script::lab::{Changes, Free, Reads};
use crate::{catalog, export};

functions!(
    /// Loads a file, a built-in pattern, an apgcode or a `Board`, and makes it the start.
    /// For size, topology and rule, what the source states wins; then what you have set;
    /// then the format's default. If it fails, nothing changes.
    /// ```
    /// set_topology("torus");
    /// load("glider");
    /// assert_eq([population(), topology()], [5, "torus"]);
    /// ```
    fn load(this: Changes, source: Source) -> Result<()> {
        this.change(|workspace, control, notices| match source {
            Source::Named(name) => workspace.open(&name, control, notices),
            Source::Value(board) => {
                workspace.load_board(*board, None, notices);
                Ok(())
            }
        })
    }

    /// Saves in the format that the extension names: `.life`, `.rle`, `.cells`, `.lif` or `.mc`,
    /// each also with `.gz`; or a picture as `.png` or `.svg`. RLE and macrocell keep everything.
    /// If it fails, any old file stays whole.
    /// ```
    /// load("fish");
    /// save("fish.rle");
    /// assert(board("fish.rle") == current());
    /// ```
    fn save(this: Reads, path: PathBuf) -> Result<()> {
        this.noting(|notices| match this.is_live() {
            true => this.session.save(&path, notices),
            false => export::save(&this.board(), &path, this.control(), notices),
        })
    }

    /// What `save` would write, in the format "life", "rle", "cells", "lif" or "mc".
    /// ```
    /// assert_eq(pattern("blinker").to_text("life"), "***\n");
    /// ```
    fn to_text(this: Reads, format: String) -> Result<String> {
        format.parse::<Format>()?.to_text(&this.board(), this.control())
    }

    /// The names of thirty built-in patterns to begin with.
    /// ```
    /// assert("gosper_gun" in patterns());
    /// ```
    fn patterns(_: Free) -> Result<Vec<String>> {
        Ok(BUILTINS.iter().map(|builtin| builtin.name().to_owned()).collect())
    }

    /// The names of all built-in patterns of a kind: "still life", "oscillator", "spaceship",
    /// "constellation", "methuselah", "gun", "puffer" or "replicator".
    /// ```
    /// assert("weekender" in patterns("spaceship"));
    /// ```
    fn patterns(_: Free, kind: String) -> Result<Vec<String>> {
        let category = kind.parse()?;
        let entries = catalog::entries().filter(|entry| entry.category == category);
        let mut names = Vec::from_iter(entries.map(|entry| entry.name.to_owned()));
        names.dedup();
        Ok(names)
    }

    /// The files that match, in order. `*` is any part of a name, and `**` any folders.
    /// `?` is any one character, and `[ab]` one of those; a name such as `h[1]` also matches itself.
    /// Hidden names match only if the dot is written.
    /// ```
    /// save("a.life");
    /// save("b.life");
    /// assert_eq(files("?.life"), ["a.life", "b.life"]);
    /// ```
    fn files(lab: Free, glob: String) -> Result<Vec<String>> {
        lab.noting(|notices| glob::files(&glob, lab.control(), notices))
    }
);
