//! Which part of the window gets an event.

use super::App;
use crate::window::action::Action;
use crate::window::area::Point;
use crate::window::commands;
use crate::window::dialog::Reply;
use crate::window::event::{Event, Key, MouseButton};

impl App {
    /// Gives an event to the part that it is for, and carries out what comes of it.
    pub(in crate::window) fn handle(&mut self, event: Event) {
        match event {
            Event::Move(point) | Event::Press(_, point) | Event::Release(_, point) => {
                self.pointer = Some(point);
            }
            Event::Leave => self.pointer = None,
            _ => {}
        }
        let event = self.copying_text(event);
        let reply = match &mut self.dialog {
            Some(dialog) if event != Event::Key(Key::Ctrl('w')) => dialog.handle(event),
            _ => Reply::PassOn,
        };
        let actions = self.actions_after(reply);
        for action in actions.unwrap_or_else(|| Vec::from_iter(self.handle_outside_dialog(event))) {
            self.carry_out(action);
        }
        self.follow_up_dialogs();
        self.lay_out();
    }

    /// At Ctrl-C or Ctrl-X, copies the text that is selected in a dialog's field. Returns the event for the dialog,
    /// with Ctrl-X turned into Delete.
    fn copying_text(&mut self, event: Event) -> Event {
        let Event::Key(Key::Ctrl(letter @ ('c' | 'x'))) = event else { return event };
        let form = self.dialog.as_mut().and_then(|dialog| dialog.form());
        let Some(text) = form.and_then(|form| form.selected_text()) else { return event };
        self.copy_text(text);
        if letter == 'x' { Event::Key(Key::Delete) } else { event }
    }

    /// Types a key with no modifier.
    pub fn press(&mut self, key: char) {
        self.handle(Event::Key(Key::Char(key)));
    }

    fn handle_outside_dialog(&mut self, event: Event) -> Option<Action> {
        // A press on a message's button must not reach the cell under it.
        let from_message = self.messages.controls.handle(event);
        let is_on_message = matches!(event, Event::Press(_, point) if self.messages.controls.button_at(point).is_some());
        if from_message.is_some() || is_on_message {
            return from_message;
        }
        match (event, &self.floating) {
            (Event::Key(Key::Enter), Some(floating)) => {
                Some(floating.put_down(&self.view, self.floating_point(), &self.control()))
            }
            (Event::Press(MouseButton::Left, point), Some(floating))
                if self.view.area().contains(point) =>
            {
                Some(floating.put_down(&self.view, point, &self.control()))
            }
            (Event::Key(key), _) => commands::action_for(key),
            (Event::Repeat(key), _) => commands::action_for(key).filter(commands::repeats),
            (Event::Wheel(_, point), _) if self.view.area().contains(point) => {
                self.view.handle(event);
                None
            }
            (Event::Wheel(..), _) => self.panels.handle(event),
            // A drag goes on outside the part in which it began, so every part hears of the mouse.
            _ => {
                self.view.handle(event);
                let from_tool = self.tool.handle(event, &mut self.view);
                let from_panels = self.panels.handle(event);
                from_tool.or(from_panels)
            }
        }
    }

    /// Floating cells wait in the middle of the view while the pointer is elsewhere.
    pub(super) fn floating_point(&self) -> Point {
        let area = self.view.area();
        self.pointer.filter(|&point| area.contains(point)).unwrap_or(area.centre())
    }
}
