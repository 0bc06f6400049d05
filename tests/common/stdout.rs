//! Captures a program's stdout, up to the output limit.

use std::fs::File;
use std::io::{self, BufRead, BufReader, PipeReader, Read, Seek};
use std::mem;
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};

use super::launcher::Stream;
use super::temp_file::create_temp_file;

/// The output limit. The longest correct output, of `boxes` at N = 10^7, has 86 MiB.
pub const MAX_STDOUT_BYTES: usize = 128 << 20;
/// The default capacity of a pipe on Linux.
const CHUNK_BYTES: usize = 64 << 10;

pub enum StdoutCapture {
    /// `reader` appends to `buffer`. The buffer is shared because an untracked process can keep the
    /// pipe open indefinitely, in which case `reader` never returns.
    Pipe {
        buffer: Arc<Mutex<Vec<u8>>>,
        reader: JoinHandle<io::Result<()>>,
    },
    File(File),
}

impl StdoutCapture {
    /// Returns a capture, and the write end of its pipe.
    pub fn with_pipe() -> io::Result<(Self, Stream)> {
        let (read_end, write_end) = io::pipe()?;
        let buffer: Arc<Mutex<Vec<u8>>> = Arc::default();
        let shared_buffer: Arc<Mutex<Vec<u8>>> = Arc::clone(&buffer);
        let reader = thread::spawn(move || read_with_limit(read_end, &shared_buffer));
        Ok((Self::Pipe { buffer, reader }, write_end.into()))
    }

    /// Returns a capture, and a handle to its temporary file.
    pub fn with_file() -> io::Result<(Self, Stream)> {
        let file: File = create_temp_file(b"")?;
        Ok((Self::File(file.try_clone()?), file.into()))
    }

    /// Returns whether the capture is complete once the program has exited. A pipe is incomplete
    /// until every writer has closed it.
    pub fn is_complete(&self) -> bool {
        match self {
            Self::Pipe { reader, .. } => reader.is_finished(),
            Self::File(_) => true,
        }
    }

    pub fn exceeds_limit(&self) -> io::Result<bool> {
        Ok(match self {
            Self::Pipe { buffer, .. } => buffer.lock().unwrap().len() > MAX_STDOUT_BYTES,
            Self::File(file) => file.metadata()?.len() > MAX_STDOUT_BYTES as u64,
        })
    }

    /// Returns the bytes that have been captured so far.
    pub fn into_bytes(self) -> io::Result<Vec<u8>> {
        match self {
            Self::Pipe { buffer, reader } => {
                if reader.is_finished() {
                    reader.join().unwrap()?;
                }
                Ok(mem::take(&mut buffer.lock().unwrap()))
            }
            Self::File(mut file) => {
                let mut bytes: Vec<u8> = vec![];
                file.rewind()?;
                file.take(MAX_STDOUT_BYTES as u64).read_to_end(&mut bytes)?;
                Ok(bytes)
            }
        }
    }
}

/// Appends the contents of `pipe` to `buffer`, until EOF or one byte past `MAX_STDOUT_BYTES`.
fn read_with_limit(pipe: PipeReader, buffer: &Mutex<Vec<u8>>) -> io::Result<()> {
    let mut reader = BufReader::with_capacity(CHUNK_BYTES, pipe.take(MAX_STDOUT_BYTES as u64 + 1));
    while let chunk @ [_, ..] = reader.fill_buf()? {
        let length: usize = chunk.len();
        buffer.lock().unwrap().extend_from_slice(chunk);
        reader.consume(length);
    }
    Ok(())
}
