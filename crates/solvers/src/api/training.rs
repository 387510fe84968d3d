//! What may be used as training data: only what is proven.

use npuzzle_core::Move;

use super::{Choice, Hint};
use crate::model::{Answer, Status};

impl Answer {
    /// The length of the shortest solution, if there is one and it is proven. [`Answer::length`]
    /// may be longer.
    pub fn distance(&self) -> Option<usize> {
        self.length().filter(|_| self.status == Status::Optimal)
    }
}

impl Hint {
    /// For each of [`Move::ALL`], whether some shortest solution starts with it. It is `None`
    /// unless all four are proven. A solved or unsolvable board has no such move.
    ///
    /// ```
    /// # use npuzzle_solvers::*;
    /// let puzzle = Puzzle::new("1 2 3/4 0 6/7 5 8".parse()?, &Goal::BlankLast)?;
    /// assert_eq!(Solver::default().hint(&puzzle).mask(), Some([true, false, false, false]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn mask(&self) -> Option<[bool; 4]> {
        if self.answer.status == Status::Unsolvable {
            return Some([false; 4]);
        }
        let distance = self.answer.distance()?;
        let is_settled = |c: &Choice| c.length < distance || c.lower_bound >= distance;
        let is_whole = !self.choices.is_empty() && self.choices.iter().all(is_settled);
        is_whole.then(|| Move::ALL.map(|direction| self.best().any(|c| c.direction == direction)))
    }
}
