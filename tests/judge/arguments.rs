//! Parses the command line.

use std::ffi::OsString;

use crate::common::task::Task;
use crate::solution::Solution;

pub enum Action {
    PrintHelp,
    Judge(Task, Solution),
}

pub enum ArgumentError {
    MissingTask,
    MissingCommand,
    UnknownTask(OsString),
    UnknownOption(OsString),
}

/// Parses `TASK [--] COMMAND [ARGUMENT]...`. The arguments after `COMMAND` belong to the solution.
pub fn parse_arguments(
    mut arguments: impl Iterator<Item = OsString>,
) -> Result<Action, ArgumentError> {
    let name: OsString = arguments.next().ok_or(ArgumentError::MissingTask)?;
    if is_option(&name) {
        return parse_option(name);
    }
    let task: Option<Task> = Task::ALL.into_iter().find(|task| name == task.name());
    let task: Task = task.ok_or(ArgumentError::UnknownTask(name))?;

    let program: Option<OsString> = match arguments.next() {
        Some(argument) if argument == "--" => arguments.next(),
        Some(argument) if is_option(&argument) => return parse_option(argument),
        argument => argument,
    };
    let program: OsString = program.ok_or(ArgumentError::MissingCommand)?;
    Ok(Action::Judge(task, Solution { program, arguments: arguments.collect() }))
}

fn is_option(argument: &OsString) -> bool {
    argument.as_encoded_bytes().starts_with(b"-")
}

fn parse_option(option: OsString) -> Result<Action, ArgumentError> {
    if option == "--help" || option == "-h" {
        Ok(Action::PrintHelp)
    } else {
        Err(ArgumentError::UnknownOption(option))
    }
}
