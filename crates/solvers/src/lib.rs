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

// A module uses only those below it in this list; a test checks that.
pub mod report; // what every front end shows

mod generate; // shuffles, boards at a distance, and levels

mod api; // the public calls

mod strategy; // which engine runs when, and the two bounds

mod proof; // long proofs of 17 to 25 cells

mod planner; // when tables pay

mod tuning; // the constants that those go by

mod classroom; // the textbook's searches

mod exact; // engines that prove shortest solutions

mod general; // engines for pushes, twins and free cells

mod variant; // engines for walls, fixed tiles and costs

mod short; // engines that find short solutions to large boards

mod engine; // what the deepening loop asks of an engine

mod heuristic; // estimates that are never too high

mod patterns; // pattern tables

mod runtime; // clock, threads, memory and cache

mod model; // requests, answers and events

#[cfg(test)]
#[path = "../tests/solvers/boards.rs"]
mod boards;
#[cfg(test)]
#[path = "../tests/solvers/general_oracle.rs"]
mod general_oracle;
#[cfg(test)]
#[path = "../tests/solvers/oracle.rs"]
mod oracle;

pub use api::{
    Choice, Claim, Comparison, Entrant, Figure, Grade, Hint, Lineup, Mark, Options, Overestimate,
    Plan, PlanKeeper, Row, Solver, Split, Wasted, solve,
};
pub use generate::{Dealer, DistanceError, Level, LevelPlan, Levels};
pub use model::{
    Algorithm, Answer, CustomHeuristic, Event, GoalTest, HeuristicKind, Method, MoveOrder,
    OrderError, Request, RequestError, StageAnswer, Stats, Status, Stop, Trace, TraceNode,
    TraceStep,
};
pub use npuzzle_core::*;
pub use proof::{Piece, PieceResult, Proof, ProofError};
pub use runtime::{Cache, CachedTable};
#[cfg(feature = "unstable-training")]
#[doc(hidden)]
pub use short::training;

/// Runs the manual's examples as tests.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/library.md")]
struct Manual;
