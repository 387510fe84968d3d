//! JSON Lines, for programs. The fields are those of the library's reports.

use std::io::{self, Write};

use npuzzle_solvers::Puzzle;
use npuzzle_solvers::report::PuzzleReport;
use npuzzle_solvers::report::words::is_hazard;
use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use crate::input::Skipped;

/// Writes the fields that every line starts with, and then a report's own.
pub fn line(
    out: &mut impl Write,
    puzzle: &Puzzle,
    id: Option<&str>,
    report: impl Serialize,
) -> io::Result<()> {
    write(out, &PuzzleReport::new(puzzle, id, report))
}

/// Writes the line for a board that could not be read.
pub fn error(out: &mut impl Write, Skipped { origin, message, .. }: &Skipped) -> io::Result<()> {
    let id = origin.id.as_ref().map(|id| ("id", json!(id)));
    let rest =
        [("status", json!("error")), ("line", json!(origin.line)), ("message", json!(message))];
    object(out, &Vec::from_iter(id.into_iter().chain(rest)))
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

/// Writes any value as a line.
pub fn write(out: &mut impl Write, line: &impl Serialize) -> io::Result<()> {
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
