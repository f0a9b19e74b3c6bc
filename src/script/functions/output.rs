//! Pictures, charts and tables.

use std::path::PathBuf;

use crate::disk;
use crate::error::{Result, error};
use crate::format::Format;
use crate::render::{self, Chart, text};
use crate::script::bind::functions;
use crate::script::data::Rows;
use crate::script::lab::{Free, Reads};

/// The most cells that `show` spells out one by one into a pipe.
const LARGEST_LISTING: i128 = 1 << 26;

functions!(
    /// Draws the board to fit the terminal; into a pipe, as rows of `-` and `*`.
    /// ```
    /// load("plus");
    /// step(10);
    /// show();
    /// ```
    fn show(this: Reads) -> Result<()> {
        let (board, console) = (this.board(), &this.console);
        let (area, (columns, lines)) = (board.extent(), console.size());
        let picture = if console.out.is_terminal {
            let area = area.padded(board.grid().is_none().into());
            let room = lines.saturating_sub(if console.out.has_color { 2 } else { 4 });
            let part = text::busy_rows(&board, 2 * room).filter(|part| part.cols < columns as i128);
            part.iter().for_each(|part| {
                console.notice(&format!(
                    "rows {} to {}; the others are empty",
                    part.top,
                    part.bottom() - 1
                ))
            });
            let area = part.unwrap_or(area);
            text::half_blocks(&board, area, columns, lines.saturating_sub(2), console.out.has_color)
        } else if area.rows * area.cols > LARGEST_LISTING {
            text::marks(&board, area, 256, 256)
        } else {
            return console.write(&Format::Life.to_text(&board, this.control())?);
        };
        console.write(&(picture.lines.join("\n") + "\n"))?;
        picture.scale_note().iter().for_each(|note| console.notice(note));
        Ok(())
    }

    /// Draws a line chart in the terminal, or saves it as SVG. A series is an array of numbers or of
    /// `[x, y]` pairs; a map holds several, by name.
    /// ```
    /// plot(pattern("r_pentomino").history(1200));
    /// plot(#{fish: board("fish").history(150), plus: board("plus").history(150)}, "two.svg");
    /// ```
    fn plot(lab: Free, series: Chart, path: Option<PathBuf>) -> Result<()> {
        let (columns, lines) = lab.console.size();
        match path {
            None => lab.console.write(&series.text(
                columns.min(120),
                lines.saturating_sub(8).clamp(4, 16),
                lab.console.out.has_color,
            )),
            Some(path) if disk::extension(&path) == "svg" => {
                disk::save_bytes(&path, series.svg(800, 450)?.as_bytes())
            }
            Some(path) => {
                Err(error!("a chart is saved as SVG, so its name must end in .svg").in_file(&path))
            }
        }
    }

    /// Saves an animation of this generation and the next ones. The board does not change.
    /// ```
    /// pattern("pulsar").save_gif("pulsar.gif", 2);
    /// ```
    fn save_gif(this: Reads, path: PathBuf, generations: u64) -> Result<()> {
        render::save_gif(&this.board(), generations, &path, this.control())
    }

    /// Saves an array of maps as `.csv`, `.json`, `.md` or `.html`. The columns are all the keys in
    /// alphabetical order, unless `columns` chooses and orders them.
    /// ```
    /// save_table(soups(#{count: 10}), "soups.csv", ["seed", "settled_at"]);
    /// ```
    fn save_table(_: Free, rows: Rows, path: PathBuf, columns: Option<Vec<String>>) -> Result<()> {
        rows.into_table(columns)?.save(&path)
    }
);
