//! Solves many boards at once, and hands their answers over in order.

use std::ops::{ControlFlow, Range};
use std::sync::Arc;

use npuzzle_core::{Move, Puzzle};

use super::Solver;
use super::queue::Queue;
use crate::exact::table::DistanceTable;
use crate::model::{Algorithm, Answer, Stop};
use crate::runtime::Instant;
use crate::strategy::{self, Job, has_distance_table, takes_every_core};

/// Boards that a table answers take too little time to be shared out one by one.
const TABLE_CHUNK: usize = 256;

impl Solver {
    /// Solves the puzzles on all cores, and shows `deliver` each one's index and answer, in order,
    /// as soon as those before it are out. It ends early if `deliver` breaks, or on cancellation.
    ///
    /// This beats a loop over [`Solver::solve`]: knowing how many boards are coming, the solver can
    /// build the right tables at once.
    ///
    /// ```
    /// # use npuzzle_solvers::*;
    /// let boards: Vec<_> = Scrambler::new("3x3".parse()?, &Goal::BlankLast, 1)?.take(500).collect();
    /// let mut lengths = Vec::new();
    /// Solver::default().solve_batch(&boards, |_, answer| {
    ///     lengths.push(answer.length());
    ///     std::ops::ControlFlow::Continue(())
    /// });
    /// assert_eq!(lengths[499], solve(&boards[499]).length());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn solve_batch(
        &self,
        puzzles: &[Puzzle],
        deliver: impl FnMut(usize, &Answer) -> ControlFlow<()> + Send,
    ) {
        let queue = Queue::new(deliver, self.limits());
        let mut start = 0;
        for run in puzzles.chunk_by(|a, b| a.size() == b.size()) {
            let (size, end) = (run[0].size(), start + run.len());
            let length = if self.is_by_table(run) { TABLE_CHUNK } else { 1 };
            let mut chunks =
                (start..end).step_by(length).map(|first| first..end.min(first + length));
            let take_chunk = |chunk: Range<usize>| {
                let answers =
                    self.solve_chunk(&puzzles[chunk.clone()], chunk.start, end - chunk.end);
                queue.hand_in(chunk.start, answers)
            };
            // A search that stores boards may need all the memory.
            let side_by_side = match self.request.search() {
                Algorithm::Auto => !takes_every_core(size),
                named => !named.stores_boards(),
            };
            let result = match side_by_side {
                true => self.limits().threads().each(chunks, take_chunk),
                false => chunks.try_for_each(take_chunk),
            };
            if result.is_err() {
                return;
            }
            start = end;
        }
    }

    /// The short cut for millions of tiny boards, where making an [`Answer`] would take most of the
    /// time. It shows `deliver` only each puzzle's shortest moves, replayed, or `None` if it has none.
    ///
    /// It does nothing, and returns `false`, unless all have one goal, whose table of every board an
    /// earlier batch has built.
    pub fn look_up_batch(
        &self,
        puzzles: &[Puzzle],
        mut deliver: impl FnMut(Option<&[Move]>),
    ) -> bool {
        let Some(table) = self.table_for(puzzles).filter(|_| self.is_by_table(puzzles)) else {
            return false;
        };
        for chunk in puzzles.chunks(TABLE_CHUNK) {
            table.walk(chunk, |puzzle, moves| {
                let is_right = moves.is_none_or(|moves| puzzle.is_solved_by(moves));
                assert!(is_right, "a bug: the moves do not solve {}", puzzle.start());
                deliver(moves);
            });
        }
        true
    }

    /// Shares out the work on some puzzles. `work` gets one's index, and how many of its size
    /// follow it directly.
    pub(super) fn each_puzzle(
        &self,
        puzzles: &[&Puzzle],
        work: &(dyn Fn(usize, usize) -> Result<(), Stop> + Sync),
    ) -> Result<(), Stop> {
        let mut end = 0;
        puzzles.chunk_by(|a, b| a.size() == b.size()).try_for_each(|run| {
            let mut indices = end..end + run.len();
            end = indices.end;
            let work = |index| work(index, end - 1 - index);
            match takes_every_core(run[0].size()) {
                true => indices.try_for_each(work),
                false => self.limits().threads().each(indices, work),
            }
        })
    }

    /// Whether the request lets a table of every board answer these, which are of one size.
    fn is_by_table(&self, puzzles: &[Puzzle]) -> bool {
        puzzles.iter().all(|puzzle| has_distance_table(puzzle, self.request.metric))
            && matches!(self.request.search(), Algorithm::Auto | Algorithm::Table)
            && self.request.stages.is_none()
    }

    /// The table that has been built for the one goal of several puzzles.
    fn table_for(&self, puzzles: &[Puzzle]) -> Option<Arc<DistanceTable>> {
        let is_plain = !self.request.all && self.request.stages.is_none();
        let goal = puzzles.get(1).filter(|_| is_plain)?.goal();
        let is_shared = Algorithm::Table.fits(goal.size())
            && puzzles.iter().all(|puzzle| puzzle.goal() == goal && puzzle.is_ordinary());
        is_shared.then(|| self.tables.distances.ready(goal))?
    }

    /// Solves boards of one size. The `first` has that index, and `later` more of the size follow.
    fn solve_chunk(&self, puzzles: &[Puzzle], first: usize, later: usize) -> Vec<Answer> {
        if let Some(table) = self.table_for(puzzles) {
            return self.look_up(puzzles, &table);
        }
        let solve = |(index, puzzle): (usize, &Puzzle)| {
            self.job(puzzle).run(|job| {
                job.boards_to_come = later + puzzles.len() - 1 - index;
                job.budget.limits.board = first + index;
                strategy::solve(job, &self.request)
            })
        };
        puzzles.iter().enumerate().map(solve).collect()
    }

    /// A walk down the table costs little more than taking its lock or reading the clock, so these
    /// boards share one of each, and each gets the mean time.
    fn look_up(&self, puzzles: &[Puzzle], table: &DistanceTable) -> Vec<Answer> {
        let (started, mut answers) = (Instant::now(), Vec::with_capacity(puzzles.len()));
        let limits = self.limits();
        table.walk(puzzles, |puzzle, moves| {
            let job = Job::new(puzzle, self.request.metric, &self.tables, limits);
            answers.push(job.run_untimed(|job| {
                let finding = table.finding(moves.unwrap_or_default().to_vec(), &mut job.budget);
                job.accept(finding)
            }));
        });
        let mean = started.elapsed() / puzzles.len() as u32;
        answers.iter_mut().for_each(|answer| answer.stats.search = mean);
        answers
    }
}
