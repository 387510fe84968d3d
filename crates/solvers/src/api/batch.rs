//! Solves many boards at once, and hands their answers over in order.

use std::ops::{ControlFlow, Range};

use npuzzle_core::Puzzle;

use super::Solver;
use super::queue::Queue;
use crate::exact::table::Table;
use crate::model::{Algorithm, Answer};
use crate::runtime::Instant;
use crate::strategy::{Job, is_general, takes_every_core};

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
        let queue = Queue::new(deliver, &self.request.cancel);
        let mut start = 0;
        for run in puzzles.chunk_by(|a, b| a.size() == b.size()) {
            let (size, end) = (run[0].size(), start + run.len());
            let by_table = Algorithm::Table.fits(size)
                && !run.iter().any(|puzzle| is_general(puzzle, self.request.metric))
                && matches!(self.request.search(), Algorithm::Auto | Algorithm::Table);
            let length = if by_table { TABLE_CHUNK } else { 1 };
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

    /// Solves boards of one size. The `first` has that index, and `later` more of the size follow.
    fn solve_chunk(&self, puzzles: &[Puzzle], first: usize, later: usize) -> Vec<Answer> {
        let goal = puzzles[0].goal();
        let plain =
            puzzles.len() > 1 && !self.request.all && puzzles.iter().all(|p| p.goal() == goal);
        if let Some(table) = plain.then(|| self.tables.small.ready(goal)).flatten() {
            return self.look_up(puzzles, &table);
        }
        let solve = |(index, puzzle): (usize, &Puzzle)| {
            self.answer(puzzle, |job| {
                job.boards_to_come = later + puzzles.len() - 1 - index;
                job.budget.limits.board = first + index;
                job.solve(&self.request)
            })
        };
        puzzles.iter().enumerate().map(solve).collect()
    }

    /// A walk down the table costs little more than taking its lock or reading the clock, so these
    /// boards share one of each, and each gets the mean time.
    fn look_up(&self, puzzles: &[Puzzle], table: &Table) -> Vec<Answer> {
        let (started, mut answers) = (Instant::now(), Vec::with_capacity(puzzles.len()));
        let limits = self.limits();
        let job = |puzzle| Job::new(puzzle, &self.tables, limits);
        let walks = puzzles.iter().zip(table.walk(puzzles.iter().map(Puzzle::start)));
        answers.extend(
            walks.map(|(puzzle, moves)| job(puzzle).run(|job| job.accept_walk(table, moves))),
        );
        let mean = started.elapsed() / puzzles.len() as u32;
        answers.iter_mut().for_each(|answer| answer.stats.search = mean);
        answers
    }
}
