//! Text formatting, including the escaping that makes untrusted text safe to print on a terminal.

use std::ffi::OsStr;
use std::fmt::Display;
use std::path::{Path, is_separator};
use std::{env, iter};

use itertools::Itertools;

const MAX_LINE_CHARS: usize = 160;

/// Formats one item per line, as the binaries print their answers.
pub fn format_lines(items: impl IntoIterator<Item: Display>) -> String {
    items.into_iter().format_with("", |item, write| write(&format_args!("{item}\n"))).to_string()
}

/// Returns `text` in double quotes, escaped and truncated to `MAX_LINE_CHARS`.
pub fn quote_truncated(text: &str) -> String {
    format!("{:?}", truncate_chars(text, MAX_LINE_CHARS))
}

/// Formats `lines` as an indented block that starts with a newline. Each line is escaped and
/// truncated to `MAX_LINE_CHARS`.
pub fn format_block(lines: &[&str]) -> String {
    let format_line = |line: &&str| escape_control_chars(&truncate_chars(line, MAX_LINE_CHARS));
    lines.iter().map(|line| format!("\n    {}", format_line(line))).join("")
}

/// Returns the non-blank lines of `text`, without trailing whitespace.
pub fn split_nonblank_lines(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    text.lines().map(str::trim_end).filter(|line| !line.is_empty())
}

/// Escapes control characters other than tab, and invisible characters.
pub fn escape_control_chars(text: &str) -> String {
    let escape_char = |character: char| match character {
        '"' | '\'' | '\\' | '\t' => character.to_string(),
        _ => character.escape_debug().to_string(),
    };
    text.chars().map(escape_char).collect()
}

/// Replaces everything after the first `max_chars` characters with `...`.
pub fn truncate_chars(text: &str, max_chars: usize) -> String {
    match text.char_indices().nth(max_chars) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.to_owned(),
    }
}

/// Makes `path` relative to the current directory if it is inside that directory.
pub fn shorten_path(path: &Path) -> &Path {
    path.trim_prefix(env::current_dir().unwrap_or_default())
}

pub fn format_path(path: &Path) -> String {
    escape_control_chars(&shorten_path(path).to_string_lossy())
}

/// Formats `program` and its `arguments` as a shell command.
pub fn format_command_line<'a>(
    program: &'a OsStr,
    arguments: impl Iterator<Item = &'a OsStr>,
) -> String {
    iter::once(program).chain(arguments).map(quote_for_shell).join(" ")
}

/// Quotes `argument` so that a shell parses it back to the same bytes.
pub fn quote_for_shell(argument: impl AsRef<OsStr>) -> String {
    let argument: &OsStr = argument.as_ref();
    let is_literal = |character: char| {
        character.is_alphanumeric() || is_separator(character) || ".-_+=:,".contains(character)
    };
    match argument.to_str().filter(|&text| escape_control_chars(text) == text) {
        Some(text) if !text.is_empty() && text.chars().all(is_literal) => text.to_owned(),
        Some(text) => format!("'{}'", text.replace('\'', r"'\''")),
        // A shell decodes backslash escapes only inside `$'...'`.
        None => format!("$'{}'", argument.as_encoded_bytes().escape_ascii()),
    }
}
