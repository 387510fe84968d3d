//! Finds the labels in a line. `start = [...], goal = [...]` has two.

use super::tokens::{Kind, Token, words_of};
use crate::read::names::{self, Role};
use crate::read::words::{self, fold};

/// A stretch of a line: a label, if it has one, and its value.
pub type Part<'a> = (Option<&'a str>, &'a [Token]);

/// The text that some tokens of a line were cut from.
pub fn text_of<'a>(line: &'a str, tokens: &[Token]) -> &'a str {
    let ends = tokens.first().zip(tokens.last());
    let text = ends.map_or("", |(first, last)| &line[first.bytes.start..last.bytes.end]);
    text.trim_matches(|c| " \t,;|\"'{*".contains(fold(c)))
}

/// Cuts a line at its colons. It `is_inside` brackets if an earlier line left some open.
pub fn parts<'a>(line: &'a str, tokens: &'a [Token], is_inside: bool) -> Vec<Part<'a>> {
    let (mut parts, mut label, mut start, mut after_colon) = (Vec::new(), None, 0, 0);
    for colon in (0..tokens.len()).filter(|&at| tokens[at].kind == Kind::Colon) {
        let before = &tokens[std::mem::replace(&mut after_colon, colon + 1)..colon];
        let length = label_length(before, is_inside || label.is_some());
        if length > 0 {
            parts.push((label, &tokens[start..colon - length]));
            label = Some(text_of(line, &tokens[colon - length..colon]));
        }
        // A colon with no label stays among the cells, where it is an error. `:=` is one colon.
        if length > 0 || start == colon {
            start = colon + 1;
        }
    }
    parts.push((label, &tokens[start..]));
    parts
}

/// How many of the tokens before a colon are its label. The others are the value before it.
fn label_length(before: &[Token], may_follow_value: bool) -> usize {
    let follows_cells = match words_of(before)[..] {
        [word] => words::is_packed(word, 9),
        ref all => words::holds_row(all),
    };
    let name = before.iter().rposition(|token| words::is_prose(&token.text));
    let is_in_value = |at: usize| match before[at].kind {
        // In `goal = spiral, board =` only the comma shows where the value ends.
        Kind::Comma | Kind::Semicolon => follows_cells || may_follow_value,
        // A label that follows cells is one word, perhaps with a number: `Puzzle 2`.
        _ => {
            follows_cells
                && name.is_none_or(|name| {
                    at < name && !words::is_prose(&before[at].text) || name + 3 < before.len()
                })
        }
    };
    (0..before.len()).rev().take_while(|&at| !is_in_value(at)).count()
}

/// The label of cells that have no colon before them: `3.`, `3)`, a name such as `goal state`, or
/// one word that `is_id` accepts for the cells after it. A name that `is_tile` is none.
pub fn without_colon<'a>(
    line: &'a str,
    tokens: &'a [Token],
    is_id: impl Fn(&str, &[&str]) -> bool,
    is_tile: impl Fn() -> bool,
) -> Option<Part<'a>> {
    let start = tokens.iter().position(|token| token.kind != Kind::Comma)?;
    let (first, tokens) = (&*tokens[start].text, &tokens[start..]);
    let name = tokens.iter().take_while(|token| words::is_prose(&token.text)).count();
    let role = (name > 0).then(|| names::of_title(text_of(line, &tokens[..name]))).flatten();
    let has_role = matches!(role, Some((Role::Start | Role::Goal, _))) && !is_tile();
    let length = if has_role { name } else { 1 };
    let next = tokens.get(length)?.kind;
    let value = &tokens
        [length + usize::from(matches!(next, Kind::Comma | Kind::Semicolon | Kind::Close))..];
    let number = first.strip_suffix('.').or((next == Kind::Close).then_some(first));
    let is_call = next == Kind::Open && tokens[0].bytes.end == tokens[length].bytes.start;
    let cells = || words_of(value);
    let is_label = match number.filter(|number| words::is_digits(number) && number.len() < 6) {
        // NumPy ends every number with a point.
        Some(_) => {
            words::holds_board(&cells())
                && cells().iter().all(|it| it.len() == 1 || !it.contains('.'))
        }
        None if first.is_empty() || words::number(first).is_some() => false,
        None => words::holds_row(&cells()) && (has_role || (!is_call && is_id(first, &cells()))),
    };
    is_label.then(|| (Some(text_of(line, &tokens[..length]).trim_end_matches('.')), value))
}
