//! The residue DP beyond AtCoder's constraints. It stores only the residues that can be optimal.
//!
//! M is the modulus. A *class* is a list of values that must all be incremented to the same
//! residue, its *target*, and the sum of the targets must be a multiple of M. The class sizes
//! differ by at most 1. The *long* classes have the larger size, and the *short* ones the smaller.
//!
//! # One class
//!
//! Let a class have s values. Incrementing its target changes its cost by s, minus M for each value
//! that equals the new target. Its minimum-cost target is therefore one of its values: call that
//! target the *origin*, and its cost the *base*. Let p(k) be the distance from the origin up to the
//! k-th next value, wrapping around modulo M as often as needed, and call it *breakpoint* k. The
//! breakpoints are sorted, p(0) = 0, and p(k + s) = p(k) + M, which also defines them for negative
//! k. For every integer x,
//!
//! ```text
//! cost(origin + x) = min of  base + s*x - M*k  over all k with p(k) <= x.     (*)
//! ```
//!
//! The largest such k attains the minimum. It is a *step function* of x, with the breakpoints p.
//!
//! # Classes of equal size
//!
//! Let (*) hold for the breakpoints p and q with the same s, and let the sum of the two targets
//! exceed the sum of their origins by x. Then x can be split so as to reach breakpoints i and j if
//! and only if p(i) + q(j) <= x, and the cost is the sum of the bases + s*x - M*(i + j). So the
//! minimum cost of the pair also satisfies (*), with the sum of the origins, the sum of the bases,
//! and the min-plus convolution of the breakpoints:
//!
//! ```text
//! r(k) = min over i of  p(i) + q(k - i).
//! ```
//!
//! These breakpoints are sorted and have the same period. Also r(0) = 0, because the sum of the
//! bases is a lower bound on the cost. By induction, any *group* of classes of size s merges into
//! one step function with s breakpoints per period.
//!
//! # The answer
//!
//! Partition the classes into a left group, and a right group of short classes. If the sum of the
//! left targets is not at a breakpoint, decrementing it saves at least as much as incrementing the
//! right sum costs. So it suffices to try each breakpoint of the left group, and to give the right
//! group the residue that completes a multiple of M.
//!
//! # Example
//!
//! With M = 10, the classes {3, 7}, {2, 9} and {3, 5} have the origins 7, 2 and 5, the bases 4, 3
//! and 2, and p(1) = 6, 7 and 8. The last two merge into a right group with origin 7, base 5 and
//! r(1) = 7. Breakpoint 0 of the left group costs 4 and requires x = 6 on the right, which costs
//! 5 + 12, for a total of 21. Breakpoint 1 costs 6 and requires x = 0, which costs 5, for a total
//! of 11. The answer is 11.

use crate::convolution::convolve_min_plus;

/// A number of increments. With 200,000 values and M <= 10^9, it never exceeds 10^15.
type Cost = i64;

/// Returns the minimum cost of targets whose sum is a multiple of `modulus`.
///
/// # Constraints
///
/// `modulus` <= 10^9, and each class is sorted, is non-empty and has values in `0..modulus`. The
/// first `long_class_count` classes are long. The remaining ones, at least one, are short.
///
/// # Complexity
///
/// O(s min(M, s)) time for each class of s values.
pub fn compute_min_cost(
    classes: impl Iterator<Item = Vec<u32>>,
    long_class_count: usize,
    modulus: u32,
) -> u64 {
    let mut functions = classes.map(|class| StepFunction::new(&class, modulus));
    // The left group is the long classes or, if there are none, the first class.
    let left = functions.by_ref().take(long_class_count.max(1)).reduce(StepFunction::merge);
    let left = left.expect("classes must not be empty");
    let Some(right) = functions.reduce(StepFunction::merge) else {
        return left.compute_cost(0) as u64;
    };
    let breakpoints = left.breakpoints.iter().copied().map(i64::from).enumerate();
    let total_costs =
        breakpoints.map(|(k, x)| left.evaluate_term(k, x) + right.compute_cost(-(left.origin + x)));
    total_costs.min().expect("a group has at least one breakpoint") as u64
}

/// The parameters of (*) for one group.
struct StepFunction {
    modulus: i64,
    origin: i64,
    base: Cost,
    /// p(0) to p(s - 1).
    breakpoints: Vec<i32>,
}

impl StepFunction {
    fn new(class: &[u32], modulus: u32) -> Self {
        let s = class.len();
        let get_value = |k: usize| i64::from(if k < s { class[k] } else { class[k - s] + modulus });
        let modulus = i64::from(modulus);
        // The key is the cost of value k as the target, up to an additive constant.
        let origin_index = (0..s).min_by_key(|&k| s as i64 * get_value(k) - modulus * k as i64);
        let origin_index = origin_index.expect("class must not be empty");
        let origin = get_value(origin_index);
        let breakpoints: Vec<i32> =
            (0..s).map(|k| (get_value(origin_index + k) - origin) as i32).collect();
        // Every other value is incremented to origin + M.
        let base = breakpoints[1..].iter().map(|&x| modulus - i64::from(x)).sum();
        Self { modulus, origin, base, breakpoints }
    }

    fn merge(self, other: Self) -> Self {
        let breakpoints: Vec<i32> =
            convolve_min_plus(&self.breakpoints, &other.breakpoints, self.modulus as i32);
        Self {
            modulus: self.modulus,
            origin: self.origin + other.origin,
            base: self.base + other.base,
            breakpoints,
        }
    }

    /// Returns the minimum cost of targets whose sum is congruent to `sum` modulo M.
    fn compute_cost(&self, sum: i64) -> Cost {
        let x = (sum - self.origin).rem_euclid(self.modulus);
        let k = self.breakpoints.partition_point(|&breakpoint| i64::from(breakpoint) <= x) - 1;
        self.evaluate_term(k, x)
    }

    /// Returns the term of (*) for breakpoint `k`.
    fn evaluate_term(&self, k: usize, x: i64) -> Cost {
        self.base + self.breakpoints.len() as i64 * x - self.modulus * k as i64
    }
}
