//! Instructions for a player: a straight run of moves is one push of the finger.

use std::io::{self, Write};

use npuzzle_solvers::{Metric, Move, Puzzle, Shown};

use super::{Solved, shown, text};

/// On a larger board the pictures would run to gigabytes.
const MOST_CELLS_SHOWN: usize = 400;

pub fn write(out: &mut impl Write, solved: &Solved) -> io::Result<()> {
    text::heading(out, solved)?;
    let solutions = solved.solutions();
    for (number, moves) in (1..).zip(solutions) {
        if solutions.len() > 1 {
            writeln!(out, "\nSolution {number} of {}:", solutions.len())?;
        }
        steps(out, solved.puzzle, moves)?;
    }
    Ok(())
}

fn steps(out: &mut impl Write, puzzle: &Puzzle, moves: &[Move]) -> io::Result<()> {
    let mut board = puzzle.start().clone();
    for (number, run) in (1..).zip(Metric::Multi.split(moves)) {
        let step = format!("{number}. {}", text::push(puzzle, &mut board, run));
        if board.size().area() > MOST_CELLS_SHOWN {
            writeln!(out, "{step}")?;
            continue;
        }
        writeln!(out, "\n{step}")?;
        shown::rows(Shown::board(puzzle, &board))
            .iter()
            .try_for_each(|row| writeln!(out, "   {row}"))?;
    }
    Ok(())
}
