//! Loads the test cases, and verifies their expected outputs.
//!
//! The reference solution computes every expected output. The oracle verifies all of it for a small
//! N, and at any N it verifies the token at which a solution or a `.out` file differs from it.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::Duration;

use crate::common::cases::{
    CASES_DIRECTORY, find_input_files, find_unpaired_files, read_case_file,
};
use crate::common::checker::{Mismatch, find_mismatch};
use crate::common::get_package_root;
use crate::common::input::Input;
use crate::common::runner::spawn_with_receiver;
use crate::common::task::Task;
use crate::error::{JudgeError, ReferenceFailure};
use crate::generators::generate_inputs;

/// Up to this N, the oracle verifies every token, because a solution may share a bug with `src`.
const ALWAYS_VERIFY_MAX_N: u32 = 10;
/// The timeout for the reference solution is 100 polls of 100 ms. A single 10 s timeout would
/// expire while the judge is stopped by SIGTSTP.
const REFERENCE_POLL_COUNT: u32 = 100;
const REFERENCE_POLL_INTERVAL: Duration = Duration::from_millis(100);

pub struct TestCase {
    pub task: Task,
    pub input: Input,
    /// `None` for a generated test case.
    pub output_file: Option<OutputFile>,
}

/// The `.out` file of a test case in `tests/cases`.
pub struct OutputFile {
    pub path: PathBuf,
    text: String,
}

/// A file in `tests/cases` that is not run.
pub struct SkippedFile {
    pub path: PathBuf,
    pub reason: SkipReason,
}

pub enum SkipReason {
    Unpaired,
    UnreadableInput(io::Error),
    UnreadableOutput(io::Error),
    Malformed,
    ViolatesConstraints,
}

/// Returns the test cases from files and from the generators, smallest first, and the files that
/// were skipped.
pub fn collect_test_cases(task: Task) -> Result<(Vec<TestCase>, Vec<SkippedFile>), JudgeError> {
    let root: PathBuf = get_package_root().join(CASES_DIRECTORY);
    let mut test_cases: Vec<TestCase> = vec![];
    let mut skipped_files: Vec<SkippedFile> = vec![];
    for path in find_unpaired_files(&root, task).map_err(JudgeError::ListCases)? {
        skipped_files.push(SkippedFile { path, reason: SkipReason::Unpaired });
    }
    for path in find_input_files(&root, task).map_err(JudgeError::ListCases)? {
        match TestCase::from_file(task, &path) {
            Ok(test_case) => test_cases.push(test_case),
            Err(reason) => skipped_files.push(SkippedFile { path, reason }),
        }
    }
    for input in generate_inputs(task) {
        assert!(
            task.satisfies_constraints(&input),
            "the generated input {:?} violates AtCoder's constraints",
            input.format_header()
        );
        test_cases.push(TestCase { task, input, output_file: None });
    }
    test_cases.sort_by_key(|test_case| (test_case.input.n(), test_case.input.m));
    Ok((test_cases, skipped_files))
}

impl TestCase {
    /// Parses the input, so that a solution receives it in AtCoder's format however it was saved.
    fn from_file(task: Task, input_path: &Path) -> Result<Self, SkipReason> {
        let text: String = read_case_file(input_path).map_err(SkipReason::UnreadableInput)?;
        let input: Input = Input::parse(&text).ok_or(SkipReason::Malformed)?;
        if !task.satisfies_constraints(&input) {
            return Err(SkipReason::ViolatesConstraints);
        }
        let path: PathBuf = input_path.with_extension("out");
        let text: String = read_case_file(&path).map_err(SkipReason::UnreadableOutput)?;
        Ok(Self { task, input, output_file: Some(OutputFile { path, text }) })
    }

    /// Returns the output of the reference solution, verified against the `.out` file if any.
    pub fn compute_expected_output(&self) -> Result<String, JudgeError> {
        let expected: String = self.run_reference()?;
        if self.input.n() <= ALWAYS_VERIFY_MAX_N {
            // The last index verifies that the output ends there.
            for index in 0..=expected.lines().count() {
                self.verify_token(&expected, index)?;
            }
        }
        if let Some(OutputFile { path, text }) = &self.output_file
            && let Some(Mismatch { index, expected: file_token, actual: reference_token }) =
                find_mismatch(text, &expected)
        {
            self.verify_token(&expected, index)?;
            let mismatch = Mismatch { index, expected: reference_token, actual: file_token };
            return Err(JudgeError::WrongOutputFile { path: path.clone(), mismatch });
        }
        Ok(expected)
    }

    /// Verifies the token at `index` of `reference_output` against the oracle.
    pub fn verify_token(&self, reference_output: &str, index: usize) -> Result<(), JudgeError> {
        let expected: Option<String> = self.task.compute_oracle_token(self.input.clone(), index);
        let actual: Option<String> = reference_output.lines().nth(index).map(str::to_owned);
        if expected == actual {
            return Ok(());
        }
        let mismatch = Mismatch { index, expected, actual };
        Err(self.create_reference_error(ReferenceFailure::WrongAnswer(mismatch)))
    }

    /// Runs the reference solution on a separate thread, since an edit to `src` can make it panic
    /// or loop.
    fn run_reference(&self) -> Result<String, JudgeError> {
        let (task, input): (Task, Input) = (self.task, self.input.clone());
        let receiver: Receiver<String> = spawn_with_receiver(move || task.solve_reference(input));
        for _ in 0..REFERENCE_POLL_COUNT {
            match receiver.recv_timeout(REFERENCE_POLL_INTERVAL) {
                Ok(output) => return Ok(output),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => {
                    return Err(self.create_reference_error(ReferenceFailure::Panicked));
                }
            }
        }
        let timeout: Duration = REFERENCE_POLL_COUNT * REFERENCE_POLL_INTERVAL;
        Err(self.create_reference_error(ReferenceFailure::TimedOut(timeout)))
    }

    fn create_reference_error(&self, failure: ReferenceFailure) -> JudgeError {
        JudgeError::Reference { input: self.input.clone(), failure }
    }
}
