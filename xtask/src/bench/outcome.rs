//! What one measurement found, and its figures as a table's cells.

use anyhow::Result;
use npuzzle_solvers::Puzzle;

use super::report::{bytes, count, time};
use crate::measure::Cost;

#[derive(Default)]
pub struct Outcome {
    pub cost: Cost,
    pub nodes: Option<u64>,
    /// For each board, the length of its solution if it got one.
    pub lengths: Vec<Option<usize>>,
    /// For each board, if the program said; an unsolvable board's is 0.
    pub lower_bounds: Vec<u64>,
    /// For each stage of each board, whether it is proven shortest.
    pub proven_stages: Vec<bool>,
    /// A limit cut the work short.
    pub stopped: bool,
    /// The same work, done by `--baseline`.
    pub baseline: Option<Box<Outcome>>,
}

pub fn mean(numbers: impl Iterator<Item = f64>) -> f64 {
    let (sum, count) = numbers.fold((0.0, 0.0), |(sum, count), number| (sum + number, count + 1.0));
    sum / count
}

impl Outcome {
    /// A process for each board: the costs of the median one, and the answers of all.
    pub fn of_each(
        boards: &[Puzzle],
        run: impl Fn(&[Puzzle]) -> Result<Outcome>,
    ) -> Result<Outcome> {
        Ok(Outcome::join(boards.chunks(1).map(run).collect::<Result<_>>()?))
    }

    pub fn join(mut all: Vec<Outcome>) -> Outcome {
        let baselines: Option<_> = all.iter_mut().map(|one| Some(*one.baseline.take()?)).collect();
        let baseline = baselines.map(|all| Box::new(Outcome::join(all)));
        let lengths = all.iter().flat_map(|one| one.lengths.clone()).collect();
        let lower_bounds = all.iter().flat_map(|one| one.lower_bounds.clone()).collect();
        Outcome { lengths, lower_bounds, baseline, ..Outcome::median(all) }
    }

    /// The one whose time is in the middle.
    pub fn median(mut all: Vec<Outcome>) -> Outcome {
        all.sort_by(|a, b| a.cost.seconds.total_cmp(&b.cost.seconds));
        all.swap_remove(all.len() / 2)
    }

    pub fn mean_length(&self) -> f64 {
        mean(self.lengths.iter().flatten().map(|&length| length as f64))
    }

    /// The time, shared between this many boards.
    pub fn time(&self, boards: usize) -> String {
        self.cell(|one| Some(one.cost.seconds / boards as f64), time)
    }

    pub fn nodes(&self) -> String {
        self.cell(|one| Some(one.nodes? as f64), |nodes| count(nodes as u64))
    }

    pub fn memory(&self) -> String {
        self.cell(|one| Some(one.cost.peak_bytes as f64), |peak| bytes(peak as u64))
    }

    pub fn length(&self, decimals: usize) -> String {
        let length = |one: &Outcome| Some(one.mean_length()).filter(|mean| !mean.is_nan());
        self.cell(length, |length| format!("{length:.decimals$}"))
    }

    pub fn costs(&self) -> [String; 3] {
        [self.time(1), self.nodes(), self.memory()]
    }

    /// A figure, with its change from the baseline's if there is one.
    fn cell(
        &self,
        figure: impl Fn(&Outcome) -> Option<f64>,
        write: impl Fn(f64) -> String,
    ) -> String {
        let Some(ours) = figure(self) else { return String::new() };
        match self.baseline.as_deref().and_then(figure).filter(|&theirs| theirs > 0.0) {
            Some(theirs) => format!("{} ({:+.1}%)", write(ours), 100.0 * (ours / theirs - 1.0)),
            None => write(ours),
        }
    }
}
