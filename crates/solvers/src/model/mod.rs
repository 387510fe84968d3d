//! What is asked and what is answered: plain data that every other module shares.

mod algorithm;
mod answer;
mod conventions;
mod custom;
mod event;
mod finding;
mod request;
mod trace;

pub use algorithm::{Algorithm, HeuristicKind};
pub use answer::{Answer, Method, StageAnswer, Stats, Status, Stop};
pub use conventions::{GoalTest, MoveOrder, OrderError};
pub use custom::CustomHeuristic;
pub use event::Event;
pub(crate) use finding::Finding;
pub use request::{Request, RequestError};
pub use trace::{Trace, TraceNode, TraceStep};

/// The largest board for a table of every arrangement. Twelve cells would need 479 million entries.
pub(crate) const MAX_FULL_TABLE_CELLS: usize = 10;
/// Up to here the answer is always proven shortest.
pub(crate) const MAX_EXACT_CELLS: usize = 16;
/// The largest board that has pattern tables: their index has four bits a cell in 100 bits.
pub(crate) const MAX_PATTERN_CELLS: usize = 25;
