//! The dialog for saving the board, or a report of it.

use std::path::{Path, PathBuf};

use super::folder::{Folder, is_pattern_file};
use super::form::{Contents, Form, Input, Words};
use super::interface::{Dialog, Reply};
use crate::board::Board;
use crate::disk;
use crate::format::Format;
use crate::geometry::Size;
use crate::report::ReportFormat;
use crate::rule::Rule;
use crate::session::Request;
use crate::window::action::Action;
use crate::window::area::{Area, Point, Scale};
use crate::window::event::Event;
use crate::window::paint::Canvas;
use crate::window::widget::Field;
use crate::words;

pub struct SavePicker {
    title: &'static str,
    form: Form,
    folder: Folder,
    /// The extensions on offer, each with a word on what such a file is.
    formats: Vec<(&'static str, String)>,
    /// The one that a name without an extension gets.
    extension: &'static str,
    /// The existing file that the user is being asked about.
    to_overwrite: Option<PathBuf>,
    save: fn(PathBuf) -> Action,
    /// What follows a save.
    then: Option<Action>,
}

impl SavePicker {
    /// It offers `.life` for Life on 50×50, as courses want it, and otherwise `.rle`. `name` is the
    /// board's present one.
    pub fn for_board(
        board: &Board,
        name: Option<String>,
        folder: &Path,
        then: Option<Action>,
    ) -> Self {
        let is_classic = board.grid().is_some_and(|grid| grid.size == Size::DEFAULT)
            && board.rule() == Rule::LIFE;
        // Some formats are only read.
        let name = PathBuf::from(name.unwrap_or_default());
        let name = if Format::of_path(&name).is_ok() { name } else { name.with_extension("") };
        let picture = "A picture, which cannot be opened again.".to_owned();
        let formats = Format::ALL.map(|format| (format.extension(), what_it_keeps(format, board)));
        Self {
            title: "Save the board",
            form: Form::new(Field::offering(name.to_string_lossy().into_owned())),
            folder: Folder::new(folder, is_pattern_file),
            formats: formats
                .into_iter()
                .chain([("png", picture.clone()), ("svg", picture)])
                .collect(),
            extension: if is_classic { "life" } else { "rle" },
            to_overwrite: None,
            save: |path| Action::Command(Request::Save(path)),
            then,
        }
    }

    pub fn for_report(name: Option<String>, folder: &Path) -> Self {
        let formats = [
            ("html", "One page for a browser, with the fate, the objects, pictures and a chart."),
            ("md", "The fate, the objects and pictures of the board, as Markdown."),
            ("csv", "One row for a spreadsheet."),
            ("json", "The fate and the objects, for a program."),
        ];
        let stem = name.as_deref().and_then(|name| name.split('.').next()).unwrap_or("report");
        Self {
            title: "Save a report",
            form: Form::new(Field::offering(stem.to_owned())),
            folder: Folder::new(folder, |path| ReportFormat::of_path(path).is_ok()),
            formats: formats.map(|(extension, about)| (extension, about.to_owned())).into(),
            extension: "html",
            to_overwrite: None,
            save: Action::SaveReport,
            then: None,
        }
    }

    /// The format that the name so far would be saved in, unless it has an unknown extension.
    fn format(&self) -> Option<&(&'static str, String)> {
        let typed = disk::extension(Path::new(self.form.field.text().trim_end_matches(".gz")));
        let extension = if typed.is_empty() { self.extension } else { &typed };
        self.formats.iter().find(|(known, _)| *known == extension)
    }

    fn confirm(&mut self) -> Reply {
        if self.form.field.text().is_empty() {
            return self.form.refuse("Type a name, or choose one from the list.");
        }
        let mut path = self.folder.resolve(self.form.field.text());
        if path.is_dir() {
            self.form.field = Field::default();
            return self.enter(&path);
        } else if path.extension().is_none() {
            path.set_extension(self.extension);
        }
        if path.exists() && self.to_overwrite.as_ref() != Some(&path) {
            let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
            self.to_overwrite = Some(path);
            return self.form.refuse(format!("{name} exists already. Overwrite it?"));
        }
        let folder = Action::RememberFolder(path.parent().unwrap_or(&path).to_owned());
        Reply::Close([folder, (self.save)(path)].into_iter().chain(self.then.take()).collect())
    }

    fn enter(&mut self, path: &Path) -> Reply {
        self.form.mark(None);
        self.folder.enter(path).map_or_else(|error| self.form.refuse(error), |()| Reply::Stay)
    }
}

fn what_it_keeps(format: Format, board: &Board) -> String {
    let (extension, lost) = (format.extension(), format.losses(board));
    if matches!(format, Format::Rle | Format::Macrocell) {
        format!("A .{extension} file keeps everything, and Golly opens it.")
    } else if lost.is_empty() {
        format!("A .{extension} file keeps the cells of this board, but not its generation.")
    } else {
        let (lost, setting) = (words::listed(lost, "or"), board.setting());
        format!(
            "A .{extension} file does not keep the {lost} of this board ({setting}). A .rle file keeps everything."
        )
    }
}

impl Dialog for SavePicker {
    fn lay_out(&mut self, window: Area, scale: Scale) {
        let chosen = self.format().map(|&(extension, _)| extension);
        let options = self
            .formats
            .iter()
            .map(|&(extension, _)| (format!(".{extension}"), chosen == Some(extension)));
        let verb = if self.to_overwrite.is_some() { "Overwrite" } else { "Save" };
        let contents =
            Contents { size: (600, 520), verb, options: options.collect(), has_preview: false };
        self.form.lay_out(
            (window, scale),
            contents,
            self.folder.entries.iter().map(|entry| (&*entry.label, "")),
        );
    }

    fn handle(&mut self, event: Event) -> Reply {
        let input = match self.form.handle(event) {
            Ok(Input::Confirm) => return self.confirm(),
            Ok(input) => input,
            Err(reply) => return *reply,
        };
        // The question about overwriting is only ever answered by its button or by Enter.
        (self.to_overwrite, self.form.problem) = (None, None);
        match input {
            Input::Entry(index) if self.folder.entries[index].is_folder() => {
                return self.enter(&self.folder.entries[index].path.clone());
            }
            Input::Entry(index) | Input::Marked(index) => {
                self.form.mark(Some(index));
                self.form.field = Field::holding(self.folder.entries[index].label.clone());
            }
            Input::Option(index) => {
                self.extension = self.formats[index].0;
                let name = Path::new(self.form.field.text());
                if name.extension().is_some() {
                    self.form.field = Field::holding(
                        name.with_extension(self.extension).to_string_lossy().into_owned(),
                    );
                }
            }
            Input::Typed | Input::Confirm => self.form.marked = None,
            Input::Cancel => {
                return Reply::Close(vec![Action::RememberFolder(self.folder.path.clone())]);
            }
        }
        Reply::Stay
    }

    fn draw(&self, canvas: &mut Canvas, pointer: Option<Point>) {
        let advice = self
            .format()
            .map_or("The name must end in one of these extensions.", |(_, about)| about);
        let (place, hint) = (
            &self.folder.path.to_string_lossy(),
            &format!("Type a name. It gets .{}", self.extension),
        );
        self.form.draw(canvas, pointer, Words { title: self.title, place, hint, advice });
    }

    fn position_of(&self, label: &str) -> Option<Point> {
        self.form.controls.position_of(label)
    }
}
