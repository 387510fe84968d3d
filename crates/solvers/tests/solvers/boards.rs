//! Boards to test on. The unit tests use them too.

use npuzzle_core::{Goal, Move, Puzzle, Scrambler, Size};

pub fn puzzle(board: &str, goal: &Goal) -> Puzzle {
    Puzzle::new(board.parse().unwrap(), goal).unwrap()
}

pub fn shuffles(size: &str, goal: &Goal, seed: u64) -> Scrambler {
    Scrambler::new(size.parse().unwrap(), goal, seed).unwrap()
}

/// A goal with the blank anywhere.
pub fn any_goal(size: Size, seed: u64) -> Goal {
    Goal::Custom(
        shuffles(&size.to_string(), &Goal::BlankLast, seed).next().unwrap().start().clone(),
    )
}

/// A board that is at most `steps` moves from its goal.
pub fn walk(size: Size, goal: &Goal, steps: usize, mut seed: u64) -> Puzzle {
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

pub fn letters(moves: &[Move]) -> String {
    moves.iter().map(|direction| direction.letter()).collect()
}
