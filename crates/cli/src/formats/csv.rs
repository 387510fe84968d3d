//! Rows for a spreadsheet.

use std::io::{self, Write};

use npuzzle_solvers::report::words::escape;
use serde_json::Value;

use crate::input::BYTE_ORDER_MARK;

/// Writes the first row. Excel takes a file for UTF-8 only if it starts with a byte-order mark.
pub fn header(
    out: &mut impl Write,
    names: impl Iterator<Item = impl Into<Value>>,
    has_mark: bool,
) -> io::Result<()> {
    out.write_all(if has_mark { BYTE_ORDER_MARK } else { "" }.as_bytes())?;
    row(out, &Vec::from_iter(names.map(Into::into)))
}

/// Writes a row of values. Null is an empty cell, and a list has spaces between its items.
pub fn row<'a>(
    out: &mut impl Write,
    values: impl IntoIterator<Item = &'a Value>,
) -> io::Result<()> {
    writeln!(out, "{}", values.into_iter().map(cell).collect::<Vec<_>>().join(","))
}

fn cell(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(words) => text(words),
        Value::Array(items) => items.iter().map(cell).collect::<Vec<_>>().join(" "),
        other => other.to_string(),
    }
}

/// A spreadsheet runs a cell that starts like a formula, quoted or not, unless an apostrophe comes
/// first. Some cut a row at semicolons, so those are quoted as commas are.
fn text(words: &str) -> String {
    let is_formula = words.trim_start().starts_with(['=', '+', '-', '@']);
    let words = format!("{}{}", if is_formula { "'" } else { "" }, escape(words));
    if words.contains([',', ';', '"']) {
        format!("\"{}\"", words.replace('"', "\"\""))
    } else {
        words
    }
}
