//! The input format that both tasks share: N, M and K or L, followed by N values.

use std::fmt;

use abc_solvers::{boxes, modsum};
use itertools::Itertools;

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Input {
    pub m: u32,
    /// K for `boxes`, and L for `modsum`.
    pub k_or_l: u32,
    pub values: Vec<u32>,
}

impl Input {
    pub fn new(m: u32, k_or_l: u32, values: impl Into<Vec<u32>>) -> Self {
        Self { m, k_or_l, values: values.into() }
    }

    /// Parses three integers followed by N integers. It does not validate their ranges.
    pub fn parse(text: &str) -> Option<Self> {
        let numbers: Vec<u32> = text.split_whitespace().map(str::parse).try_collect().ok()?;
        let (&[n, m, k_or_l], values) = numbers.split_first_chunk()?;
        (values.len() == n as usize).then(|| Self::new(m, k_or_l, values))
    }

    pub fn n(&self) -> u32 {
        self.values.len() as u32
    }

    /// Formats the first line, without its newline.
    pub fn format_header(&self) -> String {
        format!("{} {} {}", self.n(), self.m, self.k_or_l)
    }

    pub fn into_boxes(self) -> boxes::Problem {
        boxes::Problem { box_count: self.m, capacity: self.k_or_l, colours: self.values }
    }

    pub fn into_modsum(self) -> modsum::Problem {
        modsum::Problem { modulus: self.m, run_length: self.k_or_l, values: self.values }
    }
}

/// Formats the input exactly as AtCoder does.
impl fmt::Display for Input {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        writeln!(formatter, "{}\n{}", self.format_header(), self.values.iter().format(" "))
    }
}
