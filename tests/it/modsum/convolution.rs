//! Compares the pruned convolution with its definition. An answer of `modsum` depends on only a few
//! breakpoints of each merge, so this detects an incorrectly pruned candidate much more often.

use abc_solvers::convolution::convolve_min_plus;
use fastrand::Rng;
use itertools::{Itertools, iproduct};

/// The distribution of the s values of a class.
#[derive(Clone, Copy, Debug)]
enum Distribution {
    Uniform,
    /// Uniform in `0..=M / s`.
    SmallValues,
    ThreeResidues,
    /// Equally spaced, plus a random offset of at most 2.
    Jittered,
    /// Equally spaced clusters of consecutive values.
    Clustered,
    /// Equally spaced, except for a few smaller values. Each of those makes exactly one candidate
    /// of a row optimal.
    SparseMinima,
}

impl Distribution {
    const ALL: [Self; 6] = [
        Self::Uniform,
        Self::SmallValues,
        Self::ThreeResidues,
        Self::Jittered,
        Self::Clustered,
        Self::SparseMinima,
    ];
}

fn convolve_naive(p: &[i32], q: &[i32], modulus: i32) -> Vec<i32> {
    let s = p.len();
    let mut r = vec![i32::MAX; s];
    for i in 0..s {
        for k in 0..s {
            let q_term = if k >= i { q[k - i] } else { q[k + s - i] - modulus };
            r[k] = r[k].min(p[i] + q_term);
        }
    }
    r
}

/// Generates the first `s` breakpoints of a step function.
fn generate_breakpoints(
    rng: &mut Rng,
    distribution: Distribution,
    s: i64,
    modulus: i64,
) -> Vec<i32> {
    let cluster_len = rng.i64(1..=s.min(700));
    let space_equally = |k: i64| k * modulus / s;
    let sample_value = |k: i64| match distribution {
        Distribution::Uniform => rng.i64(0..modulus),
        Distribution::SmallValues => rng.i64(0..=modulus / s),
        Distribution::ThreeResidues => modulus / 3 * rng.i64(0..3),
        Distribution::Jittered => space_equally(k) + rng.i64(0..3),
        Distribution::Clustered => space_equally(k - k % cluster_len) + k % cluster_len,
        Distribution::SparseMinima => {
            space_equally(k) + if rng.i64(0..s) < 6 { 0 } else { modulus / s / 2 }
        }
    };
    let values = (0..s).map(sample_value).map(|value| value % modulus).sorted().collect_vec();
    // Starting at the value with the minimum excess makes every excess non-negative.
    let start = (0..s).position_min_by_key(|k| s * values[k as usize] - modulus * k).unwrap();
    let next_period = values[..start].iter().map(|value| value + modulus);
    let rotated_values = values[start..].iter().copied().chain(next_period);
    rotated_values.map(|value| (value - values[start]) as i32).collect()
}

#[test]
fn matches_naive_convolution() {
    let mut rng = Rng::with_seed(419);
    let size_ranges = [1..10, 10..300, 300..1000, 1000..2500];
    for (p_distribution, q_distribution, size_range, is_max_modulus) in
        iproduct!(Distribution::ALL, Distribution::ALL, size_ranges, [false, true])
    {
        let s = rng.i64(size_range);
        let modulus = if is_max_modulus { 1_000_000_000 } else { rng.i64(1..10 * s) };
        let distributions = [p_distribution, q_distribution];
        let [p, q] = distributions
            .map(|distribution| generate_breakpoints(&mut rng, distribution, s, modulus));
        let actual = convolve_min_plus(&p, &q, modulus as i32);
        let expected = convolve_naive(&p, &q, modulus as i32);
        let mismatch =
            actual.iter().zip_eq(&expected).find_position(|(actual, expected)| actual != expected);
        assert_eq!(mismatch, None, "{distributions:?}, s = {s}, M = {modulus}");
    }
}

#[test]
#[cfg(debug_assertions)]
#[should_panic = "the excess of breakpoint 1 must be at least 0, got -7"]
fn negative_excess_panics() {
    convolve_min_plus(&[0, 1, 9], &[0, 1, 2], 10);
}
