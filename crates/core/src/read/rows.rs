//! Cuts text that holds only cells into rows.

use super::block::{Block, Row};
use super::error::{Cause, excerpt};
use super::prose;
use super::words::{self, Class, class};
use crate::Size;

/// The rows of `text`, whose words are `words`. `listed` text is known to be one cell.
pub(super) fn read(
    text: &str,
    words: &[&str],
    size: Option<Size>,
    listed: bool,
) -> Result<Vec<Row>, Cause> {
    // `234/15x/768` has three rows, but `[1] [2] [3]` is one.
    let (mut length, mut longest) = (0, 0);
    scan(text, |field| {
        length = if field.is_some() { length + 1 } else { 0 };
        longest = longest.max(length);
        Ok(())
    })?;
    let slashed = longest == 1
        && text.contains(|c| class(c) == Class::Slash)
        && words.iter().any(|word| word.len() > 1);
    let radix = match words::is_hexadecimal(words, size) {
        true => Some(16),
        false => (!listed && words::is_compact(words, slashed, size)).then_some(10),
    };

    let (mut rows, mut row) = (Vec::new(), Row::new());
    scan(text, |field| {
        match field {
            Some(word) => read_word(word, radix, slashed, &mut row)?,
            None if longest == 1 && !slashed => {}
            None if row.iter().any(Option::is_some) => rows.push(std::mem::take(&mut row)),
            None => row.clear(),
        }
        Ok(())
    })?;
    rows.extend((!row.is_empty()).then_some(row));
    Ok(if let [row] = &rows[..] { matrix(text, row).unwrap_or(rows) } else { rows })
}

/// Visits each word, `""` for an empty cell, and `None` wherever a row may end.
fn scan(text: &str, mut visit: impl FnMut(Option<&str>) -> Result<(), Cause>) -> Result<(), Cause> {
    // The last thing met that was not a space.
    let mut last = Class::Slash;
    for piece in text.split_inclusive(|c| class(c) != Class::Word).chain(["/"]) {
        let word = piece.trim_end_matches(|c| class(c) != Class::Word);
        if !word.is_empty() {
            visit(Some(word))?;
            last = Class::Word;
        }
        let end = piece.chars().next_back().map_or(Class::Word, class);
        if matches!(
            (last, end),
            (Class::Field | Class::Open | Class::Slash, Class::Field)
                | (Class::Field, Class::Close | Class::Slash)
                | (Class::Open, Class::Close)
        ) {
            visit(Some(""))?;
        }
        if matches!(end, Class::Open | Class::Close | Class::Slash) {
            visit(None)?;
        }
        if !matches!(end, Class::Word | Class::Space) {
            last = end;
        }
    }
    Ok(())
}

fn read_word(word: &str, radix: Option<u32>, slashed: bool, row: &mut Row) -> Result<(), Cause> {
    let not_a_cell = || if prose::is_goal(word) { Cause::Goal } else { Cause::Word(excerpt(word)) };
    if word.is_empty() {
        row.push(None);
    } else if let Some(radix) = radix.filter(|_| slashed || !words::is_spelt_out(word)) {
        row.extend(words::characters(word, radix).ok_or_else(not_a_cell)?.into_iter().map(Some));
    } else {
        let number = words::cell(word).ok_or_else(not_a_cell)?;
        if usize::from(number) > Size::MAX_SIDE.pow(2) {
            return Err(Cause::Huge(excerpt(word)));
        }
        row.push(Some(number));
    }
    Ok(())
}

/// In `1 2 3; 4 5 0`, semicolons (or bars) cut a whole board into equal rows.
fn matrix(text: &str, row: &Row) -> Option<Vec<Row>> {
    let groups = text.split([';', '|']).map(|group| words::split(group).count());
    let mut widths = groups.filter(|&width| width > 0);
    let (width, second) = (widths.next()?, widths.next()?);
    if width < 2 || second != width || widths.any(|other| other != width) {
        return None;
    }
    let written: Row = row.iter().copied().filter(Option::is_some).collect();
    let rows = written.chunks(width).take(Size::MAX_SIDE + 1).map(<[_]>::to_vec);
    let rows: Vec<Row> = rows.collect();
    Block::of(&rows).board().map(|_| rows)
}
