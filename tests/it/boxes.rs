//! Compares `boxes` with a simulation of the statement, and with closed-form answers at large N.

use std::iter::repeat_n;
use std::panic::catch_unwind;

use abc_solvers::boxes::{Colour, Problem, solve};
use fastrand::Rng;
use itertools::{Itertools, iproduct};

use crate::asserts::assert_answer;
use crate::cases::load_cases;
use crate::common::input::Input;
use crate::common::oracles::simulate_boxes;
use crate::common::task::Task;
use crate::common::text::format_lines;

fn assert_matches_simulation(problem: Problem) {
    assert_eq!(solve(problem.clone()).collect_vec(), simulate_boxes(&problem), "{problem:?}");
}

#[test]
fn matches_simulation_exhaustively() {
    for n in 1..=5 {
        for colours in repeat_n(1..=n, n as usize).multi_cartesian_product() {
            for (box_count, capacity) in iproduct!(1..=n + 1, 1..=n + 1) {
                assert_matches_simulation(Problem {
                    box_count,
                    capacity,
                    colours: colours.clone(),
                });
            }
        }
    }
}

#[test]
fn matches_simulation_on_random_inputs() {
    let mut rng = Rng::with_seed(337);
    for (_, max_box_count, max_capacity) in iproduct!(0..200, [5, 70], [5, 70, 1_000_000_000]) {
        let n = rng.u32(1..=60);
        let colour_count = rng.u32(1..=n);
        assert_matches_simulation(Problem {
            box_count: rng.u32(1..=max_box_count),
            capacity: rng.u32(1..=max_capacity),
            colours: (0..n).map(|_| rng.u32(1..=colour_count)).collect(),
        });
    }
}

#[test]
fn random_case_files_match_simulation() {
    let names = ["random-few-boxes", "random-many-boxes", "random-runs", "random-skewed"];
    for (input, expected) in load_cases(Task::Boxes, &names) {
        assert_eq!(format_lines(simulate_boxes(&input.into_boxes())), expected);
    }
}

const ATCODER_MAX_N: u32 = Task::Boxes.atcoder_max_n();

/// Asserts that the binary prints `get_answer(rotation)` for each rotation.
fn assert_answers(
    box_count: u32,
    capacity: u32,
    colours: &[Colour],
    get_answer: impl Fn(u32) -> u32,
) {
    let output = Task::Boxes
        .to_program()
        .run_with_pipe(Input::new(box_count, capacity, colours).to_string());
    assert_answer(output, &format_lines((0..colours.len() as u32).map(get_answer)));
}

#[test]
fn distinct_colours_put_one_ball_in_each_box() {
    let colours = (1..=ATCODER_MAX_N).rev().collect_vec();
    assert_answers(123_456, ATCODER_MAX_N, &colours, |_| 123_456);
    assert_answers(ATCODER_MAX_N, 1, &colours, |_| ATCODER_MAX_N);
}

#[test]
fn single_colour_fills_boxes_up_to_total_capacity() {
    let colours = vec![ATCODER_MAX_N; ATCODER_MAX_N as usize];
    assert_answers(300, 500, &colours, |_| 150_000);
    assert_answers(ATCODER_MAX_N, ATCODER_MAX_N, &colours, |_| ATCODER_MAX_N);
    assert_answers(1_000_000_000, 1_000_000_000, &colours, |_| ATCODER_MAX_N);
}

#[test]
fn single_large_box_holds_all_balls_of_front_colour() {
    // Colour c has c balls, so the answers are every number from 1 to 631.
    let colours = (1..=631).flat_map(|colour| repeat_n(colour, colour as usize)).collect_vec();
    assert_answers(1, ATCODER_MAX_N, &colours, |rotation| colours[rotation as usize]);
}

#[test]
fn solves_max_n() {
    let n = 10_000_000;
    let output = Task::Boxes.to_program().run_with_pipe(format!("{n} 1 {n}\n{}", "1 ".repeat(n)));
    assert_answer(output, &"10000000\n".repeat(n));
}

#[test]
fn invalid_arguments_panic() {
    for (box_count, capacity, colours, message) in [
        (1, 1, vec![], "colours.len() must be in 1..=10000000, got 0"),
        (1, 1, vec![1; 10_000_001], "colours.len() must be in 1..=10000000, got 10000001"),
        (0, 1, vec![1], "box_count must be in 1..=1000000000, got 0"),
        (1_000_000_001, 1, vec![1], "box_count must be in 1..=1000000000, got 1000000001"),
        (1, 0, vec![1], "capacity must be in 1..=1000000000, got 0"),
        (1, 1_000_000_001, vec![1], "capacity must be in 1..=1000000000, got 1000000001"),
        (1, 1, vec![1, 0], "colours[1] must be in 1..=2, got 0"),
        (1, 1, vec![1, 3], "colours[1] must be in 1..=2, got 3"),
    ] {
        let panic = catch_unwind(|| drop(solve(Problem { box_count, capacity, colours })));
        assert_eq!(panic.unwrap_err().downcast_ref::<String>().unwrap(), message);
    }
}
