//! Progress and warnings on stderr. Write errors are ignored, so they cannot change the exit code.

use std::io::{self, IsTerminal, Write};

const PROGRESS_WIDTH: usize = 40;

/// Overwrites the current line with `text` if stderr is a terminal.
pub fn print_progress(text: &str) {
    if io::stderr().is_terminal() {
        // A single write avoids flicker.
        let _ = io::stderr().write_all(format!("{text:PROGRESS_WIDTH$}\r").as_bytes());
    }
}

pub fn print_warning(message: &str) {
    let _ = writeln!(io::stderr(), "warning: {message}");
}
