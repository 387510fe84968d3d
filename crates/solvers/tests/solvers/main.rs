//! The library, through its public interface, against oracles that share no code with it.

mod boards;
mod classroom;
mod exact;
mod general;
mod general_oracle;
mod general_tools;
mod large;
mod limits;
mod marking;
mod oracle;
mod plans;
mod proofs;
mod requests;
mod stages;
mod textbook;
mod tools;
mod training;
mod variant_oracle;
mod variants;

use std::ops::ControlFlow;

use boards::{any_goal, letters, puzzle, shuffles, walk};
use npuzzle_solvers::{
    Answer, Claim, Mark, Options, Puzzle, Request, Solver, Wasted, WrittenMoves,
};
use proptest::prelude::ProptestConfig;
use proptest::test_runner::RngSeed;

fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(1);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

fn solver(change: impl FnOnce(&mut Options)) -> Solver {
    let mut options = Options::default();
    change(&mut options);
    Solver::new(options)
}

fn request(change: impl FnOnce(&mut Request)) -> Request {
    let mut request = Request::default();
    change(&mut request);
    request
}

fn asked(change: impl FnOnce(&mut Request)) -> Solver {
    Solver::default().with(request(change)).unwrap()
}

fn mark(solver: &Solver, puzzle: &Puzzle, moves: impl Into<WrittenMoves>) -> Mark {
    solver.mark(&[(puzzle, Claim::Moves(moves.into()))], Wasted::First).remove(0)
}

fn batch(solver: &Solver, puzzles: &[Puzzle]) -> Vec<Answer> {
    let mut answers = Vec::new();
    solver.solve_batch(puzzles, |index, answer| {
        assert_eq!(index, answers.len());
        answers.push(answer.clone());
        ControlFlow::Continue(())
    });
    assert_eq!(answers.len(), puzzles.len());
    answers
}

fn solution(answer: &Answer) -> String {
    letters(answer.moves.as_ref().expect("a solution"))
}
