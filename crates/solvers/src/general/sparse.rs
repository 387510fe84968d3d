//! Boards of any size on which nearly all tiles look alike, as when a goal names only one or two.
//!
//! Such a board is known by the cells of its *pieces*: the blank, and the tiles that are not of the
//! commonest colour. A 6x6 with one named tile has two pieces, and so 36 × 35 boards.

use std::ops::Range;

use npuzzle_core::{Cell, Metric, Move, Puzzle, Size};

use super::arrangements::colours;

/// The cell of each piece: the blank first, and twins side by side in rising order. More pieces
/// than this make too many boards for any table.
pub(crate) type Pieces = [u16; 16];

/// A goal by its pieces. Puzzles that have the same one can share a search.
#[derive(Clone, PartialEq)]
pub(crate) struct SparseGoal {
    pub(super) size: Size,
    pub(super) metric: Metric,
    /// By piece: the pieces of its colour, and its home if the goal has one for it.
    pub(super) pieces: Vec<(Range<usize>, Option<u16>)>,
    /// The cells that do not matter.
    free: Vec<u16>,
    /// The cells that the blank may not enter.
    closed: Vec<Cell>,
}

impl SparseGoal {
    /// A puzzle's goal and its start, unless it has too many pieces.
    pub fn of(puzzle: &Puzzle, metric: Metric) -> Option<(SparseGoal, Pieces)> {
        let (size, mut colours) = (puzzle.size(), colours(puzzle));
        let index = |cell: &Cell| cell.index() as u16;
        let (mut pieces, mut cells) = (Vec::new(), Vec::new());
        colours.pop();
        for colour in colours {
            let twins = pieces.len()..pieces.len() + colour.cells.len();
            let piece = |nth| (twins.clone(), colour.homes.get(nth).map(index));
            pieces.extend((0..twins.len()).map(piece));
            cells.extend(colour.cells.iter().map(index));
        }
        let free = puzzle.free_cells().map(|cell| index(&cell)).collect();
        let goal = SparseGoal { size, metric, pieces, free, closed: Vec::new() };
        let mut start = Pieces::default();
        start.get_mut(..cells.len())?.copy_from_slice(&cells);
        Some((goal, start))
    }

    /// The same goal, with some free cells that the blank may not enter. No piece may be on them.
    pub fn closing(mut self, cells: &[Cell]) -> SparseGoal {
        self.free.retain(|&free| cells.iter().all(|cell| cell.index() != usize::from(free)));
        SparseGoal { closed: cells.to_vec(), ..self }
    }

    /// How many numbers its boards need. A few go to waste on two pieces that share a cell.
    pub fn numbers(&self) -> usize {
        self.numbers_before(self.pieces.len())
    }

    fn numbers_before(&self, piece: usize) -> usize {
        let colours = self.pieces[..piece].iter().enumerate().filter(|(at, it)| it.0.start == *at);
        colours.map(|(_, it)| choose(self.size.area(), it.0.len())).fold(1, usize::saturating_mul)
    }

    /// Visits every solved board whose first pieces are the `placed` ones. A piece with no home
    /// takes any free cell, and twins take theirs in rising order so that no board comes twice.
    pub(super) fn solved_boards<E>(
        &self,
        mut board: Pieces,
        placed: usize,
        visit: &mut impl FnMut(&Pieces) -> Result<(), E>,
    ) -> Result<(), E> {
        let Some((twins, home)) = self.pieces.get(placed) else {
            self.pieces.iter().for_each(|(twins, _)| board[twins.clone()].sort_unstable());
            return visit(&board);
        };
        let follows_twin = placed > twins.start && self.pieces[placed - 1].1.is_none();
        for &cell in if home.is_some() { home.as_slice() } else { &self.free } {
            if !board[..placed].contains(&cell) && (!follows_twin || board[placed - 1] < cell) {
                board[placed] = cell;
                self.solved_boards(board, placed + 1, visit)?;
            }
        }
        Ok(())
    }
}

/// Numbers the boards of a goal, and makes their moves.
pub(super) struct SparseBoards {
    pub goal: SparseGoal,
    /// By cell, then by direction: the open cell beside it.
    neighbours: Vec<[Option<u16>; 4]>,
    /// By piece, then by cell: what it adds to a board's number. Each colour is one digit of that
    /// number, and its nth piece, on cell c, adds (c choose n) to the digit.
    place_values: Vec<Vec<usize>>,
}

impl SparseBoards {
    pub fn new(goal: SparseGoal) -> SparseBoards {
        let size = goal.size;
        let beside = |cell, direction| {
            let open = size.neighbour(cell, direction).filter(|it| !goal.closed.contains(it));
            open.map(|cell| cell.index() as u16)
        };
        let neighbours = size.cells().map(|cell| Move::ALL.map(|m| beside(cell, m))).collect();
        let place_values = goal.pieces.iter().enumerate().map(|(piece, (twins, _))| {
            let (unit, nth) = (goal.numbers_before(twins.start), piece - twins.start + 1);
            (0..size.area()).map(|cell| unit * choose(cell, nth)).collect()
        });
        SparseBoards { neighbours, place_values: place_values.collect(), goal }
    }

    #[inline]
    pub fn number(&self, board: &Pieces) -> usize {
        self.place_values.iter().zip(board).map(|(values, &cell)| values[usize::from(cell)]).sum()
    }

    /// Moves the blank one step, unless no open cell is there. Gives whether it moved.
    #[inline(always)]
    pub fn slide(&self, board: &mut Pieces, direction: Move) -> bool {
        let (from, pieces) = (board[0], &self.goal.pieces);
        let Some(to) = self.neighbours[usize::from(from)][direction as usize] else { return false };
        if let Some(piece) = (1..pieces.len()).find(|&piece| board[piece] == to) {
            board[piece] = from;
            board[pieces[piece].0.clone()].sort_unstable();
        }
        board[0] = to;
        true
    }
}

/// The ways to choose `k` of `n` things, or the largest number if there are more.
fn choose(n: usize, k: usize) -> usize {
    (0..k).fold(1.0, |ways, i| ways * n.saturating_sub(i) as f64 / (i + 1) as f64) as usize
}
