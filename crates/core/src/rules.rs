//! Walls, fixed tiles and costs: the rules by which a *variant* differs from an ordinary puzzle.
//!
//! All three are facts about tiles. A wall is a tile too, which is fixed on its goal cell. So a
//! [`Grid`] knows nothing of them, and only its puzzle can say whether a move is legal.

use crate::{Grid, Outline, Tile};

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Rules {
    /// Each has a bit for each tile. Walls are in both.
    pub fixed: u64,
    pub walls: u64,
    /// By tile, if costs are counted.
    pub costs: Option<Vec<u32>>,
}

impl Rules {
    pub fn is_fixed(&self, tile: Tile) -> bool {
        self.fixed >> tile.index() & 1 == 1
    }

    pub fn outline(&self, goal: &Grid) -> Outline {
        let open = goal.size().cells().filter(|&cell| !self.is_fixed(goal.tile(cell)));
        Outline::new(goal.size(), open)
    }
}
