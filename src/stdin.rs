//! Stdin as a token source for `input!`. An I/O error or invalid input terminates the program.
//!
//! proconio's own sources buffer the whole input or a whole line, of unbounded length. This source
//! passes proconio one chunk at a time, so memory is bounded and errors are reported before EOF.

use std::io::ErrorKind::{Interrupted, WouldBlock};
use std::io::{self, BufRead, BufReader, Cursor, IsTerminal};
use std::sync::mpsc;
use std::time::Duration;
use std::{mem, thread};

use proconio::source::{Source, once::OnceSource};

use crate::output::{exit_with_error, quote_token};

const MAX_INPUT_BYTES: usize = 256 << 20;
const MAX_TOKEN_BYTES: usize = 70_000;
/// The size of one read. It is less than `MAX_TOKEN_BYTES`, so a token within one chunk is never
/// too long.
const CHUNK_BYTES: usize = 1 << 15;
/// A terminal silently truncates a long line: older Windows consoles to 4,094 bytes, and Linux to
/// 4,095. A line of this length may therefore have been truncated.
const TERMINAL_LINE_BYTES: usize = 4094;
/// After the last field, a stream that delivers no data for this duration is treated as at EOF.
const EOF_TIMEOUT: Duration = Duration::from_millis(200);
const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// A proconio `Source` that reads stdin in chunks.
pub struct StdinSource {
    /// The complete tokens that have been read but not yet consumed.
    tokens: OnceSource<Cursor<Vec<u8>>>,
    /// The bytes after the last whitespace, which the next chunk may extend.
    partial_token: Vec<u8>,
    /// The total number of bytes read.
    input_bytes: usize,
    /// The length of the current line, if stdin is a terminal.
    line_bytes: usize,
    is_eof: bool,
}

impl StdinSource {
    pub fn open() -> Self {
        let tokens = OnceSource::new(Cursor::default());
        Self { tokens, partial_token: vec![], input_bytes: 0, line_bytes: 0, is_eof: false }
    }

    /// Reads to EOF, and rejects any token after the field named `last_field`.
    pub fn expect_eof_after(&mut self, last_field: &str) {
        while self.tokens.is_empty() && !self.is_eof {
            // A regular file always reaches EOF, and an incomplete UTF-8 sequence needs its
            // remaining bytes. Neither has a timeout.
            let has_timeout = !is_regular_file() && str::from_utf8(&self.partial_token).is_ok();
            self.load_chunk(&if has_timeout { read_chunk_with_timeout() } else { read_chunk() });
        }
        if let Some(token) = self.tokens.next_token() {
            let token = quote_token(token);
            exit_with_error(&format!("the input must end after {last_field}, found {token}"));
        }
    }

    /// Reads until a token is available, or returns false at EOF. `cold` keeps this function from
    /// being inlined into the token loop.
    #[cold]
    fn fill_tokens(&mut self) -> bool {
        while self.tokens.is_empty() && !self.is_eof {
            self.load_chunk(&read_chunk());
        }
        !self.tokens.is_empty()
    }

    /// Splits `chunk` into `tokens` and `partial_token`. An empty `chunk` means EOF.
    fn load_chunk(&mut self, chunk: &[u8]) {
        // If `partial_token` contains every byte read so far, it starts at offset 0 of the input.
        let is_input_start = self.partial_token.len() == self.input_bytes;
        self.check_size_limits(chunk);
        self.is_eof = chunk.is_empty();
        // EOF terminates the last token, as a newline would.
        self.partial_token.extend(if self.is_eof { b"\n" } else { chunk });
        if is_input_start && self.partial_token.starts_with(BYTE_ORDER_MARK) {
            self.partial_token.drain(..BYTE_ORDER_MARK.len());
        }

        let complete_len = validate_complete_tokens(&self.partial_token).len();
        let remainder = self.partial_token.split_off(complete_len);
        let complete_tokens = mem::replace(&mut self.partial_token, remainder);
        self.tokens = OnceSource::new(Cursor::new(complete_tokens));
    }

    /// Adds `chunk` to the byte counts, and enforces `MAX_INPUT_BYTES` and `TERMINAL_LINE_BYTES`.
    fn check_size_limits(&mut self, chunk: &[u8]) {
        self.input_bytes += chunk.len();
        if self.input_bytes > MAX_INPUT_BYTES {
            exit_with_error(&format!(
                "the input must be at most {} MiB, found more than {MAX_INPUT_BYTES} bytes",
                MAX_INPUT_BYTES >> 20
            ));
        }
        if io::stdin().is_terminal() {
            for byte in chunk {
                self.line_bytes = if b"\n\r".contains(byte) { 0 } else { self.line_bytes + 1 };
                if self.line_bytes == TERMINAL_LINE_BYTES {
                    exit_with_error(&format!(
                        "a terminal line must be at most {} bytes, found {TERMINAL_LINE_BYTES} \
                         or more; use a file or a pipe",
                        TERMINAL_LINE_BYTES - 1
                    ));
                }
            }
        }
    }
}

impl Source<io::StdinLock<'static>> for StdinSource {
    #[inline]
    fn next_token(&mut self) -> Option<&str> {
        if self.is_empty() { None } else { self.tokens.next_token() }
    }

    #[inline]
    fn is_empty(&mut self) -> bool {
        self.tokens.is_empty() && !self.fill_tokens()
    }
}

/// Validates the encoding and the token length, and returns `bytes` up to the last whitespace.
fn validate_complete_tokens(bytes: &[u8]) -> &str {
    let decoded = match str::from_utf8(bytes) {
        // The last UTF-8 sequence is incomplete, and the next chunk may complete it.
        Err(error) if error.error_len().is_none() => str::from_utf8(&bytes[..error.valid_up_to()]),
        decoded => decoded,
    };
    let text = match decoded {
        // UTF-16 digits without a byte-order mark are valid UTF-8, but contain NUL bytes.
        Ok(text) if !text.contains('\0') => text,
        _ => exit_with_error("the input has invalid UTF-8 or a NUL byte; convert UTF-16 to UTF-8"),
    };
    // Only the first token can span more than one chunk.
    if text.find(char::is_whitespace).unwrap_or(text.len()) > MAX_TOKEN_BYTES {
        let token = quote_token(text);
        exit_with_error(&format!("a value must be at most {MAX_TOKEN_BYTES} bytes, found {token}"));
    }
    text.trim_end_matches(|character: char| !character.is_whitespace())
}

/// Blocks until stdin has data, and returns up to `CHUNK_BYTES`. Returns an empty vector at EOF.
fn read_chunk() -> Vec<u8> {
    let mut reader = BufReader::with_capacity(CHUNK_BYTES, io::stdin());
    loop {
        match reader.fill_buf() {
            Ok(bytes) => return bytes.to_vec(),
            // Both errors mean only that no data has arrived yet, so retry.
            Err(error) if matches!(error.kind(), Interrupted | WouldBlock) => {
                thread::sleep(Duration::from_millis(1));
            }
            Err(error) => exit_with_error(&format!("cannot read the input: {error}")),
        }
    }
}

/// Like `read_chunk`, but returns an empty vector if no data arrives within `EOF_TIMEOUT`.
/// `io::Stdin` has no read timeout, so the read runs on a separate thread.
fn read_chunk_with_timeout() -> Vec<u8> {
    let (sender, receiver) = mpsc::channel();
    match thread::Builder::new().spawn(move || sender.send(read_chunk())) {
        Ok(_) => receiver.recv_timeout(EOF_TIMEOUT).unwrap_or_default(),
        // Some sandboxes forbid threads. Assume EOF there, and answer without waiting: an answer
        // matters more than the check for trailing tokens.
        Err(_) => vec![],
    }
}

#[cfg(unix)]
fn is_regular_file() -> bool {
    use std::{fs::File, os::fd::AsFd};

    let file = io::stdin().as_fd().try_clone_to_owned().map(File::from);
    file.and_then(|file| file.metadata()).is_ok_and(|metadata| metadata.is_file())
}

/// On other platforms, a regular file is treated as a pipe.
#[cfg(not(unix))]
fn is_regular_file() -> bool {
    false
}
