//! A hint, for people.

use std::io::{self, Write};

use npuzzle_solvers::report::words::length;
use npuzzle_solvers::{Hint, Notation};

use super::{Solved, shown, text};

pub fn write(
    out: &mut impl Write,
    solved: &Solved,
    hint: &Hint,
    notation: Notation,
) -> io::Result<()> {
    text::heading(out, solved)?;
    let (puzzle, best) = (solved.puzzle, hint.best().count());
    for (place, choice) in hint.choices.iter().enumerate() {
        let written = shown::moves(puzzle, &choice.moves(), notation);
        let push = text::push(puzzle, &mut puzzle.start().clone(), &choice.moves());
        write!(out, "{written}: {push}, then {}", length(choice.length, hint.answer.metric))?;
        if !choice.is_proven() {
            write!(out, ", unproven; at least {}", choice.lower_bound)?;
        }
        let praise = if choice.is_proven() { " (best)" } else { " (best known)" };
        writeln!(out, "{}", if place < best { praise } else { "" })?;
    }
    Ok(())
}
