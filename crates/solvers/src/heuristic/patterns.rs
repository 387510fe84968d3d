//! Additive pattern tables (Korf and Felner, 2002).
//!
//! The tiles are split into groups. For each group, a table knows the fewest moves *of its own
//! tiles* that bring them home from anywhere. No move is counted twice, so the sum is admissible.
//! [`crate::patterns`] explains how the tables are stored.

use std::sync::Arc;

use npuzzle_core::{Grid, Slide, Tile};

use super::Heuristic;
use crate::patterns::{self, Frame, Lens, Table};
use crate::resources::Limits;
use crate::{HeuristicKind, Stop};

pub(crate) struct Patterns {
    lens: Lens,
    tables: Vec<Arc<Table>>,
}

impl Patterns {
    pub fn new(goal: &Grid, limits: Limits) -> Result<Patterns, Stop> {
        let (frame, mut lenses) = Frame::of(goal);
        let tables = patterns::obtain(&patterns::small_partition(frame), &[], None, limits)?;
        Ok(Patterns { lens: lenses.swap_remove(0), tables })
    }

    fn table_of(&self, tile: Tile) -> &Table {
        let holds = |table: &&Arc<Table>| table.pattern().holds(self.lens.home(tile));
        self.tables.iter().find(holds).expect("a partition leaves no tile out")
    }
}

impl Heuristic for Patterns {
    fn kind(&self) -> HeuristicKind {
        HeuristicKind::Patterns
    }

    fn estimate(&self, board: &Grid) -> usize {
        let distance = |t: &Arc<Table>| t.distance(self.lens.placing(board, t.pattern()));
        self.tables.iter().map(distance).sum()
    }

    fn change(&self, board: &Grid, slide: Slide) -> isize {
        let table = self.table_of(slide.tile);
        let before = self.lens.placing(board, table.pattern());
        let after = before.slide(self.lens.cell(slide.from), self.lens.cell(slide.to));
        if table.is_farther(&before, &after) { 1 } else { -1 }
    }
}
