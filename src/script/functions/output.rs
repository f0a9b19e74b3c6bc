//! Pictures, charts and tables.

use std::path::PathBuf;

use crate::disk;
use crate::error::{Result, error};
use crate::format::Format;
use crate::render::{self, text};
use crate::report;
use crate::script::bind::functions;
use crate::script::data::{ChartData, Rows};
use crate::script::lab::{Free, Reads};

/// The most cells that `show` spells out one by one into a pipe.
const LARGEST_LISTING: i128 = 1 << 26;

functions!(
    /// Draws the board to fit the terminal; into a pipe, as rows of `-` and `*`. More than two states
    /// are shown by colour, or else by their letters in RLE: `.` for 0, `A` for 1, and so on.
    /// ```
    /// load("plus");
    /// step(10);
    /// show();
    /// ```
    fn show(this: Reads) -> Result<()> {
        let board = this.board();
        let console = &this.console;
        let area = board.extent();
        let (columns, lines) = console.size();
        let picture = if console.out.is_terminal {
            let area = area.padded(1).intersection(board.space().rect());
            let room = lines.saturating_sub(if console.out.has_color { 2 } else { 4 });
            let rows = room * text::rows_per_line(board.rule(), console.out.has_color);
            let part = text::busy_rows(&board, rows).filter(|part| part.cols < columns as i128);
            if let Some(part) = part {
                console.notice(&format!(
                    "rows {} to {}; the others are empty",
                    part.top,
                    part.bottom() - 1
                ));
            }
            let area = part.unwrap_or(area);
            text::fitted(&board, area, columns, lines.saturating_sub(2), console.out.has_color)
        } else if area.rows * area.cols > LARGEST_LISTING {
            text::marks(&board, area, 256, 256)
        } else if board.rule().states() > 2 {
            text::marks(&board, area, usize::MAX, usize::MAX)
        } else {
            return this.write(&Format::Life.to_text(&board, this.control())?);
        };
        console.write(&(picture.lines.join("\n") + "\n"))?;
        if let Some(note) = picture.scale_note() {
            console.notice(&note);
        }
        Ok(())
    }

    /// Draws a line chart in the terminal, or saves it as SVG. A series is an array of numbers or of
    /// `[x, y]` pairs; a map holds several, by name.
    /// ```
    /// plot(pattern("r_pentomino").history(1200));
    /// plot(#{fish: board("fish").history(150), plus: board("plus").history(150)}, "two.svg");
    /// ```
    fn plot(lab: Free, series: ChartData, path: Option<PathBuf>) -> Result<()> {
        let chart = series.chart(lab.control())?;
        let (columns, lines) = lab.console.size();
        match path {
            None => lab.write(&chart.text(
                columns.min(120),
                lines.saturating_sub(8).clamp(4, 16),
                lab.console.out.has_color,
                lab.control(),
            )?),
            Some(path) if disk::extension(&path) == "svg" => {
                disk::save_bytes(&path, chart.svg(800, 450, lab.control())?.as_bytes())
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
    fn save_table(
        lab: Free,
        rows: Rows,
        path: PathBuf,
        columns: Option<Vec<String>>,
    ) -> Result<()> {
        report::save_table(&rows.table(columns, lab.control())?, &path, lab.control())
    }
);
