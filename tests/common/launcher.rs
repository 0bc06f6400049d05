//! The process operations that the runner needs, and their portable implementation.

use std::io;
use std::process::{Child, Command, ExitStatus, Stdio};

#[cfg(unix)]
pub type Stream = std::os::fd::OwnedFd;
#[cfg(windows)]
pub type Stream = std::os::windows::io::OwnedHandle;

/// The reason that a program could not be run.
#[derive(Debug)]
pub enum RunError {
    /// The operating system rejected the command.
    Spawn(io::Error),
    /// A temporary file for stdin or stdout could not be created.
    TempFile(io::Error),
    /// Another system call of the runner failed.
    Io(io::Error),
}

impl From<io::Error> for RunError {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}

/// Spawns one command repeatedly, with one child at a time. The other methods refer to that child,
/// so they are valid only between `spawn` and `kill`.
pub trait Launcher {
    /// Spawns the child with `streams` as its stdin, stdout and stderr.
    fn spawn(&mut self, streams: [Stream; 3]) -> Result<(), RunError>;

    /// Returns the child's exit status, or `None` if it is still running.
    fn try_wait(&mut self) -> io::Result<Option<ExitStatus>>;

    /// Returns the current RSS, if it can be measured.
    fn measure_rss_mib(&mut self) -> io::Result<Option<f64>>;

    /// Kills and reaps the child. Returns the max RSS over all the children of this launcher, if it
    /// can be measured.
    fn kill(&mut self) -> io::Result<Option<f64>>;
}

/// Spawns `command` from this process. It measures no memory and tracks no descendants.
pub struct DirectLauncher {
    command: Command,
    child: Option<Child>,
}

impl DirectLauncher {
    pub fn new(command: Command) -> Self {
        Self { command, child: None }
    }

    fn child_mut(&mut self) -> &mut Child {
        self.child.as_mut().expect("`spawn` must be called first")
    }
}

impl Launcher for DirectLauncher {
    fn spawn(&mut self, streams: [Stream; 3]) -> Result<(), RunError> {
        self.child = Some(spawn_with_streams(&mut self.command, streams).map_err(RunError::Spawn)?);
        Ok(())
    }

    fn try_wait(&mut self) -> io::Result<Option<ExitStatus>> {
        self.child_mut().try_wait()
    }

    fn measure_rss_mib(&mut self) -> io::Result<Option<f64>> {
        Ok(None)
    }

    fn kill(&mut self) -> io::Result<Option<f64>> {
        self.child_mut().kill()?;
        self.child_mut().wait()?;
        Ok(None)
    }
}

/// Spawns `command`, and closes this process's copies of the streams. An open copy of a pipe's
/// write end would keep its reader from seeing EOF.
pub fn spawn_with_streams(
    command: &mut Command,
    [stdin, stdout, stderr]: [Stream; 3],
) -> io::Result<Child> {
    let child: io::Result<Child> = command.stdin(stdin).stdout(stdout).stderr(stderr).spawn();
    command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
    child
}
