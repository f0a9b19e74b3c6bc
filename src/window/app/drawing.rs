//! Where each part of the window lies, and the order in which they are drawn.

use super::{App, LEAST_SIZE};
use crate::window::action::ToolKind;
use crate::window::paint::Canvas;
use crate::window::panel::{Choices, HintLine};
use crate::window::study::Explanation;
use crate::window::tool::Floating;
use crate::window::view::Rulers;

impl App {
    /// Gives each part its place, and brings the buttons up to date. The view gets what is left over.
    pub(super) fn lay_out(&mut self) {
        let (size, theme) = (self.canvas.size(), self.settings.theme());
        let scale = self.wanted_scale().limited(size, LEAST_SIZE);
        if (scale, theme) != (self.canvas.scale(), self.canvas.theme()) {
            self.canvas = Canvas::new(size, scale, theme);
        }
        let mut rest = self.canvas.area();
        self.status_line.lay_out(&mut rest, scale);
        self.panels.lay_out(&mut rest, scale, self.choices());
        self.hint_line = HintLine::lay_out(&mut rest, scale);
        self.rulers = if self.settings.has_rulers {
            Rulers::lay_out(&mut rest, scale)
        } else {
            Rulers::default()
        };
        self.view.lay_out(rest);
        self.messages.lay_out(&self.canvas, rest, self.panels.time_bar.above_slider());
        if let Some(dialog) = &mut self.dialog {
            dialog.lay_out(self.canvas.area(), scale);
        }
        self.needs_drawing = true;
    }

    pub(super) fn choices(&self) -> Choices {
        let (board, space) = (self.view.board(), self.view.board().space());
        Choices {
            is_moving: self.session.is_moving(),
            is_following: self.view.is_following(),
            speed: self.session.speed(),
            topology: space.tube().is_none().then(|| space.topology()),
            rule: board.rule(),
            generation: board.generation(),
            generations: self.view.snapshot().past.generations(board),
            page: self.page,
            tool: self.tool_kind,
            ink: self.ink,
            has_selection: self.view.selection.is_some(),
            is_floating: self.floating.is_some(),
            settings: self.settings,
            is_analyzing: self.fate.is_running(),
            fate: self.fate.text().to_owned(),
            selected: self.selected.text().to_owned(),
            settles_later: self.fate.settled_at() > Some(board.generation()),
        }
    }

    /// The frame, row by row, as `0xRRGGBB`. Its cost goes with its pixels, not with the board's cells.
    pub fn draw(&mut self) -> &[u32] {
        let pointer = if self.dialog.is_none() { self.pointer } else { None };
        let hovered_cell = pointer.and_then(|point| self.view.cell_at(point));
        let is_dragging = self.view.is_dragging()
            || self.tool.is_dragging()
            || self.panels.time_bar.is_dragging();
        let is_explaining = self.settings.is_explaining
            && self.tool_kind == ToolKind::Brush
            && !is_dragging
            && self.floating.is_none();
        let earlier = self.explanation.take();
        self.explanation = hovered_cell
            .filter(|_| is_explaining)
            .and_then(|cell| Explanation::of(&self.view, cell, self.session.is_moving(), earlier));
        let (sentence, floating_point) = (self.sentence(), self.floating_point());

        let (canvas, view) = (&mut self.canvas, &self.view);
        canvas.clipped(view.area(), |canvas| view.draw(canvas));
        canvas.marking(view.area(), &view.board().rule(), |canvas| {
            self.fate.draw(canvas, view);
            if let Some(area) = view.selection {
                view.frame(canvas, area, canvas.theme().cool, 44);
            }
            if let Some(explanation) = &self.explanation {
                explanation.draw(canvas, view);
            }
            match &self.floating {
                Some(floating) => floating.draw(canvas, view, floating_point),
                None => self.tool.draw(canvas, view, hovered_cell),
            }
        });
        self.rulers.draw(canvas, view, hovered_cell);
        self.hint_line.draw(canvas, &sentence);
        self.status_line.draw(canvas, view, hovered_cell);
        let pointer = pointer.filter(|_| !is_dragging);
        self.panels.draw(canvas, pointer);
        if self.settings.has_graph {
            let generations = view.snapshot().past.generations(view.board());
            let present = (view.board().generation(), self.status_line.population);
            self.graph.draw(canvas, self.panels.time_bar.graph, generations, present);
        }
        self.messages.lay_out(canvas, view.area(), self.panels.time_bar.above_slider());
        self.messages.draw(canvas, pointer);
        self.panels.draw_tooltip(canvas, pointer);
        if let Some(dialog) = &self.dialog {
            canvas.dim();
            dialog.draw(canvas, self.pointer);
        }
        self.needs_drawing = false;
        self.canvas.pixels()
    }

    /// What stands under the board.
    pub(super) fn sentence(&self) -> String {
        let is_selecting = self.tool_kind == ToolKind::Selector;
        match (&self.explanation, self.view.selection) {
            _ if self.is_working_long() => "Working… Esc stops.".to_owned(),
            _ if self.floating.is_some() => Floating::HINT.to_owned(),
            (Some(explanation), _) => explanation.sentence.clone(),
            (None, Some(area)) => format!(
                "{}×{} cells from ({}, {}) are selected.{}",
                area.rows,
                area.cols,
                area.top,
                area.left,
                if is_selecting { " A drag from inside moves them." } else { "" }
            ),
            (None, None) => String::new(),
        }
    }
}
