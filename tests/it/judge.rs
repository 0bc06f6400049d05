//! End-to-end tests of `cargo judge`, with shell scripts as the solutions. The tests that are slow,
//! or that need Node.js or Java, are in `.ci`.

mod arguments;
mod environment;
mod failed_cases;
mod hints;
mod limits;
mod reports;
mod retries;
mod test_cases;

use std::ffi::OsStr;
use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::sync::LazyLock;

use itertools::Itertools;

use crate::common::task::Task;
use crate::wait::wait_with_timeout;

/// The executable that `cargo judge` runs. Cargo builds it, and `realpath` prints its path.
static JUDGE_PATH: LazyLock<PathBuf> = LazyLock::new(|| {
    let runner = "target.'cfg(all())'.runner = 'realpath'";
    let output = Command::new(env!("CARGO")).args(["--config", runner, "judge"]).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap().trim_end().into()
});

/// A directory that `cargo judge` uses as its package root. It initially has no case files.
struct TempPackage {
    root: PathBuf,
}

impl TempPackage {
    fn new(name: &str) -> Self {
        let root = Path::new(env!("CARGO_TARGET_TMPDIR")).join("packages").join(name);
        let _ = fs::remove_dir_all(&root);
        fs::create_dir_all(root.join("tests/cases/boxes")).unwrap();
        Self { root: root.canonicalize().unwrap() }
    }

    fn write(&self, file: &str, contents: impl AsRef<[u8]>) {
        let path = self.root.join(file);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }

    fn write_executable(&self, file: &str, contents: impl AsRef<[u8]>) {
        self.write(file, contents);
        fs::set_permissions(self.root.join(file), PermissionsExt::from_mode(0o755)).unwrap();
    }

    /// Returns an empty string if `file` does not exist.
    fn read(&self, file: &str) -> String {
        fs::read_to_string(self.root.join(file)).unwrap_or_default()
    }

    /// A script can run the reference solutions as `$BOXES` and `$MODSUM`. Reopening `/dev/stdin`
    /// rewinds its input.
    fn create_command(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(program);
        command.current_dir(&self.root).env("CARGO_MANIFEST_DIR", &self.root);
        command.env("BOXES", Task::Boxes.binary_path()).env("MODSUM", Task::Modsum.binary_path());
        for name in ["FORCE_COLOR", "CLICOLOR_FORCE", "PYTHONUNBUFFERED", "JDK_JAVA_OPTIONS"] {
            command.env_remove(name);
        }
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    fn create_judge_command(&self, arguments: &[&str]) -> Command {
        let mut command = self.create_command(&*JUDGE_PATH);
        command.args(arguments);
        command
    }

    /// Writes `script` to `mine.sh`, and returns the command that judges it.
    fn create_script_command(&self, task: Task, script: &str) -> Command {
        self.write("mine.sh", script);
        self.create_judge_command(&[task.name(), "sh", "mine.sh"])
    }

    #[track_caller]
    fn judge_failing_script(&self, task: Task, script: &str) -> FailureReport {
        FailureReport::from_output(run_judge(&mut self.create_script_command(task, script)))
    }
}

#[track_caller]
fn run_judge(command: &mut Command) -> Output {
    wait_with_timeout(command.spawn().unwrap())
}

/// The stdout of a verdict other than AC, split into its three parts.
#[derive(Debug, PartialEq)]
struct FailureReport {
    /// The input and the feedback.
    body: String,
    /// The paths of the saved files, and the rerun command.
    files: String,
    /// The last line.
    summary: String,
}

impl FailureReport {
    #[track_caller]
    fn from_output(output: Output) -> Self {
        let stdout = assert_exit_and_get_stdout(output, 1);
        let parts = stdout.strip_suffix('\n').unwrap().rsplitn(3, "\n\n").map(String::from);
        let [summary, files, body] = parts.collect_array().unwrap();
        Self { body, files, summary }
    }

    /// Asserts a failure on the first generated test case of `modsum`, whose answer is 0.
    #[track_caller]
    fn assert_first_case_failure(&self, code: &str, feedback: &str) {
        let expected = format!("sh mine.sh fails on this input:\n\n    1 1 1\n    0\n\n{feedback}");
        assert_eq!(self.body, expected);
        let case_count = self.summary.strip_prefix(&format!("{code}: test case 1/"));
        assert!(case_count.is_some_and(|count| count.parse::<u32>().unwrap() > 700), "{self:?}");
    }

    /// Asserts that the failed test case is a generated one whose input starts with `lines`.
    #[track_caller]
    fn assert_input_starts_with(&self, lines: &[&str]) {
        let input = lines.iter().map(|line| format!("    {line}\n")).join("");
        let expected = format!("sh mine.sh fails on this input:\n\n{input}");
        assert!(self.body.starts_with(&expected), "{self:?}");
    }
}

/// Also asserts that no progress was printed, since stderr is not a terminal.
#[track_caller]
fn assert_exit_and_get_stdout(output: Output, code: i32) -> String {
    let stdout = String::from_utf8(output.stdout).unwrap();
    let stderr = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(code), "output: {stdout}{stderr}");
    assert!(!stderr.contains('\r'), "{stderr:?}");
    stdout
}

/// Asserts exit code 2 and an empty stdout.
#[track_caller]
fn assert_no_verdict_and_get_stderr(output: Output) -> String {
    let stderr = String::from_utf8(output.stderr.clone()).unwrap();
    assert_eq!(assert_exit_and_get_stdout(output, 2), "");
    stderr
}
