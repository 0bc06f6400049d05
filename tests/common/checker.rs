//! The checker: turns an execution into a verdict.
//!
//! As on AtCoder, the verdict depends on the limits, the exit status and the tokens on stdout. It
//! does not depend on stderr, or on the ASCII whitespace between the tokens.

use std::process::ExitStatus;
use std::time::Duration;

use itertools::Itertools;

use super::runner::{CapturedOutput, Execution, Termination, TimeoutCause};

pub enum Verdict {
    Accepted { time: Duration, max_rss_mib: Option<f64> },
    WrongAnswer { mismatch: Mismatch, output: CapturedOutput },
    RuntimeError { status: ExitStatus, output: CapturedOutput },
    TimeLimitExceeded { limit: Duration, cause: TimeoutCause, output: CapturedOutput },
    MemoryLimitExceeded { limit_mib: f64, rss_mib: f64, output: CapturedOutput },
    OutputLimitExceeded { output: CapturedOutput },
}

impl Verdict {
    /// The abbreviation that AtCoder's result page uses.
    pub fn code(&self) -> &'static str {
        match self {
            Self::Accepted { .. } => "AC",
            Self::WrongAnswer { .. } => "WA",
            Self::RuntimeError { .. } => "RE",
            Self::TimeLimitExceeded { .. } => "TLE",
            Self::MemoryLimitExceeded { .. } => "MLE",
            Self::OutputLimitExceeded { .. } => "OLE",
        }
    }

    /// The output of a failed execution, or `None` for `Accepted`.
    pub fn output(&self) -> Option<&CapturedOutput> {
        match self {
            Self::Accepted { .. } => None,
            Self::WrongAnswer { output, .. }
            | Self::RuntimeError { output, .. }
            | Self::TimeLimitExceeded { output, .. }
            | Self::MemoryLimitExceeded { output, .. }
            | Self::OutputLimitExceeded { output } => Some(output),
        }
    }

    pub fn is_accepted(&self) -> bool {
        matches!(self, Self::Accepted { .. })
    }
}

/// The first position at which two outputs differ. A token is `None` past the end of its output.
pub struct Mismatch {
    /// The zero-based index of the token.
    pub index: usize,
    pub expected: Option<String>,
    pub actual: Option<String>,
}

pub fn check_execution(execution: Execution, expected: &str) -> Verdict {
    let Execution { termination, max_rss_mib, output, limits } = execution;
    match termination {
        Termination::Exited { status, .. } if !status.success() => {
            Verdict::RuntimeError { status, output }
        }
        Termination::Exited { time, .. } => {
            match find_mismatch(expected, &String::from_utf8_lossy(&output.stdout)) {
                Some(mismatch) => Verdict::WrongAnswer { mismatch, output },
                None => Verdict::Accepted { time, max_rss_mib },
            }
        }
        Termination::TimedOut(cause) => {
            Verdict::TimeLimitExceeded { limit: limits.time, cause, output }
        }
        Termination::MemoryLimitExceeded { rss_mib } => {
            Verdict::MemoryLimitExceeded { limit_mib: limits.memory_mib, rss_mib, output }
        }
        Termination::OutputLimitExceeded => Verdict::OutputLimitExceeded { output },
    }
}

/// Compares the two outputs token by token. `expected` may come from a hand-edited file, so any
/// Unicode whitespace separates its tokens.
pub fn find_mismatch(expected: &str, actual: &str) -> Option<Mismatch> {
    if expected == actual {
        return None;
    }
    let pairs = expected.split_whitespace().zip_longest(actual.split_ascii_whitespace());
    let (index, (expected, actual)) = pairs
        .map(|pair| pair.left_and_right())
        .find_position(|(expected, actual)| expected != actual)?;
    Some(Mismatch {
        index,
        expected: expected.map(str::to_owned),
        actual: actual.map(str::to_owned),
    })
}
