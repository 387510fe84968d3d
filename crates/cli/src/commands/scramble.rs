//! `npuzzle scramble`.

use std::hash::{BuildHasher, RandomState};
use std::io::{self, Write};
use std::ops::RangeInclusive;

use anyhow::{Result, anyhow, bail, ensure};
use npuzzle_solvers::{DistanceError, Level, LevelPlan, Metric, Puzzle, Shown, Solver};
use serde::Serialize;

use crate::args::{Report, Scramble, refusal};
use crate::exit::Exit;
use crate::formats::{self, json, shown};
use crate::session::Session;

struct Deal<'a> {
    flags: &'a Scramble,
    session: &'a Session,
    solver: Solver,
    /// The tiles and the goal.
    model: Puzzle,
    seed: u64,
}

/// The fields of a board's JSON, after the board and its goal.
#[derive(Serialize)]
struct Dealt {
    length: Option<usize>,
    uniform: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    metric: Option<Metric>,
}

pub fn run(flags: &Scramble, session: &Session) -> Result<Exit> {
    let model = flags.goal.solved(flags.size, 3, &flags.variant, &session.terminal)?;
    flags.counting.request().takes(&model).map_err(refusal)?;
    let solver = session.solver(&flags.limits).with(flags.counting.request())?;
    let seed = flags.seed.unwrap_or_else(|| RandomState::new().hash_one(()));
    let deal = Deal { flags, session, solver, model, seed };
    match &flags.distance {
        Some(distances) => deal.levels(distances.clone()),
        None => deal.shuffles(flags.count.unwrap_or(1)),
    }
}

impl Deal<'_> {
    fn shuffles(&self, count: usize) -> Result<Exit> {
        let Deal { session, ref model, seed, flags, .. } = *self;
        let fail = |error| {
            let cause = match error {
                DistanceError::TooFew(0) => bail!("the blank is shut in, so no tile can move"),
                DistanceError::TooFew(most) => bail!(
                    "--count {count}: only {most} shuffled {} boards exist; ask for fewer, or add --repeats",
                    model.size()
                ),
                DistanceError::NotFound(0) => bail!("every shuffle meets this goal"),
                DistanceError::NotFound(most) => {
                    format!("only {most} shuffles that look different were found; ask for fewer")
                }
                DistanceError::Stopped(_) => "that many boards cannot be kept apart within the \
                    memory limit; raise --memory-limit"
                    .to_owned(),
                other => bail!(other),
            };
            session.terminal.note(&format!("--count {count}: {cause}, or add --repeats"));
            Ok(Exit::Limit)
        };
        let write_all = || {
            let boards = self.solver.shuffles_like(model, count, flags.repeats, seed)?;
            let mut out = session.out();
            for puzzle in boards.take_while(|_| !session.is_interrupted()) {
                self.write(&mut *out, &puzzle?, None)?;
            }
            Ok(Exit::Answered)
        };
        write_all().or_else(|error: anyhow::Error| fail(error.downcast()?))
    }

    fn levels(&self, distances: RangeInclusive<usize>) -> Result<Exit> {
        let (&first, &last) = (distances.start(), distances.end());
        ensure!(first > 0, "--distance 0 is the goal itself; give 1 or more");
        let mut plan = LevelPlan::new(distances, self.flags.count.unwrap_or(last - first + 1));
        plan.repeats = self.flags.repeats;
        let range = if first == last { first.to_string() } else { format!("{first}-{last}") };
        let fail = |error, within_reach| self.fail(&range, error, within_reach);

        self.session.terminal.work();
        let mut levels = match self.solver.levels(plan, self.model.size(), &self.model, self.seed) {
            Ok(levels) => levels,
            Err(error) => return fail(error, None),
        };
        let mut is_note_due = true;
        while let Some(level) = levels.next().filter(|_| !self.session.is_interrupted()) {
            let level = match level {
                Ok(level) => level,
                Err(error) => return fail(error, levels.within_reach()),
            };
            if let Some(caveat) = level.caveat().filter(|_| std::mem::take(&mut is_note_due)) {
                self.session.terminal.note(&caveat);
            }
            let mut out = self.session.out();
            self.write(&mut *out, &level.puzzle, Some(&level))?;
            out.flush()?;
            self.session.terminal.count_board();
        }
        Ok(Exit::Answered)
    }

    /// Says why too few boards were dealt, and what would work.
    fn fail(&self, range: &str, error: DistanceError, within_reach: Option<usize>) -> Result<Exit> {
        let advice = match (&error, within_reach) {
            (DistanceError::TooFar(most @ 1..), _) => format!("; give --distance {most} or less"),
            (DistanceError::NotFound(_), Some(reach)) => {
                format!("; boards are easier to find at --distance {reach} or less")
            }
            (DistanceError::TooFew(most) | DistanceError::NotFound(most), _) => {
                format!("; give --count {most}, a wider range of distances, or --repeats")
            }
            (DistanceError::Stopped(stop), _) => formats::remedy(*stop).to_owned(),
            _ => String::new(),
        };
        let message = format!("--distance {range} on {}: {error}{advice}", self.model.size());
        if !matches!(error, DistanceError::NotFound(_) | DistanceError::Stopped(_)) {
            return Err(anyhow!(message));
        }
        self.session.terminal.note(&message);
        Ok(Exit::Limit)
    }

    fn write(
        &self,
        out: &mut impl Write,
        puzzle: &Puzzle,
        level: Option<&Level>,
    ) -> io::Result<()> {
        match self.flags.format {
            Report::Text => writeln!(out, "{}", shown::line(Shown::from(puzzle))),
            Report::Json => {
                let metric = Some(self.flags.counting.metric).filter(|&it| it != Metric::default());
                let (length, uniform) =
                    (level.map(|it| it.distance), level.is_none_or(|it| it.uniform));
                json::line(out, puzzle, None, Dealt { length, uniform, metric })
            }
        }
    }
}
