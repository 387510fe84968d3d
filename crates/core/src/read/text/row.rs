//! Rows as they were written, and the cells that they mean. All of it is pure functions.

use smol_str::SmolStr;

use crate::Size;
use crate::read::cells::Cells;
use crate::read::words::{self, BLANK, counts_up};

/// A row as it was written. At least one of its words is not empty.
#[derive(Clone, Debug, Default)]
pub struct Row {
    /// Each word with its column. An empty one is an empty cell of a table.
    pub words: Vec<(SmolStr, usize)>,
    pub line: usize,
    /// The length of its line, with any spaces at the end.
    pub line_length: usize,
    /// Slashes or brackets mark it as one of several rows.
    pub is_marked: bool,
    /// It is mostly words, and so a row only if tiles can be words.
    pub is_title: bool,
}

impl Row {
    /// The words that are not empty.
    pub fn texts(&self) -> Vec<&str> {
        let mut texts = Vec::from_iter(self.words.iter().map(|(text, _)| text.as_str()));
        texts.retain(|text| !text.is_empty());
        texts
    }

    /// A row of other words on the same line. They have no columns, so it can have no hole.
    pub fn with<'a>(&self, texts: impl IntoIterator<Item = &'a str>) -> Row {
        Row {
            words: texts.into_iter().map(|text| (text.into(), 0)).collect(),
            line_length: 0,
            ..*self
        }
    }

    /// Whether it is `,0,1,2` and so on, as pandas numbers a grid's columns.
    pub fn numbers_columns(&self) -> bool {
        self.words.len() > 2 && self.words[0].0.is_empty() && counts_up(self.texts(), 0)
    }

    /// The row after its first word.
    pub fn rest(&self) -> Row {
        let words = self.words.iter().skip_while(|(text, _)| text.is_empty()).skip(1);
        Row { words: words.cloned().collect(), ..*self }
    }

    /// Its cells. Those of a word that stands alone are its characters.
    pub fn cells(&self) -> Vec<&str> {
        let texts = self.texts();
        match texts[..] {
            // `12,` is a cell beside an empty one, and `-1` is one cell.
            [word]
                if (self.words.len() == 1 || word.len() > 3)
                    && (words::is_digits(word) || !words::is_mark(word)) =>
            {
                characters(word).collect()
            }
            _ => texts,
        }
    }

    /// The rows that it stands for, if it is `1-2-3-...` or has a word for each: `234 15x 768`.
    pub fn spelt_out(&self, symbol: Option<&str>) -> Option<Vec<Row>> {
        let texts = self.texts();
        if texts[0].len() == 1 && texts.get(1) != Some(&"-") {
            return None;
        }
        let joined = texts.concat();
        let pieces: Vec<&str> = joined.split('-').collect();
        let has_dashes = texts.len() == 1 || texts.len() + 1 == 2 * pieces.len();
        if has_dashes && joined.len() > 10 && pieces.len() > 2 && !pieces.contains(&"") {
            let row = self.with(pieces);
            return row.spelt_out(symbol).or(Some(vec![row]));
        }
        let length = texts[0].chars().count();
        let is_even = texts.iter().all(|it| it.chars().count() == length && !words::is_mark(it));
        // `fox` and `a10` hide no blank: a mark that is a letter or a digit must be the only such.
        let [is_only_digit, is_only_small] =
            [char::is_numeric, char::is_lowercase].map(|test| joined.matches(test).count() == 1);
        let is_blank = |c: &&str| match (symbol, *c) {
            (Some(symbol), c) => symbol == c,
            (None, "0") => is_only_digit,
            (None, "x") => is_only_small,
            (None, c) => ["_", "*", "."].contains(&c),
        };
        let is_board = characters(&joined).filter(is_blank).count() == 1
            || joined.contains('?')
            || words::is_packed(&joined, 6);
        // `101 213 152` may be a row of a very tall board.
        let is_tile = |it: &&str| {
            !it.starts_with('0')
                && it.parse().is_ok_and(|n: usize| n < Size::MAX_SIDE * texts.len())
        };
        let is_rows = is_even && texts.len() > 1 && length >= texts.len().min(3) && is_board;
        let as_row = |&text: &&str| Row { is_marked: true, is_title: false, ..self.with([text]) };
        (is_rows && !texts.iter().all(is_tile)).then(|| texts.iter().map(as_row).collect())
    }
}

pub fn characters(word: &str) -> impl Iterator<Item = &str> {
    word.split_inclusive(|_| true)
}

/// Drops a table's margins, and fills the hole in a grid. `symbol` is the user's own for the blank.
/// If the board `is_packed`, each row is one word, whose characters are its cells.
pub fn tidy(rows: &[Row], symbol: Option<&str>, is_packed: bool) -> Cells {
    let cell = |text: SmolStr| if Some(&*text) == symbol { BLANK.into() } else { text };
    let written = |row: &Row| {
        let words = row.words.iter().map(|word| word.0.clone()).filter(|text| !text.is_empty());
        let unpacked = || characters(row.texts()[0]).map(SmolStr::from).map(cell).collect();
        (if is_packed { unpacked() } else { words.map(cell).collect() }, row.line)
    };
    let mut cells = Cells {
        rows: rows.iter().map(written).collect(),
        given: None,
        has_symbol: symbol.is_some(),
        is_packed,
    };
    if let Some((row, column)) =
        cells.blanks().is_empty().then(|| empty_cell(rows).or_else(|| hole(rows))).flatten()
    {
        cells.rows[row].0.insert(column, BLANK.into());
    }
    cells
}

/// The row and the column of a table's one empty cell. Columns that are empty throughout are none.
fn empty_cell(rows: &[Row]) -> Option<(usize, usize)> {
    let width = rows[0].words.len();
    rows.iter().all(|row| row.words.len() == width).then_some(())?;
    let is_used = |&column: &usize| rows.iter().any(|row| !row.words[column].0.is_empty());
    let mut columns: Vec<usize> = (0..width).filter(is_used).collect();
    if rows.len() == 1 {
        // One row has no columns to go by. Its ends count only if a square board needs them.
        let inside = columns[0]..columns[columns.len() - 1] + 1;
        let needs_end =
            inside.len() == columns.len() && columns.len() > 2 && !words::is_square(columns.len());
        columns = if needs_end { (0..width).collect() } else { inside.collect() };
    }
    let places = (0..rows.len()).flat_map(|row| (0..columns.len()).map(move |at| (row, at)));
    let mut empty = places.filter(|&(row, at)| rows[row].words[columns[at]].0.is_empty());
    empty.next().filter(|_| empty.next().is_none())
}

/// The row and the column of the one hole in a grid whose cells line up.
pub fn hole(rows: &[Row]) -> Option<(usize, usize)> {
    let spans = |row: &Row| -> Vec<_> {
        let words = row.words.iter().filter(|(text, _)| !text.is_empty());
        words.map(|(text, column)| *column..column + text.chars().count()).collect()
    };
    let short = (0..rows.len()).min_by_key(|&at| rows[at].texts().len())?;
    let own = spans(&rows[short]);
    let hole_beside = |full: &Row| {
        let columns = spans(full);
        // Cells line up at their left or at their right.
        let lines_up = |cell: usize, column: usize| {
            own[cell].start == columns[column].start || own[cell].end == columns[column].end
        };
        (columns.len() == own.len() + 1 && !full.is_marked && full.line_length > 0).then_some(())?;
        let hole = (0..own.len()).find(|&cell| !lines_up(cell, cell)).unwrap_or(own.len());
        // A hole at the end shows only if spaces make its line as long as the others.
        let is_clear =
            own.iter().all(|it| it.end < columns[hole].start || it.start > columns[hole].end);
        let shows = is_clear && (hole < own.len() || full.line_length <= rows[short].line_length);
        (shows && (hole..own.len()).all(|cell| lines_up(cell, cell + 1))).then_some(hole)
    };
    let mut holes = (0..rows.len()).filter(|&at| at != short).map(|at| hole_beside(&rows[at]));
    let first = holes.next()??;
    holes.all(|hole| hole == Some(first)).then_some((short, first))
}
