//! Input parsing and validation.

use std::io::{self, Read};

use fastrand::Rng;
use itertools::{Itertools, iproduct};

use crate::asserts::{assert_answer, assert_error, check_answer};
use crate::common::input::Input;
use crate::common::task::Task;
use crate::program::{Program, run_concurrently, run_with_stdin};

test_binaries_and_submissions!(
    accepts_noncanonical_formatting,
    accepts_one_byte_per_write,
    answers_without_eof,
    rejects_invalid_token_before_eof,
    parses_large_noncanonical_input,
    rejects_truncated_input,
    rejects_trailing_token_at_any_offset,
    token_length_limit_is_70000_bytes,
    rejects_out_of_range_value,
    invalid_token_is_escaped_and_truncated,
    rejects_invalid_utf8,
    fuzzed_input_is_solved_or_rejected,
);

pub const INVALID_UTF8_MESSAGE: &str =
    "the input has invalid UTF-8 or a NUL byte; convert UTF-16 to UTF-8";
pub const INPUT_SIZE_MESSAGE: &str =
    "the input must be at most 256 MiB, found more than 268435456 bytes";

/// Formats the error for a missing or invalid `field`.
pub fn format_range_error(field: &str, range: &str, found: &str) -> String {
    format!("{field} must be an integer from {range}, found {found}")
}

/// Formats the error for an oversized token that consists of repetitions of `unit`.
pub fn format_token_length_error(unit: &str) -> String {
    format!("a value must be at most 70000 bytes, found \"{}...\"", &unit.repeat(24)[..24])
}

/// Formats the error for a token after the last value of the sample.
pub fn format_trailing_token_error(task: Task, found: &str) -> String {
    format!("the input must end after {}_7, found \"{found}\"", task.array_name())
}

/// Formats the error for an invalid second value after the header `2 3 1`.
fn format_second_value_error(task: Task, found: &str) -> String {
    format_range_error(
        &format!("{}_2", task.array_name()),
        if task == Task::Boxes { "1 to 2" } else { "0 to 2" },
        found,
    )
}

fn accepts_noncanonical_formatting(program: &Program) {
    let canonical = program.task.read_sample_input();
    let prefix_tokens =
        |prefix: &str| canonical.split_whitespace().map(|n| format!("{prefix}{n}")).join(" ");
    for input in [
        canonical.replace('\n', "\r\n"),
        canonical.replace('\n', "\r"),
        canonical.replace(' ', "\t"),
        format!("\n\n  {}", canonical.replace('\n', "  \n\n  ")),
        canonical.replace(' ', "\n"),
        canonical.replace('\n', " "),
        canonical.trim_end().to_owned(),
        format!("\u{feff}{canonical}"),
        canonical.replace(' ', "\u{a0}"),
        canonical.replace([' ', '\n'], &"\u{3000}".repeat(30_000)),
        prefix_tokens("00"),
        prefix_tokens(&format!("+{}", "0".repeat(60_000))),
    ] {
        assert_answer(program.run_with_pipe(&input), &program.task.read_sample_output());
        assert_answer(program.run_with_file(&input), &program.task.read_sample_output());
    }
}

fn accepts_one_byte_per_write(program: &Program) {
    let input = format!("\u{feff}0{}", program.task.read_sample_input().replace(' ', "\u{3000}"));
    let output = program.run_with_open_pipe(&input.bytes().map(|byte| [byte]).collect_vec());
    assert_answer(output, &program.task.read_sample_output());
}

/// Yields lengths around the buffer sizes and the token length limit.
pub fn list_boundary_lengths() -> impl Iterator<Item = usize> {
    [8192, 32_768, 65_536, 70_000, 140_000].into_iter().flat_map(|length| length - 2..=length + 2)
}

fn answers_without_eof(program: &Program) {
    let (sample, answer) = (program.task.read_sample_input(), program.task.read_sample_output());
    run_concurrently(["\n", "\r\n", "\r", " ", " \n", "\n\n", "\n\u{3000}"], |suffix| {
        assert_answer(
            program.run_with_open_pipe(&[sample.trim_end().to_owned() + suffix]),
            &answer,
        );
        assert_answer(program.run_with_open_pipe(&[sample.trim_end(), suffix]), &answer);
    });
    run_concurrently(list_boundary_lengths(), |length| {
        assert_answer(
            program.run_with_open_pipe(&[" ".repeat(length - sample.len()) + &sample]),
            &answer,
        );
    });
}

fn rejects_invalid_token_before_eof(program: &Program) {
    let (task, sample) = (program.task, program.task.read_sample_input());
    assert_error(
        program.run_with_open_pipe(&["0 5 3"]),
        &format_range_error("N", &format!("1 to {}", task.max_n()), "\"0\""),
    );
    assert_error(
        program.run_with_open_pipe(&["2 3 1\n1 ", "9 "]),
        &format_second_value_error(task, "\"9\""),
    );
    // A byte-order mark is valid only at the start of the input, not of each chunk.
    let output = program.run_with_open_pipe(&["2 3 1\n1 ", "\u{feff}1\n"]);
    assert_error(output, &format_second_value_error(task, r#""\u{feff}1""#));
    for trailing_text in ["4", "4\n", "\n\n 4 5"] {
        assert_error(
            program.run_with_open_pipe(&[sample.clone() + trailing_text]),
            &format_trailing_token_error(task, "4"),
        );
    }
}

/// Validates the whole `input` at once. Returns the expected output, or `None` if it is invalid.
fn solve_if_valid(task: Task, input: &[u8]) -> Option<String> {
    let text = str::from_utf8(input).ok()?;
    let input = Input::parse(text.trim_prefix('\u{feff}'))?;
    let (n, m, k_or_l) = (input.n(), input.m, input.k_or_l);
    if [n, m, k_or_l].iter().any(|&x| x == 0 || x > 1_000_000_000) {
        return None;
    }
    let is_valid = match task {
        Task::Boxes => input.values.iter().all(|colour| (1..=n).contains(colour)),
        Task::Modsum => k_or_l <= n && input.values.iter().all(|&value| value < m),
    };
    is_valid.then(|| task.solve_reference(input))
}

/// Generates a valid input for an even `n`, with random signs, leading zeros and whitespace.
/// Misparsing any one value changes the output.
fn generate_noncanonical_input(rng: &mut Rng, task: Task, n: u32) -> Vec<u8> {
    let separators = [" ", "\n", "\r\n", "\t", "\x0b", "\u{85}", "\u{a0}", "\u{2028}", "\u{3000}"];
    let mut values = (0..n / 2).flat_map(|_| [rng.u32(1..=n); 2]).collect_vec();
    rng.shuffle(&mut values);
    let header = match task {
        // Each answer is the ball count of the front colour, and every colour has at least two.
        Task::Boxes => [n, 1, n],
        // The answer is the sum of M - A_i.
        Task::Modsum => [n, n + 1, 1],
    };
    let mut text = ["", "\u{feff}"][rng.usize(..2)].to_owned();
    for number in header.into_iter().chain(values) {
        let (sign, zeros) = (["", "+"][rng.usize(..2)], "0".repeat(rng.usize(..4)));
        text += &format!("{sign}{zeros}{number}{}", rng.choice(separators).unwrap());
    }
    text.into_bytes()
}

fn parses_large_noncanonical_input(program: &Program) {
    let input = generate_noncanonical_input(&mut Rng::with_seed(1), program.task, 150_000);
    let answer = solve_if_valid(program.task, &input).unwrap();
    assert_answer(program.run_with_pipe(&input), &answer);
    assert_answer(program.run_with_file(&input), &answer);
}

fn fuzzed_input_is_solved_or_rejected(program: &Program) {
    let mut rng = Rng::with_seed(2);
    for _ in 0..300 {
        let mut input = generate_noncanonical_input(&mut rng, program.task, 4);
        let boundary_byte = *rng.choice(b"0123456789+-. \n\xc2\xa0\xef").unwrap();
        let noise = match rng.u8(..4) {
            0 => (0..rng.usize(..300)).map(|_| rng.u8(..)).collect(),
            1 => vec![rng.u8(..128); rng.usize(..200)],
            _ => vec![boundary_byte],
        };
        let start = rng.usize(..=input.len());
        input.splice(start..input.len().min(start + rng.usize(..3)), noise);

        let (output, escaped_input) = (program.run_with_pipe(&input), input.escape_ascii());
        if let Some(answer) = solve_if_valid(program.task, &input) {
            assert_eq!(check_answer(&output, &answer), Ok(()), "on {escaped_input}");
        } else {
            let line = output.stderr.strip_circumfix(b"error: ", b"\n");
            let is_short_ascii =
                |line: &[u8]| line.len() < 120 && line.iter().all(|b| (32..127).contains(b));
            let is_rejected = output.status.code() == Some(1) && output.stdout.is_empty();
            assert!(
                is_rejected && line.is_some_and(is_short_ascii),
                "{output:?} on {escaped_input}"
            );
        }
    }
}

fn rejects_truncated_input(program: &Program) {
    let (task, eof) = (program.task, "the end of the input");
    for input in ["", "\u{feff}\n"] {
        assert_error(
            program.run_with_pipe(input),
            &format_range_error("N", &format!("1 to {}", task.max_n()), eof),
        );
    }
    assert_error(program.run_with_pipe("2"), &format_range_error("M", "1 to 1000000000", eof));
    assert_error(program.run_with_pipe("2 3 1\n1\n"), &format_second_value_error(task, eof));
}

fn rejects_trailing_token_at_any_offset(program: &Program) {
    let sample = program.task.read_sample_input();
    for length in list_boundary_lengths().chain([sample.len(), sample.len() + 200_000]) {
        let padding = "\n".repeat(length - sample.len());
        for input in [format!("{sample}{padding}42"), format!("{padding}{sample}42\n")] {
            assert_error(
                program.run_with_file(input),
                &format_trailing_token_error(program.task, "42"),
            );
        }
    }
}

fn token_length_limit_is_70000_bytes(program: &Program) {
    let sample = program.task.read_sample_input().replace(' ', "\u{3000}");
    for (prefix, run_program) in
        iproduct!(["", "\u{feff}", "\n"], [Program::run_with_pipe, Program::run_with_file])
    {
        let run_with_token_length = |bytes: usize| {
            run_program(program, format!("{prefix}{}{sample}", "0".repeat(bytes - 1)))
        };
        assert_answer(run_with_token_length(70_000), &program.task.read_sample_output());
        assert_error(run_with_token_length(70_001), &format_token_length_error("0"));
    }
}

fn rejects_out_of_range_value(program: &Program) {
    let boxes = [
        ("0 1 1", "N", "1 to 10000000", "0"),
        ("10000001 1 1", "N", "1 to 10000000", "10000001"),
        ("2 0 1\n1 2", "M", "1 to 1000000000", "0"),
        ("2 1000000001 1\n1 2", "M", "1 to 1000000000", "1000000001"),
        ("2 1 0\n1 2", "K", "1 to 1000000000", "0"),
        ("2 1 1000000001\n1 2", "K", "1 to 1000000000", "1000000001"),
        ("2 1 1\n0 2", "C_1", "1 to 2", "0"),
        ("2 1 1\n1 3", "C_2", "1 to 2", "3"),
    ];
    let modsum = [
        ("0 5 1", "N", "1 to 200000", "0"),
        ("200001 5 1", "N", "1 to 200000", "200001"),
        ("1 0 1\n0", "M", "1 to 1000000000", "0"),
        ("1 1000000001 1\n0", "M", "1 to 1000000000", "1000000001"),
        ("2 5 0\n1 2", "L", "1 to 2", "0"),
        ("2 5 3\n1 2", "L", "1 to 2", "3"),
        ("1 5 1\n5", "A_1", "0 to 4", "5"),
        ("1 5 1\n7", "A_1", "0 to 4", "7"),
    ];
    for (input, field, range, token) in if program.task == Task::Boxes { boxes } else { modsum } {
        assert_error(
            program.run_with_pipe(input),
            &format_range_error(field, range, &format!("\"{token}\"")),
        );
    }
}

fn invalid_token_is_escaped_and_truncated(program: &Program) {
    for (token, found) in [
        ("Sample Input 1", r#""Sample""#),
        ("-1", r#""-1""#),
        ("4294967297", r#""4294967297""#),
        ("18446744073709551617", r#""18446744073709551617""#),
        ("1,2", r#""1,2""#),
        ("1.0", r#""1.0""#),
        ("+", r#""+""#),
        ("１", r#""\u{ff11}""#),
        ("\u{feff}1", r#""\u{feff}1""#),
        ("\x1b[2J\"\u{202e}", r#""\u{1b}[2J\"\u{202e}""#),
        ("abcdefghijklmnopqrstuvwx", r#""abcdefghijklmnopqrstuvwx""#),
        ("abcdefghijklmnopqrstuvwxy", r#""abcdefghijklmnopqrstuvwx...""#),
        (&format!("1{}", "0".repeat(60_000)), r#""100000000000000000000000...""#),
    ] {
        let output = program.run_with_pipe(format!("2 3 1\n1 {token}\n"));
        assert_error(output, &format_second_value_error(program.task, found));
    }
}

fn rejects_invalid_utf8(program: &Program) {
    let sample = program.task.read_sample_input();
    let encode_utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect_vec();
    let append_to_sample = |bytes| [sample.as_bytes(), bytes].concat();
    for input in [
        encode_utf16(&format!("\u{feff}{sample}")),
        encode_utf16(&sample),
        append_to_sample(b"\xa0"),
        append_to_sample(b"\xe3\x80"),
    ] {
        assert_error(program.run_with_pipe(&input), INVALID_UTF8_MESSAGE);
        assert_error(program.run_with_file(&input), INVALID_UTF8_MESSAGE);
    }
}

/// This sends hundreds of MiB through code that every program shares, so it tests only one binary.
#[test]
fn modsum_input_size_limit_is_256_mib() {
    let sample = Task::Modsum.read_sample_input();
    let run_with_length = |length: u64| {
        let input = io::repeat(b'\n').take(length - sample.len() as u64).chain(sample.as_bytes());
        run_with_stdin(&mut Task::Modsum.to_program().create_command(), input)
    };
    assert_answer(run_with_length(256 << 20), &Task::Modsum.read_sample_output());
    assert_error(run_with_length((256 << 20) + 1), INPUT_SIZE_MESSAGE);
}
