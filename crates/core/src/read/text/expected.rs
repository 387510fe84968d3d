//! What is known of a board before its rows are seen, and so what a word or a row can be.

use super::row::{Row, characters, tidy};
use super::tokens::{Kind, Token, words_of};
use crate::Size;
use crate::read::cells::Cells;
use crate::read::target::Target;
use crate::read::words;

#[derive(Clone, Copy)]
pub struct Expected<'a> {
    /// The user's own symbol for the blank.
    pub symbol: Option<&'a str>,
    /// Its goal, if that is known already.
    pub goal: Option<&'a Target>,
    /// It may have other labels, and twins.
    pub has_labels: bool,
    /// No board has come before it.
    pub is_first: bool,
}

impl Expected<'_> {
    /// How many cells it has, if its goal is a board of other labels.
    pub fn area(self) -> Option<usize> {
        Some(self.goal?.labels()?.count())
    }

    /// Whether any word at all may be a tile.
    pub fn takes_any_word(self) -> bool {
        self.has_labels && self.goal.is_none_or(Target::takes_any_word)
    }

    /// Whether a word is the user's blank, a letter that may be a tile, or made of the goal's labels.
    pub fn is_label(self, word: &str) -> bool {
        let is_in_goal = |goal: &Cells| {
            let has = |text: &str| goal.all().any(|label| label == text);
            has(word) || characters(word).all(|it| words::is_mark(it) || has(it))
        };
        self.symbol == Some(word)
            || (self.has_labels && word.chars().count() == 1)
            || self.goal.and_then(Target::labels).is_some_and(is_in_goal)
    }

    /// Whether a line's first word is a tile: the goal has it, or its row needs it, as in `end a/b _`.
    pub fn has_tile_first(self, line: &[Token]) -> bool {
        let mut rows = line.split(|token| token.kind == Kind::Slash).map(words_of);
        let first = rows.next().unwrap_or_default();
        let is_needed = rows.next().is_some_and(|second| second.len() == first.len());
        self.has_labels && (is_needed || first.first().is_some_and(|word| self.is_label(word)))
    }

    /// Whether a word that stands before some cells is their id, and not one of them.
    pub fn is_id(self, word: &str, cells: &[&str]) -> bool {
        // `b12 345 678` is three rows.
        let is_row = word.len() > 2 && cells.iter().all(|it| it.len() == word.len());
        if is_row || self.symbol == Some(word) || words::is_cells(word) || words::is_packed(word, 8)
        {
            return false;
        }
        // The `o` of `o 1 2 3 4 5 6 7 8` completes a square, so it is a cell.
        let is_extra = words::holds_board(cells) && !words::is_square(cells.len() + 1);
        match self.has_labels {
            true => {
                is_extra
                    && !self.is_label(word)
                    && words::is_square(cells.len())
                    && cells.iter().all(|it| words::is_cells(it))
            }
            false => {
                is_extra
                    || (word.chars().count() > 1 && !cells.iter().any(|it| words::is_prose(it)))
            }
        }
    }

    pub fn cells(self, rows: &[Row]) -> Cells {
        tidy(rows, self.symbol, rows.iter().all(|row| row.texts().len() == 1))
    }

    /// Whether the rows are an ordinary board, walls aside, and no smaller than the goal.
    pub fn is_whole(self, rows: &[Row]) -> bool {
        // Most rows of a large grid have a tile that is too large for the cells so far.
        let (last, most) = (&rows[rows.len() - 1], rows.len() * rows[0].words.len());
        let is_too_large =
            |text: &str| words::number(text).is_some_and(|it| usize::from(it) > most);
        if rows[0].texts().len() > 2 && last.words.iter().any(|word| is_too_large(&word.0)) {
            return false;
        }
        self.cells(rows).numbered(None).is_some_and(|grid| self.area() <= Some(grid.size().area()))
    }

    pub fn has_blank(self, rows: &[Row]) -> bool {
        let cells = self.cells(rows);
        !cells.blanks().is_empty() || cells.all().any(|text| text == "?")
    }

    /// The numbers of a row that may be a count or a size: `3`, `4 4`, `15 -1`, `3x3`.
    pub fn header(self, row: &Row) -> Option<Vec<i64>> {
        // Below the first board, a long number is a mistyped board.
        let longest = if self.is_first { 7 } else { 4 };
        let texts = row.texts();
        let sides = if let [only] = texts[..] { only.split('x').collect() } else { texts };
        let is_short = sides.len() <= 2 && sides.iter().all(|it| it.len() <= longest);
        (is_short && !row.is_marked).then(|| sides.iter().map(|it| it.parse().ok()).collect())?
    }

    /// The size that a header gives, if the two rows below it each have just one cell of that size.
    pub fn column_size(self, header: &Row, below: [&Row; 2]) -> Option<Size> {
        let sides = self.header(header)?;
        let size = Size::new(sides[0] as usize, sides[sides.len() - 1] as usize).ok()?;
        let is_cell =
            |text| words::number(text).is_some_and(|n| usize::from(n) <= size.area().min(99));
        // `2 3` may be rows and columns, or columns and rows.
        let is_clear = size.width() == size.height() || header.texts().len() == 1;
        (is_clear && below.iter().all(|row| matches!(row.texts()[..], [it] if is_cell(it))))
            .then_some(size)
    }
}
