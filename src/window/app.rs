//! The window's state, and what its controls do.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::camera::Camera;
use super::draw::Canvas;
use super::event::{Area, Point};
use super::input::Grip;
use super::layout::Action;
use super::picker::Picker;
use crate::geometry::Size;
use crate::rule::Rule;
use crate::session::{Message, Session, Snapshot, Speed};
use crate::topology::{Edges, Grid};

/// The most messages on view at once.
const MOST_TOASTS: usize = 3;

pub struct App {
    pub(super) session: Arc<Session>,
    pub(super) canvas: Canvas,
    /// The size of the controls; 1 is for an ordinary screen.
    pub(super) scale: f32,

    // The session, as last seen.
    pub(super) snapshot: Arc<Snapshot>,
    pub(super) population: u128,
    pub(super) is_moving: bool,
    pub(super) speed: Speed,

    pub(super) camera: Camera,
    /// The user has not moved the view since it was fitted, so it is fitted again on resizing.
    pub(super) is_fitted: bool,
    /// The next snapshot is to be fitted.
    awaits_fit: bool,
    pub(super) is_following: bool,
    pub(super) pointer: Option<Point>,
    pub(super) grip: Option<Grip>,
    pub(super) first_example: usize,
    pub(super) picker: Option<Picker>,
    pub(super) folder: PathBuf,
    pub(super) shows_keys: bool,
    /// Each with the time at which it goes.
    pub(super) toasts: Vec<(Message, Instant)>,
    /// The frame is out of date.
    pub(super) is_stale: bool,
}

impl App {
    pub fn new(session: Arc<Session>, (width, height): (usize, usize), scale: f32) -> Self {
        let snapshot = session.snapshot();
        let mut app = Self {
            canvas: Canvas::new(width, height),
            scale,
            population: snapshot.board.population(),
            is_moving: session.is_moving(),
            speed: session.speed(),
            camera: Camera::fitting(Size::DEFAULT.rect(), false, Area::default()),
            is_fitted: true,
            awaits_fit: false,
            is_following: false,
            pointer: None,
            grip: None,
            first_example: 0,
            picker: None,
            folder: std::env::current_dir().unwrap_or_else(|_| ".".into()),
            shows_keys: false,
            toasts: Vec::new(),
            is_stale: true,
            snapshot,
            session,
        };
        app.fit();
        app
    }

    pub fn resize(&mut self, (width, height): (usize, usize)) {
        if (width, height) != self.canvas.size() {
            self.canvas = Canvas::new(width, height);
            self.rearranged();
        }
    }

    /// Catches up with the session. Returns whether there is anything new to draw.
    pub fn update(&mut self) -> bool {
        let state = (self.session.is_moving(), self.session.speed());
        self.is_stale |= state != (self.is_moving, self.speed);
        (self.is_moving, self.speed) = state;

        let (old, new) = (Arc::clone(&self.snapshot), self.session.snapshot());
        if !Arc::ptr_eq(&old, &new) {
            let size = |snapshot: &Snapshot| snapshot.board.grid().map(|grid| grid.size);
            let is_another_place =
                size(&new) != size(&old) && (size(&new).is_some() || new.board.population() > 0);
            let has_gone_back =
                self.is_following && new.board.generation() < old.board.generation();
            let needs_fit = is_another_place || has_gone_back || new.pattern_id != old.pattern_id;
            (self.population, self.snapshot, self.is_stale) = (new.board.population(), new, true);
            if std::mem::take(&mut self.awaits_fit) || needs_fit {
                self.fit();
            }
            self.follow();
        }

        self.session.take_messages().into_iter().for_each(|message| self.say(message));
        let count = self.toasts.len();
        self.toasts.retain(|(_, end)| Instant::now() < *end);
        self.is_stale |= self.toasts.len() < count;
        self.is_stale
    }

    pub fn fit(&mut self) {
        let board = &self.snapshot.board;
        self.camera = Camera::fitting(board.extent(), board.grid().is_none(), self.layout().view);
        (self.is_fitted, self.is_stale) = (true, true);
    }

    /// As `fit`, for a script whose last change may not have been seen yet.
    pub fn fit_to_present(&mut self) {
        if self.session.is_current(&self.snapshot) { self.fit() } else { self.awaits_fit = true }
    }

    /// Where the control with that label is.
    pub fn position_of(&self, label: &str) -> Option<(i32, i32)> {
        let layout = self.layout();
        let widgets = layout.dialog.map_or(layout.widgets, |dialog| dialog.widgets);
        widgets
            .iter()
            .find(|widget| widget.label == label)
            .map(|widget| widget.area.centre())
            .map(|Point { x, y }| (x, y))
    }

    /// Where the middle of a cell is.
    pub fn position_of_cell(&self, row: i64, col: i64) -> (i32, i32) {
        let Point { x, y } = self
            .camera
            .area_of(crate::geometry::Rect::cell((row, col)), self.layout().view)
            .centre();
        (x, y)
    }

    /// A length at the window's scale.
    pub(super) fn px(&self, length: i32) -> i32 {
        (length as f32 * self.scale).round() as i32
    }

    pub(super) fn rescale(&mut self, change: f32) {
        self.scale = (self.scale + change).clamp(0.75, 3.0);
        self.rearranged();
    }

    fn rearranged(&mut self) {
        self.is_stale = true;
        if self.is_fitted {
            self.fit();
        }
    }

    pub(super) fn say(&mut self, message: Message) {
        let seconds = if matches!(message, Message::Done(_)) { 4 } else { 10 };
        self.toasts.retain(|(shown, _)| *shown != message);
        self.toasts.push((message, Instant::now() + Duration::from_secs(seconds)));
        self.toasts.drain(..self.toasts.len().saturating_sub(MOST_TOASTS));
        self.is_stale = true;
    }

    pub(super) fn act(&mut self, action: Action) {
        let view = self.layout().view;
        let request = match action {
            Action::Ask(request) => Some(request),
            Action::Choose(index) => self.picker.as_mut().and_then(|picker| picker.choose(index)),
            Action::Confirm => self.picker.as_mut().and_then(Picker::confirm),
            Action::GoOrStop if self.session.is_moving() => return self.session.stop(),
            Action::GoOrStop => return self.session.play(),
            Action::SetSpeed(speed) => return self.session.set_speed(speed),
            Action::Pick(purpose) => {
                return self.picker =
                    Some(Picker::new(purpose, self.folder.clone(), self.best_extension()));
            }
            Action::Fit => return self.fit(),
            Action::Follow => {
                self.is_following = !self.is_following;
                return self.follow();
            }
            Action::Zoom(direction) => return self.zoom(direction, view.centre()),
            Action::ShowKeys => return self.shows_keys = true,
            Action::Cancel => return self.close_picker(),
        };
        if let Some(request) = request {
            self.close_picker();
            self.toasts.clear();
            self.session.request(request);
        }
    }

    pub(super) fn zoom(&mut self, direction: i32, point: Point) {
        self.camera.zoom(direction, point, self.layout().view);
        self.is_fitted = false;
    }

    pub(super) fn pan(&mut self, down: i32, right: i32) {
        self.camera.pan(down, right);
        (self.is_fitted, self.is_following) = (false, false);
    }

    fn follow(&mut self) {
        if self.is_following
            && let Some(bounds) = self.snapshot.board.bounds()
        {
            self.camera.follow(bounds, self.layout().view);
            self.is_fitted = false;
        }
    }

    fn close_picker(&mut self) {
        if let Some(picker) = self.picker.take() {
            self.folder = picker.folder;
        }
    }

    /// `.life` where that keeps everything.
    fn best_extension(&self) -> &'static str {
        let board = &self.snapshot.board;
        let is_plain = board.grid() == Some(Grid { size: Size::DEFAULT, edges: Edges::Flat })
            && board.rule() == Rule::LIFE;
        if is_plain { "life" } else { "rle" }
    }
}
