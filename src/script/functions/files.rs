//! Loading and saving.

use std::path::{Path, PathBuf, is_separator};

use rhai::Map;

use super::making::reading;
use crate::base::disk;
use crate::base::disk::glob;
use crate::base::error::{Result, bail};
use crate::board::Caption;
use crate::catalog;
use crate::format::{BUILTINS, Builtin, Format, plain_rle};
use crate::render::{Room, Theme};
use crate::script::bind::functions;
use crate::script::lab::{Changes, Free, Reads};
use crate::script::values::convert::{Source, read};
use crate::script::values::options;
use crate::script::values::pictures::PictureOptions;
use crate::session::{Losses, saving};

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
        this.change(|board, control, notices| match source {
            Source::Named(name) => board.open(&name, control, notices),
            Source::Value(value) => {
                board.load_board(*value, None, notices);
                Ok(())
            }
        })
    }

    /// Loads a file in the way that the options say. `alive` and `dead` are the characters or the
    /// words for its cells. `coordinates: "row col"` or `"x y"` reads a list of pairs. With `fit: true`
    /// the board is just as large as the grid in the text. `rule` takes the place of any that the file states.
    /// ```
    /// write_text("out.txt", "D A D\nD A A\n");
    /// load("out.txt", #{alive: "A", dead: "D", fit: true});
    /// assert_eq([rows(), cols(), population()], [2, 3, 3]);
    /// ```
    fn load(this: Changes, source: String, options: Map) -> Result<()> {
        let pattern = reading(&this, "load", &options)?.open(&source, this.control())?;
        this.change(|board, control, notices| board.load(pattern, control, notices))
    }

    /// Saves in the format that the extension names: `.life`, `.rle`, `.cells`, `.lif` or `.mc`,
    /// each also with `.gz`; or a picture as `.png` or `.svg`. RLE and macrocell keep everything.
    /// A name without an extension gets `.life` for Life on 50×50, and otherwise `.rle`; "-" prints RLE.
    /// If it fails, any old file stays whole. Saving over the file that the board came from keeps that
    /// file's comments, and is refused if anything else in it would be lost.
    /// ```
    /// load("fish");
    /// save("fish.rle");
    /// assert(board("fish.rle") == current());
    /// ```
    fn save(this: Reads, path: PathBuf) -> Result<()> {
        save_board(&this, &path, Losses::Refuse)
    }

    /// Saves a picture as `.png` or `.svg`, with these options: theme ("light" or "dark"), cell_size (in
    /// pixels), grid, indices, caption, region (`[row, col, rows, cols]`, or what `bounds` gives) and
    /// generations, a list that is counted from the present one and gives a strip.
    /// For a pattern file the only option is `force: true`, which saves over the board's own file
    /// even if something in it is lost.
    /// ```
    /// pattern("glider").save("glider.png", #{theme: "light", indices: true, generations: [0, 1, 2]});
    /// ```
    fn save(this: Reads, path: PathBuf, options: Map) -> Result<()> {
        let mut options = options;
        let is_forced =
            options.remove("force").map(|value| read(Some(&value), "force")).transpose()?;
        if options.is_empty() {
            let losses = if is_forced == Some(true) { Losses::Accept } else { Losses::Refuse };
            return save_board(&this, &path, losses);
        }
        // Each format keeps the theme that it has without options.
        let theme = if disk::extension(&path) == "svg" { Theme::Light } else { Theme::Dark };
        let options = PictureOptions::read("save", &options, theme)?;
        let figure = options.figure(&this.board(), Room::FILE, this.control())?;
        this.noting(|notices| figure.save(&path, this.control(), notices))
    }

    /// What `save` would write, in the format "life", "rle", "cells", "lif" or "mc". With `plain: true`,
    /// RLE is as one posts it on a forum: on the plane it has no position and none of lifelab's own lines.
    /// ```
    /// assert_eq(pattern("blinker").to_text("life"), "***\n");
    /// assert_eq(parse("3o!").to_text("rle", #{plain: true}), "x = 3, y = 1, rule = B3/S23\n3o!\n");
    /// ```
    fn to_text(this: Reads, format: String, options: Option<Map>) -> Result<String> {
        let mut is_plain = false;
        for (name, value) in &options.unwrap_or_default() {
            match name.as_str() {
                "plain" => is_plain = read(Some(value), name)?,
                _ => return Err(options::unknown("to_text", name)),
            }
        }
        match format.parse()? {
            Format::Rle if is_plain => plain_rle(&this.board(), this.control()),
            _ if is_plain => bail!("the option `plain` is only for \"rle\""),
            format => format.to_text(&this.board(), this.control()),
        }
    }

    /// The name that the pattern's file gave it, or "".
    /// ```
    /// assert_eq(parse("#N Row\n3o!").name(), "Row");
    /// ```
    fn name(this: Reads) -> Result<String> {
        Ok(this.look(|board| board.caption().name.unwrap_or_default()))
    }

    /// Names the pattern. RLE, macrocell and plaintext files keep the name.
    /// ```
    /// set_name("My first ship");
    /// assert(to_text("rle").contains("#N My first ship"));
    /// ```
    fn set_name(this: Changes, name: String) -> Result<()> {
        let name = Some(name).filter(|name| !name.is_empty());
        this.change(|board, _, _| {
            board.set_caption(Caption { name, ..board.present().caption() });
            Ok(())
        })
    }

    /// The lines of comment in the pattern's file.
    /// ```
    /// assert_eq(parse("#C It blinks.\n3o!").comments(), ["It blinks."]);
    /// ```
    fn comments(this: Reads) -> Result<Vec<String>> {
        Ok(this.look(|board| board.caption().comments))
    }

    /// Replaces the comments. The files that keep a name keep these too.
    /// ```
    /// set_comments(comments() + ["Found in soup 42."]);
    /// ```
    fn set_comments(this: Changes, lines: Vec<String>) -> Result<()> {
        this.change(|board, _, _| {
            board.set_caption(Caption { comments: lines, ..board.present().caption() });
            Ok(())
        })
    }

    /// The names of thirty built-in patterns to begin with.
    /// ```
    /// assert("gosper_gun" in patterns());
    /// ```
    fn patterns(_: Free) -> Result<Vec<String>> {
        Ok(BUILTINS.iter().map(|builtin| builtin.name().to_owned()).collect())
    }

    /// The names of all built-in patterns of a kind: "still life", "oscillator", "spaceship",
    /// "constellation", "methuselah", "gun", "puffer", "replicator", "reflector" or "conduit".
    /// The kind "catalyst" lists the still lifes that are usually tried as catalysts.
    /// ```
    /// assert("weekender" in patterns("spaceship"));
    /// assert("eater 2" in patterns("catalyst"));
    /// ```
    fn patterns(_: Free, kind: String) -> Result<Vec<String>> {
        Ok(catalog::names_of_kind(&kind)?.into_iter().map(str::to_owned).collect())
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

/// The live board's document learns of the save.
fn save_board(this: &Reads, path: &Path, losses: Losses) -> Result<()> {
    if disk::is_standard_stream(path) {
        return this.print(Format::Rle.to_text(&this.board(), this.control())?.trim_end());
    }
    let is_folder = path.file_name().is_none() || path.to_string_lossy().ends_with(is_separator);
    let whole_name = (disk::extension(path).is_empty() && !is_folder)
        .then(|| path.with_extension(this.look(saving::usual_extension)));
    let path = whole_name.as_deref().unwrap_or(path);
    this.noting(|notices| {
        match this.is_live() {
            true => this.session.save(path, losses, notices)?,
            false => losses.save(&this.board(), path, this.control(), notices)?,
        }
        notices.extend(whole_name.is_some().then(|| {
            let (name, whole) = (path.with_extension("").display().to_string(), path.display());
            match Builtin::named(&name).is_some() || catalog::named(&name).is_some() {
                true => format!(
                    "saved as {whole}; load it by that name, because {name:?} is a built-in pattern"
                ),
                false => format!("saved as {whole}"),
            }
        }));
        Ok(())
    })
}
