//! IDA* at speed: the same iteration as [`super::idastar`], with the same first solution, on
//! pattern tables. This is what solves a 15-puzzle. Each file uses only those below it.
//!
//! | File | Job |
//! |---|---|
//! | `engine` | Picks the smallest nodes that hold a puzzle |
//! | `fringe` | Iterations that go on from one another, where any shortest solution will do |
//! | `tree` | One iteration: its root, and its first solution or all of them |
//! | `explore` | Walks a tree on all cores, in alphabetical order |
//! | `expand`, `block` | The inner loop: a block of nodes at a time, so that cache misses overlap |
//! | `node`, `view`, `small` | A node, and the look-ups of each partition under its symmetry |
//! | `automaton` | Drops redundant sequences of moves |

mod automaton;
mod block;
mod engine;
mod expand;
mod explore;
mod fringe;
mod node;
mod small;
#[cfg(test)]
mod tests;
mod tree;
mod view;

pub(crate) use automaton::NO_UNDOING;
pub(crate) use block::{BLOCK, Block, Child};
pub(crate) use engine::{LargeTree, engine};
pub(crate) use expand::{Expander, Pruner, WithinBound};
pub(crate) use explore::{NO_HIT, explore};
pub(crate) use node::{GOAL_VIEWS, MAX_SLACK, Node, PATH_MOVES, moves_of};
pub(crate) use tree::{Traversal, Tree};
pub(crate) use view::View;
