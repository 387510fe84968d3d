//! Decides what each line is: nothing, a comment, a title, the name of a goal, or rows.

use super::blocks::Blocks;
use super::brackets::{self, Brackets, Event};
use super::ends;
use super::labels::{self, Part, text_of};
use super::row::Row;
use super::tokens::{Kind, Line, Token, split, words_of};
use crate::read::error::{Read, ReadError, ReadErrorKind, excerpt};
use crate::read::found::{Loss, Note, Setting};
use crate::read::items::{Context, Item};
use crate::read::names::{self, Role};
use crate::read::target::Target;
use crate::read::{walls, words};

pub const MAX_LINE_BYTES: usize = 1 << 20;

/// The state of free text between two lines.
#[derive(Debug, Default)]
pub struct Text {
    brackets: Brackets,
    pub blocks: Blocks,
}

impl Text {
    /// Whether no brackets or slashes hold rows open.
    #[inline]
    pub fn is_closed(&self) -> bool {
        self.brackets.open.is_empty() && self.brackets.outside == 0
    }

    pub fn line(&mut self, text: &str, number: usize, context: &mut Context) -> Read {
        if text.len() > MAX_LINE_BYTES {
            return Err(ReadError::too_long(number, MAX_LINE_BYTES));
        } else if text.contains('\0') {
            return Err(ReadError::not_utf8(number));
        }
        if context.options.wall.is_some() && self.only_looks_like_walls(text, number, context) {
            return Ok(());
        }
        let text = &*walls::marked(text, context.options.wall.as_deref());
        if words::is_ruled(text) {
            return Ok(());
        } else if context.options.pairs
            && let Some((start, goal)) = text.split_once("->")
            && !goal.contains("->")
        {
            self.line(start, number, context)?;
            return self.line(goal, number, context);
        }
        let has_comments = !context.options.blank.as_ref().is_some_and(|it| it.contains('#'));
        let line = Line {
            text,
            number,
            length: text.chars().count(),
            depth: self.brackets.open.len(),
            has_comments,
        };
        let (tokens, comment) = line.tokens();
        check_comment(&tokens, comment, number, context)?;
        if tokens.iter().all(|token| matches!(token.kind, Kind::Comma | Kind::Semicolon)) {
            let is_gap = comment.is_empty() && self.is_closed();
            return if is_gap { self.blocks.gap(context) } else { Ok(()) };
        }
        for (label, value) in labels::parts(text, &tokens, line.depth > 0) {
            let expected = self.blocks.expected(context);
            // In a row as wide as the one above, a first word is a slip.
            let is_id = |id: &str, cells: &[&str]| {
                self.blocks.width() != Some(cells.len() + 1) && expected.is_id(id, cells)
            };
            let bare =
                || labels::without_colon(text, value, is_id, || expected.has_tile_first(value));
            let part = (label.is_none() && self.is_closed()).then(bare).flatten();
            self.part(part.unwrap_or((label, value)), &line, context)?;
        }
        Ok(())
    }

    /// Whether a line is a table's rule, or a comment above a board, though it has a wall's symbol.
    fn only_looks_like_walls(&self, text: &str, line: usize, context: &mut Context) -> bool {
        let first_word = text.strip_prefix("# ").and_then(|rest| split(rest).first().copied());
        let is_comment = first_word.is_some_and(|word| {
            words::is_prose(word) && !self.blocks.expected(context).is_label(word)
        });
        let is_wall = context.options.wall.as_deref() == Some("#");
        if is_wall && is_comment && self.blocks.width().is_none() && !text.contains('/') {
            context.skip(line, text, "a comment");
            return true;
        }
        words::is_ruled(text) && text.contains(['|', '+'])
    }

    pub fn finish(&mut self, context: &mut Context) -> Read {
        if let Some(&(line, _)) = self.brackets.open.first() {
            return Err(ReadErrorKind::Shape.at(line, "a bracket opens here and never closes"));
        }
        self.blocks.end(context)?;
        self.blocks.heading.check_unused()?;
        self.blocks.check_no_headers()
    }

    fn part(&mut self, (label, value): Part, line: &Line, context: &mut Context) -> Read {
        if let Some(label) = label {
            let events = self.brackets.close();
            self.events(events, line, context)?;
            self.blocks.end(context)?;
            self.blocks.heading.label(label, line.number)?;
            if words::is_packed(label, 8) && value.is_empty() {
                context.skip(line.number, label, "a label");
            }
        }
        let (text, words) = (text_of(line.text, value), words_of(value));
        if value.is_empty() || words::is_ruled(text) {
            return Ok(());
        } else if self.blocks.heading.is_goal()
            && let Some(goal) = Target::named(&words.join(" "))
        {
            self.blocks.heading = Default::default();
            context.items.push(Item::Goal(Ok(goal), line.number));
            return Ok(());
        }
        let expected = self.blocks.expected(context);
        let has = |kind| value.iter().filter(|token| token.kind == kind).count();
        let is_list = !self.is_closed()
            || text.contains("[[")
            || text.contains("([")
            || value[value.len() - 1].kind == Kind::Open;
        let is_rows = is_list || (expected.takes_any_word() && has(Kind::Slash) > 0);
        if is_rows || !words::is_title(&words, |word| expected.is_label(word)) {
            let events = self.brackets.take(value)?;
            return self.events(events, line, context);
        }
        let role = names::of_title(text).filter(|_| label.is_none());
        let fits =
            context.options.size.is_none_or(|it| [1, it.width(), it.area()].contains(&words.len()));
        if role.is_none() && expected.takes_any_word() && fits {
            // Only the next row can tell whether these words are a title or tiles.
            let row = Row { is_title: !words.contains(&"_"), ..brackets::row(value, true) };
            return self.events(vec![Some(row)], line, context);
        }
        self.blocks.end(context)?;
        self.blocks.heading.forget(line.number);
        match role {
            Some((Role::Goal, _)) if !names::is_plainly_goal(text) => context
                .note(line.number, format!("`{}` is read as the title of a goal", excerpt(text))),
            Some((Role::Goal, _)) => {}
            Some(_) if !text.contains(char::is_numeric) => {}
            _ => context.skip(line.number, line.text.trim(), "a title or header"),
        }
        self.blocks.heading.title(text, line.number)
    }

    fn events(&mut self, events: Vec<Event>, line: &Line, context: &mut Context) -> Read {
        let (line_length, expected) = (line.length, self.blocks.expected(context));
        for event in events {
            let Some(row) = event.map(|row| Row { line_length, ..row }) else {
                self.blocks.end_of_marked(context)?;
                continue;
            };
            if context.options.pairs
                && let Some(pair) = ends::halves(&row, expected)
            {
                for half in pair {
                    self.blocks.row(half, context)?;
                    self.blocks.end(context)?;
                }
            } else if !row.is_marked
                && let Some(rows) = row.spelt_out(expected.symbol)
            {
                rows.into_iter().try_for_each(|row| self.blocks.row(row, context))?;
                self.blocks.end_of_marked(context)?;
            } else {
                self.blocks.row(row, context)?;
            }
        }
        Ok(())
    }
}

/// A comment must not hide a board, or a row that starts with a wall.
fn check_comment(code: &[Token], comment: &str, line: usize, context: &mut Context) -> Read {
    let words = split(comment.trim_start_matches('#'));
    let is_cell = |word: &&str| word.chars().count() == 1 || words::number(word).is_some();
    let starts_row = code.last().is_none_or(|token| token.kind == Kind::Slash);
    let is_row = starts_row && words.len() > 1 && words.iter().all(is_cell);
    // An ordinary board that lacks a row is an error anyway. One of other labels is not.
    let is_ordinary = context.goal.is_none_or(|goal| matches!(goal, Target::Ordinary(_)));
    if words::holds_board(&words) {
        context.skip(line, comment, "a comment");
    } else if is_row && is_ordinary {
        let message =
            format!("skipped `{}` as a comment, but the # may be a wall", excerpt(comment));
        let (advice, loss) = (Some(Setting::new("wall", "#")), Some(Loss::Line));
        context.items.push(Item::Note(Note { advice, loss, ..Note::new(line, message) }));
    } else if is_row {
        let message = "a # starts a comment, but this one looks like a row with a wall";
        return Err(ReadErrorKind::Blanks.at(line, message));
    }
    Ok(())
}
