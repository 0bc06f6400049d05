//! Input from a terminal. The terminal stays open, so a program that waits for EOF times out.

use std::fs::File;
use std::io::Write;
use std::process::Output;

use nix::pty::openpty;
use nix::sys::termios::{SetArg, cfmakeraw, tcgetattr, tcsetattr};

use crate::asserts::{assert_answer, assert_error};
use crate::common::task::Task;
use crate::input::{format_range_error, format_trailing_token_error};
use crate::program::{Program, run_concurrently, run_with_open_stdin};

test_binaries_and_submissions!(
    answers_pasted_input,
    rejects_invalid_token_before_eof,
    rejects_trailing_line,
    rejects_possibly_truncated_line,
    accepts_short_lines_in_raw_mode,
);

const LINE_LENGTH_MESSAGE: &str =
    "a terminal line must be at most 4093 bytes, found 4094 or more; use a file or a pipe";

/// Enter on Linux and on Windows, Ctrl-D twice, and Ctrl-D then Enter.
const LINE_TERMINATORS: [&str; 4] = ["\n", "\r\n", "\x04\x04", "\x04\n"];

#[derive(Clone, Copy, PartialEq)]
enum TerminalMode {
    /// A read returns only complete lines.
    Canonical,
    /// A read returns the available bytes.
    Raw,
}

fn run_with_pty(program: &Program, mode: TerminalMode, text: &str) -> Output {
    let terminal = openpty(None, None).unwrap();
    if mode == TerminalMode::Raw {
        let mut settings = tcgetattr(&terminal.slave).unwrap();
        cfmakeraw(&mut settings);
        tcsetattr(&terminal.slave, SetArg::TCSANOW, &settings).unwrap();
    }
    let mut master = File::from(terminal.master);
    master.write_all(text.as_bytes()).unwrap();
    run_with_open_stdin(program.create_command().stdin(terminal.slave))
}

fn answers_pasted_input(program: &Program) {
    let sample = program.task.read_sample_input();
    run_concurrently([&sample, &sample.replace(' ', "\n\n"), &format!("{sample}\n\x04")], |text| {
        assert_answer(
            run_with_pty(program, TerminalMode::Canonical, text),
            &program.task.read_sample_output(),
        );
    });
}

fn rejects_invalid_token_before_eof(program: &Program) {
    let (max_n, sample) = (program.task.max_n(), program.task.read_sample_input());
    for (text, found) in [("1 0\n", "\"0\""), ("1\x04\x04", "the end of the input")] {
        assert_error(
            run_with_pty(program, TerminalMode::Canonical, text),
            &format_range_error("M", "1 to 1000000000", found),
        );
    }
    // As in a file, a byte-order mark is valid only at offset 0.
    let n_error = format_range_error("N", &format!("1 to {max_n}"), r#""\u{feff}1""#);
    assert_error(run_with_pty(program, TerminalMode::Canonical, "\n\u{feff}1\n"), &n_error);
    for terminator in LINE_TERMINATORS {
        let output = run_with_pty(
            program,
            TerminalMode::Canonical,
            &format!("{} 9{terminator}", sample.trim_end()),
        );
        assert_error(output, &format_trailing_token_error(program.task, "9"));
    }
}

fn rejects_trailing_line(program: &Program) {
    for lines in ["9\n", "\n \n9\n"] {
        let output = run_with_pty(
            program,
            TerminalMode::Canonical,
            &(program.task.read_sample_input() + lines),
        );
        assert_error(output, &format_trailing_token_error(program.task, "9"));
    }
}

fn rejects_possibly_truncated_line(program: &Program) {
    let sample = program.task.read_sample_input();
    let (header, values) = sample.trim_end().split_once('\n').unwrap();
    let canonical_cases = LINE_TERMINATORS.map(|terminator| (TerminalMode::Canonical, terminator));
    let cases = canonical_cases.into_iter().chain([(TerminalMode::Raw, "\r\n")]);
    run_concurrently(cases, |(mode, terminator)| {
        let run_with_line_length = |width: usize| {
            run_with_pty(program, mode, &format!("{header}\n{values:>width$}{terminator}"))
        };
        assert_answer(run_with_line_length(4093), &program.task.read_sample_output());
        for width in [4094, 4095, 4096, 5000] {
            assert_error(run_with_line_length(width), LINE_LENGTH_MESSAGE);
        }
    });
}

fn accepts_short_lines_in_raw_mode(program: &Program) {
    run_concurrently(["\n", "\r"], |newline| {
        let text = format!("{}{}", " \n".repeat(3000), program.task.read_sample_input())
            .replace('\n', newline);
        assert_answer(
            run_with_pty(program, TerminalMode::Raw, &text),
            &program.task.read_sample_output(),
        );
    });
}

/// Truncation produces a valid input with a different answer. The last value becomes 12345, or 1234
/// on the Windows console, which delivers 4,094 bytes and a CRLF.
#[test]
fn modsum_rejects_truncated_value() {
    let (header, values) = ("410 1000000000 1", ["123456789"; 410].join(" "));
    assert_answer(
        Task::Modsum.to_program().run_with_pipe(format!("{header}\n{values}")),
        "359382716510\n",
    );
    let linux_inputs = LINE_TERMINATORS.map(|terminator| format!("{header}\n{values}{terminator}"));
    for text in linux_inputs.into_iter().chain([format!("{header}\r\n{}\r\n", &values[..4094])]) {
        assert_error(
            run_with_pty(&Task::Modsum.to_program(), TerminalMode::Canonical, &text),
            LINE_LENGTH_MESSAGE,
        );
    }
}
