//! Formats the reports of `cargo judge`. No function here writes a file.

use std::io;
use std::path::PathBuf;

use crate::arguments::ArgumentError;
use crate::common::cases::{CASES_DIRECTORY, UNPAIRED_FILE_MESSAGE};
use crate::common::checker::Verdict;
use crate::common::failed_cases::SavedCase;
use crate::common::launcher::RunError;
use crate::common::report::{
    format_feedback, format_input, format_mismatch, format_run_error, format_save_error,
    format_saved_case,
};
use crate::common::task::Task;
use crate::common::text::{format_path, quote_for_shell};
use crate::error::{JudgeError, ReferenceFailure};
use crate::hints::{PREBUILD_HINT, format_spawn_error};
use crate::judging::Judgement;
use crate::rerun::format_rerun_command;
use crate::solution::Solution;
use crate::test_case::{SkipReason, SkippedFile};

pub const TRUNCATION_WARNING: &str = "the output was truncated on a pipe, and was accepted with \
    a regular file as stdout. Flush stdout before the program exits.";

/// Formats the slowest test case, and then the summary line.
pub fn format_accepted(judgement: &Judgement) -> String {
    let Judgement { test_case, case_number, case_count, .. } = judgement;
    format!(
        "Slowest: test case {case_number}/{case_count} ({} = {})\n{}",
        test_case.task.header_names(),
        test_case.input.format_header(),
        format_summary(judgement)
    )
}

/// Formats the failed test case, the feedback and the saved files, and then the summary line.
pub fn format_failure(
    judgement: &Judgement,
    solution: &Solution,
    saved_case: &io::Result<SavedCase>,
) -> String {
    let Judgement { verdict, test_case, expected, case_number, .. } = judgement;
    let location: String = match &test_case.output_file {
        Some(file) => format_path(&file.path.with_extension("in")),
        None => "this input".to_owned(),
    };
    let input: String = test_case.input.to_string();
    let mut paragraphs: Vec<String> = vec![
        format!("{solution} fails on {location}:"),
        format_input(&input),
        format_feedback(verdict, &input, expected),
    ];
    if *case_number == 1 && matches!(verdict, Verdict::TimeLimitExceeded { .. }) {
        paragraphs.push(PREBUILD_HINT.to_owned());
    }
    let mut files: String = format_saved_case(saved_case);
    if let Ok(SavedCase { input_path, .. }) = saved_case {
        let command: String = format_rerun_command(solution, verdict, input_path);
        files += &format!("\nRerun:           {command}");
    }
    paragraphs.extend([files, format_summary(judgement)]);
    paragraphs.join("\n\n")
}

/// Formats the last line of stdout. Scripts rely on it starting with the verdict's code.
fn format_summary(Judgement { verdict, case_number, case_count, .. }: &Judgement) -> String {
    let details: String = match verdict {
        Verdict::Accepted { time, max_rss_mib } => {
            let time_ms: u128 = time.as_micros().div_ceil(1000);
            let memory: String =
                max_rss_mib.map(|mib| format!(", {} MiB", mib.ceil())).unwrap_or_default();
            format!("{case_count}/{case_count} test cases, {time_ms} ms{memory}")
        }
        _ => format!("test case {case_number}/{case_count}"),
    };
    format!("{}: {details}", verdict.code())
}

/// `saved_input` is the result of saving the input of a `JudgeError::Reference`.
pub fn format_judge_error(
    error: &JudgeError,
    task: Task,
    solution: &Solution,
    saved_input: Option<io::Result<PathBuf>>,
) -> String {
    let message: String = match error {
        JudgeError::Run(RunError::Spawn(error)) => format_spawn_error(solution, task, error),
        JudgeError::Run(error) => format_run_error(error, &quote_for_shell(&solution.program)),
        JudgeError::ListCases(error) => format!("cannot list {CASES_DIRECTORY}: {error}"),
        JudgeError::WrongOutputFile { path, mismatch } => format!(
            "{} is wrong at {}\nThe solution was not judged. Fix or remove that file.",
            format_path(path),
            format_mismatch(mismatch)
        ),
        JudgeError::Reference { input, failure } => format!(
            "the reference solution in src/{}.rs fails on this input:\n\n{}\n\n{}\n\
             Your solution was not judged. Fix src first.",
            task.name(),
            format_input(&input.to_string()),
            format_reference_failure(failure)
        ),
    };
    match saved_input {
        Some(Ok(path)) => format!("{message}\nInput: {}", format_path(&path)),
        Some(Err(error)) => format!("{message}\n{}", format_save_error(&error)),
        None => message,
    }
}

fn format_reference_failure(failure: &ReferenceFailure) -> String {
    match failure {
        ReferenceFailure::Panicked => "It panicked.".to_owned(),
        ReferenceFailure::TimedOut(timeout) => {
            format!("It timed out after {} s.", timeout.as_secs())
        }
        ReferenceFailure::WrongAnswer(mismatch) => {
            format!("It differs from the oracle at {}", format_mismatch(mismatch))
        }
    }
}

pub fn format_argument_error(error: &ArgumentError) -> String {
    let task_names: String = Task::ALL.map(Task::name).join(" or ");
    match error {
        ArgumentError::MissingTask => format!("missing task; expected {task_names}"),
        ArgumentError::MissingCommand => "missing COMMAND".to_owned(),
        ArgumentError::UnknownTask(name) => format!("unknown task {name:?}; expected {task_names}"),
        ArgumentError::UnknownOption(option) => format!("unknown option {option:?}"),
    }
}

pub fn format_skipped_file(SkippedFile { path, reason }: &SkippedFile) -> String {
    let message: &str = match reason {
        SkipReason::Unpaired => UNPAIRED_FILE_MESSAGE,
        SkipReason::UnreadableInput(error) => &format!("skipped: {error}"),
        SkipReason::UnreadableOutput(error) => &format!("skipped: cannot read its .out: {error}"),
        SkipReason::Malformed => "skipped: expected 3 integers followed by N integers",
        SkipReason::ViolatesConstraints => "skipped: violates AtCoder's constraints",
    };
    format!("{}: {message}", format_path(path))
}
