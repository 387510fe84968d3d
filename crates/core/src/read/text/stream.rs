//! Where the size is known, cells are a plain stream, whatever the lines.

use super::expected::Expected;
use super::row::{Row, characters, tidy};
use crate::Size;
use crate::read::cells::Cells;
use crate::read::error::{Read, ReadErrorKind};
use crate::read::words;

#[derive(Debug, Default)]
pub struct Stream {
    /// The rows since the last board, and how many cells they have.
    rows: Vec<Row>,
    count: usize,
}

impl Stream {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    /// Takes a row, and gives the boards that it completes. A row that `may_be_whole` is one board
    /// if it has about the right number of cells.
    pub fn take(
        &mut self,
        row: Row,
        size: Size,
        expected: Expected,
        may_be_whole: bool,
    ) -> Read<Vec<Cells>> {
        let (row, area) = (unpacked(row, size, expected), size.area());
        self.count += row.texts().len();
        self.rows.push(row);
        let is_whole =
            may_be_whole && self.rows.len() == 1 && (area / 2 + 1..2 * area).contains(&self.count);
        // The last cell may be an empty one, or a hole.
        if !is_whole && self.count + 1 < area {
            return Ok(Vec::new());
        }
        let grid = tidy(&self.rows, expected.symbol, false);
        let is_turned =
            |own: &Size| *own != size && own.height() == size.width() && own.area() == area;
        if let Some(own) = grid.size(None).filter(is_turned) {
            let cause = format!("these rows make a {own} board, but a size is columns x rows");
            return Err(grid.error(ReadErrorKind::Shape, 0, &cause));
        } else if is_whole || grid.count() == area {
            return Ok(Vec::from_iter(self.rest(size, expected)));
        } else if self.count < area {
            return Ok(Vec::new());
        }
        // The last row has cells of the boards after this one.
        let rows = std::mem::take(self).rows;
        let (texts, mut boards) = (Vec::from_iter(rows.iter().flat_map(Row::texts)), Vec::new());
        for (index, piece) in texts.chunks(area).enumerate() {
            let origin = if index == 0 { &rows[0] } else { &rows[rows.len() - 1] };
            *self = Stream { rows: vec![origin.with(piece.iter().copied())], count: piece.len() };
            boards.extend((piece.len() == area).then(|| self.rest(size, expected)).flatten());
        }
        Ok(boards)
    }

    /// Takes all the cells in hand as one board, if there are any.
    pub fn rest(&mut self, size: Size, expected: Expected) -> Option<Cells> {
        let rows = std::mem::take(self).rows;
        let cells = (!rows.is_empty()).then(|| tidy(&rows, expected.symbol, false))?;
        Some(Cells { given: Some(size), is_packed: true, ..cells })
    }
}

/// The row with its packed words cut into characters.
fn unpacked(row: Row, size: Size, expected: Expected) -> Row {
    let (texts, area) = (row.texts(), size.area());
    let is_packed = |word: &&str| {
        let number = words::number(word).map(usize::from);
        let is_spelt_out = number.is_some_and(|number| number <= area) && !words::is_digits(word);
        let is_padded = number.is_some() && word.len() == 2 && word.starts_with('0');
        if word.len() < 2 || is_spelt_out || expected.symbol == Some(word) {
            false
        } else if area <= 10 && !expected.has_labels && !words::is_prose(word) {
            // On a small board each digit is a cell, but for the 0 of `02`.
            !is_padded || (texts.len() == 1 && size.width() == 2)
        } else {
            // On any, a lone word as long as a row or a board is that, unless it can be a tile.
            let is_name = words::is_prose(word) && word.contains(char::is_lowercase);
            let fills = texts.len() == 1 && [size.width(), area].contains(&word.chars().count());
            fills && !is_name && number.is_none_or(|number| number > area)
        }
    };
    let cells = |it| if is_packed(it) { characters(it).collect() } else { vec![*it] };
    if texts.iter().any(is_packed) { row.with(texts.iter().flat_map(cells)) } else { row }
}
