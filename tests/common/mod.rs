//! The code that the integration tests (`tests/it`), `cargo judge` (`tests/judge`) and the
//! benchmark (`tests/bench`) share. Each declares it as a `pub mod`, so that the items that it does
//! not use raise no `dead_code` warning.
//!
//! To judge a program, `runner` executes it, `checker` turns the execution into a verdict, and
//! `report` formats the verdict.

pub mod cases;
pub mod checker;
pub mod failed_cases;
pub mod generators;
pub mod input;
pub mod launcher;
pub mod oracles;
#[cfg(unix)]
pub mod process_group;
pub mod report;
pub mod runner;
pub mod stack;
pub mod stderr;
pub mod stdout;
pub mod submission;
#[cfg(unix)]
pub mod supervisor;
pub mod task;
pub mod temp_file;
pub mod text;

use std::env;
use std::path::PathBuf;

/// Returns the directory that contains `Cargo.toml`.
pub fn get_package_root() -> PathBuf {
    env::var_os("CARGO_MANIFEST_DIR").unwrap_or(env!("CARGO_MANIFEST_DIR").into()).into()
}
