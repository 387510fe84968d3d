//! Boards of any labels: letters, words, twins, and goals with free cells.
//!
//! | Module | Job |
//! |---|---|
//! | `part` | Cuts a line into rows of labels. |
//! | `cells` | Finds the size and the blank of some rows. |
//! | `target` | Matches a board's labels to its goal. |
//!
//! The rules for ordinary boards come first. So each line goes both to [`Text`] and into a block of
//! labels, and what `Text` finds waits until the block ends. The block is used only if that is not
//! an ordinary board.

pub mod cells;
pub mod part;
pub mod target;

use cells::Cells;
use part::Part;
use target::Target;

use super::goals::{Item, Tiles, Written};
use super::text::line::Role;
use super::text::{Text, prose};
use super::{Found, ReadError, ReadErrorKind as Kind, Rules};
use crate::Size;

/// A block ends after this many lines, comments included, whatever they hold.
const MAX_LINES: usize = 2 * Size::MAX_SIDE * Size::MAX_SIDE;

#[derive(Debug, Default)]
pub struct Labelled {
    /// The lines of the board in hand, as one.
    block: Part,
    /// What `Text` has found since the block began, and the error that stopped it.
    waiting: Vec<Item>,
    stopped: Option<ReadError>,
}

/// What a line is read with.
#[derive(Clone, Copy)]
pub struct Setting<'a> {
    pub rules: &'a Rules,
    /// The goal of the next board, if it is known to take other labels.
    pub goal: Option<&'a Target>,
}

impl Labelled {
    #[inline]
    pub fn is_idle(&self) -> bool {
        self.block.cells.rows.is_empty() && !self.block.heading.says_anything()
    }

    /// Reads line number `at`, and leaves what it completes in the items of `text`.
    pub fn line(
        &mut self,
        text: &mut Text,
        line: &str,
        at: usize,
        setting: Setting,
    ) -> Result<(), ReadError> {
        let Setting { rules, goal } = setting;
        // With no such goal yet, only a pair or a titled start or goal may have other labels.
        let is_titled = || Role::of(line) != Role::Board;
        if !rules.labels || (goal.is_none() && !rules.pairs && self.is_idle() && !is_titled()) {
            return text.line(line, at, None, rules);
        }
        let part = Part::parse(line, at, goal.is_none_or(|goal| goal.is_numbered(rules)), rules);
        let is_rule = prose::means_nothing(line) && !line.contains(['?', '#']);
        if part.heading.says_anything() || (!is_rule && self.is_a_board_alone(&part, setting)) {
            self.end(text, setting, true)?;
        }
        if self.stopped.is_none() {
            self.stopped = text.line(line, at, None, rules).err();
            self.waiting.append(&mut text.items);
        }
        if self.has_ordinary(setting) {
            self.give_way(text)?;
            if text.is_idle() {
                return Ok(());
            }
        }
        let is_title = matches!(self.waiting.last(), Some(Item::Found(Found::Title { .. })))
            && self.block.cells.rows.is_empty()
            && goal.is_some_and(|goal| goal.is_numbered(rules))
            && !part.cells.has_blank(rules);
        let is_empty = line.trim().is_empty() && self.block.depth_change <= 0;
        let is_over = !is_rule && !is_title && self.add(part, setting);
        let is_endless =
            !self.block.cells.rows.is_empty() && at > self.block.cells.line + MAX_LINES;
        if is_over || is_empty || is_endless {
            self.end(text, setting, is_endless)?;
        }
        if self.block.cells.rows.is_empty() { self.pass_on(text) } else { Ok(()) }
    }

    fn size(&self, setting: Setting) -> Option<Size> {
        self.block.heading.size.or(setting.rules.size).or(setting.goal.and_then(Target::size))
    }

    /// Whether a line is a whole board, which is not the next row of the block.
    fn is_a_board_alone(&self, part: &Part, setting: Setting) -> bool {
        let (cells, above) = (part.cells.tidied(setting.rules), &self.block);
        let is_row = matches!((&part.cells.rows[..], above.cells.rows.last()),
            ([row], Some(last)) if row.len() == last.len() && row.len() > 1);
        let is_whole = cells.size(self.size(setting)).is_ok()
            && (cells.rows.len() > 1 || cells.count() >= 9 || self.size(setting).is_some());
        is_whole
            && cells.has_blank(setting.rules)
            && !is_row
            && !above.continued
            && above.depth_change <= 0
    }

    /// Adds a line to the block, and says whether that ends it.
    fn add(&mut self, part: Part, setting: Setting) -> bool {
        if part.heading.says_anything() {
            let role = self.block.heading.role;
            self.block.heading = part.heading;
            if self.block.heading.role == Role::Board {
                self.block.heading.role = role;
            }
        }
        let (size, rules, block) = (self.size(setting), setting.rules, &mut self.block);
        let (is_first, marked) = (block.cells.rows.is_empty(), part.cells.rows.len() > 1);
        let was_open = block.depth_change > 0;
        block.depth_change = (block.depth_change + part.depth_change).max(0);
        if !part.cells.rows.is_empty() {
            block.continued = part.continued;
            if is_first {
                block.cells = part.cells;
            } else {
                block.cells.rows.extend(part.cells.rows);
            }
        }
        if block.cells.rows.len() > Size::MAX_SIDE
            || block.cells.count() > 2 * Size::MAX_SIDE.pow(2)
        {
            return true;
        }
        if block.continued || block.depth_change > 0 || block.cells.rows.is_empty() {
            return false;
        }
        let cells = block.cells.tidied(rules);
        let (count, is_one_line) = (cells.count(), is_first && !was_open);
        was_open
            || marked
            || match size {
                // To go on after a bad board, its line must be its end.
                Some(size) => count >= size.area() || (is_one_line && 2 * count > size.area()),
                None if !is_one_line => {
                    rules.interactive && cells.rows.len() == cells.rows[0].len()
                }
                None if setting.goal.is_none() => count >= prose::BOARD_RUN,
                None => count >= 9 && cells.size(None).is_ok() && cells.has_blank(rules),
            }
    }

    /// Whether the first thing that `Text` found is an ordinary board that suits the goal.
    fn has_ordinary(&self, setting: Setting) -> bool {
        let size = setting.goal.and_then(Target::size);
        match self.waiting.iter().find(|item| !matches!(item, Item::Found(_))) {
            Some(Item::Board(Written { tiles: Tiles::Ordinary(grid), .. })) => {
                size.is_none_or(|size| size == grid.size())
            }
            Some(Item::Goal(goal, _)) => goal.is_ok(),
            // A fault above the block is none of its business.
            Some(Item::Board(board)) => board.line < self.block.cells.line,
            _ => false,
        }
    }

    /// Drops the block, so that what `Text` found stands.
    fn give_way(&mut self, text: &mut Text) -> Result<(), ReadError> {
        self.block = Part::default();
        self.pass_on(text)
    }

    fn pass_on(&mut self, text: &mut Text) -> Result<(), ReadError> {
        text.items.append(&mut self.waiting);
        self.stopped.take().map_or(Ok(()), Err)
    }

    /// The block has ended. Unless that is `sure`, an ordinary grid may still go on.
    pub fn end(&mut self, text: &mut Text, setting: Setting, sure: bool) -> Result<(), ReadError> {
        let Setting { rules, goal } = setting;
        if self.block.cells.rows.is_empty() {
            return self.pass_on(text);
        }
        let (cells, size) = (self.block.cells.tidied(rules), self.size(setting));
        let is_whole = cells.size(size).is_ok() && cells.has_blank(rules);
        let has_failed = |this: &Labelled| {
            this.stopped.is_some()
                || this.waiting.iter().any(|item| !matches!(item, Item::Found(_)))
        };
        if !is_whole
            && !sure
            && !has_failed(self)
            && text.has_rows()
            && goal
                .is_none_or(|goal| !matches!(goal, Target::Labelled(_)) || goal.is_numbered(rules))
        {
            return self.give_way(text);
        }
        let done = std::mem::take(&mut text.items);
        if self.stopped.is_none() {
            self.stopped = text.end_board(rules).err();
        }
        self.waiting.append(&mut text.items);
        text.items = done;
        // Words with no blank may be a title, unless the goal is of words.
        let is_meant = is_whole
            || goal.is_some_and(|goal| {
                has_failed(self)
                    || cells.has_blank(rules)
                    || (cells.size(size).is_ok() && (cells.count() > 4 || cells.rows.len() > 1))
                    || (matches!(goal, Target::Labelled(_)) && !goal.is_numbered(rules))
            });
        if self.has_ordinary(setting) || !is_meant {
            return self.give_way(text);
        }

        let Part { heading, cells: written, .. } = std::mem::take(&mut self.block);
        let mut cells = written.tidied(rules);
        if let Some(size) = heading.size.filter(|&size| cells.size(Some(size)).is_ok()) {
            cells.reshape(size);
        }
        let fault = self.waiting.drain(..).find_map(|item| match item {
            Item::Board(board) => board.tiles.into_grid().err(),
            Item::Goal(goal, _) => goal.err().filter(|error| error.kind() != Kind::Goal),
            Item::Found(_) => None,
        });
        let (line, bounded) =
            (cells.line, is_whole || written.rows.len() == 1 || text.last_line == cells.line);
        let tiles = Tiles::labelled(cells, fault.or(self.stopped.take()));
        text.restart(heading.role != Role::Goal);
        text.items.push(match heading.role {
            Role::Goal => Item::Goal(tiles.into_goal(rules), line),
            // Without its goal it could only be refused.
            _ => Item::Board(Written {
                waits: goal.is_none(),
                bounded,
                ..Written::new(tiles, heading.id, line)
            }),
        });
        Ok(())
    }
}

/// The labels in a record's value, or in the text of a goal.
pub fn only_cells(value: &str, at: usize, rules: &Rules) -> Option<Cells> {
    if let Some(cells) = Cells::from_json(value, at) {
        return Some(cells);
    }
    let mut cells = Cells { line: at, ..Cells::default() };
    let is_rule = |line: &&str| prose::means_nothing(line) && !line.contains(['?', '#']);
    for line in value.split(['\n', '\r']).filter(|line| !is_rule(line)) {
        // One word in capitals may be a row, like `GOAL`.
        let may_be_title = cells.rows.is_empty() && line.contains(char::is_lowercase);
        let part = Part::parse(line, at, may_be_title, rules);
        cells.exact = cells.rows.is_empty() && part.cells.exact;
        cells.rows.extend(part.cells.rows);
        if cells.rows.len() > Size::MAX_SIDE || cells.count() > 2 * Size::MAX_SIDE.pow(2) {
            break;
        }
    }
    (!cells.rows.is_empty()).then(|| cells.tidied(rules))
}
