//! Buffered output of integers, faster than `writeln!`.

use crate::output::write_stdout;

const BUFFER_BYTES: usize = 1 << 17;
/// The ten digits of `u32::MAX` plus a newline, rounded up to a power of two.
const LINE_BYTES: usize = 16;
const LINE_CACHE_SIZE: usize = 512;

/// Prints one number per line.
pub fn print_lines(numbers: impl Iterator<Item = u32>) {
    let mut buffer = vec![0; BUFFER_BYTES + LINE_BYTES];
    let mut end = 0;
    // A direct-mapped cache of formatted lines. Consecutive answers are usually close, so most hit.
    let mut cache = [Line::new(0); LINE_CACHE_SIZE];
    for number in numbers {
        let line = &mut cache[number as usize % LINE_CACHE_SIZE];
        if line.number != number {
            *line = Line::new(number);
        }
        // A fixed-size copy is fastest. The next line overwrites the padding.
        buffer[end..][..LINE_BYTES].copy_from_slice(&line.text);
        end += line.length;
        if end >= BUFFER_BYTES {
            write_stdout(&buffer[..end]);
            end = 0;
        }
    }
    write_stdout(&buffer[..end]);
}

/// A number and its decimal representation.
#[derive(Clone, Copy)]
struct Line {
    number: u32,
    /// The first `length` bytes are the digits and a newline.
    text: [u8; LINE_BYTES],
    length: usize,
}

impl Line {
    fn new(number: u32) -> Self {
        let digit_count = number.max(1).ilog10() as usize + 1;
        let mut text = [b'\n'; LINE_BYTES];
        let mut quotient = number;
        for digit in text[..digit_count].iter_mut().rev() {
            *digit = b'0' + (quotient % 10) as u8;
            quotient /= 10;
        }
        Self { number, text, length: digit_count + 1 }
    }
}
