//! Answers that list the boards passed through.

use super::{MAX_MOVES, MovesError};
use crate::{Found, Grid, Move, Reader};

/// The moves from `start` through a list of boards, which may begin with `start` itself, and
/// whether a board follows them that no move leads to. It is `None` if the text is no such list.
pub(super) fn moves_through(
    text: &str,
    start: &Grid,
) -> Option<Result<(Vec<Move>, bool), MovesError>> {
    // Every board has its first few numbers, whatever stands for the others.
    if !text.contains('1') || !text.contains('2') || !text.contains('3') {
        return None;
    }
    let (mut board, mut moves) = (start.clone(), Vec::new());
    let (mut boards, mut jumps) = (0, false);
    let mut follow = |found| {
        let Found::Board(next) = found else { return };
        boards += 1;
        if jumps || (boards == 1 && next.grid == board) {
            return;
        }
        let leads_there = |&m: &Move| board.preview(m).is_some_and(|s| s.from == next.grid.blank());
        let direction = Move::ALL.into_iter().find(leads_there);
        match direction.filter(|&m| board.slide(m).is_some() && board == next.grid) {
            Some(direction) => moves.push(direction),
            None => jumps = true,
        }
    };
    let lines = ["->", "=>", "→"].iter().fold(text.to_owned(), |text, to| text.replace(to, "\n"));
    let mut reader = Reader::new(Some(start.size()));
    let read = reader.push(lines.as_bytes(), &mut follow).and_then(|()| reader.finish(&mut follow));
    // One board that is far from the start is more likely a list of tiles.
    (boards > usize::from(jumps)).then_some(match read {
        Err(error) => Err(MovesError::Board(error)),
        Ok(()) if moves.len() > MAX_MOVES => Err(MovesError::TooMany),
        Ok(()) => Ok((moves, jumps)),
    })
}
