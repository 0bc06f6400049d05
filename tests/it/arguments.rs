//! The binaries' options. Stdin stays open, so an option that read it would time out.

use crate::asserts::{assert_answer, assert_exit};
use crate::common::task::Task;
use crate::program::{Program, run_with_open_stdin};

test_both_binaries!(
    help_prints_input_format_and_options,
    version_prints_binary_name,
    unexpected_argument_is_named_before_usage,
);

fn format_usage(program: &Program) -> String {
    format!("usage: {0} < input.txt, or {0} --help|--version|--submission\n", program.task.name())
}

fn help_prints_input_format_and_options(program: &Program) {
    let header = if program.task == Task::Boxes { "`N M K`" } else { "`N M L`" };
    let help =
        String::from_utf8(run_with_open_stdin(program.create_command().arg("--help")).stdout)
            .unwrap();
    for substring in
        [header, &format_usage(program), "\n-h, --help ", "\n-V, --version ", "\n--submission "]
    {
        assert!(help.contains(substring), "{substring:?} is missing from {help}");
    }
    assert_answer(run_with_open_stdin(program.create_command().arg("-h")), &help);
}

fn version_prints_binary_name(program: &Program) {
    let line = format!("{} {}\n", program.task.name(), env!("CARGO_PKG_VERSION"));
    for flag in ["--version", "-V"] {
        assert_answer(run_with_open_stdin(program.create_command().arg(flag)), &line);
    }
}

fn unexpected_argument_is_named_before_usage(program: &Program) {
    let format_error =
        |name| format!("error: unexpected argument \"{name}\"\n{}", format_usage(program));
    for (arguments, name) in [
        (&["tests/cases/boxes/sample-1.in"][..], "tests/cases/boxes/sample-1.in"),
        (&["-v", "x"], "-v"),
        (&[""], ""),
        (&["\x1b[2J\n"], r"\u{1b}[2J\n"),
        (&["-h", "x"], "x"),
        (&["--help", "--version"], "--version"),
        (&["--submission", "a.rs"], "a.rs"),
    ] {
        assert_exit(
            run_with_open_stdin(program.create_command().args(arguments)),
            2,
            &format_error(name),
        );
    }
    #[cfg(unix)]
    {
        use std::{ffi::OsStr, os::unix::ffi::OsStrExt};
        let output = run_with_open_stdin(program.create_command().arg(OsStr::from_bytes(b"\xff")));
        assert_exit(output, 2, &format_error(r"\xFF"));
    }
}
