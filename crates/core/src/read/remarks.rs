//! Signs that the user means another goal, other tiles or another number of boards.

use super::cells::Cells;
use super::found::{Note, Setting};
use super::items::Header;
use crate::{Goal, Grid, Puzzle, Shown, ShownTile, Size};

/// Among more boards than this, some are bound to be near another goal by chance.
const BOARDS_FOR_A_GOAL: usize = 100;

#[derive(Debug, Default)]
pub struct Remarks {
    /// The boards so far, not counting goals.
    pub boards: usize,
    /// The size and the line of the last one.
    last: Option<(Size, usize)>,
    /// A goal has been given or suggested, so no other is suggested.
    pub is_goal_settled: bool,
    /// Some board has had a goal, an answer, an error or another size, so they are not pairs.
    pub has_no_pairs: bool,
    /// The header above the first board, which may be the number of boards.
    first_header: Option<Header>,
}

impl Remarks {
    /// Looks at a board that has no goal but `blank-last`.
    #[inline]
    pub fn board(&mut self, board: &Grid, line: usize) -> Option<Note> {
        let before = self.last.replace((board.size(), line));
        self.has_no_pairs |= before.is_some_and(|(size, _)| size != board.size());
        let is_due = !self.is_goal_settled && !self.is_over();
        let goal = is_due.then(|| Goal::much_nearer(board))??;
        self.is_goal_settled = true;
        let message = format!("this board is much nearer the {goal} goal than blank-last");
        Some(Note { advice: Some(Setting::new("goal", goal)), ..Note::new(line, message) })
    }

    /// Whether more boards of the same size can make no difference, but for their number.
    #[inline]
    pub fn is_over(&self) -> bool {
        self.boards > BOARDS_FOR_A_GOAL
    }

    pub fn header(&mut self, header: Header) -> Option<Note> {
        if self.boards == 0 && self.first_header.is_none() {
            self.first_header = Some(header);
            return None;
        }
        unexplained(&header, None)
    }

    /// What can be said only once the boards have been counted.
    pub fn finish(&self) -> Vec<Note> {
        let (header, boards) = (self.first_header.as_ref(), self.boards as i64);
        let (line, message) = match (header, self.last) {
            (Some(it), _) if it.numbers == [boards / 2] => {
                (it.line, "this is half the number of boards, so every second one may be a goal")
            }
            (_, Some((_, line))) if boards == 2 => {
                (line, "this is read as a second board, but it may be the first one's goal")
            }
            _ => (0, ""),
        };
        let are_pairs = line > 0 && boards % 2 == 0 && !self.has_no_pairs;
        let pairs =
            are_pairs.then(|| Note { advice: Some(Setting::PAIRS), ..Note::new(line, message) });
        let header = header.filter(|header| !are_pairs || header.line != line);
        header
            .and_then(|header| unexplained(header, Some(boards)))
            .into_iter()
            .chain(pairs)
            .collect()
    }
}

/// A note, unless the header is just the board's sides, cells or tiles, and the number of `boards`.
/// Some courses add -1, to say that the blank ends last.
fn unexplained(header: &Header, boards: Option<i64>) -> Option<Note> {
    let [width, height] = [header.board.width(), header.board.height()].map(|side| side as i64);
    let is_size = |numbers: &[i64]| match *numbers {
        [n] => (n == width && n == height) || n == width * height || n == width * height - 1,
        _ => numbers.is_empty() || numbers == [width, height] || numbers == [height, width],
    };
    let numbers = Vec::from_iter(header.numbers.iter().copied().filter(|&number| number != -1));
    let is_counted =
        |at| Some(numbers[at]) == boards && is_size(&[&numbers[..at], &numbers[at + 1..]].concat());
    let message =
        "skipped as a header, though it is neither the board's size nor the number of boards";
    (!is_size(&numbers) && !(0..numbers.len()).any(is_counted))
        .then(|| Note::new(header.line, message))
}

/// A goal that takes any tiles would hide a slip, so a board that lacks just one tile gets a note.
pub fn slip(cells: &Cells, line: usize) -> Option<Note> {
    let numbers = std::collections::BTreeSet::from_iter(cells.numbers(None).into_iter().flatten());
    let mut missing = (1..cells.count() as u16).filter(|tile| !numbers.contains(tile));
    let tile = missing.next().filter(|_| missing.next().is_none())?;
    Some(Note::new(
        line,
        format!(
            "this is one tile from an ordinary board, which has a {tile}; check what you typed"
        ),
    ))
}

/// Round walls, tiles count on without a gap, or each has the number of its cell. Any other
/// numbers may hide a slip.
pub fn gap(puzzle: &Puzzle, named: &Goal, line: usize) -> Option<Note> {
    Shown::from(puzzle).wall()?;
    let cells = Shown::goal(puzzle).cells().into_iter().zip(puzzle.goal().tiles());
    let number = |(cell, &tile): (ShownTile, _)| {
        cell.to_string().parse::<u16>().ok().filter(|_| !puzzle.is_wall(tile))
    };
    let (numbers, plain) = (Vec::from_iter(cells.map(number)), named.grid(puzzle.size()).ok()?);
    let is_by_cell =
        numbers.iter().zip(plain.tiles()).all(|(it, own)| it.is_none_or(|it| it == own.number()));
    let skipped = (1..*numbers.iter().flatten().max()?).find(|&it| !numbers.contains(&Some(it)))?;
    (!is_by_cell)
        .then(|| Note::new(line, format!("there is no tile {skipped}; check what you typed")))
}
