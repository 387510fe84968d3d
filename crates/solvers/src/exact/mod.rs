//! The engines that prove shortest solutions.
//!
//! | File | Job |
//! |---|---|
//! | `bidirectional`, `layers` | Breadth-first search from both ends, on packed boards |
//! | `table` | The best move of every board, for the smallest sizes |
//! | `idastar` | One iteration of IDA* with linear conflict, on any size |
//! | `fast` | The same iteration at speed, on pattern tables |
//! | `state` | Chooses the smallest form of board for a size |

pub(crate) mod bidirectional;
pub(crate) mod fast;
pub(crate) mod idastar;
pub(crate) mod layers;
pub(crate) mod state;
pub(crate) mod table;
