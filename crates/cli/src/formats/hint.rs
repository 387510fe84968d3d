//! A hint, for people.

use std::io::{self, Write};

use console::style;
use npuzzle_solvers::report::StageReport;
use npuzzle_solvers::report::words::{bounds, escape, length};
use npuzzle_solvers::{Hint, Notation};

use super::{Solved, shown, text};

pub fn write(
    out: &mut impl Write,
    solved: &Solved,
    hint: &Hint,
    notation: Notation,
) -> io::Result<()> {
    match &StageReport::of(solved.puzzle, solved.answer, notation)[..] {
        [stage] => {
            text::boards(out, solved)?;
            if solved.answer.stages[0].stage.looks_finished(solved.puzzle) {
                writeln!(
                    out,
                    "Two tiles that look alike must change places, or the rest cannot be solved."
                )?;
            }
            let summary = style(bounds(solved.answer)).bold();
            writeln!(
                out,
                "{}. That takes {summary}:\n  {}",
                escape(&stage.title),
                escape(&stage.moves)
            )?
        }
        _ => text::heading(out, solved)?,
    }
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
