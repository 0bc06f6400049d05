//! Runs a solution on each test case, and decides which failures get a second run.

use std::time::Duration;

#[cfg(unix)]
use nix::sys::signal::{SigSet, Signal};

use crate::common::checker::{Verdict, check_execution};
use crate::common::launcher::RunError;
use crate::common::runner::{Execution, IoMode, Limits, Runner};
use crate::common::stack::MEMORY_LIMIT_MIB;
use crate::common::task::Task;
use crate::error::JudgeError;
use crate::report::{TRUNCATION_WARNING, format_skipped_file};
use crate::solution::Solution;
use crate::terminal::{print_progress, print_warning};
use crate::test_case::{TestCase, collect_test_cases};

const LIMITS: Limits = Limits { time: Duration::from_secs(2), memory_mib: MEMORY_LIMIT_MIB as f64 };
/// The minimum capacity of a pipe. A shorter output cannot have been truncated by a full pipe.
const MIN_PIPE_BYTES: usize = 4096;

/// The overall verdict, and the test case that determined it: the failed one, or else the slowest.
pub struct Judgement {
    pub verdict: Verdict,
    pub test_case: TestCase,
    pub expected: String,
    /// The one-based position of `test_case`.
    pub case_number: usize,
    pub case_count: usize,
}

/// Judges `solution` on every test case of `task`, and stops at the first failure.
pub fn judge_solution(task: Task, solution: &Solution) -> Result<Judgement, JudgeError> {
    let (test_cases, skipped_files) = collect_test_cases(task)?;
    skipped_files.iter().for_each(|file| print_warning(&format_skipped_file(file)));

    let runner = Runner::with_supervisor(solution.create_command(), LIMITS)?;
    let mut judge = Judge { runner, has_truncated_output: false };
    let result: Result<Judgement, JudgeError> = judge.judge_test_cases(test_cases);
    print_progress("");
    if judge.has_truncated_output {
        print_warning(TRUNCATION_WARNING);
    }
    result
}

struct Judge {
    runner: Runner,
    /// Whether any test case was accepted only with a regular file as stdout.
    has_truncated_output: bool,
}

impl Judge {
    fn judge_test_cases(&mut self, test_cases: Vec<TestCase>) -> Result<Judgement, JudgeError> {
        let case_count: usize = test_cases.len();
        let mut slowest: Option<(Duration, Judgement)> = None;
        let mut overall_max_rss_mib: Option<f64> = None;
        for (case_number, test_case) in (1..).zip(test_cases) {
            let n: u32 = test_case.input.n();
            print_progress(&format!("test case {case_number}/{case_count}, N = {n}"));
            let expected: String = test_case.compute_expected_output()?;
            let verdict: Verdict = self.judge_test_case(&test_case, &expected)?;
            let judgement = Judgement { verdict, test_case, expected, case_number, case_count };
            let Verdict::Accepted { time, max_rss_mib } = judgement.verdict else {
                return Ok(judgement);
            };
            // The runner's figure already covers the earlier executions.
            overall_max_rss_mib = max_rss_mib;
            if slowest.as_ref().is_none_or(|&(max_time, _)| time > max_time) {
                slowest = Some((time, judgement));
            }
        }
        let (time, judgement) = slowest.expect("every task has generated test cases");
        let verdict = Verdict::Accepted { time, max_rss_mib: overall_max_rss_mib };
        Ok(Judgement { verdict, ..judgement })
    }

    /// Only two kinds of failure are retried. Retrying the others would accept intermittent bugs.
    fn judge_test_case(
        &mut self,
        test_case: &TestCase,
        expected: &str,
    ) -> Result<Verdict, JudgeError> {
        let input: String = test_case.input.to_string();
        let mut verdict: Verdict = self.run_and_check(&input, expected, IoMode::Pipe)?;

        // A cold start can be slow, for example when the executable is not in the page cache.
        if let Verdict::TimeLimitExceeded { .. } = verdict {
            verdict = self.run_and_check(&input, expected, IoMode::Pipe)?;
        }

        // It is not known whether AtCoder's stdout is a pipe or a file, so either is accepted.
        // Node.js, for one, drops the output that does not fit in a pipe when `process.exit` runs.
        if let Verdict::WrongAnswer { output, .. } | Verdict::RuntimeError { output, .. } = &verdict
            && output.stdout.len() >= MIN_PIPE_BYTES
        {
            let file_verdict: Verdict = self.run_and_check(&input, expected, IoMode::File)?;
            match file_verdict.output() {
                None => {
                    self.has_truncated_output = true;
                    verdict = file_verdict;
                }
                // Both runs failed, but the first output was truncated. The second shows the bug.
                Some(file_output) if is_proper_prefix(&output.stdout, &file_output.stdout) => {
                    verdict = file_verdict;
                }
                Some(_) => {}
            }
        }

        if let Verdict::WrongAnswer { mismatch, .. } = &verdict {
            test_case.verify_token(expected, mismatch.index)?;
        }
        Ok(verdict)
    }

    fn run_and_check(
        &mut self,
        input: &str,
        expected: &str,
        stdout_mode: IoMode,
    ) -> Result<Verdict, RunError> {
        let execution: Execution =
            run_with_sigtstp_blocked(|| self.runner.run(input, IoMode::File, stdout_mode))?;
        Ok(check_execution(execution, expected))
    }
}

fn is_proper_prefix(prefix: &[u8], bytes: &[u8]) -> bool {
    prefix.len() < bytes.len() && bytes.starts_with(prefix)
}

/// Defers Ctrl-Z until `work` returns. SIGTSTP would stop only this process, and the solution would
/// continue to run with no limits enforced.
fn run_with_sigtstp_blocked<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(unix)]
    SigSet::from(Signal::SIGTSTP).thread_block().unwrap();
    let result: T = work();
    #[cfg(unix)]
    SigSet::from(Signal::SIGTSTP).thread_unblock().unwrap();
    result
}
