//! The dialog for saving the board, or a report of it.

use std::ops::ControlFlow::{Break, Continue};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::folder::{Folder, is_pattern_file};
use super::form::{Contents, Form, Input, OptionRow, Words};
use super::interface::Dialog;
use super::reply::Reply;
use super::report_options::ReportOptions;
use crate::base::control::Control;
use crate::base::disk;
use crate::base::english;
use crate::board::Board;
use crate::format::Format;
use crate::report::ReportFormat;
use crate::session::saving;
use crate::session::{Losses, Request, Snapshot, Stage};
use crate::window::action::Action;
use crate::window::area::{Area, Point, Scale};
use crate::window::event::Event;
use crate::window::paint::Canvas;
use crate::window::widget::Field;

/// The first row of buttons chooses the format. Later rows choose the generation, or a report's options.
const FORMAT_ROW: usize = 0;

pub struct SavePicker {
    subject: Subject,
    form: Form,
    folder: Folder,
    /// The extensions on offer, each with a word on what such a file is.
    formats: Vec<(&'static str, String)>,
    /// The one that a name without an extension gets.
    extension: &'static str,
    /// The existing file that the user is being asked about, and the question.
    to_overwrite: Option<(PathBuf, String)>,
}

enum Subject {
    Board {
        snapshot: Arc<Snapshot>,
        stage: Stage,
        /// What follows a save.
        then: Option<Action>,
        /// The budget in bytes.
        memory: u64,
    },
    Report(ReportOptions),
}

impl SavePicker {
    pub fn for_board(
        snapshot: &Arc<Snapshot>,
        folder: &Path,
        then: Option<Action>,
        memory: u64,
    ) -> Self {
        let Snapshot { board, past, .. } = &**snapshot;
        // Some formats are only read.
        let name = past.document.name().unwrap_or_default();
        let name = if Format::of_path(Path::new(&name)).is_ok() { name } else { stem(&name) };
        let picture = "A picture, which cannot be opened again.".to_owned();
        let formats = Format::ALL.map(|format| (format.extension(), what_it_keeps(format, board)));
        let stage = past.stage_to_save(board);
        Self {
            subject: Subject::Board { snapshot: Arc::clone(snapshot), stage, then, memory },
            form: Form::new(Field::offering(name)),
            folder: Folder::new(folder, is_pattern_file),
            formats: formats
                .into_iter()
                .chain([("png", picture.clone()), ("svg", picture)])
                .collect(),
            extension: saving::usual_extension(board),
            to_overwrite: None,
        }
    }

    pub fn for_report(snapshot: &Arc<Snapshot>, folder: &Path, author: &str) -> Self {
        let formats = [
            ("html", "One page for a browser, with the fate, the objects, pictures and a chart."),
            ("md", "The fate, the objects and pictures of the board, as Markdown."),
            ("csv", "For a spreadsheet, with a row for each topology."),
            ("json", "The fate and the objects, for a program."),
        ];
        let name = snapshot.past.document.name().map_or("report".to_owned(), |name| stem(&name));
        let mut form = Form::new(Field::offering(name));
        form.second_field = Some((Field::holding(author.to_owned()), "Your name, as the author"));
        Self {
            subject: Subject::Report(ReportOptions::new(snapshot)),
            form,
            folder: Folder::new(folder, |path| ReportFormat::of_path(path).is_ok()),
            formats: formats.map(|(extension, about)| (extension, about.to_owned())).into(),
            extension: "html",
            to_overwrite: None,
        }
    }

    /// The extension in the name, if it is one on offer. Any other dot is part of the name.
    fn typed_extension(&self) -> Option<&'static str> {
        let name = Path::new(self.form.field.text());
        let usual = Format::of_path(name).map(Format::extension);
        let usual = usual.or_else(|_| ReportFormat::of_path(name).map(ReportFormat::extension));
        let typed = usual.map_or(disk::extension(name), str::to_owned);
        self.formats.iter().map(|&(known, _)| known).find(|known| *known == typed)
    }

    fn chosen_extension(&self) -> &'static str {
        self.typed_extension().unwrap_or(self.extension)
    }

    fn choose_format(&mut self, index: usize) {
        self.extension = self.formats[index].0;
        if self.typed_extension().is_some() {
            let name = without_extension(self.form.field.text());
            self.form.field = Field::holding(format!("{name}.{}", self.extension));
        }
    }

    fn confirm(&mut self) -> Reply {
        let typed = self.form.field.text();
        if typed.is_empty() {
            return self.form.refuse("Type a name, or choose one from the list.");
        }
        let mut path = self.folder.resolve(typed);
        if path.is_dir() {
            self.form.field = Field::default();
            return self.enter(&path);
        } else if self.typed_extension().is_none() {
            let name = format!("{}.{}", typed.trim_end_matches('.'), self.extension);
            path = self.folder.resolve(&name);
        }
        let (asked, question) = (self.to_overwrite.take(), self.question_about(&path));
        let losses = if question.is_some() { Losses::Accept } else { Losses::Refuse };
        if let Some(question) = question
            && asked != Some((path.clone(), question.clone()))
        {
            self.to_overwrite = Some((path, question.clone()));
            return self.form.refuse(question);
        }
        let remember = Action::RememberSaved(path.clone());
        match &self.subject {
            Subject::Board { snapshot, stage, then, .. } => Reply::Attempt(
                Request::Save(Arc::clone(snapshot), path, *stage, losses),
                [remember].into_iter().chain(then.clone()).collect(),
            ),
            // A report may take long, so the dialog does not wait for it.
            Subject::Report(options) => {
                let author = self.form.second_field.as_ref().map_or("", |(field, _)| field.text());
                match (disk::check_can_save(&path), options.order(path, author.to_owned())) {
                    (Err(error), _) => self.form.refuse(error),
                    (_, None) => self.form.refuse("Choose at least one topology."),
                    (_, Some(order)) => Reply::Close(vec![remember, Action::SaveReport(order)]),
                }
            }
        }
    }

    /// `None` if there is no such file, or if it is the board's own and is only brought up to date.
    fn question_about(&self, path: &Path) -> Option<String> {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let general = || path.exists().then(|| format!("{name} exists already. Overwrite it?"));
        let Subject::Board { snapshot, stage, memory, .. } = &self.subject else {
            return general();
        };
        let new = snapshot.past.generation_at(*stage, &snapshot.board);
        let question = match snapshot.past.document.generation_in(path) {
            Some(old) if old == new => None,
            Some(old) => {
                let [old, new] = [old, new].map(english::grouped);
                Some(format!("{name} holds generation {old}. Overwrite it with generation {new}?"))
            }
            None => general(),
        };
        // This fails only when it is interrupted, and nothing can interrupt this control.
        let losses = saving::losses(&snapshot.board, path, &Control::with_memory(Some(*memory)));
        let Some(losses) = losses.ok().filter(|losses| !losses.is_empty()) else { return question };
        Some(format!(
            "Saving over {name} would lose {}. Another name keeps that file as it is. {}",
            english::listed(losses, "and"),
            question.as_deref().unwrap_or("Overwrite it?")
        ))
    }

    fn enter(&mut self, path: &Path) -> Reply {
        self.form.highlight(None);
        self.folder.enter(path).map_or_else(|error| self.form.refuse(error), |()| Reply::Stay)
    }

    /// Those under the formats.
    fn subject_options(&self) -> Vec<OptionRow> {
        let (snapshot, chosen) = match &self.subject {
            Subject::Board { snapshot, stage, .. } => (snapshot, stage),
            Subject::Report(options) => return options.rows(),
        };
        let Snapshot { board, past, .. } = &**snapshot;
        let options = past.stages(board).into_iter().map(|stage| {
            let generation = english::grouped(past.generation_at(stage, board));
            let label = match stage {
                Stage::Start => "The start".to_owned(),
                Stage::LastEdit => format!("Your edit at {generation}"),
                Stage::Present => format!("Generation {generation}"),
            };
            (label, stage == *chosen)
        });
        Vec::from_iter(Some(Vec::from_iter(options)).filter(|options| options.len() > 1))
    }
}

/// A name without the extension that makes it a pattern file.
fn stem(name: &str) -> String {
    if is_pattern_file(Path::new(name)) { without_extension(name) } else { name.to_owned() }
}

/// A final `.gz` goes too.
fn without_extension(name: &str) -> String {
    Path::new(name.trim_end_matches(".gz")).with_extension("").to_string_lossy().into_owned()
}

fn what_it_keeps(format: Format, board: &Board) -> String {
    let (extension, lost) = (format.extension(), format.losses(board));
    if matches!(format, Format::Rle | Format::Macrocell) {
        format!("A .{extension} file keeps everything, and Golly opens it.")
    } else if lost.is_empty() {
        format!("A .{extension} file keeps the cells of this board, but not its generation.")
    } else {
        let (lost, setting) = (english::listed(lost, "or"), board.setting());
        format!(
            "A .{extension} file does not keep the {lost} of this board ({setting}). A .rle file keeps everything."
        )
    }
}

impl Dialog for SavePicker {
    fn lay_out(&mut self, window: Area, scale: Scale) {
        let chosen = self.chosen_extension();
        let formats = self
            .formats
            .iter()
            .map(|&(extension, _)| (format!(".{extension}"), extension == chosen));
        let options = [formats.collect()].into_iter().chain(self.subject_options()).collect();
        let verb = if self.to_overwrite.is_some() { "Overwrite" } else { "Save" };
        let contents = Contents { options, ..Contents::new((600, 520), verb) };
        self.form.lay_out(
            (window, scale),
            contents,
            self.folder.entries.iter().map(|entry| (&*entry.label, "")),
        );
    }

    fn handle(&mut self, event: Event) -> Reply {
        let input = match self.form.handle(event) {
            Continue(Input::Confirm) => return self.confirm(),
            Continue(input) => input,
            Break(reply) => return reply,
        };
        // The question about overwriting is only ever answered by its button or by Enter.
        (self.to_overwrite, self.form.problem) = (None, None);
        match input {
            Input::Entry(index) if self.folder.entries[index].is_folder() => {
                return self.enter(&self.folder.entries[index].path.clone());
            }
            Input::Entry(index) | Input::Highlighted(index) => {
                self.form.highlight(Some(index));
                self.form.field = Field::holding(self.folder.entries[index].label.clone());
            }
            Input::Option(FORMAT_ROW, index) => self.choose_format(index),
            Input::Option(row, index) => match &mut self.subject {
                Subject::Board { snapshot, stage, .. } => {
                    *stage = snapshot.past.stages(&snapshot.board)[index];
                }
                Subject::Report(options) => options.choose(row - FORMAT_ROW - 1, index),
            },
            Input::Typed | Input::Confirm => self.form.highlighted = None,
            Input::Cancel => return Reply::Close(Vec::new()),
        }
        Reply::Stay
    }

    fn form(&mut self) -> Option<&mut Form> {
        Some(&mut self.form)
    }

    fn draw(&self, canvas: &mut Canvas, pointer: Option<Point>) {
        let (title, tip) = match self.subject {
            Subject::Board { .. } => ("Save the board", ""),
            Subject::Report(_) => ("Save a report", " Choose several topologies to compare them."),
        };
        let (typed, chosen) = (self.form.field.text(), self.chosen_extension());
        let advice = match self.formats.iter().find(|&&(extension, _)| extension == chosen) {
            Some((_, about)) if typed.is_empty() || !self.folder.resolve(typed).is_dir() => {
                &format!("{about}{tip}")
            }
            _ => "Enter goes into that folder.",
        };
        let (place, hint) = (
            &self.folder.path.to_string_lossy(),
            &format!("Type a name. It gets .{}", self.extension),
        );
        self.form.draw(canvas, pointer, Words { title, place, hint, advice });
    }

    fn position_of(&self, label: &str) -> Option<Point> {
        self.form.controls.position_of(label)
    }
}
