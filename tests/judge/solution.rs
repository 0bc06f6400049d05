//! The contestant's command, and the environment that AtCoder gives it.

use std::ffi::{OsStr, OsString};
use std::path::Path;
use std::process::Command;
use std::{env, fmt};

use crate::common::text::format_command_line;

/// The `java` launcher prepends the value of this variable to its arguments.
pub const JAVA_OPTIONS_VARIABLE: &str = "JDK_JAVA_OPTIONS";
const ATCODER_JAVA_OPTIONS: &str = "-Xss1024M -DONLINE_JUDGE=true";
/// The size is in KiB. `NODE_OPTIONS` does not allow this option, so it must be an argument.
const NODE_STACK_OPTION: &str = "--stack-size=1000000";
/// The user's settings that can make a correct solution fail. The first two make a runtime write
/// ANSI colour codes to a pipe, as in Node.js's `console.log(0)`. The third makes Python issue a
/// system call for each printed value, which can cause a TLE.
const REMOVED_VARIABLES: [&str; 3] = ["FORCE_COLOR", "CLICOLOR_FORCE", "PYTHONUNBUFFERED"];

pub struct Solution {
    pub program: OsString,
    pub arguments: Vec<OsString>,
}

impl Solution {
    /// Returns the command with AtCoder's environment variables and runtime options.
    pub fn create_command(&self) -> Command {
        let mut command = Command::new(&self.program);
        if self.is_node() {
            command.arg(NODE_STACK_OPTION);
        }
        command.args(&self.arguments);
        command.env("ATCODER", "1").env(JAVA_OPTIONS_VARIABLE, get_java_options());
        for name in REMOVED_VARIABLES {
            command.env_remove(name);
        }
        command
    }

    fn is_node(&self) -> bool {
        let name: Option<&str> = Path::new(&self.program).file_name().and_then(OsStr::to_str);
        // A bare `node` has no script, so the name more likely belongs to a compiled solution.
        matches!(name, Some("node" | "nodejs" | "node.exe")) && !self.arguments.is_empty()
    }
}

/// Returns the user's own options followed by AtCoder's, which take precedence in a conflict.
fn get_java_options() -> OsString {
    let user_options: Option<OsString> = env::var_os(JAVA_OPTIONS_VARIABLE);
    let options: Vec<OsString> =
        user_options.into_iter().chain([ATCODER_JAVA_OPTIONS.into()]).collect();
    options.join(OsStr::new(" "))
}

/// Formats the command as the user typed it.
impl fmt::Display for Solution {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let arguments = self.arguments.iter().map(OsString::as_os_str);
        formatter.write_str(&format_command_line(&self.program, arguments))
    }
}
