//! Which of a record's fields is its board, its goal, its id and its answer.

use std::borrow::Cow;
use std::sync::Arc;

use crate::read::cells::Tiles;
use crate::read::error::{Read, ReadErrorKind as Kind, excerpt};
use crate::read::found::{Origin, Record};
use crate::read::items::{Context, Item, Written};
use crate::read::names::{self, Fit, Role};
use crate::read::target::Target;
use crate::read::text::split;
use crate::read::{record_rules, value, words};

pub const MAX_BYTES: usize = 128 << 20;

/// A field's text, or `None` if it is null or an empty cell.
pub type Value<'a> = Option<Cow<'a, str>>;

/// A table's column, or a key of JSON objects.
#[derive(Debug)]
pub struct Column {
    pub name: Arc<str>,
    /// A start counts as a board here.
    pub role: Option<Role>,
    pub fit: Fit,
    /// The user has been told that a board in it is ignored.
    is_noted: bool,
    /// A record has had it among its other fields. Later ones leave it out where it is empty.
    is_listed: bool,
}

impl Column {
    pub fn new(name: &str) -> Column {
        let (role, fit) = names::of_field(name).unzip();
        let role = role.map(|role| if role == Role::Start { Role::Board } else { role });
        Column {
            name: name.into(),
            role,
            fit: fit.unwrap_or(Fit::Partial),
            is_noted: false,
            is_listed: false,
        }
    }

    /// Whether a value is enough like a board or a goal for the column to be a candidate.
    fn takes(&self, value: &str) -> bool {
        let (words, is_goal) = (split(value), self.role == Some(Role::Goal));
        match self.fit {
            Fit::Exact => true,
            _ if self.role == Some(Role::Id) || (is_goal && Target::is_like_name(value)) => true,
            Fit::Listed if words::is_digits(value) => {
                value.len() > if is_goal { 3 } else { 7 } || words::is_board(value)
            }
            // `end_time`, `goal_nodes` and `start_date` must not pass.
            Fit::Partial if words::is_digits(value) => words::is_board(value),
            Fit::Partial if !names::says_goal(&self.name) => words::holds_board(&words),
            _ => words::holds_board(&words) || is_short_board(value, &words),
        }
    }
}

/// Whether a value may be a small board, or a part of one, and is not a time or a date.
fn is_short_board(value: &str, words: &[&str]) -> bool {
    let is_time = value.contains(':')
        || (words.len() == 3 && words.iter().any(|it| words::number(it) > Some(1900)));
    let is_letters = value.len() > 3 && value.contains('_') && !value.contains(char::is_lowercase);
    let is_cells = value.len() > 3
        && value.parse::<f64>().is_err()
        && words.iter().all(|it| words::is_cells(it));
    !is_time && (is_letters || is_cells || words::holds_row(words))
}

/// The place of the field that has a role, if any has.
fn choose(role: Role, columns: &[Column], values: &[Value], line: usize) -> Read<Option<usize>> {
    let named = || (0..columns.len()).filter(|&at| columns[at].role == Some(role));
    if named().next().is_none() {
        return Ok(None);
    }
    // The only name for a board is the board's, so that what is wrong with it gets said.
    let is_only = role == Role::Board && named().nth(1).is_none();
    let is_sure = |at: usize| {
        columns[at].fit == Fit::Exact && role != Role::Goal
            || is_only && columns[at].fit == Fit::Listed
    };
    let takes =
        |&at: &usize| is_sure(at) || values[at].as_ref().is_some_and(|it| columns[at].takes(it));
    let Some(best) = named().filter(takes).rev().max_by_key(|&at| columns[at].fit) else {
        return Ok(None);
    };
    let is_rival = |at: &usize| *at != best && columns[*at].fit == columns[best].fit && takes(at);
    let Some(rival) = named().find(is_rival).filter(|_| role != Role::Id) else {
        return Ok(Some(best));
    };
    let ([a, b], role) =
        ([best, rival].map(|at| excerpt(&columns[at].name)), format!("{role:?}").to_lowercase());
    Err(Kind::Record
        .at(line, format!("both `{a}` and `{b}` may be the {role}; name just one `{role}`")))
}

/// Reads a record that has a value for each column, and that its parser found `is_valid`.
pub fn read(
    columns: &mut [Column],
    values: &[Value],
    line: usize,
    is_valid: Read,
    context: &mut Context,
) {
    let rules =
        columns.iter().position(|it| &*it.name == "rules").and_then(|at| values[at].as_ref());
    let options = rules.and_then(|text| record_rules::options(text, context.options)).map(Box::new);
    let context = &mut Context {
        options: options.as_deref().unwrap_or(context.options),
        items: context.items,
        ..*context
    };
    let chosen = [Role::Id, Role::Board, Role::Goal, Role::Moves]
        .map(|it| choose(it, columns, values, line));
    let places = chosen.each_ref().map(|place| *place.as_ref().unwrap_or(&None));
    let [id, board, goal, mut moves] = places.map(|place| values[place?].as_deref());
    let mut rest = Vec::from_iter((0..values.len()).filter(|&at| !places.contains(&Some(at))));
    let text = |at: usize| values[at].as_deref().unwrap_or_default();

    let is_valid = chosen.into_iter().try_fold((), |(), place| place.map(drop)).and(is_valid);
    let tiles = is_valid.and_then(|()| match places[1] {
        Some(at) => value::board(board.unwrap_or_default(), line, context).map_err(|error| {
            match error.kind() {
                Kind::NoBoard => Kind::NoBoard
                    .at(line, format!("no board is in the field `{}`", excerpt(&columns[at].name))),
                _ => error,
            }
        }),
        // With no field named as the board, there may be one for each cell.
        None => {
            let cells = Vec::from_iter(
                rest.iter().filter(|&&at| !columns[at].name.is_empty()).map(|&at| text(at)),
            );
            let is_board =
                |tiles: &Tiles| !matches!(tiles, Tiles::Other(it) if it.size(None).is_none());
            let tiles =
                quietly(&cells.join(","), line, context).filter(is_board).inspect(|_| rest.clear());
            tiles.ok_or_else(|| {
                Kind::Record.at(line, "this record has no board; name its field `board`")
            })
        }
    });
    let mut others = Vec::new();
    for at in rest {
        let column = &mut columns[at];
        // A list of moves, or of other numbers, has no blank.
        let is_board = |tiles| !matches!(tiles, Tiles::Other(it) if it.blanks().len() != 1);
        let may_be = !column.is_noted && text(at).len() > 3 && words::holds_row(&split(text(at)));
        if may_be && tiles.is_ok() && quietly(text(at), line, context).is_some_and(is_board) {
            column.is_noted = true;
            context.note(line, format!("the board in `{}` is ignored", excerpt(&column.name)));
        }
        // Our own JSON has no moves for an unsolvable board, and says so in its status.
        moves =
            moves.or((&*column.name == "status" && text(at) == "unsolvable").then_some(text(at)));
        let is_new = !std::mem::replace(&mut column.is_listed, true);
        if !column.name.is_empty() && (is_new || !text(at).is_empty()) {
            others.push((column.name.clone(), text(at).to_owned()));
        }
    }
    let record = Some(Box::new(Record { moves: moves.map(str::to_owned), others }));
    let origin = Origin { line, id: id.filter(|id| !id.is_empty()).map(str::to_owned), record };
    let goal = goal.filter(|text| !text.trim().is_empty());
    let goal = goal.map(|text| Box::new(value::goal(text, line, context.options)));
    let options = options.clone();
    context.items.push(Item::Board(Written { goal, options, ..Written::new(tiles, origin) }));
}

/// The board in a text that may well hold none, with no notes.
fn quietly(text: &str, line: usize, context: &Context) -> Option<Tiles> {
    value::board(text, line, &mut Context { items: &mut Vec::new(), ..*context }).ok()
}
