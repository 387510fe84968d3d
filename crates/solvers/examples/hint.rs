//! A hint button: `cargo run --release --example hint`.
//!
//! On a large board two solutions need not agree, so solving afresh after every move can send the
//! player round in circles. The button keeps its plan until the player leaves it.

use std::time::Duration;

use npuzzle_solvers::{Goal, Move, Options, Puzzle, Scrambler, Solver};

struct HintButton {
    solver: Solver,
    /// The moves still to make, the next one last.
    plan: Vec<Move>,
}

impl HintButton {
    fn new() -> HintButton {
        let mut options = Options::default();
        options.time_limit = Some(Duration::from_millis(300));
        HintButton { solver: Solver::new(options), plan: Vec::new() }
    }

    /// The move to suggest; none if the puzzle is solved, or cannot be.
    fn hint(&mut self, puzzle: &Puzzle) -> Option<Move> {
        if self.plan.is_empty() {
            self.plan = self.solver.solve(puzzle).moves?.into_iter().rev().collect();
        }
        self.plan.last().copied()
    }

    /// Call this after each of the player's moves.
    fn played(&mut self, direction: Move) {
        if self.plan.pop() != Some(direction) {
            self.plan.clear();
        }
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut puzzle =
        Scrambler::new("6x6".parse()?, &Goal::BlankLast, 7)?.next().ok_or("no board")?;
    let (mut button, mut made) = (HintButton::new(), 0);
    while let Some(hint) = button.hint(&puzzle) {
        // This player follows the hints, but for the tenth.
        let other =
            Move::ALL.into_iter().find(|&m| m != hint && puzzle.start().preview(m).is_some());
        let direction = other.filter(|_| made == 9).unwrap_or(hint);
        puzzle = puzzle.after(&[direction])?;
        button.played(direction);
        made += 1;
    }
    println!("{} after {made} moves", puzzle.start());
    Ok(())
}
