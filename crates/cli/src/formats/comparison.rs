//! The table of `compare`, in each of its formats.

use std::io::{self, Write};

use npuzzle_solvers::{Entrant, Mean, Puzzle, Row, Status, Stop};
use serde_json::{Value, json};

use super::{Shown, count, csv, json, solvability, text};
use crate::args::Tabular;
use crate::terminal::escape;

/// The names of a [`Line`]'s figures for programs, their headings for people, and their decimals.
const FIGURES: [(&str, &str, usize); 6] = [
    ("length", "length", 0),
    ("expanded", "expanded", 0),
    ("generated", "generated", 0),
    ("peak_frontier", "frontier", 0),
    ("branching_factor", "b*", 2),
    ("seconds", "seconds", 4),
];

pub struct Report {
    format: Tabular,
    has_begun: bool,
    /// CSV starts with a byte-order mark.
    pub has_mark: bool,
}

/// One search on one board, or its means on several.
struct Line {
    entrant: Entrant,
    shortest: Option<usize>,
    boards: usize,
    stopped: usize,
    /// For one board: the answer's status, or the limit that stopped the search.
    status: Option<&'static str>,
    figures: [Option<f64>; 6],
}

impl Line {
    fn of_row(Row { entrant, shortest, answer, .. }: &Row) -> Line {
        let stats = &answer.stats;
        let status = answer.stopped.map_or(answer.status.name(), |stop| match stop {
            Stop::Time => "time limit",
            Stop::Memory => "memory limit",
            _ => "interrupted",
        });
        Line {
            entrant: *entrant,
            shortest: *shortest,
            boards: 1,
            stopped: usize::from(answer.stopped.is_some()),
            status: Some(status),
            figures: [
                answer.length().map(|length| length as f64),
                Some(stats.expanded as f64),
                Some(stats.generated as f64),
                stats.peak_frontier.map(|boards| boards as f64),
                answer.branching_factor(),
                Some(stats.search.as_secs_f64()),
            ],
        }
    }

    fn of_mean(mean: &Mean) -> Line {
        let Mean { entrant, shortest, boards, stopped, length, expanded, generated, .. } = *mean;
        let figures =
            [length, expanded, generated, mean.peak_frontier, mean.branching_factor, mean.seconds];
        Line { entrant, shortest, boards, stopped, status: None, figures }
    }

    fn fields(&self, id: Option<&str>, board: Value) -> Vec<(&'static str, Value)> {
        let mut fields = vec![
            ("id", json!(id)),
            ("board", board),
            ("shortest", json!(self.shortest)),
            ("boards", json!(self.boards)),
            ("solver", json!(self.entrant.algorithm.name())),
            ("heuristic", json!(self.entrant.heuristic.map(|kind| kind.name()))),
            ("weight", json!(self.entrant.weight.map(json::number))),
            ("status", json!(self.status)),
            ("stopped", json!(self.stopped)),
        ];
        let figures = self.figures.map(|figure| json!(figure.map(json::number)));
        fields.extend(FIGURES.iter().map(|figure| figure.0).zip(figures));
        fields
    }

    fn cells(&self) -> Vec<String> {
        let least_decimals = usize::from(self.status.is_none());
        let figures = self.figures.iter().zip(FIGURES).map(|(figure, (.., decimals))| {
            figure.map_or("-".to_owned(), |x| format!("{x:.*}", decimals.max(least_decimals)))
        });
        let remark = match (self.status, self.stopped) {
            (Some(status), _) => status.to_owned(),
            (None, 0) => String::new(),
            (None, stopped) => format!("a limit stopped {stopped}"),
        };
        [self.entrant.to_string()].into_iter().chain(figures).chain([remark]).collect()
    }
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
        let lines: Vec<Line> = rows.iter().map(Line::of_row).collect();
        let board = match self.format {
            Tabular::Csv => json!(Shown::start(puzzle).line()),
            Tabular::Json => json!(Shown::start(puzzle)),
            Tabular::Text => {
                self.part(out)?;
                id.map_or(Ok(()), |id| writeln!(out, "{}:", escape(id)))?;
                text::beside(out, puzzle.start(), puzzle)?;
                return match rows.iter().any(|row| row.answer.status == Status::Unsolvable) {
                    true => writeln!(out, "This board is {}", solvability(puzzle)),
                    false => columns(out, &lines),
                };
            }
        };
        lines.iter().try_for_each(|line| self.record(out, &line.fields(id, board.clone())))
    }

    pub fn means(&mut self, out: &mut impl Write, means: &[Mean]) -> io::Result<()> {
        let lines: Vec<Line> = means.iter().map(Line::of_mean).collect();
        if self.format != Tabular::Text {
            return lines
                .iter()
                .try_for_each(|line| self.record(out, &line.fields(None, json!(null))));
        }
        for group in lines.chunk_by(|a, b| a.shortest == b.shortest) {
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
fn columns(out: &mut impl Write, lines: &[Line]) -> io::Result<()> {
    let headings = ["solver"].into_iter().chain(FIGURES.map(|figure| figure.1)).chain([""]);
    let mut rows = vec![headings.map(String::from).collect::<Vec<_>>()];
    rows.extend(lines.iter().map(Line::cells));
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
