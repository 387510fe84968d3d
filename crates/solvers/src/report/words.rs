//! Phrases for people, and users' text made safe to show.

use npuzzle_core::{Metric, Puzzle, Shown, Stage};

use crate::model::{Answer, Status};

/// `1 board`, `2 boards`.
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// `1`, `1 and 2`, or `1, 2 and 3`, if `before_last` is ` and `.
pub fn list(items: impl Iterator<Item = String>, before_last: &str) -> String {
    let mut items: Vec<String> = items.collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{}{before_last}{last}", items.join(", ")) }
}

/// `1 move`, or `2 pushes`.
pub fn length(number: usize, metric: Metric) -> String {
    match (metric, number) {
        (Metric::Multi, 1) => "1 push".to_owned(),
        (Metric::Multi, _) => format!("{number} pushes"),
        _ => count(number, "move"),
    }
}

/// What a stage does, such as `Row 1: place 1, 2 and 3`. The labels are not escaped.
pub fn stage(puzzle: &Puzzle, stage: &Stage) -> String {
    let label = |&cell| Shown::from(puzzle).tile(puzzle.goal().tile(cell)).to_string();
    format!("{}: place {}", stage.part, list(stage.cells.iter().map(label), " and "))
}

/// What is known of the shortest length, such as `19 moves, proven shortest`.
pub fn bounds(answer: &Answer) -> String {
    let (least, moves) = (answer.lower_bound, |number| length(number, answer.metric));
    match (answer.status, answer.length()) {
        (Status::Unsolvable, _) => "unsolvable".to_owned(),
        (Status::Optimal, _) => format!("{}, proven shortest", moves(least)),
        (_, Some(best)) if least == 1 => format!("{}; at least 1 is needed", moves(best)),
        (_, Some(best)) => format!("{}; at least {least} are needed", moves(best)),
        (_, None) => format!("no solution found; it takes at least {}", moves(least)),
    }
}

/// A user's text with its control characters written out, so that they cannot drive a terminal.
pub fn escape(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for c in text.chars() {
        if is_hazard(c) { safe.extend(c.escape_default()) } else { safe.push(c) }
    }
    safe
}

/// Controls, line separators, the codes that reverse text, and the characters that XML forbids.
pub fn is_hazard(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
}
