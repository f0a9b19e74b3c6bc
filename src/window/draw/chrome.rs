//! Everything round the board and over it: controls, the status bar, dialogs and messages.

use super::Canvas;
use super::font::Pen;
use super::theme::*;
use crate::render::palette::Color;
use crate::session::Message;
use crate::window::App;
use crate::window::event::Area;
use crate::window::input::{Grip, KEYS};
use crate::window::layout::{Dialog, Layout, List, Look, Widget};
use crate::window::picker::{Picker, Purpose};
use crate::words::grouped;

impl App {
    fn pen(&self, color: Color) -> Pen {
        Pen(self.px(16), color)
    }

    pub(super) fn draw_panels(&self, canvas: &mut Canvas, layout: &Layout) {
        let Layout { mut toolbar, mut sidebar, mut status, .. } = *layout;
        for (line, panel) in [
            (toolbar.take_bottom(1), toolbar),
            (sidebar.take_right(1), sidebar),
            (status.take_top(1), status),
        ] {
            canvas.fill(panel, PANEL);
            canvas.fill(line, LINE);
        }
        for &(area, heading) in &layout.headings {
            canvas.text(area, heading, self.pen(FAINT));
        }
        let is_active = layout.dialog.is_none() && !self.shows_keys;
        layout.widgets.iter().for_each(|widget| self.draw_widget(canvas, widget, is_active));
        self.draw_scroll_bar(canvas, &layout.examples);
        self.draw_status(canvas, layout);
    }

    fn draw_widget(&self, canvas: &mut Canvas, widget: &Widget, is_active: bool) {
        let (ground, ink) = match (widget.look, widget.is_on) {
            (Look::Primary, false) => (ACCENT, BACKDROP),
            (Look::Primary, true) => (WARM, BACKDROP),
            (_, true) => (CHOSEN, WHITE),
            (Look::Button, false) => (BUTTON, TEXT),
            (Look::Entry, false) => (PANEL, if widget.label.ends_with('/') { COOL } else { TEXT }),
        };
        let is_under_pointer =
            is_active && self.pointer.is_some_and(|point| widget.area.contains(point));
        let ground = match &self.grip {
            Some(Grip::Widget(action)) if is_under_pointer && *action == widget.action => {
                ground.mixed(BACKDROP, 0.45)
            }
            None if is_under_pointer => {
                ground.mixed(WHITE, if widget.look == Look::Primary { 0.35 } else { 0.12 })
            }
            _ => ground,
        };
        canvas.rounded(widget.area, self.px(5), ground);
        let mut label = widget.area;
        if widget.look == Look::Entry {
            label.take_left(self.px(8));
            canvas.text(label, &widget.label, self.pen(ink));
        } else {
            canvas.centred_text(label, &widget.label, self.pen(ink));
        }
        // Dark strokes this light need a second coat.
        if widget.look == Look::Primary {
            canvas.centred_text(label, &widget.label, self.pen(ink));
        }
    }

    fn draw_scroll_bar(&self, canvas: &mut Canvas, list: &List) {
        if list.shown < list.len {
            let track = { list.area }.take_right(self.px(6));
            let along = |entries: usize| (entries * track.height as usize / list.len) as i32;
            canvas.rounded(track, self.px(3), BUTTON);
            let thumb = Area::new(
                track.x,
                track.y + along(list.first),
                track.width,
                along(list.shown).max(self.px(8)),
            );
            canvas.rounded(thumb, self.px(3), FAINT.mixed(BUTTON, 0.4));
        }
    }

    fn draw_status(&self, canvas: &mut Canvas, layout: &Layout) {
        let board = &self.snapshot.board;
        let mut rest = layout.status;
        rest.take_left(self.px(12));
        if let Some((row, col)) = self.pointer.and_then(|point| self.cell_under(point, layout.view))
        {
            let (text, pen) = (format!("[{row}, {col}]"), self.pen(ACCENT));
            canvas.text(rest.take_right(pen.width(&text) + self.px(12)), &text, pen);
            rest.take_right(self.px(12));
        }
        let fields = [
            ("Generation", grouped(board.generation()), 56),
            ("Population", grouped(self.population), 56),
            ("Rule", board.rule().to_string(), 0),
            ("Board", board.grid_name(), 0),
            ("Zoom", self.camera.describe(), 0),
        ];
        for (name, value, least_width) in fields {
            let start = canvas.text(rest, name, self.pen(FAINT)) + self.px(7);
            rest.take_left(start - rest.x);
            let end = canvas.text(rest, &value, self.pen(TEXT));
            rest.take_left((end - rest.x).max(self.px(least_width)) + self.px(22));
        }
    }

    pub(super) fn draw_toasts(&self, canvas: &mut Canvas, view: Area) {
        let (mut room, padding, line_height) = (view.inset(self.px(14)), self.px(10), self.px(21));
        for (message, _) in self.toasts.iter().rev() {
            let (text, color) = match message {
                Message::Done(text) => (text, ACCENT),
                Message::Notice(text) => (text, WARM),
                Message::Failed(text) => (text, DANGER),
            };
            let mut lines = self.pen(color).wrap(text, room.width - 2 * padding);
            lines.truncate(6);
            let width = lines.iter().map(|line| self.pen(color).width(line)).max().unwrap_or(0)
                + 2 * padding;
            let height = lines.len() as i32 * line_height + 2 * padding;
            let mut rest = self
                .draw_card(canvas, room.take_bottom(height).centred(width, height), color)
                .inset(padding);
            for line in lines {
                canvas.text_showing_end(rest.take_top(line_height), &line, self.pen(color));
            }
            room.take_bottom(self.px(6));
        }
    }

    fn draw_card(&self, canvas: &mut Canvas, area: Area, rim: Color) -> Area {
        canvas.rounded(area, self.px(9), rim.mixed(PANEL, 0.5));
        canvas.rounded(area.inset(1), self.px(8), PANEL);
        area
    }

    pub(super) fn draw_keys(&self, canvas: &mut Canvas, window: Area) {
        canvas.dim();
        let card = window.centred(self.px(450), self.px(84 + 27 * KEYS.len() as i32));
        let mut rest = self.draw_card(canvas, card, FAINT).inset(self.px(22));
        canvas.text(rest.take_top(self.px(38)), "Keys and mouse", Pen(self.px(21), TEXT));
        for (key, meaning) in KEYS {
            let mut line = rest.take_top(self.px(27));
            canvas.text(line.take_left(self.px(170)), key, self.pen(ACCENT));
            canvas.text(line, meaning, self.pen(TEXT));
        }
    }

    pub(super) fn draw_picker(&self, canvas: &mut Canvas, dialog: &Dialog, picker: &Picker) {
        canvas.dim();
        self.draw_card(canvas, dialog.area, FAINT);
        let (title, advice) = match picker.purpose {
            Purpose::Open => ("Open a pattern", "Choose a file, or type its name.".to_owned()),
            Purpose::Save => (
                "Save the board",
                format!(
                    "Type a name. It gets .{}, unless you end it otherwise (.rle, .png, …).",
                    picker.default_extension
                ),
            ),
        };
        canvas.text(dialog.title, title, Pen(self.px(21), TEXT));
        canvas.text_showing_end(dialog.folder, &picker.folder.to_string_lossy(), self.pen(FAINT));
        dialog.widgets.iter().for_each(|widget| self.draw_widget(canvas, widget, true));
        self.draw_scroll_bar(canvas, &dialog.entries);

        canvas.rounded(dialog.name, self.px(5), CHOSEN);
        canvas.rounded(dialog.name.inset(1), self.px(4), BACKDROP);
        let mut field = dialog.name;
        field.take_left(self.px(8));
        field.take_right(self.px(8));
        let end = canvas.text_showing_end(field, &picker.name, self.pen(TEXT));
        canvas.fill(
            Area::new(end + 1, field.y + self.px(6), self.px(1), field.height - self.px(12)),
            ACCENT,
        );
        let (remark, color) =
            picker.problem.as_ref().map_or((&advice, FAINT), |problem| (problem, WARM));
        canvas.text_showing_end(dialog.remark, remark, self.pen(color));
    }
}
