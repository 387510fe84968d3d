//! Says why rows are not a board. In each function, `lines` holds the line of each row.

use super::block::{Block, square};
use super::error::{Cause, ReadError};
use crate::{Size, SizeError};

/// A fault that no further row can mend.
pub(super) fn lasting(block: &Block, lines: &[usize]) -> Option<ReadError> {
    let (rows, width) = (&block.0, block.width());
    if let Some(row) = rows.iter().position(|row| row.len() != width) {
        // Rows that fill a square were a mistyped board, and the odd row starts the next.
        let whole = (row > 1 && row >= width) || (row == 1 && is_one_line_square(width));
        let above = whole.then(|| misnumbered(&rows[..row], lines)).flatten();
        let ragged = Cause::Ragged { found: rows[row].len(), expected: width };
        return above.or(Some(ragged.at(lines[row])));
    }
    if width > Size::MAX_SIDE && rows.len() == 1 && square(width).is_some() {
        return Some(explain(block, lines));
    }
    if width > Size::MAX_SIDE || rows.len() > Size::MAX_SIDE {
        let cause =
            if rows.len() == 1 { Cause::LongRow(width) } else { SizeError::OutOfRange.into() };
        return Some(cause.at(lines[rows.len() - 1]));
    }
    // Which tile is missing is not known until the rows below have come.
    let may_go_on = rows.len() > 1 && rows.len() < width;
    repeated(rows).filter(|_| !may_go_on).map(|_| explain(block, lines))
}

/// Why the rows are no board. They may have run on into the next board, so the top part that comes
/// closest to being one takes the blame.
pub(super) fn explain(block: &Block, lines: &[usize]) -> ReadError {
    let (rows, width) = (&block.0, block.width());
    if width > 9 && Block(vec![rows[0][1..].to_vec()]).board().is_some() {
        return Cause::Numbered(width).at(lines[0]);
    }
    let lacking = |&height: &usize| match absent(&rows[..height].concat()).len() {
        0 => usize::MAX,
        _ if height == 1 && !is_one_line_square(width) => usize::MAX,
        lacking => lacking,
    };
    let height = (1..=rows.len()).rev().min_by_key(lacking).unwrap_or(0);
    misnumbered(&rows[..height], lines).unwrap_or_else(|| Cause::OneRow(width).at(lines[0]))
}

/// A repeated tile, a missing blank or an outsize tile.
pub(super) fn misnumbered(rows: &[Vec<u16>], lines: &[usize]) -> Option<ReadError> {
    let numbers = rows.concat();
    let cells = numbers.len();
    let shaped = rows.len() > 1 || is_one_line_square(cells);
    let missing = match absent(&numbers)[..] {
        [only] if shaped => Some(only),
        _ => None,
    };
    if let Some((tile, row)) = repeated(rows) {
        return Some(Cause::Repeated { tile, missing }.at(lines[row]));
    }
    let (tile, row) = placed(rows).max()?;
    if !numbers.contains(&0) && usize::from(tile) == cells && cells > 3 {
        return Some(Cause::NoBlank(cells).at(lines[row]));
    }
    let too_large = Cause::TooLarge { tile, cells, missing };
    (shaped && usize::from(tile) >= cells).then(|| too_large.at(lines[row]))
}

fn is_one_line_square(cells: usize) -> bool {
    cells >= 9 && square(cells).is_some()
}

/// Each number with the index of its row.
fn placed(rows: &[Vec<u16>]) -> impl Iterator<Item = (u16, usize)> {
    rows.iter().enumerate().flat_map(|(index, row)| row.iter().map(move |&number| (number, index)))
}

fn repeated(rows: &[Vec<u16>]) -> Option<(u16, usize)> {
    let mut seen = vec![false; usize::from(*rows.iter().flatten().max()?) + 1];
    placed(rows).find(|&(number, _)| std::mem::replace(&mut seen[usize::from(number)], true))
}

/// The numbers that a board of this many cells lacks, 0 being the blank.
fn absent(numbers: &[u16]) -> Vec<u16> {
    let mut present = vec![false; numbers.len() + 1];
    for &number in numbers.iter().filter(|&&number| usize::from(number) <= numbers.len()) {
        present[usize::from(number)] = true;
    }
    present[0] |= present[numbers.len()] && square(numbers.len()).is_some();
    (0..numbers.len()).filter(|&number| !present[number]).map(|number| number as u16).collect()
}
