//! The fields of `npuzzle hint`.

use std::collections::BTreeMap;
use std::io::{self, Write};

use npuzzle_solvers::{Choice, Hint, Notation};
use serde::Serialize;

use super::{MetricField, line};
use crate::formats::Solved;

#[derive(Serialize)]
struct HintFields {
    status: &'static str,
    length: Option<usize>,
    lower_bound: Option<usize>,
    #[serde(flatten)]
    metric: Option<MetricField>,
    best: Vec<String>,
    after: BTreeMap<String, usize>,
    after_lower_bound: BTreeMap<String, usize>,
}

pub fn hint(
    out: &mut impl Write,
    solved: &Solved,
    hint: &Hint,
    notation: Notation,
) -> io::Result<()> {
    let Solved { puzzle, id, answer } = *solved;
    let written = |choice: &Choice| notation.write_for(puzzle, &choice.moves());
    let mut best: Vec<String> = hint.best().map(written).collect();
    best.sort();
    let fields = HintFields {
        status: answer.status.name(),
        length: answer.length(),
        lower_bound: answer.lower_bound_if_solvable(),
        metric: MetricField::of(answer.metric),
        best,
        after: hint.choices.iter().map(|c| (written(c), c.length)).collect(),
        after_lower_bound: hint.choices.iter().map(|c| (written(c), c.lower_bound)).collect(),
    };
    line(out, puzzle, id, fields)
}
