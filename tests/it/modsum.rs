//! Compares `modsum` with brute-force searches and the naive DP, and with closed-form answers at
//! large sizes.

mod convolution;

use std::iter::repeat_n;
use std::ops::RangeInclusive;
use std::panic::catch_unwind;

use abc_solvers::modsum::{Problem, solve};
use fastrand::Rng;
use itertools::{Itertools, iproduct};

use crate::asserts::assert_answer;
use crate::cases::load_cases;
use crate::common::input::Input;
use crate::common::oracles::{compute_class_cost, solve_modsum_naive_dp};
use crate::common::task::Task;

const MAX_N: u32 = 200_000;
const MAX_M: u32 = 1_000_000_000;

/// Tries every increment count in `0..modulus` for every element.
fn solve_by_brute_force(Problem { modulus, run_length, values }: &Problem) -> u64 {
    let is_valid = |increments: &Vec<u32>| {
        let incremented =
            values.iter().zip(increments).map(|(value, count)| value + count).collect_vec();
        incremented
            .windows(*run_length as usize)
            .all(|subarray| subarray.iter().sum::<u32>() % modulus == 0)
    };
    let choices = repeat_n(0..*modulus, values.len()).multi_cartesian_product();
    choices.filter(is_valid).map(|increments| increments.iter().sum::<u32>()).min().unwrap().into()
}

/// For each choice of a free class, tries every existing value as the target of each other class.
/// The target of the free class completes the sum to a multiple of M.
fn solve_by_existing_targets(problem: &Problem) -> u64 {
    let (modulus, class_count) = (u64::from(problem.modulus), problem.run_length as usize);
    let get_existing_values = |class_index: usize| {
        problem.values[class_index..].iter().step_by(class_count).map(|&a| a.into())
    };
    let compute_total_cost = |free_class: usize, mut targets: Vec<u64>| -> u64 {
        targets.insert(free_class, (modulus - targets.iter().sum::<u64>() % modulus) % modulus);
        (0..class_count).map(|index| compute_class_cost(problem, index, targets[index])).sum()
    };
    let total_costs = (0..class_count).flat_map(|free_class| {
        let other_classes = (0..class_count).filter(move |&class_index| class_index != free_class);
        let choices = other_classes.map(get_existing_values).multi_cartesian_product();
        choices.map(move |targets| compute_total_cost(free_class, targets))
    });
    total_costs.min().unwrap()
}

#[derive(Clone, Copy)]
enum Distribution {
    Uniform,
    /// Most values are 0 or M - 1.
    Boundary,
    FourResidues,
}

fn generate_problem(rng: &mut Rng, n: u32, modulus: u32, run_length: u32) -> Problem {
    let distributions = [Distribution::Uniform, Distribution::Boundary, Distribution::FourResidues];
    let distribution = rng.choice(distributions).unwrap();
    let sample_value = |_| match distribution {
        Distribution::Uniform => rng.u32(..modulus),
        Distribution::Boundary => [0, modulus - 1, rng.u32(..modulus)][rng.usize(..3)],
        Distribution::FourResidues => modulus / 4 * rng.u32(..4),
    };
    Problem { modulus, run_length, values: (0..n).map(sample_value).collect() }
}

/// Generates `count` seeded problems with N in `lengths` and M in `moduli`. Half have L <= 7.
fn generate_problems(
    count: usize,
    lengths: RangeInclusive<u32>,
    moduli: RangeInclusive<u32>,
) -> impl Iterator<Item = Problem> {
    let mut rng = Rng::with_seed(419);
    (0..count).map(move |index| {
        let (n, modulus) = (rng.u32(lengths.clone()), rng.u32(moduli.clone()));
        let run_length = rng.u32(1..=if index % 2 == 0 { n.min(7) } else { n });
        generate_problem(&mut rng, n, modulus, run_length)
    })
}

/// Checks `problem`, and then a copy whose modulus and values are scaled up to the maximum M. That
/// scales `answer` by the same factor, and sends even a tiny problem to `step_function`.
fn assert_solved(problem: &Problem, answer: u64) {
    for factor in [1, MAX_M / problem.modulus] {
        let Problem { modulus, run_length, values } = problem.clone();
        let (n, prefix) = (values.len(), &problem.values[..values.len().min(20)]);
        let values = values.into_iter().map(|value| value * factor).collect();
        assert_eq!(
            solve(&Problem { modulus: modulus * factor, run_length, values }),
            answer * u64::from(factor),
            "N = {n}, M = {modulus}, L = {run_length}, A starts with {prefix:?}, factor {factor}"
        );
    }
}

#[test]
fn matches_brute_force_exhaustively() {
    for (n, modulus) in iproduct!(1..=8, 1..=8u32).filter(|&(n, modulus)| modulus.pow(n) <= 1024) {
        for values in repeat_n(0..modulus, n as usize).multi_cartesian_product() {
            for run_length in 1..=n {
                let problem = Problem { modulus, run_length, values: values.clone() };
                assert_solved(&problem, solve_by_brute_force(&problem));
            }
        }
    }
}

#[test]
fn matches_brute_force_on_random_inputs() {
    for problem in generate_problems(200, 1..=6, 1..=7) {
        let answer = solve_by_brute_force(&problem);
        assert_solved(&problem, answer);
        assert_eq!(solve_modsum_naive_dp(&problem), answer, "the naive DP is wrong on {problem:?}");
    }
}

#[test]
fn matches_naive_dp_around_atcoder_constraints() {
    let within_constraints = generate_problems(300, 1..=120, 1..=60);
    let near_boundary =
        generate_problems(100, 490..=510, 1..=20).chain(generate_problems(20, 1..=30, 495..=505));
    for problem in within_constraints.chain(near_boundary) {
        assert_solved(&problem, solve_modsum_naive_dp(&problem));
    }
}

#[test]
fn matches_naive_dp_on_large_inputs() {
    let mut rng = Rng::with_seed(419);
    let max_n_sizes = [1, 2, 3, 4, 7, 1000, 66_667, 199_999, MAX_N].map(|l| (MAX_N, 7, l));
    let large_m_sizes = [3, 4, 5].map(|l| (7001, 1500, l));
    for (n, modulus, run_length) in max_n_sizes.into_iter().chain(large_m_sizes) {
        let values = (0..n).map(|_| rng.u32(..modulus)).collect();
        let problem = Problem { modulus, run_length, values };
        assert_solved(&problem, solve_modsum_naive_dp(&problem));
    }
}

#[test]
fn matches_existing_target_search_at_max_m() {
    for problem in generate_problems(300, 1..=16, MAX_M - 10..=MAX_M) {
        assert_solved(&problem, solve_by_existing_targets(&problem));
    }
}

#[test]
fn random_case_files_match_naive_dp() {
    let names =
        ["random-classes-of-one-and-two", "random-largest", "random-medium-l", "random-small-l"];
    for (input, expected) in load_cases(Task::Modsum, &names) {
        assert_eq!(format!("{}\n", solve_modsum_naive_dp(&input.into_modsum())), expected);
    }
}

#[test]
fn solves_example_in_step_function_proof() {
    assert_solved(&Problem { modulus: 10, run_length: 3, values: vec![3, 2, 3, 7, 9, 5] }, 11);
}

fn assert_prints(modulus: u32, run_length: u32, values: &[u32], answer: u64) {
    let output = Task::Modsum
        .to_program()
        .run_with_pipe(Input::new(modulus, run_length, values).to_string());
    assert_answer(output, &format!("{answer}\n"));
}

#[test]
fn solves_atcoder_max_sizes() {
    let ascending = (0..500).collect_vec();
    // Every element must reach 0 modulo M, which costs 499 + 498 + ... + 1.
    assert_prints(500, 1, &ascending, 124_750);
    // The only subarray has the sum 124,750, which is 250 less than a multiple of M.
    assert_prints(500, 500, &ascending, 250);
    // Each class {a, a + 250} costs 250 with the target a or a + 250. The sum of the targets is
    // then 125 or 375 modulo 500, and each of the remaining 125 increments of a target costs 2.
    assert_prints(500, 250, &ascending, 250 * 250 + 250);
}

#[test]
fn solves_package_max_sizes() {
    let (n, m) = (u64::from(MAX_N), u64::from(MAX_M));
    // The maximum answer: every element needs M - 1 increments.
    assert_prints(MAX_M, 1, &[1; MAX_N as usize], n * (m - 1));
    // The only subarray has the sum N·M - N.
    assert_prints(MAX_M, MAX_N, &[MAX_M - 1; MAX_N as usize], n);
    // Each of the 4 classes contains the 50,000 multiples of 20,000. Each multiple, including 0, is
    // a minimum-cost target, and costs 20,000·(0 + 1 + ... + 49,999).
    let equally_spaced = (0..MAX_N).map(|index| index / 4 * 20_000).collect_vec();
    assert_prints(MAX_M, 4, &equally_spaced, 4 * 20_000 * (49_999 * 50_000 / 2));
}

#[test]
fn invalid_arguments_panic() {
    for (modulus, run_length, values, message) in [
        (5, 1, vec![], "values.len() must be in 1..=200000, got 0"),
        (5, 1, vec![0; 200_001], "values.len() must be in 1..=200000, got 200001"),
        (0, 1, vec![0], "modulus must be in 1..=1000000000, got 0"),
        (1_000_000_001, 1, vec![0], "modulus must be in 1..=1000000000, got 1000000001"),
        (5, 0, vec![0], "run_length must be in 1..=1, got 0"),
        (5, 2, vec![0], "run_length must be in 1..=1, got 2"),
        (5, 1, vec![0, 5], "values[1] must be in 0..5, got 5"),
    ] {
        let panic = catch_unwind(|| solve(&Problem { modulus, run_length, values }));
        assert_eq!(panic.unwrap_err().downcast_ref::<String>().unwrap(), message);
    }
}
