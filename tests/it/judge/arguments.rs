//! The Cargo alias and the command line.

use std::fs;
use std::process::{Command, Stdio};
use std::sync::LazyLock;

use itertools::Itertools;

use super::{
    FailureReport, JUDGE_PATH, TempPackage, assert_exit_and_get_stdout,
    assert_no_verdict_and_get_stderr, run_judge,
};

#[test]
fn alias_works_in_subdirectory_without_cargo_output() {
    // Build the judge first, so that the timeout does not include the build.
    LazyLock::force(&JUDGE_PATH);
    let package = TempPackage::new("alias");
    // The runner redirects the package root, so that the failed case is not saved in the real one.
    let runner = format!(
        "target.'cfg(all())'.runner = ['env', {:?}]",
        format!("CARGO_MANIFEST_DIR={}", package.root.display())
    );
    let run_alias = |arguments: &[&str]| {
        let mut cargo = Command::new(env!("CARGO"));
        cargo.stdout(Stdio::piped()).stderr(Stdio::piped());
        cargo.args(["--config", &runner, "judge"]).args(arguments);
        run_judge(cargo.current_dir("src/bin"))
    };
    let output = run_alias(&["boxes", "--", "cat", "boxes.rs"]);
    // Stderr need not be empty: a contestant may be debugging `src`, or the compiler may warn.
    let stderr = String::from_utf8(output.stderr.clone()).unwrap();
    for cargo_prefix in ["    Finished ", "     Running ", "error: "] {
        assert!(!stderr.lines().any(|line| line.starts_with(cargo_prefix)), "{stderr}");
    }
    let tokens = fs::read_to_string("src/bin/boxes.rs").unwrap().split_whitespace().join(" ");
    let suffix = format!("expected \"1\", got \"//!\"\n    expected: 1\n    got:      {tokens}");
    let report = FailureReport::from_output(output);
    assert!(report.body.ends_with(&suffix), "{report:?}");
    assert!(run_alias(&["--help"]).stdout.starts_with(b"usage: cargo judge "));
}

#[test]
fn invalid_argument_is_named_before_usage() {
    let package = TempPackage::new("usage");
    let run = |arguments: &[&str]| run_judge(&mut package.create_judge_command(arguments));
    let help = assert_exit_and_get_stdout(run(&["--help"]), 0);
    assert_eq!(assert_exit_and_get_stdout(run(&["boxes", "-h"]), 0), help);
    let (usage, _) = help.split_once("\nLimits\n").expect("--help must print the long help");
    assert!(usage.starts_with("usage: cargo judge boxes|modsum [--] COMMAND"), "{usage}");
    for (arguments, message) in [
        (&[][..], "missing task; expected boxes or modsum"),
        (&["boxes"], "missing COMMAND"),
        (&["boxes", "--"], "missing COMMAND"),
        (&["./mine"], r#"unknown task "./mine"; expected boxes or modsum"#),
        (&["abc337_f", "./mine"], r#"unknown task "abc337_f"; expected boxes or modsum"#),
        (&["\x1b[2J"], r#"unknown task "\u{1b}[2J"; expected boxes or modsum"#),
        (&["boxes", "--tle", "5", "./mine"], r#"unknown option "--tle""#),
        (&["-t", "5", "boxes", "./mine"], r#"unknown option "-t""#),
    ] {
        let stderr = assert_no_verdict_and_get_stderr(run(arguments));
        assert_eq!(stderr, format!("error: {message}\n\n{usage}"));
    }
}

#[test]
fn arguments_after_command_belong_to_solution() {
    let arguments = ["modsum", "sh", "-c", r#"echo "$@""#, "sh", "--help", "--", "--tle"];
    let output = run_judge(&mut TempPackage::new("arguments").create_judge_command(&arguments));
    let report = FailureReport::from_output(output);
    assert!(report.body.ends_with("got:      --help -- --tle"), "{report:?}");
}
