//! The JSON files in which long runs and unsaved drawings are kept.

use std::io::BufReader;
use std::path::Path;

use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::base::control::Control;
use crate::base::disk::{self, Lock};
use crate::base::error::{Place, Result, bail, error};

pub const CENSUS: Kind = Kind { noun: "census", format: "lifelab census", version: 2 };
pub const CHECKPOINT: Kind = Kind { noun: "checkpoint", format: "lifelab search", version: 1 };
pub const DRAWING: Kind = Kind { noun: "drawing", format: "lifelab drawing", version: 1 };

/// What every version of every such file starts with.
#[derive(Deserialize)]
#[serde(expecting = "an object")]
struct Heading {
    format: Option<String>,
    version: Option<u64>,
}

/// One kind of file.
pub struct Kind {
    /// What a message calls it, after "a" or "this".
    pub noun: &'static str,
    pub format: &'static str,
    /// The latest. The first is 1.
    pub version: u64,
}

impl Kind {
    /// The text of a file, gzipped or not, once its heading has shown it to be of this kind.
    pub fn text(&self, bytes: Vec<u8>, control: &Control) -> Result<String> {
        let Self { noun, format: expected, version: latest } = *self;
        let text = disk::into_text(disk::inflate(bytes, control)?)?;
        let text = disk::with_plain_line_ends(&text).into_owned();
        if !text.trim_start().starts_with('{') {
            bail!("this is not a {noun} that was saved as .json");
        }
        match parse(&text)? {
            Heading { format: Some(format), version: Some(version) } if format == expected => {
                if !(1..=latest).contains(&version) {
                    bail!(
                        "this {noun} has format version {version}, but this lifelab reads up to {latest}"
                    );
                }
                Ok(text)
            }
            _ => bail!(
                "this is not a {noun}: it does not state the format {expected:?} and a version"
            ),
        }
    }
}

/// For whatever writes something else: refuses a file that holds such work, or that a run is writing.
pub fn check_holds_no_work(path: &Path) -> Result<()> {
    Lock::check_is_free(path)?;
    // Opening a pipe would wait for its writer.
    let file = path.is_file().then(|| std::fs::File::open(path).ok()).flatten();
    let heading = file.and_then(|file| serde_json::from_reader(BufReader::new(file)).ok());
    let format = heading.and_then(|heading: Heading| heading.format);
    let Some(Kind { noun, .. }) =
        [CENSUS, CHECKPOINT].into_iter().find(|kind| format.as_deref() == Some(kind.format))
    else {
        return Ok(());
    };
    Err(error!("it holds a {noun}, which would be lost; remove the file, or choose another")
        .in_file(path))
}

pub fn parse<T: DeserializeOwned>(text: &str) -> Result<T> {
    serde_json::from_str(text).map_err(|cause| {
        let (line, column) = (cause.line(), cause.column());
        let message = match cause.is_eof() {
            true => "the file is cut short".to_owned(),
            false => cause.to_string().replace(&format!(" at line {line} column {column}"), ""),
        };
        error!("{message}").at(Place { line, column: column.max(1) })
    })
}
