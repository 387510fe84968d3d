//! The fields of `npuzzle scramble`.

use std::io::{self, Write};

use npuzzle_solvers::{Metric, Puzzle};
use serde::Serialize;

use super::{MetricField, line};

#[derive(Serialize)]
struct ShuffleFields {
    length: Option<usize>,
    #[serde(flatten)]
    metric: Option<MetricField>,
}

pub fn shuffle(
    out: &mut impl Write,
    puzzle: &Puzzle,
    length: Option<usize>,
    metric: Metric,
) -> io::Result<()> {
    line(out, puzzle, None, ShuffleFields { length, metric: MetricField::of(metric) })
}
