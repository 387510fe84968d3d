//! The goal that the flags give.

use std::fs::File;
use std::io::Read;

use anyhow::{Context, Result, anyhow, ensure};
use npuzzle_solvers::{Puzzle, ReadOptions, Reader, Size};

use super::feed::decoded;
use crate::args::GoalFlag;

/// Room for the largest board in any style.
const MAX_FILE_BYTES: usize = 16 << 20;

impl GoalFlag {
    /// What `--goal` says, or its file holds.
    fn text(&self) -> Result<Option<String>> {
        let Some(path) = &self.goal_file else { return Ok(self.text.clone()) };
        let (name, mut bytes) = (path.display(), Vec::new());
        let read = |file| decoded(file).take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes);
        File::open(path).and_then(read).with_context(|| format!("cannot read {name}"))?;
        ensure!(bytes.len() <= MAX_FILE_BYTES, "{name} is over the limit of 16 MiB for a goal");
        Ok(Some(String::from_utf8_lossy(&bytes).into_owned()))
    }

    /// The reader's options, once the goal and the blank are known to be such.
    pub fn options(&self, size: Option<Size>, blank: Option<String>) -> Result<ReadOptions> {
        let mut options = ReadOptions::default();
        (options.size, options.blank) = (size, blank);
        Reader::with(&options).map_err(|error| anyhow!("--blank: {}", error.message()))?;
        options.goal = self.text()?.map(Into::into);
        Reader::with(&options).map_err(|error| match &self.goal_file {
            Some(path) => anyhow!("{}: {error}", path.display()),
            None => anyhow!("--goal: {}", error.message()),
        })?;
        Ok(options)
    }

    /// The puzzle that starts on the goal, in the size that `size` or else the goal gives.
    pub fn solved(&self, size: Option<Size>, default_side: usize) -> Result<Puzzle> {
        let solved = Puzzle::read_solved(&self.options(size, None)?, default_side);
        solved.map_err(|error| anyhow!("--goal: {}", error.message()))
    }
}
