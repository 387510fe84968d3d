//! Deals boards: fair shuffles, boards at a proven distance, and a game's levels.
//!
//! | File | Job |
//! |---|---|
//! | `shuffles` | Random solvable boards of any tiles |
//! | `levels` | Boards of rising distance |
//! | `dealer` | Boards at one distance |
//! | `by_distance`, `layers` | List all the boards near the goal, by breadth-first search |
//! | `rejection` | Draws uniformly from boards that are too many to list |
//! | `walks` | Find one board at a time, where that would take too long |
//! | `error` | Why no board was dealt |

mod by_distance;
mod dealer;
mod error;
mod layers;
mod levels;
mod rejection;
mod shuffles;
#[cfg(test)]
mod tests;
mod walks;

pub use dealer::Dealer;
pub use error::DistanceError;
pub use levels::{Level, LevelPlan, Levels};
