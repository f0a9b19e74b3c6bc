//! Boards drawn with characters.

use std::fmt::Write;

use super::framing::rasterize;
use super::palette::shade;
use crate::board::Board;
use crate::engine::Raster;
use crate::geometry::{Coord, Rect};

/// A picture, and the side in cells of one of its dots.
pub struct Picture {
    pub lines: Vec<String>,
    pub cells_per_dot: u128,
}

impl Picture {
    fn new(raster: &Raster, lines: Vec<String>) -> Self {
        Self { lines, cells_per_dot: 1 << raster.scale }
    }

    /// Says the scale, unless it is full size.
    pub fn scale_note(&self) -> Option<String> {
        (self.cells_per_dot > 1).then(|| format!("each dot is {0}×{0} cells", self.cells_per_dot))
    }
}

/// Of a board that is a little taller than `rows`, that many rows which hold all its life, if any do.
/// They show more than the whole board would at half its size.
pub fn busy_rows(board: &Board, rows: usize) -> Option<Rect> {
    let (whole, rows) = (board.grid()?.size.rect(), rows as Coord);
    let bounds = (rows + 1..=2 * rows).contains(&whole.rows).then(|| board.bounds()).flatten()?;
    let top = (bounds.top - (rows - bounds.rows) / 2).clamp(0, whole.rows - rows);
    (bounds.rows <= rows).then_some(Rect { top, rows, ..whole })
}

/// Rows of `-` and `*`.
pub fn marks(board: &Board, area: Rect, columns: usize, lines: usize) -> Picture {
    let raster = rasterize(board, area, columns, lines);
    let row =
        |y| raster.densities(y).map(|density| if density > 0.0 { '*' } else { '-' }).collect();
    Picture::new(&raster, (0..raster.height).map(row).collect())
}

/// Two rows to a line, which makes cells square. In colour the background shows the extent; without,
/// a frame does, and takes two of the columns and lines.
pub fn half_blocks(
    board: &Board,
    area: Rect,
    columns: usize,
    lines: usize,
    color: bool,
) -> Picture {
    let frame = if color { 0 } else { 2 };
    let raster = rasterize(
        board,
        area,
        columns.saturating_sub(frame).max(1),
        2 * lines.saturating_sub(frame).max(1),
    );
    let shades = |y: usize| -> Vec<Option<usize>> {
        if y < raster.height {
            raster.densities(y).map(shade).map(Some).collect()
        } else {
            vec![None; raster.width]
        }
    };
    let pairs = (0..raster.height).step_by(2).map(|y| shades(y).into_iter().zip(shades(y + 1)));
    if color {
        return Picture::new(&raster, pairs.map(colored_line).collect());
    }
    let rule = "─".repeat(raster.width);
    let body = pairs.map(|pairs| format!("│{}│", String::from_iter(pairs.map(block))));
    Picture::new(
        &raster,
        [format!("┌{rule}┐")].into_iter().chain(body).chain([format!("└{rule}┘")]).collect(),
    )
}

fn block((upper, lower): (Option<usize>, Option<usize>)) -> char {
    [' ', '▄', '▀', '█'][2 * usize::from(upper > Some(0)) + usize::from(lower > Some(0))]
}

/// Live cells are the glyph and dead ones the background, so that the text alone still shows the pattern.
fn colored_line(pairs: impl Iterator<Item = (Option<usize>, Option<usize>)>) -> String {
    /// Of the 256 colours that nearly every terminal has.
    const DEAD: u8 = 235;
    const GREENS: [u8; 4] = [29, 36, 43, 86];
    let (mut line, mut current) = (String::new(), None);
    for pair @ (upper, lower) in pairs {
        let brightest = upper.max(lower).unwrap_or(0);
        let green = GREENS[(brightest.saturating_sub(7) / 2).min(3)];
        // Below an odd last row there is no board, so the terminal's own background shows.
        let (glyph, style) = match lower {
            None => ('▀', (if brightest > 0 { green } else { DEAD }, None)),
            Some(_) if brightest == 0 => (' ', (current.map_or(green, |(ink, _)| ink), Some(DEAD))),
            Some(_) => (block(pair), (green, Some(DEAD))),
        };
        if current.replace(style) != Some(style) {
            let ink = anstyle::Ansi256Color(style.0).on_default();
            write!(
                line,
                "{}",
                ink.bg_color(style.1.map(|dead| anstyle::Ansi256Color(dead).into()))
            )
            .ok();
        }
        line.push(glyph);
    }
    format!("{line}{}", anstyle::Reset)
}
