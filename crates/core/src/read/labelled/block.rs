//! The lines of one board of labels, and where it ends.

use super::cells::Cells;
use super::part::Part;
use super::target::Target;
use crate::Size;
use crate::read::Rules;
use crate::read::text::heading::{Heading, Role};
use crate::read::text::prose::BOARD_RUN;

/// A block ends at this many cells, empty ones included, or lines, comments included.
const LIMIT: usize = 2 * Size::MAX_SIDE * Size::MAX_SIDE;

#[derive(Debug, Default)]
pub struct Block {
    pub heading: Heading,
    pub cells: Cells,
    /// The number of lines that had cells.
    pub lines: usize,
    /// The number of open brackets.
    pub depth: usize,
    continued: bool,
}

impl Block {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.lines == 0
    }

    /// Whether it is past any board's limits by line number `at`.
    pub fn is_endless(&self, at: usize) -> bool {
        !self.is_empty()
            && (self.cells.rows.len() > Size::MAX_SIDE
                || self.cells.count().max(at - self.cells.line) > LIMIT)
    }

    pub fn size(&self, goal: Option<&Target>, rules: &Rules) -> Option<Size> {
        self.heading.size.or(rules.size).or(goal.and_then(Target::size))
    }

    /// Its cells, in the rows of a label like `3x2:` if they fill it.
    pub fn shaped(&self, rules: &Rules) -> Cells {
        let mut cells = self.cells.tidied(rules);
        if let Some(size) = self.heading.size.filter(|&size| cells.size(Some(size)).is_ok()) {
            cells.reshape(size);
        }
        cells
    }

    /// Whether a line is a whole board by itself, and not the next row of this one.
    pub fn is_left_by(&self, part: &Part, goal: Option<&Target>, rules: &Rules) -> bool {
        let Some(last) = self.cells.rows.last() else { return false };
        let (cells, size) = (part.cells.tidied(rules), self.size(goal, rules));
        let is_row =
            matches!(&part.cells.rows[..], [row] if row.len() == last.len() && row.len() > 1);
        let is_whole = cells.size(size).is_ok()
            && (cells.rows.len() > 1 || cells.count() >= 9 || size.is_some());
        is_whole && cells.has_blank(rules) && !is_row && !self.continued && self.depth == 0
    }

    /// Adds a line, and says whether that ends the board.
    pub fn add(&mut self, part: Part, goal: Option<&Target>, rules: &Rules) -> bool {
        if part.heading.says_anything() {
            let role = if part.heading.role == Role::Board {
                self.heading.role
            } else {
                part.heading.role
            };
            self.heading = Heading { role, ..part.heading };
        }
        let (was_open, has_marked_rows) = (self.depth > 0, part.cells.rows.len() > 1);
        self.depth = self.depth.saturating_add_signed(part.depth_change);
        let has_cells = !part.cells.rows.is_empty();
        if has_cells {
            match self.lines {
                0 => self.cells = part.cells,
                _ => self.cells.rows.extend(part.cells.rows),
            }
            (self.lines, self.continued) = (self.lines + 1, part.continued);
        }
        if self.continued || self.depth > 0 || self.is_empty() || !(has_cells || was_open) {
            return false;
        }
        let cells = self.cells.tidied(rules);
        let count = cells.count();
        let is_full = match self.size(goal, rules) {
            // To go on after a bad board, its line must be its end.
            Some(size) => count >= size.area() || (self.lines == 1 && 2 * count > size.area()),
            None if self.lines > 1 => rules.interactive && cells.rows.len() == cells.rows[0].len(),
            None if goal.is_none() => count >= BOARD_RUN,
            None => count >= 9 && cells.size(None).is_ok() && cells.has_blank(rules),
        };
        was_open || has_marked_rows || is_full
    }
}

/// The labels in a record's value, or in the text of a goal.
pub fn only_cells(value: &str, at: usize, rules: &Rules) -> Option<Cells> {
    if let Some(cells) = Cells::from_json(value, at) {
        return Some(cells);
    }
    let mut block = Block::default();
    for line in value.split(['\n', '\r']) {
        // One word in capitals may be a row, like `GOAL`.
        let may_be_title = block.is_empty() && line.contains(char::is_lowercase);
        block.add(Part::parse(line, at, may_be_title, rules), None, rules);
        if block.is_endless(at) {
            break;
        }
    }
    (!block.is_empty()).then(|| block.shaped(rules))
}
