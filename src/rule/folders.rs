//! Where rule files are kept.

use std::path::{Path, PathBuf};

/// The user's own folders: the pattern's, the working directory, and those of `LIFELAB_RULES`.
pub fn own(beside: Option<&Path>) -> Vec<PathBuf> {
    let listed = std::env::var_os("LIFELAB_RULES").unwrap_or_default();
    let mut folders: Vec<PathBuf> = beside.map(Path::to_owned).into_iter().collect();
    folders.push(PathBuf::new());
    folders.extend(std::env::split_paths(&listed).filter(|folder| folder != Path::new("")));
    folders.dedup();
    folders
}

/// Golly's folder for the user's rules, then those that its packages install.
pub fn of_golly() -> Vec<PathBuf> {
    if cfg!(any(windows, target_os = "macos")) {
        return dirs::data_dir().map(|data| data.join("Golly").join("Rules")).into_iter().collect();
    }
    let installed = ["/usr/local/share/golly/Rules", "/usr/share/golly/Rules"].map(PathBuf::from);
    dirs::home_dir().map(|home| home.join(".golly/Rules")).into_iter().chain(installed).collect()
}

/// The names of the rule files in a folder, sorted.
pub fn rule_names(folder: &Path) -> Vec<String> {
    let entries = Path::new(".").join(folder).read_dir().into_iter().flatten().flatten();
    let mut names: Vec<String> = entries
        .filter_map(|entry| Some(entry.file_name().to_str()?.strip_suffix(".rule")?.to_owned()))
        .collect();
    names.sort();
    names
}

/// The names of the rule files that can be found without a path.
pub fn installed_rule_names() -> Vec<String> {
    [own(None), of_golly()].concat().iter().flat_map(|folder| rule_names(folder)).collect()
}

/// A folder as a message names it.
pub fn describe(folder: &Path) -> String {
    if folder == Path::new("") {
        "the working directory".into()
    } else {
        folder.display().to_string()
    }
}
