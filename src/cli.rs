//! The command-line interface of the two binaries, and the module list of each submission.

use std::ffi::OsStr;
use std::io::{self, Write};
use std::{env, process};

use crate::output::write_stdout;
use crate::{boxes, modsum};

/// Concatenates source files: the solution as the crate root, followed by the modules that it uses.
macro_rules! create_submission {
    ($solution:literal, $modules_purpose:literal, [$($module:literal),+]) => {
        concat!(
            "// For AtCoder's Rust (rustc 1.89.0): edition 2024, with proconio 0.5.0.\n\n",
            include_str!(concat!($solution, ".rs")),
            "\n// The solution ends here.\n// The modules below ", $modules_purpose, ".\n",
            $("\nmod ", $module, " {\n\n", include_str!(concat!($module, ".rs")), "\n}\n",)+
        )
    };
}

/// The `boxes` binary.
pub const BOXES: Binary = Binary {
    name: "boxes",
    description: "Solves AtCoder ABC337 F, \"Usual Color Ball Problems\".\n\
            Reads `N M K` and N colours. Prints the number of boxed balls for each rotation.",
    main: boxes::main,
    submission: create_submission!(
        "boxes",
        "validate the input and print the answers",
        ["fields", "stdin", "line_writer", "output"]
    ),
};

/// The `modsum` binary.
pub const MODSUM: Binary = Binary {
    name: "modsum",
    description: "Solves AtCoder ABC419 E, \"Subarray Sum Divisibility\".\n\
            Reads `N M L` and N values. Prints the minimum number of increments that makes\n\
            the sum of every subarray of length L a multiple of M.",
    main: modsum::main,
    submission: create_submission!(
        "modsum",
        "solve sizes beyond AtCoder's constraints, validate the input and print the answer",
        ["step_function", "convolution", "fields", "stdin", "output"]
    ),
};

const OPTIONS_HELP: &str = "\
-h, --help     print this text
-V, --version  print the version
--submission   print one source file to paste into AtCoder
";

/// A solution's entry point, and the text that its options print.
pub struct Binary {
    name: &'static str,
    description: &'static str,
    main: fn(),
    submission: &'static str,
}

impl Binary {
    /// Runs the solution if there are no arguments. Otherwise handles them without reading stdin.
    pub fn run(self) {
        let Self { name, description, main, submission } = self;
        let mut arguments = env::args_os().skip(1);
        let Some(option) = arguments.next() else {
            return main();
        };
        let usage = format!("usage: {name} < input.txt, or {name} --help|--version|--submission");
        let text: &str = match option.to_str() {
            Some("-h" | "--help") => &format!("{description}\n\n{usage}\n\n{OPTIONS_HELP}"),
            Some("-V" | "--version") => &format!("{name} {}\n", env!("CARGO_PKG_VERSION")),
            Some("--submission") => submission,
            _ => reject_argument(&option, &usage),
        };
        if let Some(argument) = arguments.next() {
            reject_argument(&argument, &usage);
        }
        write_stdout(text.as_bytes());
    }
}

/// Prints an error that names `argument`, then `usage`, and exits with code 2.
fn reject_argument(argument: &OsStr, usage: &str) -> ! {
    // The `Debug` format escapes control characters and invalid UTF-8.
    let _ = writeln!(io::stderr(), "error: unexpected argument {argument:?}\n{usage}");
    process::exit(2)
}
