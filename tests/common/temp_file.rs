//! Temporary files for a program's stdin or stdout.

use std::fs::File;
use std::io::{self, Seek, Write};

/// Returns a file that contains `bytes`, positioned at offset 0. The file is unlinked, so no other
/// process can open it by name, and it is deleted however this process terminates.
pub fn create_temp_file(bytes: &[u8]) -> io::Result<File> {
    let mut file = tempfile::tempfile()?;
    file.write_all(bytes)?;
    file.rewind()?;
    Ok(file)
}
