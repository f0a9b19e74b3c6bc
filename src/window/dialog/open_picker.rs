//! The dialog for Open and Insert: the files of a folder and the named patterns, filtered as one types.

use std::ops::ControlFlow::{Break, Continue};
use std::path::{Path, PathBuf};

use super::folder::{Folder, is_pattern_file};
use super::form::{Contents, Form, Input, Words};
use super::interface::Dialog;
use super::preview::Preview;
use super::reply::Reply;
use crate::base::english::{capitalized, folded};
use crate::catalog::{self, Entry};
use crate::format::{BUILTINS, Builtin, is_apgcode};
use crate::rule::Rule;
use crate::session::{Request, Source};
use crate::window::action::{Action, DialogKind};
use crate::window::area::{Area, Point, Scale};
use crate::window::event::Event;
use crate::window::paint::Canvas;
use crate::window::widget::Field;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// The pattern takes the board's place.
    Open,
    /// It is added to the board.
    Insert,
}

pub struct OpenPicker {
    purpose: Purpose,
    form: Form,
    /// The one that has been entered, from which typed paths start.
    folder: Folder,
    /// The part of the typed path up to its last separator, and the folder of that name if there is one.
    typed_folder: (String, Option<Folder>),
    /// The listed folder's entries, and then the named patterns.
    items: Vec<Item>,
    /// Those that match what has been typed, by their indices.
    matches: Vec<usize>,
    /// The highlight comes from a click or an arrow key, and so counts for more than what was typed.
    is_chosen: bool,
    preview: Preview,
    /// It has a button for the drawings that earlier runs left unsaved.
    leads_to_recovery: bool,
    recent_files: Vec<PathBuf>,
    /// The list has just those, unless a path is typed.
    shows_recent: bool,
    /// The board's rule, and the budget in bytes.
    rule: Rule,
    memory: u64,
}

struct Item {
    label: String,
    /// What kind of thing it is, which the filter finds too.
    detail: String,
    /// The names that it is known by, as they are compared.
    names: Vec<String>,
    target: Target,
}

#[derive(Clone)]
enum Target {
    Folder(PathBuf),
    Pattern(Source),
}

/// A button under the list.
#[derive(Clone, Copy)]
enum Shortcut {
    RecentFiles,
    Recovery,
}

impl OpenPicker {
    pub fn new(purpose: Purpose, folder: &Path, rule: &Rule, memory: u64) -> Self {
        let mut picker = Self {
            purpose,
            form: Form::new(Field::default()),
            folder: Folder::new(folder, is_pattern_file),
            typed_folder: Default::default(),
            items: Vec::new(),
            matches: Vec::new(),
            is_chosen: false,
            preview: Preview::default(),
            leads_to_recovery: false,
            recent_files: Vec::new(),
            shows_recent: false,
            rule: rule.clone(),
            memory,
        };
        picker.list();
        picker
    }

    pub fn leading_to_recovery(self, leads_to_recovery: bool) -> Self {
        Self { leads_to_recovery, ..self }
    }

    pub fn offering(self, recent_files: Vec<PathBuf>) -> Self {
        Self { recent_files, ..self }
    }

    fn shortcuts(&self) -> Vec<Shortcut> {
        let recent = (!self.recent_files.is_empty()).then_some(Shortcut::RecentFiles);
        recent.into_iter().chain(self.leads_to_recovery.then_some(Shortcut::Recovery)).collect()
    }

    fn listed_folder(&self) -> &Folder {
        self.typed_folder.1.as_ref().unwrap_or(&self.folder)
    }

    /// What has been typed, parted after its last separator.
    fn typed(&self) -> (&str, &str) {
        let text = self.form.field.text();
        text.split_at(text.rfind(std::path::is_separator).map_or(0, |index| index + 1))
    }

    /// While a path is typed, the list shows what is in its folder.
    fn list(&mut self) {
        let typed = self.typed().0.to_owned();
        let folder = (!typed.is_empty()).then(|| self.folder.other(&self.folder.resolve(&typed)));
        self.typed_folder = (typed, folder.and_then(Result::ok));
        self.shows_recent &= self.typed_folder.0.is_empty();
        if self.shows_recent {
            self.items = self.recent_files.iter().map(|path| recent_item(path)).collect();
            return self.filter();
        }
        let (entries, has_named) = match &self.typed_folder {
            (_, Some(folder)) => (&folder.entries[..], false),
            (typed, None) if typed.is_empty() => (&self.folder.entries[..], true),
            _ => (&[][..], true),
        };
        let files = entries.iter().map(|entry| {
            let (label, path) = (entry.label.clone(), entry.path.clone());
            let stem = label.split(['.', '/']).next().unwrap_or_default();
            let names = vec![folded(&label), folded(stem)];
            let target = if entry.is_folder() {
                Target::Folder(path)
            } else {
                Target::Pattern(Source::File(path))
            };
            Item { label, detail: String::new(), names, target }
        });
        self.items = files.chain(named_patterns().filter(|_| has_named)).collect();
        self.filter();
    }

    /// Highlights the best match: a whole name, or else the start of one.
    fn filter(&mut self) {
        // The name of a pattern may have a slash in it too.
        let is_path = self.typed_folder.1.is_some();
        let typed = folded(if is_path { self.typed().1 } else { self.form.field.text() });
        let rank = |item: &Item| {
            let any =
                |test: fn(&str, &str) -> bool| item.names.iter().any(|name| test(name, &typed));
            let tests = [
                any(|name, typed| name == typed),
                any(|name, typed| name.starts_with(typed)),
                any(|name, typed| name.contains(typed)),
                folded(&item.detail).contains(&typed),
            ];
            tests.into_iter().position(|passes| passes)
        };
        let mut ranked = Vec::from_iter(
            self.items.iter().enumerate().filter_map(|(index, item)| Some((rank(item)?, index))),
        );
        if !typed.is_empty() {
            ranked.sort_unstable();
        }
        self.matches = ranked.into_iter().map(|(_, index)| index).collect();
        self.form.highlight((!typed.is_empty() && !self.matches.is_empty()).then_some(0));
        self.is_chosen = false;
    }

    /// What Enter would open.
    fn target(&self) -> Option<Target> {
        let highlighted =
            self.form.highlighted.map(|index| self.items[self.matches[index]].target.clone());
        let (typed, path) = (self.form.field.text(), self.folder.resolve(self.form.field.text()));
        match highlighted {
            _ if self.is_chosen || typed.is_empty() => highlighted,
            Some(_) if self.shows_recent => highlighted,
            _ if path.is_dir() => Some(Target::Folder(path)),
            _ if path.is_file() => Some(Target::Pattern(Source::File(path))),
            None if is_apgcode(typed) => Some(Target::Pattern(Source::Text(typed.to_owned()))),
            _ => highlighted,
        }
    }

    fn confirm(&mut self) -> Reply {
        match (self.target(), self.form.field.text()) {
            (Some(Target::Pattern(source)), _) => {
                let remember = Action::RememberOpenFolder(self.listed_folder().path.clone());
                match (self.purpose, self.preview.problem()) {
                    (Purpose::Open, _) => Reply::Attempt(Request::Load(source), vec![remember]),
                    (Purpose::Insert, Some(problem)) => self.form.refuse(problem),
                    (Purpose::Insert, None) => Reply::Close(vec![remember, Action::Insert(source)]),
                }
            }
            (Some(Target::Folder(path)), _) => {
                if let Err(error) = self.folder.enter(&path) {
                    return self.form.refuse(error);
                }
                self.form.field = Field::default();
                self.list();
                Reply::Stay
            }
            (None, "") => self.form.refuse("Type a name, or choose one from the list."),
            (None, typed) => {
                self.form.refuse(format!("There is no file or pattern named {typed}."))
            }
        }
    }

    fn take(&mut self, input: Input) -> Reply {
        match input {
            Input::Typed if self.typed().0 != self.typed_folder.0 => self.list(),
            Input::Typed => self.filter(),
            Input::Highlighted(_) => self.is_chosen = true,
            Input::Option(_, index) => match self.shortcuts()[index] {
                Shortcut::RecentFiles => {
                    (self.shows_recent, self.form.field) = (!self.shows_recent, Field::default());
                    self.list();
                }
                Shortcut::Recovery => {
                    return Reply::Close(vec![Action::Show(DialogKind::Recovery)]);
                }
            },
            // A folder is entered at once. A pattern is shown, and opened at a second click.
            Input::Entry(index) => {
                let was_chosen = self.is_chosen && self.form.highlighted == Some(index);
                self.form.highlight(Some(index));
                self.is_chosen = true;
                if was_chosen || matches!(self.target(), Some(Target::Folder(_))) {
                    return self.confirm();
                }
            }
            Input::Confirm => return self.confirm(),
            Input::Cancel => {
                return Reply::Close(vec![Action::RememberOpenFolder(self.folder.path.clone())]);
            }
        }
        Reply::Stay
    }
}

fn recent_item(path: &Path) -> Item {
    let name = |path: &Path| path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let (label, detail) = (name(path), format!("in {}", name(path.parent().unwrap_or(path))));
    Item {
        names: vec![folded(&label)],
        label,
        detail,
        target: Target::Pattern(Source::File(path.to_owned())),
    }
}

/// The examples, and then the rest of the catalog.
fn named_patterns() -> impl Iterator<Item = Item> {
    let item = |label: String, name: &'static str, entry: Option<&'static Entry>| {
        let detail = match entry {
            Some(entry) if entry.rule == Rule::LIFE => entry.category.name().to_owned(),
            Some(entry) => format!("{} in {}", entry.category.name(), entry.rule),
            None => "example".to_owned(),
        };
        let others = entry.into_iter().flat_map(Entry::names);
        let names = others.chain([name]).map(folded).chain([folded(&label)]).collect();
        Item { label, detail, names, target: Target::Pattern(Source::Named(name)) }
    };
    let (known, others): (Vec<_>, Vec<_>) =
        catalog::entries().partition(|entry| Builtin::named(entry.name).is_some());
    let examples = BUILTINS.iter().map(move |builtin| {
        let is_same =
            |entry: &&Entry| Builtin::named(entry.name).map(Builtin::name) == Some(builtin.name());
        item(builtin.title(), builtin.name(), known.iter().copied().find(is_same))
    });
    examples.chain(
        others.into_iter().map(move |entry| item(capitalized(entry.name), entry.name, Some(entry))),
    )
}

impl Dialog for OpenPicker {
    fn lay_out(&mut self, window: Area, scale: Scale) {
        let verb = if self.purpose == Purpose::Open { "Open" } else { "Insert" };
        let row = Vec::from_iter(self.shortcuts().into_iter().map(|shortcut| match shortcut {
            Shortcut::RecentFiles => ("Recent files".to_owned(), self.shows_recent),
            Shortcut::Recovery => ("Unsaved drawings…".to_owned(), false),
        }));
        let options = if row.is_empty() { Vec::new() } else { vec![row] };
        let contents = Contents { options, has_preview: true, ..Contents::new((760, 600), verb) };
        let items = self.matches.iter().map(|&index| &self.items[index]);
        self.form.lay_out(
            (window, scale),
            contents,
            items.map(|item| (&*item.label, &*item.detail)),
        );
    }

    fn handle(&mut self, event: Event) -> Reply {
        let reply = match self.form.handle(event) {
            Continue(input) => self.take(input),
            Break(reply) => return reply,
        };
        let source = match self.target() {
            Some(Target::Pattern(source)) => Some(source),
            _ => None,
        };
        self.preview.show(source, self.rule.clone(), self.memory);
        reply
    }

    fn update(&mut self) -> Option<Reply> {
        self.preview.update().then_some(Reply::Stay)
    }

    fn form(&mut self) -> Option<&mut Form> {
        Some(&mut self.form)
    }

    fn draw(&self, canvas: &mut Canvas, pointer: Option<Point>) {
        let title =
            if self.purpose == Purpose::Open { "Open a pattern" } else { "Insert a pattern" };
        let place = &self.listed_folder().path.to_string_lossy();
        let advice = match (self.target(), &self.typed_folder) {
            (Some(Target::Folder(_)), _) => "Enter goes into that folder.",
            (None, (typed, None)) if !typed.is_empty() => "There is no such folder.",
            (None, _) if self.matches.is_empty() => "No file or pattern matches.",
            _ if self.shows_recent => "These are the files that you last opened or saved.",
            (_, (_, Some(_))) => "These are the files in the folder that you have typed.",
            _ => {
                "This folder's files come first, and then the patterns that lifelab knows by name."
            }
        };
        self.form.draw(
            canvas,
            pointer,
            Words { title, place, hint: "Type a name, a path or an apgcode", advice },
        );
        self.preview.draw(canvas, self.form.preview_area());
    }

    fn position_of(&self, label: &str) -> Option<Point> {
        self.form.controls.position_of(label)
    }
}
