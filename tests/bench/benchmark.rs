//! Benchmarks the release binaries, their submissions, an empty Rust program and any external
//! solutions.
//!
//!     cargo bench -- [SUITE [EXECUTABLE]...]...
//!
//! A suite is a set of inputs, defined in `suites.rs`. Each executable is an external solution, and
//! runs in the suite that precedes it. Its output must match the binary's, with both a file and a
//! pipe as stdin. With no arguments, every suite runs without external solutions.

#[path = "../common/mod.rs"]
pub mod common;
mod measure;
mod suites;

use std::path::{Path, PathBuf};
use std::{env, fs, process};

use common::generators::LabelledInput;
use common::runner::IoMode;
use common::stack::raise_stack_limit;
use common::submission::{build_submission, get_submission_source};
use itertools::Itertools;
use measure::Workload;
use suites::{SUITES, Suite};

const TARGET_TMPDIR: &str = env!("CARGO_TARGET_TMPDIR");

/// The median time of each program on one input. The binary's time is at index 0.
struct Measurement {
    mode: IoMode,
    times_ms: Vec<f64>,
}

fn main() {
    #[cfg(unix)]
    common::supervisor::serve_if_requested();
    // `cargo test --all-targets` also runs this executable, without `--bench`.
    if !env::args().contains("--bench") {
        return;
    }
    let mut selections: Vec<(&Suite, Vec<PathBuf>)> = vec![];
    for argument in env::args().skip(1).filter(|argument| argument != "--bench") {
        match (SUITES.iter().find(|suite| suite.name == argument), selections.last_mut()) {
            (Some(suite), _) => selections.push((suite, vec![])),
            (None, Some((_, external_solutions))) if Path::new(&argument).is_file() => {
                // `Command` would look up a bare name in `PATH`.
                external_solutions.push(fs::canonicalize(argument).unwrap())
            }
            _ => {
                let names = SUITES.iter().map(|suite| suite.name).join(", ");
                eprintln!(
                    "error: unexpected argument {argument:?}; expected a suite ({names}), \
                     or an executable's path after a suite"
                );
                process::exit(2);
            }
        }
    }
    if selections.is_empty() {
        selections = SUITES.iter().map(|suite| (suite, vec![])).collect();
    }
    raise_stack_limit();
    for (suite, external_solutions) in selections {
        run_suite(suite, &external_solutions);
    }
}

fn run_suite(suite: &Suite, external_solutions: &[PathBuf]) {
    let binary = suite.task.binary_path().to_owned();
    let source = get_submission_source(&binary);
    let submission = build_submission(TARGET_TMPDIR, suite.task.name(), &source);
    let empty_program = build_submission(TARGET_TMPDIR, "empty", "fn main() {}");
    let solutions = [&[binary, submission], external_solutions].concat();
    let programs = [solutions.clone(), vec![empty_program.clone()]].concat();
    let external_names =
        external_solutions.iter().map(|path| path.file_name().unwrap().to_str().unwrap());
    let names = ["binary", "submission"].into_iter().chain(external_names).chain(["empty"]);
    println!(
        "\n{}: median ms of {} runs, time relative to the binary, max RSS in MiB",
        suite.name, suite.run_count
    );
    print_row("distribution, M, K or L", names.map(str::to_owned));

    let mut measurements: Vec<Measurement> = vec![];
    let mut binary_rss_mib = f64::NAN;
    for LabelledInput { label, input } in (suite.generate_inputs)(suite.n) {
        let label = format!("{label} {} {}", input.m, input.k_or_l);
        let mut workload = Workload::new(suite.task, input.to_string());
        let mut rss_mib: Vec<f64> = vec![];
        for solution in &solutions {
            rss_mib.push(workload.verify_output(solution, IoMode::File));
            workload.verify_output(solution, IoMode::Pipe);
        }
        rss_mib.push(workload.measure_max_rss_mib(&empty_program));
        binary_rss_mib = binary_rss_mib.max(rss_mib[0]);
        for mode in [IoMode::File, IoMode::Pipe] {
            let times_ms = workload.measure_median_ms(&programs, mode, suite.run_count);
            let format_cell =
                |(ms, mib): (&f64, &f64)| format!("{ms:.2} {:6.2}x {mib:5.1}", ms / times_ms[0]);
            print_row(&format!("{label} {mode:?}"), times_ms.iter().zip(&rss_mib).map(format_cell));
            measurements.push(Measurement { mode, times_ms });
        }
    }

    for mode in [IoMode::File, IoMode::Pipe] {
        let rows = measurements
            .iter()
            .filter(|row| row.mode == mode)
            .map(|row| &row.times_ms)
            .collect_vec();
        let format_ratio = |column: usize| {
            format_geometric_mean(rows.iter().map(|times| times[column] / times[0]), "x")
        };
        let label = format!("geometric mean (range) {mode:?}");
        print_row(&label, (0..programs.len()).map(format_ratio));
        let time = format_geometric_mean(rows.iter().map(|times| times[0]), " ms");
        println!("=> {} binary, {mode:?}: {time}, max RSS {binary_rss_mib:.1} MiB", suite.name);
    }
}

/// Formats the geometric mean of `values`, followed by their range.
fn format_geometric_mean(values: impl Iterator<Item = f64>, unit: &str) -> String {
    let values = values.sorted_by(f64::total_cmp).collect_vec();
    let mean = (values.iter().map(|value| value.ln()).sum::<f64>() / values.len() as f64).exp();
    format!("{mean:.2}{unit} ({:.2}-{:.2})", values[0], values[values.len() - 1])
}

fn print_row(label: &str, cells: impl Iterator<Item = String>) {
    println!("{label:42}{}", cells.map(|cell| format!("{cell:>24}")).join(""));
}
