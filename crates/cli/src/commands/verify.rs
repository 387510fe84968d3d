//! `npuzzle verify`.

use std::io::{self, IsTerminal, Read, Write};

use anyhow::{Context, Result, anyhow, bail, ensure};
use npuzzle_solvers::{Claim, MovesError, Origin, Puzzle, Request, Solver, Wasted};

use super::refusals;
use crate::args::{Tabular, Verify, refusal};
use crate::exit::Exit;
use crate::formats::grades::GradeSheet;
use crate::formats::verdict::{self, Marked};
use crate::formats::{self, json};
use crate::input::{self, Batch, Wants};
use crate::session::Session;

/// Room for the longest answer to the largest board, in the longest notation.
const MOST_BYTES: u64 = 128 << 20;
const NO_ANSWER: &str =
    "verify needs an answer: give --moves or --moves-file, or records with a `moves` field";

pub fn run(flags: &Verify, session: &Session) -> Result<Exit> {
    let mut request = flags.counting.request();
    (request.optimal, request.stages) = (flags.optimal, flags.staging.stages);
    let solver = session.solver(&flags.limits).with(request.clone()).map_err(refusal)?;
    let sheet = GradeSheet::new(request.stages.is_some());
    let mut marker = Marker { flags, session, request, solver, sheet, exit: Exit::Answered };
    match session.abandonable(|| moves_text(flags))? {
        Some(text) => marker.mark_one(&text)?,
        None => marker.mark_records()?,
    }
    Ok(marker.exit)
}

fn moves_text(flags: &Verify) -> Result<Option<String>> {
    let Some(path) = &flags.moves_file else { return Ok(flags.moves.clone()) };
    let text = input::open_text(path).and_then(|text| io::read_to_string(text.take(MOST_BYTES)));
    let text = text.with_context(|| format!("cannot read {}", path.display()))?;
    ensure!((text.len() as u64) < MOST_BYTES, "{} is over the limit of 128 MiB", path.display());
    Ok(Some(text))
}

struct Marker<'a> {
    flags: &'a Verify,
    session: &'a Session,
    request: Request,
    solver: Solver,
    sheet: GradeSheet,
    exit: Exit,
}

impl Marker<'_> {
    /// Judges the answer that a flag gives, to the one board of the input.
    fn mark_one(&mut self, text: &str) -> Result<()> {
        let Marker { flags, session, .. } = *self;
        let source = if flags.moves_file.is_some() { "--moves-file" } else { "--moves" };
        let may_lack_board = flags.staging.stages.is_some()
            && flags.boards.size.is_some()
            && flags.boards.words.is_empty()
            && flags.boards.file.is_empty();
        // A board may still come down a pipe, but nobody is asked to type one.
        let is_input_unused = may_lack_board && io::stdin().is_terminal();
        let board = if is_input_unused { None } else { self.one_board()? };
        if session.is_interrupted() {
            return Ok(());
        }
        let (puzzle, origin) = match board {
            None if may_lack_board => (self.scramble(text).context(source)?, Origin::default()),
            None if flags.staging.stages.is_some() => {
                bail!("verify needs a board, or --size for the board that the moves solve")
            }
            _ => board.context("verify needs a board, like 1 2 3 4 x 6 7 5 8")?,
        };
        self.request.takes(&puzzle).map_err(refusal)?;
        let answer = [(&puzzle, Claim::read(text, flags.notation, &puzzle))];
        if let Claim::Unreadable(error) = &answer[0].1 {
            bail!("{source}: {error}");
        }
        session.terminal.work();
        let (claim, mark) = (&answer[0].1, &self.solver.mark(&answer, self.wasted())[0]);
        let (id, notation) = (origin.id.as_deref(), flags.notation);
        Ok(self.write(&Marked { puzzle: &puzzle, id, claim, mark, notation }, &origin, false)?)
    }

    /// The board that the moves solve.
    fn scramble(&self, text: &str) -> Result<Puzzle> {
        let (Verify { boards, notation, .. }, terminal) = (self.flags, &self.session.terminal);
        let solved = boards.goal.solved(boards.size, 4, &boards.variant, terminal)?;
        notation.read_scramble(text, &solved).map_err(|error| match error {
            MovesError::NoStart { instead: Some(it), .. } => {
                anyhow!("{error}; give --notation {it}")
            }
            _ => error.into(),
        })
    }

    fn one_board(&mut self) -> Result<Option<(Puzzle, Origin)>> {
        let mut board = None;
        input::each_batch(&self.flags.boards, Wants::One, self.session, |batch| {
            self.sheet.has_mark = batch.has_mark;
            if let Some(skipped) = &batch.skipped {
                bail!("{}", skipped.complaint);
            }
            for (index, puzzle) in batch.puzzles.iter().enumerate() {
                ensure!(
                    board.replace((puzzle.clone(), batch.origins[index].clone())).is_none(),
                    "{}: verify takes one board with one answer, and this is a second",
                    batch.place(index)
                );
            }
            Ok(())
        })?;
        Ok(board)
    }

    /// Judges each record's own answer.
    fn mark_records(&mut self) -> Result<()> {
        let Marker { flags, session, .. } = *self;
        let (mut has_rows, mut has_answers) = (false, false);
        let read = input::each_batch(&flags.boards, Wants::Many, session, |batch| {
            for origin in &batch.origins {
                has_answers |= origin.record.as_ref().context(NO_ANSWER)?.moves.is_some();
            }
            has_rows |= !batch.origins.is_empty() || batch.skipped.is_some();
            self.mark_batch(batch)
        })?;
        self.exit = self.exit.max(read);
        ensure!(has_rows || session.is_interrupted(), NO_ANSWER);
        if has_rows && !has_answers {
            session.terminal.note("no record has an answer in a field named `moves`");
        }
        if let Some(name) = &self.sheet.left_out {
            session
                .terminal
                .note(&format!("`{name}` has no column, since the first record lacks it"));
        }
        Ok(())
    }

    fn mark_batch(&mut self, batch: &Batch) -> Result<()> {
        let notation = self.flags.notation;
        let (puzzles, refused) =
            refusals::accepted(batch, |it| self.request.takes(it).map_err(refusal));
        let claims = puzzles.iter().zip(&batch.origins).map(|(puzzle, origin)| {
            let text = origin.record.as_ref().and_then(|record| record.moves.as_deref());
            (puzzle, text.map_or(Claim::Missing, |text| Claim::read(text, notation, puzzle)))
        });
        let answers: Vec<_> = claims.collect();
        let marks = self.solver.mark(&answers, self.wasted());
        self.sheet.has_mark = batch.has_mark;
        for (((puzzle, claim), mark), origin) in answers.iter().zip(&marks).zip(&batch.origins) {
            let id = origin.id.as_deref();
            self.write(&Marked { puzzle, id, claim, mark, notation }, origin, true)?;
        }
        refused?;
        let out = &mut *self.session.out();
        Ok(match (&batch.skipped, self.flags.format) {
            (Some(skipped), Tabular::Csv) => self.sheet.error(out, skipped),
            (_, format) => formats::skipped(out, batch, format == Tabular::Json),
        }?)
    }

    fn wasted(&self) -> Wasted {
        if self.flags.format == Tabular::Text { Wasted::First } else { Wasted::All }
    }

    fn write(&mut self, marked: &Marked, origin: &Origin, is_one_of_many: bool) -> io::Result<()> {
        let line = is_one_of_many.then_some(origin.line);
        let (out, terminal) = (&mut *self.session.out(), &self.session.terminal);
        match (self.flags.format, line) {
            (Tabular::Text, None) => verdict::explain(out, marked, self.flags.optimal)?,
            (Tabular::Text, Some(line)) => verdict::line(out, marked, line)?,
            (Tabular::Csv, _) => self.sheet.mark(out, marked, origin)?,
            (Tabular::Json, _) => json::line(out, marked.puzzle, marked.id, marked.report())?,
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
