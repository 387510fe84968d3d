//! A start and a goal, and whether one can reach the other.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use crate::rooms::{is_odd, obstacle};
use crate::rules::Rules;
use crate::{
    Cell, Goal, GoalMismatch, Grid, IllegalMove, Label, LabelError, Labels, Move, Outline, Size,
    Tile,
};

/// A start and a goal of one size. It may be unsolvable.
///
/// Its tiles may be [of any kind](Puzzle::labelled), or it may have [walls](Puzzle::with_walls),
/// [fixed tiles](Puzzle::with_fixed) and [costs](Puzzle::with_costs). Two puzzles are equal if they
/// look the same, so it makes no difference which of two twins is where.
#[derive(Clone, Debug)]
pub struct Puzzle {
    start: Grid,
    goal: Grid,
    labels: Option<Arc<Labels>>,
    pub(crate) rules: Option<Arc<Rules>>,
}

impl Puzzle {
    /// The puzzle of getting from `start` to `goal`.
    #[inline]
    pub fn new(start: Grid, goal: &Goal) -> Result<Puzzle, GoalMismatch> {
        let goal = goal.grid(start.size())?;
        Ok(Puzzle { start, goal, labels: None, rules: None })
    }

    /// The puzzle of getting from one board to another.
    #[inline]
    pub fn between(start: Grid, goal: Grid) -> Result<Puzzle, GoalMismatch> {
        if start.size() != goal.size() {
            return Err(GoalMismatch { board: start.size(), goal: goal.size() });
        }
        Ok(Puzzle { start, goal, labels: None, rules: None })
    }

    /// The puzzle with these labels on its board and its goal, each row by row.
    ///
    /// Tiles with one label are interchangeable. The board must have every tile that the goal
    /// names; any others end on the goal's free cells.
    ///
    /// ```
    /// use npuzzle_core::{Label::{Any, Blank, Tile}, Move, Puzzle};
    ///
    /// let board = [Blank, Tile("red"), Tile("blue"), Tile("red")];
    /// let puzzle = Puzzle::labelled("2x2".parse()?, &board, &[Tile("red"), Any, Any, Any])?;
    /// assert!(puzzle.is_solved_by(&[Move::Right]));
    /// assert!(!puzzle.is_ordinary());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn labelled(
        size: Size,
        board: &[Label<'_>],
        goal: &[Label<'_>],
    ) -> Result<Puzzle, LabelError> {
        let (labels, start) = Labels::new(size, board, goal)?;
        let goal = labels.arrangement(size, |goal| reaches(&start, goal));
        let labels = (!labels.add_nothing()).then(|| Arc::new(labels));
        Ok(Puzzle { start, goal, labels, rules: None })
    }

    /// Makes the tiles on some cells the very ones that must end there, and no longer twins.
    pub(crate) fn pin(&mut self, cells: &[Cell]) {
        if let Some(labels) = self.labels().map(|labels| labels.pinned(&self.start, cells)) {
            self.goal = labels.arrangement(self.size(), |_| true);
            self.labels = Some(Arc::new(labels));
        }
    }

    /// The same tiles and the same goal, from another board.
    pub fn with_start(&self, start: Grid) -> Result<Puzzle, GoalMismatch> {
        let mut puzzle = Puzzle::between(start, self.goal.clone())?;
        if let Some(labels) = &self.labels {
            puzzle.goal = labels.arrangement(self.size(), |goal| reaches(&puzzle.start, goal));
            puzzle.labels = Some(Arc::clone(labels));
        }
        puzzle.rules = self.rules.clone();
        Ok(puzzle)
    }

    /// The board before any move. Its tiles are distinct numbers, whatever their labels.
    #[inline]
    pub fn start(&self) -> &Grid {
        &self.start
    }

    /// The solved board.
    ///
    /// With twins or free cells, this is only one of the boards that meet the goal, and seldom the
    /// nearest. If any of them can be reached, this one can.
    #[inline]
    pub fn goal(&self) -> &Grid {
        &self.goal
    }

    /// The size of both boards.
    #[inline]
    pub fn size(&self) -> Size {
        self.start.size()
    }

    /// The user's labels, unless they are just the tiles' numbers and the goal has no free cell.
    #[inline]
    pub fn labels(&self) -> Option<&Labels> {
        self.labels.as_deref()
    }

    /// Whether it is an ordinary puzzle, perhaps under other labels: it [has one
    /// goal](Puzzle::has_one_goal), and is no [variant](Puzzle::is_variant).
    #[inline]
    pub fn is_ordinary(&self) -> bool {
        self.has_one_goal() && self.rules.is_none()
    }

    /// Whether [`Puzzle::goal`] is the only solved board: there are no twins, and at most one free
    /// cell.
    #[inline]
    pub fn has_one_goal(&self) -> bool {
        self.labels().is_none_or(Labels::is_ordinary)
    }

    /// The tile that stands for this one and all its twins: the lowest-numbered of them.
    #[inline]
    pub fn class(&self, tile: Tile) -> Tile {
        self.labels().map_or(tile, |labels| labels.class(tile))
    }

    /// A tile that has a twin, if any has.
    pub(crate) fn twin(&self) -> Option<Tile> {
        let labels = self.labels()?;
        self.start.tiles().iter().copied().find(|&tile| labels.class(tile) != tile)
    }

    /// The [class](Puzzle::class) of tile that must end on a cell, which may be the blank, or
    /// `None` if anything may.
    #[inline]
    pub fn wanted(&self, cell: Cell) -> Option<Tile> {
        self.labels().map_or_else(|| Some(self.goal.tile(cell)), |labels| labels.wanted(cell))
    }

    /// Whether the goal names this tile, or a twin of it, for a cell.
    #[inline]
    pub fn belongs_on(&self, tile: Tile, cell: Cell) -> bool {
        self.wanted(cell) == Some(self.class(tile))
    }

    /// The goal's cells on which anything may end.
    pub fn free_cells(&self) -> impl Iterator<Item = Cell> {
        self.size().cells().filter(|&cell| self.wanted(cell).is_none())
    }

    /// Whether it has any.
    pub fn has_free_cells(&self) -> bool {
        self.labels().is_some() && self.free_cells().next().is_some()
    }

    /// Whether a board of this puzzle's tiles meets the goal.
    #[inline]
    pub fn is_goal(&self, board: &Grid) -> bool {
        let Some(labels) = self.labels() else { return *board == self.goal };
        let is_met = |cell| labels.wanted(cell).is_none_or(|c| c == labels.class(board.tile(cell)));
        board.size() == self.size() && self.size().cells().all(is_met)
    }

    /// Makes moves on a board of this puzzle's tiles, stopping before the first illegal one. Unlike
    /// [`Grid::play`], it knows of walls and fixed tiles.
    #[inline]
    pub fn play(&self, board: &mut Grid, moves: &[Move]) -> Result<(), IllegalMove> {
        if !self.is_variant() {
            return board.play(moves);
        }
        let illegal = moves.iter().position(|&direction| self.slide(board, direction).is_none());
        illegal.map_or(Ok(()), |index| Err(IllegalMove { index }))
    }

    /// The puzzle that is left after some moves.
    pub fn after(&self, moves: &[Move]) -> Result<Puzzle, IllegalMove> {
        let mut rest = self.clone();
        self.play(&mut rest.start, moves)?;
        Ok(rest)
    }

    /// The puzzle of getting from the goal back to the start. It needs as many moves, unless
    /// the goal has several free cells: it then starts from [`Puzzle::goal`], and may need more.
    pub fn reversed(&self) -> Puzzle {
        let labels = self.labels().map(|labels| labels.aiming_at(&self.start));
        let labels = labels.filter(|labels| !labels.add_nothing()).map(Arc::new);
        let (start, goal) = (self.goal.clone(), self.start.clone());
        Puzzle { start, goal, labels, rules: self.rules.clone() }
    }

    /// Whether the moves are all legal and end at the goal.
    pub fn is_solved_by(&self, moves: &[Move]) -> bool {
        let mut grid = self.start.clone();
        self.play(&mut grid, moves).is_ok() && self.is_goal(&grid)
    }

    /// Whether any moves lead to the goal, decided with no search.
    ///
    /// A move is one swap, and takes the blank one step. So the swaps needed to sort the board and
    /// the blank's distance from home are both even or both odd on every solvable board. The
    /// converse holds too (Johnson and Story, 1879). With walls or fixed tiles, each
    /// [`Room`](crate::Room) has a rule of its own.
    #[inline]
    pub fn is_solvable(&self) -> bool {
        match self.broken_outline() {
            None => reaches(&self.start, &self.goal),
            Some(outline) => obstacle(&self.start, &self.goal, outline).is_none(),
        }
    }

    /// The open cells, if there are walls or fixed tiles.
    #[inline]
    pub(crate) fn broken_outline(&self) -> Option<Outline> {
        self.rules.as_ref().filter(|rules| rules.fixed != 0).map(|rules| rules.outline(&self.goal))
    }

    pub(crate) fn blank_distance(&self) -> usize {
        self.size().distance(self.start.blank(), self.goal.blank())
    }

    pub(crate) fn swaps(&self) -> usize {
        swaps(&self.start, &self.goal)
    }

    /// The start as it looks, with twins not told apart.
    fn classes(&self) -> impl Iterator<Item = Tile> {
        self.start.tiles().iter().map(|&tile| self.class(tile))
    }
}

/// A goal together with its tiles, for dealing boards. A [`Goal`] has the ordinary tiles. A
/// [`Puzzle`] has its own, which may have labels, twins or free cells.
pub trait Aim {
    /// The puzzle of a size that starts on this goal.
    fn solved(&self, size: Size) -> Result<Puzzle, GoalMismatch>;
}

impl Aim for Goal {
    fn solved(&self, size: Size) -> Result<Puzzle, GoalMismatch> {
        Puzzle::new(self.grid(size)?, self)
    }
}

impl Aim for Puzzle {
    fn solved(&self, size: Size) -> Result<Puzzle, GoalMismatch> {
        self.with_start(Goal::Custom(self.goal.clone()).grid(size)?)
    }
}

/// The puzzle that has this board as its goal, and starts on it.
impl From<&Grid> for Puzzle {
    fn from(goal: &Grid) -> Puzzle {
        Puzzle { start: goal.clone(), goal: goal.clone(), labels: None, rules: None }
    }
}

impl PartialEq for Puzzle {
    fn eq(&self, other: &Puzzle) -> bool {
        match (&self.labels, &other.labels) {
            _ if self.rules != other.rules => false,
            (None, None) => self.start == other.start && self.goal == other.goal,
            (a, b) => a == b && self.size() == other.size() && self.classes().eq(other.classes()),
        }
    }
}

impl Eq for Puzzle {}

impl Hash for Puzzle {
    fn hash<H: Hasher>(&self, state: &mut H) {
        match &self.labels {
            None => (&self.start, &self.goal).hash(state),
            Some(labels) => {
                labels.hash(state);
                self.classes().for_each(|class| class.hash(state));
            }
        }
    }
}

/// The rule of [`Puzzle::is_solvable`], for two boards of one size.
#[inline]
pub(crate) fn reaches(start: &Grid, goal: &Grid) -> bool {
    let parity = |grid: &Grid| usize::from(is_odd(grid.tiles().iter().map(|tile| tile.index())));
    let swaps = match start.size().area() {
        // This is quicker than counting swaps.
        ..=64 => parity(start) + parity(goal),
        _ => swaps(start, goal),
    };
    swaps % 2 == start.size().distance(start.blank(), goal.blank()) % 2
}

/// The fewest exchanges of any two cells, blank included, that turn the start into the goal.
fn swaps(start: &Grid, goal: &Grid) -> usize {
    let area = start.size().area();
    let mut scratch = vec![0; 2 * area];
    let (tile_on, place_of) = scratch.split_at_mut(area);
    for (cell, tile) in start.tiles().iter().enumerate() {
        tile_on[cell] = tile.number();
        place_of[tile.index()] = cell as u16;
    }
    // Each cell in turn trades its tile for the one that belongs there.
    let mut swaps = 0;
    for (cell, wanted) in goal.tiles().iter().enumerate() {
        let (from, unwanted) = (place_of[wanted.index()], tile_on[cell]);
        tile_on[usize::from(from)] = unwanted;
        place_of[usize::from(unwanted)] = from;
        swaps += usize::from(usize::from(from) != cell);
    }
    swaps
}
