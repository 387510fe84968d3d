//! Policy: which engine runs when, for how long, and which tables are worth having.
//!
//! | File | Job |
//! |---|---|
//! | `bounds` | The lower bound and the best solution. Only it says "optimal". |
//! | `job` | One board's bounds and budget |
//! | `rules` | Facts about a puzzle that several of these files go by |
//! | `auto`, `named` | Choose the engine by the board's size, or by the request |
//! | `large` | Shares a large board's work between the two bounds |
//! | `deepening` | Runs IDA*'s iterations, one bound after another |
//! | `general` | The same for pushes, twins and free cells |
//! | `general_large` | What a large board with those needs before the beam can take it |
//! | `long_proof`, `route`, `ends` | Choose each long iteration's ends and tables, by forecasts |
//! | `pieces` | Cuts a proof into pieces, and searches one |
//! | `few_goals` | Makes a puzzle with few solved boards into ordinary ones |
//! | `prover` | Chooses among `deepening`, `general` and `few_goals` |
//! | `planner`, `tabled`, `small_tables` | Decide when tables pay, and keep them |
//! | `distance` | How far a board is, and whether it is within so many moves |

mod auto;
mod bounds;
mod deepening;
mod distance;
mod ends;
mod few_goals;
mod general;
mod general_large;
mod job;
mod large;
mod long_proof;
mod named;
mod pieces;
mod planner;
mod prover;
mod route;
mod rules;
mod small_tables;
mod tabled;

use deepening::Deepening;
pub(crate) use distance::Distances;
pub(crate) use job::Job;
use planner::Planner;
use prover::Prover;
pub(crate) use rules::{is_always_proven, is_general, lengths_go_in_twos, takes_every_core};
use small_tables::SmallTables;

use npuzzle_core::{Metric, Puzzle};

use crate::general::GoalShape;
use crate::model::Stop;
use crate::patterns::CanonicalGoal;
use crate::runtime::{Cache, Limits};

/// The tables that a solver keeps from one board to the next.
pub(crate) struct Tables {
    patterns: Planner<CanonicalGoal>,
    general: Planner<GoalShape>,
    pub small: SmallTables,
}

impl Tables {
    pub fn new(cache: Option<Cache>) -> Tables {
        let (patterns, general) = (Planner::new(cache.clone()), Planner::new(cache));
        Tables { patterns, general, small: SmallTables::default() }
    }

    /// Puts in the cache the tables that puzzles with this one's goal, of up to 25 cells, may want.
    pub fn fill_cache(&self, puzzle: &Puzzle, metric: Metric, limits: Limits) -> Result<(), Stop> {
        let job = Job::new(puzzle, self, limits).in_metric(metric);
        let goals = if job.is_general() { job.few_goals() } else { Some(vec![puzzle.clone()]) };
        let Some(goals) = goals else {
            let (shape, symmetries) = GoalShape::of(puzzle, metric);
            return self.general.fill_cache(shape, symmetries, limits);
        };
        let mut done = Vec::new();
        for (canonical, symmetries) in goals.iter().map(|aimed| CanonicalGoal::of(aimed.goal())) {
            if !done.contains(&canonical) {
                self.patterns.fill_cache(canonical, symmetries.len(), limits)?;
                self.patterns.cache_tilings(canonical, limits)?;
                done.push(canonical);
            }
        }
        Ok(())
    }
}
