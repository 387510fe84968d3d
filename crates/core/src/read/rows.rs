//! Boards and goals that a program holds as lists. Each item is one cell, so nothing is parsed.

use std::borrow::Cow;

use serde_json::Value;
use smallvec::SmallVec;
use smol_str::{SmolStr, ToSmolStr};

use super::cells::{Cells, Tiles};
use super::error::{Read, ReadError, ReadErrorKind as Kind, excerpt};
use super::found::ReadOptions;
use super::target::Target;
use super::value;
use super::words::{BLANK, WALL};
use crate::{Grid, Size};

/// What a program's value turns out to hold.
pub enum Content<'a> {
    Text(Cow<'a, str>),
    Tiles(Tiles),
}

pub fn content<'a>(given: &'a Value, options: &ReadOptions) -> Read<Content<'a>> {
    let items = match given {
        Value::String(text) => return Ok(Content::Text(text.into())),
        Value::Array(items) if !items.is_empty() => items,
        _ => return Err(ReadError::no_board(1)),
    };
    let rows = items.iter().map(Value::as_array).collect::<Option<Vec<_>>>().unwrap_or(vec![items]);
    if rows.iter().map(|row| row.len()).sum::<usize>() > Size::MAX_SIDE * Size::MAX_SIDE {
        return Err(ReadError::too_large(1));
    }
    if let Some(grid) = plain(&rows, options) {
        return Ok(Content::Tiles(Tiles::Ordinary(grid)));
    }
    let row =
        |row: &Vec<Value>| Ok((row.iter().map(|it| cell(it, options)).collect::<Read<_>>()?, 1));
    let cells = Cells {
        rows: rows.into_iter().map(row).collect::<Read<_>>()?,
        given: options.size,
        has_symbol: options.blank.is_some(),
        is_packed: false,
    };
    if let Some(grid) = cells.grid(None) {
        return Ok(Content::Tiles(Tiles::Ordinary(grid)));
    }
    // Strings of which none is the blank or a single character, as in `["1 2", "3 0"]`, are lines.
    let lines = items.iter().map(|item| item.as_str().map(str::trim).filter(|line| line.len() > 1));
    Ok(match lines.collect::<Option<Vec<_>>>().filter(|_| cells.blanks().is_empty()) {
        Some(lines) => Content::Text(lines.join("/").into()),
        None => Content::Tiles(Tiles::Other(Box::new(cells))),
    })
}

/// A goal's name, or a board.
pub fn goal(given: &Value, options: &ReadOptions) -> Read<Target> {
    match content(given, options).map_err(ReadError::in_goal)? {
        Content::Text(text) => value::goal(&text, 1, options),
        Content::Tiles(tiles) => Target::of(tiles),
    }
}

/// The short cut for an array of boards: rows of the numbers from 0. The general rules give the
/// same board.
fn plain(rows: &[&Vec<Value>], options: &ReadOptions) -> Option<Grid> {
    let (width, mut numbers) = (rows[0].len(), SmallVec::<[u16; 32]>::new());
    for row in rows {
        let has_symbols = options.blank.is_some() || options.wall.is_some();
        for cell in (row.len() == width && !has_symbols).then_some(*row)? {
            numbers.push(cell.as_u64()?.try_into().ok()?);
        }
    }
    let sides = if rows.len() == 1 { [width.isqrt(); 2] } else { [width, rows.len()] };
    Grid::new(options.size.or(Size::new(sides[0], sides[1]).ok())?, &numbers).ok()
}

fn cell(item: &Value, options: &ReadOptions) -> Read<SmolStr> {
    let text = match item {
        Value::Null => SmolStr::default(),
        Value::Number(number) => number.to_smolstr(),
        Value::String(text) => text.trim().into(),
        _ => {
            let shown = excerpt(&item.to_string());
            return Err(Kind::Word.at(1, format!("`{shown}` is not a tile or a blank")));
        }
    };
    Ok(match Some(&*text) {
        symbol if text.is_empty() || symbol == options.blank.as_deref() => BLANK.into(),
        symbol if symbol == options.wall.as_deref() => WALL.into(),
        _ => text,
    })
}
