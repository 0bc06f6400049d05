//! The errors that leave a solution without a verdict.

use std::io;
use std::path::PathBuf;
use std::time::Duration;

use crate::common::checker::Mismatch;
use crate::common::input::Input;
use crate::common::launcher::RunError;

/// The solution was not judged.
pub enum JudgeError {
    Run(RunError),
    /// A directory in `tests/cases` could not be listed.
    ListCases(io::Error),
    /// The `.out` file at `path` differs from the reference solution and from the oracle.
    WrongOutputFile {
        path: PathBuf,
        mismatch: Mismatch,
    },
    /// The reference solution failed on `input`.
    Reference {
        input: Input,
        failure: ReferenceFailure,
    },
}

pub enum ReferenceFailure {
    Panicked,
    TimedOut(Duration),
    /// `expected` is the oracle's token, and `actual` is the reference solution's.
    WrongAnswer(Mismatch),
}

impl From<RunError> for JudgeError {
    fn from(error: RunError) -> Self {
        Self::Run(error)
    }
}
