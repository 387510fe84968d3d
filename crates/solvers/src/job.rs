//! The work on one puzzle: its limits, and all that is known so far.

use std::time::{Duration, Instant};

use npuzzle_core::Move;

use crate::resources::Limits;
use crate::{Algorithm, Answer, Event, HeuristicKind, Method, Status, Stop};

/// Expansions between looks at the clock.
const CHECK_EVERY: u64 = 1 << 10;

/// Searches write what they learn here as they go, so a limit loses none of it.
pub(crate) struct Job<'a> {
    pub limits: Limits<'a>,
    pub answer: Answer,
    /// Boards of this size that come after this one in its batch.
    pub boards_to_come: usize,
    /// A beam was narrower than asked for, to fit in memory.
    pub cramped: bool,
    /// The count of expansions at which the work ends as if time were up.
    last_expansion: u64,
}

impl<'a> Job<'a> {
    pub fn new(limits: Limits<'a>) -> Job<'a> {
        let answer = Answer::new(Status::Unknown);
        Job { limits, answer, boards_to_come: 0, cramped: false, last_expansion: u64::MAX }
    }

    /// Counts one board whose moves are tried, and now and then checks the limits.
    #[inline]
    pub fn expand(&mut self) -> Result<(), Stop> {
        self.answer.stats.expanded += 1;
        match self.answer.stats.expanded {
            count if count % CHECK_EVERY != 0 => Ok(()),
            count if count >= self.last_expansion => Err(Stop::Time),
            _ => self.limits.check(),
        }
    }

    /// Counts one board reached by a move.
    #[inline]
    pub fn generate(&mut self) {
        self.answer.stats.generated += 1;
    }

    /// Notes how many boards are held now.
    #[inline]
    pub fn store(&mut self, boards: usize) {
        self.answer.stats.peak_stored = self.answer.stats.peak_stored.max(boards as u64);
    }

    /// Notes the heuristic in use, and its value on the start board.
    pub fn estimate(&mut self, heuristic: HeuristicKind, estimate: usize) {
        (self.answer.stats.heuristic, self.answer.stats.estimate) = (heuristic, estimate);
        self.prove(estimate);
    }

    /// Notes that no solution is shorter than `bound`.
    pub fn prove(&mut self, bound: usize) {
        if bound > self.answer.lower_bound {
            self.answer.lower_bound = bound;
            self.report(None);
        }
    }

    /// Keeps a solution if it is the shortest so far.
    pub fn offer(&mut self, moves: Vec<Move>, solver: Method) {
        if self.answer.length().is_none_or(|best| moves.len() < best) {
            (self.answer.moves, self.answer.stats.solver) = (Some(moves), solver);
            self.report(None);
        }
    }

    /// Keeps a solution that is known to be shortest.
    #[inline]
    pub fn conclude(&mut self, moves: Vec<Move>, solver: Algorithm) {
        self.answer.lower_bound = moves.len();
        (self.answer.moves, self.answer.stats.solver) = (Some(moves), Method::Search(solver));
    }

    pub fn is_proven(&self) -> bool {
        self.answer.length() == Some(self.answer.lower_bound)
    }

    pub fn report(&self, time_left: Option<Duration>) {
        let (lower_bound, length) = (self.answer.lower_bound, self.answer.length());
        self.limits.tell(Event::Searching { lower_bound, length, time_left });
    }

    /// Runs `work`, and books its time as set-up.
    pub fn set_up<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let started = Instant::now();
        let result = work(self);
        self.answer.stats.setup += started.elapsed();
        result
    }

    /// Runs `work` for at most this long and about this many expansions. Running out of either is
    /// no error; reaching the job's own limits is.
    pub fn ration(
        &mut self,
        time: Option<Duration>,
        expansions: u64,
        work: impl FnOnce(&mut Self) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        let outer = (self.limits, self.last_expansion);
        self.limits = self.limits.within(time);
        self.last_expansion = self.answer.stats.expanded.saturating_add(expansions);
        let result = work(self);
        (self.limits, self.last_expansion) = outer;
        if result == Err(Stop::Time) { self.limits.check() } else { result }
    }
}
