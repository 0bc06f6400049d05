//! Waits that fail the test instead of hanging.

use std::process::{Child, Output};
use std::time::Duration;

use process_control::{ChildExt, Control};

/// Much longer than any wait needs, including a full `cargo judge` run on a busy machine.
pub const TEST_TIMEOUT: Duration = Duration::from_secs(180);

/// Polls `condition` until it is true. Panics with `description` after `TEST_TIMEOUT`.
#[cfg(target_os = "linux")]
#[track_caller]
pub fn wait_until(description: &str, mut condition: impl FnMut() -> bool) {
    let start = std::time::Instant::now();
    while !condition() {
        assert!(start.elapsed() < TEST_TIMEOUT, "timed out after {TEST_TIMEOUT:?}: {description}");
        std::thread::sleep(Duration::from_millis(2));
    }
}

/// Reads the output of `child` until it exits. Kills it and panics after `TEST_TIMEOUT`.
#[track_caller]
pub fn wait_with_timeout(child: Child) -> Output {
    let result =
        child.controlled_with_output().time_limit(TEST_TIMEOUT).terminate_for_timeout().wait();
    let Some(output) = result.unwrap() else {
        panic!("timed out after {TEST_TIMEOUT:?}: the program must exit");
    };
    output.into_std_lossy()
}
