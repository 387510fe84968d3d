//! What is known of one puzzle's shortest solution.
//!
//! The fields are private to this file. So every solution has been replayed, the lower bound only
//! rises, the best solution only shortens, and "optimal" can only mean that the two have met.

use npuzzle_core::{Metric, Move, Puzzle};

use super::rules::lengths_go_in_twos;
use crate::model::{Finding, Status};

pub(crate) struct Bounds<'a> {
    puzzle: &'a Puzzle,
    metric: Metric,
    lower: usize,
    best: Option<Vec<Move>>,
    /// The length of `best`, which in pushes or costs takes a while to count.
    upper: Option<usize>,
}

impl<'a> Bounds<'a> {
    #[inline]
    pub fn new(puzzle: &'a Puzzle, metric: Metric) -> Bounds<'a> {
        Bounds { puzzle, metric, lower: 0, best: None, upper: None }
    }

    pub fn best(&self) -> Option<&[Move]> {
        self.best.as_deref()
    }

    /// No solution is shorter than this.
    pub fn lower(&self) -> usize {
        self.lower
    }

    /// The length of the best solution.
    pub fn upper(&self) -> Option<usize> {
        self.upper
    }

    pub fn have_met(&self) -> bool {
        self.upper() == Some(self.lower)
    }

    #[inline]
    pub fn status(&self) -> Status {
        match self.best {
            Some(_) if self.have_met() => Status::Optimal,
            Some(_) => Status::Solved,
            None => Status::Unknown,
        }
    }

    /// Takes in what an engine found, and says whether its solution is now the best. Among equals,
    /// one that comes with its own proof wins, as exact engines give the alphabetically first.
    ///
    /// # Panics
    /// If the moves are no solution, or the bounds cross. Either is a bug in an engine, and no
    /// answer is better than a wrong one.
    #[inline]
    pub fn accept(&mut self, Finding { lower_bound, moves, .. }: Finding) -> bool {
        self.lower = self.lower.max(lower_bound);
        let is_better = |moves: &Vec<Move>| {
            let length = self.puzzle.length(moves, self.metric);
            self.upper().is_none_or(|best| length < best) || length == lower_bound
        };
        let moves = moves.filter(is_better);
        let is_new_best = moves.is_some();
        if let Some(moves) = moves {
            self.replay(&moves);
            (self.upper, self.best) = (Some(self.puzzle.length(&moves, self.metric)), Some(moves));
        }
        let in_order = self.upper().is_none_or(|upper| self.lower <= upper);
        assert!(in_order, "a bug: the bounds crossed on {}", self.puzzle.start());
        is_new_best
    }

    /// Checks a list that claims to hold only shortest solutions, and makes its first the best.
    pub fn accept_all(&mut self, solutions: &[Vec<Move>]) {
        for moves in solutions {
            self.replay(moves);
            assert!(
                self.puzzle.length(moves, self.metric) == self.lower,
                "a bug: a listed solution is not shortest"
            );
        }
        self.best = Some(solutions.first().expect("a solvable board has a solution").clone());
        self.upper = Some(self.lower);
    }

    #[inline]
    pub fn into_best(self) -> Option<Vec<Move>> {
        self.best
    }

    /// The least length from `bound` on that a solution can have. Where lengths go in twos, they are
    /// odd or even as the blank's distance from home is.
    pub fn round_up(&self, bound: usize) -> usize {
        let (start, goal) = (self.puzzle.start(), self.puzzle.goal());
        let is_skipped = lengths_go_in_twos(self.puzzle, self.metric)
            && (bound + start.size().distance(start.blank(), goal.blank())) % 2 == 1;
        bound + usize::from(is_skipped)
    }

    #[inline]
    fn replay(&self, moves: &[Move]) {
        let start = self.puzzle.start();
        assert!(self.puzzle.is_solved_by(moves), "a bug: the moves do not solve {start}");
    }
}

#[cfg(test)]
mod tests {
    use npuzzle_core::Goal;
    use npuzzle_core::Move::{Down, Left, Right, Up};

    use super::*;
    use crate::boards::puzzle;

    /// Both ways round the square take six moves.
    const ONE_WAY: [Move; 6] = [Down, Right, Up, Left, Down, Right];
    const OTHER_WAY: [Move; 6] = [Right, Down, Left, Up, Right, Down];

    fn with_bounds(test: impl FnOnce(&mut Bounds)) {
        test(&mut Bounds::new(&puzzle("0 3/2 1", &Goal::BlankLast), Metric::Single));
    }

    fn solution(moves: Vec<Move>) -> Finding {
        Finding { moves: Some(moves), ..Finding::default() }
    }

    fn detour() -> Vec<Move> {
        [&ONE_WAY[..], &[Left, Right]].concat()
    }

    #[test]
    fn only_bounds_that_meet_are_optimal() {
        with_bounds(|bounds| {
            assert!(!bounds.accept(Finding::bound(bounds.round_up(3))));
            assert_eq!(bounds.status(), Status::Unknown);
            assert!(bounds.accept(solution(detour())));
            assert!(bounds.accept(solution(ONE_WAY.into())));
            assert!(!bounds.accept(solution(detour())) && !bounds.accept(Finding::bound(2)));
            assert_eq!(
                (bounds.lower(), bounds.upper(), bounds.status()),
                (4, Some(6), Status::Solved)
            );
            bounds.accept(Finding::bound(6));
            assert_eq!(bounds.status(), Status::Optimal);
        });
    }

    #[test]
    fn an_equal_solution_wins_only_with_its_proof() {
        with_bounds(|bounds| {
            bounds.accept(solution(OTHER_WAY.into()));
            assert!(!bounds.accept(solution(ONE_WAY.into())));
            assert!(bounds.accept(Finding { lower_bound: 6, ..solution(ONE_WAY.into()) }));
            assert_eq!(bounds.best, Some(ONE_WAY.into()));
        });
    }

    #[test]
    fn in_pushes_a_run_of_moves_counts_once() {
        let puzzle = puzzle("1 2 3/0 4 5", &Goal::BlankLast);
        let mut bounds = Bounds::new(&puzzle, Metric::Multi);
        bounds.accept(solution(vec![Right, Right]));
        assert_eq!(bounds.upper(), Some(1));
        assert_eq!(bounds.best(), Some(&[Right, Right][..]));
        assert_eq!(bounds.into_best(), Some(vec![Right, Right]));
    }

    #[test]
    #[should_panic = "crossed"]
    fn a_bound_above_a_solution_is_refused() {
        with_bounds(|bounds| {
            bounds.accept(solution(ONE_WAY.into()));
            bounds.accept(Finding::bound(8));
        });
    }

    #[test]
    #[should_panic = "crossed"]
    fn a_solution_below_a_bound_is_refused() {
        with_bounds(|bounds| {
            bounds.accept(Finding::bound(8));
            bounds.accept(solution(ONE_WAY.into()));
        });
    }

    #[test]
    #[should_panic = "do not solve"]
    fn moves_that_miss_the_goal_are_refused() {
        with_bounds(|bounds| _ = bounds.accept(solution(vec![Down, Right])));
    }

    #[test]
    #[should_panic = "not shortest"]
    fn a_list_with_a_longer_solution_is_refused() {
        with_bounds(|bounds| {
            bounds.accept(Finding::bound(6));
            bounds.accept_all(&[ONE_WAY.into(), detour()]);
        });
    }
}
