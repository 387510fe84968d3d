//! Short solutions for boards too large to solve exactly. Nothing here proves anything.
//!
//! | File | Job |
//! |---|---|
//! | `attempt` | Runs the methods below, in turn, within an effort |
//! | `beam`, with `expand`, `select`, `history` and `frame` | Beam search: the best method, and the dearest |
//! | `terms`, `weights`, `score` | The learned score that guides it |
//! | `flow`, with `terrain` | A cheaper beam, that brings the tiles of a huge board near home |
//! | `patches` | Takes the beam back to the groups of tiles that those leave |
//! | `cycles` | Sorts the last few tiles |
//! | `peel` | Finishes one outer line after another: wasteful, but quick and sure |
//! | `rematch` | Gives twins the homes that the score likes best |
//! | `board`, `repeats` | What they share |
//!
//! All scores are integers and all work is counted in nodes, so an effort gives the same answer on
//! any machine and any number of threads.

mod attempt;
mod beam;
mod board;
mod cycles;
mod expand;
mod flow;
mod frame;
mod history;
mod patches;
mod peel;
mod rematch;
mod repeats;
mod score;
mod select;
mod terms;
mod terrain;
#[cfg(test)]
mod tests;
#[cfg(feature = "unstable-training")]
pub mod training;
mod weights;

pub(crate) use attempt::{Attempt, filtered};
pub(crate) use expand::MoveFilter;
pub(crate) use rematch::rematch;
pub(crate) use select::CHUNK;
