//! Captures the head and the tail of a program's stderr. The cause of a crash can be in the head,
//! as in a sanitizer's report, or in the tail, as in a Python traceback.

use std::borrow::Cow;
use std::io::Read;

/// The size of the head and of the tail. It exceeds a debug line that contains the largest input.
const HEAD_TAIL_BYTES: usize = 4 << 20;
/// Replaces the discarded bytes, and marks the line on each side of them as truncated.
const TRUNCATION_MARKER: &[u8] = b"...\n...";

#[derive(Default)]
pub struct StderrExcerpt(Vec<u8>);

impl StderrExcerpt {
    /// Reads `stderr` to EOF in bounded memory. The program blocks whenever this reader is slower
    /// than it, so the bytes are not split into lines here.
    pub fn from_reader(mut stderr: impl Read) -> Self {
        let mut bytes: Vec<u8> = vec![];
        while stderr.by_ref().take(HEAD_TAIL_BYTES as u64).read_to_end(&mut bytes).unwrap() > 0 {
            if bytes.len() > 2 * HEAD_TAIL_BYTES {
                let middle = HEAD_TAIL_BYTES..bytes.len() - HEAD_TAIL_BYTES;
                bytes.splice(middle, TRUNCATION_MARKER.iter().copied());
            }
        }
        Self(bytes)
    }

    pub fn to_string_lossy(&self) -> Cow<'_, str> {
        String::from_utf8_lossy(&self.0)
    }
}
