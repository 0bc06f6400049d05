//! The generated test cases: many small ones, and large ones at AtCoder's maximum N. The RNG is
//! seeded, so a solution gets the same test cases after a fix.

use std::iter::repeat_n;

use itertools::{Itertools, iproduct};

use crate::common::generators::{
    count_required_boxes, generate_large_boxes, generate_large_modsum, generate_random_modsum,
    generate_values, sample_log_uniform,
};
use crate::common::input::Input;
use crate::common::task::Task;

pub fn generate_inputs(task: Task) -> Vec<Input> {
    match task {
        Task::Boxes => generate_boxes_inputs(),
        Task::Modsum => generate_modsum_inputs(),
    }
}

/// Yields each N in `1..=10` 70 times, and then larger values up to 500.
fn list_small_sizes() -> impl Iterator<Item = u32> {
    (0..700).map(|index| index % 10 + 1).chain(11..=100).chain((110..=500).step_by(10))
}

fn generate_boxes_inputs() -> Vec<Input> {
    fastrand::seed(337);
    let small_inputs = list_small_sizes().map(generate_small_boxes).unique();

    // In the first two pairs, M·K overflows `i32` to a negative value and to 0. Each pair is
    // generated with a single colour, and with a different last ball that the window must reach.
    let n = Task::Boxes.atcoder_max_n();
    let sizes = [(50_000, 50_000), (65_536, 65_536), (2, n), (n - 1, 1)];
    let corner_cases = iproduct!(sizes, [n, 1]).map(|((m, k), last_colour)| {
        Input::new(m, k, repeat_n(n, n as usize - 1).chain([last_colour]).collect_vec())
    });

    // With K = 1 the answer does not depend on the colours, so the last corner case covers it.
    let large_inputs =
        generate_large_boxes(n).map(|labelled| labelled.input).filter(|input| input.k_or_l > 1);
    // Using every second input halves the time. Each distribution has nine inputs left, an odd
    // number, so the pairs of M and K that one distribution skips are those that the next one uses.
    small_inputs.chain(corner_cases).chain(large_inputs.step_by(2)).collect()
}

fn generate_small_boxes(n: u32) -> Input {
    let palette = generate_values(sample_log_uniform(n) + 1, || fastrand::u32(1..=n));
    let colours = generate_values(n, || palette[fastrand::usize(..palette.len())]);
    // The answers differ between rotations only if K > 1 and M is less than the required box
    // count, so the distributions of K and M favour that.
    let capacity = (sample_log_uniform(n) + fastrand::u32(0..2)).min(n);
    let required_count = count_required_boxes(&colours, capacity);
    let box_count = match fastrand::u8(..3) {
        0 => fastrand::u32(1..=n),
        1 => fastrand::u32(1..=required_count),
        _ => required_count.saturating_sub(fastrand::u32(1..=2)).max(1),
    };
    Input::new(box_count, capacity, colours)
}

fn generate_modsum_inputs() -> Vec<Input> {
    fastrand::seed(419);
    let small_inputs = list_small_sizes().map(generate_small_modsum).unique();

    // Equal values at the maximum N and M produce the largest answers.
    let n = Task::Modsum.atcoder_max_n();
    let corner_cases = iproduct!([1, 2, 3, n / 2, n / 2 + 1, n - 1, n], [0, 1, n - 1])
        .map(|(l, value)| Input::new(n, l, vec![value; n as usize]));

    // Each pair has N mod L = L - 1, so exactly one class is short.
    let sizes = [(n, 3), (n, 167), (n - 1, 10), (n - 1, 50), (n - 1, 125), (n - 1, 250)];
    let short_class_inputs = sizes.into_iter().flat_map(|(length, l)| {
        [generate_random_modsum(length, n, l).input, generate_short_class_worst_case(length, n, l)]
    });

    let large_inputs = generate_large_modsum(n).map(|labelled| labelled.input);
    small_inputs.chain(corner_cases).chain(short_class_inputs).chain(large_inputs).collect()
}

/// Generates `n` values with period `subarray_length`, so that every subarray sum is 1 modulo
/// `modulus`. The optimum adds `modulus - 1` to a short class: that class's maximum-cost target.
fn generate_short_class_worst_case(n: u32, modulus: u32, subarray_length: u32) -> Input {
    let mut period = generate_values(subarray_length - 1, || fastrand::u32(..modulus));
    period.push((modulus + 1 - period.iter().sum::<u32>() % modulus) % modulus);
    Input::new(modulus, subarray_length, period.into_iter().cycle().take(n as usize).collect_vec())
}

fn generate_small_modsum(n: u32) -> Input {
    let modulus = sample_log_uniform(Task::Modsum.atcoder_max_n());
    generate_random_modsum(n, modulus, sample_log_uniform(n)).input
}
