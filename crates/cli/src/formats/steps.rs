//! Instructions for a player: a straight run of moves is one push of the finger.

use std::io::{self, Write};
use std::ops::RangeFrom;

use npuzzle_solvers::report::StageReport;
use npuzzle_solvers::{Grid, Metric, Move, Notation, Puzzle, Shown};

use super::{Solved, shown, stages, text};

/// On a larger board the pictures would run to gigabytes.
const MOST_CELLS_SHOWN: usize = 400;

pub fn write(out: &mut impl Write, solved: &Solved) -> io::Result<()> {
    text::heading(out, solved)?;
    let (Solved { puzzle, answer, .. }, solutions) = (solved, solved.solutions());
    if !answer.stages.is_empty() {
        let (mut board, mut numbers) = (puzzle.start().clone(), 1..);
        for (stage, report) in
            answer.stages.iter().zip(StageReport::of(puzzle, answer, Notation::Blank))
        {
            writeln!(out, "\n{}", stages::heading(&report, answer.metric))?;
            steps(out, puzzle, &mut board, &stage.moves, &mut numbers)?;
        }
        return Ok(());
    }
    for (number, moves) in (1..).zip(solutions) {
        if solutions.len() > 1 {
            writeln!(out, "\nSolution {number} of {}:", solutions.len())?;
        }
        steps(out, puzzle, &mut puzzle.start().clone(), moves, &mut (1..))?;
    }
    Ok(())
}

fn steps(
    out: &mut impl Write,
    puzzle: &Puzzle,
    board: &mut Grid,
    moves: &[Move],
    numbers: &mut RangeFrom<usize>,
) -> io::Result<()> {
    for (run, number) in Metric::Multi.split(moves).zip(numbers) {
        let step = format!("{number}. {}", text::push(puzzle, board, run));
        if board.size().area() > MOST_CELLS_SHOWN {
            writeln!(out, "{step}")?;
            continue;
        }
        writeln!(out, "\n{step}")?;
        shown::rows(Shown::board(puzzle, board))
            .iter()
            .try_for_each(|row| writeln!(out, "   {row}"))?;
    }
    Ok(())
}
