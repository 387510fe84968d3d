//! IDA* at speed: the same iteration as [`super::idastar`], with the same first solution, on
//! pattern tables.
//!
//! | File | Job |
//! |---|---|
//! | `search`, `meet` | One iteration, from one end or from both |
//! | `tree`, `explore` | An iteration's tree, and its walk on all cores in alphabetical order |
//! | `expand` | The inner loop: a block of nodes at a time, so that cache misses overlap |
//! | `node`, `view` | A node, and the look-ups of each partition under its symmetry |
//! | `pruning` | The automaton that drops redundant sequences of moves |
//! | `border`, `reached` | How the sweeps from two ends share the work, and what one tells the other |
//! | `sample` | Forecasts a tree's size |
//! | `prefixes` | Names a stretch of the tree, for a piece of a proof |
//! | `filter` | Keeps a beam inside one iteration, to find its solution sooner |

mod border;
mod expand;
mod explore;
mod filter;
mod meet;
mod node;
mod prefixes;
mod pruning;
mod reached;
mod sample;
mod search;
#[cfg(test)]
mod tests;
mod tree;
mod view;

pub(crate) use border::Border;
pub(crate) use meet::{MEETING_GROUPS, Meeting, Split};
pub(crate) use prefixes::{Prefix, Stretch};
pub(crate) use sample::Sampling;
pub(crate) use search::{Search, new};
pub(crate) use view::View;
