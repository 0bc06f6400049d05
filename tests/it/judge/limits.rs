//! The time limit, and the termination of a solution and its descendants.

use std::fs;
use std::os::unix::process::CommandExt;
use std::process::Child;

use nix::pty::openpty;
use nix::sys::signal::{Signal, killpg};
use nix::sys::wait::{WaitPidFlag, WaitStatus, waitpid};
use nix::unistd::Pid;

use super::{FailureReport, JUDGE_PATH, TempPackage};
use crate::common::task::Task;
use crate::program::run_concurrently;
use crate::wait::{wait_until, wait_with_timeout};

const TLE_MESSAGE: &str = "Time limit exceeded: killed after 2 s";
const PREBUILD_HINT: &str = "\
hint: TLE on the first test case. If the command compiles the solution, as `cargo run` does,
build it first and pass the executable.";
/// `timeout` calls `setpgid`, which takes it out of its parent's process group.
const TIMEOUT_SCRIPT: &str = "exec timeout 1000 sh -c 'echo $$ >> pids; exec sleep 1000'";

#[track_caller]
fn assert_first_case_timeout(report: &FailureReport, feedback: &str) {
    report.assert_first_case_failure("TLE", &format!("{feedback}\n\n{PREBUILD_HINT}"));
}

/// Waits for the termination of each process that the script has recorded in the file `pids`.
fn assert_processes_terminated(package: &TempPackage) {
    let pids = package.read("pids");
    assert!(!pids.is_empty(), "the script recorded no PID");
    for pid in pids.split_whitespace() {
        let path = format!("/proc/{pid}/stat");
        wait_until(&format!("process {pid} must terminate"), || {
            !fs::read_to_string(&path).is_ok_and(|stat| !stat.contains(") Z "))
        });
    }
}

/// Spawns the judge in a new process group, as a shell does, and waits until `script` has recorded
/// a PID. A terminal sends Ctrl-C and Ctrl-Z to that group.
fn spawn_in_process_group(package: &TempPackage, script: &str) -> (Child, Pid) {
    let mut command = package.create_script_command(Task::Modsum, script);
    let mut judge = command.process_group(0).spawn().unwrap();
    wait_until("the script must record a PID", || {
        !package.read("pids").is_empty() || judge.try_wait().unwrap().is_some()
    });
    let group_id = Pid::from_raw(judge.id() as i32);
    (judge, group_id)
}

#[test]
fn timeout_kills_process_group_and_retries_once() {
    let stdout_open =
        "Time limit exceeded: a child process kept stdout open for 2 s\nstdout:\n    0";
    let scripts = [
        ("foreground", "sleep 1000 & echo $! >> pids; wait", TLE_MESSAGE),
        ("background", "sleep 1000 & echo $! >> pids; echo 0", stdout_open),
        ("stopped", "echo $$ >> pids; sleep 0.05; kill -STOP $$", TLE_MESSAGE),
        ("setpgid", TIMEOUT_SCRIPT, TLE_MESSAGE),
    ];
    run_concurrently(scripts, |(name, script, feedback)| {
        let package = TempPackage::new(name);
        assert_first_case_timeout(&package.judge_failing_script(Task::Modsum, script), feedback);
        assert_eq!(package.read("pids").lines().count(), 2);
        assert_processes_terminated(&package);
    });
}

#[test]
fn reading_controlling_terminal_is_timeout() {
    let (package, terminal) = (TempPackage::new("tty"), openpty(None, None).unwrap());
    package.write("mine.sh", "echo $$ >> pids; read line < /dev/tty");
    // `setsid -c` makes its stdin the controlling terminal.
    let mut command = package.create_command("setsid");
    command.arg("-c").arg(&*JUDGE_PATH).args(["modsum", "sh", "mine.sh"]);
    let judge = command.stdin(terminal.slave).spawn().unwrap();
    assert_first_case_timeout(&FailureReport::from_output(wait_with_timeout(judge)), TLE_MESSAGE);
    assert_processes_terminated(&package);
}

#[test]
fn prebuild_hint_appears_only_on_first_case() {
    let script = r#"read -r n m l; test "$m" = 1 || sleep 1000; echo 0"#;
    let report = TempPackage::new("second-case").judge_failing_script(Task::Modsum, script);
    assert!(report.body.ends_with(&format!("\n\n{TLE_MESSAGE}")), "{report:?}");
}

#[test]
fn sigint_kills_solution_and_descendants() {
    for script in ["trap '' INT; sleep 1000 & echo $$ $! >> pids; wait", TIMEOUT_SCRIPT] {
        let package = TempPackage::new("sigint");
        let (judge, group_id) = spawn_in_process_group(&package, script);
        killpg(group_id, Signal::SIGINT).unwrap();
        wait_with_timeout(judge);
        assert_processes_terminated(&package);
    }
}

#[test]
fn sigtstp_leaves_no_process_running_and_preserves_verdict() {
    let package = TempPackage::new("sigtstp");
    let script = "sleep 1000 & echo $$ $! >> pids; wait";
    let (judge, group_id) = spawn_in_process_group(&package, script);
    killpg(group_id, Signal::SIGTSTP).unwrap();
    let mut status = Ok(WaitStatus::StillAlive);
    wait_until("the judge must stop", || {
        status = waitpid(group_id, Some(WaitPidFlag::WUNTRACED | WaitPidFlag::WNOHANG));
        status != Ok(WaitStatus::StillAlive)
    });
    assert_eq!(status, Ok(WaitStatus::Stopped(group_id, Signal::SIGTSTP)));
    assert_processes_terminated(&package);
    killpg(group_id, Signal::SIGCONT).unwrap();
    assert_first_case_timeout(&FailureReport::from_output(wait_with_timeout(judge)), TLE_MESSAGE);
}

#[test]
fn solution_may_signal_its_own_process_group() {
    let script = "trap '' TERM; kill 0; echo 0";
    let report = TempPackage::new("kill-group").judge_failing_script(Task::Modsum, script);
    report.assert_input_starts_with(&["1 2 1", "1"]);
}
