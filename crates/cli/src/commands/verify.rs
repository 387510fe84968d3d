//! `npuzzle verify`.

use std::fs::File;
use std::io::{self, Read, Write};

use anyhow::{Context, Result, bail, ensure};
use npuzzle_solvers::{Claim, Puzzle, Solver, Wasted};

use crate::args::{Tabular, Verify};
use crate::exit::Exit;
use crate::formats::verdict::{self, Marked};
use crate::formats::{self, json};
use crate::input::{self, Batch, Wants};
use crate::session::Session;

/// Room for the longest answer to the largest board, in the longest notation.
const MOST_BYTES: u64 = 128 << 20;

pub fn run(flags: &Verify, session: &Session) -> Result<Exit> {
    let mut request = session.request(&flags.counting, &flags.limits);
    request.optimal = flags.optimal;
    let solver = session.solver(&flags.limits).with(request)?;
    let mut marker = Marker { flags, session, solver, has_begun: false, exit: Exit::Answered };
    match session.abandonable(|| moves_text(flags))? {
        Some(text) => marker.mark_one(&text)?,
        None => marker.mark_records()?,
    }
    Ok(marker.exit)
}

fn moves_text(flags: &Verify) -> Result<Option<String>> {
    let Some(path) = &flags.moves_file else { return Ok(flags.moves.clone()) };
    let read = |bytes: &mut dyn Read| io::read_to_string(input::decoded(bytes).take(MOST_BYTES));
    let text = match path == "-" {
        true => read(&mut io::stdin()),
        false => File::open(path).and_then(|mut file| read(&mut file)),
    };
    let text = text.with_context(|| format!("cannot read {}", path.display()))?;
    ensure!((text.len() as u64) < MOST_BYTES, "{} is over the limit of 128 MiB", path.display());
    Ok(Some(text))
}

struct Marker<'a> {
    flags: &'a Verify,
    session: &'a Session,
    solver: Solver,
    /// Something has been written.
    has_begun: bool,
    exit: Exit,
}

impl Marker<'_> {
    /// Judges the answer that a flag gives, to the one board of the input.
    fn mark_one(&mut self, text: &str) -> Result<()> {
        let Marker { flags, session, .. } = *self;
        let mut board = None;
        let wants = Wants { just_one: true, for_people: false };
        input::each_batch(&flags.boards, wants, session, |batch| {
            if let Some(skipped) = &batch.skipped {
                bail!("{}", skipped.complaint);
            }
            for (puzzle, origin) in batch.puzzles.iter().zip(&batch.origins) {
                ensure!(
                    board.replace((puzzle.clone(), origin.id.clone())).is_none(),
                    "line {}: verify takes one board with one answer, and this is a second; if it \
                     is the goal, give --pairs",
                    origin.line
                );
            }
            Ok(())
        })?;
        if session.is_interrupted() {
            return Ok(());
        }
        let (puzzle, id) = board.context("verify needs a board, like 1 2 3 4 x 6 7 5 8")?;
        let answer = [(&puzzle, Claim::read(text, flags.notation, &puzzle))];
        if let Claim::Unreadable(error) = &answer[0].1 {
            bail!(
                "{}: {error}",
                if flags.moves_file.is_some() { "--moves-file" } else { "--moves" }
            );
        }
        session.terminal.work();
        let (claim, mark) = (&answer[0].1, &self.solver.mark(&answer, self.wasted())[0]);
        let (id, notation, metric) = (id.as_deref(), flags.notation, flags.counting.metric);
        Ok(self.write(&Marked { puzzle: &puzzle, id, claim, mark, notation, metric }, None)?)
    }

    /// Judges each record's own answer.
    fn mark_records(&mut self) -> Result<()> {
        let Marker { flags, session, .. } = *self;
        let (mut unanswered, mut first_line) = (0, None);
        let wants = Wants { just_one: false, for_people: false };
        let read = input::each_batch(&flags.boards, wants, session, |batch| {
            for origin in batch.origins.iter().filter(|origin| origin.moves.is_none()) {
                unanswered += 1;
                first_line.get_or_insert(origin.line);
            }
            Ok(self.mark_batch(batch)?)
        })?;
        self.exit = self.exit.max(read);
        ensure!(
            self.has_begun || session.is_interrupted(),
            "verify needs an answer: give --moves or --moves-file, or records with a `moves` field"
        );
        if let Some(line) = first_line {
            let boards = formats::count(unanswered, "board");
            session
                .terminal
                .note(&format!("{boards} had no `moves` to judge, from line {line} on"));
        }
        Ok(())
    }

    fn mark_batch(&mut self, batch: &Batch) -> io::Result<()> {
        let (notation, metric) = (self.flags.notation, self.flags.counting.metric);
        let (mut answers, mut origins): (Vec<(&Puzzle, Claim)>, _) = (Vec::new(), Vec::new());
        for (puzzle, origin) in batch.puzzles.iter().zip(&batch.origins) {
            if let Some(text) = &origin.moves {
                answers.push((puzzle, Claim::read(text, notation, puzzle)));
                origins.push(origin);
            }
        }
        let marks = self.solver.mark(&answers, self.wasted());
        for (((puzzle, claim), mark), origin) in answers.iter().zip(&marks).zip(origins) {
            let id = origin.id.as_deref();
            self.write(&Marked { puzzle, id, claim, mark, notation, metric }, Some(origin.line))?;
        }
        let Some(skipped) = &batch.skipped else { return Ok(()) };
        self.begin()?;
        match self.flags.format {
            Tabular::Csv => verdict::csv_error(&mut *self.session.out(), skipped),
            format => formats::skipped(&mut *self.session.out(), batch, format == Tabular::Json),
        }
    }

    fn wasted(&self) -> Wasted {
        if self.flags.format == Tabular::Text { Wasted::First } else { Wasted::All }
    }

    fn begin(&mut self) -> io::Result<()> {
        match (std::mem::replace(&mut self.has_begun, true), self.flags.format) {
            (false, Tabular::Csv) => verdict::csv_header(&mut *self.session.out()),
            _ => Ok(()),
        }
    }

    /// An answer has a `line` if it is one of many.
    fn write(&mut self, marked: &Marked, line: Option<usize>) -> io::Result<()> {
        self.begin()?;
        let (out, terminal) = (&mut *self.session.out(), &self.session.terminal);
        match (self.flags.format, line) {
            (Tabular::Text, None) => verdict::explain(out, marked, self.flags.optimal)?,
            (Tabular::Text, Some(line)) => verdict::line(out, marked, line)?,
            (Tabular::Csv, _) => verdict::csv_row(out, marked)?,
            (Tabular::Json, _) => json::mark(out, marked)?,
        }
        terminal.count_board();
        if !marked.mark.correct {
            self.exit = self.exit.max(Exit::No);
        }
        if let Some(stop) = marked.mark.stopped() {
            out.flush()?;
            let place = line.map(|line| format!("line {line}: ")).unwrap_or_default();
            terminal.note(&format!("{place}{stop}{}", formats::remedy(stop)));
            self.exit = self.exit.max(Exit::Limit);
        }
        Ok(())
    }
}
