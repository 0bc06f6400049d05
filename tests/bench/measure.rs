//! Verifies and times whole processes on one input.

use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::process::{self, Child, Command, ExitStatus, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use itertools::Itertools;

use crate::common::checker::{Verdict, check_execution};
use crate::common::failed_cases::{SavedCase, save_failed_case};
use crate::common::launcher::RunError;
use crate::common::report::{format_feedback, format_input, format_run_error, format_saved_case};
use crate::common::runner::{CapturedOutput, Execution, IoMode, Limits, Runner};
use crate::common::task::Task;
use crate::common::temp_file::create_temp_file;
use crate::common::text::format_path;

/// An external solution may be slow, and some suites exceed AtCoder's constraints.
const LIMITS: Limits = Limits::with_time_limit(Duration::from_hours(1));

/// One input, and the state that its timed runs share.
pub struct Workload {
    task: Task,
    input: String,
    input_file: File,
    expected: String,
    /// Reused by each run, so that no measured time includes the growth of this buffer.
    pipe_buffer: Vec<u8>,
}

impl Workload {
    /// The expected output for `input` is the output of the task's binary.
    pub fn new(task: Task, input: String) -> Self {
        let binary: &Path = task.binary_path();
        let stdout: Vec<u8> = run_program(binary, &input, IoMode::File).output.stdout;
        let expected: String = String::from_utf8(stdout).unwrap();
        let input_file: File = create_temp_file_or_exit(binary, input.as_bytes());
        Self { task, input, input_file, expected, pipe_buffer: vec![] }
    }

    /// Exits unless `program` is accepted with `mode` for stdin. Returns its max RSS in MiB, or NaN
    /// on a platform that does not measure it.
    pub fn verify_output(&self, program: &Path, mode: IoMode) -> f64 {
        match check_execution(run_program(program, &self.input, mode), &self.expected) {
            Verdict::Accepted { max_rss_mib, .. } => max_rss_mib.unwrap_or(f64::NAN),
            verdict => self.exit_with_verdict(program, mode, &verdict),
        }
    }

    /// Like `verify_output` with a file as stdin, for a `program` that is not a solution.
    pub fn measure_max_rss_mib(&self, program: &Path) -> f64 {
        run_program(program, &self.input, IoMode::File).max_rss_mib.unwrap_or(f64::NAN)
    }

    /// Returns each program's median time over `run_count` runs. The runs are interleaved, and the
    /// order of `programs` is shuffled for each iteration.
    pub fn measure_median_ms(
        &mut self,
        programs: &[PathBuf],
        mode: IoMode,
        run_count: usize,
    ) -> Vec<f64> {
        let mut order: Vec<usize> = (0..programs.len()).collect_vec();
        let mut times: Vec<Vec<Duration>> = vec![vec![]; programs.len()];
        for _ in 0..run_count {
            fastrand::shuffle(&mut order);
            for &index in &order {
                times[index].push(self.measure_wall_time(&programs[index], mode));
            }
        }
        times
            .iter_mut()
            .map(|samples| samples.select_nth_unstable(run_count / 2).1.as_secs_f64() * 1e3)
            .collect()
    }

    /// Times one run, with `mode` for both stdin and stdout. This blocks on the child instead of
    /// using `Runner`, whose poll interval is too coarse for a run of 1 ms.
    fn measure_wall_time(&mut self, program: &Path, mode: IoMode) -> Duration {
        let mut command: Command = create_command(program);
        command.stderr(Stdio::null());
        match mode {
            IoMode::File => command
                .stdin(rewind_and_clone(&self.input_file))
                .stdout(create_temp_file_or_exit(program, b"")),
            IoMode::Pipe => command.stdin(Stdio::piped()).stdout(Stdio::piped()),
        };
        self.pipe_buffer.clear();
        let start = Instant::now();
        let mut child: Child = command
            .spawn()
            .unwrap_or_else(|error| exit_with_error(program, RunError::Spawn(error)));
        if let (Some(mut stdin), Some(mut stdout)) = (child.stdin.take(), child.stdout.take()) {
            let input: &[u8] = self.input.as_bytes();
            // A program may print before it has read all its input, so write and read concurrently.
            thread::scope(|scope| {
                // The write fails with EPIPE for the empty program, which reads nothing.
                scope.spawn(move || stdin.write_all(input));
                stdout.read_to_end(&mut self.pipe_buffer).unwrap();
            });
        }
        let status: ExitStatus = child.wait().unwrap();
        let elapsed: Duration = start.elapsed();
        if !status.success() {
            let verdict = Verdict::RuntimeError { status, output: CapturedOutput::default() };
            self.exit_with_verdict(program, mode, &verdict);
        }
        elapsed
    }

    fn exit_with_verdict(&self, program: &Path, mode: IoMode, verdict: &Verdict) -> ! {
        let Self { task, input, expected, .. } = self;
        let source: &str = match mode {
            IoMode::File => "from a file",
            IoMode::Pipe => "through a pipe",
        };
        let saved_case: io::Result<SavedCase> = save_failed_case(*task, input, expected, verdict);
        eprintln!(
            "{} fails on this input {source}:\n\n{}\n\n{}\n\n{}",
            format_path(program),
            format_input(input),
            format_feedback(verdict, input, expected),
            format_saved_case(&saved_case)
        );
        process::exit(1)
    }
}

fn run_program(program: &Path, input: &str, stdin_mode: IoMode) -> Execution {
    Runner::with_supervisor(create_command(program), LIMITS)
        .and_then(|mut runner| runner.run(input, stdin_mode, IoMode::Pipe))
        .unwrap_or_else(|error| exit_with_error(program, error))
}

fn exit_with_error(program: &Path, error: RunError) -> ! {
    eprintln!("error: {}", format_run_error(&error, &format_path(program)));
    process::exit(1)
}

fn create_temp_file_or_exit(program: &Path, bytes: &[u8]) -> File {
    create_temp_file(bytes)
        .unwrap_or_else(|error| exit_with_error(program, RunError::TempFile(error)))
}

fn rewind_and_clone(mut file: &File) -> File {
    file.rewind().unwrap();
    file.try_clone().unwrap()
}

fn create_command(program: &Path) -> Command {
    let mut command = Command::new(program);
    // Cargo's library path would add a long search to each program's dynamic linking.
    command.env_remove("LD_LIBRARY_PATH");
    command
}
