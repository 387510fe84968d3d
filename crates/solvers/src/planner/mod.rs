//! Decides when tables pay, and keeps them from one board to the next.
//!
//! | File | Job |
//! |---|---|
//! | `distances` | The table of every board, up to ten cells |
//! | `sparse` | The search of every board, where few tiles of a large one matter |
//! | `patterns` | Ever larger pattern tables |
//! | `tabled` | What that needs to know of each engine's tables |

mod distances;
mod patterns;
mod sparse;
mod tabled;

use distances::DistanceTables;
pub(crate) use patterns::{Planner, Supply, TableSet, Workload};
use sparse::LatestSearch;

use crate::general::GoalShape;
use crate::patterns::CanonicalGoal;
use crate::runtime::Cache;

/// All the tables that a solver keeps.
pub(crate) struct Tables {
    pub distances: DistanceTables,
    pub patterns: Planner<CanonicalGoal>,
    pub painted: Planner<GoalShape>,
    pub sparse: LatestSearch,
}

impl Tables {
    pub fn new(cache: Option<Cache>) -> Tables {
        let (patterns, painted) = (Planner::new(cache.clone()), Planner::new(cache));
        Tables {
            distances: DistanceTables::default(),
            patterns,
            painted,
            sparse: LatestSearch::default(),
        }
    }
}
