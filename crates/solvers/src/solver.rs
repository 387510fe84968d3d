//! The front door: one call that solves a puzzle.

use std::time::Instant;

use npuzzle_core::{Grid, Puzzle};

use crate::job::Job;
use crate::resources::Resources;
use crate::small_tables::SmallTables;
use crate::textbook::state::with_state;
use crate::textbook::{astar, bfs, bidirectional, idastar};
use crate::tuned::Planner;
use crate::{Algorithm, Answer, Event, Method, Options, Stats, Status, Stop, heuristic, patterns};

/// Solves one puzzle with the default [`Options`]. For many, keep a [`Solver`].
pub fn solve(puzzle: &Puzzle) -> Answer {
    Solver::default().solve(puzzle)
}

/// Solves puzzles, and keeps the tables that it builds for the next ones. Threads can share it.
pub struct Solver {
    pub(crate) options: Options,
    pub(crate) resources: Resources,
    pub(crate) planner: Planner,
    pub(crate) small_tables: SmallTables,
}

impl Default for Solver {
    fn default() -> Solver {
        Solver::new(Options::default())
    }
}

impl std::fmt::Debug for Solver {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Solver").field("options", &self.options).finish_non_exhaustive()
    }
}

impl Solver {
    /// A solver with no tables yet. This costs next to nothing.
    pub fn new(options: Options) -> Solver {
        Solver {
            resources: Resources::new(&options),
            planner: Planner::new(options.cache.clone()),
            small_tables: SmallTables::default(),
            options,
        }
    }

    /// Tells `listener` how the work goes. It is called on the working threads, so keep it quick.
    pub fn on_event(mut self, listener: impl Fn(Event) + Send + Sync + 'static) -> Solver {
        self.resources.listener = Some(Box::new(listener));
        self
    }

    /// Solves a puzzle. If a limit ends the work, the answer says so and holds the best so far.
    pub fn solve(&self, puzzle: &Puzzle) -> Answer {
        self.answer(puzzle, |job| self.search(puzzle, job))
    }

    /// Fills the cache with every table that boards with this goal may want, as far as the
    /// memory limit allows. Boards of up to 10 cells need none, and above 25 there are none.
    /// [`Goal::grid`](crate::Goal::grid) makes a named goal a board.
    pub fn build_tables(&self, goal: &Grid) -> Result<(), Stop> {
        let limits = self.resources.limits(self.options.time_limit);
        let useful = crate::textbook::table::MOST_CELLS + 1..=patterns::MOST_CELLS;
        let wanted = useful.contains(&goal.size().area()) && self.options.cache.is_some();
        if wanted { self.planner.stock_up(goal, limits) } else { Ok(()) }
    }

    /// Whether the memory limit leaves room for this many bytes beside the solver's own.
    pub fn has_room(&self, bytes: u64) -> bool {
        usize::try_from(bytes).is_ok_and(|bytes| self.resources.memory.has_room(bytes))
    }

    /// Runs `work` on a solvable puzzle, within the limits, and checks what it finds.
    #[inline]
    pub(crate) fn answer(
        &self,
        puzzle: &Puzzle,
        work: impl FnOnce(&mut Job) -> Result<(), Stop>,
    ) -> Answer {
        let started = Instant::now();
        let mut answer = self.untimed(puzzle, work);
        answer.stats.search = started.elapsed().saturating_sub(answer.stats.setup);
        answer
    }

    /// The same, but leaves the search's time at zero.
    #[inline]
    pub(crate) fn untimed(
        &self,
        puzzle: &Puzzle,
        work: impl FnOnce(&mut Job) -> Result<(), Stop>,
    ) -> Answer {
        if !puzzle.is_solvable() {
            return Answer::new(Status::Unsolvable);
        }
        let mut job = Job::new(self.resources.limits(self.options.time_limit));
        let stopped = work(&mut job).err();
        let (proven, mut answer) = (job.is_proven(), job.answer);
        for moves in answer.moves.iter().chain(&answer.solutions) {
            let sound = puzzle.is_solved_by(moves) && moves.len() >= answer.lower_bound;
            assert!(
                sound,
                "a bug: {} gave a wrong answer to {}",
                answer.stats.solver,
                puzzle.start()
            );
        }
        answer.status = match answer.moves {
            Some(_) if proven => Status::Optimal,
            Some(_) => Status::Solved,
            None => Status::Unknown,
        };
        answer.stopped = stopped;
        answer
    }

    #[inline]
    pub(crate) fn search(&self, puzzle: &Puzzle, job: &mut Job) -> Result<(), Stop> {
        match self.options.algorithm {
            Algorithm::Auto => self.auto(puzzle, self.options.optimal || self.options.all, job)?,
            named => self.textbook(named, puzzle, job)?,
        }
        if !self.options.all {
            return Ok(());
        }
        let (own, listed) = (job.answer.stats.clone(), self.enumerate(puzzle, job));
        // The list is not a named solver's work, so it stays out of that solver's counts.
        if self.options.algorithm != Algorithm::Auto {
            job.answer.stats = Stats { setup: job.answer.stats.setup, ..own };
        }
        listed
    }

    pub(crate) fn textbook(
        &self,
        named: Algorithm,
        puzzle: &Puzzle,
        job: &mut Job,
    ) -> Result<(), Stop> {
        job.answer.stats.solver = Method::Search(named);
        let (size, kind) = (puzzle.size(), self.options.heuristic);
        let heuristic =
            |job: &mut Job| job.set_up(|job| heuristic::for_goal(kind, puzzle.goal(), job.limits));
        let moves = match named {
            Algorithm::Bfs => with_state!(size, S => bfs::solve::<S>(puzzle, job))?,
            Algorithm::Bidirectional => {
                with_state!(size, S => bidirectional::solve::<S>(puzzle, job))?
            }
            Algorithm::Table => {
                self.small_tables.get(puzzle.goal(), job)?.solve(puzzle.start(), job)
            }
            Algorithm::AStar => {
                let heuristic = heuristic(job)?;
                with_state!(size, S => astar::solve::<S>(puzzle, &*heuristic, job))?
            }
            Algorithm::IdaStar | Algorithm::Auto => idastar::solve(puzzle, &*heuristic(job)?, job)?,
        };
        job.conclude(moves, named);
        Ok(())
    }
}
