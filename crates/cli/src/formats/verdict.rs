//! A mark, for people.

use std::io::{self, Write};

use npuzzle_solvers::report::MarkReport;
use npuzzle_solvers::report::words::{at_least, best_possible, bounds, escape, length, shortest};
use npuzzle_solvers::{Claim, Goal, Grade, Mark, Metric, Notation, Puzzle};

use super::{shown, solvability, stages, text};

/// An answer with its mark.
pub struct Marked<'a> {
    pub puzzle: &'a Puzzle,
    pub id: Option<&'a str>,
    pub claim: &'a Claim,
    pub mark: &'a Mark,
    pub notation: Notation,
}

impl Marked<'_> {
    /// The library's report, with any advice on flags after its reason.
    pub fn report(&self) -> MarkReport<'_> {
        let mut report = MarkReport::new(self.puzzle, self.claim, self.mark, self.notation);
        report.reason.extend(self.advice().map(|advice| format!(". {advice}")));
        report
    }

    /// What is counted, to start a sentence.
    fn unit(&self) -> &'static str {
        if self.mark.metric == Metric::Multi { "Push" } else { "Move" }
    }

    /// What may have been meant by moves that fail.
    fn advice(&self) -> Option<String> {
        let (subject, other) = match self.notation.follows_tiles() {
            true => ("the blank goes", "blank"),
            false => ("the tile slides", "tile"),
        };
        if self.mark.solves_in_other_notation {
            Some(format!(
                "The moves do solve it if they say where {subject}: use --notation {other}."
            ))
        } else {
            let may_be_meant = self.mark.grade == Grade::Misses && self.puzzle.labels().is_none();
            let goal = Goal::solved_by(self.mark.end.as_ref().filter(|_| may_be_meant)?)?;
            Some(format!("The moves end on the {goal} goal; if that is yours, give --goal {goal}."))
        }
    }
}

/// One line, for an answer among many.
pub fn line(out: &mut impl Write, marked: &Marked, line: usize) -> io::Result<()> {
    let (name, unit) =
        (marked.id.map_or(format!("line {line}"), escape), marked.unit().to_lowercase());
    let waste =
        marked.mark.first_wasted.map(|at| format!("; {unit} {} is the first wasted", at + 1));
    let word = if marked.mark.correct { "yes" } else { "no" };
    let MarkReport { reason, stages, .. } = marked.report();
    write!(out, "{name}: {word}: {reason}{}", waste.unwrap_or_default())?;
    for stage in stages {
        write!(
            out,
            "; {}: {} (best {})",
            stage.name,
            stage.length,
            stage.best_length.unwrap_or(0)
        )?;
    }
    writeln!(out)
}

/// All that there is to say of one answer.
pub fn explain(out: &mut impl Write, marked: &Marked, is_optimal: bool) -> io::Result<()> {
    let Marked { puzzle, claim, mark, notation, .. } = *marked;
    let MarkReport { reason, stages, .. } = MarkReport::new(puzzle, claim, mark, notation);
    let Some((end, made)) = mark.end.as_ref().zip(mark.length()) else {
        let word = if mark.correct { "Yes" } else { "No" };
        return match mark.grade {
            Grade::Missing => writeln!(out, "{word}: {reason}."),
            _ => writeln!(out, "{word}: the board is {}", solvability(puzzle)),
        };
    };
    let made = length(made, mark.metric);
    let Some(best) = &mark.best else {
        match mark.grade {
            Grade::Illegal => writeln!(out, "No: {reason}. Before it the board stands like this:")?,
            _ => writeln!(out, "No: after {made} the board stands like this, beside its goal:")?,
        }
        text::beside(out, end, puzzle)?;
        return match marked.advice() {
            Some(advice) => writeln!(out, "{advice}"),
            None if puzzle.is_solvable() => Ok(()),
            None => writeln!(out, "No moves can do it: the board is {}", solvability(puzzle)),
        };
    };
    let solves = match mark.metric {
        Metric::Cost => format!("solves the board at {made}"),
        _ => format!("solves the board in {made}"),
    };
    if !stages.is_empty() {
        text::beside(out, puzzle.start(), puzzle)?;
        writeln!(out, "Yes: that solves the board in {reason}.")?;
        return stages::splits(out, &stages, mark.metric);
    } else if mark.grade == Grade::Shortest {
        return writeln!(out, "Yes: that {solves}, {}.", best_possible(mark.metric));
    } else if mark.grade != Grade::Longer {
        let advice = if is_optimal { "" } else { "; --optimal proves whether it is shortest" };
        let mut least = at_least(best.lower_bound, mark.metric);
        least[..1].make_ascii_uppercase();
        return writeln!(out, "Yes: that {solves}. {least}{advice}.");
    }
    writeln!(out, "That {solves}, but it is not {}.", shortest(mark.metric))?;
    if let Some(index) = mark.first_wasted {
        writeln!(out, "{} {} is the first that loses ground.", marked.unit(), index + 1)?;
    }
    writeln!(out, "The best known: {}.", bounds(best))?;
    writeln!(out, "{}", shown::moves(puzzle, best.moves.as_deref().unwrap_or_default(), notation))
}
