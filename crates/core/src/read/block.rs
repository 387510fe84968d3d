//! Rows, and the board that they make.

use crate::{Grid, Size};

/// Cells as written: 0 is a blank mark, and `None` an empty cell of a table.
pub(super) type Row = Vec<Option<u16>>;

/// Rows of numbers, 0 being the blank, with the empty cells settled.
#[derive(Debug, Default)]
pub(super) struct Block(pub Vec<Vec<u16>>);

impl Block {
    /// Empty cells count only if no blank is written, and then only in columns that are not empty
    /// throughout.
    pub fn of(rows: &[Row]) -> Block {
        if rows.iter().any(|row| row.contains(&Some(0))) {
            return Block::written(rows);
        }
        if let [row] = rows {
            return Block::one_row(row, None);
        }
        let mut used = vec![false; rows.iter().map(Vec::len).max().unwrap_or(0)];
        for row in rows {
            used.iter_mut().zip(row).for_each(|(used, cell)| *used |= cell.is_some());
        }
        let number = |(cell, &used): (&Option<u16>, &bool)| used.then_some(cell.unwrap_or(0));
        Block(rows.iter().map(|row| row.iter().zip(&used).filter_map(number).collect()).collect())
    }

    /// The rows without their empty cells.
    pub fn written(rows: &[Row]) -> Block {
        Block(rows.iter().map(|row| row.iter().flatten().copied().collect()).collect())
    }

    /// A row alone has no columns to compare. If it lacks only a blank, that is at its one run of
    /// empty cells; a run between tiles is preferred to the margins.
    pub fn one_row(row: &Row, size: Option<Size>) -> Block {
        let (mut numbers, mut places) = (Vec::new(), Vec::new());
        for cell in row {
            match cell {
                Some(number) => numbers.push(*number),
                None if places.last() != Some(&numbers.len()) => places.push(numbers.len()),
                None => {}
            }
        }
        let tiles = numbers.len();
        let inner: Vec<usize> = places.iter().copied().filter(|&at| at > 0 && at < tiles).collect();
        // With no size, `1,2,3,` is the top of a grid, and nine tiles are a board already.
        let wanted = size.is_some() || (square(tiles).is_none() && (tiles > 3 || inner.len() == 1));
        if let ([at], _) | ([], [at]) = (&inner[..], &places[..])
            && wanted
            && numbers.iter().all(|&number| (1..=tiles).contains(&usize::from(number)))
        {
            numbers.insert(*at, 0);
        }
        Block(vec![numbers])
    }

    /// The length of the first row.
    pub fn width(&self) -> usize {
        self.0.first().map_or(0, Vec::len)
    }

    /// The board that the rows make. One row makes a square.
    pub fn board(&self) -> Option<Grid> {
        let size = match self.0.len() {
            1 => square(self.width())?,
            height => Size::new(self.width(), height).ok()?,
        };
        self.0.iter().all(|row| row.len() == self.width()).then(|| self.board_of(size))?
    }

    /// The cells as a board of this size. If it is square and has no blank mark, the highest tile
    /// is the blank.
    pub fn board_of(&self, size: Size) -> Option<Grid> {
        let mut numbers = self.0.concat();
        if size.width() == size.height() && !numbers.contains(&0) {
            *numbers.iter_mut().find(|number| usize::from(**number) == size.area())? = 0;
        }
        Grid::new(size, &numbers).ok()
    }
}

#[inline]
pub(super) fn square(cells: usize) -> Option<Size> {
    let side = cells.isqrt();
    Size::new(side, side).ok().filter(|size| size.area() == cells)
}
