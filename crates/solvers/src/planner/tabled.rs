//! What the planner needs to know of each engine's tables.

use std::sync::Arc;

use crate::general::{self, GoalShape, PaintedTable};
use crate::model::Stop;
use crate::patterns::{self, BuildCost, CanonicalGoal, PatternTable};
use crate::runtime::{Cache, Limits};

/// Some partitions, and about how many times less work a search is with their tables than with none.
/// The values of a partition's tables are added, and the greatest sum is the estimate.
pub(super) type Choice<P> = (Vec<Vec<P>>, f64);
type Cost<P, T> = fn(&[P], &[Arc<T>], Option<&Cache>) -> BuildCost;
type Obtain<P, T> = fn(&[P], &[Arc<T>], Option<&Cache>, Limits) -> Result<Vec<Arc<T>>, Stop>;

/// A goal, reduced so that all the puzzles which can share tables have the same one.
pub(crate) trait TabledGoal: Copy + PartialEq {
    /// What tells one table from another.
    type Pattern: Copy + PartialEq;
    type Table;

    /// The sets of tables that may serve a goal with so many symmetries.
    const CHOICES: fn(Self, usize) -> Vec<Choice<Self::Pattern>>;
    /// What it would take to get the tables of some patterns, beside some that are held already.
    const COST: Cost<Self::Pattern, Self::Table>;
    /// Gets them, in the order of the patterns.
    const OBTAIN: Obtain<Self::Pattern, Self::Table>;
}

impl TabledGoal for CanonicalGoal {
    type Pattern = patterns::Pattern;
    type Table = PatternTable;

    const CHOICES: fn(Self, usize) -> Vec<Choice<Self::Pattern>> = patterns::choices;
    const COST: Cost<Self::Pattern, PatternTable> = BuildCost::new;
    const OBTAIN: Obtain<Self::Pattern, PatternTable> = patterns::obtain;
}

impl TabledGoal for GoalShape {
    type Pattern = general::Pattern;
    type Table = PaintedTable;

    /// These tables do not add, so each is a partition by itself.
    const CHOICES: fn(Self, usize) -> Vec<Choice<Self::Pattern>> = |goal, symmetries| {
        let alone = |set: Vec<_>| set.into_iter().map(|pattern| vec![pattern]).collect();
        let choices = general::choices(&goal, symmetries).into_iter();
        choices.map(|(set, strength)| (alone(set), strength)).collect()
    };
    const COST: Cost<Self::Pattern, PaintedTable> = PaintedTable::cost;
    const OBTAIN: Obtain<Self::Pattern, PaintedTable> = |patterns, held, cache, limits| {
        patterns.iter().map(|&one| PaintedTable::obtain(one, held, cache, limits)).collect()
    };
}
