//! Additive pattern tables (Korf and Felner, 2002).
//!
//! The tiles are split into groups. For each group, a table knows the fewest moves *of its own
//! tiles* that bring them home from anywhere. No move is counted twice, so the sum is admissible.
//! [`crate::patterns`] explains how the tables are stored.

use std::sync::Arc;

use npuzzle_core::{Grid, Slide, Tile};

use super::Heuristic;
use crate::model::{HeuristicKind, Stop};
use crate::patterns::{self, CanonicalGoal, Symmetry, Table};
use crate::runtime::Limits;

pub(crate) struct Patterns {
    symmetry: Symmetry,
    tables: Vec<Arc<Table>>,
}

impl Patterns {
    pub fn new(goal: &Grid, limits: Limits) -> Result<Patterns, Stop> {
        let (canonical, mut symmetries) = CanonicalGoal::of(goal);
        let tables = patterns::obtain(&patterns::small_partition(canonical), &[], None, limits)?;
        Ok(Patterns { symmetry: symmetries.swap_remove(0), tables })
    }

    fn table_of(&self, tile: Tile) -> &Table {
        let holds = |table: &&Arc<Table>| table.pattern().holds(self.symmetry.home(tile));
        self.tables.iter().find(holds).expect("a partition leaves no tile out")
    }
}

impl Heuristic for Patterns {
    fn kind(&self) -> HeuristicKind {
        HeuristicKind::Patterns
    }

    fn estimate(&self, board: &Grid) -> usize {
        let distance = |t: &Arc<Table>| t.distance(self.symmetry.placing(board, t.pattern()));
        self.tables.iter().map(distance).sum()
    }

    fn change(&self, board: &Grid, slide: Slide) -> isize {
        let table = self.table_of(slide.tile);
        let before = self.symmetry.placing(board, table.pattern());
        let after = before.slide(self.symmetry.cell(slide.from), self.symmetry.cell(slide.to));
        if table.is_farther(&before, &after) { 1 } else { -1 }
    }
}
