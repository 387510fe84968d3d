//! The public calls, one to a file. Each sets up jobs, and leaves the rest to `strategy`.

mod batch;
mod options;
mod queue;
mod scramble;
mod solver;
mod verify;

pub use options::Options;
pub use scramble::{Dealer, DistanceError};
pub use solver::{Solver, solve};
pub use verify::{Replay, Verdict};
