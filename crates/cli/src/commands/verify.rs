//! `npuzzle verify`.

use std::fs::File;
use std::io::{self, Read, Write};

use anyhow::{Context, Result, bail, ensure};
use npuzzle_solvers::{Goal, Notation, Puzzle, Replay, Verdict, WrittenMoves};

use crate::args::{Report, Verify};
use crate::exit::Exit;
use crate::formats::{self, json, text};
use crate::input::{self, Wants};
use crate::session::Session;

/// Room for the longest answer to the largest board, in the longest notation.
const MOST_BYTES: u64 = 128 << 20;

pub fn run(flags: &Verify, session: &Session) -> Result<Exit> {
    let text = session.abandonable(|| moves_text(flags))?;
    let source = if flags.moves_file.is_some() { "--moves-file" } else { "--moves" };
    let written = flags.notation.read(&text).context(source)?;
    let mut board = None;
    let wants = Wants { just_one: true, for_people: false };
    input::each_batch(&flags.boards, wants, session, |batch| {
        if let Some(skipped) = &batch.skipped {
            bail!("{}", skipped.complaint);
        }
        for (puzzle, origin) in batch.puzzles.iter().zip(&batch.origins) {
            if board.replace((puzzle.clone(), origin.id.clone())).is_some() {
                let advice = "if it is the goal, give --pairs";
                bail!(
                    "line {}: verify takes one board, and this is a second; {advice}",
                    origin.line
                );
            }
        }
        Ok(())
    })?;
    if session.is_interrupted() {
        return Ok(Exit::Interrupted);
    }
    let (puzzle, id) = board.context("verify needs a board, like 1 2 3 4 x 6 7 5 8")?;

    let mut options = session.options(&flags.limits);
    options.optimal = flags.optimal;
    session.terminal.work();
    let verdict = session.solver(options).verify(&puzzle, &written);
    match flags.format {
        Report::Text => explain(&mut *session.out(), &puzzle, &written, &verdict, flags)?,
        Report::Json => {
            json::verdict(&mut *session.out(), &puzzle, id.as_deref(), &verdict, flags.notation)?;
        }
    }
    session.out().flush()?;
    if let Some(stop) = verdict.best.as_ref().and_then(|best| best.stopped) {
        session.terminal.note(&format!("{stop}{}", formats::remedy(stop)));
        return Ok(Exit::Limit);
    }
    let is_too_long = flags.optimal && verdict.is_shortest() == Some(false);
    Ok(if verdict.replay != Replay::Solves || is_too_long { Exit::No } else { Exit::Answered })
}

fn moves_text(flags: &Verify) -> Result<String> {
    let Some(path) = &flags.moves_file else { return Ok(flags.moves.clone().unwrap_or_default()) };
    let read = |bytes: &mut dyn Read| io::read_to_string(input::decoded(bytes).take(MOST_BYTES));
    let text = match path == "-" {
        true => read(&mut io::stdin()),
        false => File::open(path).and_then(|mut file| read(&mut file)),
    };
    let text = text.with_context(|| format!("cannot read {}", path.display()))?;
    ensure!((text.len() as u64) < MOST_BYTES, "{} is over the limit of 128 MiB", path.display());
    Ok(text)
}

fn explain(
    out: &mut impl Write,
    puzzle: &Puzzle,
    written: &WrittenMoves,
    verdict: &Verdict,
    flags: &Verify,
) -> io::Result<()> {
    let (made, notation) = (formats::count(verdict.moves.len(), "move"), flags.notation);
    let Some(best) = &verdict.best else {
        let is_illegal = matches!(verdict.replay, Replay::Illegal(_));
        if let Replay::Illegal(illegal) = &verdict.replay {
            let cause = match (written.in_other_notation(), notation) {
                (None, _) => "it names no tile that is beside the blank",
                (_, Notation::Tile) => "no tile can slide that way into the blank",
                _ => "it would take the blank off the board",
            };
            writeln!(out, "No: {illegal}: {cause}. Before it the board stands like this:")?;
        } else {
            writeln!(out, "No: after {made} the board stands like this, beside its goal:")?;
        }
        text::beside(out, &verdict.end, puzzle.goal())?;
        if verdict.solves_in_other_notation {
            let (subject, other) = match notation {
                Notation::Tile => ("the blank goes", "blank"),
                _ => ("the tile slides", "tile"),
            };
            writeln!(
                out,
                "The moves do solve it if they say where {subject}: use --notation {other}."
            )?;
        } else if let Some(goal) = Goal::solved_by(&verdict.end).filter(|_| !is_illegal) {
            writeln!(
                out,
                "The moves end on the {goal} goal; if that is yours, give --goal {goal}."
            )?;
        } else if !puzzle.is_solvable() {
            writeln!(out, "No moves can do it: the board is {}", puzzle.check())?;
        }
        return Ok(());
    };
    match verdict.is_shortest() {
        Some(true) => {
            return writeln!(out, "Yes: that solves the board in {made}, the fewest possible.");
        }
        Some(false) => writeln!(out, "That solves the board in {made}, but it is not shortest.")?,
        None => {
            let least = best.lower_bound;
            let advice =
                if flags.optimal { "" } else { "; --optimal proves whether it is shortest" };
            return writeln!(
                out,
                "Yes: that solves the board in {made}. At least {least} are needed{advice}."
            );
        }
    }
    if let Some(index) = verdict.first_wasted {
        writeln!(out, "Move {} is the first that loses ground.", index + 1)?;
    }
    writeln!(out, "The best known: {}.", formats::bounds(best))?;
    writeln!(out, "{}", notation.write(puzzle.start(), best.moves.as_deref().unwrap_or_default()))
}
