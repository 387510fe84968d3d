//! A hint, for people.

use std::io::{self, Write};

use npuzzle_solvers::{Hint, Notation};

use super::{Solved, count, text};

pub fn write(
    out: &mut impl Write,
    solved: &Solved,
    hint: &Hint,
    notation: Notation,
) -> io::Result<()> {
    text::heading(out, solved)?;
    let (start, best) = (solved.puzzle.start(), hint.best().count());
    for (place, choice) in hint.choices.iter().enumerate() {
        let written = |notation: Notation| notation.write(start, &[choice.direction]);
        let (tile, way) = (written(Notation::Numbers), choice.direction.opposite().name());
        let left = count(choice.length, "move");
        write!(out, "{}: slide {tile} {way}, then {left}", written(notation))?;
        if !choice.is_proven() {
            write!(out, ", unproven; at least {}", choice.lower_bound)?;
        }
        let praise = if choice.is_proven() { " (best)" } else { " (best known)" };
        writeln!(out, "{}", if place < best { praise } else { "" })?;
    }
    Ok(())
}
