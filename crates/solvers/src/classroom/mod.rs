//! Searches that only run when a caller names them, written to be read.

pub(crate) mod astar;
pub(crate) mod bfs;
