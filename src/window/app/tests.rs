//! The window's logic, with no display.

mod basics;
mod editing;
mod families;
mod giants;
mod keeping;
mod layout;
mod legibility;
mod marks;
mod recovering;
mod reporting;
mod saving;
mod understanding;

use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;

use super::App;
use crate::base::control::Control;
use crate::base::error::Result;
use crate::base::geometry::Cell;
use crate::board::Board;
use crate::session::{Message, RuleAndGrid, Session, Viewer};
use crate::window::area::Point;
use crate::window::clipboard::Clipboard;
use crate::window::event::{Event, Key, MouseButton};

struct Bench {
    app: App,
}

/// A clipboard that only the test sees.
impl Clipboard for String {
    fn text(&mut self) -> Result<String> {
        Ok(self.clone())
    }

    fn set_text(&mut self, text: String) -> Result<()> {
        *self = text;
        Ok(())
    }
}

impl Bench {
    fn new() -> Self {
        let mut app = App::new(Arc::new(Session::new(None, Viewer::new().0)));
        app.clipboard = Arc::new(Mutex::new(String::new()));
        Self { app }
    }

    /// With these cells, under a rule that may have a grid after it.
    fn with(rule: &str, cells: &[Cell]) -> Self {
        let (mut bench, control) = (Self::new(), Control::default());
        bench
            .app
            .session
            .change(|live| {
                live.set_rule_and_grid(
                    RuleAndGrid::find(rule, &[], &control)?,
                    &control,
                    &mut Vec::new(),
                )?;
                cells
                    .iter()
                    .try_for_each(|&(row, col)| live.set_state((row, col), 1, &Default::default()))
            })
            .unwrap();
        bench.send([]);
        bench
    }

    /// Sends the events, and waits until the window shows what came of them.
    fn send(&mut self, events: impl IntoIterator<Item = Event>) {
        events.into_iter().for_each(|event| self.app.handle(event));
        // The second turn takes the messages of requests that ended during the first.
        for _ in 0..2 {
            self.wait_until(|app| {
                let is_working =
                    app.is_busy() || app.reports.is_busy() || app.session.has_requests();
                !is_working && app.session.is_current(app.view.snapshot())
            });
        }
    }

    /// As a script does.
    fn step(&mut self, generations: u64) {
        self.app.session.change(|live| live.leave_start().step(generations)).unwrap();
        self.send([]);
    }

    fn drag(&mut self, from: Cell, to: Cell) {
        let (from, to) = (self.point(from), self.point(to));
        self.send([
            Event::Press(MouseButton::Left, from),
            Event::Move(to),
            Event::Release(MouseButton::Left, to),
        ]);
    }

    fn type_keys(&mut self, text: &str) {
        text.chars().for_each(|key| self.press(Key::Char(key)));
    }

    /// What the open dialog has against the last attempt.
    fn problem(&mut self) -> &str {
        let form = self.app.dialog.as_mut().and_then(|dialog| dialog.form());
        form.expect("a dialog with a form is open").problem.as_deref().unwrap_or_default()
    }

    fn cells(&self) -> Vec<Cell> {
        self.board().cells().unwrap()
    }

    /// All the messages on view, the newest first.
    fn said(&self) -> String {
        let texts = self.app.messages.newest_first().map(Message::text);
        Vec::from_iter(texts).join("\n")
    }

    fn wait_until(&mut self, is_done: impl Fn(&App) -> bool) {
        for _ in 0..20_000 {
            self.app.update();
            if is_done(&self.app) {
                return;
            }
            std::thread::sleep(Duration::from_millis(1));
        }
        panic!("it never happened");
    }

    fn click_at(&mut self, (x, y): (i32, i32)) {
        self.send([
            Event::Press(MouseButton::Left, Point { x, y }),
            Event::Release(MouseButton::Left, Point { x, y }),
        ]);
    }

    fn click(&mut self, label: &str) {
        self.click_at(
            self.app.position_of(label).unwrap_or_else(|| panic!("no control says {label}")),
        );
    }

    fn point(&self, (row, col): Cell) -> Point {
        let (x, y) = self.app.position_of_cell(row, col);
        Point { x, y }
    }

    fn press(&mut self, key: Key) {
        self.send([Event::Key(key)]);
    }

    fn enter(&mut self, text: &str) {
        self.send(text.chars().map(Key::Char).chain([Key::Enter]).map(Event::Key));
    }

    fn board(&self) -> &Board {
        self.app.view.board()
    }

    fn pixel(&mut self, cell: Cell) -> u32 {
        let Point { x, y } = self.point(cell);
        let width = self.app.canvas.size().0;
        self.app.draw()[y as usize * width + x as usize]
    }
}
