//! Pushes, twins and free cells: the puzzles that the other engines' estimates are wrong for.
//!
//! One idea serves all three. A pattern table is made by painting tiles in a few colours, so that
//! tiles of one colour look alike, and listing the distance of every board that is left. A puzzle
//! with twins or free cells is already such a painted puzzle, so it is simply painted further.
//! Any solution solves the painted puzzle too, so every table gives a lower bound. One push moves
//! the tiles of several tables at once, so the bounds cannot be added: the greatest is taken.
//!
//! | File | Job |
//! |---|---|
//! | `crossings` | An estimate that needs no table, at any size |
//! | `plain` | IDA* on that estimate. Read this first. |
//! | `goal` | Turns and mirrors a goal into a canonical one, so that goals share tables |
//! | `pattern` | Chooses the colours |
//! | `steps` | Small boards and their moves |
//! | `reading`, `index` | Number a pattern's boards |
//! | `table`, `build` | Get and fill one table |
//! | `search`, `view`, `explore`, `worker` | IDA* on the tables: on all cores, a block of boards at a time |
//! | `repeats` | Boards that it has met before |
//! | `engine` | Either search as an engine |
//! | `arrangements` | Lists the solved boards, where they are few |
//! | `sparse`, `sparse_search` | For large boards on which few tiles matter: number them, and search breadth first |
//! | `matching`, `fetch` | For large boards: the nearest solved board, and one tile home at a time |

mod arrangements;
mod build;
mod crossings;
mod engine;
mod explore;
mod fetch;
mod goal;
mod index;
mod matching;
mod pattern;
mod plain;
mod reading;
mod repeats;
mod search;
mod sparse;
mod sparse_search;
mod steps;
mod table;
#[cfg(test)]
mod tests;
mod view;
mod worker;

pub(crate) use arrangements::{count_boards, solved_boards};
pub(crate) use crossings::Crossings;
pub(crate) use engine::GeneralEngine;
pub(crate) use fetch::fetch;
pub(crate) use goal::GoalShape;
pub(crate) use matching::nearest_goal;
pub(crate) use pattern::{Pattern, choices};
pub(crate) use sparse::SparseGoal;
pub(crate) use sparse_search::{SparseEngine, SparseSearch};
pub(crate) use steps::moves_from;
pub(crate) use table::PaintedTable;
