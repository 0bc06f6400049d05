//! The source of each submission, and its behaviour when it is built as AtCoder builds it.

use std::fs;

use crate::asserts::{assert_answer, check_answer};
use crate::common::submission::{build_submission, get_submission_source};
use crate::common::task::Task;
use crate::program::Program;
use crate::{cases, input};

const TARGET_TMPDIR: &str = env!("CARGO_TARGET_TMPDIR");

test_both_binaries!(contains_solution_file_then_modules, is_ascii, builds_and_matches_binary);

fn contains_solution_file_then_modules(binary: &Program) {
    let source = get_submission_source(&binary.path);
    assert!(
        source.len() <= 512 << 10,
        "the source has {} bytes, and AtCoder allows 512 KiB",
        source.len()
    );
    let (header, code) = source.split_once("\n\n").unwrap();
    for substring in ["rustc 1.89.0", "edition 2024", "proconio 0.5.0"] {
        assert!(header.contains(substring), "{substring} is missing from {header}");
    }
    let solution = fs::read_to_string(format!("src/{}.rs", binary.task.name())).unwrap();
    let modules = code.strip_prefix(&solution).expect("the solution file comes first, unchanged");
    assert!(
        modules.starts_with("\n// The solution ends here.\n// The modules below "),
        "{modules}"
    );
}

fn is_ascii(binary: &Program) {
    if let Some(line) = get_submission_source(&binary.path).lines().find(|line| !line.is_ascii()) {
        panic!(
            "the submission must be ASCII, including comments: PowerShell decodes a pipe in the \
             local code page, which corrupts other text and can drop a newline. Found:\n{line}"
        );
    }
}

/// A build takes seconds, and both tasks use the same field readers, so this tests only one.
#[test]
fn boxes_works_with_default_input_source() {
    let (task, source) = (Task::Boxes, get_submission_source(Task::Boxes.to_program().path));
    let (before, after) = source.split_once("from &mut stdin,").expect("`input!` has a source");
    let path = build_submission(
        TARGET_TMPDIR,
        &format!("{}-default-source", task.name()),
        &[before, after].concat(),
    );
    assert_answer(
        Program { task, path }.run_with_open_pipe(&[task.read_sample_input()]),
        &task.read_sample_output(),
    );
}

fn builds_and_matches_binary(binary: &Program) {
    let task = binary.task;
    let submission = Program {
        task,
        path: build_submission(TARGET_TMPDIR, task.name(), &get_submission_source(&binary.path)),
    };
    // This compares the submission with the binary. The tests in `cases` verify the binary.
    for file in cases::list_input_files(task) {
        let input = fs::read(&file).unwrap();
        let expected = binary.run_with_pipe(&input);
        if expected.status.success() {
            let expected = String::from_utf8(expected.stdout).unwrap();
            assert_eq!(
                check_answer(&submission.run_with_pipe(input), &expected),
                Ok(()),
                "{file:?}"
            );
        }
    }
    input::run_all_tests(&submission);
    #[cfg(target_os = "linux")]
    {
        crate::eof::run_all_tests(&submission);
        crate::streams::run_all_tests(&submission);
        crate::terminal::run_all_tests(&submission);
    }
}
