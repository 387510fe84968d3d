//! Moves that have been read, but not yet tried on a board.

use crate::{Grid, IllegalMove, Move, Puzzle};

/// Moves as someone wrote them, not yet tried on a board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WrittenMoves(pub(super) Written);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Written {
    Directions(Vec<Move>),
    Tiles(Vec<u16>),
    /// The moves through a list of boards, and whether it then jumps to one that is no move away.
    Boards(Vec<Move>, bool),
}

impl WrittenMoves {
    /// The moves from `start`, as far as they are legal, and the first illegal one if there is one.
    /// A grid knows no walls; see [`play`](WrittenMoves::play).
    pub fn resolve(&self, start: &Grid) -> (Vec<Move>, Option<IllegalMove>) {
        let mut grid = start.clone();
        match &self.0 {
            Written::Directions(moves) | Written::Boards(moves, _) => {
                let jumps = matches!(self.0, Written::Boards(_, true));
                let jump = jumps.then_some(IllegalMove { index: moves.len() });
                let illegal = grid.play(moves).err().or(jump);
                (moves[..illegal.map_or(moves.len(), |illegal| illegal.index)].to_vec(), illegal)
            }
            Written::Tiles(tiles) => {
                let slide = |&number: &u16| {
                    let beside =
                        |&m: &Move| grid.preview(m).is_some_and(|s| s.tile.number() == number);
                    let direction = Move::ALL.into_iter().find(beside)?;
                    grid.slide(direction).map(|_| direction)
                };
                let moves: Vec<Move> = tiles.iter().map_while(slide).collect();
                let index = moves.len();
                (moves, (index < tiles.len()).then_some(IllegalMove { index }))
            }
        }
    }

    /// Makes the moves on a board of a puzzle's tiles, stopping before the first that the puzzle
    /// does not allow. It gives those that were made, and that one.
    pub fn play(&self, puzzle: &Puzzle, board: &mut Grid) -> (Vec<Move>, Option<IllegalMove>) {
        let (mut moves, illegal) = self.resolve(board);
        let illegal = puzzle.play(board, &moves).err().or(illegal);
        moves.truncate(illegal.map_or(usize::MAX, |illegal| illegal.index));
        (moves, illegal)
    }

    /// The board that these moves take to a puzzle's goal. An error counts from the last move.
    pub(super) fn start_for(&self, puzzle: &Puzzle) -> Result<Grid, IllegalMove> {
        let backwards = match &self.0 {
            Written::Directions(moves) => Written::Directions(Move::undone(moves)),
            // A tile that has just slid is beside the blank, and can slide back.
            Written::Tiles(tiles) => Written::Tiles(tiles.iter().rev().copied().collect()),
            Written::Boards(..) => return Err(IllegalMove { index: 0 }),
        };
        let mut start = puzzle.goal().clone();
        let (_, illegal) = WrittenMoves(backwards).play(puzzle, &mut start);
        illegal.map_or(Ok(start), Err)
    }

    /// Whether they were written as the boards passed through.
    pub fn lists_boards(&self) -> bool {
        matches!(self.0, Written::Boards(..))
    }

    /// The same text as the other convention would read it: tile for blank, or blank for tile.
    /// Tile numbers and boards have only one reading.
    pub fn in_other_notation(&self) -> Option<WrittenMoves> {
        match &self.0 {
            Written::Directions(moves) => {
                Some(moves.iter().map(|direction| direction.opposite()).collect::<Vec<_>>().into())
            }
            Written::Tiles(_) | Written::Boards(..) => None,
        }
    }
}

impl From<Vec<Move>> for WrittenMoves {
    fn from(moves: Vec<Move>) -> WrittenMoves {
        WrittenMoves(Written::Directions(moves))
    }
}
