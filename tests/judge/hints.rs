//! Hints for a command that cannot be spawned, or that compiles the solution on each run.

use std::ffi::OsStr;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::{env, fs};

use crate::common::get_package_root;
use crate::common::task::Task;
use crate::common::text::{quote_for_shell, quote_truncated};
use crate::solution::Solution;

/// On Windows, `python3` is usually a stub that fails.
pub const PYTHON: &str = if cfg!(windows) { "python" } else { "python3" };
/// AtCoder defines these two macros for C and C++.
const C_FLAGS: &str = "-O2 -DONLINE_JUDGE -DATCODER";
const ELF_MAGIC: &[u8] = b"\x7fELF";

pub const PREBUILD_HINT: &str = "\
hint: TLE on the first test case. If the command compiles the solution, as `cargo run` does,
build it first and pass the executable.";

const RUST_SOURCE_HINT: &str = "\
hint: build a Rust solution in its own Cargo package, and pass the executable.
See \"Checking your own solution\" in README.md.";

/// Formats the cause of a failed spawn, and a hint on how to fix it.
pub fn format_spawn_error(solution: &Solution, task: Task, error: &io::Error) -> String {
    let program = Path::new(&solution.program);
    let prefix: String = format!("cannot execute {}", quote_for_shell(program));
    // This check comes first, because the kernel parses Rust's `#![allow(...)]` as a shebang.
    if program.is_file() && program.extension() == Some("rs".as_ref()) {
        return format!("{prefix}: it is Rust source code\n{RUST_SOURCE_HINT}");
    }

    let is_not_found: bool = error.kind() == ErrorKind::NotFound;
    if is_not_found && let Some(cause) = diagnose_missing_interpreter(program) {
        return format!("{prefix}: {cause}");
    }
    let cause: String = if is_not_found && is_bare_name(program) {
        "not found in PATH".to_owned()
    } else {
        error.to_string()
    };
    format!(
        "{prefix}: {cause}\n\
         hint: pass an executable, or an interpreter followed by a script:\n\n    {}",
        suggest_command(solution, task, error)
    )
}

/// Explains ENOENT for a `program` that exists. The kernel also returns that error if a script's
/// interpreter or an executable's dynamic loader is missing.
fn diagnose_missing_interpreter(program: &Path) -> Option<String> {
    let bytes: Vec<u8> = fs::read(resolve_program(program)?).ok()?;
    if bytes.starts_with(ELF_MAGIC) {
        return Some(
            "its dynamic loader was not found\n\
             hint: it was built for another system. Compile it on this one."
                .to_owned(),
        );
    }
    // The kernel ends a shebang at LF, so it includes the CR of a CRLF.
    let first_line: &[u8] = bytes.split(|&byte| byte == b'\n').next()?;
    first_line.starts_with(b"#!").then(|| {
        format!(
            "the interpreter in its shebang was not found: {}\n\
             hint: check that path, and save the script with LF line endings, not CRLF.",
            quote_truncated(&String::from_utf8_lossy(first_line))
        )
    })
}

/// Looks up a bare name in `PATH`. Any other `program` is already a path.
fn resolve_program(program: &Path) -> Option<PathBuf> {
    if !is_bare_name(program) {
        return Some(program.to_owned());
    }
    env::split_paths(&env::var_os("PATH")?)
        .map(|directory| directory.join(program))
        .find(|path| path.is_file())
}

fn suggest_command(solution: &Solution, task: Task, error: &io::Error) -> String {
    let judge: String = format!("{} {}", format_judge_command(), task.name());
    let path = Path::new(&solution.program);
    let file: String = quote_for_shell(path);
    let executable: String =
        quote_for_shell(Path::new(".").join(path.file_stem().unwrap_or_default()));
    let append_judge = |build: String| chain_commands(&build, &format!("{judge} {executable}"));

    let examples: String = format!("{judge} ./mine\n    {judge} {PYTHON} mine.py");
    match path.extension().and_then(OsStr::to_str) {
        _ if !path.is_file() => examples,
        Some("py") => format!("{judge} {PYTHON} {solution}"),
        Some("sh") => format!("{judge} bash {solution}"),
        Some("cpp" | "cc") => {
            append_judge(format!("g++ -std=gnu++23 {C_FLAGS} -o {executable} {file}"))
        }
        // `gnu2x` selects C23. Unlike `gnu23`, it also works before GCC 14.
        Some("c") => append_judge(format!("gcc -std=gnu2x {C_FLAGS} -o {executable} {file} -lm")),
        None | Some("out" | "exe") if is_bare_name(path) => format!("{judge} ./{solution}"),
        None | Some("out" | "exe") if cfg!(unix) && error.kind() == ErrorKind::PermissionDenied => {
            format!("chmod +x {file} && {judge} {solution}")
        }
        _ => examples,
    }
}

/// Runs `judge` only if `build` succeeds, so that a stale executable is never judged.
fn chain_commands(build: &str, judge: &str) -> String {
    if cfg!(windows) {
        // PowerShell 5.1 has no `&&`.
        format!("{build}; if ($?) {{ {judge} }}")
    } else {
        format!("{build} && {judge}")
    }
}

/// Outside the package root, the alias is undefined and Cargo needs the manifest path.
fn format_judge_command() -> String {
    let root: PathBuf = get_package_root();
    if canonicalize_or_keep(Path::new(".")).starts_with(canonicalize_or_keep(&root)) {
        return "cargo judge".to_owned();
    }
    let manifest: String = quote_for_shell(root.join("Cargo.toml"));
    format!("cargo run -q --manifest-path {manifest} --example judge --")
}

fn is_bare_name(path: &Path) -> bool {
    path.components().count() == 1
}

fn canonicalize_or_keep(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or(path.to_owned())
}
