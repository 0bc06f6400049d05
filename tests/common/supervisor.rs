//! The supervisor: a second instance of this executable, which spawns a command on request.
//!
//! It exists for two reasons.
//!
//! - A child's max RSS includes the max RSS of its parent, which here would be tens of MiB of test
//!   cases. The supervisor allocates almost nothing, so it only sets a minimum of about 2 MiB.
//! - It is in a process group of its own, so it survives Ctrl-C. When its client terminates for any
//!   reason, it reads EOF and kills the command's process group.
//!
//! Its stdin is a Unix socket. A request is one byte, and a reply is one line that contains a
//! number, or is empty for `None`.

use std::fmt::Display;
use std::io::{self, BufRead, BufReader, IoSlice, IoSliceMut, Write};
use std::mem::MaybeUninit;
use std::net::Shutdown;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{self, Child, Command, ExitStatus, Stdio};
use std::str::FromStr;
use std::{env, slice};

use nix::sys::resource::{UsageWho, getrusage};
use rustix::cmsg_space;
use rustix::net::{
    RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, SendAncillaryBuffer,
    SendAncillaryMessage, SendFlags, recvmsg, sendmsg,
};

use super::launcher::{Launcher, RunError, Stream};
use super::process_group::ProcessGroup;

/// The first argument of a supervisor process. The remaining arguments are the command.
const SUPERVISOR_FLAG: &str = "--internal-supervisor";
/// The size of a control message that carries stdin, stdout and stderr.
const CONTROL_BYTES: usize = cmsg_space!(ScmRights(3));

/// One variant for each method of `Launcher`.
#[derive(Clone, Copy)]
enum Request {
    /// Carries the three streams. The reply is `errno` if the spawn failed.
    Spawn,
    /// The reply is the raw wait status.
    TryWait,
    /// The reply is the current RSS in MiB.
    MeasureRss,
    /// The reply is the max RSS in MiB.
    Kill,
}

impl Request {
    fn from_byte(byte: u8) -> Option<Self> {
        let requests: [Self; 4] = [Self::Spawn, Self::TryWait, Self::MeasureRss, Self::Kill];
        requests.into_iter().find(|&request| request as u8 == byte)
    }
}

/// The client's handle to a supervisor process.
pub struct Supervisor {
    process: Child,
    socket: BufReader<UnixStream>,
}

impl Supervisor {
    /// Spawns a supervisor for the program, the arguments and the environment of `command`. The
    /// `main` of this executable must call `serve_if_requested`.
    pub fn new(command: &Command) -> io::Result<Self> {
        let mut supervisor = Command::new(env::current_exe()?);
        supervisor.arg(SUPERVISOR_FLAG).arg(command.get_program()).args(command.get_args());
        for (name, value) in command.get_envs() {
            match value {
                Some(value) => supervisor.env(name, value),
                None => supervisor.env_remove(name),
            };
        }
        let (socket, peer): (UnixStream, UnixStream) = UnixStream::pair()?;
        supervisor.stdin(OwnedFd::from(peer)).stdout(Stdio::null()).process_group(0);
        Ok(Self { process: supervisor.spawn()?, socket: BufReader::new(socket) })
    }

    /// Sends `request` with the descriptors `fds`, and returns the reply.
    fn send_request<T: FromStr>(
        &mut self,
        request: Request,
        fds: &[BorrowedFd],
    ) -> io::Result<Option<T>> {
        let mut space = [MaybeUninit::uninit(); CONTROL_BYTES];
        let mut control = SendAncillaryBuffer::new(&mut space);
        if !fds.is_empty() {
            control.push(SendAncillaryMessage::ScmRights(fds));
        }
        let bytes: [u8; 1] = [request as u8];
        sendmsg(self.socket.get_ref(), &[IoSlice::new(&bytes)], &mut control, SendFlags::empty())?;

        let mut reply = String::new();
        if self.socket.read_line(&mut reply)? == 0 {
            return Err(io::Error::other("the supervisor process has terminated"));
        }
        Ok(reply.trim_end().parse().ok())
    }
}

impl Launcher for Supervisor {
    fn spawn(&mut self, streams: [Stream; 3]) -> Result<(), RunError> {
        match self.send_request(Request::Spawn, &streams.each_ref().map(AsFd::as_fd))? {
            Some(errno) => Err(RunError::Spawn(io::Error::from_raw_os_error(errno))),
            None => Ok(()),
        }
    }

    fn try_wait(&mut self) -> io::Result<Option<ExitStatus>> {
        Ok(self.send_request(Request::TryWait, &[])?.map(ExitStatus::from_raw))
    }

    fn measure_rss_mib(&mut self) -> io::Result<Option<f64>> {
        self.send_request(Request::MeasureRss, &[])
    }

    fn kill(&mut self) -> io::Result<Option<f64>> {
        self.send_request(Request::Kill, &[])
    }
}

impl Drop for Supervisor {
    fn drop(&mut self) {
        // The shutdown can fail only if the supervisor has already terminated.
        let _ = self.socket.get_ref().shutdown(Shutdown::Both);
        self.process.wait().unwrap();
    }
}

/// If `Supervisor::new` spawned this process, serves requests until EOF and then exits.
pub fn serve_if_requested() {
    let mut arguments = env::args_os().skip(1);
    if arguments.next().is_some_and(|argument| argument == SUPERVISOR_FLAG)
        && let Some(program) = arguments.next()
    {
        // The client reports a failure when it reads EOF, unless it has terminated itself.
        let result: io::Result<()> = serve_requests(Command::new(program).args(arguments));
        process::exit(result.is_err().into());
    }
}

/// Every return drops `group`, which kills the command.
fn serve_requests(command: &mut Command) -> io::Result<()> {
    let socket = UnixStream::from(io::stdin().as_fd().try_clone_to_owned()?);
    let mut group: Option<ProcessGroup> = None;
    while let Some((request, fds)) = receive_request(&socket)? {
        match (request, &mut group) {
            (Request::Spawn, _) => {
                let streams: [Stream; 3] = fds.try_into().expect("`Spawn` carries three streams");
                let result: io::Result<ProcessGroup> = ProcessGroup::spawn(command, streams);
                send_reply(&socket, result.as_ref().err().and_then(io::Error::raw_os_error))?;
                group = Some(result?);
            }
            (Request::TryWait, Some(group)) => {
                send_reply(&socket, group.leader.try_wait()?.map(ExitStatus::into_raw))?;
            }
            (Request::MeasureRss, Some(group)) => send_reply(&socket, group.measure_rss_mib())?,
            (Request::Kill, Some(_)) => {
                group = None;
                send_reply(&socket, Some(get_children_max_rss_mib()?))?;
            }
            (_, None) => panic!("`Spawn` must be the first request"),
        }
    }
    Ok(())
}

/// Returns the next request and the descriptors that it carries, or `None` at EOF.
fn receive_request(socket: &UnixStream) -> io::Result<Option<(Request, Vec<OwnedFd>)>> {
    let mut space = [MaybeUninit::uninit(); CONTROL_BYTES];
    let mut control = RecvAncillaryBuffer::new(&mut space);
    let mut byte: u8 = 0;
    let buffer = IoSliceMut::new(slice::from_mut(&mut byte));
    if recvmsg(socket, &mut [buffer], &mut control, RecvFlags::empty())?.bytes == 0 {
        return Ok(None);
    }
    let fds: Vec<OwnedFd> = match control.drain().next() {
        // Unlike a received descriptor, its clone is close-on-exec, so the command gets no copy.
        Some(RecvAncillaryMessage::ScmRights(fds)) => {
            fds.map(|fd| fd.try_clone()).collect::<io::Result<_>>()?
        }
        _ => vec![],
    };
    Ok(Request::from_byte(byte).map(|request| (request, fds)))
}

fn send_reply(mut socket: &UnixStream, value: Option<impl Display>) -> io::Result<()> {
    let line: String = value.map_or("\n".to_owned(), |value| format!("{value}\n"));
    socket.write_all(line.as_bytes())
}

/// Returns the largest max RSS of any reaped child. As on AtCoder, address space that is reserved
/// but not resident does not count.
fn get_children_max_rss_mib() -> io::Result<f64> {
    let units_per_mib: u32 = if cfg!(target_os = "macos") { 1 << 20 } else { 1 << 10 };
    Ok(getrusage(UsageWho::RUSAGE_CHILDREN)?.max_rss() as f64 / f64::from(units_per_mib))
}
