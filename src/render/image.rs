//! Boards as PNG, and as animated GIF.

use std::io;
use std::path::Path;

use super::framing::{dots_fitting, framing, rasterize};
use super::palette::{Color, SHADES};
use super::scheme::{Scheme, Tone};
use super::tiling::{Paints, Tiling};
use crate::board::Board;
use crate::control::Control;
use crate::disk;
use crate::error::{Error, Result, error};
use crate::geometry::{Coord, Rect};
use crate::rule::{Lattice, Rule};

/// Small boards are magnified to about this many pixels.
const PREFERRED_SIDE: usize = 600;
const LARGEST_PNG: usize = 2048;
const LARGEST_GIF: usize = 800;

/// The smallest cell, in pixels, that has grid lines.
const SMALLEST_WITH_GRID: usize = 6;

/// In hundredths of a second.
const FRAME_DELAY: u16 = 10;

/// Pixels as indices into a [`ColorTable`].
struct Bitmap {
    width: usize,
    height: usize,
    pixels: Vec<u8>,
}

/// At most 256 colours: the background, some shades of each live state, and then the others.
struct ColorTable {
    colors: Vec<Color>,
    shades_per_state: usize,
    /// `None` if the states leave no room for it.
    grid: Option<u8>,
    off_board: u8,
}

impl ColorTable {
    fn new(rule: Rule) -> Self {
        let (scheme, live_states) = (Scheme::for_screen(rule), rule.states() - 1);
        let shades_per_state = (253 / live_states).clamp(1, SHADES - 1);
        let mut colors = vec![scheme.dead()];
        for state in 1..=live_states as u8 {
            let shades = (1..=shades_per_state).map(|step| step * (SHADES - 1) / shades_per_state);
            colors.extend(shades.map(|shade| scheme.shades(state)[shade]));
        }
        let mut add = |color| {
            let index = u8::try_from(colors.len()).ok()?;
            colors.push(color);
            Some(index)
        };
        let grid = add(scheme.grid);
        let off_board =
            if rule.lattice() == Lattice::Square { None } else { add(scheme.off_board()) };
        Self { colors, shades_per_state, grid, off_board: off_board.unwrap_or(0) }
    }

    fn index(&self, Tone { state, shade }: Tone) -> u8 {
        let step = (usize::from(shade) * self.shades_per_state).div_ceil(SHADES - 1);
        (usize::from(state.saturating_sub(1)) * self.shades_per_state + step) as u8
    }

    fn bytes(&self) -> Vec<u8> {
        self.colors.iter().copied().flat_map(Color::rgb).collect()
    }
}

/// The pixels to a dot in a picture that is so many dots long.
fn zoom_for(dots: usize) -> usize {
    (PREFERRED_SIDE / dots).clamp(1, 24)
}

fn bitmap(board: &Board, area: Rect, largest: usize, table: &ColorTable) -> Bitmap {
    match board.rule().lattice() {
        Lattice::Square => squares(board, area, largest, table),
        _ => tiles(board, area, largest, table),
    }
}

fn squares(board: &Board, area: Rect, largest: usize, table: &ColorTable) -> Bitmap {
    let raster = rasterize(board, area, largest, largest);
    let zoom = zoom_for(raster.width.max(raster.height));
    let is_line = |offset: usize| zoom >= SMALLEST_WITH_GRID && offset == zoom - 1;
    let mut pixels = Vec::new();
    for y in 0..raster.height * zoom {
        for index in Tone::along(&raster, y / zoom, board.rule()).map(|tone| table.index(tone)) {
            let grid = |x| table.grid.filter(|_| is_line(x) || is_line(y % zoom));
            pixels.extend((0..zoom).map(|x| grid(x).unwrap_or(index)));
        }
    }
    Bitmap { width: raster.width * zoom, height: raster.height * zoom, pixels }
}

/// Hexagons or triangles.
fn tiles(board: &Board, area: Rect, largest: usize, table: &ColorTable) -> Bitmap {
    let lattice = board.rule().lattice();
    let (scale, dots) = dots_fitting(lattice, area, largest);
    // A slanted board is wide, so its cells are made as large as those of a square one.
    let zoom = zoom_for(dots.rows.max(dots.cols) as usize);
    let tiling = Tiling { lattice, dot_size: zoom as Coord };
    let frame = tiling.pixels_round(dots);
    let raster = tiling.rasterize(board, frame, scale);
    let paints = Paints {
        dots: Tone::all(&raster, board.rule()).map(|tone| table.index(tone)).collect(),
        grid: table.grid.filter(|_| zoom >= SMALLEST_WITH_GRID),
        off_board: table.off_board,
    };
    let (width, height) = (frame.cols as usize, frame.rows as usize);
    let mut pixels = vec![0; width * height];
    tiling.paint(&raster, &paints, frame, pixels.chunks_mut(width));
    Bitmap { width, height, pixels }
}

fn failed(error: impl std::error::Error + Send + Sync + 'static) -> Error {
    Error::io("save it", io::Error::other(error))
}

pub fn save_png(board: &Board, path: &Path) -> Result<()> {
    let table = ColorTable::new(board.rule());
    let Bitmap { width, height, pixels } = bitmap(board, framing(board), LARGEST_PNG, &table);
    disk::write_atomically(path, |file| {
        let mut encoder = png::Encoder::new(file, width as u32, height as u32);
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(table.bytes());
        encoder.set_compression(png::Compression::Fast);
        let mut writer = encoder.write_header().map_err(failed)?;
        writer.write_image_data(&pixels).and_then(|()| writer.finish()).map_err(failed)
    })
}

/// One frame for the board as it is, and one for each of the next `generations`.
pub fn save_gif(start: &Board, generations: u64, path: &Path, control: &Control) -> Result<()> {
    if disk::extension(path) != "gif" {
        return Err(error!("the name of an animation must end in .gif").in_file(path));
    }
    start.check_generations(generations)?;
    let task = control.task(generations, "frames");
    let (mut area, mut board) = (framing(start), start.clone());
    for _ in (0..generations).take_while(|_| start.grid().is_none()) {
        board.advance(1, control)?;
        area = if board.population() > 0 { area.union(framing(&board)) } else { area };
    }

    let mut board = start.clone();
    let table = ColorTable::new(board.rule());
    let Bitmap { width, height, .. } = bitmap(&board, area, LARGEST_GIF, &table);
    let (width, height) = (width as u16, height as u16);
    disk::write_atomically(path, |file| {
        let mut encoder =
            gif::Encoder::new(io::BufWriter::new(file), width, height, &table.bytes())
                .map_err(failed)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(failed)?;
        for frame in 0..=generations {
            board.advance(frame.min(1), control)?;
            let buffer = bitmap(&board, area, LARGEST_GIF, &table).pixels.into();
            encoder
                .write_frame(&gif::Frame {
                    width,
                    height,
                    buffer,
                    delay: FRAME_DELAY,
                    ..Default::default()
                })
                .map_err(failed)?;
            task.advance(1);
        }
        io::Write::flush(&mut encoder.into_inner().map_err(failed)?).map_err(failed)
    })
}
