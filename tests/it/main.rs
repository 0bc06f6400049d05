//! All integration tests, in one executable so that they are linked once.
//!
//! The path of a test for one task contains the task's name, which is what `cargo test boxes` and
//! `cargo test modsum` filter by. `cargo test cases` selects the case files in the same way.

/// For each `fn NAME(&Program)`, defines the tests `boxes::NAME` and `modsum::NAME`.
macro_rules! test_both_binaries {
    ($($test:ident),+ $(,)?) => {
        mod boxes {
            $(#[test] fn $test() { super::$test(&crate::common::task::Task::Boxes.to_program()) })+
        }
        mod modsum {
            $(#[test] fn $test() { super::$test(&crate::common::task::Task::Modsum.to_program()) })+
        }
    };
}

/// Like `test_both_binaries`, and also defines `run_all_tests`, which runs them on a submission.
macro_rules! test_binaries_and_submissions {
    ($($test:ident),+ $(,)?) => {
        test_both_binaries!($($test),+);

        pub fn run_all_tests(program: &crate::program::Program) {
            let tests: &[fn(&crate::program::Program)] = &[$($test),+];
            crate::program::run_concurrently(tests, |test| test(program));
        }
    };
}

mod arguments;
mod asserts;
mod boxes;
mod cases;
#[path = "../common/mod.rs"]
pub mod common;
#[cfg(target_os = "linux")]
mod eof;
mod input;
#[cfg(target_os = "linux")]
mod judge;
mod modsum;
mod program;
#[cfg(target_os = "linux")]
mod streams;
mod submission;
#[cfg(target_os = "linux")]
mod terminal;
mod wait;
