//! The default format, for people.

use std::io::{self, Write};

use console::style;
use npuzzle_solvers::report::StageReport;
use npuzzle_solvers::report::words::{bounds, count, escape, list, shortest};
use npuzzle_solvers::{Grid, Move, Notation, Puzzle, Shown, Status};

use super::{Solved, shown, solvability, stages};

/// A board with an arrow to its goal.
pub fn beside(out: &mut impl Write, board: &Grid, puzzle: &Puzzle) -> io::Result<()> {
    let middle = (board.size().height() - 1) / 2;
    let (rows, goal_rows) =
        (shown::rows(Shown::board(puzzle, board)), shown::rows(Shown::goal(puzzle)));
    for (number, (row, goal_row)) in rows.iter().zip(goal_rows).enumerate() {
        writeln!(out, "{row}  {}  {goal_row}", if number == middle { "->" } else { "  " })?;
    }
    Ok(())
}

/// One push as a player would say it, like `slide 1, 2 and 3 left`. It is made on the board.
pub fn push(puzzle: &Puzzle, board: &mut Grid, run: &[Move]) -> String {
    let slides = run.iter().filter_map(|&direction| board.slide(direction));
    let tiles = list(
        slides.map(|slide| escape(&Shown::from(puzzle).tile(slide.tile).to_string())),
        " and ",
    );
    format!("slide {tiles} {}", run[0].opposite().name())
}

/// The id, the board and the goal.
pub fn boards(out: &mut impl Write, Solved { puzzle, id, .. }: &Solved) -> io::Result<()> {
    if let Some(id) = id {
        writeln!(out, "{}:", escape(id))?;
    }
    beside(out, puzzle.start(), puzzle)
}

/// Those, and what is known of the length.
pub fn heading(out: &mut impl Write, solved: &Solved) -> io::Result<()> {
    let Solved { puzzle, answer, .. } = solved;
    boards(out, solved)?;
    let summary = match (answer.status, answer.length()) {
        (Status::Unsolvable, _) => return writeln!(out, "This board is {}", solvability(puzzle)),
        (_, Some(0)) => "0 moves: the board is already solved".to_owned(),
        _ => bounds(answer),
    };
    writeln!(out, "{}.", style(summary).bold())
}

pub fn write(out: &mut impl Write, solved: &Solved, notation: Notation) -> io::Result<()> {
    heading(out, solved)?;
    if matches!(solved.answer.length(), None | Some(0)) {
        return Ok(());
    }
    if !solved.answer.solutions.is_empty() {
        let best = shortest(solved.answer.metric);
        write!(out, "{} in all. ", count(solved.solutions().len(), &format!("{best} solution")))?;
    }
    let key = match notation {
        Notation::Tile => "Each letter is where a tile slides (Up, Down, Left, Right)",
        Notation::Runs => "Each letter is where tiles slide, and a number after it is how many",
        Notation::Numbers if solved.puzzle.labels().is_some() => "Slide these tiles into the blank",
        Notation::Numbers => "Each number is a tile to slide into the blank",
        _ => "Each letter is where the blank goes (up, down, left, right)",
    };
    writeln!(out, "{key}:")?;
    let Solved { puzzle, answer, .. } = solved;
    if !answer.stages.is_empty() {
        return stages::moves(out, &StageReport::of(puzzle, answer, notation), answer.metric);
    }
    let mut lines = solved.solutions().iter().map(|moves| shown::moves(puzzle, moves, notation));
    lines.try_for_each(|line| writeln!(out, "{line}"))
}
