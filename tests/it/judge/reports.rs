//! The text of each verdict's report.

use std::fs::File;
use std::io::{self, Read};
use std::ops::RangeInclusive;

use itertools::Itertools;
use nix::pty::openpty;

use super::{TempPackage, assert_exit_and_get_stdout, assert_no_verdict_and_get_stderr, run_judge};
use crate::common::report::format_stderr;
use crate::common::stderr::StderrExcerpt;
use crate::common::task::Task;

fn format_numbered_block(numbers: RangeInclusive<u32>) -> String {
    numbers.map(|number| format!("\n    {number}")).join("")
}

#[test]
fn accepted_reports_slowest_case_and_max_rss_of_solution() {
    let package = TempPackage::new("accepted");
    // Loading this file raises the judge's own max RSS past 32 MiB.
    package.write("tests/cases/modsum/padded.in", "1 1 1 0".to_owned() + &" ".repeat(32 << 20));
    package.write("tests/cases/modsum/padded.out", "0");
    let script = r#"
        read -r line
        test "$line" = "499 500 125" && sleep 1
        test "$line" = "1 1 1" && dd if=/dev/zero of=/dev/null bs=8M count=1
        exec "$MODSUM" < /dev/stdin"#;
    let output = run_judge(&mut package.create_script_command(Task::Modsum, script));
    let report = assert_exit_and_get_stdout(output, 0);

    let parse_number_before = |suffix: &str| -> u32 {
        report.split_once(suffix).unwrap().0.rsplit([' ', '/']).next().unwrap().parse().unwrap()
    };
    let [case_number, case_count, time_ms, rss_mib] =
        ["/", " test cases", " ms", " MiB"].map(parse_number_before);
    assert!((700..case_count).contains(&case_number), "{report}");
    assert!((900..=2000).contains(&time_ms) && (8..24).contains(&rss_mib), "{report}");
    let expected = format!(
        "Slowest: test case {case_number}/{case_count} (N M L = 499 500 125)\n\
         AC: {case_count}/{case_count} test cases, {time_ms} ms, {rss_mib} MiB\n"
    );
    assert_eq!(report, expected);
}

#[test]
fn wrong_answer_reports_first_mismatch_and_both_outputs() {
    let package = TempPackage::new("wrong-answer");
    let truncated = "0 ".repeat(1000) + "...";
    let format_extra = |token: &str| format!("2: expected the end of the output, got \"{token}\"");
    let format_wrong = |token: &str| format!("1: expected \"0\", got {token}");
    for (script, mismatch, actual) in [
        (r"printf ' 0 \r\n\n2'", format_extra("2"), "0 2"),
        ("yes 0 | head -n 100000", format_extra("0"), &truncated),
        ("echo 00", format_wrong(r#""00""#), "00"),
        (r"printf '\033[2J'", format_wrong(r#""\u{1b}[2J""#), r"\u{1b}[2J"),
        (r"printf '0\302\240'", format_wrong(r#""0\u{a0}""#), r"0\u{a0}"),
        ("true", format_wrong("the end of the output"), "(nothing)"),
    ] {
        let feedback =
            format!("Wrong answer at value {mismatch}\n    expected: 0\n    got:      {actual}");
        package
            .judge_failing_script(Task::Modsum, script)
            .assert_first_case_failure("WA", &feedback);
    }
}

#[test]
fn nonzero_exit_is_runtime_error_with_head_of_stdout() {
    let package = TempPackage::new("runtime-error");
    let ten_lines = format_numbered_block(1..=10);
    for (script, details) in [
        ("echo 0; exit 3", "exit status: 3\nstdout:\n    0"),
        ("kill -KILL $$", "signal: 9 (SIGKILL)"),
        ("seq 10; exit 1", &format!("exit status: 1\nstdout:{ten_lines}")),
        ("seq 11; exit 1", &format!("exit status: 1\nstdout (first 10 lines):{ten_lines}")),
        (
            r"printf '\033[2J'; echo cause >&2; exit 1",
            "exit status: 1\nstdout:\n    \\u{1b}[2J\nstderr:\n    cause",
        ),
    ] {
        let report = package.judge_failing_script(Task::Modsum, script);
        report.assert_first_case_failure("RE", &format!("Runtime error: {details}"));
    }
}

#[test]
fn stderr_is_truncated_to_head_and_tail() {
    let package = TempPackage::new("stderr");
    let (head, tail) = (format_numbered_block(1..=10), format_numbered_block(12..=21));
    for (writer, excerpt) in [
        ("seq 20", format!(":{}", format_numbered_block(1..=20))),
        ("seq 21", format!(" (first 10 lines):{head}\nstderr (last 10 lines):{tail}")),
        (
            "printf 'é%.0s' $(seq 1000); echo; echo 1",
            format!(":\n    {}...\n    1", "é".repeat(160)),
        ),
        (
            r#"printf '\n  File "a\\b.py"\r\n\n\033[2J\007 é'"#,
            [":", r#"      File "a\b.py""#, r"    \u{1b}[2J\u{7} é"].join("\n"),
        ),
    ] {
        let script = format!("exec >&2; {writer}; exit 1");
        let feedback = format!("Runtime error: exit status: 1\nstderr{excerpt}");
        package
            .judge_failing_script(Task::Modsum, &script)
            .assert_first_case_failure("RE", &feedback);
    }
}

/// This runs in process, because a solution that wrote 20 MiB could time out on a busy machine.
#[test]
fn large_stderr_keeps_head_and_tail() {
    let format_excerpt = |text: String| format_stderr(&StderrExcerpt::from_reader(text.as_bytes()));
    let create_line = |size_mib: usize| "x".repeat(size_mib << 20);
    let [truncated, after_marker] = [160, 157].map(|char_count| "x".repeat(char_count) + "...");
    assert_eq!(
        format_excerpt(format!("{0}\n1\n{0}\n", create_line(2))),
        format!("\nstderr:\n    {truncated}\n    1\n    {truncated}")
    );
    // The middle of this line is discarded.
    assert_eq!(
        format_excerpt(format!("{}\n1\n", create_line(20))),
        format!("\nstderr:\n    {truncated}\n    ...{after_marker}\n    1")
    );
}

#[test]
fn missing_temp_directory_is_judge_error() {
    let mut command = TempPackage::new("tmpdir").create_judge_command(&["modsum", "true"]);
    assert_eq!(
        assert_no_verdict_and_get_stderr(run_judge(command.env("TMPDIR", "no\ndirectory"))),
        "error: cannot create a temporary file in \"no\\ndirectory\": \
         No such file or directory (os error 2)\n"
    );
}

#[test]
fn broken_pipe_preserves_exit_code() {
    let package = TempPackage::new("broken-pipe");
    // This file causes a warning.
    package.write("tests/cases/unpaired.in", "");
    for (program, code) in [("true", 1), ("./missing", 2)] {
        let (_, broken_pipe) = io::pipe().unwrap();
        let mut command = package.create_judge_command(&["modsum", program]);
        command.stdout(broken_pipe.try_clone().unwrap()).stderr(broken_pipe);
        assert_eq!(run_judge(&mut command).status.code(), Some(code));
    }
}

#[test]
fn progress_is_printed_on_terminal_and_then_cleared() {
    let terminal = openpty(None, None).unwrap();
    let mut command = TempPackage::new("progress").create_judge_command(&["modsum", "true"]);
    assert_exit_and_get_stdout(run_judge(command.stderr(terminal.slave)), 1);
    drop(command);
    let mut screen = String::new();
    // The read ends with EIO once the slave side is closed.
    let _ = File::from(terminal.master).read_to_string(&mut screen);
    let blank_line = " ".repeat(40) + "\r";
    assert!(screen.starts_with("test case 1/") && screen.ends_with(&blank_line), "{screen:?}");
}
