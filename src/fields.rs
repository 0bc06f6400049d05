//! Validating field readers for `input!`. An invalid or missing value terminates the program.
//!
//! The `inline` attributes here and in `stdin` keep the per-token work in the loop of `List::read`.

use std::io::BufRead;
use std::ops::RangeInclusive;

use proconio::source::{RuntimeReadable, Source};

use crate::output::{exit_with_error, quote_token};

/// `Int(name, range)` reads one integer in `range`.
pub struct Int(pub &'static str, pub RangeInclusive<u32>);

impl RuntimeReadable for Int {
    type Output = u32;

    #[inline]
    fn read<R: BufRead, S: Source<R>>(self, source: &mut S) -> u32 {
        let Self(name, range) = self;
        parse_in_range(source.next_token(), &range, || name.to_owned())
    }
}

/// `List(name, length, range)` reads the integers `name_1` to `name_length`, each in `range`.
pub struct List(pub &'static str, pub u32, pub RangeInclusive<u32>);

impl RuntimeReadable for List {
    type Output = Vec<u32>;

    // Inlining this loop into `main` can prevent optimizations there. On Rust 1.100, the `boxes`
    // submission then lost the zeroed allocation in `Window::new`, and ran 11% slower.
    #[inline(never)]
    fn read<R: BufRead, S: Source<R>>(self, source: &mut S) -> Vec<u32> {
        let Self(name, length, range) = self;
        let mut values: Vec<u32> = vec![0; length as usize];
        for (i, value) in values.iter_mut().enumerate() {
            let get_name = move || format!("{name}_{}", i + 1);
            *value = parse_in_range(source.next_token(), &range, get_name);
        }
        values
    }
}

/// Parses `token` as an integer in `range`. Calls `get_name` only if the token is invalid.
#[inline]
fn parse_in_range(
    token: Option<&str>,
    range: &RangeInclusive<u32>,
    get_name: impl Fn() -> String,
) -> u32 {
    match token.map(str::parse) {
        // `range.contains` would also test the range's `exhausted` flag for every token.
        Some(Ok(value)) if *range.start() <= value && value <= *range.end() => value,
        _ => reject_token(token, range, &get_name()),
    }
}

fn reject_token(token: Option<&str>, range: &RangeInclusive<u32>, name: &str) -> ! {
    let (min, max) = (range.start(), range.end());
    let actual = token.map_or("the end of the input".to_owned(), quote_token);
    exit_with_error(&format!("{name} must be an integer from {min} to {max}, found {actual}"))
}
