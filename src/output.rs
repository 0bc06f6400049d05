//! Writes the answers to stdout, or a one-line error to stderr.

use std::io::{self, ErrorKind, Write};
use std::process;

const MAX_QUOTED_CHARS: usize = 24;

/// Writes `lines`, which must end with a newline. On a broken pipe, as after `head`, exits with
/// code 0 and no message.
pub fn write_stdout(lines: &[u8]) {
    match io::stdout().write_all(lines) {
        Ok(()) => {}
        Err(error) if error.kind() == ErrorKind::BrokenPipe => process::exit(0),
        Err(error) => exit_with_error(&format!("cannot write the output: {error}")),
    }
}

/// Prints `message` to stderr and exits with code 1.
pub fn exit_with_error(message: &str) -> ! {
    // `eprintln!` would panic if the write to stderr failed.
    let _ = writeln!(io::stderr(), "error: {message}");
    process::exit(1)
}

/// Quotes `token` for an error message: escaped to ASCII, and truncated to `MAX_QUOTED_CHARS`.
pub fn quote_token(token: &str) -> String {
    let mut escaped = token.escape_default();
    let prefix: String = escaped.by_ref().take(MAX_QUOTED_CHARS).collect();
    let ellipsis = if escaped.next().is_some() { "..." } else { "" };
    format!("\"{prefix}{ellipsis}\"")
}
