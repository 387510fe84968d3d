//! Boards of any labels: letters, words, twins, and goals with free cells.
//!
//! | Module | Job |
//! |---|---|
//! | `part` | Cuts a line into rows of labels. |
//! | `block` | Collects a board's lines, and tells where it ends. |
//! | `cells` | Finds the size and the blank of some rows. |
//! | `target` | Matches a board's labels to its goal. |
//!
//! The rules for ordinary boards come first. So each line goes both to [`Text`] and into a block of
//! labels, and what `Text` finds waits until the block ends. The block is used only if that is not
//! an ordinary board.

mod block;
pub mod cells;
pub mod part;
pub mod target;

use block::Block;
pub use block::only_cells;
use part::Part;
use target::Target;

use super::item::{Item, Tiles, Written};
use super::text::Text;
use super::text::heading::Role;
use super::{Found, ReadErrorKind};

#[derive(Debug, Default)]
pub struct Labelled {
    block: Block,
    /// What `Text` has found since the block began.
    waiting: Vec<Item>,
}

impl Labelled {
    #[inline]
    pub fn is_idle(&self) -> bool {
        self.block.is_empty() && !self.block.heading.says_anything()
    }

    /// Reads line number `at`, and leaves what it completes with `text`. There is a `goal` if the
    /// next board's is known, and takes other labels.
    pub fn line(&mut self, text: &mut Text, line: &str, at: usize, goal: Option<&Target>) {
        let rules = &text.out.rules;
        // With no such goal yet, only a pair or a titled start or goal may have other labels.
        let may_be =
            goal.is_some() || rules.pairs || !self.is_idle() || Role::of(line) != Role::Board;
        if !(rules.labels && may_be) {
            return text.line(line, at, None);
        }
        let (rules, is_numbered) = (&rules.clone(), goal.map(|goal| goal.is_numbered(rules)));
        let part = Part::parse(line, at, is_numbered != Some(false), rules);
        if part.heading.says_anything() || self.block.is_left_by(&part, goal, rules) {
            self.end(text, goal, true);
        }
        self.hold(text, |text| text.line(line, at, None));
        if self.has_ordinary(goal) {
            self.give_way(text);
            if text.is_idle() {
                return;
            }
        }
        let is_title = matches!(self.waiting.last(), Some(Item::Found(Found::Title { .. })))
            && is_numbered == Some(true)
            && self.block.is_empty()
            && !part.cells.has_blank(rules);
        let is_gap = line.trim().is_empty() && self.block.depth == 0;
        let is_over = !is_title && self.block.add(part, goal, rules);
        if is_over || is_gap || self.block.is_endless(at) {
            self.end(text, goal, self.block.is_endless(at));
        }
        if self.block.is_empty() {
            self.waiting.drain(..).for_each(|item| text.out.push(item));
        }
    }

    /// Lets `Text` take a step, unless it has met an error, and holds back what it finds.
    fn hold(&mut self, text: &mut Text, step: impl FnOnce(&mut Text)) {
        std::mem::swap(&mut text.out.items, &mut self.waiting);
        if !text.out.is_stopped() {
            step(text);
        }
        std::mem::swap(&mut text.out.items, &mut self.waiting);
    }

    /// The first board, goal or error that `Text` has found.
    fn outcome(&self) -> Option<&Item> {
        self.waiting.iter().find(|item| !matches!(item, Item::Found(_)))
    }

    /// Whether that is an ordinary board that suits the goal.
    fn has_ordinary(&self, goal: Option<&Target>) -> bool {
        match self.outcome() {
            Some(Item::Board(Written { tiles: Tiles::Ordinary(grid), .. })) => {
                goal.and_then(Target::size).is_none_or(|size| size == grid.size())
            }
            Some(Item::Goal(goal, _)) => goal.is_ok(),
            // A fault above the block is none of its business.
            Some(Item::Board(board)) => board.line < self.block.cells.line,
            _ => false,
        }
    }

    /// Drops the block, so that what `Text` found stands.
    fn give_way(&mut self, text: &mut Text) {
        self.block = Block::default();
        self.waiting.drain(..).for_each(|item| text.out.push(item));
    }

    /// The block has ended. Unless that is `sure`, an ordinary grid may still go on.
    pub fn end(&mut self, text: &mut Text, goal: Option<&Target>, sure: bool) {
        if self.block.is_empty() {
            return;
        }
        let rules = &text.out.rules.clone();
        let cells = self.block.shaped(rules);
        let (size, has_blank) =
            (cells.size(self.block.size(goal, rules)).ok(), cells.has_blank(rules));
        let is_whole = size.is_some() && has_blank;
        let needs_labels =
            goal.is_some_and(|goal| goal.size().is_some() && !goal.is_numbered(rules));
        if !(is_whole || sure || needs_labels) && self.outcome().is_none() && text.has_rows() {
            return self.give_way(text);
        }
        self.hold(text, Text::end_board);
        // Otherwise they are a few words with no blank, as a title is.
        let is_shaped = size.is_some() && (cells.count() > 4 || cells.rows.len() > 1);
        let is_meant = needs_labels || has_blank || is_shaped || self.outcome().is_some();
        if self.has_ordinary(goal) || !(is_whole || (goal.is_some() && is_meant)) {
            return self.give_way(text);
        }

        let Block { heading, lines, .. } = std::mem::take(&mut self.block);
        let fault = self.waiting.drain(..).find_map(|item| match item {
            Item::Board(board) => board.tiles.into_grid().err(),
            Item::Goal(goal, _) => goal.err().filter(|error| error.kind() != ReadErrorKind::Goal),
            Item::Stop(error) => Some(error),
            Item::Found(_) => None,
        });
        let (line, tiles) = (cells.line, Tiles::labelled(cells, fault));
        text.restart(heading.role != Role::Goal);
        text.out.push(match heading.role {
            Role::Goal => Item::Goal(tiles.into_goal(rules), line),
            _ => {
                // Without its goal it could only be refused, so it waits.
                let (waits, bounded) = (goal.is_none(), is_whole || lines == 1);
                Item::Board(Written { waits, bounded, ..Written::new(tiles, heading.id, line) })
            }
        });
    }
}
