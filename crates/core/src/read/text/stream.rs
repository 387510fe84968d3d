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
        let cells = self.cells(size, expected);
        let own = Cells { given: None, ..cells.clone() }.size(None);
        if let Some(own) = own
            .filter(|&it| it != size && (it.height(), it.width()) == (size.width(), size.height()))
        {
            let cause = format!("these rows make a {own} board, but a size is columns x rows");
            return Err(cells.error(ReadErrorKind::Shape, 0, &cause));
        } else if is_whole || cells.count() == area {
            *self = Stream::default();
            return Ok(vec![cells]);
        } else if cells.count() < area {
            return Ok(Vec::new());
        }
        // The last row has cells of the boards after this one.
        let last = self.rows.pop().unwrap_or_default();
        let (texts, lacking) = (last.texts(), area + last.texts().len() - self.count);
        self.count -= texts.len();
        let pieces = [&texts[..lacking]].into_iter().chain(texts[lacking..].chunks(area));
        let boards =
            pieces.map(|piece| self.take(last.with(piece.iter().copied()), size, expected, false));
        Ok(boards.collect::<Read<Vec<_>>>()?.concat())
    }

    /// The cells of a board that was cut short, if there are any.
    pub fn rest(&mut self, size: Size, expected: Expected) -> Option<Cells> {
        let rest = std::mem::take(self);
        (rest.count > 0).then(|| rest.cells(size, expected))
    }

    fn cells(&self, size: Size, expected: Expected) -> Cells {
        Cells { given: Some(size), is_packed: true, ..tidy(&self.rows, expected.symbol, false) }
    }
}

/// On a board of up to ten cells each digit is one. On any, a lone word may be a row or a board.
fn unpacked(row: Row, size: Size, expected: Expected) -> Row {
    let (texts, area) = (row.texts(), size.area());
    let is_packed = |word: &str| {
        let is_padded = word.len() == 2 && word.starts_with('0');
        let is_one_cell = words::number(word).is_some() && (is_padded || !words::is_digits(word));
        let is_small = area <= 10 && !expected.has_labels && !words::is_prose(word);
        let is_tile = words::number(word).is_some_and(|n| usize::from(n) <= area)
            || words::is_prose(word) && word.contains(char::is_lowercase);
        let fills = texts.len() == 1 && [size.width(), area].contains(&word.chars().count());
        word.len() > 1
            && !is_one_cell
            && expected.symbol != Some(word)
            && (is_small || fills && !is_tile)
    };
    if !texts.iter().any(|word| is_packed(word)) {
        return row;
    }
    row.with(
        texts
            .iter()
            .flat_map(|&it| if is_packed(it) { characters(it).collect() } else { vec![it] }),
    )
}
