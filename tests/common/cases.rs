//! Finds the case files. A test case is a pair, `NAME.in` and `NAME.out`, in its task's directory.

use std::path::{Path, PathBuf};
use std::{fs, io};

use itertools::Itertools;

use super::task::Task;

/// The path is relative to the package root.
pub const CASES_DIRECTORY: &str = "tests/cases";
pub const UNPAIRED_FILE_MESSAGE: &str = "skipped: a test case is NAME.in and NAME.out, \
    directly in tests/cases/boxes or tests/cases/modsum";

const BACKUP_SUFFIXES: [&str; 4] = ["~", "#", ".bak", ".swp"];

/// Returns the input file of each test case of `task`.
pub fn find_input_files(root: &Path, task: Task) -> io::Result<Vec<PathBuf>> {
    let directory: PathBuf = root.join(task.name());
    let mut files: Vec<PathBuf> = list_files_recursively(&directory)?;
    files.retain(|file| has_paired_file(file, &directory, "in", "out"));
    Ok(files)
}

/// Returns the files under `root` that belong to no test case, except in other tasks' directories.
pub fn find_unpaired_files(root: &Path, task: Task) -> io::Result<Vec<PathBuf>> {
    let directory: PathBuf = root.join(task.name());
    let is_in_other_task = |file: &Path| {
        Task::ALL.iter().any(|&other| other != task && file.starts_with(root.join(other.name())))
    };
    let mut files: Vec<PathBuf> = list_files_recursively(root)?;
    files.retain(|file| {
        !has_paired_file(file, &directory, "in", "out")
            && !has_paired_file(file, &directory, "out", "in")
            && !is_in_other_task(file)
    });
    Ok(files)
}

/// Reads `file`, and strips the byte-order mark that some editors add.
pub fn read_case_file(file: &Path) -> io::Result<String> {
    Ok(fs::read_to_string(file)?.trim_prefix('\u{feff}').to_owned())
}

fn has_paired_file(file: &Path, directory: &Path, extension: &str, paired_extension: &str) -> bool {
    file.parent() == Some(directory)
        && file.extension().is_some_and(|actual| actual == extension)
        && file.with_extension(paired_extension).is_file()
}

/// Lists the files at or under `path`, following symlinks. Skips dotfiles and editor backups.
fn list_files_recursively(path: &Path) -> io::Result<Vec<PathBuf>> {
    let name = path.file_name().unwrap().to_string_lossy();
    if name.starts_with('.') || BACKUP_SUFFIXES.iter().any(|suffix| name.ends_with(suffix)) {
        Ok(vec![])
    } else if path.is_dir() {
        let children: Vec<PathBuf> =
            fs::read_dir(path)?.map_ok(|entry| entry.path()).try_collect()?;
        children.iter().sorted().map(|child| list_files_recursively(child)).flatten_ok().collect()
    } else {
        Ok(vec![path.to_owned()])
    }
}
