//! Naive solutions that share no code with `src`. The `boxes` oracle simulates the statement. The
//! `modsum` oracle is the naive DP. That DP relies on the same residue classes as `src`, so the
//! tests check it in turn against a brute-force search over all increments.

use abc_solvers::boxes::{self, Colour};
use abc_solvers::modsum;
use itertools::Itertools;

/// Simulates each rotation independently, in O(N²) time.
pub fn simulate_boxes(problem: &boxes::Problem) -> Vec<u32> {
    (0..problem.colours.len()).map(|rotation| simulate_rotation(problem, rotation)).collect()
}

/// Moves the first `rotation` balls to the back, processes the balls one by one, and returns the
/// number of balls in boxes.
pub fn simulate_rotation(problem: &boxes::Problem, rotation: usize) -> u32 {
    let mut balls: Vec<Colour> = problem.colours.clone();
    balls.rotate_left(rotation);
    let mut empty_box_count: u32 = problem.box_count;
    // The ball count of each non-empty box, by colour. Only a colour's last box can be non-full.
    let mut boxes_by_colour: Vec<Vec<u32>> = vec![vec![]; balls.len() + 1];
    for colour in balls {
        let boxes: &mut Vec<u32> = &mut boxes_by_colour[colour as usize];
        if let Some(ball_count) = boxes.last_mut()
            && *ball_count < problem.capacity
        {
            *ball_count += 1;
        } else if empty_box_count > 0 {
            empty_box_count -= 1;
            boxes.push(1);
        }
    }
    boxes_by_colour.iter().flatten().sum()
}

/// Returns the number of increments that makes the elements at `class_index`, `class_index + L`
/// and so on congruent to `target`.
pub fn compute_class_cost(problem: &modsum::Problem, class_index: usize, target: u64) -> u64 {
    let modulus = u64::from(problem.modulus);
    let class = problem.values[class_index..].iter().step_by(problem.run_length as usize);
    class.map(|&value| (target + modulus - u64::from(value)) % modulus).sum()
}

/// Runs the O(LM²) DP, which tries every target for every class.
pub fn solve_modsum_naive_dp(problem: &modsum::Problem) -> u64 {
    let m = problem.modulus as usize;
    let compute_costs = |class_index: usize| {
        (0..m as u64).map(|target| compute_class_cost(problem, class_index, target)).collect_vec()
    };
    let add_class = |dp: Vec<u64>, costs: Vec<u64>| {
        let compute_min_cost =
            |sum: usize| (0..m).map(|target| costs[target] + dp[(sum + m - target) % m]).min();
        (0..m).map(|sum| compute_min_cost(sum).unwrap()).collect()
    };
    (0..problem.run_length as usize).map(compute_costs).reduce(add_class).unwrap()[0]
}
