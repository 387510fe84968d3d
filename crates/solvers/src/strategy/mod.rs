//! Policy: which engine runs when, for how long, and which tables are worth having.
//!
//! | File | Job |
//! |---|---|
//! | `bounds` | The lower bound and the best solution. Only it says "optimal". |
//! | `job` | One board's bounds and budget |
//! | `auto`, `named` | Choose the engine by the board's size, or by the request |
//! | `large` | Shares a large board's work between the two bounds |
//! | `deepening` | Runs IDA*'s iterations, one bound after another |
//! | `planner`, `small_tables` | Decide when tables pay, and keep them |

mod auto;
mod bounds;
mod deepening;
mod job;
mod large;
mod named;
mod planner;
mod small_tables;

pub(crate) use deepening::Deepening;
pub(crate) use job::Job;
use planner::Planner;
use small_tables::SmallTables;

use crate::runtime::Cache;

/// The tables that a solver keeps from one board to the next.
pub(crate) struct Tables {
    pub patterns: Planner,
    pub small: SmallTables,
}

impl Tables {
    pub fn new(cache: Option<Cache>) -> Tables {
        Tables { patterns: Planner::new(cache), small: SmallTables::default() }
    }
}
