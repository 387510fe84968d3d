//! Instructions for a player: a straight run of moves is one push of the finger.

use std::io::{self, Write};

use npuzzle_solvers::{Grid, Move};

use super::{Solved, text};

/// On a larger board the pictures would run to gigabytes.
const MOST_CELLS_SHOWN: usize = 400;

pub fn write(out: &mut impl Write, solved: &Solved) -> io::Result<()> {
    text::heading(out, solved)?;
    let solutions = solved.solutions();
    for (number, moves) in (1..).zip(solutions) {
        if solutions.len() > 1 {
            writeln!(out, "\nSolution {number} of {}:", solutions.len())?;
        }
        steps(out, solved.puzzle.start().clone(), moves)?;
    }
    Ok(())
}

fn steps(out: &mut impl Write, mut board: Grid, moves: &[Move]) -> io::Result<()> {
    for (number, run) in (1..).zip(moves.chunk_by(Move::eq)) {
        let slides = run.iter().filter_map(|&direction| board.slide(direction));
        let mut tiles: Vec<String> = slides.map(|slide| slide.tile.to_string()).collect();
        let last = tiles.pop().unwrap_or_default();
        let tiles =
            if tiles.is_empty() { last } else { format!("{} and {last}", tiles.join(", ")) };
        let step = format!("{number}. slide {tiles} {}", run[0].opposite().name());
        if board.size().area() > MOST_CELLS_SHOWN {
            writeln!(out, "{step}")?;
            continue;
        }
        writeln!(out, "\n{step}")?;
        text::rows(&board).try_for_each(|row| writeln!(out, "   {row}"))?;
    }
    Ok(())
}
