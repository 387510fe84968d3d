//! Says why some rows are no ordinary board.

use super::layout::{Label, Layout, Row, ordinary, square};
use super::words::is_number;
use crate::Size;
use crate::read::{ReadError, ReadErrorKind as Kind, excerpt};

/// `rows` were read to the `size`, if there is one.
pub fn fault(rows: &[Row], size: Option<Size>) -> ReadError {
    let cells = rows.iter().flat_map(|row| row.cells.iter().map(|cell| (&cell.label, row.line)));
    for (label, line) in cells {
        match label {
            Label::Word(word) if is_number(word) => {
                let cause = "is too large for a tile; a board has at most 100x100 cells";
                return Kind::Word.at(line, format!("{} {cause}", excerpt(word)));
            }
            Label::Word(word) => return ReadError::word(line, word),
            _ => {}
        }
    }
    let (layout, top) = (Layout::of(rows, size), rows[0].line);
    let (cells, width) = (layout.placed().count(), layout.width());
    if let Some(size) = size.filter(|size| size.area() != cells) {
        let message = format!("the board has {cells} cells, but {size} needs {}", size.area());
        return Kind::Shape.at(top, message);
    }
    if let Some(row) = layout.ragged().filter(|_| size.is_none()) {
        let message = format!(
            "this row has {} cells but the one above has {width}; write the blank as 0, x or _, \
             and leave an empty line between boards",
            layout.rows[row].len()
        );
        return Kind::Shape.at(rows[row].line, message);
    }
    let shaped = size.is_some() || rows.len() > 1 || (cells >= 9 && square(cells).is_some());
    let slashes = "put / between the rows or give the size";
    if cells > 9 && !shaped && layout.rows[0][0] > 0 {
        let rest = layout.rows[0][1..].to_vec();
        if square(cells - 1).and_then(|size| ordinary(size, rest)).is_some() {
            let message = format!(
                "these {cells} cells would be a board without the first; if that is its number, \
                 put a : after it, and for a rectangle {slashes}"
            );
            return Kind::NeedsSize.at(top, message);
        }
    }
    if shaped || cells <= Size::MAX_SIDE {
        if let Some((kind, row, message)) = misnumbered(&layout, shaped) {
            return kind.at(rows[row].line, message);
        } else if shaped {
            return ReadError::too_large(top);
        }
    }
    let cause = if cells > Size::MAX_SIDE { ", and a side is at most 100" } else { "" };
    let advice = format!("if none is missing or extra, {slashes}");
    Kind::NeedsSize
        .at(top, format!("one row of {cells} cells is not a square board{cause}; {advice}"))
}

/// A repeated tile, a missing blank or an outsize tile, and its row. Only a board that is `shaped`
/// is known to have all its cells.
fn misnumbered(layout: &Layout, shaped: bool) -> Option<(Kind, usize, String)> {
    let cells = layout.placed().count();
    let mut present = vec![false; cells + 2];
    layout.placed().for_each(|(number, _)| present[usize::from(number).min(cells + 1)] = true);
    let has_blank = present[0];
    present[0] |= present[cells] && square(cells).is_some();
    let missing = match (0..cells).filter(|&number| !present[number]).collect::<Vec<_>>()[..] {
        [0] if shaped => " and the blank is missing".to_owned(),
        [tile] if shaped => format!(" and {tile} is missing"),
        _ => String::new(),
    };
    let (highest, row) = layout.placed().max()?;
    let (kind, row, message) = match layout.repeated() {
        Some((0, row)) => {
            let rule = "several blanks and walls are not supported";
            (Kind::Blanks, row, format!("the blank appears twice{missing}; {rule}"))
        }
        Some((tile, row)) => (Kind::Tiles, row, format!("tile {tile} appears twice{missing}")),
        None if !has_blank && usize::from(highest) == cells && cells > 3 => {
            let advice = "write it as 0, x or _ (a # starts a comment)";
            (Kind::Blanks, row, format!("these {cells} cells have no blank; {advice}"))
        }
        None if shaped && usize::from(highest) >= cells => {
            let is_picture = has_blank && usize::from(highest) == cells;
            let kind = if is_picture { Kind::Picture } else { Kind::Tiles };
            (kind, row, format!("tile {highest} is too large for {cells} cells{missing}"))
        }
        None => return None,
    };
    Some((kind, row, message))
}
