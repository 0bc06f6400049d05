//! The benchmark suites. Their inputs are unseeded, so that no solution can be tuned to them.

use itertools::{Itertools, iproduct};

use crate::common::generators::{
    LabelledInput, LabelledInputs, generate_boxes_high_variance, generate_large_boxes,
    generate_large_modsum, generate_random_modsum, generate_values, sample_log_uniform,
};
use crate::common::input::Input;
use crate::common::task::Task;

/// A named set of inputs for one task.
pub struct Suite {
    pub name: &'static str,
    pub task: Task,
    pub n: u32,
    /// The number of timed runs for each program, input and I/O mode.
    pub run_count: usize,
    pub generate_inputs: fn(n: u32) -> LabelledInputs,
}

/// A prime near the maximum M, so that no class size divides it.
const LARGE_M: u32 = 999_999_937;

pub const SUITES: [Suite; 5] = [
    Suite {
        name: "boxes-judge",
        task: Task::Boxes,
        n: 200_000,
        run_count: 11,
        generate_inputs: generate_large_boxes,
    },
    Suite {
        name: "boxes-limit",
        task: Task::Boxes,
        n: 10_000_000,
        run_count: 7,
        generate_inputs: generate_boxes_max_n,
    },
    Suite {
        name: "modsum-judge",
        task: Task::Modsum,
        n: 500,
        run_count: 201,
        generate_inputs: generate_large_modsum,
    },
    Suite {
        name: "modsum-limit",
        task: Task::Modsum,
        n: 200_000,
        run_count: 3,
        generate_inputs: generate_modsum_varied_m,
    },
    Suite {
        name: "modsum-ties",
        task: Task::Modsum,
        n: 200_000,
        run_count: 5,
        generate_inputs: generate_modsum_ties,
    },
];

/// Generates inputs with eight-digit answers, seven-digit answers, cache misses, and high-variance
/// answers. "half log-uniform" combines the last two. It and "uniform" are the slowest known.
fn generate_boxes_max_n(n: u32) -> LabelledInputs {
    let generate_constant =
        |capacity| LabelledInput::new("constant", Input::new(1, capacity, vec![1; n as usize]));
    let sample_uniform = || fastrand::u32(1..=n);
    let sample_mixture = || if fastrand::bool() { sample_uniform() } else { sample_log_uniform(n) };
    let inputs = [
        generate_constant(n),
        generate_constant(n - 1),
        LabelledInput::new("uniform", Input::new(n / 3, 2, generate_values(n, sample_uniform))),
        generate_boxes_high_variance(n),
        LabelledInput::new(
            "half log-uniform",
            Input::new(100, n, generate_values(n, sample_mixture)),
        ),
    ];
    Box::new(inputs.into_iter())
}

fn generate_modsum_varied_m(n: u32) -> LabelledInputs {
    let large_m_sizes = (1..=10).chain([30, 100, 1000, n / 10, n / 2, n]).map(|l| (LARGE_M, l));
    let sizes = large_m_sizes.chain(iproduct!([2, 50, 1000, 10_000, 100_000], [3, 6, 100, n]));
    Box::new(sizes.map(move |(m, l)| generate_random_modsum(n, m, l)))
}

/// Generates classes whose candidates tie so often that the convolution can prune few rows. The
/// "duplicates" inputs are slow only if a merge initializes r from the wrong operand.
fn generate_modsum_ties(n: u32) -> LabelledInputs {
    Box::new((3..=5).flat_map(move |l| {
        // Returns value k of a class whose values are equally spaced.
        let space_equally =
            |k: u32| (u64::from(k) * u64::from(LARGE_M) / u64::from(n.div_ceil(l))) as u32;
        // `get_value(class_index, k)` returns value k of that class.
        let generate_by_class = |label: &str, get_value: &dyn Fn(u32, u32) -> u32| {
            let values = (0..n).map(|index| get_value(index % l, index / l)).collect_vec();
            LabelledInput::new(label, Input::new(LARGE_M, l, values))
        };
        let generate_input = |label: &str, get_value: &dyn Fn(u32) -> u32| {
            generate_by_class(label, &|_, k| get_value(k))
        };
        // One class is equally spaced, and the others consist of clusters of 2,000 duplicates.
        let generate_duplicates = |spaced_class: u32| {
            let get_value =
                |class, k| space_equally(if class == spaced_class { k } else { k - k % 2000 });
            generate_by_class(&format!("duplicates except {spaced_class}"), &get_value)
        };
        [
            generate_duplicates(0),
            generate_duplicates(1),
            generate_duplicates(2),
            generate_input("small values", &|_| fastrand::u32(0..LARGE_M / 1000)),
            generate_input("equally spaced", &space_equally),
            generate_input("jittered", &|k| space_equally(k) + fastrand::u32(0..1000)),
            generate_input("sparse minima", &|k| space_equally(k) + u32::from(k % 100 > 0)),
            generate_input("clusters of 500", &|k| space_equally(k - k % 500) + k % 500),
        ]
    }))
}
