//! Assertions on the output of a terminated process.

use std::process::Output;

use crate::common::report::{format_stderr, format_token};
use crate::common::stderr::StderrExcerpt;
use crate::common::text::quote_truncated;

#[track_caller]
pub fn assert_answer(output: Output, expected: &str) {
    if let Err(message) = check_answer(&output, expected) {
        panic!("{message}");
    }
}

/// Asserts exit code 1, an empty stdout, and exactly `error: {message}` on stderr.
#[track_caller]
pub fn assert_error(output: Output, message: &str) {
    assert_exit(output, 1, &format!("error: {message}\n"));
}

#[track_caller]
pub fn assert_exit(output: Output, code: i32, stderr: &str) {
    let quote_bytes = |text: &[u8]| quote_truncated(&String::from_utf8_lossy(text));
    assert_eq!(
        (output.status.code(), quote_bytes(&output.stdout), quote_bytes(&output.stderr)),
        (Some(code), quote_bytes(b""), quote_bytes(stderr.as_bytes()))
    );
}

/// Checks for exit code 0 and exactly `expected` on stdout. An error names the first wrong line.
pub fn check_answer(output: &Output, expected: &str) -> Result<(), String> {
    if !output.status.success() {
        let stderr = format_stderr(&StderrExcerpt::from_reader(&output.stderr[..]));
        return Err(format!("{}{stderr}", output.status));
    }
    if output.stdout == expected.as_bytes() {
        return Ok(());
    }
    let actual = String::from_utf8_lossy(&output.stdout);
    let mut actual = actual.split_inclusive('\n');
    let mut expected = expected.split_inclusive('\n');
    let mut lines = (1..).map(|number| (number, expected.next(), actual.next()));
    let (number, expected, actual) =
        lines.find(|(_, expected, actual)| expected != actual).unwrap();
    Err(format!("line {number}: expected {}, got {}", format_token(expected), format_token(actual)))
}
