//! Rows that may be a board: whether they are, and if not, what is wrong.

use super::error::{Cause, ReadError};
use crate::{Grid, Size, SizeError};

/// Cells as written: 0 is a blank mark, and `None` an empty cell of a table.
pub(super) type Row = Vec<Option<u16>>;

/// Rows, each with its line.
#[derive(Debug, Default)]
pub(super) struct Block(pub Vec<(usize, Row)>);

impl Block {
    pub fn of(rows: &[Row], line: usize) -> Block {
        Block(rows.iter().map(|row| (line, row.clone())).collect())
    }

    pub fn first_line(&self) -> usize {
        self.0.first().map_or(0, |&(line, _)| line)
    }

    pub fn written(&self) -> impl Iterator<Item = u16> + '_ {
        self.0.iter().flat_map(|(_, row)| row.iter().flatten().copied())
    }

    /// The rows as numbers. Empty cells count only if no blank is written, and then only in
    /// columns that are not empty throughout.
    pub fn numbers(&self) -> Vec<Vec<u16>> {
        let marked = self.written().any(|number| number == 0);
        if let ([(_, row)], false) = (&self.0[..], marked) {
            return vec![one_row(row)];
        }
        let used = |column| self.0.iter().any(|(_, row)| matches!(row.get(column), Some(Some(_))));
        let width = self.0.iter().map(|(_, row)| row.len()).max().unwrap_or(0);
        let used: Vec<bool> = (0..width).map(|column| !marked && used(column)).collect();
        let number = |(cell, &used): (&Option<u16>, _)| cell.or(bool::then_some(used, 0));
        self.0.iter().map(|(_, row)| row.iter().zip(&used).filter_map(number).collect()).collect()
    }

    /// The board that the rows make. One row makes a square.
    pub fn board(&self) -> Option<Grid> {
        let rows = self.numbers();
        let size = match &rows[..] {
            [row] => square(row.len())?,
            rows => Size::new(rows.first()?.len(), rows.len()).ok()?,
        };
        let even = rows.iter().all(|row| row.len() == rows[0].len());
        even.then(|| to_grid(size, rows.concat())).flatten()
    }

    /// A fault that no further row can mend.
    pub fn fault(&self) -> Option<ReadError> {
        let rows = self.numbers();
        let (width, last_line) = (rows[0].len(), self.0[rows.len() - 1].0);
        if let Some(row) = rows.iter().position(|row| row.len() != width) {
            let ragged = Cause::Ragged { found: rows[row].len(), expected: width };
            let whole = row >= width && row > 1;
            let above = whole.then(|| self.misnumbered(&rows[..row])).flatten();
            return above.or(Some(ragged.at(self.0[row].0)));
        }
        let too_wide = width > Size::MAX_SIDE && (rows.len() > 1 || self.board().is_none());
        if too_wide || rows.len() > Size::MAX_SIDE {
            let misnumbered = (rows.len() == 1 && square(width).is_some()).then(|| self.diagnose());
            return misnumbered.or(Some(Cause::Size(SizeError::OutOfRange).at(last_line)));
        }
        let mut sorted = rows.concat();
        sorted.sort_unstable();
        sorted.windows(2).any(|pair| pair[0] == pair[1]).then(|| self.diagnose())
    }

    /// Why the rows are no board. They may have run on into the next board, so the top part that
    /// comes closest to being one takes the blame.
    pub fn diagnose(&self) -> ReadError {
        let rows = self.numbers();
        let lacking = |height: &usize| match absent(&rows[..*height].concat()).count() {
            0 => usize::MAX,
            _ if *height == 1 && (rows[0].len() < 9 || square(rows[0].len()).is_none()) => {
                usize::MAX
            }
            lacking => lacking,
        };
        let height = (1..=rows.len()).rev().min_by_key(lacking).unwrap_or(0);
        let misshapen = || Cause::OneRow(rows[0].len()).at(self.first_line());
        self.misnumbered(&rows[..height]).unwrap_or_else(misshapen)
    }

    /// The first repeated or outsize tile among the block's top rows.
    pub fn misnumbered(&self, rows: &[Vec<u16>]) -> Option<ReadError> {
        let numbers = rows.concat();
        let cells = numbers.len();
        let shaped = rows.len() > 1 || (cells >= 9 && square(cells).is_some());
        let lacking: Vec<u16> = absent(&numbers).take(2).collect();
        let missing = lacking.first().copied().filter(|_| shaped && lacking.len() == 1);
        let placed = || {
            rows.iter().zip(&self.0).flat_map(|(row, (at, _))| row.iter().map(move |&n| (n, *at)))
        };
        let mut seen = vec![false; Size::MAX_SIDE.pow(2) + 1];
        let again = |&(tile, _): &(u16, _)| std::mem::replace(&mut seen[usize::from(tile)], true);
        if let Some((tile, line)) = placed().find(again) {
            return Some(Cause::Repeated { tile, missing }.at(line));
        }
        let (tile, line) = placed().max()?;
        if !numbers.contains(&0) && usize::from(tile) == cells && cells > 3 {
            return Some(Cause::NoBlank(cells).at(line));
        }
        (shaped && usize::from(tile) >= cells)
            .then(|| Cause::TooLarge { tile, cells, missing }.at(line))
    }
}

/// A row alone has no columns to compare: if it is one cell short of a square board, and has empty
/// cells in just one place, the blank is there.
fn one_row(row: &Row) -> Vec<u16> {
    let mut numbers: Vec<u16> = row.iter().flatten().copied().collect();
    let mut places = Vec::new();
    let mut before = 0;
    for cell in row {
        match cell {
            Some(_) => before += 1,
            None if places.last() != Some(&before) => places.push(before),
            None => {}
        }
    }
    let inner: Vec<usize> = places.iter().copied().filter(|&at| at > 0 && at < before).collect();
    let one_short = numbers.iter().all(|&number| usize::from(number) <= before);
    if let ([at], _) | ([], [at]) = (&inner[..], &places[..])
        && one_short
        && square(before).is_none()
    {
        numbers.insert(*at, 0);
    }
    numbers
}

pub(super) fn square(cells: usize) -> Option<Size> {
    let side = cells.isqrt();
    Size::new(side, side).ok().filter(|size| size.area() == cells)
}

/// On a square board with no blank mark, the highest tile is the blank.
pub(super) fn to_grid(size: Size, mut numbers: Vec<u16>) -> Option<Grid> {
    if size.width() == size.height() && !numbers.contains(&0) {
        *numbers.iter_mut().find(|number| usize::from(**number) == size.area())? = 0;
    }
    Grid::new(size, &numbers).ok()
}

/// The numbers that a board of this many cells lacks, 0 being the blank.
fn absent(numbers: &[u16]) -> impl Iterator<Item = u16> + use<> {
    let mut present = vec![false; numbers.len() + 1];
    for &number in numbers.iter().filter(|&&number| usize::from(number) <= numbers.len()) {
        present[usize::from(number)] = true;
    }
    present[0] |= present[numbers.len()] && square(numbers.len()).is_some();
    (0..numbers.len()).filter(move |&number| !present[number]).map(|number| number as u16)
}
