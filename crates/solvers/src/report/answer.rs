//! The reports of solving and of hints.

use std::collections::BTreeMap;

use npuzzle_core::{Metric, Notation, Puzzle};
use serde::Serialize;

use super::stages::StageReport;
use crate::api::{Choice, Hint};
use crate::model::{Answer, Stats, Status, Stop};

/// An [`Answer`], with its moves written out.
#[derive(Debug, Serialize)]
pub struct AnswerReport<'a> {
    status: Status,
    length: Option<usize>,
    lower_bound: Option<usize>,
    moves: Option<String>,
    #[serde(skip_serializing_if = "is_usual")]
    metric: Metric,
    #[serde(skip_serializing_if = "Option::is_none")]
    stopped: Option<Stop>,
    /// Absent unless asked for, and null if a limit came first.
    #[serde(skip_serializing_if = "Option::is_none")]
    solutions: Option<Option<Vec<String>>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    stages: Vec<StageReport>,
    /// The counts, which are left out unless they are put here.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stats: Option<StatsReport<'a>>,
}

/// An answer's [`Stats`].
#[derive(Debug, Serialize)]
pub struct StatsReport<'a> {
    #[serde(flatten)]
    stats: &'a Stats,
    branching_factor: Option<f64>,
}

/// A [`Hint`]. Each legal move is named as its notation writes it.
#[derive(Debug, Serialize)]
pub struct HintReport<'a> {
    #[serde(flatten)]
    answer: AnswerReport<'a>,
    best: Vec<String>,
    after: BTreeMap<String, usize>,
    after_lower_bound: BTreeMap<String, usize>,
}

/// A report names its metric only if that is not the default.
pub(super) fn is_usual(metric: &Metric) -> bool {
    *metric == Metric::default()
}

impl AnswerReport<'_> {
    /// `lists_all` says whether every shortest solution was asked for.
    pub fn new(puzzle: &Puzzle, answer: &Answer, notation: Notation, lists_all: bool) -> Self {
        let Answer { status, metric, lower_bound, stopped, .. } = *answer;
        let written = |moves: &Vec<_>| notation.write(puzzle, moves);
        let all = || stopped.is_none().then(|| answer.solutions.iter().map(written).collect());
        AnswerReport {
            status,
            length: answer.length(),
            lower_bound: (status != Status::Unsolvable).then_some(lower_bound),
            moves: answer.moves.as_ref().map(written),
            metric,
            stopped,
            solutions: lists_all.then(all),
            stages: StageReport::of(puzzle, answer, notation),
            stats: None,
        }
    }
}

impl<'a> From<&'a Answer> for StatsReport<'a> {
    fn from(answer: &'a Answer) -> Self {
        StatsReport { stats: &answer.stats, branching_factor: answer.branching_factor() }
    }
}

impl HintReport<'_> {
    /// The best moves are in alphabetical order.
    pub fn new(puzzle: &Puzzle, hint: &Hint, notation: Notation) -> Self {
        let written = |choice: &Choice| notation.write(puzzle, &choice.moves());
        let mut best: Vec<String> = hint.best().map(written).collect();
        best.sort();
        HintReport {
            answer: AnswerReport::new(puzzle, &hint.answer, notation, false),
            best,
            after: hint.choices.iter().map(|c| (written(c), c.length)).collect(),
            after_lower_bound: hint.choices.iter().map(|c| (written(c), c.lower_bound)).collect(),
        }
    }
}
