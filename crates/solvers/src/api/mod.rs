//! The public calls, one to a file. Each sets up jobs, and leaves the rest to `strategy`.

mod batch;
mod census;
mod compare;
mod hint;
mod levels;
mod mark;
mod options;
mod overestimate;
mod proof;
mod queue;
mod scramble;
mod shuffles;
mod solver;
mod training;
mod verify;
mod walks;

pub use compare::{Comparison, Entrant, Lineup, Mean, Row};
pub use hint::{Choice, Hint};
pub use levels::{Level, LevelPlan, Levels};
pub use mark::{Claim, Grade, Mark, Wasted};
pub use options::Options;
pub use overestimate::Overestimate;
pub use proof::{Piece, PieceResult, Proof, ProofError};
pub use scramble::{Dealer, DistanceError};
pub use solver::{Solver, solve};
pub use verify::{Replay, Verdict};
