//! With no size, rows are collected until they make a board.

use super::block::Block;
use super::draft::{Draft, Output, Sink};
use super::error::{Cause, ReadError, excerpt};
use super::fault;
use super::line::Line;
use crate::{Size, SizeError};

pub(super) fn take(
    out: &mut Output,
    line: Line,
    at: usize,
    interactive: bool,
    found: Sink,
) -> Result<(), ReadError> {
    if line.rows.len() > Size::MAX_SIDE {
        out.end_board(found)?;
        return Err(Cause::Size(SizeError::OutOfRange).at(at));
    }
    if !out.draft.rows.is_empty() && starts_another(&out.draft, &line) {
        out.end_board(found)?;
    }
    let continued = line.slash_ends || line.opened > line.closed;
    let draft = &mut out.draft;
    let (first, height) = (draft.rows.is_empty(), line.rows.len());
    draft.spaced |= std::mem::take(&mut draft.gap) && !first;
    draft.lone_top |= first && line.lone;
    draft.compact = line.compact;
    line.rows.into_iter().try_for_each(|row| draft.push(row, at))?;
    check(out)?;

    let Some(size) = out.draft.complete.as_ref().map(|grid| grid.size()) else {
        // A person would wait in vain for the answer to a one-line board that lacks a tile.
        let (cells, highest) = (out.draft.written, usize::from(out.draft.highest()));
        let is_whole = cells > 9 && highest <= cells + 1 && has_blank_mark(&out.draft);
        return if interactive && is_whole && !continued { out.end_board(found) } else { Ok(()) };
    };
    let one_liner = size.area() >= 9 && has_blank_mark(&out.draft);
    let marked_rows = height > 1 && height == out.draft.rows.len() && !continued;
    let typed = interactive && size.width() == size.height() && (size.area() >= 9 || !first);
    if (one_liner && !line.slash_ends) || marked_rows || (typed && !continued) {
        out.end_board(found)?;
        out.one_liner = one_liner.then_some(size.area());
    }
    Ok(())
}

/// Whether the line cannot be the draft's next row.
fn starts_another(draft: &Draft, line: &Line) -> bool {
    let alone = Block::of(&line.rows);
    let Some(grid) = &draft.complete else {
        let fits = || {
            let both = Block::of(&[&draft.rows[..], &line.rows].concat());
            line.rows.len() == 1 && both.0.iter().all(|row| row.len() == both.width())
        };
        let table = line.rows[0].contains(&None) || draft.rows[0].contains(&None);
        let under_number = draft.is_lone_number() && !line.compact && !table;
        return under_number || (alone.board().is_some() && !fits());
    };
    let width = if draft.rows.len() == 1 { grid.size().area() } else { grid.size().width() };
    // `78` below `123` and `450` is a row that lost a digit, and `5,` a row with its blank.
    let unmarked = !draft.rows.iter().any(|row| row.contains(&Some(0)));
    let with_blank = width == 2 && unmarked && line.rows[0].contains(&None);
    let like_a_row = (line.compact && (draft.compact || alone.width() == width)) || with_blank;
    let highest = draft.highest();
    let repeats = line.written().filter(|&number| number <= highest).count();
    (line.lone && !like_a_row)
        || (line.rows.len() > 1 && (alone.width() != width || repeats > 1))
        || alone.board().is_some()
        || repeats == line.written().count()
}

/// Finds whether the draft is complete or beyond mending. A lone number that does not fit as its
/// first row was a count or a size.
fn check(out: &mut Output) -> Result<(), ReadError> {
    let block = Block::of(&out.draft.rows);
    // In `o,1,2,` above `3,4,5,` the margin has moved up to fill the place of a mistyped cell.
    if let (Some(word), [top, _, ..]) = (&out.draft.id, &out.draft.rows[..])
        && out.draft.bare_id
        && block.0[0].last() == Some(&0)
        && !top.contains(&Some(0))
    {
        return Err(Cause::Word(excerpt(word)).at(out.draft.lines[0]));
    }
    out.draft.complete = block.board();
    if out.draft.complete.is_some() || out.draft.is_lone_number() {
        return Ok(());
    }
    let Some(fault) = fault::lasting(&block, &out.draft.lines) else { return Ok(()) };
    if !out.draft.lone_top {
        return Err(out.blame(fault));
    }
    let draft = std::mem::take(&mut out.draft);
    let like_a_row = draft.compact && block.width() > 1;
    let (line, second_is_lone) = (draft.lines[0], draft.compact && draft.rows.len() == 2);
    out.draft = draft.without_top()?;
    out.draft.doubt = like_a_row.then_some(fault);
    out.draft.lone_top = second_is_lone && !like_a_row;
    out.skip_number(line)?;
    check(out)
}

/// Whether the draft is one row whose blank is beyond doubt: an empty cell at either end may be a
/// margin, and the highest tile may be a tile.
fn has_blank_mark(draft: &Draft) -> bool {
    let [row] = &draft.rows[..] else { return false };
    let inner = row[0].is_some() && row[row.len() - 1].is_some();
    row.contains(&Some(0)) || (inner && Block::of(&draft.rows).width() > draft.written)
}
