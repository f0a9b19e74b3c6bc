//! Pictures, charts and tables.

use std::path::PathBuf;

use rhai::Map;
use unicode_width::UnicodeWidthStr;

use crate::base::disk;
use crate::base::error::{Result, bail};
use crate::format::Format;
use crate::render::{self, Animation, Chart, Figure, Look, Room, Theme, listing, text};
use crate::report;
use crate::script::bind::functions;
use crate::script::lab::{Free, Lab, Reads};
use crate::script::values::convert::read;
use crate::script::values::data::{ChartData, Rows};
use crate::script::values::options;
use crate::script::values::pictures::PictureOptions;

/// The most cells that `show` spells out one by one into a pipe.
const LARGEST_LISTING: i128 = 1 << 26;

functions!(
    /// Draws the board to fit the terminal; a small one, and any into a pipe, as rows of `-` and `*`.
    /// More than two states are shown by colour, or else by their letters in RLE: `.` for 0, `A` for 1, and so on.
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
        let picture = if console.out.is_terminal && text::small_grid(&board).is_some() {
            text::marks(&board, area, usize::MAX, usize::MAX)
        } else if console.out.is_terminal {
            let area = area.padded(1).intersection(board.space().rect());
            let room = lines.saturating_sub(if console.out.has_color { 2 } else { 4 });
            let rows = room * text::rows_per_line(&board.rule(), console.out.has_color);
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

    /// Prints the whole grid with a character for every cell. `alive` and `dead` choose the characters, and
    /// `indices: true` numbers the rows and columns.
    /// ```
    /// board("glider").show(#{alive: "#", dead: ".", indices: true});
    /// ```
    fn show(this: Reads, options: Map) -> Result<()> {
        let board = this.board();
        let (mut marks, mut has_indices) = (text::state_marks(&board.rule()), false);
        for (name, value) in &options {
            match name.as_str() {
                "alive" => marks[1..].fill(options::symbol(value, name)?),
                "dead" => marks[0] = options::symbol(value, name)?,
                "indices" => has_indices = read(Some(value), name)?,
                _ => return Err(options::unknown("show", name)),
            }
        }
        // Below a ruler the columns must line up. Without one the marks are printed just as they are given.
        let width = marks.iter().map(|mark| mark.width()).max().unwrap_or(0).max(1);
        for mark in marks.iter_mut().filter(|_| has_indices) {
            *mark += &" ".repeat(width - mark.width());
        }
        let area = board.extent();
        if area.rows.saturating_mul(area.cols).saturating_mul(width as i128) > LARGEST_LISTING {
            bail!(
                "{}×{} cells are too many to print one by one; show a `cropped` part",
                area.rows,
                area.cols
            );
        }
        let lines =
            listing::lines(area, has_indices, |cell| &*marks[usize::from(board.state(cell))]);
        this.print(&lines.join("\n"))
    }

    /// Draws a line chart in the terminal, or saves it as SVG or PNG. A series is an array of numbers,
    /// of `[x, y]` pairs, or of `[x, y, error]` for error bars; a map holds several, by name.
    /// ```
    /// plot(pattern("r_pentomino").history(1200));
    /// plot(#{fish: board("fish").history(150), plus: board("plus").history(150)}, "two.svg");
    /// ```
    fn plot(lab: Free, series: ChartData, path: Option<PathBuf>) -> Result<()> {
        let chart = series.chart(None, lab.control())?;
        match path {
            Some(path) => lab.noting(|notices| chart.save(&path, lab.control(), notices)),
            None => print_chart(&chart, &lab),
        }
    }

    /// Saves a chart with the options title, x_label, y_label, log_x, log_y and kind: "line", "scatter"
    /// or "histogram". A histogram counts plain numbers. `bins` sets the number of its bars, which
    /// otherwise begin and end at round numbers.
    /// ```
    /// let lifespans = soups(#{count: 50}).map(|soup| soup.settled_at);
    /// plot(lifespans, "lifespans.png", #{kind: "histogram", x_label: "generations", y_label: "soups"});
    /// ```
    fn plot(lab: Free, series: ChartData, path: PathBuf, options: Map) -> Result<()> {
        let chart = series.chart(Some(options), lab.control())?;
        lab.noting(|notices| chart.save(&path, lab.control(), notices))
    }

    /// The same in the terminal.
    /// ```
    /// plot([[1, 10], [10, 200], [100, 3000]], #{log_x: true, log_y: true});
    /// ```
    fn plot(lab: Free, series: ChartData, options: Map) -> Result<()> {
        print_chart(&series.chart(Some(options), lab.control())?, &lab)
    }

    /// Saves an animation of this generation and the next ones. The board does not change. The options
    /// are those of a picture for `save`, and `delay`: the milliseconds for each frame, 100 by default.
    /// ```
    /// pattern("pulsar").save_gif("pulsar.gif", 2, #{delay: 500, theme: "light"});
    /// ```
    fn save_gif(this: Reads, path: PathBuf, generations: u64, options: Option<Map>) -> Result<()> {
        let PictureOptions { look, delay, .. } =
            PictureOptions::read("save_gif", &options.unwrap_or_default(), Theme::Dark)?;
        let (board, animation, control) =
            (this.board(), Animation { generations, delay }, this.control());
        if look == (Look { theme: Theme::Dark, ..Look::default() }) {
            return render::save_gif(&board, animation, &path, control);
        }
        let figure = Figure::of_run(&board, generations, look, Room::FILE, control)?;
        this.noting(|notices| figure.save_gif(animation, &path, control, notices))
    }

    /// Saves an array of maps as `.csv`, `.json`, `.md` or `.html`. The columns are all the keys in
    /// alphabetical order, unless `columns` chooses and orders them. CSV and JSON keep every digit, and the
    /// others round as `print_table` does. "-" prints CSV.
    /// ```
    /// save_table(soups(#{count: 10}), "soups.csv", ["seed", "settled_at"]);
    /// ```
    fn save_table(
        lab: Free,
        rows: Rows,
        path: PathBuf,
        columns: Option<Vec<String>>,
    ) -> Result<()> {
        let table = rows.table(columns, lab.control())?;
        match disk::is_standard_stream(&path) {
            true => lab.write(&report::table_as_csv(&table, lab.control())?),
            false => report::save_table(&table, &path, lab.control()),
        }
    }

    /// Prints an array of maps in columns, which are chosen as for `save_table`. A number with more than six
    /// digits is rounded to four, or to a whole number, and a column has the same decimals throughout.
    /// ```
    /// print_table([#{density: 0.1 + 0.2, mean: 698.62 / 3}]);  // prints: 0.3  232.9
    /// ```
    fn print_table(lab: Free, rows: Rows, columns: Option<Vec<String>>) -> Result<()> {
        lab.write(&report::table_as_text(&rows.table(columns, lab.control())?, lab.control())?)
    }
);

fn print_chart(chart: &Chart, lab: &Lab) -> Result<()> {
    let (columns, lines) = lab.console.size();
    let (columns, lines) = (columns.min(120), lines.saturating_sub(8).clamp(4, 16));
    lab.write(&chart.text(columns, lines, lab.console.out.has_color, lab.control())?)
}
