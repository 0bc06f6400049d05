//! The files in `target/failed`, and the command that reruns a failed test case.

use std::fs;

use itertools::Itertools;

use super::{FailureReport, TempPackage, assert_exit_and_get_stdout, run_judge};
use crate::asserts::assert_answer;
use crate::common::input::Input;
use crate::common::task::Task;
use crate::program::run_with_open_stdin;

/// Returns the name and the contents of each file in `target/failed`.
fn read_saved_files(package: &TempPackage) -> Vec<String> {
    let paths = fs::read_dir(package.root.join("target/failed")).unwrap();
    let format_file = |name: String| {
        format!("{name}: {}", package.read(&format!("target/failed/{name}")).escape_debug())
    };
    paths
        .map(|entry| entry.unwrap().file_name().into_string().unwrap())
        .sorted()
        .map(format_file)
        .collect()
}

#[test]
fn same_failure_reuses_files_and_different_failure_overwrites_nothing() {
    let package = TempPackage::new("reuse");
    let first_report = package.judge_failing_script(Task::Modsum, "echo 7");
    let expected_paths = "Input:           target/failed/modsum-1.in\n\
                          Expected output: target/failed/modsum-1.out\n\
                          Actual output:   target/failed/modsum-1.actual-1\n";
    assert!(first_report.files.starts_with(expected_paths), "{first_report:?}");
    package.judge_failing_script(Task::Modsum, "echo 8; exit 1");
    package.judge_failing_script(Task::Modsum, "echo 0");
    assert_eq!(package.judge_failing_script(Task::Modsum, "echo 7"), first_report);
    assert_eq!(
        read_saved_files(&package),
        [
            r"modsum-1.actual-1: 7\n",
            r"modsum-1.actual-2: 8\n",
            r"modsum-1.in: 1 1 1\n0\n",
            r"modsum-1.out: 0\n",
            r"modsum-2.actual-1: 0\n",
            r"modsum-2.in: 1 2 1\n1\n",
            r"modsum-2.out: 1\n",
        ]
    );
}

#[test]
fn input_is_not_saved_beside_unrelated_expected_output() {
    let package = TempPackage::new("unrelated");
    package.write("target/failed/modsum-1.out", "earlier");
    package.judge_failing_script(Task::Modsum, "true");
    let expected = [
        "modsum-1.out: earlier",
        "modsum-2.actual-1: ",
        r"modsum-2.in: 1 1 1\n0\n",
        r"modsum-2.out: 0\n",
    ];
    assert_eq!(read_saved_files(&package), expected);
}

/// This also shows that the judge detects a bug that occurs only at the maximum N.
#[test]
fn large_failed_case_is_saved_without_overwriting() {
    let package = TempPackage::new("large");
    let script = r#"read -r n m k; test "$n" = 200000 || exec "$BOXES" < /dev/stdin"#;
    package.write("target/failed/boxes-1.in", "earlier");

    let report = package.judge_failing_script(Task::Boxes, script);
    let input = package.read("target/failed/boxes-2.in");
    let expected_output = package.read("target/failed/boxes-2.out");
    let expected_body = format!(
        "sh mine.sh fails on this input:\n\n    {}\n    ...\n\n\
         Wrong answer at value 1: expected \"{}\", got the end of the output",
        input.lines().next().unwrap(),
        expected_output.lines().next().unwrap()
    );
    assert_eq!(report.body, expected_body);
    let expected_paths = "Input:           target/failed/boxes-2.in\n\
                          Expected output: target/failed/boxes-2.out\n";
    assert!(report.files.starts_with(expected_paths), "{report:?}");
    assert_eq!(Input::parse(&input).unwrap().n(), 200_000);
    assert_answer(Task::Boxes.to_program().run_with_pipe(input), &expected_output);
    assert_eq!(package.read("target/failed/boxes-1.in"), "earlier");
}

#[test]
fn save_error_preserves_verdict() {
    let package = TempPackage::new("save-error");
    package.write("target/failed", "a regular file");
    let report = package.judge_failing_script(Task::Modsum, "exit 3");
    report.assert_first_case_failure("RE", "Runtime error: exit status: 3");
    let expected = "Cannot save the test case in target/failed: File exists (os error 17)";
    assert_eq!(report.files, expected);
}

#[test]
fn rerun_command_reproduces_actual_output() {
    let package = TempPackage::new("rerun");
    // Like `java`, the script names JDK_JAVA_OPTIONS on stderr.
    let script = "echo Picked up JDK_JAVA_OPTIONS >&2\n\
                  cat; ulimit -s; echo $ATCODER ${FORCE_COLOR-unset} $JDK_JAVA_OPTIONS\n\
                  printf '[%s]' \"$@\"";
    let arguments = ["modsum", "sh", "-c", script, "sh", "", "it's $HOME", "\x1b[2J\\é'"];
    let mut judge = package.create_judge_command(&arguments);
    let report = FailureReport::from_output(run_judge(judge.env("FORCE_COLOR", "1")));
    assert!(!report.files.contains('\x1b'), "{report:?}");

    let rerun_command = report.files.lines().last().unwrap().strip_prefix("Rerun:").unwrap();
    let mut shell = package.create_command("bash");
    let output = run_with_open_stdin(shell.args(["-c", rerun_command]).env("FORCE_COLOR", "1"));
    let actual = assert_exit_and_get_stdout(output, 0);
    assert_eq!(actual, package.read("target/failed/modsum-1.actual-1"));
    assert!(actual.ends_with("[][it's $HOME][\x1b[2J\\é']"), "{actual:?}");
}

#[test]
fn rerun_command_omits_variables_without_effect() {
    let report = TempPackage::new("short-rerun").judge_failing_script(Task::Modsum, "true");
    let (_, command) = report.files.split_once("; ").unwrap();
    assert_eq!(command, "ATCODER=1 sh mine.sh < target/failed/modsum-1.in)");
}
