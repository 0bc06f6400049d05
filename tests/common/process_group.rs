//! A child in a new process group, so that it can be measured and killed with its descendants.
//!
//! A descendant that moves to another process group, as `timeout` does in a script, is not tracked.

use std::os::unix::process::CommandExt;
use std::process::{Child, Command};
use std::{fs, io};

use nix::sys::signal::{Signal, killpg};
use nix::unistd::{Pid, getpgid};

use super::launcher::{Stream, spawn_with_streams};

/// Dropping it kills every process in the group, and reaps `leader`.
pub struct ProcessGroup {
    pub leader: Child,
}

impl ProcessGroup {
    pub fn spawn(command: &mut Command, streams: [Stream; 3]) -> io::Result<Self> {
        Ok(Self { leader: spawn_with_streams(command.process_group(0), streams)? })
    }

    /// Returns the largest current RSS of any process in the group, from Linux's `/proc`. A sum
    /// would count the pages that forked processes share once per process.
    pub fn measure_rss_mib(&self) -> Option<f64> {
        let entries = fs::read_dir("/proc").ok()?.flatten();
        let pids = entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok());
        let is_in_group = |&pid: &Pid| getpgid(Some(pid)) == Ok(self.id());
        let rss_kib: u64 =
            pids.map(Pid::from_raw).filter(is_in_group).filter_map(read_rss_kib).max()?;
        Some(rss_kib as f64 / 1024.0)
    }

    fn id(&self) -> Pid {
        Pid::from_raw(self.leader.id() as i32)
    }
}

impl Drop for ProcessGroup {
    fn drop(&mut self) {
        // `killpg` fails if every process has already exited, which is the usual case.
        let _ = killpg(self.id(), Signal::SIGKILL);
        // The leader may have moved to another group.
        let _ = self.leader.kill();
        self.leader.wait().unwrap();
    }
}

/// Returns `None` if the process has exited.
fn read_rss_kib(pid: Pid) -> Option<u64> {
    let status: Vec<u8> = fs::read(format!("/proc/{pid}/status")).ok()?;
    let status = String::from_utf8_lossy(&status);
    status.split_once("\nVmRSS:")?.1.split_whitespace().next()?.parse().ok()
}
