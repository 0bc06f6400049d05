//! Saves failed test cases in `target/failed`.
//!
//! A test case is saved as `TASK-I.in` and `TASK-I.out`, and each distinct actual output for it as
//! `TASK-I.actual-J`. A file with the same contents is reused, and no file is overwritten.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use super::checker::Verdict;
use super::get_package_root;
use super::task::Task;

/// The maximum size of the saved stdout of a killed program, which is often an infinite loop's. It
/// exceeds any correct output within AtCoder's constraints.
pub const MAX_PARTIAL_OUTPUT_BYTES: usize = 2 << 20;

pub struct SavedCase {
    pub input_path: PathBuf,
    pub expected_path: PathBuf,
    pub actual_path: PathBuf,
    /// Whether the actual output was truncated to `MAX_PARTIAL_OUTPUT_BYTES`.
    pub is_truncated: bool,
}

pub fn save_failed_case(
    task: Task,
    input: &str,
    expected: &str,
    verdict: &Verdict,
) -> io::Result<SavedCase> {
    let stdout: &[u8] = verdict.output().map_or(&[], |output| &output.stdout);
    let actual: &[u8] = match verdict {
        Verdict::WrongAnswer { .. } | Verdict::RuntimeError { .. } => stdout,
        _ => &stdout[..stdout.len().min(MAX_PARTIAL_OUTPUT_BYTES)],
    };
    let [input_path, expected_path] =
        save_with_unique_number([input.as_bytes(), expected.as_bytes()], |number| {
            ["in", "out"].map(|extension| get_case_path(task, number, extension))
        })?;
    let [actual_path] = save_with_unique_number([actual], |number| {
        [input_path.with_extension(format!("actual-{number}"))]
    })?;
    let is_truncated: bool = actual.len() < stdout.len();
    Ok(SavedCase { input_path, expected_path, actual_path, is_truncated })
}

/// Saves an input that has no expected output, and returns its path.
pub fn save_input(task: Task, input: &str) -> io::Result<PathBuf> {
    let [path] =
        save_with_unique_number([input.as_bytes()], |number| [get_case_path(task, number, "in")])?;
    Ok(path)
}

fn get_failed_directory() -> PathBuf {
    get_package_root().join("target").join("failed")
}

fn get_case_path(task: Task, number: u32, extension: &str) -> PathBuf {
    get_failed_directory().join(format!("{}-{number}.{extension}", task.name()))
}

/// Writes `contents` to `get_paths(number)`, for the first `number` at which no file conflicts.
fn save_with_unique_number<const N: usize>(
    contents: [&[u8]; N],
    get_paths: impl Fn(u32) -> [PathBuf; N],
) -> io::Result<[PathBuf; N]> {
    fs::create_dir_all(get_failed_directory())?;
    let mut number: u32 = 1;
    while !try_write_files(&get_paths(number), &contents)? {
        number += 1;
    }
    Ok(get_paths(number))
}

/// Creates each missing file in `paths`. Returns false if an existing one has other contents.
fn try_write_files(paths: &[PathBuf], contents: &[&[u8]]) -> io::Result<bool> {
    if paths.iter().zip(contents).any(|(path, bytes)| has_conflict(path, bytes)) {
        return Ok(false);
    }
    for (path, bytes) in paths.iter().zip(contents) {
        match File::create_new(path) {
            Ok(mut file) => file.write_all(bytes)?,
            Err(error) if error.kind() != ErrorKind::AlreadyExists => return Err(error),
            // A concurrent judge may have created the file since the check above.
            Err(_) if has_conflict(path, bytes) => return Ok(false),
            Err(_) => {}
        }
    }
    Ok(true)
}

fn has_conflict(path: &Path, bytes: &[u8]) -> bool {
    path.symlink_metadata().is_ok() && !fs::read(path).is_ok_and(|existing| existing == bytes)
}
