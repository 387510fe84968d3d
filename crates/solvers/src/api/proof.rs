//! One proof in pieces, for many machines: split it, work on each piece, and join the results.

use npuzzle_core::{Metric, Puzzle};

use super::Solver;
use crate::model::{Answer, Stop};
use crate::proof::{self, Piece, PieceResult, Proof, ProofError};
use crate::runtime::Budget;
use crate::strategy::{auto, is_always_proven};

impl Solver {
    /// Finds a short solution, and cuts the search for a shorter one into pieces of about equal
    /// cost. [`Request::improve`](crate::Request::improve) gives the first part more time.
    ///
    /// ```
    /// # use npuzzle_solvers::*;
    /// let (solver, puzzle) = (Solver::default(), Puzzle::new("867/254/301".parse()?, &Goal::BlankLast)?);
    /// let pieces = solver.split_proof(&puzzle, 2)?;
    /// let mut proof = Proof::new(solver.work_on(&pieces[1]));
    /// assert_eq!(proof.missing(), [1]);
    /// proof.add(solver.work_on(&pieces[0].to_string().parse()?))?;
    /// assert_eq!(proof.answer().status, Status::Optimal);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn split_proof(&self, puzzle: &Puzzle, pieces: usize) -> Result<Vec<Piece>, ProofError> {
        proof::check(puzzle, pieces)?;
        if self.request.metric != Metric::Single {
            return Err(ProofError::Unsupported);
        }
        let budget = &mut Budget::new(self.limits());
        let answer = self.job(puzzle).run(|job| auto(job, false, self.request.improve));
        // The pieces can do without a wide beam.
        match answer.stopped.filter(|&stop| stop != Stop::Memory || is_always_proven(puzzle)) {
            Some(stop) => Err(stop.into()),
            None => Ok(proof::split(puzzle, answer, pieces, &self.tables.patterns, budget)?),
        }
    }

    /// Searches a piece. If a limit ends the work, the result still has any shorter solution that
    /// was found, but the piece stays [missing](Proof::missing).
    pub fn work_on(&self, piece: &Piece) -> PieceResult {
        proof::work_on(piece, &self.tables.patterns, &mut Budget::new(self.limits()))
    }
}

impl Proof {
    /// The shortest solution in any result. It is optimal only if no piece is missing.
    pub fn answer(&self) -> Answer {
        Solver::default().job(self.puzzle()).run_untimed(|job| job.accept(self.finding()))
    }
}
