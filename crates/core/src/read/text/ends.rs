//! Where a board starts and ends among rows of cells. All of it is pure functions.

use super::expected::Expected;
use super::row::{Row, hole};
use crate::read::words::{self, is_square};

fn value(cell: &str) -> Option<u16> {
    words::number(cell).or_else(|| u16::from_str_radix(cell, 16).ok())
}

/// The different numbers in some rows, in order, 0 being the blank.
fn numbers(rows: &[Row]) -> Vec<u16> {
    let mut all = Vec::from_iter(rows.iter().flat_map(Row::cells).filter_map(value));
    all.sort_unstable();
    all.dedup();
    all
}

/// Whether two rows have as many cells, or as many fields of a table.
fn is_as_wide(a: &Row, b: &Row) -> bool {
    a.cells().len() == b.cells().len() || (a.words.len() == b.words.len() && a.words.len() > 1)
}

/// Whether the rows are titles or a header, which `next` shows by not fitting below them.
pub fn are_above(rows: &[Row], next: &Row, expected: Expected) -> bool {
    let last = &rows[rows.len() - 1];
    let is_alike = last.words.len() == next.words.len() && last.cells().len() == next.cells().len();
    if rows.iter().all(|row| row.is_title) {
        // As wide a row of words may be tiles, as `sky sky sky` above `1 2 3`, but not above letters.
        let (texts, is_letter) =
            (next.texts(), |it: &&str| it.chars().count() == 1 && !words::is_digits(it));
        let is_title = !is_alike
            || (texts.len() > 2
                && texts.iter().all(is_letter)
                && last.texts().iter().all(|it| words::is_prose(it)));
        return is_title && texts.iter().all(|it| words::is_cells(it) || is_letter(it));
    }
    let Some(header) = expected.header(last).filter(|_| rows.len() == 1) else { return false };
    let may_be_row = match header[..] {
        // No row of an ordinary board is `2 2`, `3x3`, `100` or `3,,`.
        [a, b] if a == b && !expected.has_labels => false,
        [n] if (n > 0 && n % 100 == 0) || (n > 2 && n as usize == last.words.len()) => false,
        // In a table, one of the two may have an empty cell.
        _ if last.words.len() == next.words.len()
            && last.texts().len().abs_diff(next.texts().len()) == 1 =>
        {
            true
        }
        _ => (is_alike && last.cells().len() > 1) || hole(&[last.clone(), next.clone()]).is_some(),
    };
    !may_be_row && !expected.is_whole(rows)
}

/// Whether the board is over with its last row, so that a partner can have the answer.
pub fn at_once(rows: &[Row], expected: Expected) -> bool {
    let count = || expected.cells(rows).count();
    match (rows, expected.area()) {
        _ if rows[0].is_marked => false,
        ([row], _) if row.texts().iter().any(|word| words::is_packed(word, 9)) => true,
        (_, Some(area)) => count() >= area && expected.has_blank(rows),
        ([row], None) if row.cells().len() >= 8 && count() >= 9 && expected.has_blank(rows) => {
            // Different numbers may be the top of a wide grid, unless they are a square board.
            let may_be_top = numbers(rows).len() == row.texts().len();
            expected.is_whole(rows) || (!may_be_top && (is_square(count()) || !expected.has_labels))
        }
        _ => false,
    }
}

/// Whether an empty line ends rows that were not spaced from the start.
pub fn at_gap(rows: &[Row], expected: Expected) -> bool {
    // While its cells are all different numbers, a start or a goal may yet be an ordinary board.
    let is_other = || {
        expected.goal.is_some()
            || expected.cells(rows).all().any(|it| !words::is_cells(it) || it == "?")
    };
    let is_labelled = || expected.has_labels && expected.has_blank(rows) && is_other();
    rows.iter().all(|row| row.is_title)
        || (rows.len() > 1 && (expected.is_whole(rows) || is_labelled()))
}

/// Whether `next` starts another board.
pub fn before(rows: &[Row], next: &Row, follows_gap: bool, expected: Expected) -> bool {
    let (last, alone) = (&rows[rows.len() - 1], std::slice::from_ref(next));
    let (width, next_width) = (last.cells().len(), next.cells().len());
    let mut new = numbers(alone);
    let count = new.len();
    for number in rows.iter().flat_map(Row::cells).filter_map(value) {
        if let Ok(at) = new.binary_search(&number) {
            new.remove(at);
        }
    }
    let repeats = count - new.len();
    // One slip repeats one tile. More repeats are the start of another board.
    let starts_anew = repeats + usize::from(follows_gap) > 1;
    if last.is_marked != next.is_marked
        || (next.is_title && !last.is_title && !is_as_wide(last, next))
    {
        true
    } else if next.cells().iter().all(|&cell| cell == words::WALL) {
        false
    } else if next.is_marked {
        // Marked rows are one board, unless they are a list of flat boards.
        let is_flat = rows.len() == 1
            && is_square(width)
            && (!expected.has_labels || expected.is_whole(rows));
        is_flat && 2 * repeats > width.min(next_width).max(3)
    } else if expected.is_whole(rows) {
        // `1 2 3`, `4 5 0` goes on with `7 8 6`, even if that has a slip in it.
        let fits = is_as_wide(last, next) || (width.abs_diff(next_width) == 1 && repeats == 0);
        let is_size = (next.words.len() == 1
            && last.words.len() > 1
            && hole(&[last.clone(), next.clone()]).is_none())
            || matches!(next.texts()[..], [a, b] if a == b);
        next.is_title || starts_anew || new.iter().all(|&number| number == 0) || !fits || is_size
    } else if expected.has_labels {
        // Twins repeat, so only a second blank shows the next board.
        let may_end = !is_as_wide(last, next) || (rows.len() == 1 && width > 3);
        may_end
            && expected.has_blank(alone)
            && (expected.has_blank(rows) || (at_once(alone, expected) && !is_as_wide(last, next)))
    } else {
        starts_anew
    }
}

/// Whether a line's first number is an id: the rest is a board, and it has no other reading.
pub fn starts_with_id(rows: &[Row], expected: Expected) -> bool {
    let texts = rows[0].texts();
    let is_one_line = rows.iter().all(|row| row.line == rows[0].line);
    let is_board = |first: Row| {
        let rows = [&[first], &rows[1..]].concat();
        (rows.len() > 1 || rows[0].cells().len() >= 8) && expected.is_whole(&rows)
    };
    let is_rectangle = || rows.len() == 1 && numbers(rows).into_iter().eq(0..texts.len() as u16);
    let without_last = || rows[0].with(texts[..texts.len() - 1].iter().copied());
    (is_one_line && texts.len() > 1 && words::is_digits(texts[0]))
        && is_board(rows[0].rest())
        && !is_rectangle()
        && (rows.len() > 1 || !is_board(without_last()))
}

/// The two boards of a line that holds a pair: its halves, if they have nearly the same tiles.
pub fn halves(row: &Row, expected: Expected) -> Option<[Row; 2]> {
    let texts = row.texts();
    let (left, right) = texts.split_at(texts.len() / 2);
    let halves = [left, right].map(|half| row.with(half.iter().copied()));
    let [a, b] = halves.each_ref().map(|half| std::collections::BTreeSet::from_iter(half.cells()));
    let count = halves[1].cells().len();
    let is_pair =
        left.len() == right.len() && count > 3 && is_square(count) && a.difference(&b).count() < 2;
    (is_pair && expected.has_blank(&halves[1..])).then(|| halves.clone())
}
