//! The usage, and the long help that `--help` appends to it.

use crate::hints::PYTHON;

pub fn format_usage() -> String {
    format!(
        "\
usage: cargo judge boxes|modsum [--] COMMAND [ARGUMENT]...
       cargo judge --help

Runs your solution on hundreds of test cases, smallest first, and stops at the first failure.
It compiles nothing.

    cargo judge boxes ./mine
    cargo judge modsum {PYTHON} mine.py

The last line of stdout starts with the verdict: AC, WA, RE, TLE, MLE or OLE.
The exit code is 0 for AC, 1 for any other verdict, and 2 for no verdict."
    )
}

pub const LONG_HELP: &str = "\
Limits
  - Each run has 2 s, 1024 MiB per process and 128 MiB of stdout. A TLE is retried once.
  - The stack may use all of that memory, if the system's hard limit allows it.
  - The reported memory is the max RSS, and is never below about 2 MiB.

Environment
  - Stdin is a file and stdout is a pipe. A WA or RE after 4 KiB or more of output is retried once
    with a file as stdout.
  - `ATCODER=1` is set. `FORCE_COLOR`, `CLICOLOR_FORCE` and `PYTHONUNBUFFERED` are removed.
  - Java gets `-Xss1024M -DONLINE_JUDGE=true` through `JDK_JAVA_OPTIONS`.
  - If COMMAND is `node`, it gets `--stack-size=1000000`. A wrapper script must pass that itself.

Verdicts
  - AC is evidence of correctness, not proof.
  - A failed test case is saved in `target/failed`, with the expected and the actual output.
  - Expected outputs come from the reference solution in `src`, and a naive oracle confirms each WA.
    If the reference solution or a `.out` file is wrong, there is no verdict.

Processes
  - Ctrl-Z takes effect after the current run.
  - A process that a script moves to another process group, as `timeout` does, is not killed.

macOS and Windows (both untested)
  - On macOS, memory is checked only after each run.
  - On Windows, memory is not measured, the stack is not enlarged, and child processes are not
    killed. PowerShell 5.1 has no `&&`: write `BUILD; if ($?) { JUDGE }`.

Outside the package root, the `cargo judge` alias is undefined. Use this, with that path as ROOT:

    cargo run -q --manifest-path ROOT/Cargo.toml --example judge -- boxes ./mine";
