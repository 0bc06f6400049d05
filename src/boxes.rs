//! ABC337 F, "Usual Color Ball Problems": <https://atcoder.jp/contests/abc337/tasks/abc337_f>
//!
//! The first ball of a colour needs an empty box, and so does every K-th ball of that colour after
//! it. The editorial calls these *chance balls*. Each of the first M chance balls takes a box,
//! which determines the final contents of that box: K balls, or all remaining balls of the colour.
//!
//! The answer for a rotation therefore depends only on its *window*: the balls from the front up to
//! the M-th chance ball. Moving the front ball to the back never moves the end of the window
//! backwards, so a sliding window (two pointers) solves all N rotations in O(N) time.

use proconio::input;

use crate::fields::{Int, List};
use crate::line_writer::print_lines;
use crate::stdin::StdinSource;

const MAX_N: u32 = 10_000_000;
const MAX_M: u32 = 1_000_000_000;
const MAX_K: u32 = 1_000_000_000;

/// Reads one problem from stdin and prints its answers.
pub fn main() {
    let mut stdin = StdinSource::open();
    input! {
        from &mut stdin,
        n: with Int("N", 1..=MAX_N),
        box_count: with Int("M", 1..=MAX_M),
        capacity: with Int("K", 1..=MAX_K),
        colours: with List("C", n, 1..=n),
    }
    stdin.expect_eof_after(&format!("C_{n}"));
    print_lines(solve(Problem { box_count, capacity, colours }));
}

/// The colour of a ball, in `1..=N`.
pub type Colour = u32;

/// One problem instance.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    /// M, the number of boxes.
    pub box_count: u32,
    /// K, the maximum number of balls in a box.
    pub capacity: u32,
    /// C, the colours of the N balls from front to back.
    pub colours: Vec<Colour>,
}

/// For each r in `0..N`, yields the number of balls in boxes if the first r balls are first moved
/// to the back.
///
/// # Panics
///
/// Panics unless `colours.len()` is in `1..=10^7`, `box_count` and `capacity` are in `1..=10^9`,
/// and every colour is in `1..=colours.len()`.
///
/// # Complexity
///
/// O(N) time and memory.
///
/// # Example
///
/// ```
/// use abc_solvers::boxes::{Problem, solve};
///
/// let problem = Problem { box_count: 2, capacity: 2, colours: vec![1, 2, 3, 5, 2, 5, 4] };
/// assert_eq!(solve(problem).collect::<Vec<_>>(), [3, 3, 3, 4, 4, 3, 2]);
/// ```
pub fn solve(Problem { box_count, capacity, colours }: Problem) -> impl Iterator<Item = u32> {
    let n = colours.len();
    assert!((1..=MAX_N as usize).contains(&n), "colours.len() must be in 1..={MAX_N}, got {n}");
    assert!((1..=MAX_M).contains(&box_count), "box_count must be in 1..={MAX_M}, got {box_count}");
    assert!((1..=MAX_K).contains(&capacity), "capacity must be in 1..={MAX_K}, got {capacity}");

    let mut window = Window::new(&colours, box_count, capacity);
    let mut end = 0;
    (0..n).map(move |start| {
        // Extend the window until no box is empty or all N balls are boxed. Its length therefore
        // never exceeds N, which is the editorial's bound on r.
        while window.empty_box_count > 0 && window.boxed_ball_count < n {
            window.push(colours[end]);
            end = if end + 1 < n { end + 1 } else { 0 };
        }
        let answer = window.boxed_ball_count;
        // This condition is only an optimization: if all N balls fit, they fit in every rotation.
        if answer < n {
            window.pop(colours[start]);
        }
        answer as u32
    })
}

/// A range of consecutive balls, and the boxes that its chance balls take.
struct Window {
    capacity: u32,
    empty_box_count: u32,
    /// The number of balls in the taken boxes after all N balls are processed. It is the
    /// editorial's sum over colours of min(box count * K, ball count). A `u32` would compile to
    /// slower code on Rust 1.89.
    boxed_ball_count: usize,
    /// Indexed by colour.
    states: Vec<ColourState>,
}

/// The counters for one colour.
#[derive(Default)]
struct ColourState {
    /// The number of balls of this colour outside the window.
    outside_count: u32,
    /// The unused capacity of this colour's boxes, counting only the balls inside the window. A
    /// ball pushed when this is 0 is a chance ball: it increments the editorial's ceil(inside / K).
    free_slots: u32,
}

impl Window {
    /// Returns an empty window over `colours`.
    fn new(colours: &[Colour], box_count: u32, capacity: u32) -> Self {
        let n: usize = colours.len();
        // A release build compiles this to a zeroed allocation, so a page that contains only unused
        // colours never becomes resident. `vec!` would write every element.
        let mut states: Vec<_> = (0..n + 1).map(|_| ColourState::default()).collect();
        for (i, colour) in colours.iter().enumerate() {
            let is_valid: bool = (1..states.len()).contains(&(*colour as usize));
            assert!(is_valid, "colours[{i}] must be in 1..={n}, got {colour}");
            states[*colour as usize].outside_count += 1;
        }
        Self { capacity, empty_box_count: box_count, boxed_ball_count: 0, states }
    }

    fn push(&mut self, colour: Colour) {
        let state = &mut self.states[colour as usize];
        if state.free_slots == 0 {
            state.free_slots = self.capacity;
            self.empty_box_count -= 1;
            self.boxed_ball_count += self.capacity.min(state.outside_count) as usize;
        }
        state.outside_count -= 1;
        state.free_slots -= 1;
    }

    /// The inverse of `push`. Balls of one colour are interchangeable, so it also removes the front
    /// ball.
    fn pop(&mut self, colour: Colour) {
        let state = &mut self.states[colour as usize];
        state.outside_count += 1;
        state.free_slots += 1;
        if state.free_slots == self.capacity {
            state.free_slots = 0;
            self.empty_box_count += 1;
            self.boxed_ball_count -= self.capacity.min(state.outside_count) as usize;
        }
    }
}
