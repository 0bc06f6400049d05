//! ABC419 E, "Subarray Sum Divisibility": <https://atcoder.jp/contests/abc419/tasks/abc419_e>
//!
//! The sum of every subarray of length L must be a multiple of M. The sums of two adjacent such
//! subarrays differ by A_i - A_(i+L). So the elements of a *class*, a residue class of indices
//! modulo L, must all reach the same residue modulo M: the *target* of the class. Each subarray
//! contains one element of every class, so it remains to choose the minimum-cost L targets whose
//! sum is a multiple of M.
//!
//! The editorial does that in O(LM^2), with a DP over the residue of the sum. One pruning rule
//! makes the same DP O(NM + M^2): only the last class tries all M targets, and every other class
//! tries only its existing values. The proof is in `solve_by_residue_dp`.

use proconio::input;

use crate::fields::{Int, List};
use crate::output::write_stdout;
use crate::stdin::StdinSource;
use crate::step_function::compute_min_cost;

const MAX_N: u32 = 200_000;
const MAX_M: u32 = 1_000_000_000;

// AtCoder's constraints.
const ATCODER_MAX_N: usize = 500;
const ATCODER_MAX_M: usize = 500;

/// Reads one problem from stdin and prints its answer.
pub fn main() {
    let mut stdin = StdinSource::open();
    input! {
        from &mut stdin,
        n: with Int("N", 1..=MAX_N),
        modulus: with Int("M", 1..=MAX_M),
        run_length: with Int("L", 1..=n),
        values: with List("A", n, 0..=modulus - 1),
    }
    stdin.expect_eof_after(&format!("A_{n}"));
    let answer = solve(&Problem { modulus, run_length, values });
    write_stdout(format!("{answer}\n").as_bytes());
}

/// An integer in `0..M`.
pub type Residue = u32;

/// One problem instance.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    /// M, which must divide the sum of every subarray of length L.
    pub modulus: u32,
    /// L, the subarray length.
    pub run_length: u32,
    /// A, the N elements.
    pub values: Vec<Residue>,
}

/// Returns the minimum number of increments that makes the sum of every subarray of length L a
/// multiple of M.
///
/// # Panics
///
/// Panics unless `values.len()` is in `1..=200_000`, `modulus` is in `1..=10^9`, `run_length` is in
/// `1..=values.len()`, and every value is in `0..modulus`.
///
/// # Complexity
///
/// O(NM + M^2) time for N, M <= 500. Otherwise O(N log N + N min(M, N/L)) time and O(N) memory.
///
/// # Example
///
/// ```
/// use abc_solvers::modsum::{Problem, solve};
///
/// assert_eq!(solve(&Problem { modulus: 5, run_length: 3, values: vec![4, 2, 1, 3] }), 4);
/// ```
pub fn solve(Problem { modulus, run_length, values }: &Problem) -> u64 {
    let (n, m, l) = (values.len(), *modulus as usize, *run_length as usize);
    assert!((1..=MAX_N as usize).contains(&n), "values.len() must be in 1..={MAX_N}, got {n}");
    assert!((1..=MAX_M).contains(modulus), "modulus must be in 1..={MAX_M}, got {m}");
    assert!((1..=n).contains(&l), "run_length must be in 1..={n}, got {l}");
    if let Some(i) = values.iter().position(|value| value >= modulus) {
        panic!("values[{i}] must be in 0..{m}, got {}", values[i]);
    }

    let classes = (0..l).map(|i| {
        let mut class: Class = values[i..].iter().step_by(l).copied().collect();
        class.sort_unstable();
        class
    });
    if n <= ATCODER_MAX_N && m <= ATCODER_MAX_M {
        solve_by_residue_dp(classes.collect(), *modulus) as u64
    } else {
        // A table of M residues can be too large here, so store only those that can be optimal.
        compute_min_cost(classes, n % l, *modulus)
    }
}

/// The values at indices i, i + L, i + 2L, ..., sorted.
type Class = Vec<Residue>;

/// A number of increments. Each element needs fewer than M, so a total is less than NM.
type Cost = i32;

const INFINITY: Cost = Cost::MAX / 2;

/// The editorial's DP. After each class, `dp[k]` is the minimum cost of the targets so far, given
/// that they sum to k modulo M.
fn solve_by_residue_dp(classes: Vec<Class>, modulus: u32) -> Cost {
    let m = modulus as usize;
    let mut dp = vec![INFINITY; m];
    dp[0] = 0;
    // Every class but the last tries only its existing values as targets. If its target were any
    // other residue, decrementing it would save 1 per element. That offsets the cost of
    // incrementing the target of the last class, which has the fewest elements. Set this count to 0
    // to get the editorial's O(LM^2) loop.
    let pruned_class_count = classes.len() - 1;
    for (i, class) in classes.iter().enumerate() {
        let mut targets =
            if i < pruned_class_count { class.clone() } else { (0..modulus).collect() };
        targets.dedup();
        // Target j moves residue k to (k + j) mod M. A row of length 2M defers the `mod`.
        let mut next_dp = vec![INFINITY; 2 * m];
        for j in targets {
            let cost = compute_class_cost(class, j, modulus);
            let j = j as usize;
            for k in 0..m {
                next_dp[k + j] = next_dp[k + j].min(dp[k] + cost);
            }
        }
        dp = (0..m).map(|k| next_dp[k].min(next_dp[k + m])).collect();
    }
    dp[0]
}

/// The editorial's f: the number of increments that makes every value in `class` congruent to `j`.
fn compute_class_cost(class: &[Residue], j: Residue, modulus: u32) -> Cost {
    class.iter().map(|&a| if a <= j { j - a } else { j + modulus - a }).sum::<u32>() as Cost
}
