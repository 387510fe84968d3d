//! The public calls, one to a file. Each sets up jobs, and leaves the rest to `strategy`.

mod batch;
mod compare;
mod hint;
mod mark;
mod overestimate;
mod plan;
mod proof;
mod queue;
mod solver;
mod splits;
mod wasted;

pub use compare::{Comparison, Entrant, Figure, Lineup, Row};
pub use hint::{Choice, Hint};
pub use mark::{Claim, Grade, Mark, Wasted};
pub use overestimate::Overestimate;
pub use plan::{Plan, PlanKeeper};
pub use solver::{Options, Solver, solve};
pub use splits::Split;
