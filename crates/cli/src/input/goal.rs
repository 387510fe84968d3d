//! The goal that the flags give.

use std::fs::File;
use std::io::Read;

use anyhow::{Context, Result, anyhow, ensure};
use npuzzle_solvers::{Goal, Size};

use super::{advice, decoded};
use crate::args::GoalFlag;

/// Room for the largest board in any style.
const MAX_FILE_BYTES: usize = 16 << 20;

impl GoalFlag {
    pub fn parse(&self, size: Option<Size>) -> Result<Option<Goal>> {
        let parse = |text: &str| {
            let goal = Goal::parse_sized(text, size);
            goal.map(Some).map_err(|error| anyhow!("{error}{}", advice::for_error(&error)))
        };
        if let Some(path) = &self.goal_file {
            let (name, mut bytes) = (path.display(), Vec::new());
            let read = |file| decoded(file).take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes);
            File::open(path).and_then(read).with_context(|| format!("cannot read {name}"))?;
            ensure!(bytes.len() <= MAX_FILE_BYTES, "{name} is over the limit of 16 MiB for a goal");
            return parse(&String::from_utf8_lossy(&bytes)).context(format!("--goal-file {name}"));
        }
        let Some(text) = &self.text else { return Ok(None) };
        let rule = "--goal must be blank-last, blank-first, spiral or a board";
        ensure!(text.contains(char::is_numeric) || text.parse::<Goal>().is_ok(), rule);
        parse(text).context(rule)
    }

    /// The goal, and the size that `size` or else the goal gives.
    pub fn with_size(&self, size: Option<Size>, default_side: usize) -> Result<(Goal, Size)> {
        let goal = self.parse(size)?.unwrap_or_default();
        let own = if let Goal::Custom(grid) = &goal { Some(grid.size()) } else { None };
        Ok((goal, size.or(own).unwrap_or(Size::new(default_side, default_side)?)))
    }
}
