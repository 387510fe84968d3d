//! Runs several searches on the same boards, for the table of a report.

use std::collections::BTreeMap;
use std::fmt;

use npuzzle_core::{Puzzle, named_enum};

use super::Solver;
use crate::model::{Algorithm, Answer, HeuristicKind, Request, RequestError};

/// The searches to compare: each algorithm, with each heuristic and weight that it takes.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Lineup {
    /// If there are none: every [stepwise](Algorithm::is_stepwise) one, though depth-limited search
    /// only if the request has a depth limit.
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

named_enum! {
    /// What searches are compared by. Most are in [`Stats`](crate::Stats).
    pub enum Figure {
        /// The length of the solution.
        Length = "length",
        /// Boards whose moves were tried.
        Expanded = "expanded",
        /// Boards reached by making a move.
        Generated = "generated",
        /// The most boards on the frontier.
        PeakFrontier = "peak_frontier",
        /// See [`Answer::branching_factor`].
        BranchingFactor = "branching_factor",
        /// The search's time, without set-up.
        Seconds = "seconds",
    }
}

/// How one search did on one board, or on all the solvable boards of one shortest length.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Row {
    /// The search.
    pub entrant: Entrant,
    /// The shortest length, if there is one and it was proven within the limits.
    pub shortest: Option<usize>,
    /// How many boards the row stands for.
    pub boards: usize,
    /// On how many of them a limit stopped the search.
    pub stopped: usize,
    /// The search's answer, unless this is a row of means.
    pub answer: Option<Answer>,
    /// By figure: the sum, and the number of its terms.
    sums: [(f64, f64); Figure::ALL.len()],
}

impl Row {
    /// One board's figure, or the mean over the boards that the search solved.
    pub fn figure(&self, figure: Figure) -> Option<f64> {
        let (sum, terms) = self.sums[figure as usize];
        (terms > 0.0).then(|| sum / terms)
    }

    fn of(entrant: Entrant, shortest: Option<usize>, answer: Answer) -> Row {
        let figures = [
            answer.length().map(|length| length as f64),
            Some(answer.stats.expanded as f64),
            Some(answer.stats.generated as f64),
            answer.stats.peak_frontier.map(|boards| boards as f64),
            answer.branching_factor(),
            Some(answer.stats.search.as_secs_f64()),
        ];
        let sums = figures.map(|figure| figure.map_or((0.0, 0.0), |figure| (figure, 1.0)));
        let stopped = usize::from(answer.stopped.is_some());
        Row { entrant, shortest, boards: 1, stopped, answer: Some(answer), sums }
    }

    fn add(&mut self, board: &Row) {
        (self.boards, self.stopped) = (self.boards + 1, self.stopped + board.stopped);
        for (sum, term) in self.sums.iter_mut().zip(board.sums).filter(|_| board.stopped == 0) {
            *sum = (sum.0 + term.0, sum.1 + term.1);
        }
    }
}

/// A comparison under way, from [`Solver::compare`].
#[derive(Debug)]
pub struct Comparison {
    /// Finds the shortest lengths.
    referee: Solver,
    entrants: Vec<(Entrant, Solver)>,
    /// By shortest length, and then by the entrant's place.
    means: BTreeMap<(Option<usize>, usize), Row>,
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
    /// assert_eq!(comparison.means()[2].figure(Figure::Expanded), Some(5.0));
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
            means: BTreeMap::new(),
        })
    }
}

impl Lineup {
    fn entrants(&self) -> Vec<Entrant> {
        let mut algorithms = self.algorithms.clone();
        if algorithms.is_empty() {
            let can_run = |it| it != Algorithm::Dls || self.request.depth_limit.is_some();
            algorithms.extend(Algorithm::ALL.iter().filter(|&&it| it.is_stepwise() && can_run(it)));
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
        } else if request.depth_limit.is_some() && none(|it| it.algorithm == Algorithm::Dls) {
            Err(RequestError::DepthLimit(first))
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
        request.depth_limit.take_if(|_| algorithm != Algorithm::Dls);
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
    /// Refuses a puzzle unless every search [takes](Request::takes) it.
    pub fn takes(&self, puzzle: &Puzzle) -> Result<(), RequestError> {
        self.entrants.iter().try_for_each(|(_, solver)| solver.request.takes(puzzle))
    }

    /// A row for each search that takes a puzzle. Each runs when its row is asked for, and alone, so
    /// that the times can be compared.
    pub fn run(&mut self, puzzle: &Puzzle) -> impl Iterator<Item = Row> {
        let (shortest, means) = (self.referee.solve(puzzle).distance(), &mut self.means);
        let entrants = self.entrants.iter().enumerate();
        let taking = entrants.filter(|(_, (_, solver))| solver.request.takes(puzzle).is_ok());
        taking.map(move |(place, &(entrant, ref solver))| {
            let row = Row::of(entrant, shortest, solver.solve(puzzle));
            if puzzle.is_solvable() {
                let (boards, stopped, answer, sums) = Default::default();
                let empty = Row { entrant, shortest, boards, stopped, answer, sums };
                means.entry((shortest, place)).or_insert(empty).add(&row);
            }
            row
        })
    }

    /// The means of the rows so far, by shortest length and then in the order of the searches.
    pub fn means(&self) -> Vec<Row> {
        self.means.values().cloned().collect()
    }
}

impl fmt::Display for Entrant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let heuristic = self.heuristic.map(|kind| format!(" {kind}")).unwrap_or_default();
        let weight = self.weight.map(|weight| format!(" x{weight}")).unwrap_or_default();
        f.pad(&format!("{}{heuristic}{weight}", self.algorithm))
    }
}
