//! Long proofs, on 17 to 25 cells: iterations that take from seconds to days. Nothing here is needed
//! to understand how a 15-puzzle is solved. Each file uses only those below it.
//!
//! | File | Job |
//! |---|---|
//! | `join`, `line`, `split`, `piece` | One proof in pieces, for many machines |
//! | `engine` | The engine that the deepening loop runs. It may skip an iteration. |
//! | `tables` | Gets tables for both ends of the puzzle, and chooses among them |
//! | `plan` | Forecasts an iteration from the start, from the goal and from both, and runs one |
//! | `beam` | Keeps a beam inside an iteration, to find its solution sooner |
//! | `meeting`, `pruner`, `marks` | Two searches that meet in the middle |
//! | `sample`, `zones` | Forecast a tree's size, and share it between those two |
//! | `prefixes` | Names a part of the tree |

mod beam;
mod engine;
mod join;
mod line;
mod marks;
mod meeting;
mod piece;
mod plan;
mod prefixes;
mod pruner;
mod sample;
mod split;
mod tables;
#[cfg(test)]
mod tests;
mod zones;

pub(crate) use engine::LongProof;
pub use join::Proof;
pub(crate) use piece::check;
pub use piece::{Piece, PieceResult, ProofError};
pub(crate) use split::{split, work_on};
