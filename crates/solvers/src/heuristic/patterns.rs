//! Additive pattern tables (Korf and Felner, 2002).
//!
//! The tiles are split into groups. For each group, a table knows the fewest moves *of its own
//! tiles* that bring them home from anywhere. No move is counted twice, so the sum is admissible.
//! [`crate::patterns`] explains how the tables are stored.

use std::sync::Arc;

use npuzzle_core::{Grid, Slide, Tile};

use super::Heuristic;
use crate::model::{HeuristicKind, Stop};
use crate::patterns::{self, AbstractState, CanonicalGoal, PatternTable, Symmetry};
use crate::runtime::Limits;

pub(crate) struct Patterns {
    /// Each table, and how it sees the board.
    tables: Vec<(Arc<PatternTable>, Symmetry)>,
}

impl Patterns {
    pub fn new(goal: &Grid, limits: Limits) -> Result<Patterns, Stop> {
        let (canonical, symmetries) = CanonicalGoal::of(goal);
        let tables = patterns::obtain(&patterns::small_partition(canonical), &[], None, limits)?;
        let with_symmetry =
            |table: &Arc<PatternTable>| (table.clone(), table.turned(&symmetries[0]));
        Ok(Patterns { tables: tables.iter().map(with_symmetry).collect() })
    }

    fn table_of(&self, tile: Tile) -> &(Arc<PatternTable>, Symmetry) {
        let mut tables = self.tables.iter();
        let found = tables.find(|(table, symmetry)| table.pattern().holds(symmetry.home(tile)));
        found.expect("a partition leaves no tile out")
    }
}

impl Heuristic for Patterns {
    fn kind(&self) -> HeuristicKind {
        HeuristicKind::Patterns
    }

    fn estimate(&self, board: &Grid) -> usize {
        let tables = self.tables.iter();
        tables
            .map(|(table, seen)| table.distance(AbstractState::of(board, seen, table.pattern())))
            .sum()
    }

    fn change(&self, board: &Grid, slide: Slide) -> isize {
        let (table, symmetry) = self.table_of(slide.tile);
        let before = AbstractState::of(board, symmetry, table.pattern());
        let after = before.slide(symmetry.cell(slide.from), symmetry.cell(slide.to));
        if table.is_farther(&before, &after) { 1 } else { -1 }
    }
}
