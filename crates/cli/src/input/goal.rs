//! The goal that the flags give.

use std::fs::File;
use std::io::Read;

use anyhow::{Context, Result, anyhow, ensure};
use npuzzle_solvers::{Goal, Puzzle, ReadErrorKind, Reader, Size};

use super::{advice, decoded};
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

    /// The text, once it is known to be a goal.
    pub fn checked(&self, size: Option<Size>, blank: Option<&str>) -> Result<Option<String>> {
        Reader::new(size)
            .labels(None, blank)
            .map_err(|error| anyhow!("--blank: {}", error.message()))?;
        let text = self.text()?;
        let Err(error) = Reader::new(size).labels(text.as_deref(), blank) else { return Ok(text) };
        let rule = "--goal must be blank-last, blank-first, spiral, sorted, picture or a board";
        let is_name = |text: &String| text.chars().all(|c| c.is_alphabetic() || "-_".contains(c));
        ensure!(!self.text.as_ref().is_some_and(is_name), rule);
        // The advice to give a goal would be no help here.
        let advice = match error.kind() {
            ReadErrorKind::Tiles | ReadErrorKind::Word | ReadErrorKind::NoBoard => String::new(),
            _ => advice::for_error(&error),
        };
        let file = self.goal_file.as_ref().map(|path| format!("--goal-file {}", path.display()));
        Err(anyhow!("{error}{advice}").context(file.unwrap_or(rule.to_owned())))
    }

    /// The puzzle that starts on the goal, in the size that `size` or else the goal gives.
    pub fn solved(&self, size: Option<Size>, default_side: usize) -> Result<Puzzle> {
        let text = self.checked(size, None)?.unwrap_or_else(|| Goal::default().to_string());
        Puzzle::read_solved(&text, size, Size::new(default_side, default_side)?).map_err(|error| {
            let is_partial = error.kind() == ReadErrorKind::Label;
            let advice = if is_partial { "; here a goal with ? is for ordinary tiles" } else { "" };
            anyhow!("--goal: {}{advice}", error.message())
        })
    }
}
