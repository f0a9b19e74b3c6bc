//! The dialog for the size of the board.

use super::form::{Contents, Form, Words};
use super::interface::Dialog;
use super::reply::Reply;
use crate::base::error::{Result, bail};
use crate::base::geometry::Size;
use crate::board::Board;
use crate::session::Request;
use crate::topology::{Edges, Grid, Space};
use crate::window::area::{Area, Point, Scale};
use crate::window::event::Event;
use crate::window::paint::Canvas;
use crate::window::widget::Field;

const USUAL_SIZES: [&str; 6] = ["20×20", "50×50", "100×100", "200×300", "1000×1000", "4096×4096"];

pub struct SizePicker {
    form: Form,
    space: Space,
}

impl SizePicker {
    pub fn new(board: &Board) -> Self {
        let size = board.finite_size();
        Self { form: Form::new(Field::offering(size.to_string())), space: board.space() }
    }

    /// Two numbers, or one for a square.
    fn size(&self) -> Result<Size> {
        let text = self.form.field.text();
        let numbers = text.split(['×', 'x', 'X', '*', ' ']).filter(|part| !part.is_empty());
        let size = match Vec::from_iter(numbers.map(str::parse))[..] {
            [Ok(side)] => Size { rows: side, cols: side },
            [Ok(rows), Ok(cols)] => Size { rows, cols },
            _ => bail!("{text:?} is not a size: type the rows and the columns, as in 80x120"),
        };
        Grid::new(size, self.space.grid().map_or(Edges::Flat, |grid| grid.edges)).map(|_| size)
    }

    fn confirm(&mut self) -> Reply {
        match self.size() {
            Ok(size) => Reply::Attempt(Request::Resize(size), Vec::new()),
            Err(error) => self.form.refuse(error),
        }
    }
}

impl Dialog for SizePicker {
    fn lay_out(&mut self, window: Area, scale: Scale) {
        let contents = Contents::new((440, 346), "Resize");
        self.form.lay_out(
            (window, scale),
            contents,
            USUAL_SIZES.into_iter().map(|size| (size, "")),
        );
    }

    fn handle(&mut self, event: Event) -> Reply {
        self.form.handle_suggesting(event, &USUAL_SIZES).unwrap_or_else(|| self.confirm())
    }

    fn form(&mut self) -> Option<&mut Form> {
        Some(&mut self.form)
    }

    fn draw(&self, canvas: &mut Canvas, pointer: Option<Point>) {
        let advice = match self.space {
            Space::Grid(_) => {
                "The top left corner stays where it is. No live cell is ever cut off."
            }
            Space::Tube(_) => {
                "The board stays infinite one way, so only one of the numbers counts."
            }
            Space::Plane => "The plane has no size, so it becomes a flat board.",
        };
        self.form.draw(
            canvas,
            pointer,
            Words { title: "Size", place: "rows × columns", hint: "80x120", advice },
        );
    }

    fn position_of(&self, label: &str) -> Option<Point> {
        self.form.controls.position_of(label)
    }
}
