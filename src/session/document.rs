//! Which file a board belongs to, and whether what was drawn on it by hand is in that file.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::SystemTime;

use parking_lot::Mutex;

/// Stands for a board and all the generations that follow from it. Each edit gives a greater one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Version(u64);

impl Version {
    fn new() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self(NEXT.fetch_add(1, Relaxed))
    }
}

/// The version that the last edit by hand gave, if there has been one. No script could make those cells
/// again, so they are what must not be lost.
pub(super) type Drawing = Option<Version>;

#[derive(Clone)]
pub struct Document {
    /// Undo steps share it, so that undoing past a save counts as a change.
    file: Arc<Mutex<File>>,
    /// The first version, which tells this document from one that has replaced it.
    origin: Version,
    version: Version,
    drawing: Drawing,
    /// The version that the last edit of the cells gave, by hand or by a script.
    edit_of_cells: Option<Version>,
    /// Whether there were live cells before the first such edit.
    began_with_cells: bool,
}

#[derive(Default)]
struct File {
    /// The path, or the name of a pattern that is not a file.
    name: Option<PathBuf>,
    /// When it was last written, as far as this program knows. `None` if it is not a file.
    modified: Option<SystemTime>,
    /// These two are of the board that is in it.
    generation: u64,
    drawing: Drawing,
    /// No edit that is in the file is later than this.
    version: Option<Version>,
}

impl File {
    fn new(name: PathBuf, generation: u64, drawing: Drawing) -> Self {
        let version = Some(Version::new());
        Self { modified: modified(&name), name: Some(name), generation, drawing, version }
    }

    fn is_at(&self, path: &Path) -> bool {
        let own = self.name.as_ref().and_then(|name| name.canonicalize().ok());
        own.is_some() && own == path.canonicalize().ok()
    }
}

fn modified(path: &Path) -> Option<SystemTime> {
    path.metadata().ok().filter(|metadata| metadata.is_file())?.modified().ok()
}

/// What is noted of a document before a change, to tell afterwards whether a drawing has been lost.
#[derive(Clone, Copy)]
pub(super) struct DrawingStatus {
    origin: Version,
    drawing: Drawing,
    is_unsaved: bool,
}

impl Default for Document {
    fn default() -> Self {
        Self::with(File::default())
    }
}

impl Document {
    /// For a board at that generation that has just come from a file or a named pattern.
    pub(super) fn opened(name: PathBuf, generation: u64) -> Self {
        Self::with(File::new(name, generation, None))
    }

    /// For a drawing that an earlier run left unsaved. Its file may have changed since, so saving over
    /// that asks first.
    pub(super) fn recovered(name: Option<PathBuf>) -> Self {
        let mut document = Self::with(File { name, ..File::default() });
        document.note_drawn();
        document
    }

    fn with(file: File) -> Self {
        let (file, version) = (Arc::new(Mutex::new(file)), Version::new());
        Self {
            file,
            origin: version,
            version,
            drawing: None,
            edit_of_cells: None,
            began_with_cells: false,
        }
    }

    pub(super) fn origin(&self) -> Version {
        self.origin
    }

    /// The whole path of its file, or the name of its pattern.
    pub(super) fn source(&self) -> Option<PathBuf> {
        self.path().or_else(|| self.file.lock().name.clone())
    }

    /// Whether it has a name, and cells that are not those of that file or pattern.
    pub(super) fn differs_from_source(&self) -> bool {
        let file = self.file.lock();
        file.name.is_some() && (self.drawing != file.drawing || self.edit_of_cells > file.version)
    }

    /// As `differs_from_source`, but a pattern without a name counts too. One drawn from nothing does not.
    pub(super) fn is_edited(&self) -> bool {
        let has_name = self.file.lock().name.is_some();
        if has_name {
            self.differs_from_source()
        } else {
            self.began_with_cells && self.edit_of_cells.is_some()
        }
    }

    /// Without its folder.
    pub fn name(&self) -> Option<String> {
        Some(self.file.lock().name.as_ref()?.file_name()?.to_string_lossy().into_owned())
    }

    pub fn title(&self) -> String {
        self.name().unwrap_or_else(|| "untitled".to_owned())
    }

    /// `None` unless it is a file.
    pub fn path(&self) -> Option<PathBuf> {
        std::path::absolute(self.file.lock().name.clone().filter(|path| path.is_file())?).ok()
    }

    /// The generation in the file at `path`, if that is this document's and nobody else has written it.
    pub fn generation_in(&self, path: &Path) -> Option<u64> {
        let file = self.file.lock();
        (file.is_at(path) && file.modified == modified(path)).then_some(file.generation)
    }

    pub fn version(&self) -> Version {
        self.version
    }

    /// Playing, scripts and the choice of a rule or a topology do not count, since they can be done again.
    pub fn has_unsaved_drawing(&self) -> bool {
        self.drawing != self.saved_drawing()
    }

    pub(super) fn drawing(&self) -> Drawing {
        self.drawing
    }

    pub(super) fn saved_drawing(&self) -> Drawing {
        self.file.lock().drawing
    }

    pub(super) fn note_edit(&mut self) {
        self.version = Version::new();
    }

    /// To be called before each edit of the cells. Only before the first does it ask `has_cells`.
    #[inline]
    pub(super) fn prepare_edit(&mut self, has_cells: impl FnOnce() -> bool) {
        if self.edit_of_cells.is_none() {
            self.began_with_cells = has_cells();
        }
    }

    /// Says that the last edit was of the cells, and not of the rule or the topology.
    pub(super) fn note_cells_edited(&mut self) {
        self.edit_of_cells = Some(self.version);
    }

    /// Says that the last edit was made by hand.
    pub(super) fn note_drawn(&mut self) {
        self.drawing = Some(self.version);
    }

    /// Says that the caption has been edited by hand. It is also that of the start, whose document is given
    /// if the board has left it.
    pub(super) fn note_words_typed(&mut self, start: Option<&mut Self>) {
        let start = start.filter(|start| start.drawing == self.drawing);
        self.note_edit();
        self.note_drawn();
        if let Some(start) = start {
            start.drawing = self.drawing;
        }
    }

    /// `drawing` is the one that the saved board shows. If that is not the present one, the file is only
    /// a copy, and the document keeps its own.
    pub(super) fn note_saved(&self, path: &Path, generation: u64, drawing: Drawing) {
        let mut file = self.file.lock();
        if drawing == self.drawing || drawing > file.drawing || file.is_at(path) {
            // The live board may have been edited since this copy was made.
            *file = File {
                version: Some(self.version),
                ..File::new(path.to_owned(), generation, drawing)
            };
        }
    }

    #[inline]
    pub(super) fn drawing_status(&self) -> DrawingStatus {
        let is_unsaved = self.drawing.is_some() && self.has_unsaved_drawing();
        DrawingStatus { origin: self.origin, drawing: self.drawing, is_unsaved }
    }

    #[inline]
    pub(super) fn has_replaced(&self, before: DrawingStatus) -> bool {
        self.origin != before.origin
    }

    /// What to tell the user, if drawn cells have gone since.
    #[inline]
    pub(super) fn loss_since(&self, before: DrawingStatus) -> Option<&'static str> {
        match self.has_replaced(before) {
            true => before.is_unsaved.then_some("your drawing was not saved; Undo brings it back"),
            false => (self.drawing < before.drawing)
                .then_some("what you drew after the start is gone; Undo brings it back"),
        }
    }
}
