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

/// `1 move`, `2 pushes`, or `a cost of 3`.
pub fn length(number: usize, metric: Metric) -> String {
    match (metric, number) {
        (Metric::Multi, 1) => "1 push".to_owned(),
        (Metric::Multi, _) => format!("{number} pushes"),
        (Metric::Cost, _) => format!("a cost of {number}"),
        _ => count(number, "move"),
    }
}

/// `at least 2 are needed`, or `no solution costs less than 2`.
pub fn at_least(bound: usize, metric: Metric) -> String {
    match (metric, bound) {
        (Metric::Cost, _) => format!("no solution costs less than {bound}"),
        (_, 1) => "at least 1 is needed".to_owned(),
        _ => format!("at least {bound} are needed"),
    }
}

/// `shortest`, or with costs, `cheapest`.
pub fn shortest(metric: Metric) -> &'static str {
    if metric == Metric::Cost { "cheapest" } else { "shortest" }
}

/// `the fewest possible`, or of a cost, `the least possible`.
pub fn best_possible(metric: Metric) -> &'static str {
    if metric == Metric::Cost { "the least possible" } else { "the fewest possible" }
}

/// What a stage does, such as `Row 1: place 1, 2 and 3`. The labels are not escaped.
pub fn stage(puzzle: &Puzzle, stage: &Stage) -> String {
    let label = |&cell| Shown::from(puzzle).tile(puzzle.goal().tile(cell)).to_string();
    format!("{}: place {}", stage.part, list(stage.cells.iter().map(label), " and "))
}

/// What is known of the shortest length, such as `19 moves, proven shortest`.
pub fn bounds(answer: &Answer) -> String {
    let Answer { status, metric, lower_bound, .. } = *answer;
    let found = match answer.length().zip(answer.moves.as_ref()) {
        _ if status == Status::Unsolvable => return "unsolvable".to_owned(),
        None => {
            return format!("no solution found; it takes at least {}", length(lower_bound, metric));
        }
        Some((cost, moves)) if metric == Metric::Cost => {
            format!("{} at {}", count(moves.len(), "move"), length(cost, metric))
        }
        Some((number, _)) => length(number, metric),
    };
    match status {
        Status::Optimal => format!("{found}, proven {}", shortest(metric)),
        _ => format!("{found}; {}", at_least(lower_bound, metric)),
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
