//! With a known size, a board is the next so many cells.

use super::block::Block;
use super::draft::{Output, Sink};
use super::error::{Cause, ReadError};
use super::fault;
use super::line::Line;
use crate::Size;

pub(super) fn take(
    out: &mut Output,
    line: Line,
    at: usize,
    size: Size,
    found: Sink,
) -> Result<(), ReadError> {
    // A label gives the size of one board, so nothing may be left over.
    let cells = out.draft.written + line.written().count();
    if out.draft.size.is_some() && cells > size.area() {
        return Err(Cause::CellCount { size, found: cells }.at(at));
    }
    for row in &line.rows {
        let mut rest = &row[..];
        while rest.iter().any(Option::is_some) {
            let mut written = rest.iter().enumerate().filter(|(_, cell)| cell.is_some());
            let last = written.nth(size.area() - out.draft.written - 1);
            let (taken, after) = rest.split_at(last.map_or(rest.len(), |(index, _)| index + 1));
            rest = after;
            out.draft.push(taken.to_vec(), at)?;
            end_if_full(out, size, found)?;
        }
    }
    Ok(())
}

/// One cell short is full too, if an empty cell supplies the blank.
fn end_if_full(out: &mut Output, size: Size, found: Sink) -> Result<(), ReadError> {
    let draft = &mut out.draft;
    let block = match (size.area() - draft.written, &draft.rows[..]) {
        (0, rows) => Block::written(rows),
        (1, [row]) => Block::one_row(row, Some(size)),
        (1, rows) if rows.len() == size.height() || rows.len() == size.width() => Block::of(rows),
        _ => return Ok(()),
    };
    if block.0.iter().map(Vec::len).sum::<usize>() != size.area() {
        return Ok(());
    }
    if size.width() != size.height() && block.0.iter().all(|row| row.len() == size.height()) {
        return Err(Cause::Transposed(size).at(draft.lines[0]));
    }
    draft.complete = block.board_of(size);
    if out.flush(found) {
        return Ok(());
    }
    // An empty second row tells `misnumbered` that even one row has a shape.
    let (mut rows, lines) = (block.0, &out.draft.lines);
    rows.push(Vec::new());
    Err(fault::misnumbered(&rows, lines).unwrap_or(Cause::NoBoard.at(lines[0])))
}
