//! Chooses the method by the board's size.
//!
//! | Cells | Method |
//! |---|---|
//! | up to 10 | Bidirectional BFS, or the table of all boards once there are enough of them |
//! | up to 16 | IDA*, with linear conflict and then with pattern tables as they pay |
//! | more | A little IDA*, then a beam; and IDA* between ever wider beams, if a proof is wanted |

use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use npuzzle_core::{Grid, Puzzle};

use crate::heuristic::LinearConflict;
use crate::job::Job;
use crate::textbook::idastar;
use crate::textbook::table::{self, Table};
use crate::tuned::Prover;
use crate::{Algorithm, Solver, Stop, large};

/// Up to here the answer is always proven shortest.
pub(crate) const MOST_EXACT_CELLS: usize = 16;
/// The table costs about as much as this many bidirectional searches.
const BOARDS_FOR_A_TABLE: usize = 40;
/// The exact search that a large board gets first: a few hundredths of a second.
const EXACT_EXPANSIONS: u64 = 1_000_000;
/// While proving, one expansion of the beam is spent for about this many nodes of IDA*.
const NODES_FOR_AN_EXPANSION: u64 = 16;

impl Solver {
    #[inline]
    pub(crate) fn auto(&self, puzzle: &Puzzle, prove: bool, job: &mut Job) -> Result<(), Stop> {
        let result = match puzzle.size().area() {
            ..=table::MOST_CELLS => self.small(puzzle, job),
            area if area <= MOST_EXACT_CELLS => self.exact(puzzle, job),
            _ if prove => self.prove_large(puzzle, job),
            _ => self.large(puzzle, job),
        };
        if result.is_err() && job.answer.moves.is_none() {
            job.limits = job.limits.unstoppable();
            // It leaves some solution even if memory is short.
            let _ = large::attempt(puzzle, large::QUICK, false, job);
        }
        result
    }

    #[inline]
    fn small(&self, puzzle: &Puzzle, job: &mut Job) -> Result<(), Stop> {
        let has_table = self.small_tables.pays(puzzle.goal(), job.boards_to_come);
        let method = if has_table { Algorithm::Table } else { Algorithm::Bidirectional };
        match self.textbook(method, puzzle, job) {
            Err(Stop::Memory) => self.exact(puzzle, job),
            result => result,
        }
    }

    fn exact(&self, puzzle: &Puzzle, job: &mut Job) -> Result<(), Stop> {
        Prover::new(puzzle, &self.planner, job).finish(job)
    }

    fn large(&self, puzzle: &Puzzle, job: &mut Job) -> Result<(), Stop> {
        job.ration(None, EXACT_EXPANSIONS, |job| {
            let moves = idastar::solve(puzzle, &LinearConflict::new(puzzle.goal()), job)?;
            job.conclude(moves, Algorithm::IdaStar.name());
            Ok(())
        })?;
        let mut took = Duration::ZERO;
        for effort in [large::QUICK, large::QUICK * 30, large::USUAL] {
            let started = Instant::now();
            if !job.is_proven() {
                large::attempt(puzzle, effort, false, job)?;
            }
            took = started.elapsed();
        }
        match self.options.improve {
            Some(time) => job.ration(Some(time), u64::MAX, |job| self.improve(puzzle, took, job)),
            None if job.cramped && !job.is_proven() => Err(Stop::Memory),
            None => Ok(()),
        }
    }

    /// Takes turns at the two bounds until time is up. `usual` is what the usual effort took.
    fn improve(&self, puzzle: &Puzzle, usual: Duration, job: &mut Job) -> Result<(), Stop> {
        let mut prover = Prover::new(puzzle, &self.planner, job);
        let (mut effort, mut took) = (large::USUAL as f64, usual.as_secs_f64());
        for backwards in [true, false].into_iter().cycle() {
            let left = job.limits.time_left().map_or(f64::MAX, |left| left.as_secs_f64());
            let share = Duration::from_secs_f64((left / 8.0).min(1.0 + 2.0 * took));
            job.ration(Some(share), u64::MAX, |job| prover.finish(job))?;
            if job.is_proven() {
                break;
            }
            // An attempt that is cut off is worth nothing, so the last ones are sized to fit.
            let growth = (0.6 * left / took.max(1e-3)).min(if backwards { 2.0 } else { 3.0 });
            effort = (effort * growth).clamp(2.0 * large::QUICK as f64, 1e12);
            let started = Instant::now();
            large::attempt(puzzle, effort as u64, backwards, job)?;
            took = started.elapsed().as_secs_f64();
        }
        Ok(())
    }

    /// If the beam finds a shortest solution, IDA* need only refute the length below it. That saves
    /// the last iteration, which is most of the work, so a wider beam is tried before each one.
    fn prove_large(&self, puzzle: &Puzzle, job: &mut Job) -> Result<(), Stop> {
        let mut prover = Prover::new(puzzle, &self.planner, job);
        let (mut effort, mut backwards) = (large::QUICK, false);
        while !job.is_proven() {
            large::attempt(puzzle, effort, backwards, job)?;
            prover.deepen(job, |_, forecast| forecast <= 2 * effort * NODES_FOR_AN_EXPANSION)?;
            effort = (prover.forecast() / NODES_FOR_AN_EXPANSION).min(1 << 50);
            backwards = !backwards;
        }
        Ok(())
    }

    /// Lists every shortest solution of a proven job.
    pub(crate) fn enumerate(&self, puzzle: &Puzzle, job: &mut Job) -> Result<(), Stop> {
        job.answer.solutions = match job.answer.stats.solver == Algorithm::Table.name() {
            true => self.small_tables.get(puzzle.goal(), job)?.solve_all(puzzle.start()),
            false => Prover::new(puzzle, &self.planner, job).enumerate(job)?,
        };
        job.answer.moves = job.answer.solutions.first().cloned();
        Ok(())
    }
}

/// The table of all boards for the latest goal of each small size.
#[derive(Default)]
pub(crate) struct SmallTables(Mutex<Vec<Shelf>>);

struct Shelf {
    goal: Grid,
    boards_seen: usize,
    table: Option<Arc<Table>>,
}

impl SmallTables {
    fn with<T>(&self, goal: &Grid, visit: impl FnOnce(&mut Shelf) -> T) -> T {
        let mut shelves = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let at = shelves.iter().position(|shelf| shelf.goal == *goal).unwrap_or_else(|| {
            shelves.retain(|shelf| shelf.goal.size() != goal.size());
            shelves.push(Shelf { goal: goal.clone(), boards_seen: 0, table: None });
            shelves.len() - 1
        });
        visit(&mut shelves[at])
    }

    /// Counts one more board, and says whether the table is worth having.
    fn pays(&self, goal: &Grid, boards_to_come: usize) -> bool {
        self.with(goal, |shelf| {
            shelf.boards_seen += 1;
            shelf.table.is_some() || shelf.boards_seen + boards_to_come >= BOARDS_FOR_A_TABLE
        })
    }

    /// The table for a goal, if it has been built.
    pub fn ready(&self, goal: &Grid) -> Option<Arc<Table>> {
        self.with(goal, |shelf| shelf.table.clone())
    }

    /// The table for a goal. Building it is set-up, and its nodes are not counted, so that a
    /// board's counts do not depend on its place in a batch.
    pub fn get(&self, goal: &Grid, job: &mut Job) -> Result<Arc<Table>, Stop> {
        self.with(goal, |shelf| match &shelf.table {
            Some(table) => Ok(table.clone()),
            None => {
                let table = job.set_up(|job| Table::build(goal, job.limits))?;
                Ok(shelf.table.insert(Arc::new(table)).clone())
            }
        })
    }
}
