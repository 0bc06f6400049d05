//! The min-plus convolution that merges two step functions.
//!
//! A step function p has s sorted *breakpoints*, starting at p(0) = 0, and is extended by
//! p(k + s) = p(k) + M. The min-plus convolution of p and q is
//!
//! ```text
//! r(k) = min over 0 <= i < s of  p(i) + q(k - i).
//! ```
//!
//! Call each sum a *candidate* for r(k), and the candidates with the same i a *row*. The worst case
//! evaluates all s^2 candidates. However, r is computed one *block* of consecutive breakpoints at a
//! time, and most rows can be pruned for most blocks.
//!
//! # Pruning a row
//!
//! The *excess* of breakpoint k is s*p(k) - M*k: s times its offset from uniform spacing. It has
//! period s, and the excess of a candidate is the excess of p(i) plus the excess of q(k - i).
//!
//! - The *upper bound* of a block is the maximum excess with which a candidate can still decrease
//!   one of the block's breakpoints.
//! - The *lower bound* of a row is at most the excess of each q(k - i) that it uses in the block.
//!
//! If the excess of p(i) plus the lower bound exceeds the upper bound, row i decreases nothing in
//! the block, and is pruned. The lower bounds are often tight, because the excess decreases by at
//! most M per breakpoint, although it can increase by more.

use std::array;

/// The slices of q that start in the same segment of this many breakpoints share a lower bound.
const SEGMENT_LEN: usize = 32;
/// The number of rows per pass over a block. Unrolling saves a load and a store for each row.
const UNROLL_ROWS: usize = 6;

/// Returns r(0) to r(s - 1).
///
/// # Constraints
///
/// `p` and `q` contain the first s breakpoints of two step functions, and `modulus` <= 10^9. Every
/// excess must be non-negative, which holds if each function starts at its minimum-cost target.
/// Debug builds assert that.
pub fn convolve_min_plus(p: &[i32], q: &[i32], modulus: i32) -> Vec<i32> {
    // The convolution is commutative. q should have the smaller sum: r is initialized to q, so the
    // upper bounds then start smaller and more rows are pruned.
    let compute_sum = |breakpoints: &[i32]| breakpoints.iter().copied().map(i64::from).sum::<i64>();
    if compute_sum(p) < compute_sum(q) {
        return convolve_min_plus(q, p, modulus);
    }
    let s = p.len();
    let period = Period { s, modulus };
    if cfg!(debug_assertions) {
        for k in 0..s {
            let excess: i64 = period.compute_excess(k, p[k].min(q[k]));
            assert!(excess >= 0, "the excess of breakpoint {k} must be at least 0, got {excess}");
        }
    }

    // Row 0 is q itself.
    let mut r: Vec<_> = q.iter().copied().map(FloatBits::new).collect();
    let rows = select_candidate_rows(p, period.compute_upper_bound(0, &r), period);
    if rows.is_empty() {
        // Unlike `q.to_vec()`, this reuses the allocation of r.
        return r.into_iter().map(FloatBits::get).collect();
    }

    // A batch is the rows between two updates of the upper bound. Larger blocks and batches spend
    // less time on the bounds, but make them looser.
    let block_len = (5 * s.isqrt()).next_multiple_of(SEGMENT_LEN);
    let batch_len = (2 * s.isqrt()).next_multiple_of(UNROLL_ROWS);
    // With two periods of q, row i is one slice: p(i) + q(k - i) = p(i) - M + q(s + k - i).
    let extended_q: Vec<_> = q.iter().copied().chain(q.iter().map(|x| x + modulus)).collect();
    let lower_bounds = compute_lower_bounds(&extended_q, block_len, period);

    for (start, block) in (0..).step_by(block_len).zip(r.chunks_mut(block_len)) {
        let get_slice_start = |row: &Row| s + start - row.i;
        let get_lower_bound = |row: &Row| lower_bounds[get_slice_start(row) / SEGMENT_LEN];
        let mut remaining_rows = rows.iter();
        while remaining_rows.len() > 0 {
            let upper_bound = period.compute_upper_bound(start, block);
            let batch = remaining_rows
                .by_ref()
                .filter(|row| row.excess + get_lower_bound(row) <= upper_bound)
                .take(batch_len)
                .map(|row| (p[row.i] - modulus, &extended_q[get_slice_start(row)..]));
            relax_block(block, batch.collect());
        }
    }
    r.into_iter().map(FloatBits::get).collect()
}

/// The parameters of p(k + s) = p(k) + M.
#[derive(Clone, Copy)]
struct Period {
    s: usize,
    modulus: i32,
}

impl Period {
    fn compute_excess(self, k: usize, breakpoint: i32) -> i64 {
        self.s as i64 * i64::from(breakpoint) - i64::from(self.modulus) * k as i64
    }

    /// Returns the upper bound of `block`, whose first breakpoint is r(`start`).
    fn compute_upper_bound(self, start: usize, block: &[FloatBits]) -> i64 {
        // To decrease a breakpoint, a candidate must be at most that breakpoint minus 1.
        let bounds = (start..).zip(block).map(|(k, x)| self.compute_excess(k, x.get() - 1));
        bounds.fold(i64::MIN, i64::max)
    }
}

/// The candidates p(i) + q(k - i) for every k.
struct Row {
    i: usize,
    /// The excess of p(i).
    excess: i64,
}

/// Returns the rows after row 0 that may decrease a breakpoint. `upper_bound` is for all of r.
fn select_candidate_rows(p: &[i32], upper_bound: i64, period: Period) -> Vec<Row> {
    let mut rows: Vec<_> = (1..p.len())
        // If p(i + 1) = p(i), row i + 1 dominates row i, because q is sorted.
        .filter(|&i| p[i] < *p.get(i + 1).unwrap_or(&period.modulus))
        .map(|i| Row { i, excess: period.compute_excess(i, p[i]) })
        .filter(|row| row.excess <= upper_bound)
        .collect();
    // Rows with a small excess tighten the upper bound most, so they are evaluated first.
    rows.sort_unstable_by_key(|row| row.excess);
    rows
}

/// For each segment of `breakpoints`, returns a lower bound on the excess in any slice of length
/// `block_len` that starts in that segment.
fn compute_lower_bounds(breakpoints: &[i32], block_len: usize, period: Period) -> Vec<i64> {
    let compute_segment_min = |start: usize| {
        let indices = (start..breakpoints.len()).take(SEGMENT_LEN);
        indices.map(|k| period.compute_excess(k, breakpoints[k])).min()
    };
    let minima: Vec<_> =
        (0..breakpoints.len()).step_by(SEGMENT_LEN).filter_map(compute_segment_min).collect();

    // A slice that starts in the middle of a segment overlaps one additional segment.
    let overlap_count = block_len / SEGMENT_LEN + 1;
    (0..minima.len())
        .filter_map(|start| minima[start..].iter().take(overlap_count).copied().min())
        .collect()
}

/// Sets each breakpoint in `block` to the minimum of itself and its candidates in `rows`. Each row
/// is an offset and a slice, and its candidate for `block[k]` is `offset + slice[k]`.
fn relax_block(block: &mut [FloatBits], rows: Vec<(i32, &[i32])>) {
    for chunk in rows.chunks(UNROLL_ROWS) {
        // A partial chunk is padded with copies of its last row.
        let chunk: [_; UNROLL_ROWS] = array::from_fn(|index| {
            let (offset, slice) = chunk[index.min(chunk.len() - 1)];
            (offset, &slice[..block.len()])
        });
        for k in 0..block.len() {
            let candidates = chunk.iter().map(|(offset, slice)| FloatBits::new(offset + slice[k]));
            block[k] = candidates.fold(block[k], FloatBits::min);
        }
    }
}

/// The bits of a candidate, reinterpreted as a float. That halves the time on the default x86-64
/// target, which has a SIMD minimum instruction for `f32` but not for `i32`. A candidate is at most
/// 2M, and is non-negative because every excess is. Such bit patterns are finite floats, and have
/// the same order as the integers.
#[derive(Clone, Copy)]
struct FloatBits(f32);

impl FloatBits {
    fn new(candidate: i32) -> Self {
        Self(f32::from_bits(candidate as u32))
    }

    fn get(self) -> i32 {
        self.0.to_bits() as i32
    }

    /// `f32::min` would need extra instructions to handle NaN.
    fn min(self, other: Self) -> Self {
        Self(if self.0 < other.0 { self.0 } else { other.0 })
    }
}
