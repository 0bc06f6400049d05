//! Formats a shell command that repeats a failed run, with the same environment and stack limit.

use std::env;
use std::ffi::OsStr;
use std::path::Path;
use std::process::Command;

use crate::common::checker::Verdict;
use crate::common::text::{format_command_line, quote_for_shell, shorten_path};
use crate::solution::{JAVA_OPTIONS_VARIABLE, Solution};

/// The name and the value of an environment variable. The value is `None` if it is removed.
type Variable<'a> = (&'a OsStr, Option<&'a OsStr>);

pub fn format_rerun_command(solution: &Solution, verdict: &Verdict, input_path: &Path) -> String {
    let command: Command = solution.create_command();
    // `java` names the variable on stderr when it reads it, even if a script launched `java`.
    let is_java: bool = verdict
        .output()
        .is_some_and(|output| output.stderr.to_string_lossy().contains(JAVA_OPTIONS_VARIABLE));
    let has_effect = |&(name, value): &Variable| match value {
        Some(_) => name != JAVA_OPTIONS_VARIABLE || is_java,
        None => env::var_os(name).is_some(),
    };
    let variables: Vec<Variable> = command.get_envs().filter(has_effect).collect();
    let command_line: String = format_command_line(command.get_program(), command.get_args());
    format_script(&variables, &command_line, &quote_for_shell(shorten_path(input_path)))
}

/// Uses a subshell, so that the user's shell keeps its own stack limit and variables.
#[cfg(unix)]
fn format_script(variables: &[Variable], command_line: &str, input_path: &str) -> String {
    let stack_kib = crate::common::stack::get_stack_limit_bytes() >> 10;
    let (mut removals, mut assignments): (String, String) = Default::default();
    for (name, value) in variables {
        match value {
            Some(value) => {
                assignments += &format!("{}={} ", name.display(), quote_for_shell(value))
            }
            None => removals += &format!("unset {}; ", name.display()),
        }
    }
    format!("(ulimit -s {stack_kib}; {removals}{assignments}{command_line} < {input_path})")
}

/// Uses PowerShell's syntax, in which assigning an empty string clears a variable.
#[cfg(not(unix))]
fn format_script(variables: &[Variable], command_line: &str, input_path: &str) -> String {
    let format_assignment = |(name, value): &Variable| {
        let value: String = value.unwrap_or_default().to_string_lossy().replace('\'', "''");
        format!("$env:{} = '{value}'; ", name.display())
    };
    let assignments: String = variables.iter().map(format_assignment).collect();
    format!("{assignments}Get-Content {input_path} | & {command_line}")
}
