//! Makes a batch of the one board in an image, and tells the user what was read.

use std::fs::File;
use std::io::Read;

use anyhow::{Context, Result, anyhow, ensure};
use npuzzle_solvers::{Origin, ReadOptions};
use npuzzle_vision::Hints;

use super::batch::{Batch, Image, Skipped};
use crate::args::Boards;
use crate::screenshot::{self, Screenshot};
use crate::terminal::Terminal;

impl Boards {
    /// What the flags say of every image.
    pub(super) fn hints(&self) -> Result<Hints> {
        let mut hints = Hints::default();
        (hints.size, hints.crop) = (self.size, self.crop);
        if let Some(path) = &self.finished {
            let name = path.display();
            let file = File::open(path).with_context(|| format!("cannot read {name}"))?;
            hints.finished = Some(screenshot::load(file).context(format!("--finished {name}"))?);
        }
        Ok(hints)
    }
}

fn read(source: impl Read, hints: &Hints, options: &ReadOptions) -> Result<Screenshot> {
    ensure!(
        !options.pairs,
        "an image holds one board, so --pairs has no goal for it; use --goal or --goal-file"
    );
    let flag = |name: &str| format!("--{name}");
    Screenshot::read(&screenshot::load(source)?, hints, options, flag).map_err(|it| anyhow!(it))
}

/// The batch for an image. One that gives no board is a bad board, which `--keep-going` goes past.
/// So is one that is not sure, unless the command `takes_unsure` readings.
pub fn batch(
    source: impl Read,
    name: &str,
    hints: &Hints,
    options: &ReadOptions,
    takes_unsure: bool,
) -> Batch {
    let (mut batch, mut origin) = (Batch::default(), Origin::default());
    origin.line = 1;
    let read = read(source, hints, options);
    let puzzle = match &read {
        Ok(Screenshot { doubt: Some(doubt), .. }) if !takes_unsure => Err(doubt.clone()),
        Ok(screenshot) => Ok(screenshot.puzzle.clone()),
        Err(error) => Err(format!("{error:#}")),
    };
    match puzzle {
        Ok(puzzle) => (batch.puzzles, batch.origins) = (vec![puzzle], vec![origin]),
        Err(message) if options.keep_going => {
            batch.skipped = Some(Skipped { origin, complaint: format!("{name}{message}"), message })
        }
        Err(message) => batch.error = Some(anyhow!("{name}{message}")),
    }
    for (flag, symbol) in [("--blank", &options.blank), ("--wall", &options.wall)] {
        let note = format!("{name}{flag} is for text, and is not used for an image");
        batch.notes.extend(symbol.as_ref().map(|_| note));
    }
    batch.image = read.ok().map(|screenshot| Image { screenshot, name: name.to_owned() });
    batch
}

/// Says on standard error what was read. The command that `takes_unsure` readings prints them
/// itself, so only its doubt is left to tell.
pub fn tell(Image { screenshot, name }: &Image, takes_unsure: bool, terminal: &Terminal) {
    match (&screenshot.doubt, takes_unsure) {
        (None, true) => {}
        (Some(doubt), true) => terminal.note(&format!("{name}{doubt}")),
        (_, false) => {
            terminal.note(&format!("{name}{}", screenshot.summary()));
            terminal.line(&screenshot.reading.to_string());
        }
    }
}
