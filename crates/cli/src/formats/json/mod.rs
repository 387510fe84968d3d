//! JSON Lines, for programs: one file for each command. Fields may be added, but none is renamed
//! or taken away.

mod check;
mod hint;
mod scramble;
mod solve;
mod verify;

use std::io::{self, Write};

use npuzzle_solvers::{Metric, Puzzle};
use serde::{Serialize, Serializer};
use serde_json::Value;

use super::Shown;
use crate::input::Skipped;
use crate::terminal::is_hazard;
pub use check::check;
pub use hint::hint;
pub use scramble::shuffle;
pub use solve::answer;
pub use verify::mark;

#[derive(Serialize)]
struct Line<'a, T> {
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<&'a str>,
    board: Shown<'a>,
    goal: Shown<'a>,
    #[serde(flatten)]
    rest: T,
}

#[derive(Serialize)]
struct MetricField {
    metric: &'static str,
}

impl MetricField {
    /// A line names its metric unless that is the default.
    fn of(metric: Metric) -> Option<MetricField> {
        (metric != Metric::default()).then_some(MetricField { metric: metric.name() })
    }
}

/// Writes the fields that every line starts with, and then a command's own.
fn line(
    out: &mut impl Write,
    puzzle: &Puzzle,
    id: Option<&str>,
    rest: impl Serialize,
) -> io::Result<()> {
    write(out, &Line { id, board: Shown::start(puzzle), goal: Shown::goal(puzzle), rest })
}

/// Writes only those fields.
pub fn puzzle(out: &mut impl Write, puzzle: &Puzzle, id: Option<&str>) -> io::Result<()> {
    line(out, puzzle, id, ())
}

#[derive(Serialize)]
struct ErrorLine<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<&'a str>,
    status: &'static str,
    line: usize,
    message: &'a str,
}

/// Writes the line for a board that could not be read.
pub fn error(out: &mut impl Write, Skipped { origin, message, .. }: &Skipped) -> io::Result<()> {
    write(out, &ErrorLine { id: origin.id.as_deref(), status: "error", line: origin.line, message })
}

/// Writes an object with these fields, in this order.
pub fn object(out: &mut impl Write, fields: &[(&str, Value)]) -> io::Result<()> {
    struct Object<'a>(&'a [(&'a str, Value)]);
    impl Serialize for Object<'_> {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            serializer.collect_map(self.0.iter().map(|(name, value)| (name, value)))
        }
    }
    write(out, &Object(fields))
}

/// A number to six decimals, and with none if it is whole.
pub fn number(value: f64) -> Value {
    let rounded = (value * 1e6).round() / 1e6;
    if rounded.fract() == 0.0 { (rounded as i64).into() } else { rounded.into() }
}

fn write(out: &mut impl Write, line: &impl Serialize) -> io::Result<()> {
    writeln!(out, "{}", text(line))
}

/// A value on one line.
pub fn text(value: &impl Serialize) -> String {
    let mut text = serde_json::to_string(value).expect("every key is a string");
    // JSON allows some control characters as they are, but the line may end up on a terminal.
    if (!text.is_ascii() || text.contains('\x7f')) && text.contains(is_hazard) {
        let safe = |c: char| if is_hazard(c) { format!("\\u{:04x}", c as u32) } else { c.into() };
        text = text.chars().map(safe).collect();
    }
    text
}
