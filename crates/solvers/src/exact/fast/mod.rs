//! IDA* at speed: the same iteration as [`super::idastar`], with the same first solution, on
//! pattern tables.
//!
//! | File | Job |
//! |---|---|
//! | `search` | One iteration, on all cores, in alphabetical order |
//! | `expand` | The inner loop: a block of nodes at a time, so that cache misses overlap |
//! | `view` | The look-ups of one partition under one symmetry |
//! | `pruning` | The automaton that drops redundant sequences of moves |
//! | `filter` | Keeps a beam inside one iteration, to find its solution sooner |

mod expand;
mod filter;
mod pruning;
mod search;
#[cfg(test)]
mod tests;
mod view;

pub(crate) use search::{Search, new};
