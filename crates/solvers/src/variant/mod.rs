//! Walls, fixed tiles and costs: the puzzles that are played on a graph, and not on a rectangle.
//!
//! | File | Job |
//! |---|---|
//! | `maze` | The puzzle as a graph, with its cells and tiles numbered anew |
//! | `table`, `estimate` | What a few tiles alone cost to bring home, and the sum of such tables |
//! | `search`, `paths` | Dijkstra's algorithm from both ends, and the solutions that it holds |
//! | `engine` | That search as an engine |
//! | `buckets`, `map`, `packed` | Its queue, its store and its boards |
//! | `attempt` | A short solution, room by room |
//! | `beam`, `score` | A beam from each end |
//! | `cycles` | Finishes whatever the beams leave |

mod attempt;
mod beam;
mod buckets;
mod cycles;
mod engine;
mod estimate;
mod map;
mod maze;
mod packed;
mod paths;
mod score;
mod search;
mod table;

pub(crate) use attempt::attempt;
pub(crate) use engine::engine;
pub(crate) use estimate::table_entries;
pub(crate) use maze::reachable;
