//! What the planner needs to know of each engine's tables.

use std::sync::Arc;

use crate::general::{self, GoalShape};
use crate::model::Stop;
use crate::patterns::{self, BuildCost, CanonicalGoal};
use crate::runtime::{Cache, Limits};

/// A goal, reduced so that all the puzzles which can share tables have the same one.
pub(crate) trait TabledGoal: Copy + PartialEq {
    /// What tells one table from another.
    type Pattern: Copy + PartialEq;
    type Table;

    /// Each set of tables that may serve, with its strength. A set is a list of partitions: the
    /// values of a partition's tables are added, and the greatest sum is the estimate.
    fn choices(self, symmetries: usize) -> Vec<(Vec<Vec<Self::Pattern>>, f64)>;

    fn pattern_of(table: &Self::Table) -> Self::Pattern;

    /// What it would take to get some tables, beside those that are `held`.
    fn cost(
        patterns: &[Self::Pattern],
        held: &[Arc<Self::Table>],
        cache: Option<&Cache>,
    ) -> BuildCost;

    fn obtain(
        patterns: &[Self::Pattern],
        held: &[Arc<Self::Table>],
        cache: Option<&Cache>,
        limits: Limits,
    ) -> Result<Vec<Arc<Self::Table>>, Stop>;
}

impl TabledGoal for CanonicalGoal {
    type Pattern = patterns::Pattern;
    type Table = patterns::Table;

    fn choices(self, symmetries: usize) -> Vec<(Vec<Vec<Self::Pattern>>, f64)> {
        let choices = patterns::choices(self, symmetries).into_iter();
        choices.map(|patterns::Choice { partitions, strength }| (partitions, strength)).collect()
    }

    fn pattern_of(table: &Self::Table) -> Self::Pattern {
        table.serves()
    }

    fn cost(
        patterns: &[Self::Pattern],
        held: &[Arc<Self::Table>],
        cache: Option<&Cache>,
    ) -> BuildCost {
        BuildCost::new(patterns, held, cache)
    }

    fn obtain(
        patterns: &[Self::Pattern],
        held: &[Arc<Self::Table>],
        cache: Option<&Cache>,
        limits: Limits,
    ) -> Result<Vec<Arc<Self::Table>>, Stop> {
        let mut patterns = patterns.to_vec();
        patterns.sort_by_key(|pattern| pattern.homes);
        patterns::obtain(&patterns, held, cache, limits)
    }
}

impl TabledGoal for GoalShape {
    type Pattern = general::Pattern;
    type Table = general::Table;

    /// These tables do not add, so each is a partition by itself.
    fn choices(self, symmetries: usize) -> Vec<(Vec<Vec<Self::Pattern>>, f64)> {
        let alone =
            |set: Vec<Self::Pattern>| set.into_iter().map(|pattern| vec![pattern]).collect();
        let choices = general::choices(&self, symmetries).into_iter();
        choices.map(|(set, strength)| (alone(set), strength)).collect()
    }

    fn pattern_of(table: &Self::Table) -> Self::Pattern {
        table.pattern()
    }

    fn cost(
        patterns: &[Self::Pattern],
        held: &[Arc<Self::Table>],
        cache: Option<&Cache>,
    ) -> BuildCost {
        general::Table::cost(patterns, held, cache)
    }

    fn obtain(
        patterns: &[Self::Pattern],
        held: &[Arc<Self::Table>],
        cache: Option<&Cache>,
        limits: Limits,
    ) -> Result<Vec<Arc<Self::Table>>, Stop> {
        patterns
            .iter()
            .map(|&pattern| general::Table::obtain(pattern, held, cache, limits))
            .collect()
    }
}
