//! Answers that list the boards passed through.

use super::words::{MAX_MOVES, MovesError};
use super::written::Written;
use crate::{Grid, Move, Puzzle, Tile};

/// Follows a list of boards, which may begin with the puzzle's own.
pub(super) struct Trail<'a> {
    puzzle: &'a Puzzle,
    board: Grid,
    moves: Vec<Move>,
    boards: usize,
    /// A board has come that no move leads to.
    jumps: bool,
}

impl Trail<'_> {
    pub fn new(puzzle: &Puzzle) -> Trail<'_> {
        Trail { puzzle, board: puzzle.start().clone(), moves: Vec::new(), boards: 0, jumps: false }
    }

    /// Takes the next board, on which a tile stands for any of its twins, and a wall for any wall.
    pub fn follow(&mut self, next: &[Tile]) {
        self.boards += 1;
        if self.jumps || (self.boards == 1 && self.looks_like(next)) {
            return;
        }
        let leads_there =
            |&m: &Move| self.board.preview(m).is_some_and(|s| next[s.from.index()] == Tile::BLANK);
        let direction = Move::ALL.into_iter().find(leads_there);
        match direction.filter(|&m| self.board.slide(m).is_some() && self.looks_like(next)) {
            Some(direction) => self.moves.push(direction),
            None => self.jumps = true,
        }
    }

    fn looks_like(&self, tiles: &[Tile]) -> bool {
        let class = |&tile: &Tile| (!self.puzzle.is_wall(tile)).then(|| self.puzzle.class(tile));
        self.board.tiles().iter().map(class).eq(tiles.iter().map(class))
    }

    pub fn finish(self) -> Result<Written, MovesError> {
        match self.moves.len() {
            ..=MAX_MOVES => Ok(Written::Boards(self.moves, self.jumps)),
            _ => Err(MovesError::TooMany),
        }
    }
}

/// Reads a list of numbered boards. It is `None` if the text is no such list.
pub(super) fn read(text: &str, puzzle: &Puzzle) -> Option<Result<Written, MovesError>> {
    // Every board has its first few numbers, whatever stands for the others.
    if !text.contains('1') || !text.contains('2') || !text.contains('3') {
        return None;
    }
    let mut trail = Trail::new(puzzle);
    let lines = ["->", "=>", "→"].iter().fold(text.to_owned(), |text, to| text.replace(to, "\n"));
    let read = crate::read::each_grid(&lines, puzzle.size(), |next| trail.follow(next.tiles()));
    // One board that is far from the start is more likely a list of tiles.
    let is_list = trail.boards > usize::from(trail.jumps);
    is_list.then(|| read.map_err(MovesError::Board).and_then(|()| trail.finish()))
}
