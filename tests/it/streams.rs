//! I/O errors, non-blocking and interrupted reads, and buffering on stdin and stdout.

use std::fs::{self, File};
use std::io::{self, Write};
use std::os::fd::OwnedFd;
use std::os::unix::net::{UnixDatagram, UnixStream};
use std::process::{Child, Output};
use std::thread;

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;

use crate::asserts::{assert_answer, assert_error, assert_exit};
use crate::common::task::Task;
use crate::input::{INPUT_SIZE_MESSAGE, INVALID_UTF8_MESSAGE, format_token_length_error};
use crate::program::{Program, run_with_open_stdin, run_with_stdin};
use crate::wait::{TEST_TIMEOUT, wait_until, wait_with_timeout};

test_binaries_and_submissions!(
    reports_read_error,
    retries_interrupted_read,
    retries_nonblocking_stdin,
    broken_pipe_exits_without_error,
    reports_write_error,
    stderr_write_error_preserves_exit_code,
    whitespace_is_not_buffered,
    rejects_infinite_token_in_64_mib,
);

fn open_dev_full() -> File {
    File::create("/dev/full").unwrap()
}

fn reports_read_error(program: &Program) {
    let output = run_with_open_stdin(program.create_command().stdin(File::open("tests").unwrap()));
    assert_error(output, "cannot read the input: Is a directory (os error 21)");
}

/// Waits until `child` is in `state` (`S` is sleeping, `T` is stopped), or has exited.
fn wait_for_state(child: &Child, state: &str) {
    let path = format!("/proc/{}/stat", child.id());
    wait_until(&format!("the program must reach state {state}"), || {
        [state, "Z"].contains(&fs::read_to_string(&path).unwrap().split(' ').nth(2).unwrap())
    });
}

fn retries_interrupted_read(program: &Program) {
    // Linux restarts most interrupted reads, but returns EINTR for a socket with a read timeout.
    let (mut sender, stdin) = UnixStream::pair().unwrap();
    stdin.set_read_timeout(Some(TEST_TIMEOUT)).unwrap();
    let child = program.create_command().stdin(OwnedFd::from(stdin)).spawn().unwrap();
    for (state, signal) in [("S", Signal::SIGSTOP), ("T", Signal::SIGCONT)] {
        wait_for_state(&child, state);
        kill(Pid::from_raw(child.id() as i32), signal).unwrap();
    }
    // The write fails if the program has exited, and the assertion then reports its error.
    let _ = sender.write_all(program.task.read_sample_input().as_bytes());
    drop(sender);
    assert_answer(wait_with_timeout(child), &program.task.read_sample_output());
}

fn retries_nonblocking_stdin(program: &Program) {
    let (mut sender, stdin) = UnixStream::pair().unwrap();
    stdin.set_nonblocking(true).unwrap();
    let child = program.create_command().stdin(OwnedFd::from(stdin)).spawn().unwrap();
    wait_for_state(&child, "S");
    let _ = sender.write_all(program.task.read_sample_input().as_bytes());
    assert_answer(wait_with_timeout(child), &program.task.read_sample_output());
}

fn broken_pipe_exits_without_error(program: &Program) {
    let baseline_stderr =
        String::from_utf8(program.run_with_pipe(program.task.read_sample_input()).stderr).unwrap();
    let (_, broken_pipe) = io::pipe().unwrap();
    let output = run_with_stdin(
        program.create_command().stdout(broken_pipe),
        program.task.read_sample_input().as_bytes(),
    );
    assert_exit(output, 0, &baseline_stderr);
}

fn reports_write_error(program: &Program) {
    let baseline_stderr =
        String::from_utf8(program.run_with_pipe(program.task.read_sample_input()).stderr).unwrap();
    let output = run_with_stdin(
        program.create_command().stdout(open_dev_full()),
        program.task.read_sample_input().as_bytes(),
    );
    let line = "error: cannot write the output: No space left on device (os error 28)\n";
    assert_exit(output, 1, &(baseline_stderr + line));
}

fn stderr_write_error_preserves_exit_code(program: &Program) {
    assert_exit(
        run_with_stdin(program.create_command().stderr(open_dev_full()), io::empty()),
        1,
        "",
    );
}

fn whitespace_is_not_buffered(program: &Program) {
    const WHITESPACE_KIB: usize = 8192;
    let mut child = program.create_command().spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let writer = thread::spawn(move || {
        for separator in [" ", "\t", "\n", "\x0b", "\x0c", "\r", "\u{a0}", "\u{3000}"] {
            let whitespace = separator.repeat((WHITESPACE_KIB << 10) / separator.len());
            stdin.write_all(whitespace.as_bytes()).unwrap();
        }
        stdin
    });
    wait_until("the program must read its input", || writer.is_finished());
    let mut stdin = writer.join().unwrap();
    let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
    let max_rss_kib =
        status.split_whitespace().skip_while(|&token| token != "VmHWM:").nth(1).unwrap();
    stdin.write_all(program.task.read_sample_input().as_bytes()).unwrap();
    drop(stdin);
    assert_answer(wait_with_timeout(child), &program.task.read_sample_output());
    assert!(
        max_rss_kib.parse::<usize>().unwrap() < WHITESPACE_KIB,
        "max RSS {max_rss_kib} KiB, expected less than {WHITESPACE_KIB} KiB"
    );
}

/// Runs `program` with 64 MiB of address space, and writes `unit` to its stdin until it exits.
fn run_with_infinite_input(program: &Program, unit: &str) -> Output {
    let mut shell = Program { task: program.task, path: "sh".into() }.create_command();
    shell.args(["-c", r#"ulimit -v 65536 && exec "$0""#]).arg(&program.path);
    let mut child = shell.spawn().unwrap();
    let (mut stdin, text) = (child.stdin.take().unwrap(), unit.repeat(10_000));
    thread::spawn(move || while stdin.write_all(text.as_bytes()).is_ok() {});
    wait_with_timeout(child)
}

fn rejects_infinite_token_in_64_mib(program: &Program) {
    for unit in ["x", "0", "1,"] {
        assert_error(run_with_infinite_input(program, unit), &format_token_length_error(unit));
    }
    assert_error(run_with_infinite_input(program, "\0"), INVALID_UTF8_MESSAGE);
}

/// This sends 256 MiB through code that every program shares, so it tests only one binary.
#[test]
fn modsum_rejects_infinite_whitespace_in_64_mib() {
    assert_error(
        run_with_infinite_input(&Task::Modsum.to_program(), "\u{3000}"),
        INPUT_SIZE_MESSAGE,
    );
}

#[test]
fn boxes_buffers_output() {
    let n = 10_000_000;
    let input = format!("{n} 1 {n}\n{}", "1 ".repeat(n));
    let expected = format!("{n}\n").repeat(n);
    // On a datagram socket, each write is received as one message.
    let (receiver, stdout) = UnixDatagram::pair().unwrap();
    receiver.set_read_timeout(Some(TEST_TIMEOUT)).unwrap();
    let mut command = Task::Boxes.to_program().create_command();
    command.stdout(OwnedFd::from(stdout));
    let program = thread::spawn(move || run_with_stdin(&mut command, input.as_bytes()));

    let (mut message, mut remaining) = (vec![0; 1 << 20], expected.as_bytes());
    while !remaining.is_empty() {
        let offset = expected.len() - remaining.len();
        let length = receiver.recv(&mut message).unwrap();
        assert!(length >= remaining.len().min(1000), "only {length} bytes at offset {offset}");
        assert!(remaining.starts_with(&message[..length]), "wrong bytes after offset {offset}");
        remaining = &remaining[length..];
    }
    assert_answer(program.join().unwrap(), "");
    receiver.set_nonblocking(true).unwrap();
    let extra_write = receiver.recv(&mut message).map_err(|error| error.kind());
    assert_eq!(extra_write, Err(io::ErrorKind::WouldBlock));
}
