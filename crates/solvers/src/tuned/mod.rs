//! IDA* at speed: the same search as [`crate::textbook::idastar`], with the same first solution,
//! on pattern tables.
//!
//! | File | Job |
//! |---|---|
//! | `prover` | Deepens one board's bound, on whatever tables the planner has |
//! | `planner` | Decides when larger tables pay |
//! | `search` | One iteration, on all cores, in alphabetical order |
//! | `sieve` | Keeps a beam inside one iteration, to find its solution sooner |
//! | `expand` | The inner loop: a block of nodes at a time, so that cache misses overlap |
//! | `view` | The look-ups of one partition through one lens |
//! | `pruning` | The automaton that drops redundant sequences of moves |

mod expand;
mod planner;
mod prefetch;
mod prover;
mod pruning;
mod search;
mod sieve;
#[cfg(test)]
mod tests;
mod view;

pub(crate) use planner::Planner;
pub(crate) use prover::Prover;
