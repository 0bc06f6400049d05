//! The failures that get a second run, and those that must not.

use super::{FailureReport, TempPackage, assert_exit_and_get_stdout, run_judge};
use crate::common::task::Task;

#[test]
fn cold_start_timeout_is_retried() {
    let script = "test -f warm || { touch warm; sleep 100; }; echo 0";
    let report = TempPackage::new("cold-start").judge_failing_script(Task::Modsum, script);
    // This is the first test case whose answer is not 0.
    report.assert_input_starts_with(&["1 2 1", "1"]);
}

#[test]
fn output_truncated_on_pipe_is_accepted_with_one_warning() {
    // On a pipe, this is WA for N = 1 and RE for N = 2.
    let script = r#"
        read -r n m l
        if test "$n" -le 2 && test -p /dev/stdout; then printf %4096s; exit $((n - 1)); fi
        exec "$MODSUM" < /dev/stdin"#;
    let package = TempPackage::new("truncated");
    let output = run_judge(&mut package.create_script_command(Task::Modsum, script));
    let stderr = String::from_utf8(output.stderr.clone()).unwrap();
    assert!(stderr.starts_with("warning: the output was truncated on a pipe"), "{stderr}");
    assert_eq!(stderr.lines().count(), 1, "{stderr}");
    let stdout = assert_exit_and_get_stdout(output, 0);
    assert!(stdout.lines().last().unwrap().starts_with("AC: "), "{stdout}");
}

#[test]
fn failure_is_retried_once_and_only_after_4_kib_of_output() {
    for (commands, expected_modes, code) in [
        ("printf %4095s", "pipe\n", "WA"),
        ("printf %4095s; exit 1", "pipe\n", "RE"),
        ("printf %4096s", "pipe\nfile\n", "WA"),
        ("printf %4096s; exit 1", "pipe\nfile\n", "RE"),
    ] {
        let package = TempPackage::new("retry-threshold");
        let script =
            format!("mode=pipe; test -f /dev/stdout && mode=file; echo $mode >> modes; {commands}");
        let output = run_judge(&mut package.create_script_command(Task::Modsum, &script));
        assert_eq!(output.stderr, b"");
        let report = FailureReport::from_output(output);
        assert!(report.summary.starts_with(&format!("{code}: test case 1/")), "{report:?}");
        assert_eq!(package.read("modes"), expected_modes);
    }
}

#[test]
fn file_run_is_reported_only_if_it_extends_pipe_output() {
    let package = TempPackage::new("both-fail");
    for (pipe_token, file_token, reported_token) in [("", "7", "7"), ("8", "77", "8")] {
        let script = format!(
            "printf %4096s; if test -p /dev/stdout; then printf %s {pipe_token}; \
             else printf {file_token}; fi"
        );
        let report = package.judge_failing_script(Task::Modsum, &script);
        assert!(report.body.ends_with(&format!("got:      {reported_token}")), "{report:?}");
    }
}

/// These two solutions are correct only with a pipe as stdout.
#[test]
fn reopened_stdout_and_background_writer_are_accepted() {
    let package = TempPackage::new("pipe-only");
    for script in ["echo 0 > /dev/stdout; echo > /dev/stdout", "{ sleep 0.05; echo 0; } &"] {
        let report = package.judge_failing_script(Task::Modsum, script);
        report.assert_input_starts_with(&["1 2 1", "1"]);
    }
}
