//! The generated test cases and the bugs that they detect, and the loading of case files.

use super::{FailureReport, TempPackage, assert_no_verdict_and_get_stderr, run_judge};
use crate::common::cases::UNPAIRED_FILE_MESSAGE;
use crate::common::task::Task;
use crate::common::text::format_lines;

#[test]
fn detects_bug_with_two_unused_boxes() {
    let script = r#"
        read -r n m k; read -r colours
        required=$(printf '%s\n' $colours | awk -v k="$k" '!(seen[$1]++ % k)' | wc -l)
        test "$m" -lt $((required + 2)) && exec "$BOXES" < /dev/stdin"#;
    let report = TempPackage::new("unused-boxes").judge_failing_script(Task::Boxes, script);
    report.assert_input_starts_with(&["3 3 3"]);
}

#[test]
fn detects_modsum_bug_at_max_size() {
    let script = r#"read -r line; test "$line" = "500 500 500" || exec "$MODSUM" < /dev/stdin"#;
    let report = TempPackage::new("max-size").judge_failing_script(Task::Modsum, script);
    report.assert_input_starts_with(&["500 500 500"]);
}

#[test]
fn normalizes_user_case_and_reports_skipped_files() {
    let package = TempPackage::new("case-files");
    for (name, input) in
        [("mine", "\u{feff}1\r\n1 1 +1"), ("large", "1 2 1 1"), ("truncated", "2 1 1 1")]
    {
        package.write(&format!("tests/cases/boxes/{name}.in"), input);
        package.write(&format!("tests/cases/boxes/{name}.out"), "\u{feff}1\u{a0}\r\n");
    }
    package.write("tests/cases/boxes/unpaired.in", "1 1 1 1");
    let output = run_judge(&mut package.create_judge_command(&["boxes", "tee", "received"]));
    let warnings = [
        &format!("unpaired.in: {UNPAIRED_FILE_MESSAGE}"),
        "large.in: skipped: violates AtCoder's constraints",
        "truncated.in: skipped: expected 3 integers followed by N integers",
    ];
    let expected = format_lines(warnings.map(|text| format!("warning: tests/cases/boxes/{text}")));
    assert_eq!(String::from_utf8_lossy(&output.stderr), expected);
    let report = FailureReport::from_output(output);
    let heading = "tee received fails on tests/cases/boxes/mine.in:\n";
    assert!(report.body.starts_with(heading), "{report:?}");
    assert_eq!(package.read("received"), "1 1 1\n1\n");
}

#[track_caller]
fn assert_wrong_output_file(package: &TempPackage, script: &str, mismatch: &str) {
    let output = run_judge(&mut package.create_script_command(Task::Boxes, script));
    let expected = format!(
        "error: tests/cases/boxes/mine.out is wrong at {mismatch}\n\
         The solution was not judged. Fix or remove that file.\n"
    );
    assert_eq!(assert_no_verdict_and_get_stderr(output), expected);
}

#[test]
fn wrong_output_file_is_judge_error_even_if_solution_matches_it() {
    let package = TempPackage::new("wrong-output-file");
    package.write("tests/cases/boxes/mine.in", "1 1 1\n1\n");
    for (text, mismatch) in [
        ("7\n", r#"value 1: expected "1", got "7""#),
        ("", r#"value 1: expected "1", got the end of the output"#),
        ("1\n1\n", r#"value 2: expected the end of the output, got "1""#),
    ] {
        package.write("tests/cases/boxes/mine.out", text);
        for script in ["echo 1", "cat tests/cases/boxes/mine.out"] {
            assert_wrong_output_file(&package, script, mismatch);
        }
    }
}

#[test]
fn wrong_output_file_is_judge_error_at_large_n() {
    let package = TempPackage::new("wrong-large-output-file");
    package.write("tests/cases/boxes/mine.in", format!("501 1 1\n{}", "1 ".repeat(501)));
    package.write("tests/cases/boxes/mine.out", "1\n".repeat(500) + "7\n");
    assert_wrong_output_file(&package, r#"exec "$BOXES""#, r#"value 501: expected "1", got "7""#);
}
