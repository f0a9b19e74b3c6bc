//! Boards as PNG, and as animated GIF.

use std::io;
use std::path::Path;

use super::framing::{framing, rasterize};
use super::palette::{self, ALIVE, DEAD, GRID, SHADES};
use crate::board::Board;
use crate::control::Control;
use crate::disk;
use crate::error::{Error, Result, error};
use crate::geometry::Rect;

/// Small boards are magnified to about this many pixels.
const PREFERRED_SIDE: usize = 600;
const LARGEST_PNG: usize = 2048;
const LARGEST_GIF: usize = 800;

/// In hundredths of a second.
const FRAME_DELAY: u16 = 10;

/// Pixels as indices into [`colors`].
struct Bitmap {
    width: usize,
    height: usize,
    pixels: Vec<u8>,
}

/// The shades, and then the colour of grid lines.
fn colors() -> Vec<u8> {
    palette::shades(DEAD, ALIVE).into_iter().chain([GRID]).flat_map(palette::Color::rgb).collect()
}

fn bitmap(board: &Board, area: Rect, largest: usize) -> Bitmap {
    let raster = rasterize(board, area, largest, largest);
    let zoom = (PREFERRED_SIDE / raster.width.max(raster.height)).clamp(1, 24);
    let is_line = |offset: usize| zoom >= 6 && offset == zoom - 1;
    let mut pixels = Vec::new();
    for y in 0..raster.height * zoom {
        for shade in raster.densities(y / zoom).map(palette::shade) {
            pixels.extend(
                (0..zoom).map(|x| {
                    if is_line(x) || is_line(y % zoom) { SHADES as u8 } else { shade as u8 }
                }),
            );
        }
    }
    Bitmap { width: raster.width * zoom, height: raster.height * zoom, pixels }
}

fn failed(error: impl std::error::Error + Send + Sync + 'static) -> Error {
    Error::io("save it", io::Error::other(error))
}

pub fn save_png(board: &Board, path: &Path) -> Result<()> {
    let Bitmap { width, height, pixels } = bitmap(board, framing(board), LARGEST_PNG);
    disk::write_atomically(path, |file| {
        let mut encoder = png::Encoder::new(file, width as u32, height as u32);
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(colors());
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
    let Bitmap { width, height, .. } = bitmap(&board, area, LARGEST_GIF);
    let (width, height) = (width as u16, height as u16);
    disk::write_atomically(path, |file| {
        let mut encoder = gif::Encoder::new(io::BufWriter::new(file), width, height, &colors())
            .map_err(failed)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(failed)?;
        for frame in 0..=generations {
            board.advance(frame.min(1), control)?;
            let buffer = bitmap(&board, area, LARGEST_GIF).pixels.into();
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
