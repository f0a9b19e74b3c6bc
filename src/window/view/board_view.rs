//! The part of the window that shows the board, and when its camera moves.

use std::sync::Arc;

use super::camera::Camera;
use super::coloring::ColorJobs;
use super::dots::{self, Dots};
use super::{cells, edges, overlays};
use crate::base::geometry::{Cell, Rect};
use crate::board::Board;
use crate::render::palette::Color;
use crate::session::{Shift, Snapshot};
use crate::topology::Space;
use crate::window::area::{Area, Point};
use crate::window::event::{Event, MouseButton};
use crate::window::paint::Canvas;
use crate::window::settings::Settings;

pub struct BoardView {
    snapshot: Arc<Snapshot>,
    area: Area,
    camera: Camera,
    /// The camera has not moved since it was fitted, so it is fitted again when the area changes.
    is_fitted: bool,
    fits_next_snapshot: bool,
    is_following: bool,
    /// Where the pointer last was, while the right button drags the board.
    dragged_from: Option<Point>,
    color_jobs: ColorJobs,
    pub selection: Option<Rect>,
}

impl BoardView {
    /// `memory` is the budget in bytes.
    pub fn new(snapshot: Arc<Snapshot>, memory: u64) -> Self {
        let area = Area::default();
        Self {
            camera: camera_fitting(&snapshot.board, area),
            snapshot,
            area,
            is_fitted: true,
            fits_next_snapshot: false,
            is_following: false,
            dragged_from: None,
            color_jobs: ColorJobs::new(memory),
            selection: None,
        }
    }

    pub fn snapshot(&self) -> &Arc<Snapshot> {
        &self.snapshot
    }

    pub fn board(&self) -> &Board {
        &self.snapshot.board
    }

    pub fn area(&self) -> Area {
        self.area
    }

    pub fn camera(&self) -> Camera {
        self.camera
    }

    pub fn is_following(&self) -> bool {
        self.is_following
    }

    pub fn is_dragging(&self) -> bool {
        self.dragged_from.is_some()
    }

    /// The cell that is shown at a point, unless the point is outside the view or off the board.
    pub fn cell_at(&self, point: Point) -> Option<Cell> {
        let cell = self.camera.cell_at(point, self.area);
        let is_shown = self.area.contains(point) && self.board().check_writable(cell).is_ok();
        is_shown.then_some(cell)
    }

    /// The cell in view that is nearest to a point. It may be off the board.
    pub fn cell_nearest(&self, point: Point) -> Cell {
        let inside = Point {
            x: point.x.min(self.area.right() - 1).max(self.area.x),
            y: point.y.min(self.area.bottom() - 1).max(self.area.y),
        };
        self.camera.cell_at(inside, self.area)
    }

    /// The pixels that show some cells.
    pub fn area_of(&self, cells: Rect) -> Area {
        self.camera.area_of(cells, self.area)
    }

    /// Lights up the grid lines round a cell, if there are any.
    pub fn outline(&self, canvas: &mut Canvas, cell: Cell) {
        if cells::has_grid_lines(self.camera) {
            overlays::outline(canvas, cell, self.camera, self.area);
        }
    }

    /// Lays `opacity` 256ths of a colour over a cell.
    pub fn tint(&self, canvas: &mut Canvas, cell: Cell, color: Color, opacity: u32) {
        overlays::tint(canvas, cell, (color, opacity), self.camera, self.area);
    }

    /// A line round some cells, with `opacity` 256ths of its colour over them.
    pub fn frame(&self, canvas: &mut Canvas, cells: Rect, color: Color, opacity: u32) {
        edges::frame(canvas, cells, (color, opacity), self.camera, self.area);
    }

    /// Shows the live cells of another board over this one's, shifted, and faintly in a colour.
    pub fn overlay(&self, canvas: &mut Canvas, other: &Board, shift: Shift, ink: (Color, u32)) {
        overlays::overlay(canvas, other, shift, ink, self.camera, self.area);
    }

    /// Has the colouring worked out for what is in view. Returns whether there is anything new to draw.
    pub fn update_colors(&mut self, settings: Settings, is_moving: bool) -> bool {
        let in_view = dots::in_view(self.board().space(), self.camera, self.area);
        self.color_jobs.update(&self.snapshot, in_view, self.camera.shrink(), settings, is_moving)
    }

    pub fn is_coloring(&self) -> bool {
        self.color_jobs.is_busy()
    }

    pub fn lay_out(&mut self, area: Area) {
        if area != self.area {
            self.area = area;
            if self.is_fitted {
                self.fit();
            }
        }
    }

    /// Shows a newer state of the board, and fits it if the old view makes no sense for it.
    pub fn show(&mut self, snapshot: Arc<Snapshot>) {
        let (old, new) = (self.board(), &snapshot.board);
        let size = |board: &Board| board.space().lengths();
        let is_empty_plane = || new.space() == Space::Plane && new.cells_in_use() == 0;
        let is_resized = size(new) != size(old) && !is_empty_plane();
        let is_reshaped = is_resized || new.rule().lattice() != old.rule().lattice();
        let has_gone_back = self.is_following && new.generation() < old.generation();
        let is_another_pattern = snapshot.past.pattern_id != self.snapshot.past.pattern_id;

        self.snapshot = snapshot;
        if self.fits_next_snapshot || is_reshaped || has_gone_back || is_another_pattern {
            self.fits_next_snapshot = false;
            self.fit();
        }
        self.follow();
    }

    /// Shows the whole board, or where it has no edges the whole pattern.
    pub fn fit(&mut self) {
        self.camera = camera_fitting(self.board(), self.area);
        self.is_fitted = true;
    }

    pub fn fit_next_snapshot(&mut self) {
        self.fits_next_snapshot = true;
    }

    /// While it follows, the camera keeps the live cells in view as they move.
    pub fn set_following(&mut self, is_following: bool) {
        self.is_following = is_following;
        self.follow();
    }

    /// One step in if `direction` is positive, or else out. What is under `point` stays there.
    pub fn zoom(&mut self, direction: i32, point: Point) {
        self.camera.zoom(direction, point, self.area);
        self.is_fitted = false;
    }

    /// Moves the camera by some pixels.
    pub fn pan(&mut self, down: i32, right: i32) {
        self.camera.pan(down, right);
        self.is_fitted = false;
        self.is_following = false;
    }

    /// The wheel zooms, and the right button drags the board.
    pub fn handle(&mut self, event: Event) {
        match event {
            Event::Wheel(notches, point) => self.zoom(notches, point),
            Event::Press(MouseButton::Right, point) if self.area.contains(point) => {
                self.dragged_from = Some(point);
            }
            Event::Press(..) => self.end_drag(),
            Event::Move(point) => self.drag(point),
            Event::Release(_, point) => {
                self.drag(point);
                self.end_drag();
            }
            _ => {}
        }
    }

    pub fn end_drag(&mut self) {
        self.dragged_from = None;
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        canvas.fill(self.area, canvas.theme().backdrop);
        let (board, shrink) = (self.board(), self.camera.shrink());
        let (space, scheme) = (board.space(), canvas.theme().scheme(&board.rule()));
        let in_view = dots::in_view(space, self.camera, self.area);
        let dots = (self.color_jobs.dots(in_view, shrink))
            .unwrap_or_else(|| Dots::plain(board, in_view, shrink, &scheme));
        cells::draw(canvas, dots, scheme.grid, self.camera, self.area);
        edges::draw(canvas, space, self.camera, self.area);
    }

    fn drag(&mut self, to: Point) {
        if let Some(from) = self.dragged_from
            && from != to
        {
            self.pan(from.y - to.y, from.x - to.x);
            self.dragged_from = Some(to);
        }
    }

    fn follow(&mut self) {
        if self.is_following
            && let Some(bounds) = self.board().bounds()
        {
            self.camera.follow(self.followed(bounds), self.area);
            self.is_fitted = false;
        }
    }

    /// A tube whose width is all in view is followed only along its length, so that its edges stay still.
    fn followed(&self, bounds: Rect) -> Rect {
        let Some(tube) = self.board().space().tube() else { return bounds };
        let whole = self.board().extent();
        let size = self.camera.upright_area_of(whole, self.area);
        let fits = tube.across((size.height < self.area.height, size.width < self.area.width));
        if fits { whole } else { bounds }
    }
}

/// A small picture of a board's live cells, which fills the area.
pub fn draw_preview(canvas: &mut Canvas, board: &Board, area: Area) {
    let (bounds, rule) = (board.bounds().unwrap_or(board.extent()), board.rule());
    let (camera, scheme) =
        (Camera::fitting(bounds, rule.lattice(), true, area), canvas.theme().scheme(&rule));
    let dots =
        Dots::plain(board, dots::in_view(Space::Plane, camera, area), camera.shrink(), &scheme);
    canvas.clipped(area, |canvas| cells::draw(canvas, dots, scheme.grid, camera, area));
}

fn camera_fitting(board: &Board, area: Area) -> Camera {
    Camera::fitting(board.extent(), board.rule().lattice(), board.grid().is_none(), area)
}
