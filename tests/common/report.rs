//! Formats a verdict and its test case. No function here writes a file.

use std::{env, io};

use itertools::Itertools;

use super::checker::{Mismatch, Verdict};
use super::failed_cases::{MAX_PARTIAL_OUTPUT_BYTES, SavedCase};
use super::launcher::RunError;
use super::runner::TimeoutCause;
use super::stderr::StderrExcerpt;
use super::stdout::MAX_STDOUT_BYTES;
use super::text::{
    escape_control_chars, format_block, format_path, quote_truncated, split_nonblank_lines,
    truncate_chars,
};

/// The maximum size of an input that a report prints in full.
const MAX_INLINE_INPUT_BYTES: usize = 500;
/// Exceeds the correct output for any inline input, so only an oversized output is truncated.
const MAX_OUTPUT_CHARS: usize = 2000;
/// The number of lines in the head, and in the tail, of a stream.
const HEAD_TAIL_LINES: usize = 10;

/// Formats `input` as an indented block: in full if it fits inline, and otherwise its first line.
pub fn format_input(input: &str) -> String {
    if fits_inline(input) {
        input.lines().map(|line| format!("    {line}")).join("\n")
    } else {
        format!("    {}\n    ...", input.lines().next().unwrap())
    }
}

fn fits_inline(input: &str) -> bool {
    input.len() <= MAX_INLINE_INPUT_BYTES
}

/// Formats the reason for `verdict`, followed by the relevant parts of stdout and stderr.
pub fn format_feedback(verdict: &Verdict, input: &str, expected: &str) -> String {
    let stdout: String = match verdict {
        Verdict::WrongAnswer { output, .. } if fits_inline(input) => {
            format_expected_and_actual(expected, &String::from_utf8_lossy(&output.stdout))
        }
        // Some runtimes, such as the JVM, print their start-up errors on stdout.
        Verdict::RuntimeError { output, .. } | Verdict::TimeLimitExceeded { output, .. } => {
            format_stdout_head(&output.stdout)
        }
        _ => String::new(),
    };
    let stderr: Option<String> = verdict.output().map(|output| format_stderr(&output.stderr));
    format_reason(verdict) + &stdout + &stderr.unwrap_or_default()
}

fn format_reason(verdict: &Verdict) -> String {
    match verdict {
        Verdict::Accepted { .. } => "Accepted".to_owned(),
        Verdict::WrongAnswer { mismatch, .. } => {
            format!("Wrong answer at {}", format_mismatch(mismatch))
        }
        Verdict::RuntimeError { status, .. } => format!("Runtime error: {status}"),
        Verdict::TimeLimitExceeded { limit, cause, .. } => {
            let cause: &str = match cause {
                TimeoutCause::StillRunning => "killed after",
                TimeoutCause::StdoutNotClosed => "a child process kept stdout open for",
            };
            format!("Time limit exceeded: {cause} {} s", limit.as_secs_f64())
        }
        Verdict::MemoryLimitExceeded { limit_mib, rss_mib, .. } => {
            format!("Memory limit exceeded: max RSS {} MiB, limit {limit_mib} MiB", rss_mib.ceil())
        }
        Verdict::OutputLimitExceeded { .. } => {
            format!("Output limit exceeded: more than {} MiB on stdout", MAX_STDOUT_BYTES >> 20)
        }
    }
}

pub fn format_mismatch(Mismatch { index, expected, actual }: &Mismatch) -> String {
    let [expected, actual]: [String; 2] =
        [expected, actual].map(|token| format_token(token.as_deref()));
    format!("value {}: expected {expected}, got {actual}", index + 1)
}

/// Formats a token or a line of an output, where `None` is the end of the output.
pub fn format_token(token: Option<&str>) -> String {
    token.map_or("the end of the output".to_owned(), quote_truncated)
}

/// Formats each output on one line, aligned for comparison. The result starts with a newline.
fn format_expected_and_actual(expected: &str, actual: &str) -> String {
    let [expected, actual]: [String; 2] = [expected, actual].map(|output| {
        match output.split_ascii_whitespace().take(MAX_OUTPUT_CHARS).join(" ") {
            line if line.is_empty() => "(nothing)".to_owned(),
            line => escape_control_chars(&truncate_chars(&line, MAX_OUTPUT_CHARS)),
        }
    });
    format!("\n    expected: {expected}\n    got:      {actual}")
}

/// Formats the first non-blank lines. The result is empty or starts with a newline.
fn format_stdout_head(stdout: &[u8]) -> String {
    let text = String::from_utf8_lossy(stdout);
    let mut lines = split_nonblank_lines(&text);
    let head: String = format_block(&lines.by_ref().take(HEAD_TAIL_LINES).collect_vec());
    if head.is_empty() {
        String::new()
    } else if lines.next().is_some() {
        format!("\nstdout (first {HEAD_TAIL_LINES} lines):{head}")
    } else {
        format!("\nstdout:{head}")
    }
}

/// Formats the first and the last non-blank lines. The result is empty or starts with a newline.
pub fn format_stderr(stderr: &StderrExcerpt) -> String {
    let text = stderr.to_string_lossy();
    let mut lines = split_nonblank_lines(&text);
    let head: String = format_block(&lines.by_ref().take(HEAD_TAIL_LINES).collect_vec());
    let mut tail: Vec<&str> = lines.by_ref().rev().take(HEAD_TAIL_LINES).collect();
    tail.reverse();
    let tail: String = format_block(&tail);
    if head.is_empty() {
        String::new()
    } else if lines.next().is_some() {
        format!(
            "\nstderr (first {HEAD_TAIL_LINES} lines):{head}\
             \nstderr (last {HEAD_TAIL_LINES} lines):{tail}"
        )
    } else {
        format!("\nstderr:{head}{tail}")
    }
}

/// Formats the result of `save_failed_case`.
pub fn format_saved_case(saved_case: &io::Result<SavedCase>) -> String {
    match saved_case {
        Ok(SavedCase { input_path, expected_path, actual_path, is_truncated }) => {
            let [input, expected, mut actual]: [String; 3] =
                [input_path, expected_path, actual_path].map(|path| format_path(path));
            if *is_truncated {
                actual += &format!(" (first {} MiB)", MAX_PARTIAL_OUTPUT_BYTES >> 20);
            }
            format!(
                "Input:           {input}\nExpected output: {expected}\nActual output:   {actual}"
            )
        }
        Err(error) => format_save_error(error),
    }
}

pub fn format_save_error(error: &io::Error) -> String {
    format!("Cannot save the test case in target/failed: {error}")
}

/// Formats an `error` that occurred while running `program`, which is already escaped.
pub fn format_run_error(error: &RunError, program: &str) -> String {
    match error {
        RunError::Spawn(error) => format!("cannot execute {program}: {error}"),
        RunError::TempFile(error) => {
            let directory: String = quote_truncated(&env::temp_dir().to_string_lossy());
            format!("cannot create a temporary file in {directory}: {error}")
        }
        RunError::Io(error) => format!("I/O error while running {program}: {error}"),
    }
}
