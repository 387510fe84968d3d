//! Marks as a grade sheet.

use std::io::{self, Write};
use std::sync::Arc;

use npuzzle_solvers::Origin;
use serde_json::{Value, json};

use super::verdict::Marked;
use super::{csv, shown};
use crate::input::Skipped;

const COLUMNS: [&str; 11] = [
    "id",
    "board",
    "correct",
    "verdict",
    "length",
    "best_length",
    "first_wasted_move",
    "wasted_moves",
    "reason",
    "stage_lengths",
    "stage_best_lengths",
];
/// The last columns are there only if stages were asked for.
const STAGE_COLUMNS: usize = 2;

/// A CSV file whose rows end with the other fields of the input's records.
pub struct GradeSheet {
    columns: &'static [&'static str],
    /// The names of the first record's other fields, once the header has been written.
    others: Option<Vec<Arc<str>>>,
    pub has_mark: bool,
    /// A field that came after the header was written, and so has no column.
    pub left_out: Option<Arc<str>>,
}

impl GradeSheet {
    pub fn new(has_stages: bool) -> GradeSheet {
        let columns = &COLUMNS[..COLUMNS.len() - if has_stages { 0 } else { STAGE_COLUMNS }];
        GradeSheet { columns, others: None, has_mark: false, left_out: None }
    }

    pub fn mark(
        &mut self,
        out: &mut impl Write,
        marked: &Marked,
        origin: &Origin,
    ) -> io::Result<()> {
        let report = marked.report();
        let cells = [
            json!(marked.id),
            json!(shown::line(marked.puzzle.into())),
            json!(report.correct),
            json!(report.verdict),
            json!(report.length),
            json!(report.best_length),
            json!(report.first_wasted_move),
            json!(report.wasted_moves),
            json!(report.reason),
            report.stages.iter().map(|stage| stage.length).collect(),
            report.stages.iter().map(|stage| stage.best_length).collect(),
        ];
        self.row(out, cells, origin)
    }

    /// The row of a record whose board could not be read.
    pub fn error(&mut self, out: &mut impl Write, skipped: &Skipped) -> io::Result<()> {
        let cell = |column| match column {
            "id" => json!(skipped.origin.id),
            "verdict" => json!("error"),
            "reason" => json!(skipped.message),
            _ => Value::Null,
        };
        self.row(out, COLUMNS.map(cell), &skipped.origin)
    }

    fn row(&mut self, out: &mut impl Write, cells: [Value; 11], origin: &Origin) -> io::Result<()> {
        let mut fields = origin.record.as_ref().map_or(Vec::new(), |it| it.others.iter().collect());
        if self.others.is_none() {
            // A program that reads columns by name must not get the input's `length` for ours.
            let apart =
                |name: &str| match self.columns.iter().any(|own| name.eq_ignore_ascii_case(own)) {
                    true => format!("input_{name}"),
                    false => name.to_owned(),
                };
            let names = self
                .columns
                .iter()
                .map(|&own| own.to_owned())
                .chain(fields.iter().map(|it| apart(&it.0)));
            csv::header(out, names, self.has_mark)?;
        }
        let names =
            self.others.get_or_insert_with(|| fields.iter().map(|it| it.0.clone()).collect());
        // The order is nearly always the same, so each name is found at once.
        fields.reverse();
        let mut take = |name: &Arc<str>| {
            let place = fields.iter().rposition(|field| field.0 == *name);
            json!(place.map(|place| &fields.remove(place).1))
        };
        let others: Vec<Value> = names.iter().map(&mut take).collect();
        self.left_out = self.left_out.take().or(fields.pop().map(|field| field.0.clone()));
        csv::row(out, cells[..self.columns.len()].iter().chain(&others))
    }
}
