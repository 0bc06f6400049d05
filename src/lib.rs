//! Solutions to two AtCoder problems: [`boxes`] (ABC337 F) and [`modsum`] (ABC419 E).
//!
//! Each is one file that contains the key idea, a `main` and a pure `solve`. Beyond AtCoder's
//! constraints, `modsum` delegates to [`step_function`] and [`convolution`].

#![warn(missing_docs)]

pub mod cli;

// cli.rs includes these modules in the submissions, so they must compile on AtCoder's Rust.
#[clippy::msrv = "1.89"]
pub mod boxes;
#[clippy::msrv = "1.89"]
pub mod convolution;
#[clippy::msrv = "1.89"]
mod fields;
#[clippy::msrv = "1.89"]
mod line_writer;
#[clippy::msrv = "1.89"]
pub mod modsum;
#[clippy::msrv = "1.89"]
mod output;
#[clippy::msrv = "1.89"]
mod stdin;
#[clippy::msrv = "1.89"]
pub mod step_function;
