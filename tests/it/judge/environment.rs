//! The streams, the stack limit and the environment that a solution receives.

use std::process::Command;

use nix::sys::resource::{Resource, getrlimit};

use super::{FailureReport, TempPackage, run_judge};
use crate::common::task::Task;

/// Returns the tokens that a solution printed on the first test case, where it must get WA.
fn get_actual_output(command: &mut Command) -> String {
    let report = FailureReport::from_output(run_judge(command));
    report.body.split_once("got:      ").unwrap().1.to_owned()
}

#[test]
fn solution_gets_file_stdin_pipe_stdout_and_large_stack() {
    let (_, hard_limit) = getrlimit(Resource::RLIMIT_STACK).unwrap();
    let stack_kib = hard_limit.min(1 << 30) >> 10;
    let script = "test -f /dev/stdin && test -p /dev/stdout && ulimit -s && echo ATCODER=$ATCODER";
    let mut command = TempPackage::new("streams").create_script_command(Task::Modsum, script);
    assert_eq!(get_actual_output(&mut command), format!("{stack_kib} ATCODER=1"));
}

#[test]
fn color_and_buffering_variables_are_removed() {
    let script =
        "echo ${FORCE_COLOR-unset} ${CLICOLOR_FORCE-unset} ${PYTHONUNBUFFERED-unset} $OTHER";
    let mut command = TempPackage::new("color").create_script_command(Task::Modsum, script);
    command.envs([("FORCE_COLOR", "1"), ("CLICOLOR_FORCE", "1"), ("PYTHONUNBUFFERED", "1")]);
    command.env("OTHER", "inherited");
    assert_eq!(get_actual_output(&mut command), "unset unset unset inherited");
}

#[test]
fn java_options_are_appended_to_user_options() {
    let script = "echo $JDK_JAVA_OPTIONS";
    let mut command = TempPackage::new("java").create_script_command(Task::Modsum, script);
    assert_eq!(get_actual_output(&mut command), "-Xss1024M -DONLINE_JUDGE=true");
    command.env("JDK_JAVA_OPTIONS", "-Xss1m -ea");
    assert_eq!(get_actual_output(&mut command), "-Xss1m -ea -Xss1024M -DONLINE_JUDGE=true");
}

#[test]
fn only_node_gets_stack_size_option() {
    let package = TempPackage::new("node");
    for (arguments, expected) in [
        (&["./node", "mine.js"][..], "arguments: --stack-size=1000000 mine.js"),
        (&["./node"], "arguments:"),
        (&["./anode", "mine.js"], "arguments: mine.js"),
    ] {
        package.write_executable(arguments[0], "#!/bin/sh\necho arguments: \"$@\"");
        let mut command = package.create_judge_command(&["modsum"]);
        assert_eq!(get_actual_output(command.args(arguments)), expected);
    }
}

/// With a copy of stdout, a background process that has redirected its own would cause a TLE.
#[test]
fn solution_inherits_no_copy_of_stdout() {
    let script = "sleep 100 >/dev/null & echo 7";
    let mut command = TempPackage::new("descriptors").create_script_command(Task::Modsum, script);
    assert_eq!(get_actual_output(&mut command), "7");
}
