//! Runs the programs under test.

use std::fs;
use std::io::{self, Read, Write};
use std::path::PathBuf;
use std::process::{Command, Output, Stdio};
use std::thread;
use std::time::Duration;

use crate::common::task::Task;
use crate::common::temp_file::create_temp_file;
use crate::wait::wait_with_timeout;

/// The properties of a task that only the integration tests need.
impl Task {
    pub fn to_program(self) -> Program {
        Program { task: self, path: self.binary_path().into() }
    }

    /// The name of the array that follows the first line.
    pub fn array_name(self) -> char {
        match self {
            Self::Boxes => 'C',
            Self::Modsum => 'A',
        }
    }

    /// The maximum N that the binary accepts.
    pub fn max_n(self) -> u32 {
        match self {
            Self::Boxes => 10_000_000,
            Self::Modsum => 200_000,
        }
    }

    pub fn read_sample_input(self) -> String {
        self.read_sample_file("in")
    }

    pub fn read_sample_output(self) -> String {
        self.read_sample_file("out")
    }

    /// Reads a file of the official sample that has N = 7.
    fn read_sample_file(self, extension: &str) -> String {
        let case_name = match self {
            Self::Boxes => "sample-1",
            Self::Modsum => "sample-2",
        };
        fs::read_to_string(format!("tests/cases/{}/{case_name}.{extension}", self.name())).unwrap()
    }
}

/// A binary or a built submission.
pub struct Program {
    pub task: Task,
    pub path: PathBuf,
}

impl Program {
    /// Returns a command whose stdin, stdout and stderr are pipes.
    pub fn create_command(&self) -> Command {
        let mut command = Command::new(&self.path);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub fn run_with_pipe(&self, input: impl AsRef<[u8]>) -> Output {
        run_with_stdin(&mut self.create_command(), input.as_ref())
    }

    /// Writes `chunks` to stdin at intervals of 2 ms, and keeps the pipe open.
    pub fn run_with_open_pipe(&self, chunks: &[impl AsRef<[u8]>]) -> Output {
        let mut child = self.create_command().spawn().unwrap();
        let mut stdin = child.stdin.take().unwrap();
        for chunk in chunks {
            // The write fails with EPIPE if the program has exited, which is allowed.
            let _ = stdin.write_all(chunk.as_ref());
            thread::sleep(Duration::from_millis(2));
        }
        wait_with_timeout(child)
    }

    pub fn run_with_file(&self, input: impl AsRef<[u8]>) -> Output {
        run_with_open_stdin(self.create_command().stdin(create_temp_file(input.as_ref()).unwrap()))
    }
}

/// Calls `test` for each item on a separate thread, so that the programs' timeouts overlap.
pub fn run_concurrently<T: Send>(items: impl IntoIterator<Item = T>, test: impl Fn(T) + Sync) {
    thread::scope(|scope| {
        for item in items {
            scope.spawn(|| test(item));
        }
    });
}

/// Runs `command`, writes `input` to its stdin, and then closes its stdin.
pub fn run_with_stdin(command: &mut Command, mut input: impl Read + Send) -> Output {
    let mut child = command.spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    thread::scope(|scope| {
        // The copy fails with EPIPE if the program stops reading, which is allowed.
        scope.spawn(move || io::copy(&mut input, &mut stdin));
        wait_with_timeout(child)
    })
}

/// Runs `command`. If its stdin is a pipe, the pipe stays open.
pub fn run_with_open_stdin(command: &mut Command) -> Output {
    let mut child = command.spawn().unwrap();
    let _stdin = child.stdin.take();
    wait_with_timeout(child)
}
