//! The cells of a board or a goal, and whether they are an ordinary board.

use smol_str::{SmolStr, ToSmolStr};

use super::error::{ReadError, ReadErrorKind as Kind, excerpt};
use super::words::{self, BLANK, WALL};
use crate::{Grid, Outline, Size};

/// Cells that are still text, and not yet known to be right.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Cells {
    /// Each row, with its line.
    pub rows: Vec<(Vec<SmolStr>, usize)>,
    /// The size that the user gave. The rows then mean nothing.
    pub given: Option<Size>,
    /// The user named a symbol for the blank, so the usual marks are tiles.
    pub has_symbol: bool,
    /// They were written with nothing between them, so letters may be hexadecimal.
    pub is_packed: bool,
}

/// A board or a goal as it was found, before the two are put together.
#[derive(Clone, Debug, PartialEq)]
pub enum Tiles {
    Ordinary(Grid),
    /// Other labels, or a slip: only the goal can tell.
    Other(Box<Cells>),
}

impl Tiles {
    pub fn walls(&self) -> Vec<usize> {
        if let Tiles::Other(cells) = self { cells.walls() } else { Vec::new() }
    }
}

impl Cells {
    pub fn all(&self) -> impl Iterator<Item = &str> {
        self.rows.iter().flat_map(|(row, _)| row).map(SmolStr::as_str)
    }

    pub fn count(&self) -> usize {
        self.rows.iter().map(|(row, _)| row.len()).sum()
    }

    /// The places of the blanks. Only the surest kind of mark counts: `x` beside `_` is a tile.
    pub fn blanks(&self) -> Vec<usize> {
        let sureness = |text: &str| match text {
            BLANK => 3,
            _ if self.has_symbol => 0,
            "x" | "X" => 1,
            _ => 2 * u8::from(words::is_mark(text)),
        };
        let surest = self.all().map(sureness).fold(1, u8::max);
        self.all().enumerate().filter(|it| sureness(it.1) == surest).map(|it| it.0).collect()
    }

    /// The given size, or that of even rows. One row must fill the `flat` size, or else a square.
    pub fn size(&self, flat: Option<Size>) -> Option<Size> {
        let (count, width) = (self.count(), self.rows[0].0.len());
        let fits = |size: &Size| size.area() == count;
        let own = match self.rows.len() {
            1 => flat.filter(fits).or(Size::new(count.isqrt(), count.isqrt()).ok()),
            _ if self.rows.iter().any(|(row, _)| row.len() != width) => None,
            height => Size::new(width, height).ok(),
        };
        self.given.or(own).filter(fits)
    }

    /// Each cell's number, if it has one. On a square with no blank marked, the last tile is it.
    /// A wall takes a number that no tile has: that of its cell, or else the highest.
    pub fn numbers(&self, size: Option<Size>) -> Vec<Option<u16>> {
        let is_hexadecimal = self.is_packed && self.count() > 10;
        let number = |text: &str| match words::number(text) {
            Some(0) if self.has_symbol && text != BLANK => None,
            None if is_hexadecimal && text.len() == 1 => u16::from_str_radix(text, 16).ok(),
            number => number,
        };
        let mut numbers: Vec<_> = self.all().map(number).collect();
        let last = size.filter(|it| it.width() == it.height()).map(|it| it.area() as u16);
        if last.is_some() && !self.has_symbol && !numbers.contains(&Some(0)) {
            numbers.iter_mut().filter(|number| **number == last).for_each(|it| *it = Some(0));
        }
        for place in self.walls() {
            let tiles = (1..numbers.len().min(Outline::MAX_CELLS) as u16).rev();
            let own = tiles.clone().find(|&tile| usize::from(tile) == place + 1);
            let unused = own.into_iter().chain(tiles).find(|&tile| !numbers.contains(&Some(tile)));
            numbers[place] = unused.or(Some(u16::MAX));
        }
        numbers
    }

    /// The places of the walls, up to as many as any board may have.
    pub fn walls(&self) -> Vec<usize> {
        let walls = self.all().enumerate().filter(|it| it.1 == WALL).map(|it| it.0);
        walls.take(Outline::MAX_CELLS).collect()
    }

    /// The same cells in plain numbers, if they are a numbered board with walls: `2` for `02`.
    pub fn respelt(&self, flat: Option<Size>) -> Option<Cells> {
        let grid = self.all().any(|text| text == WALL).then(|| self.numbered(flat))??;
        let mut cells = self.clone();
        for (text, tile) in cells.rows.iter_mut().flat_map(|(row, _)| row).zip(grid.tiles()) {
            match tile.number() {
                _ if text == WALL => {}
                0 => *text = BLANK.into(),
                number => *text = number.to_smolstr(),
            }
        }
        Some(cells)
    }

    /// The ordinary board that they are, if they are one.
    pub fn grid(&self, flat: Option<Size>) -> Option<Grid> {
        self.numbered(flat).filter(|_| self.walls().is_empty())
    }

    /// The same, with any walls taken for tiles.
    pub fn numbered(&self, flat: Option<Size>) -> Option<Grid> {
        let size = self.size(flat)?;
        Grid::new(size, &self.numbers(Some(size)).into_iter().collect::<Option<Vec<_>>>()?).ok()
    }

    /// An error about the cell at a place. It shows the rows as they were read.
    pub fn error(&self, kind: Kind, place: usize, cause: &str) -> ReadError {
        let line =
            self.rows.iter().flat_map(|(row, line)| row.iter().map(move |_| *line)).nth(place);
        let rows = Vec::from_iter(self.rows.iter().map(|(row, _)| row.join(" ")));
        let shown = excerpt(&rows.join("/").replace(BLANK, "_"));
        let mut error = kind.at(line.unwrap_or(1), format!("{cause} (read as `{shown}`)"));
        error.cells = self.count();
        error
    }

    /// Why they have no size.
    pub fn shape_error(&self) -> ReadError {
        let (count, widths) = (self.count(), self.rows.iter().map(|(row, _)| row.len()));
        let usual = widths.clone().take(2).max().unwrap_or(0);
        let (place, cause) = match (self.given, widths.enumerate().find(|it| it.1 != usual)) {
            (Some(size), _) => {
                (0, format!("there are {count} cells, but {size} needs {}", size.area()))
            }
            (_, Some((row, width))) => {
                (row * usual, format!("this row is {width} wide but another is {usual}"))
            }
            _ if self.rows.len() == 1 => {
                (0, format!("one row of {count} cells is not a square board"))
            }
            _ if usual == 1 => (0, "there is one cell to a line, and no size above".to_owned()),
            _ => return ReadError::too_large(self.rows[0].1),
        };
        let no_blank = if self.blanks().is_empty() { ", and no blank shows" } else { "" };
        self.error(Kind::Shape, place, &format!("{cause}{no_blank}"))
    }

    /// Why they are not an ordinary board.
    pub fn tile_error(&self, size: Option<Size>) -> ReadError {
        let numbers = self.numbers(size);
        let text = |place| excerpt(self.all().nth(place).unwrap_or_default());
        if let Some(place) = numbers.iter().position(Option::is_none) {
            let cause = format!("`{}` is not a tile or a blank", text(place));
            return self.error(Kind::Word, place, &cause);
        } else if size.is_none() {
            return self.shape_error();
        } else if !numbers.contains(&Some(0)) {
            return self.error(Kind::Blanks, 0, "there is no blank");
        }
        let is_slip = |&at: &usize| {
            numbers[at] >= Some(numbers.len() as u16) || numbers[..at].contains(&numbers[at])
        };
        let place = (0..numbers.len()).find(is_slip).unwrap_or(0);
        let missing = (1..).find(|&tile| !numbers.contains(&Some(tile))).unwrap_or(0);
        let (kind, slip) = match usize::from(numbers[place].unwrap_or(0)) {
            0 => (Kind::Blanks, "the blank appears twice".to_owned()),
            tile if tile < numbers.len() => (Kind::Tiles, format!("tile {tile} appears twice")),
            _ => (
                Kind::Tiles,
                format!("tile {} is too large for {} cells", text(place), numbers.len()),
            ),
        };
        self.error(kind, place, &format!("{slip} and {missing} is missing"))
    }
}
