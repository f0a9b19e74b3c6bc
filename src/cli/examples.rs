//! `lifelab examples`.

use std::fs::File;
use std::io::{ErrorKind, Write};
use std::path::Path;

use super::args::ExamplesArgs;
use crate::base::error::{Error, Result};
use crate::base::{disk, english};
use crate::format::BUILTINS;
use crate::script::Lab;

macro_rules! embed {
    ($($file:literal),+ $(,)?) => { &[$(($file, include_str!(concat!("../../scripts/", $file)))),+] };
}

/// The name and the text of each file in `scripts`.
const SCRIPTS: &[(&str, &str)] = embed![
    "ancestors.rhai",
    "ash_density.rhai",
    "catalyst_search.rhai",
    "census-parallel.sh",
    "census-slurm.sh",
    "classics.rhai",
    "eaters.rhai",
    "exercises.rhai",
    "glider_collisions.rhai",
    "known_patterns.rhai",
    "lifespan.rhai",
    "longest_soup.rhai",
    "mark.rhai",
    "nearby_rules.rhai",
    "revealing_start.rhai",
    "snark_loop.rhai",
    "still_lifes.rhai",
    "lib/census-rounds.sh",
    "lib/options.rhai",
];

pub fn run(args: &ExamplesArgs, lab: &Lab) -> anyhow::Result<()> {
    let Some(folder) = &args.folder else { return Ok(lab.write(&listing())?) };
    if disk::is_standard_stream(folder) {
        anyhow::bail!("the examples are many files, so they need a folder and not `-`");
    }
    let scripts = SCRIPTS.iter().map(|&(name, text)| (folder.join("scripts").join(name), text));
    let patterns = BUILTINS.iter().map(|it| (folder.join("patterns").join(it.file()), it.text));
    let (mut written, mut kept) = (0u64, 0u64);
    for (path, text) in scripts.chain(patterns) {
        if write_if_absent(&path, text)? {
            written += 1;
            continue;
        }
        kept += 1;
        if std::fs::read(&path).ok().is_none_or(|old| old != text.as_bytes()) {
            lab.console
                .notice(&format!("{} differs from the example, and is kept", path.display()));
        }
    }
    let kept = if kept > 0 { format!(", and kept the {kept} that it had") } else { String::new() };
    Ok(lab.print(&format!(
        "Wrote {} to the folder \"{}\"{kept}.",
        english::counted(written, "file"),
        folder.display()
    ))?)
}

/// Each script with the line below its `#!`, which says what it does.
fn listing() -> String {
    let lines = SCRIPTS.iter().filter(|(name, _)| !name.contains('/')).map(|(name, text)| {
        let about = text.lines().nth(1).unwrap_or_default().trim_start_matches(['/', '#', ' ']);
        format!("{name:23} {about}\n")
    });
    String::from_iter(lines)
        + "\n`lifelab examples FOLDER` writes them to FOLDER/scripts, and the patterns to FOLDER/patterns.\n"
}

/// Returns whether it has written the file.
fn write_if_absent(path: &Path, text: &str) -> Result<bool> {
    path.parent().map(disk::make_folder).transpose()?;
    let mut options = File::options();
    #[cfg(unix)]
    if text.starts_with("#!") {
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o777);
    }
    let written = options.write(true).create_new(true).open(path).and_then(|mut file| {
        // Half a file would be kept by the next run.
        file.write_all(text.as_bytes()).inspect_err(|_| drop(std::fs::remove_file(path)))
    });
    match written {
        Ok(()) => Ok(true),
        Err(cause) if cause.kind() == ErrorKind::AlreadyExists => Ok(false),
        Err(cause) => Err(Error::io("save it", cause).in_file(path)),
    }
}
