//! The default format, for people.

use std::io::{self, Write};

use console::style;
use npuzzle_solvers::{Grid, Notation, Status, Tile};

use super::Solved;
use crate::terminal::escape;

/// A board's rows, in columns, with `_` for the blank.
pub fn rows(board: &Grid) -> impl Iterator<Item = String> {
    let width = (board.size().area() - 1).to_string().len();
    let cell = move |&tile: &Tile| match tile {
        Tile::BLANK => format!("{:>width$}", "_"),
        _ => format!("{:>width$}", tile.number()),
    };
    board.rows().map(move |row| row.iter().map(cell).collect::<Vec<_>>().join(" "))
}

/// A board with an arrow to its goal.
pub fn beside(out: &mut impl Write, board: &Grid, goal: &Grid) -> io::Result<()> {
    let middle = (board.size().height() - 1) / 2;
    for (number, (row, goal_row)) in rows(board).zip(rows(goal)).enumerate() {
        writeln!(out, "{row}  {}  {goal_row}", if number == middle { "->" } else { "  " })?;
    }
    Ok(())
}

/// The id, the boards, and what is known of the length.
pub fn heading(out: &mut impl Write, solved: &Solved) -> io::Result<()> {
    let Solved { puzzle, id, answer } = solved;
    if let Some(id) = id {
        writeln!(out, "{}:", escape(id))?;
    }
    beside(out, puzzle.start(), puzzle.goal())?;
    let summary = match (answer.status, answer.length()) {
        (Status::Unsolvable, _) => return writeln!(out, "This board is {}", puzzle.check()),
        (_, Some(0)) => "0 moves: the board is already solved".to_owned(),
        _ => super::bounds(answer),
    };
    writeln!(out, "{}.", style(summary).bold())
}

pub fn write(out: &mut impl Write, solved: &Solved, notation: Notation) -> io::Result<()> {
    heading(out, solved)?;
    if matches!(solved.answer.length(), None | Some(0)) {
        return Ok(());
    }
    if !solved.answer.solutions.is_empty() {
        write!(out, "{} in all. ", super::count(solved.solutions().len(), "shortest solution"))?;
    }
    let key = match notation {
        Notation::Tile => "Each letter is where a tile slides (Up, Down, Left, Right)",
        Notation::Numbers => "Each number is a tile to slide into the blank",
        _ => "Each letter is where the blank goes (up, down, left, right)",
    };
    writeln!(out, "{key}:")?;
    let mut lines =
        solved.solutions().iter().map(|moves| notation.write(solved.puzzle.start(), moves));
    lines.try_for_each(|line| writeln!(out, "{line}"))
}
