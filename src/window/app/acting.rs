//! What each action does.

use super::{App, LEAST_SIZE};
use crate::format::Format;
use crate::session::{Message, Request};
use crate::topology::Topology;
use crate::window::action::{Action, Page, ReportOrder, ToolKind};
use crate::window::settings::Setting;
use crate::window::study::{self, Fate, Graph};

/// How far an arrow key moves the view, in pixels at a scale of 1.
const PAN_STEP: i32 = 60;

impl App {
    pub(super) fn carry_out(&mut self, action: Action) {
        match action {
            // A Stop that comes just after a run has ended must not start the play.
            Action::GoOrStop if self.session.is_moving() || self.panels.shows_stop() => {
                self.session.stop()
            }
            Action::GoOrStop => self.session.play(),
            Action::SetSpeed(speed) => self.session.set_speed(speed),
            Action::NextTopology => self.next_topology(),
            Action::Command(request) => self.command(request),
            Action::Edit(request) => self.session.request(request),

            Action::TakeTool(kind) => {
                self.take_tool(kind);
                self.page = Page::Edit;
            }
            Action::SetInk(state) => {
                self.ink = state;
                self.carry_out(Action::TakeTool(ToolKind::Brush));
            }
            Action::ShiftInk(by) => {
                let inks = self.view.board().rule().states() as i32 - 1;
                let state = (i32::from(self.ink) - 1 + by).rem_euclid(inks) + 1;
                self.carry_out(Action::SetInk(state as u8));
            }
            Action::Select(area) => self.select(area),
            Action::SelectAll => self.select_all(),
            Action::Erase => self.on_selection(Request::Erase),
            Action::RandomizeSelection => self.on_selection(|_| Request::RandomizeSelection),
            Action::Turn(turn) => self.turn(turn),
            Action::Nudge(down, right) => {
                self.on_selection(|_| Request::MoveSelection((down.into(), right.into())));
            }
            Action::Cut => self.cut(),
            Action::Copy => self.copy(),
            Action::Paste => self.paste(),
            Action::Pasted(text) => self.take_pasted(text),
            Action::Insert(source) => self.insert(source),
            Action::Float(clip) => self.float(clip),
            Action::PutDown(clip) => self.put_down(clip),

            Action::Analyze => self.analyze(),
            Action::GoToSettled => match self.fate.settled_at() {
                Some(generation) => self.command(Request::GoTo(generation)),
                None => self.notify("Analyze has not found where the board settles."),
            },
            Action::SaveReport(order) => self.save_report(order),

            Action::Fit if self.session.has_requests() => {
                self.view.fit();
                self.view.fit_next_snapshot();
            }
            Action::Fit => self.view.fit(),
            Action::ToggleFollow => self.view.set_following(!self.view.is_following()),
            Action::Zoom(direction) => self.view.zoom(direction, self.view.area().centre()),
            Action::Pan(down, right) => {
                let step = self.canvas.px(PAN_STEP);
                self.view.pan(down * step, right * step);
            }
            Action::Rescale(steps) => self.rescale(steps),
            Action::ResetScale => self.set(Setting::Scale(None)),
            Action::Set(setting) => self.set(setting),
            Action::ShowPage(page) => self.page = page,
            Action::NextPage => self.page = Page::ALL[(self.page as usize + 1) % Page::ALL.len()],

            Action::Show(kind) => self.show_dialog(kind),
            Action::RememberOpenFolder(folder) => self.open_folder = folder,
            Action::RememberSaved(path) => {
                let folder = path.parent().unwrap_or(&path).to_owned();
                (self.open_folder, self.save_folder) = (folder.clone(), folder);
                if Format::of_path(&path).is_ok() {
                    self.note_recent_file(std::path::absolute(&path).unwrap_or(path));
                }
            }

            Action::Say(message) => self.messages.add(message),
            Action::Escape => self.escape(),
            Action::Close => self.ask_to_close(),
            Action::CloseRegardless => {
                self.session.recovery().give_up(self.document());
                self.is_closing = true;
            }
        }
    }

    pub(super) fn command(&mut self, request: Request) {
        self.messages.clear();
        self.session.request(request);
    }

    pub(super) fn notify(&mut self, text: &str) {
        self.messages.add(Message::Notice(text.to_owned()));
    }

    /// A sphere is passed over unless the board is square.
    fn next_topology(&mut self) {
        self.catch_up();
        let (present, size) = (self.view.board().topology(), self.view.board().bounded_size());
        let mut later =
            Topology::ALL.into_iter().cycle().skip_while(|&other| other != present).skip(1);
        let next = later.find(|&next| next != Topology::Sphere || size.rows == size.cols);
        self.command(Request::SetTopology(next.unwrap_or_default()));
    }

    fn analyze(&mut self) {
        self.catch_up();
        self.page = Page::Study;
        self.fate = match self.fate.is_running() {
            true => Fate::default(),
            false => Fate::start(self.view.snapshot(), self.session.control.memory()),
        };
    }

    fn save_report(&mut self, order: ReportOrder) {
        self.author = order.author.clone();
        self.reports.add(move |control| {
            let saved = Message::Done(format!("Saved {}", order.path.display()));
            let notices = study::save_report(order, control)?;
            Ok(notices.into_iter().map(Message::Notice).chain([saved]).map(Action::Say).collect())
        });
    }

    fn rescale(&mut self, steps: i32) {
        let scale = self.canvas.scale().stepped(steps);
        if scale.limited(self.canvas.size(), LEAST_SIZE) == scale {
            self.set(Setting::Scale(Some(scale)));
        } else {
            self.notify("Larger controls need a larger window.");
        }
    }

    fn set(&mut self, setting: Setting) {
        self.settings.change(setting);
        if let Setting::Scale(_) = setting {
            self.forced_scale = None;
        }
        if !self.settings.has_graph {
            self.graph = Graph::default();
        }
        let result = self.settings_file.as_ref().map_or(Ok(()), |path| self.settings.save(path));
        self.stop_remembering_if_failed(result);
    }

    /// Does the first of these that there is to do.
    fn escape(&mut self) {
        if self.is_working_long() {
            self.session.interrupt_request();
            self.errands.clear();
            self.reports.clear();
        } else if self.fate.is_running() {
            self.fate = Fate::default();
        } else if self.session.is_computing() {
            self.session.stop();
        } else if self.floating.is_some() || self.tool.is_dragging() {
            self.floating = None;
            self.tool.end_drag();
        } else if !self.messages.is_empty() {
            self.messages.clear();
        } else if self.view.selection.is_some() {
            self.select(None);
        } else {
            self.fate = Fate::default();
        }
    }
}
