//! Reads a text that holds one board or one goal, such as a record's field.

use super::cells::Tiles;
use super::error::{Read, ReadError, ReadErrorKind as Kind};
use super::found::ReadOptions;
use super::items::{Context, Item};
use super::plain;
use super::target::Target;
use super::text::Text;

/// Shows `take` all that is in a text that starts on `line`. The `goal` says what tiles it may have.
pub fn each_item(
    text: &str,
    line: usize,
    options: &ReadOptions,
    goal: &Target,
    mut take: impl FnMut(Item) -> Read,
) -> Read {
    let options = &options.for_cells();
    let (mut items, mut parser) = (Vec::new(), Text::default());
    for line in text.lines().flat_map(|line| line.split('\r')).zip(line..).map(Some).chain([None]) {
        let context = &mut Context { options, goal: Some(goal), items: &mut items };
        let result = match line {
            Some((text, line)) => parser.line(text, line, context),
            None => parser.finish(context),
        };
        items.drain(..).try_for_each(&mut take).and(result)?;
    }
    Ok(())
}

/// The one board or goal in a text, of any labels. Its notes are left in the context.
fn only(text: &str, line: usize, context: &mut Context) -> Read<Item> {
    let (mut only, mut notes) = (None, Vec::new());
    each_item(text, line, context.options, &Target::Sorted, |item| {
        match item {
            Item::Note(_) | Item::Header(_) => notes.extend((notes.len() < 8).then_some(item)),
            _ if only.is_none() => only = Some(item),
            _ => return Err(Kind::Count.at(line, "there are two boards where one is wanted")),
        }
        Ok(())
    })?;
    context.items.extend(notes.into_iter().filter(|_| only.is_some()));
    only.ok_or_else(|| ReadError::no_board(line))
}

#[inline]
pub fn board(text: &str, line: usize, context: &mut Context) -> Read<Tiles> {
    if let Some(grid) = plain::board(text.as_bytes(), context.options) {
        return Ok(Tiles::Ordinary(grid));
    }
    let Item::Board(board) = only(text, line, context)? else {
        return Err(Kind::Goal.at(line, "this is named as a goal, not as a board to solve"));
    };
    board.tiles
}

/// A goal's name, or a board.
pub fn goal(text: &str, line: usize, options: &ReadOptions) -> Read<Target> {
    let grid = plain::board(text.as_bytes(), options).map(|it| Target::of(Tiles::Ordinary(it)));
    let context = &mut Context { options, goal: None, items: &mut Vec::new() };
    grid.or_else(|| Target::named(text).map(Ok)).unwrap_or_else(|| {
        match only(text, line, context) {
            Ok(Item::Board(board)) => Target::of(board.tiles?),
            Ok(Item::Goal(goal, _)) => goal,
            Err(error) if error.kind() != Kind::NoBoard => Err(error.in_goal()),
            _ => Err(Target::unknown(text.trim(), line)),
        }
    })
}
