//! Runs several searches on the same boards, for the table of a report.

use std::collections::BTreeMap;
use std::fmt;

use npuzzle_core::Puzzle;

use super::Solver;
use crate::model::{Algorithm, Answer, HeuristicKind, Request, RequestError, Status};

/// The searches to compare: each algorithm, with each heuristic and weight that it takes.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Lineup {
    /// If there are none: every [stepwise](Algorithm::is_stepwise) one.
    pub algorithms: Vec<Algorithm>,
    /// If there are none: misplaced tiles and Manhattan distance. The request's custom heuristic
    /// comes after them.
    pub heuristics: Vec<HeuristicKind>,
    /// If there are none, A* is not weighted.
    pub weights: Vec<f64>,
    /// What they all share: the order of moves, the goal test, the limits and the cancel flag. The
    /// time limit is for one search on one board; set one, as blind searches can take years.
    pub request: Request,
}

/// One of the searches that are compared. It prints as `astar manhattan x1.5`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Entrant {
    /// The search.
    pub algorithm: Algorithm,
    /// Its heuristic, if it takes one.
    pub heuristic: Option<HeuristicKind>,
    /// Its weight, if it was given one.
    pub weight: Option<f64>,
}

/// How one search did on one board.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Row {
    /// The search.
    pub entrant: Entrant,
    /// The board's shortest length, if it has one and that was proven within the limits.
    pub shortest: Option<usize>,
    /// The search's solution and counts, and the limit that stopped it if one did.
    pub answer: Answer,
}

/// How one search did on the solvable boards of one shortest length. The means are over the boards
/// that it solved, and `None` if none of them has that figure.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Mean {
    /// The search.
    pub entrant: Entrant,
    /// The shortest length; `None` for the boards on which that was not proven.
    pub shortest: Option<usize>,
    /// How many such boards there were.
    pub boards: usize,
    /// On how many of them a limit stopped the search.
    pub stopped: usize,
    /// The length of its solution.
    pub length: Option<f64>,
    /// See [`Stats::expanded`](crate::Stats::expanded).
    pub expanded: Option<f64>,
    /// See [`Stats::generated`](crate::Stats::generated).
    pub generated: Option<f64>,
    /// See [`Stats::peak_frontier`](crate::Stats::peak_frontier).
    pub peak_frontier: Option<f64>,
    /// See [`Answer::branching_factor`].
    pub branching_factor: Option<f64>,
    /// The search's time, without set-up.
    pub seconds: Option<f64>,
}

/// A comparison under way, from [`Solver::compare`].
#[derive(Debug)]
pub struct Comparison {
    /// Finds the shortest lengths.
    referee: Solver,
    entrants: Vec<(Entrant, Solver)>,
    /// By shortest length, and then by the entrant's place.
    totals: BTreeMap<(Option<usize>, usize), Totals>,
}

#[derive(Debug, Default)]
struct Totals {
    boards: usize,
    stopped: usize,
    /// For each of a [`Mean`]'s figures, the sum and the number of its terms.
    sums: [(f64, f64); 6],
}

impl Solver {
    /// Sets up a comparison, which shares this solver's tables and memory limit.
    ///
    /// ```
    /// # use npuzzle_solvers::*;
    /// let mut lineup = Lineup::default();
    /// lineup.algorithms = vec![Algorithm::Bfs, Algorithm::AStar];
    /// let mut comparison = Solver::default().compare(&lineup)?;
    /// let puzzle = Puzzle::new("2 8 3/1 6 4/7 0 5".parse()?, &Goal::Spiral)?;
    /// let names: Vec<_> = comparison.run(&puzzle).map(|row| row.entrant.to_string()).collect();
    /// assert_eq!(names, ["bfs", "astar misplaced", "astar manhattan"]);
    /// assert_eq!(comparison.means()[2].expanded, Some(5.0));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn compare(&self, lineup: &Lineup) -> Result<Comparison, RequestError> {
        let entrants = lineup.entrants();
        lineup.refuse_unused(&entrants)?;
        let with_solver = |entrant| Ok((entrant, self.with(lineup.request_of(entrant))?));
        let (time_limit, cancel) = (lineup.request.time_limit, lineup.request.cancel.clone());
        let metric = lineup.request.metric;
        Ok(Comparison {
            referee: self.with(Request { metric, time_limit, cancel, ..Request::default() })?,
            entrants: entrants.into_iter().map(with_solver).collect::<Result<_, _>>()?,
            totals: BTreeMap::new(),
        })
    }
}

impl Lineup {
    fn entrants(&self) -> Vec<Entrant> {
        let mut algorithms = self.algorithms.clone();
        if algorithms.is_empty() {
            algorithms.extend(Algorithm::ALL.iter().filter(|algorithm| algorithm.is_stepwise()));
        }
        let mut heuristics = self.heuristics.clone();
        if heuristics.is_empty() {
            heuristics = vec![HeuristicKind::Misplaced, HeuristicKind::Manhattan];
        }
        heuristics.extend(self.request.custom_heuristic.as_ref().map(|_| HeuristicKind::Custom));

        let mut entrants = Vec::new();
        for algorithm in algorithms {
            for heuristic in each_or_none(&heuristics, algorithm.takes_heuristic()) {
                for weight in each_or_none(&self.weights, algorithm == Algorithm::AStar) {
                    let entrant = Entrant { algorithm, heuristic, weight };
                    if !entrants.contains(&entrant) {
                        entrants.push(entrant);
                    }
                }
            }
        }
        entrants
    }

    /// A choice that no entrant takes is a mistake.
    fn refuse_unused(&self, entrants: &[Entrant]) -> Result<(), RequestError> {
        let (first, request) = (entrants[0].algorithm, &self.request);
        let none = |takes: fn(&Entrant) -> bool| !entrants.iter().any(takes);
        let has_heuristics = !self.heuristics.is_empty() || request.custom_heuristic.is_some();
        if has_heuristics && none(|entrant| entrant.heuristic.is_some()) {
            Err(RequestError::Heuristic(first))
        } else if !self.weights.is_empty() && none(|entrant| entrant.weight.is_some()) {
            Err(RequestError::Weight(first))
        } else if none(|entrant| entrant.algorithm.is_stepwise()) {
            Request { algorithm: Some(first), ..request.clone() }.validate()
        } else {
            Ok(())
        }
    }

    fn request_of(&self, Entrant { algorithm, heuristic, weight }: Entrant) -> Request {
        let mut request =
            Request { algorithm: Some(algorithm), heuristic, weight, ..self.request.clone() };
        if heuristic != Some(HeuristicKind::Custom) {
            request.custom_heuristic = None;
        }
        if !algorithm.is_stepwise() {
            (request.order, request.goal_test, request.trace) = (None, None, None);
        }
        request
    }
}

fn each_or_none<T: Copy>(choices: &[T], are_taken: bool) -> Vec<Option<T>> {
    match are_taken && !choices.is_empty() {
        true => choices.iter().copied().map(Some).collect(),
        false => vec![None],
    }
}

impl Comparison {
    /// The searches, in the order of their rows.
    pub fn entrants(&self) -> impl ExactSizeIterator<Item = Entrant> {
        self.entrants.iter().map(|&(entrant, _)| entrant)
    }

    /// Whether every search [takes](Request::takes) a puzzle.
    pub fn takes(&self, puzzle: &Puzzle) -> bool {
        self.entrants.iter().all(|(_, solver)| solver.request.takes(puzzle))
    }

    /// A row for each search on a puzzle. Each runs when its row is asked for, and alone, so that
    /// the times can be compared.
    pub fn run(&mut self, puzzle: &Puzzle) -> impl Iterator<Item = Row> {
        let best = self.referee.solve(puzzle);
        let shortest = best.length().filter(|_| best.status == Status::Optimal);
        let totals = &mut self.totals;
        self.entrants.iter().enumerate().map(move |(place, &(entrant, ref solver))| {
            let answer = solver.solve(puzzle);
            if answer.status != Status::Unsolvable {
                totals.entry((shortest, place)).or_default().add(&answer);
            }
            Row { entrant, shortest, answer }
        })
    }

    /// The means of the rows so far, by shortest length and then in the order of the searches.
    pub fn means(&self) -> Vec<Mean> {
        let mean = |(&(shortest, place), totals): (&(Option<usize>, usize), &Totals)| {
            let [length, expanded, generated, peak_frontier, branching_factor, seconds] =
                totals.sums.map(|(sum, terms)| (terms > 0.0).then(|| sum / terms));
            Mean {
                entrant: self.entrants[place].0,
                shortest,
                boards: totals.boards,
                stopped: totals.stopped,
                length,
                expanded,
                generated,
                peak_frontier,
                branching_factor,
                seconds,
            }
        };
        self.totals.iter().map(mean).collect()
    }
}

impl Totals {
    fn add(&mut self, answer: &Answer) {
        self.boards += 1;
        let Some(length) = answer.length().filter(|_| answer.stopped.is_none()) else {
            self.stopped += 1;
            return;
        };
        let figures = [
            Some(length as f64),
            Some(answer.stats.expanded as f64),
            Some(answer.stats.generated as f64),
            answer.stats.peak_frontier.map(|boards| boards as f64),
            answer.branching_factor(),
            Some(answer.stats.search.as_secs_f64()),
        ];
        for ((sum, terms), figure) in self.sums.iter_mut().zip(figures) {
            if let Some(figure) = figure {
                (*sum, *terms) = (*sum + figure, *terms + 1.0);
            }
        }
    }
}

impl fmt::Display for Entrant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let heuristic = self.heuristic.map(|kind| format!(" {kind}")).unwrap_or_default();
        let weight = self.weight.map(|weight| format!(" x{weight}")).unwrap_or_default();
        f.pad(&format!("{}{heuristic}{weight}", self.algorithm))
    }
}
