//! A mark, for people and for spreadsheets.

use std::io::{self, Write};

use npuzzle_solvers::{Claim, Goal, Grade, Mark, Metric, Notation, Puzzle, Replay, Verdict};

use super::{bounds, length, shown, solvability, text};
use crate::terminal::escape;

/// An answer with its mark.
pub struct Marked<'a> {
    pub puzzle: &'a Puzzle,
    pub id: Option<&'a str>,
    pub claim: &'a Claim,
    pub mark: &'a Mark,
    pub notation: Notation,
    pub metric: Metric,
}

impl Marked<'_> {
    /// Why it got its grade, in a phrase.
    pub fn reason(&self) -> String {
        let Some(verdict) = &self.mark.verdict else {
            return match (self.claim, self.mark.grade) {
                (Claim::Unreadable(error), _) => error.to_string(),
                (Claim::Missing, _) if self.mark.correct => {
                    "the board is solved already".to_owned()
                }
                (Claim::Missing, _) => "there is no answer".to_owned(),
                (_, Grade::Unsolvable) => "the board is unsolvable".to_owned(),
                _ => "the board can be solved".to_owned(),
            };
        };
        let made = length(verdict.length(), self.metric);
        match (&verdict.best, self.mark.grade) {
            (Some(_), Grade::Shortest) => format!("{made}, the fewest possible"),
            (Some(best), Grade::Longer) => {
                format!("{made}, but {} will do", best.length().unwrap_or_default())
            }
            (Some(best), _) => format!("{made}; at least {} are needed", best.lower_bound),
            (None, _) => {
                let fault = self.illegal(verdict).unwrap_or(format!("no goal after {made}"));
                self.advice(verdict).map_or(fault.clone(), |advice| format!("{fault}. {advice}"))
            }
        }
    }

    /// What is counted, to start a sentence.
    fn unit(&self) -> &'static str {
        if self.metric == Metric::Multi { "Push" } else { "Move" }
    }

    /// Counted from 1.
    pub fn wasted_moves(&self) -> Option<Vec<usize>> {
        Some(self.mark.wasted_moves.as_ref()?.iter().map(|index| index + 1).collect())
    }

    fn illegal(&self, verdict: &Verdict) -> Option<String> {
        let (Replay::Illegal(illegal), Claim::Moves(written)) = (&verdict.replay, self.claim)
        else {
            return None;
        };
        let cause = match (written.in_other_notation(), self.notation) {
            _ if written.lists_boards() => "no one slide leads to the next board",
            (None, _) => "it names no tile that is beside the blank",
            (_, notation) if notation.follows_tiles() => {
                "no tile can slide that way into the blank"
            }
            _ => "it would take the blank off the board",
        };
        Some(format!("{illegal}: {cause}"))
    }

    /// What may have been meant by moves that fail.
    fn advice(&self, verdict: &Verdict) -> Option<String> {
        let (subject, other) = match self.notation.follows_tiles() {
            true => ("the blank goes", "blank"),
            false => ("the tile slides", "tile"),
        };
        if verdict.solves_in_other_notation {
            Some(format!(
                "The moves do solve it if they say where {subject}: use --notation {other}."
            ))
        } else {
            let may_be_meant = verdict.replay == Replay::Misses && self.puzzle.labels().is_none();
            let goal = Goal::solved_by(&verdict.end).filter(|_| may_be_meant)?;
            Some(format!("The moves end on the {goal} goal; if that is yours, give --goal {goal}."))
        }
    }
}

/// One line, for an answer among many.
pub fn line(out: &mut impl Write, marked: &Marked, line: usize) -> io::Result<()> {
    let name = marked.id.map_or(format!("line {line}"), escape);
    let first_wasted = marked.mark.verdict.as_ref().and_then(|verdict| verdict.first_wasted);
    let unit = marked.unit().to_lowercase();
    let waste = first_wasted.map(|index| format!("; {unit} {} is the first wasted", index + 1));
    let word = if marked.mark.correct { "yes" } else { "no" };
    writeln!(out, "{name}: {word}: {}{}", marked.reason(), waste.unwrap_or_default())
}

/// All that there is to say of one answer.
pub fn explain(out: &mut impl Write, marked: &Marked, is_optimal: bool) -> io::Result<()> {
    let Marked { puzzle, mark, notation, .. } = *marked;
    let Some(verdict) = &mark.verdict else {
        let word = if mark.correct { "Yes" } else { "No" };
        return match mark.grade {
            Grade::Missing => writeln!(out, "{word}: {}.", marked.reason()),
            _ => writeln!(out, "{word}: the board is {}", solvability(puzzle)),
        };
    };
    let made = length(verdict.length(), marked.metric);
    let Some(best) = &verdict.best else {
        match marked.illegal(verdict) {
            Some(fault) => writeln!(out, "No: {fault}. Before it the board stands like this:")?,
            None => writeln!(out, "No: after {made} the board stands like this, beside its goal:")?,
        }
        text::beside(out, &verdict.end, puzzle)?;
        return match marked.advice(verdict) {
            Some(advice) => writeln!(out, "{advice}"),
            None if puzzle.is_solvable() => Ok(()),
            None => writeln!(out, "No moves can do it: the board is {}", solvability(puzzle)),
        };
    };
    if mark.grade == Grade::Shortest {
        return writeln!(out, "Yes: that solves the board in {made}, the fewest possible.");
    } else if mark.grade != Grade::Longer {
        let advice = if is_optimal { "" } else { "; --optimal proves whether it is shortest" };
        let least = format!("At least {} are needed", best.lower_bound);
        return writeln!(out, "Yes: that solves the board in {made}. {least}{advice}.");
    }
    writeln!(out, "That solves the board in {made}, but it is not shortest.")?;
    if let Some(index) = verdict.first_wasted {
        writeln!(out, "{} {} is the first that loses ground.", marked.unit(), index + 1)?;
    }
    writeln!(out, "The best known: {}.", bounds(best))?;
    writeln!(out, "{}", shown::moves(puzzle, best.moves.as_deref().unwrap_or_default(), notation))
}
