//! Gives a puzzle walls, fixed tiles and costs, and tells what they are.

use std::sync::Arc;

use crate::read::excerpt;
use crate::rules::Rules;
use crate::{Costs, Grid, Metric, Move, Outline, Puzzle, Shown, Slide, Tile};

/// Why a puzzle cannot have some walls, fixed tiles or costs.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum VariantError {
    /// See [`Outline::MAX_CELLS`].
    #[error("a board with walls, fixed tiles or costs has at most {} cells", Outline::MAX_CELLS)]
    TooLarge,
    /// Several boards meet the goal.
    #[error("walls, fixed tiles and costs do not mix with repeated tiles or a goal's free cells")]
    Tiles,
    /// A cell is a wall in just one of the two.
    #[error("the board and its goal must have their walls on the same cells")]
    WallsDiffer,
    /// No tile has this label.
    #[error("the board has no tile `{}` to be fixed", excerpt(.0))]
    NoTileToFix(String),
    /// No tile has this label.
    #[error("a cost is given for tile `{}`, which the board does not have", excerpt(.0))]
    NoTileToCost(String),
    /// The tile with this label has no cost, or two, or one that is out of range.
    #[error("tile `{}` needs one cost, a whole number from 1 to {}", excerpt(.0), Costs::MAX)]
    Cost(String),
}

impl Puzzle {
    /// This puzzle, with a wall wherever a tile has this label. If none has, nothing changes.
    pub fn with_walls(mut self, label: &str) -> Result<Puzzle, VariantError> {
        let is_wall = |tile| tile != Tile::BLANK && self.label(tile) == label;
        let cells = Vec::from_iter(self.size().cells().filter(|&c| is_wall(self.start().tile(c))));
        if cells.is_empty() {
            return Ok(self);
        } else if !cells.iter().all(|&cell| self.belongs_on(self.start().tile(cell), cell)) {
            return Err(VariantError::WallsDiffer);
        }
        self.pin(&cells);
        let (mut rules, start) = (self.rules_so_far()?, self.start());
        rules.walls |= cells.iter().map(|&cell| 1 << start.tile(cell).index()).sum::<u64>();
        rules.fixed |= rules.walls;
        Ok(self.following(rules))
    }

    /// This puzzle, with tiles that never move. They are named by their labels.
    ///
    /// ```
    /// # use npuzzle_core::{Goal, Move::*, Puzzle};
    /// let puzzle = Puzzle::new("1 2 3/4 0 6/7 5 8".parse()?, &Goal::BlankLast)?;
    /// assert!(puzzle.clone().with_fixed([1])?.is_solved_by(&[Down, Right]));
    /// assert!(!puzzle.with_fixed([5])?.is_solvable());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn with_fixed(
        self,
        labels: impl IntoIterator<Item = impl ToString>,
    ) -> Result<Puzzle, VariantError> {
        labels.into_iter().try_fold(self, |puzzle, label| {
            let (mut rules, label) = (puzzle.rules_so_far()?, label.to_string());
            let tile = puzzle.tile_named(&label).ok_or(VariantError::NoTileToFix(label))?;
            rules.fixed |= 1 << tile.index();
            Ok(puzzle.following(rules))
        })
    }

    /// This puzzle, with moves that have costs. Its lengths and bounds are then costs.
    ///
    /// ```
    /// # use npuzzle_core::{Goal, Metric, Move::*, Puzzle};
    /// let puzzle = Puzzle::new("1 2 3/4 0 6/7 5 8".parse()?, &Goal::BlankLast)?;
    /// let puzzle = puzzle.with_costs(&"tile".parse()?)?;
    /// assert_eq!(puzzle.length(&[Down, Right], Metric::Cost), 5 + 8);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn with_costs(self, costs: &Costs) -> Result<Puzzle, VariantError> {
        let (rules, mut given) = (self.rules_so_far()?, vec![None; self.size().area()]);
        let listed = match costs {
            Costs::Listed(listed) => listed.clone(),
            Costs::Tile => {
                let sliding = |&&tile: &&Tile| tile != Tile::BLANK && !self.is_fixed(tile);
                let labels = self.start().tiles().iter().filter(sliding).map(|&it| self.label(it));
                labels.map(|label| (label.clone(), label.parse().unwrap_or(0))).collect()
            }
        };
        for (label, cost) in listed {
            let Some(tile) = self.tile_named(&label) else {
                return Err(VariantError::NoTileToCost(label));
            };
            let differs = *given[tile.index()].get_or_insert(cost) != cost;
            if differs || !(1..=Costs::MAX).contains(&cost) {
                return Err(VariantError::Cost(label));
            }
        }
        let costs = Some(given.into_iter().map(|cost| cost.unwrap_or(1)).collect());
        Ok(self.following(Rules { costs, ..rules }))
    }

    fn rules_so_far(&self) -> Result<Rules, VariantError> {
        if self.size().area() > Outline::MAX_CELLS {
            return Err(VariantError::TooLarge);
        } else if !self.has_one_goal() {
            return Err(VariantError::Tiles);
        }
        Ok(self.rules.as_deref().cloned().unwrap_or_default())
    }

    fn following(mut self, rules: Rules) -> Puzzle {
        self.rules = Some(Arc::new(rules));
        self
    }

    pub(crate) fn label(&self, tile: Tile) -> String {
        Shown::from(self).tile(tile).to_string()
    }

    fn tile_named(&self, label: &str) -> Option<Tile> {
        let mut tiles = self.start().tiles().iter().copied();
        tiles.find(|&it| it != Tile::BLANK && !self.is_wall(it) && self.label(it) == label.trim())
    }

    /// Whether it has walls, fixed tiles or costs.
    #[inline]
    pub fn is_variant(&self) -> bool {
        self.rules.is_some()
    }

    /// A variant's open cells.
    pub fn outline(&self) -> Option<Outline> {
        self.rules.as_ref().map(|rules| rules.outline(self.goal()))
    }

    /// Whether a tile never moves, which is so of a wall too.
    #[inline]
    pub fn is_fixed(&self, tile: Tile) -> bool {
        self.rules.as_ref().is_some_and(|rules| rules.is_fixed(tile))
    }

    /// Whether a tile stands for a wall.
    #[inline]
    pub fn is_wall(&self, tile: Tile) -> bool {
        self.rules.as_ref().is_some_and(|rules| rules.walls >> tile.index() & 1 == 1)
    }

    /// What it costs to slide a tile: 1, unless the puzzle has costs.
    #[inline]
    pub fn cost(&self, tile: Tile) -> u32 {
        self.costs().map_or(1, |costs| costs[tile.index()])
    }

    #[inline]
    fn costs(&self) -> Option<&[u32]> {
        self.rules.as_ref()?.costs.as_deref()
    }

    /// The metric that it is solved in when one is asked for. A variant has its own.
    #[inline]
    pub fn metric(&self, asked: Metric) -> Metric {
        match asked {
            _ if self.costs().is_some() => Metric::Cost,
            Metric::Multi if !self.is_variant() => Metric::Multi,
            _ => Metric::Single,
        }
    }

    /// How long some legal moves from the start are, in [its metric](Puzzle::metric).
    #[inline]
    pub fn length(&self, moves: &[Move], asked: Metric) -> usize {
        let Some(costs) = self.costs() else { return self.metric(asked).length(moves) };
        let mut board = self.start().clone();
        let slides = moves.iter().map_while(|&direction| board.slide(direction));
        slides.map(|slide| costs[slide.tile.index()] as usize).fold(0, usize::saturating_add)
    }

    /// What a move would do to a board of this puzzle's tiles, or `None` if it is illegal.
    #[inline]
    pub fn preview(&self, board: &Grid, direction: Move) -> Option<Slide> {
        board.preview(direction).filter(|slide| !self.is_fixed(slide.tile))
    }

    /// Makes that move, unless it is illegal.
    #[inline]
    pub fn slide(&self, board: &mut Grid, direction: Move) -> Option<Slide> {
        self.preview(board, direction).and_then(|_| board.slide(direction))
    }
}
