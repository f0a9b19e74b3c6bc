//! The file in which a search keeps its place.

use std::collections::BTreeMap;
use std::io::BufWriter;
use std::path::Path;
use std::time::{Duration, Instant};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use sha2::{Digest, Sha256};

use crate::base::control::Control;
use crate::base::disk::{self, Lock};
use crate::base::error::{Error, Result, bail, error};
use crate::base::json::{self, CHECKPOINT};
use crate::base::numbers::hexadecimal;
use crate::base::source_text::excerpt;

use crate::rule::{NextStates, Rule};

/// The time from one save to the next is that of the run so far, within these bounds.
const SOONEST_SAVE: Duration = Duration::from_millis(200);
const LATEST_SAVE: Duration = Duration::from_secs(10);

/// But the search gets at least this many times as long as a save takes.
const WORK_FOR_EACH_SAVE: u32 = 20;

/// What is searched for, by the names of the options. Those that have their defaults may be left out.
pub type Options = BTreeMap<String, Value>;

#[derive(Serialize, Deserialize)]
struct File<State> {
    format: String,
    version: u64,
    options: Options,
    /// Of the options and the state. A damaged file could otherwise end in a false proof.
    checksum: String,
    state: State,
}

#[derive(Deserialize)]
struct OptionsOnly {
    options: Options,
}

pub struct Checkpoint<'a> {
    path: &'a Path,
    options: Options,
    started: Instant,
    next_save: Instant,
    _lock: Lock,
}

impl<'a> Checkpoint<'a> {
    /// With the state that the file holds, if there is one yet.
    pub fn open<State: Serialize + DeserializeOwned>(
        path: &'a Path,
        options: Options,
        control: &Control,
    ) -> Result<(Self, Option<State>)> {
        if disk::is_standard_stream(path) || path.as_os_str().is_empty() {
            bail!("`checkpoint` must be the name of a file, not {path:?}");
        }
        disk::check_can_save(path)?;
        let _lock = Lock::take(path)?;
        // An empty file, as `mktemp` makes one, has nothing to lose.
        let is_saved = path.metadata().is_ok_and(|file| file.len() > 0);
        let read = || decode(disk::read(path, control)?, &options, control);
        let state = is_saved.then(read).transpose().map_err(|error| error.in_file(path))?;
        let started = Instant::now();
        Ok((Self { path, options, started, next_save: started + SOONEST_SAVE, _lock }, state))
    }

    pub fn is_due(&self) -> bool {
        Instant::now() >= self.next_save
    }

    pub fn save(&mut self, state: &impl Serialize) -> Result<()> {
        let began = Instant::now();
        let file = File {
            format: CHECKPOINT.format.to_owned(),
            version: CHECKPOINT.version,
            options: self.options.clone(),
            checksum: digest(&(&self.options, state)),
            state,
        };
        disk::write_atomically(self.path, |out| {
            let mut out = BufWriter::new(out);
            serde_json::to_writer(&mut out, &file)
                .map_err(|cause| Error::io("save it", cause.into()))?;
            out.into_inner().map(drop).map_err(|cause| Error::io("save it", cause.into_error()))
        })?;
        let wait = self.started.elapsed().clamp(SOONEST_SAVE, LATEST_SAVE);
        self.next_save = Instant::now() + wait.max(WORK_FOR_EACH_SAVE * began.elapsed());
        Ok(())
    }

    pub fn damaged(&self) -> Error {
        damaged().in_file(self.path)
    }
}

/// Takes the bytes of a file, which must be of a search with those options.
pub fn decode<State: Serialize + DeserializeOwned>(
    bytes: Vec<u8>,
    wanted: &Options,
    control: &Control,
) -> Result<State> {
    let text = CHECKPOINT.text(bytes, control)?;
    let OptionsOnly { options: saved } = json::parse(&text)?;
    let differing =
        wanted.keys().chain(saved.keys()).filter(|&name| saved.get(name) != wanted.get(name));
    // `count` is named only if nothing else differs, since a search in a box saves it and one for any length does not.
    if let Some(name) = differing.min_by_key(|&name| name == "count") {
        let shown = |options: &Options| options.get(name).map_or("not given".to_owned(), brief);
        bail!(
            "this checkpoint is of another search: `{name}` is {} there, and {} here; choose another file",
            shown(&saved),
            shown(wanted)
        );
    }
    let file: File<State> = json::parse(&text)?;
    if file.checksum != digest(&(&file.options, &file.state)) {
        return Err(damaged());
    }
    Ok(file.state)
}

fn brief(value: &Value) -> String {
    excerpt(&value.to_string())
}

fn damaged() -> Error {
    error!("this checkpoint is damaged; remove it to start again")
}

/// Leaves out the options that are null, false or empty.
pub fn options(rule: &Rule, tables: &[NextStates], others: Value) -> Options {
    let mut options: Options = serde_json::from_value(others).unwrap_or_default();
    options.retain(|_, value| {
        !matches!(value, Value::Null | Value::Bool(false))
            && value.as_array().is_none_or(|items| !items.is_empty())
    });
    options.insert("rule".to_owned(), rule.to_string().into());
    // Two rule files may have one name.
    options.insert("rule_table".to_owned(), digest(&tables.concat()).into());
    options
}

fn digest(value: &impl Serialize) -> String {
    let bytes = serde_json::to_vec(value).unwrap_or_default();
    hexadecimal(&Sha256::digest(bytes)[..8])
}
