//! The solution is in `src/boxes.rs`. For a file to paste into AtCoder, run
//! `cargo run -q --bin boxes -- --submission`.

fn main() {
    abc_solvers::cli::BOXES.run();
}
