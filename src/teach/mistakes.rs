//! The usual mistakes, each as a program that makes it.

use super::other_rules::under;
use super::program::{Array, Locate, Program, SharedRow, Update};
use crate::base::control::Control;
use crate::base::error::Result;
use crate::base::geometry::{Cell, Size};
use crate::board::{Board, Notices};
use crate::engine::Layers;
use crate::rule::{Law, Rule};
use crate::topology::{Edges, Grid, Shape};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mistake {
    InPlace,
    Aliased,
    CountedSelf,
    ShortRange,
    Transposed,
    Topology,
    FrozenBorder,
    RowLeak,
    Bounds,
    SwappedSize,
    SharedRows,
    Mirrored,
    Inverted,
    Generation,
    Rule,
    Empty,
}

impl Mistake {
    /// What scripts and the table of marks call it.
    pub fn name(self) -> &'static str {
        match self {
            Self::InPlace => "in_place",
            Self::Aliased => "aliased",
            Self::CountedSelf => "counted_self",
            Self::ShortRange => "short_range",
            Self::Transposed => "transposed",
            Self::Topology => "topology",
            Self::FrozenBorder => "frozen_border",
            Self::RowLeak => "row_leak",
            Self::Bounds => "bounds",
            Self::SwappedSize => "swapped_size",
            Self::SharedRows => "shared_rows",
            Self::Mirrored => "mirrored",
            Self::Inverted => "inverted",
            Self::Generation => "generation",
            Self::Rule => "rule",
            Self::Empty => "empty",
        }
    }
}

/// One way to make a mistake.
pub struct Suspect {
    pub mistake: Mistake,
    /// Sentences for the student; for a topology, a clause that says how the edges behave.
    pub text: String,
    /// It would only repeat, less plainly, what another suspect with this mistake explains.
    pub is_second_best: bool,
    kind: Kind,
}

enum Kind {
    /// It goes a cell at a time.
    Loops(Program),
    /// It steps rightly from this board, and then prints.
    Steps(Box<Board>, Print),
}

type Print = Box<dyn Fn(&Board, &Control) -> Result<Layers> + Send + Sync>;

/// The state that is printed at a place.
type PrintCell = Box<dyn Fn(&Array, Cell) -> u8 + Send + Sync>;

impl Suspect {
    /// What it prints after each of those numbers of steps, which rise.
    pub fn outputs(&self, start: &Board, counts: &[u64], control: &Control) -> Result<Vec<Layers>> {
        match &self.kind {
            Kind::Loops(program) => program.run(&start.rule(), start.generation(), counts, control),
            Kind::Steps(first, print) => {
                let mut board = Board::clone(first);
                let mut after = |&count: &u64| {
                    board.advance(first.generation() + count - board.generation(), control)?;
                    print(&board, control)
                };
                counts.iter().map(&mut after).collect()
            }
        }
    }
}

/// All that can be tried on that start, of which `array` holds the part that matters. The commonest
/// form of each mistake comes first.
pub fn suspects(start: &Board, array: Array, control: &Control) -> Result<Vec<Suspect>> {
    /// Each has a copy of the array.
    const MOST_SUSPECTS: u128 = 64;
    control.afford(MOST_SUSPECTS * (array.size.rows * array.size.cols) as u128, "a diagnosis")?;
    let mut list = List { start, array, control, suspects: Vec::new() };
    list.updating();
    list.counting();
    list.swapping()?;
    if let Some(grid) = start.grid() {
        list.edges(grid)?;
        list.indexing(grid)?;
        list.shared_rows();
        list.printing(grid.size)?;
    }
    Ok(list.suspects)
}

struct List<'a> {
    start: &'a Board,
    array: Array,
    control: &'a Control,
    suspects: Vec<Suspect>,
}

impl List<'_> {
    fn add(&mut self, mistake: Mistake, text: &str, kind: Kind) {
        self.suspects.push(Suspect { mistake, text: text.to_owned(), is_second_best: false, kind });
    }

    /// `change` makes a right program wrong.
    fn add_loops(&mut self, mistake: Mistake, text: &str, change: impl FnOnce(Program) -> Program) {
        let right = Program::on(self.start.space(), self.array.clone());
        self.add(mistake, text, Kind::Loops(change(right)));
    }

    fn updating(&mut self) {
        let text = "Cells are updated in place, in reading order, so later cells see neighbours that have \
                    already changed. Compute the new generation in a second grid, which shares no row with the first.";
        self.add_loops(Mistake::InPlace, text, |it| Program { update: Update::InPlace, ..it });
        let text = "The first step is right, but then the next grid and the present one are the same, as after \
                    `grid = next`, and cells are updated in place. Swap the two, or make a new grid for each step.";
        self.add_loops(Mistake::Aliased, text, |it| Program {
            update: Update::InPlaceAfterFirst,
            ..it
        });
    }

    fn counting(&mut self) {
        if let Law::LifeLike { birth, survival } = self.start.rule().law() {
            // A live cell seems to have one neighbour more than it has.
            let rule = Rule::life_like(birth, survival >> 1);
            let text = format!(
                "A cell is counted among its own neighbours, which makes the rule {rule}. Skip the \
                 middle of the 3×3 square."
            );
            self.add(Mistake::CountedSelf, &text, printed_rightly(under(&rule, self.start)));
        }
        let far = i64::MAX;
        for (reach, side) in [
            ((0, 0), "below a cell and to its right"),
            ((0, far), "below a cell"),
            ((far, 0), "to the right of a cell"),
        ] {
            let text = format!(
                "The neighbours {side} are not counted, as with `range(-1, 1)` or `d < 1`. The offsets \
                 must be −1, 0 and 1: `range(-1, 2)`."
            );
            self.add_loops(Mistake::ShortRange, &text, |it| Program { reach, ..it });
        }
    }

    fn swapping(&mut self) -> Result<()> {
        let text = "Rows and columns are swapped: what belongs at (row, col) is at (col, row).";
        let transposed = |board: &Board, control: &Control| {
            board.layers(control)?.map(|tree| tree.transposed(control))
        };
        self.add(
            Mistake::Transposed,
            text,
            Kind::Steps(self.start.clone().into(), Box::new(transposed)),
        );
        // If only the start is read the wrong way round, it runs on the board as it is.
        let misread = transposed(self.start, self.control)?;
        if misread.live.lies_within(self.start.space().rect()) {
            self.add(
                Mistake::Transposed,
                text,
                printed_rightly(self.start.with_cells(misread, self.control)?),
            );
        }
        Ok(())
    }

    fn edges(&mut self, own @ Grid { size, .. }: Grid) -> Result<()> {
        for (edges, how) in [
            (Edges::Flat, "cells beyond an edge are dead (flat)"),
            (Edges::Torus, "the edges wrap round (torus)"),
            (Edges::Reflect, "the edges are mirrors (reflect)"),
        ] {
            let grid = Grid::new(size, edges)?;
            if grid != own {
                self.add_loops(Mistake::Topology, how, |it| Program {
                    locate: Box::new(move |cell| grid.locate(cell)),
                    ..it
                });
            }
        }
        let plane = self.start.reshaped(Shape::Plane, self.control, &mut Notices::new())?;
        let how = "cells live on beyond the edges (plane)";
        let cropped = move |board: &Board, control: &Control| {
            board.layers(control)?.cropped(size.rect(), control)
        };
        self.add(Mistake::Topology, how, Kind::Steps(plane.clone().into(), Box::new(cropped)));
        self.add(Mistake::Topology, how, printed_rightly(plane));
        let whole = self.suspects.len();
        for (how, locate) in partial_edges(size) {
            self.add_loops(Mistake::Topology, how, |it| Program { locate, ..it });
        }
        self.suspects[whole..].iter_mut().for_each(|suspect| suspect.is_second_best = true);

        for (update, effect) in [
            (Update::InnerKeepingBorder, "keep their first states"),
            (Update::InnerClearingBorder, "are always dead"),
        ] {
            let text = format!(
                "The outermost rows and columns are never computed, and {effect}. The loops \
                 must cover every cell."
            );
            self.add_loops(Mistake::FrozenBorder, &text, |it| Program { update, ..it });
        }
        Ok(())
    }

    fn indexing(
        &mut self,
        grid @ Grid { size: size @ Size { rows, cols }, edges, .. }: Grid,
    ) -> Result<()> {
        // The ends of the one long array are either joined or dead.
        for is_joined in [edges == Edges::Torus, edges != Edges::Torus] {
            let locate = Box::new(move |(row, col)| {
                let index: i64 = row * cols + col;
                let index = if is_joined { index.rem_euclid(rows * cols) } else { index };
                (0..rows * cols).contains(&index).then(|| (index / cols, index % cols))
            });
            let text = "The end of a row is taken for a neighbour of the next row's start, as in one \
                        long array. Check the column before computing row × cols + col.";
            self.add_loops(Mistake::RowLeak, text, |it| Program { locate, ..it });
        }

        let limits = [
            ([1, 1, 0, 0], "Row 0 and column 0 are", "`0 < r` for `0 <= r`"),
            ([1, 0, 0, 0], "Row 0 is", "`0 < r` for `0 <= r`"),
            ([0, 1, 0, 0], "Column 0 is", "`0 < c` for `0 <= c`"),
            ([0, 0, 1, 1], "The last row and the last column are", "`r < rows - 1` for `r < rows`"),
        ];
        for ([top, left, bottom, right], part, slip) in limits {
            let text = format!("{part} never counted among the neighbours, as with {slip}.");
            let is_seen = move |&(row, col): &Cell| {
                (top..rows - bottom).contains(&row) && (left..cols - right).contains(&col)
            };
            for subtracts_self in [false, true] {
                let locate = Box::new(move |cell| grid.locate(cell).filter(is_seen));
                self.add_loops(Mistake::Bounds, &text, |it| Program {
                    locate,
                    locates_all: true,
                    subtracts_self,
                    ..it
                });
            }
        }

        // With the larger number for the smaller, a program would crash.
        if rows != cols && matches!(edges, Edges::Flat | Edges::Torus | Edges::Reflect) {
            let side = rows.min(cols);
            let square = Grid::new(Size { rows: side, cols: side }, edges)?;
            let (index, count) =
                if rows < cols { ("Columns", "rows") } else { ("Rows", "columns") };
            let verb = if edges == Edges::Flat { "limited" } else { "wrapped" };
            let text = format!(
                "{index} are {verb} by the number of {count}, but the board is {size}, not square."
            );
            let locate = Box::new(move |cell| square.locate(cell));
            self.add_loops(Mistake::SwappedSize, &text, |it| Program {
                locate,
                locates_all: true,
                ..it
            });
        }
        Ok(())
    }

    /// The array that is wrong may be that of each step, that of the start, or both.
    fn shared_rows(&mut self) {
        let text = "All rows are one and the same list, as after `[[0] * cols] * rows`. Make each row by itself: \
                    `[[0] * cols for _ in range(rows)]`.";
        let [last, union] = [Some(SharedRow::Last), Some(SharedRow::Union)];
        for (start, step) in [None, last, union]
            .into_iter()
            .flat_map(|start| [last, union, None].map(|step| (start, step)))
        {
            if start.or(step).is_some() {
                self.add_loops(Mistake::SharedRows, text, |it| Program {
                    start: start
                        .map_or_else(|| it.start.clone(), |shared| it.start.with_one_row(shared)),
                    update: step.map_or(Update::FromCopy, Update::IntoOneRow),
                    ..it
                });
            }
        }
    }

    fn printing(&mut self, size @ Size { rows, cols }: Size) -> Result<()> {
        let printed = move |board: Board, state: PrintCell| {
            let print = move |board: &Board, control: &Control| {
                let array = Array::of(board, size.rect(), control)?;
                Ok(array.filled(|place| state(&array, place)).layers())
            };
            Kind::Steps(board.into(), Box::new(print))
        };
        for (flips_rows, flips_cols, text) in [
            (
                false,
                true,
                "The board is mirrored: each row is printed, or read, from right to left.",
            ),
            (
                true,
                false,
                "The board is upside down: the last row is printed, or read, first. Row 0 is the top one.",
            ),
            (true, true, "The board is turned by half a turn: both rows and columns go backwards."),
        ] {
            let state = move |array: &Array, (row, col): Cell| {
                array.get((
                    if flips_rows { rows - 1 - row } else { row },
                    if flips_cols { cols - 1 - col } else { col },
                ))
            };
            self.add(Mistake::Mirrored, text, printed(self.start.clone(), Box::new(state)));
        }
        if self.start.rule().states() == 2 {
            let other = |array: &Array, place: Cell| 1 - array.get(place);
            let misread = self.array.filled(|place| other(&self.array, place)).layers();
            let misread = self.start.with_cells(misread, self.control)?;
            let text =
                |when: &str| format!("The marks for live and dead cells are swapped {when}.");
            self.add(
                Mistake::Inverted,
                &text("in printing"),
                printed(self.start.clone(), Box::new(other)),
            );
            self.add(
                Mistake::Inverted,
                &text("in reading and in printing"),
                printed(misread.clone(), Box::new(other)),
            );
            self.add(Mistake::Inverted, &text("in reading the start"), printed_rightly(misread));
        }
        Ok(())
    }
}

fn printed_rightly(board: Board) -> Kind {
    Kind::Steps(board.into(), Box::new(|board, control| board.layers(control)))
}

/// Ways to treat the edges that programs fall into, and that are no topology of their own.
fn partial_edges(size @ Size { rows, cols }: Size) -> [(&'static str, Locate); 5] {
    let within = move |cell| Some(cell).filter(|&cell| size.contains(cell));
    let from_end = |index: i64, len: i64| if index < 0 { index + len } else { index };
    [
        (
            "only the top and bottom edges wrap round",
            Box::new(move |(row, col)| within((row.rem_euclid(rows), col))),
        ),
        (
            "only the left and right edges wrap round",
            Box::new(move |(row, col)| within((row, col.rem_euclid(cols)))),
        ),
        (
            "index −1 reads the last row or column, as in Python, and the other edges are dead",
            Box::new(move |(row, col)| within((from_end(row, rows), from_end(col, cols)))),
        ),
        (
            "the bottom and right edges wrap round but index −1 does not, as with % in C or Java",
            Box::new(move |(row, col)| within((row % rows, col % cols))),
        ),
        (
            "an index beyond an edge is clamped, so that edge cells are counted again",
            Box::new(move |(row, col)| Some((row.clamp(0, rows - 1), col.clamp(0, cols - 1)))),
        ),
    ]
}
