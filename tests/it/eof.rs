//! The data after the last value has the same outcome, however it is delivered.
//!
//! No test here has to act within the program's EOF timeout, so machine load affects no result.

use std::fs::File;
use std::io::{self, Write};
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::process::{Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use nix::fcntl::OFlag;
use nix::unistd::pipe2;

use crate::asserts::{assert_answer, assert_error};
use crate::common::temp_file::create_temp_file;
use crate::input::{INVALID_UTF8_MESSAGE, format_trailing_token_error, list_boundary_lengths};
use crate::program::{Program, run_concurrently, run_with_open_stdin, run_with_stdin};
use crate::wait::wait_with_timeout;

test_binaries_and_submissions!(
    rejects_invalid_data_in_later_write,
    consumes_trailing_blank_lines,
    open_socket_is_answered_after_eof_timeout,
    timeout_does_not_split_token_or_character,
    answers_when_thread_spawn_fails,
);

/// The timeout after the last value, as documented in the README.
const EOF_TIMEOUT: Duration = Duration::from_millis(200);

/// Returns the read and write ends of a pipe that contains `packets`. Each read returns one packet.
fn create_packet_pipe(packets: &[&[u8]]) -> (File, File) {
    let (reader, writer) = pipe2(OFlag::O_DIRECT | OFlag::O_CLOEXEC).unwrap();
    let mut writer = File::from(writer);
    packets.iter().for_each(|packet| writer.write_all(packet).unwrap());
    (reader.into(), writer)
}

fn rejects_invalid_data_in_later_write(program: &Program) {
    let (task, sample) = (program.task, program.task.read_sample_input());
    let invalid_inputs: [(&[&[u8]], String); 5] = [
        (&[b"9\n"], format_trailing_token_error(task, "9")),
        (&[b"9"], format_trailing_token_error(task, "9")),
        (&[b" ", b"\n", b"\n", b"4", b"2\n"], format_trailing_token_error(task, "42")),
        (&[b"\xe3", b"\x80\x80", b"9\n"], format_trailing_token_error(task, "9")),
        (&[b"\xff"], INVALID_UTF8_MESSAGE.to_owned()),
    ];
    for (later_packets, message) in invalid_inputs {
        for stays_open in [false, true] {
            let (reader, writer) =
                create_packet_pipe(&[&[sample.as_bytes()], later_packets].concat());
            let _writer = stays_open.then_some(writer);
            assert_error(run_with_open_stdin(program.create_command().stdin(reader)), &message);
        }
    }
}

/// If the program left these bytes unread, their writer could be killed by SIGPIPE.
fn consumes_trailing_blank_lines(program: &Program) {
    let (reader, _) =
        create_packet_pipe(&[program.task.read_sample_input().as_bytes(), b"\n", b" \n"]);
    let output = run_with_open_stdin(program.create_command().stdin(reader.try_clone().unwrap()));
    assert_answer(output, &program.task.read_sample_output());
    assert_eq!(io::read_to_string(reader).unwrap(), "");
}

/// Node.js connects a child's stdin to such a socket.
fn open_socket_is_answered_after_eof_timeout(program: &Program) {
    let sample = program.task.read_sample_input();
    run_concurrently(list_boundary_lengths(), |length| {
        let (mut sender, stdin) = UnixStream::pair().unwrap();
        sender.write_all((" ".repeat(length - sample.len()) + &sample).as_bytes()).unwrap();
        let start = Instant::now();
        let output = run_with_open_stdin(program.create_command().stdin(OwnedFd::from(stdin)));
        assert_answer(output, &program.task.read_sample_output());
        assert!(start.elapsed() >= EOF_TIMEOUT, "answered after only {:?}", start.elapsed());
    });
}

fn timeout_does_not_split_token_or_character(program: &Program) {
    let sample = program.task.read_sample_input();
    let (prefix, last_value) = sample.rsplit_once(' ').unwrap();
    let split_token = (format!("{prefix} 0").into_bytes(), last_value.as_bytes());
    let split_character = ([sample.as_bytes(), b"\xe3"].concat(), &b"\x80\x80"[..]);
    run_concurrently([split_token, split_character], |(before, after)| {
        let (reader, mut writer) = create_packet_pipe(&[&before]);
        let child = program.create_command().stdin(reader).spawn().unwrap();
        thread::sleep(2 * EOF_TIMEOUT);
        // The write fails if the program has exited, and the assertion then reports its error.
        let _ = writer.write_all(after);
        drop(writer);
        assert_answer(wait_with_timeout(child), &program.task.read_sample_output());
    });
}

/// Returns a command in which spawning a thread fails, because its stack cannot be allocated.
fn create_threadless_command(program: &Program, stdin: impl Into<Stdio>) -> Command {
    let mut command = program.create_command();
    command.env("RUST_MIN_STACK", (usize::MAX / 2).to_string()).stdin(stdin);
    command
}

fn answers_when_thread_spawn_fails(program: &Program) {
    let (sample, answer) = (program.task.read_sample_input(), program.task.read_sample_output());
    assert_answer(
        run_with_stdin(&mut create_threadless_command(program, Stdio::piped()), sample.as_bytes()),
        &answer,
    );

    let (open_pipe, _writer) = create_packet_pipe(&[sample.as_bytes()]);
    assert_answer(run_with_open_stdin(&mut create_threadless_command(program, open_pipe)), &answer);

    // A regular file is still validated to EOF.
    let file = create_temp_file((sample + &"\n".repeat(200_000) + "9").as_bytes()).unwrap();
    assert_error(
        run_with_open_stdin(&mut create_threadless_command(program, file)),
        &format_trailing_token_error(program.task, "9"),
    );
}
