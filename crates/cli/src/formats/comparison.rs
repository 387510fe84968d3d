//! The table of `compare`, in each of its formats.

use std::io::{self, Write};

use npuzzle_solvers::report::words::{count, escape};
use npuzzle_solvers::{Figure, Puzzle, Row, Shown, Stop};
use serde_json::{Value, json};

use super::{csv, json, shown, solvability, text};
use crate::args::Tabular;

/// Each figure's heading for people, and its decimals.
const COLUMNS: [(Figure, &str, usize); 6] = [
    (Figure::Length, "length", 0),
    (Figure::Expanded, "expanded", 0),
    (Figure::Generated, "generated", 0),
    (Figure::PeakFrontier, "frontier", 0),
    (Figure::BranchingFactor, "b*", 2),
    (Figure::Seconds, "seconds", 4),
];

pub struct Report {
    format: Tabular,
    has_begun: bool,
    /// CSV starts with a byte-order mark.
    pub has_mark: bool,
}

/// For one board: the answer's status, or the limit that stopped the search.
fn status(row: &Row) -> Option<&'static str> {
    row.answer.as_ref().map(|answer| match answer.stopped {
        None => answer.status.name(),
        Some(Stop::Time) => "time limit",
        Some(Stop::Memory) => "memory limit",
        Some(_) => "interrupted",
    })
}

fn fields(row: &Row, id: Option<&str>, board: Value) -> Vec<(&'static str, Value)> {
    let mut fields = vec![
        ("id", json!(id)),
        ("board", board),
        ("shortest", json!(row.shortest)),
        ("boards", json!(row.boards)),
        ("solver", json!(row.entrant.algorithm)),
        ("heuristic", json!(row.entrant.heuristic)),
        ("weight", json!(row.entrant.weight.map(json::number))),
        ("status", json!(status(row))),
        ("stopped", json!(row.stopped)),
    ];
    fields.extend(COLUMNS.map(|(it, ..)| (it.name(), json!(row.figure(it).map(json::number)))));
    fields
}

fn cells(row: &Row) -> Vec<String> {
    let least_decimals = usize::from(row.answer.is_none());
    let figures = COLUMNS.map(|(figure, _, decimals)| {
        row.figure(figure)
            .map_or("-".to_owned(), |x| format!("{x:.*}", decimals.max(least_decimals)))
    });
    let remark = match (status(row), row.stopped) {
        (Some(status), _) => status.to_owned(),
        (None, 0) => String::new(),
        (None, stopped) => format!("a limit stopped {stopped}"),
    };
    [row.entrant.to_string()].into_iter().chain(figures).chain([remark]).collect()
}

impl Report {
    pub fn new(format: Tabular) -> Report {
        Report { format, has_begun: false, has_mark: false }
    }

    /// Each search on one board.
    pub fn rows(
        &mut self,
        out: &mut impl Write,
        puzzle: &Puzzle,
        id: Option<&str>,
        rows: &[Row],
    ) -> io::Result<()> {
        let board = match self.format {
            Tabular::Csv => json!(shown::line(Shown::from(puzzle))),
            Tabular::Json => json!(Shown::from(puzzle)),
            Tabular::Text => {
                self.part(out)?;
                id.map_or(Ok(()), |id| writeln!(out, "{}:", escape(id)))?;
                text::beside(out, puzzle.start(), puzzle)?;
                return match !puzzle.is_solvable() {
                    true => writeln!(out, "This board is {}", solvability(puzzle)),
                    false => columns(out, rows),
                };
            }
        };
        rows.iter().try_for_each(|row| self.record(out, &fields(row, id, board.clone())))
    }

    pub fn means(&mut self, out: &mut impl Write, means: &[Row]) -> io::Result<()> {
        if self.format != Tabular::Text {
            return means
                .iter()
                .try_for_each(|row| self.record(out, &fields(row, None, json!(null))));
        }
        for group in means.chunk_by(|a, b| a.shortest == b.shortest) {
            self.part(out)?;
            let length = group[0].shortest.map_or("not proven".to_owned(), |n| n.to_string());
            writeln!(
                out,
                "Shortest length {length}: means of {}",
                count(group[0].boards, "board")
            )?;
            columns(out, group)?;
        }
        Ok(())
    }

    fn part(&mut self, out: &mut impl Write) -> io::Result<()> {
        if std::mem::replace(&mut self.has_begun, true) { writeln!(out) } else { Ok(()) }
    }

    fn record(&mut self, out: &mut impl Write, fields: &[(&str, Value)]) -> io::Result<()> {
        if self.format == Tabular::Json {
            return json::object(out, fields);
        }
        if !std::mem::replace(&mut self.has_begun, true) {
            csv::header(out, fields.iter().map(|field| field.0), self.has_mark)?;
        }
        csv::row(out, fields.iter().map(|field| &field.1))
    }
}

/// The names on the left, the figures to the right of their columns, and any remark after them.
fn columns(out: &mut impl Write, lines: &[Row]) -> io::Result<()> {
    let headings = ["solver"].into_iter().chain(COLUMNS.map(|column| column.1)).chain([""]);
    let mut rows = vec![headings.map(String::from).collect::<Vec<_>>()];
    rows.extend(lines.iter().map(cells));
    let width = |column: usize| rows.iter().map(|row| row[column].len()).max().unwrap_or(0);
    for row in &rows {
        let padded = row.iter().enumerate().map(|(column, cell)| match column {
            1..=6 => format!("{cell:>0$}", width(column)),
            _ => format!("{cell:<0$}", width(column)),
        });
        writeln!(out, "{}", padded.collect::<Vec<_>>().join("  ").trim_end())?;
    }
    Ok(())
}
