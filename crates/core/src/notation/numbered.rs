//! Answers that have numbers beside their moves: the steps' own, or the tiles'.

use std::borrow::Cow;

use super::words::{arrow, take_run};

/// Words that say nothing about which move is meant.
const FILLERS: [&str; 5] = ["step", "move", "slide", "tile", "then"];

/// The text with a line break for each `1.`, `2)` or `Step 3:`, if those count up from 0 or 1.
pub(super) fn without_step_numbers(text: &str) -> Cow<'_, str> {
    let (mut steps, mut copied, mut due) = (String::new(), 0, None);
    for (end, _) in text.match_indices(['.', ')', ':']) {
        let before = text[copied..end].trim_end_matches(|c: char| c.is_ascii_digit());
        let Ok(number) = text[copied + before.len()..end].parse::<usize>() else { continue };
        let lead = before.trim_end_matches(' ');
        let word = &lead[lead.trim_end_matches(char::is_alphabetic).len()..];
        let lead = if is_filler(word) { &lead[..lead.len() - word.len()] } else { before };
        // Otherwise it ends a move or a board, as in `5 8.`, `R2.` and `(3, 1)`, or is a decimal.
        let is_open = || before.rfind('(') > before.rfind(')');
        let stands_alone = !lead.ends_with(char::is_alphanumeric) && !is_open();
        let leads_on = !text[end + 1..].starts_with(|c: char| c.is_ascii_digit());
        let is_due = match due {
            Some(due) => number == due,
            None => number <= 1 && !lead.contains(|c: char| c.is_ascii_digit()),
        };
        if is_due && stands_alone && leads_on {
            steps.extend([lead, "\n"]);
            (copied, due) = (end + 1, Some(number + 1));
        } else if due.is_none() {
            break;
        }
    }
    let rest = &text[copied..];
    let has_last_step = rest.contains(|c: char| c.is_alphanumeric() || arrow(c).is_some());
    if due.is_some() && has_last_step { (steps + rest).into() } else { text.into() }
}

pub(super) fn is_filler(word: &str) -> bool {
    FILLERS.iter().any(|filler| word.eq_ignore_ascii_case(filler))
}

/// The tiles of an answer like `4L-5U`, in which each has one direction after it. Their count may
/// come first.
pub(super) fn tiles_with_directions<'a>(words: impl Iterator<Item = &'a str>) -> Option<Vec<u16>> {
    let (mut tiles, mut count, mut tile) = (Vec::new(), None, None);
    for word in words {
        let mut rest = word;
        while !rest.is_empty() {
            let after_number = rest.trim_start_matches(|c: char| c.is_ascii_digit());
            if let Ok(number) = rest[..rest.len() - after_number.len()].parse::<usize>()
                && let Some(earlier) = tile.replace(number)
                && (!tiles.is_empty() || count.replace(earlier).is_some())
            {
                return None;
            }
            rest = after_number.trim_start_matches(|c: char| !c.is_ascii_digit());
            let direction = after_number[..after_number.len() - rest.len()].to_lowercase();
            if !direction.is_empty() {
                let mut unread = direction.as_str();
                take_run(&mut unread).filter(|_| unread.is_empty())?;
                tiles.push(u16::try_from(tile.take()?).ok()?);
            }
        }
    }
    (tile.is_none() && count.is_none_or(|count| count == tiles.len())).then_some(tiles)
}
