//! `cargo judge`: checks a contestant's own solution. The alias is in `.cargo/config.toml`.

mod arguments;
#[path = "../common/mod.rs"]
pub mod common;
mod error;
mod generators;
mod help;
mod hints;
mod judging;
mod report;
mod rerun;
mod solution;
mod terminal;
mod test_case;

use std::env;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use arguments::{Action, parse_arguments};
use common::failed_cases::{SavedCase, save_failed_case, save_input};
use common::stack::raise_stack_limit;
use common::task::Task;
use error::JudgeError;
use help::{LONG_HELP, format_usage};
use judging::{Judgement, judge_solution};
use report::{format_accepted, format_argument_error, format_failure, format_judge_error};
use solution::Solution;
use terminal::print_warning;

/// The exit code.
#[derive(Clone, Copy)]
enum Status {
    Success = 0,
    /// The verdict is not AC.
    Rejected = 1,
    NoVerdict = 2,
}

fn main() -> ExitCode {
    #[cfg(unix)]
    common::supervisor::serve_if_requested();

    let (status, text): (Status, String) = match parse_arguments(env::args_os().skip(1)) {
        Ok(Action::PrintHelp) => (Status::Success, format!("{}\n\n{LONG_HELP}", format_usage())),
        Ok(Action::Judge(task, solution)) => judge_and_report(task, &solution),
        Err(error) => {
            (Status::NoVerdict, format!("{}\n\n{}", format_argument_error(&error), format_usage()))
        }
    };
    // `println!` would panic on a broken pipe, and so change the exit code.
    let _ = match status {
        Status::Success | Status::Rejected => writeln!(io::stdout(), "{text}"),
        Status::NoVerdict => writeln!(io::stderr(), "error: {text}"),
    };
    ExitCode::from(status as u8)
}

/// Judges `solution`, saves the failed test case if there is one, and returns the report.
fn judge_and_report(task: Task, solution: &Solution) -> (Status, String) {
    raise_stack_limit();
    if cfg!(not(unix)) {
        print_warning("the memory limit and the stack limit are not applied on this platform");
    }
    match judge_solution(task, solution) {
        Ok(judgement) if judgement.verdict.is_accepted() => {
            (Status::Success, format_accepted(&judgement))
        }
        Ok(judgement) => {
            let Judgement { verdict, test_case, expected, .. } = &judgement;
            let saved_case: io::Result<SavedCase> =
                save_failed_case(task, &test_case.input.to_string(), expected, verdict);
            (Status::Rejected, format_failure(&judgement, solution, &saved_case))
        }
        Err(error) => {
            let saved_input: Option<io::Result<PathBuf>> = match &error {
                JudgeError::Reference { input, .. } => Some(save_input(task, &input.to_string())),
                _ => None,
            };
            (Status::NoVerdict, format_judge_error(&error, task, solution, saved_input))
        }
    }
}
