//! The two questions behind verdicts, hints and levels: how far is this board from the goal, and
//! is it within so many moves?

use std::sync::Arc;
use std::time::Duration;

use ahash::AHashMap;
use npuzzle_core::{Cell, Grid, Metric, Move, Puzzle};

use super::auto::auto;
use super::deepening::Deepening;
use super::job::Job;
use super::rules::{has_distance_table, is_always_proven};
use super::stage;
use crate::exact::table::DistanceTable;
use crate::model::{Answer, Finding, Method, Stop};
use crate::planner::Tables;
use crate::runtime::{Budget, Limits};
use crate::tuning::questions::{FEW_NODES, NODES_PER_SEARCH, REMEMBERED_CELLS};

/// Answers those questions for any solvable board with one puzzle's tiles and goal.
pub(crate) struct DistanceQueries<'a> {
    puzzle: &'a Puzzle,
    pub metric: Metric,
    tables: &'a Tables,
    /// Whether to search for as long as it takes, even above 16 cells.
    prove: bool,
    /// Searches that will follow these, which may make larger tables pay.
    pub boards_to_come: usize,
    /// Whether [`Self::of`] may give any shortest solution, and not the alphabetically first.
    pub any_solution: bool,
    /// If the puzzle is a stage's goal: the cells that no move may enter.
    pub stage_keeps: Option<&'a [Cell]>,
    table: Option<Arc<DistanceTable>>,
    /// A lower bound for boards that were asked about, and whether it is exact.
    known: AHashMap<Grid, (usize, bool)>,
    nodes: u64,
}

impl<'a> DistanceQueries<'a> {
    pub fn new(
        puzzle: &'a Puzzle,
        metric: Metric,
        tables: &'a Tables,
        prove: bool,
    ) -> DistanceQueries<'a> {
        let known = AHashMap::new();
        DistanceQueries {
            puzzle,
            metric: puzzle.metric(metric),
            tables,
            prove,
            boards_to_come: 0,
            any_solution: false,
            stage_keeps: None,
            table: None,
            known,
            nodes: 0,
        }
    }

    /// Whether a length is proven whatever that takes, and not only if it is quick.
    pub fn is_exact(&self) -> bool {
        self.prove || is_always_proven(self.puzzle)
    }

    /// The work that [`DistanceQueries::is_within`] has done so far.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// How far a board is. A `solution` of it saves searching at that length.
    pub fn of(
        &self,
        board: &Grid,
        solution: Option<Vec<Move>>,
        improve: Option<Duration>,
        limits: Limits,
    ) -> Answer {
        let puzzle = self.starting_at(board);
        self.job(&puzzle, limits).run(|job| {
            job.accept(Finding { moves: solution, method: Method::Given, ..Finding::default() })?;
            self.solve(job, improve)
        })
    }

    /// Works on a job that has this puzzle's goal. It leaves some solution, whatever the limits.
    pub fn solve(&self, job: &mut Job, improve: Option<Duration>) -> Result<(), Stop> {
        let Some(kept) = self.stage_keeps else { return auto(job, self.prove, improve) };
        job.is_part = true;
        stage::solve(job, kept)
    }

    /// What a search of a few nodes, shared among so many `boards`, adds to a board's `solution`.
    pub fn probe(
        &self,
        board: &Grid,
        solution: Vec<Move>,
        boards: usize,
        limits: Limits,
    ) -> Answer {
        let puzzle = self.starting_at(board);
        self.job(&puzzle, limits).run(|job| {
            job.accept(Finding::solution(solution, Method::Given))?;
            Deepening::probe(job, FEW_NODES / boards as u64)
        })
    }

    /// Whether a board has a solution of at most so many moves. This is cheaper than finding out
    /// how far it is. Unless [`Self::is_exact`], it gives up with `None` if that would take long.
    pub fn is_within(
        &mut self,
        board: &Grid,
        moves: usize,
        limits: Limits,
    ) -> Result<Option<bool>, Stop> {
        if let Some(table) = self.table(limits)? {
            return Ok(table.distance(board).map(|distance| distance <= moves));
        }
        let settles = |&(lower, is_exact): &(usize, bool)| is_exact || lower > moves;
        let known = match self.known.get(board).copied().filter(settles) {
            Some(known) => known,
            None => self.search(board, moves, limits)?,
        };
        Ok(settles(&known).then_some(known.0 <= moves))
    }

    /// The table of every board, once it pays.
    fn table(&mut self, limits: Limits) -> Result<Option<&DistanceTable>, Stop> {
        let (goal, tables) = (self.puzzle.goal(), &self.tables.distances);
        let is_wanted = self.table.is_none() && has_distance_table(self.puzzle, self.metric);
        if is_wanted && tables.pays(goal, self.boards_to_come, limits) {
            match tables.get(goal, &mut Budget::new(limits)) {
                Err(Stop::Memory) => {}
                table => self.table = Some(table?),
            }
        }
        Ok(self.table.as_deref())
    }

    fn search(
        &mut self,
        board: &Grid,
        moves: usize,
        limits: Limits,
    ) -> Result<(usize, bool), Stop> {
        limits.check()?;
        let most_nodes = if self.is_exact() { u64::MAX } else { FEW_NODES };
        let puzzle = self.starting_at(board);
        let mut job = self.job(&puzzle, limits);
        job.any_solution = true;
        job.with_budget(None, most_nodes, |job| {
            let is_wanted = |bound, forecast| bound <= moves && forecast <= most_nodes;
            Deepening::new(job)?.deepen(job, &is_wanted)
        })?;
        self.nodes += NODES_PER_SEARCH + job.budget.work.generated;
        let known = (job.bounds().lower(), job.is_proven());
        if self.known.len() * board.size().area() < REMEMBERED_CELLS {
            self.known.insert(board.clone(), known);
        }
        Ok(known)
    }

    fn starting_at(&self, board: &Grid) -> Puzzle {
        self.puzzle.with_start(board.clone()).expect("the board is of the puzzle's size")
    }

    fn job<'j>(&self, puzzle: &'j Puzzle, limits: Limits<'j>) -> Job<'j>
    where
        'a: 'j,
    {
        let mut job = Job::new(puzzle, self.metric, self.tables, limits);
        (job.boards_to_come, job.any_solution) = (self.boards_to_come, self.any_solution);
        job
    }
}
