//! The solution is in `src/modsum.rs`. For a file to paste into AtCoder, run
//! `cargo run -q --bin modsum -- --submission`.

fn main() {
    abc_solvers::cli::MODSUM.run();
}
