//! The engines that prove shortest solutions.
//!
//! | File | Job |
//! |---|---|
//! | `bidirectional`, `layers` | Breadth-first search from both ends, on packed boards |
//! | `table` | The best move of every board, for the smallest sizes |
//! | `idastar` | One iteration of IDA* with linear conflict, on any size |
//! | `blocks`, `lines` | The same iteration at speed, on up to 5x5 |
//! | `fast` | The same iteration on pattern tables |
//! | `state` | Chooses the smallest form of board for a size |

pub(crate) mod bidirectional;
pub(crate) mod blocks;
pub(crate) mod fast;
pub(crate) mod idastar;
pub(crate) mod layers;
mod lines;
pub(crate) mod state;
pub(crate) mod table;
