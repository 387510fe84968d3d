//! The classic searches, one to a file, written to be read. None of them is tuned.

pub(crate) mod astar;
pub(crate) mod bfs;
pub(crate) mod bidirectional;
pub(crate) mod idastar;
pub(crate) mod state;
pub(crate) mod table;
