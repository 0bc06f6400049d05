//! The runner: spawns a program, enforces the limits and measures the execution.
//!
//! The program may loop, print or allocate without bound, or spawn processes that do.

use std::io::{self, Write};
use std::process::{Command, ExitStatus};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

use super::launcher::{DirectLauncher, Launcher, RunError, Stream};
use super::stderr::StderrExcerpt;
use super::stdout::StdoutCapture;
use super::temp_file::create_temp_file;

/// The timeout for EOF on stderr after the program has been killed.
const STDERR_TIMEOUT: Duration = Duration::from_secs(1);
const MIN_POLL_INTERVAL: Duration = Duration::from_micros(100);
const MAX_POLL_INTERVAL: Duration = Duration::from_millis(10);
/// Polling the RSS is slow, so it starts only after this delay. Most executions are shorter.
const RSS_POLL_DELAY: Duration = Duration::from_millis(50);

/// The file type of a program's stdin or stdout.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum IoMode {
    File,
    Pipe,
}

#[derive(Clone, Copy)]
pub struct Limits {
    pub time: Duration,
    pub memory_mib: f64,
}

impl Limits {
    /// Returns limits with unlimited memory.
    pub const fn with_time_limit(time: Duration) -> Self {
        Self { time, memory_mib: f64::INFINITY }
    }
}

/// The result of running a program once.
pub struct Execution {
    pub termination: Termination,
    /// The max RSS over this execution and the earlier ones of the same `Runner`, if measured.
    pub max_rss_mib: Option<f64>,
    pub output: CapturedOutput,
    pub limits: Limits,
}

pub enum Termination {
    Exited { status: ExitStatus, time: Duration },
    TimedOut(TimeoutCause),
    MemoryLimitExceeded { rss_mib: f64 },
    OutputLimitExceeded,
}

#[derive(Clone, Copy)]
pub enum TimeoutCause {
    StillRunning,
    /// The program exited, but one of its descendants kept stdout open.
    StdoutNotClosed,
}

#[derive(Default)]
pub struct CapturedOutput {
    pub stdout: Vec<u8>,
    pub stderr: StderrExcerpt,
}

/// Runs one command on any number of inputs.
pub struct Runner {
    launcher: Box<dyn Launcher>,
    limits: Limits,
}

impl Runner {
    /// Returns a runner that measures memory and kills descendants, on Unix. The `main` of this
    /// executable must call `supervisor::serve_if_requested`.
    pub fn with_supervisor(command: Command, limits: Limits) -> Result<Self, RunError> {
        cfg_select! {
            unix => {
                let supervisor = super::supervisor::Supervisor::new(&command)?;
                Ok(Self { launcher: Box::new(supervisor), limits })
            }
            _ => Ok(Self::without_supervisor(command, limits)),
        }
    }

    /// Returns a runner that enforces only the time limit and the output limit.
    pub fn without_supervisor(command: Command, limits: Limits) -> Self {
        Self { launcher: Box::new(DirectLauncher::new(command)), limits }
    }

    /// Runs the command on `input` until it exits or exceeds a limit.
    pub fn run(
        &mut self,
        input: &str,
        stdin_mode: IoMode,
        stdout_mode: IoMode,
    ) -> Result<Execution, RunError> {
        let stdin: Stream = create_stdin(input, stdin_mode)?;
        let (capture, stdout): (StdoutCapture, Stream) = match stdout_mode {
            IoMode::File => StdoutCapture::with_file().map_err(RunError::TempFile)?,
            IoMode::Pipe => StdoutCapture::with_pipe()?,
        };
        let (stderr_reader, stderr) = io::pipe()?;
        let excerpt: Receiver<StderrExcerpt> =
            spawn_with_receiver(|| StderrExcerpt::from_reader(stderr_reader));

        self.launcher.spawn([stdin, stdout, stderr.into()])?;
        let termination: io::Result<Termination> = self.wait_with_limits(&capture);
        let max_rss_mib: Option<f64> = self.launcher.kill()?;
        // The max RSS covers a peak between two polls, and platforms that cannot poll the RSS.
        let termination: Termination = match max_rss_mib {
            Some(rss_mib) if rss_mib > self.limits.memory_mib => {
                Termination::MemoryLimitExceeded { rss_mib }
            }
            _ => termination?,
        };
        let stderr: StderrExcerpt = excerpt.recv_timeout(STDERR_TIMEOUT).unwrap_or_default();
        let output = CapturedOutput { stdout: capture.into_bytes()?, stderr };
        Ok(Execution { termination, max_rss_mib, output, limits: self.limits })
    }

    /// Polls the child until it has exited and `stdout` is complete, or it exceeds a limit.
    fn wait_with_limits(&mut self, stdout: &StdoutCapture) -> io::Result<Termination> {
        let start = Instant::now();
        loop {
            let status: Option<ExitStatus> = self.launcher.try_wait()?;
            // Read this before the size, because exceeding the limit also completes the capture.
            let is_stdout_complete: bool = stdout.is_complete();
            if stdout.exceeds_limit()? {
                return Ok(Termination::OutputLimitExceeded);
            }
            let time: Duration = start.elapsed();
            if time > self.limits.time {
                return Ok(Termination::TimedOut(match status {
                    Some(_) if !is_stdout_complete => TimeoutCause::StdoutNotClosed,
                    _ => TimeoutCause::StillRunning,
                }));
            }
            if let Some(status) = status
                && is_stdout_complete
            {
                return Ok(Termination::Exited { status, time });
            }
            if time > RSS_POLL_DELAY
                && let Some(rss_mib) = self.launcher.measure_rss_mib()?
                && rss_mib > self.limits.memory_mib
            {
                return Ok(Termination::MemoryLimitExceeded { rss_mib });
            }
            // The poll interval grows with `time`, so it adds little to a short execution.
            thread::sleep((time / 20).clamp(MIN_POLL_INTERVAL, MAX_POLL_INTERVAL));
        }
    }
}

fn create_stdin(input: &str, mode: IoMode) -> Result<Stream, RunError> {
    match mode {
        IoMode::File => Ok(create_temp_file(input.as_bytes()).map_err(RunError::TempFile)?.into()),
        IoMode::Pipe => {
            let (read_end, mut write_end) = io::pipe()?;
            let input: String = input.to_owned();
            // The write fails with EPIPE if the program stops reading, which is allowed.
            thread::spawn(move || write_end.write_all(input.as_bytes()));
            Ok(read_end.into())
        }
    }
}

/// Runs `work` on a new thread. Unlike a `JoinHandle`, the receiver supports a timeout.
pub fn spawn_with_receiver<T: Send + 'static>(
    work: impl FnOnce() -> T + Send + 'static,
) -> Receiver<T> {
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || sender.send(work()));
    receiver
}
