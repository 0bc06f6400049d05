//! The two AtCoder tasks: their names, constraints, reference solutions and oracles.

use std::path::Path;

use abc_solvers::{boxes, modsum};

use super::input::Input;
use super::oracles::{simulate_rotation, solve_modsum_naive_dp};
use super::text::format_lines;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Task {
    Boxes,
    Modsum,
}

impl Task {
    pub const ALL: [Self; 2] = [Self::Boxes, Self::Modsum];

    /// The name of the task's binary, and of its directory in `tests/cases`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Boxes => "boxes",
            Self::Modsum => "modsum",
        }
    }

    /// The names of the fields on the first line of an input.
    pub const fn header_names(self) -> &'static str {
        match self {
            Self::Boxes => "N M K",
            Self::Modsum => "N M L",
        }
    }

    /// The maximum N in AtCoder's constraints. For `modsum`, it is also the maximum M.
    pub const fn atcoder_max_n(self) -> u32 {
        match self {
            Self::Boxes => 200_000,
            Self::Modsum => 500,
        }
    }

    pub fn binary_path(self) -> &'static Path {
        let path: Option<&str> = match self {
            Self::Boxes => option_env!("CARGO_BIN_EXE_boxes"),
            Self::Modsum => option_env!("CARGO_BIN_EXE_modsum"),
        };
        Path::new(path.expect("Cargo builds the binaries only for tests and benchmarks"))
    }

    /// Returns whether `input` satisfies AtCoder's constraints.
    pub fn satisfies_constraints(self, input: &Input) -> bool {
        let (n, max_n): (u32, u32) = (input.n(), self.atcoder_max_n());
        match self {
            Self::Boxes => {
                let mut numbers = [&input.m, &input.k_or_l].into_iter().chain(&input.values);
                n <= max_n && numbers.all(|number| (1..=n).contains(number))
            }
            Self::Modsum => {
                n.max(input.m) <= max_n
                    && (1..=n).contains(&input.k_or_l)
                    && input.values.iter().all(|&value| value < input.m)
            }
        }
    }

    /// Returns the output of the reference solution, which is the solver in `src`.
    pub fn solve_reference(self, input: Input) -> String {
        match self {
            Self::Boxes => format_lines(boxes::solve(input.into_boxes())),
            Self::Modsum => format_lines([modsum::solve(&input.into_modsum())]),
        }
    }

    /// Returns the oracle's output token at `index`, or `None` if the output ends before `index`.
    /// One token is cheap to compute for any `input` that satisfies the constraints.
    pub fn compute_oracle_token(self, input: Input, index: usize) -> Option<String> {
        match self {
            Self::Boxes => (index < input.values.len())
                .then(|| simulate_rotation(&input.into_boxes(), index).to_string()),
            Self::Modsum => {
                (index == 0).then(|| solve_modsum_naive_dp(&input.into_modsum()).to_string())
            }
        }
    }
}
