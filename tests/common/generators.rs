//! Generators of large inputs, which `cargo judge` checks and the benchmark times. They use
//! `fastrand`'s thread-local RNG, which the caller may seed.

use itertools::{Itertools, iproduct};

use super::input::Input;

/// An input, and the name of its distribution.
pub struct LabelledInput {
    pub label: String,
    pub input: Input,
}

impl LabelledInput {
    pub fn new(label: &str, input: Input) -> Self {
        Self { label: label.to_owned(), input }
    }
}

pub type LabelledInputs = Box<dyn Iterator<Item = LabelledInput>>;

/// Generates six colour distributions, each with small, medium and large M and K.
pub fn generate_large_boxes(n: u32) -> LabelledInputs {
    let sample_uniform = || fastrand::u32(1..=n);
    let mut permutation = (1..=n).collect_vec();
    fastrand::shuffle(&mut permutation);
    let palette = [(); 8].map(|()| sample_uniform());
    let distributions = [
        ("distinct", permutation),
        ("uniform", generate_values(n, sample_uniform)),
        ("eight colours", generate_values(n, || palette[fastrand::usize(..palette.len())])),
        ("constant", vec![sample_uniform(); n as usize]),
        ("log-uniform", generate_values(n, || sample_log_uniform(n))),
        ("sorted", generate_values(n, sample_uniform).into_iter().sorted_unstable().collect()),
    ];
    let combinations = iproduct!(distributions, [1, 2, n.isqrt(), n]);
    let inputs = combinations.flat_map(move |((label, colours), capacity)| {
        // With half of the required boxes, the end of the window advances irregularly.
        let medium_m = (count_required_boxes(&colours, capacity) / 2).max(2);
        [1, medium_m, n]
            .map(|m| LabelledInput::new(label, Input::new(m, capacity, colours.clone())))
    });
    Box::new(inputs.chain([generate_boxes_high_variance(n)]))
}

/// Generates an input in which each of 30 boxes holds every ball of one colour, so that most
/// consecutive answers differ by a large amount.
pub fn generate_boxes_high_variance(n: u32) -> LabelledInput {
    let colours = generate_values(n, || sample_log_uniform(n));
    LabelledInput::new("high-variance", Input::new(30, n, colours))
}

/// Returns the minimum number of boxes that holds every ball.
pub fn count_required_boxes(colours: &[u32], capacity: u32) -> u32 {
    let mut counts = vec![0_u32; colours.len() + 1];
    for &colour in colours {
        counts[colour as usize] += 1;
    }
    counts.into_iter().map(|count| count.div_ceil(capacity)).sum()
}

/// Generates random values for M = `n / 50` and M = `n`, each with several L in `1..=n`.
pub fn generate_large_modsum(n: u32) -> LabelledInputs {
    let subarray_lengths = [1, 2, 3, 4, 6, 10, n.isqrt(), n / 10, n / 3, n / 2, n];
    let sizes = iproduct!([n / 50, n], subarray_lengths);
    Box::new(sizes.map(move |(m, l)| generate_random_modsum(n, m, l)))
}

pub fn generate_random_modsum(n: u32, modulus: u32, subarray_length: u32) -> LabelledInput {
    let values = generate_values(n, || fastrand::u32(0..modulus));
    LabelledInput::new("random", Input::new(modulus, subarray_length, values))
}

/// Returns the results of `count` calls to `sample_value`.
pub fn generate_values(count: u32, sample_value: impl Fn() -> u32) -> Vec<u32> {
    (0..count).map(|_| sample_value()).collect()
}

/// Returns a random integer in `1..=max` whose logarithm is approximately uniform.
pub fn sample_log_uniform(max: u32) -> u32 {
    f64::from(max + 1).powf(fastrand::f64()) as u32
}
