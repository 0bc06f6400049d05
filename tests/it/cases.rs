//! Runs each `NAME.in` under `tests/cases` on its binary, and compares the output with `NAME.out`.
//! An unpaired file fails the test, so that no file is skipped silently. A task with no test cases
//! also fails it.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use crate::common::cases::{
    CASES_DIRECTORY, UNPAIRED_FILE_MESSAGE, find_input_files, find_unpaired_files, read_case_file,
};
use crate::common::checker::check_execution;
use crate::common::input::Input;
use crate::common::report::format_feedback;
use crate::common::runner::{IoMode, Limits, Runner};
use crate::common::task::Task;
use crate::wait::TEST_TIMEOUT;

#[test]
fn boxes() -> ExitCode {
    run_cases(Task::Boxes)
}

#[test]
fn modsum() -> ExitCode {
    run_cases(Task::Modsum)
}

/// Returns a failure instead of panicking, because a backtrace would obscure the messages.
fn run_cases(task: Task) -> ExitCode {
    let failures = collect_failures(Path::new(CASES_DIRECTORY), task);
    failures.iter().for_each(|failure| println!("{failure}"));
    if failures.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

pub fn list_input_files(task: Task) -> Vec<PathBuf> {
    find_input_files(Path::new(CASES_DIRECTORY), task).unwrap()
}

/// Returns the input and the expected output of each test case in `names`.
pub fn load_cases(task: Task, names: &[&str]) -> Vec<(Input, String)> {
    let directory = Path::new(CASES_DIRECTORY).join(task.name());
    let load_case = |name| {
        let [input, expected] = ["in", "out"].map(|extension| {
            read_case_file(&directory.join(format!("{name}.{extension}"))).unwrap()
        });
        (Input::parse(&input).unwrap(), expected)
    };
    names.iter().map(load_case).collect()
}

/// Returns a message for each file that fails or cannot be run, and one if `task` has no cases.
fn collect_failures(root: &Path, task: Task) -> Vec<String> {
    let mut failures = vec![];
    let inputs = find_input_files(root, task).unwrap();
    if inputs.is_empty() {
        failures.push(format!("{}: no cases", root.join(task.name()).display()));
    }
    for file in inputs {
        if let Err(failure) = check_case(task, &file) {
            failures.push(format!("{}: {failure}", file.display()));
        }
    }
    for file in find_unpaired_files(root, task).unwrap() {
        failures.push(format!("{}: {UNPAIRED_FILE_MESSAGE}", file.display()));
    }
    failures
}

fn check_case(task: Task, input_file: &Path) -> Result<(), String> {
    let input = fs::read_to_string(input_file).map_err(|error| error.to_string())?;
    let expected = read_case_file(&input_file.with_extension("out"));
    let expected = expected.map_err(|error| format!("cannot read its .out: {error}"))?;
    let limits = Limits::with_time_limit(TEST_TIMEOUT);
    let mut runner = Runner::without_supervisor(task.to_program().create_command(), limits);
    let execution = runner.run(&input, IoMode::File, IoMode::Pipe).unwrap();
    let verdict = check_execution(execution, &expected);
    if verdict.is_accepted() { Ok(()) } else { Err(format_feedback(&verdict, &input, &expected)) }
}

#[test]
fn empty_case_directory_is_reported() {
    let root = Path::new(env!("CARGO_TARGET_TMPDIR")).join("no-cases");
    fs::create_dir_all(&root).unwrap();
    assert_eq!(
        collect_failures(&root, Task::Modsum),
        [format!("{}: no cases", root.join("modsum").display())]
    );
}

#[test]
#[cfg(unix)]
fn reports_failing_and_unpaired_files() {
    use itertools::Itertools;

    let root = Path::new(env!("CARGO_TARGET_TMPDIR")).join("failing-and-unpaired");
    let _ = fs::remove_dir_all(&root);
    let write_file = |name: &str, text: &str| {
        fs::create_dir_all(root.join(name).parent().unwrap()).unwrap();
        fs::write(root.join(name), text).unwrap();
    };
    let long_input = format!("200000 1 1\n{}", "1 ".repeat(200_000));
    let output_with_one_error = "1\n".repeat(149_999) + "7\n" + &"1\n".repeat(50_000);
    for (name, input, output) in [
        ("correct", "2 2 1\n1 1\n", "\u{feff}2 2\r\n"),
        ("long", &long_input, &output_with_one_error),
        ("invalid", "1 1 1\n2\n", "1\n"),
        ("short", "2 2 1\n1 1\n", "2\n"),
    ] {
        write_file(&format!("boxes/{name}.in"), input);
        write_file(&format!("boxes/{name}.out"), output);
    }
    std::os::unix::fs::symlink("correct.in", root.join("boxes/link.in")).unwrap();
    write_file("boxes/link.out", "2\n3\n");
    let unpaired = [
        "a.in",
        "a.out",
        "boxes/in/001",
        "boxes/in_1.txt",
        "boxes/no-output.in",
        "boxes/no-input.out",
        "boxes/sub/a.in",
        "boxes/sub/a.out",
        "other/a.in",
        "other/a.out",
    ];
    let ignored =
        [".DS_Store", "boxes/correct.in~", "boxes/#correct.in#", "boxes/a.bak", "modsum/a.txt"];
    unpaired.iter().chain(&ignored).for_each(|name| write_file(name, "1\n"));

    let mut failures = collect_failures(&root, Task::Boxes);
    // A debug `eprintln!` may appear between the exit status and the validation error.
    let prefix = format!("{}/boxes/invalid.in: Runtime error: exit status: 1\n", root.display());
    let rejection =
        failures.remove(failures.iter().position(|line| line.starts_with(&prefix)).unwrap());
    let validation_error = r#"    error: C_1 must be an integer from 1 to 1, found "2""#;
    assert!(rejection.ends_with(validation_error), "{rejection}");

    let wrong_answers = [
        r#"boxes/link.in: Wrong answer at value 2: expected "3", got "2""#,
        r#"boxes/long.in: Wrong answer at value 150000: expected "7", got "1""#,
        r#"boxes/short.in: Wrong answer at value 2: expected the end of the output, got "2""#,
    ];
    let expected = unpaired
        .iter()
        .map(|name| format!("{name}: {UNPAIRED_FILE_MESSAGE}"))
        .chain(wrong_answers.map(String::from));
    let expected = expected.map(|line| format!("{}/{line}", root.display()));
    let first_lines = failures.iter().map(|failure| failure.lines().next().unwrap());
    itertools::assert_equal(first_lines.sorted(), expected.sorted());
}
