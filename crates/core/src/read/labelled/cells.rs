//! A board or goal of any labels: its rows, its size and its blank.

use serde_json::Value;

use crate::read::text::layout::square;
use crate::read::text::words::{self, Class, class};
use crate::read::{ReadError, ReadErrorKind as Kind, Rules, excerpt};
use crate::{Label, Size};

const MAX_LABEL_CHARS: usize = 100;

/// Labels as they were written. An empty one is an empty cell of a table, or JSON's `null`.
#[derive(Clone, Debug, Default)]
pub struct Cells {
    pub rows: Vec<Vec<String>>,
    pub line: usize,
    /// They came as JSON, so an empty label is the blank for sure.
    pub exact: bool,
}

impl Cells {
    /// A JSON list of labels, or of rows of labels.
    pub fn from_json(text: &str, line: usize) -> Option<Cells> {
        let label = |value: &Value| match value {
            Value::Null => Some(String::new()),
            Value::String(text) => Some(text.trim().to_owned()),
            Value::Number(number) => Some(number.to_string()),
            _ => None,
        };
        let row = |list: &Value| list.as_array()?.iter().map(label).collect::<Option<Vec<_>>>();
        let list =
            text.trim_start().starts_with('[').then(|| serde_json::from_str(text).ok())??;
        let rows = match row(&list) {
            // `["AB", "C_"]` is a list of rows.
            Some(texts) if !texts.iter().any(|text| text.chars().count() < 2 || is_mark(text)) => {
                return None;
            }
            Some(only) => vec![only],
            None => list.as_array()?.iter().map(row).collect::<Option<_>>()?,
        };
        Some(Cells { rows, line, exact: true })
    }

    /// The rows that are meant. Where each is one word, its characters are the cells, and a table's
    /// empty margins are no cells.
    pub fn tidied(&self, rules: &Rules) -> Cells {
        let mut rows = self.rows.clone();
        if self.exact {
            return Cells { rows, ..*self };
        }
        let is_blank = |label: &String| is_mark(label) || rules.blank.as_deref() == Some(label);
        let has_margins =
            matches!(&rows[..], [row] if row.iter().filter(|l| l.is_empty()).count() > 1);
        if has_margins || rows.iter().flatten().any(|label| is_blank(label) && !is_x(label)) {
            rows.iter_mut().for_each(|row| row.retain(|label| !label.is_empty()));
        } else if rows.len() > 1 {
            let is_used = |at| {
                self.rows.iter().any(|row| row.get(at).is_some_and(|l: &String| !l.is_empty()))
            };
            for row in &mut rows {
                *row = row
                    .drain(..)
                    .zip(0..)
                    .filter(|&(_, at)| is_used(at))
                    .map(|cell| cell.0)
                    .collect();
            }
        }
        if rows.iter().all(|row| row.len() == 1) {
            let split = |row: &Vec<String>| row[0].chars().map(String::from).collect();
            // With a size, a list may have one label to a line.
            if rules.size.is_none_or(|size| size.area() != rows.len()) {
                rows = rows.iter().map(split).collect();
            }
        }
        Cells { rows, ..*self }
    }

    pub fn count(&self) -> usize {
        self.rows.iter().map(Vec::len).sum()
    }

    /// The size of even rows. Any others must fill the size that is `known`, or one row a square.
    pub fn size(&self, known: Option<Size>) -> Result<Size, ReadError> {
        let (count, width) = (self.count(), self.rows.first().map_or(0, Vec::len));
        let ragged = self.rows.iter().position(|row| row.len() != width);
        let own = Size::new(width, self.rows.len()).ok().filter(|_| ragged.is_none());
        let message = match (own, known, ragged) {
            (Some(own), Some(known), _) if own != known => {
                format!("these rows make a {own} board, but {known} is wanted")
            }
            (Some(own), ..) => return Ok(own),
            (None, Some(known), _) if known.area() == count => return Ok(known),
            (None, _, Some(at)) => {
                let length = self.rows[at].len();
                format!("row {} has {length} cells but the first has {width}", at + 1)
            }
            (None, Some(known), _) => {
                format!("the board has {count} cells, but {known} needs {}", known.area())
            }
            _ if self.rows.len() > Size::MAX_SIDE || count > Size::MAX_SIDE.pow(2) => {
                return Err(ReadError::too_large(self.line));
            }
            _ => {
                let message = format!(
                    "{count} cells are not a square board; put / between the rows or give the size"
                );
                let size = square(count).filter(|_| self.rows.len() == 1);
                return size.ok_or_else(|| Kind::NeedsSize.at(self.line, message));
            }
        };
        Err(Kind::Shape.at(self.line, message))
    }

    /// Makes the rows those of a size that they fill.
    pub fn reshape(&mut self, size: Size) {
        self.rows = self.rows.concat().chunks(size.width()).map(<[_]>::to_vec).collect();
    }

    /// What each cell is. A goal is read with its `board`, whose tiles are never the goal's blank.
    pub fn labels<'a>(&'a self, rules: &Rules, board: Option<&[Label]>) -> Vec<Label<'a>> {
        let all = || self.rows.iter().flatten().map(String::as_str);
        let is_tile = |text| board.is_some_and(|board| board.contains(&Label::Tile(text)));
        let is_marked = |text| is_mark(text) && !is_tile(text);
        let has_null = self.exact && all().any(str::is_empty);
        let has_other_than_x =
            all().any(|text| text.is_empty() || (is_marked(text) && !is_x(text)));
        let label = |text: &'a str| match &rules.blank {
            _ if text.is_empty() => Label::Blank,
            Some(symbol) if **symbol == *text => Label::Blank,
            _ if text == "?" => Label::Any,
            None if !has_null && is_marked(text) && !(is_x(text) && has_other_than_x) => {
                Label::Blank
            }
            _ => Label::Tile(text),
        };
        all().map(label).collect()
    }

    /// Whether it has a blank, or a free cell that may stand for one.
    pub fn has_blank(&self, rules: &Rules) -> bool {
        self.labels(rules, None).iter().any(|label| !matches!(label, Label::Tile(_)))
    }

    /// Refuses labels that could not be shown, or told apart.
    pub fn check(&self, rules: &Rules) -> Result<(), ReadError> {
        for label in self.rows.iter().flatten() {
            let cause = if label == "#" && rules.blank.as_deref() != Some("#") {
                return Err(ReadError::wall(self.line));
            } else if label.contains(char::REPLACEMENT_CHARACTER) {
                "is not UTF-8; save the input as that"
            } else if label.contains(char::is_control) {
                "has a control character, which a label may not"
            } else if label.chars().count() > MAX_LABEL_CHARS {
                "is over the limit of 100 characters for a label"
            } else {
                continue;
            };
            return Err(Kind::Label.at(self.line, format!("`{}` {cause}", excerpt(label))));
        }
        Ok(())
    }
}

/// Whether it is one of the usual ways to write the blank.
pub fn is_mark(label: &str) -> bool {
    words::cell(label) == Some(0)
}

fn is_x(label: &str) -> bool {
    label.eq_ignore_ascii_case("x")
}

/// A blank's symbol must be able to stand as a cell.
pub fn check_symbol(symbol: &str) -> Result<(), ReadError> {
    if symbol.is_empty() || symbol.contains(|c| class(c) != Class::Word || ":=".contains(c)) {
        let rule = "it must be one word, with no separator, bracket, quote, : or =";
        return Err(Kind::Label.at(1, format!("`{}` cannot be the blank; {rule}", excerpt(symbol))));
    }
    Ok(())
}
