//! Solves sliding-tile puzzles: by a proven shortest path up to 16 cells, and by a short one with
//! a proven lower bound up to 100x100. There is no algorithm to choose.
//!
//! ```
//! use npuzzle_solvers::{Goal, Notation, Puzzle, Scrambler, solve};
//!
//! let pasted = Puzzle::new("2 3 4/1 5 x/7 6 8".parse()?, &Goal::BlankLast)?;
//! assert!(pasted.check().solvable);
//! assert_eq!(solve(&pasted).length(), Some(19));
//!
//! let shuffled = Scrambler::new("3x3".parse()?, &Goal::BlankLast, 7)?.next().unwrap();
//! let moves = solve(&shuffled).moves.unwrap();
//! println!("{}: slide {}", shuffled.start(), Notation::Numbers.write(shuffled.start(), &moves));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`solve`] is the whole interface for one board. A [`Solver`] adds limits, cancellation, progress
//! and batches, and keeps its tables from one board to the next. Everything in `npuzzle-core` is
//! exported here too.

mod answer;
mod auto;
mod batch;
mod distance;
mod heuristic;
mod job;
mod large;
mod options;
mod patterns;
mod resources;
mod schedule;
mod small_tables;
mod solver;
mod textbook;
mod tuned;
mod verify;

#[cfg(test)]
#[path = "../tests/solvers/boards.rs"]
mod boards;
#[cfg(test)]
#[path = "../tests/solvers/oracle.rs"]
mod oracle;

pub use answer::{Answer, Event, Method, Stats, Status, Stop};
pub use distance::{Dealer, DistanceError};
#[cfg(feature = "unstable-training")]
#[doc(hidden)]
pub use large::training;
pub use npuzzle_core::*;
pub use options::{Algorithm, HeuristicKind, Options};
pub use patterns::{Cache, CachedTable};
pub use solver::{Solver, solve};
pub use verify::{Replay, Verdict};

/// Runs the manual's examples as tests.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/library.md")]
struct Manual;
