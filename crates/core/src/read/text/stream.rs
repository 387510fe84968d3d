//! With a known size, a board is the next so many cells.

use super::boards::Boards;
use super::layout::{self, Cell, Label, Layout, Row};
use crate::Size;
use crate::read::item::Out;

impl Boards {
    pub(super) fn stream(&mut self, rows: Vec<Row>, size: Size, out: &mut Out) {
        let (cells, area) = (layout::numbers(&rows).count(), size.area());
        // A label sizes one board. To go on after a bad board, its line must be its end.
        let is_line = out.rules.keep_going && (area / 2 + 1..2 * area).contains(&cells);
        let overflows = self.heading.size.is_some() && self.written + cells > area;
        if overflows || (is_line && self.rows.is_empty()) {
            rows.into_iter().for_each(|row| self.push(row, out));
            self.complete = Layout::of(&self.rows, Some(size)).grid(Some(size));
            return self.end(out);
        }
        for row in &rows {
            let mut rest = &row.cells[..];
            while let Some(next) = rest.iter().find_map(Cell::number) {
                // What seemed to be a hole may be only a line break before the blank.
                if self.complete.is_some() && next != 0 && usize::from(next) != area {
                    self.end(out);
                }
                let mut written = (0..rest.len()).filter(|&at| rest[at].number().is_some());
                let last = written.nth(area - self.written - 1);
                let (taken, after) = rest.split_at(last.map_or(rest.len(), |at| at + 1));
                rest = after;
                self.push(Row { cells: taken.to_vec(), line: row.line, ..Row::default() }, out);
                self.complete = None;
                let has_word = taken.iter().any(|cell| matches!(cell.label, Label::Word(_)));
                let is_rows = [1, size.width(), size.height()].contains(&self.rows.len());
                if has_word || self.written == area || (self.written + 1 == area && is_rows) {
                    let layout = Layout::of(&self.rows, Some(size));
                    self.complete = layout.grid(Some(size));
                    if has_word || (layout.placed().count() == area && layout.hole.is_none()) {
                        self.end(out);
                    }
                }
            }
        }
    }
}
