//! The library, through its public interface, against oracles that share no code with it.

mod exact;
mod large;
mod limits;
mod oracle;
mod tools;

use std::ops::ControlFlow;

use npuzzle_solvers::{Answer, Goal, Move, Options, Puzzle, Scrambler, Size, Solver};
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

fn puzzle(board: &str, goal: &Goal) -> Puzzle {
    Puzzle::new(board.parse().unwrap(), goal).unwrap()
}

fn shuffles(size: &str, goal: &Goal, seed: u64) -> Scrambler {
    Scrambler::new(size.parse().unwrap(), goal, seed).unwrap()
}

/// A goal with the blank anywhere.
fn any_goal(size: Size, seed: u64) -> Goal {
    Goal::Custom(
        shuffles(&size.to_string(), &Goal::BlankLast, seed).next().unwrap().start().clone(),
    )
}

/// A board that is at most `steps` moves from its goal.
fn walk(size: Size, goal: &Goal, steps: usize, mut seed: u64) -> Puzzle {
    let (mut board, mut moves) = (goal.grid(size).unwrap(), Vec::new());
    while moves.len() < steps {
        seed = seed.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        let direction = Move::ALL[(seed >> 62) as usize];
        if moves.last() != Some(&direction.opposite()) && board.slide(direction).is_some() {
            moves.push(direction);
        }
    }
    Puzzle::new(board, goal).unwrap()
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

fn letters(moves: &[Move]) -> String {
    moves.iter().map(|direction| direction.letter()).collect()
}

fn solution(answer: &Answer) -> String {
    letters(answer.moves.as_ref().expect("a solution"))
}
