//! The goal that the flags give.

use std::fs::File;
use std::io::Read;

use anyhow::{Context, Result, anyhow, bail, ensure};
use npuzzle_solvers::{
    Puzzle, ReadErrorKind, ReadOptions, Reader, Size, advice_phrase, advise_on_goal,
};
use npuzzle_vision::{Hints, Kind};
use serde_json::Value;

use super::batch::flag;
use super::feed::decoded;
use crate::args::{GoalFlag, VariantFlags};
use crate::screenshot::{self, Content};
use crate::terminal::Terminal;

/// Room for the largest board in any style.
const MAX_FILE_BYTES: usize = 16 << 20;

impl GoalFlag {
    /// What `--goal` says, or its file holds.
    fn value(&self, size: Option<Size>, terminal: &Terminal) -> Result<Option<Value>> {
        let Some(path) = &self.goal_file else { return Ok(self.text.clone().map(Value::from)) };
        let (name, mut bytes) = (path.display(), Vec::new());
        let unreadable = || format!("cannot read {name}");
        let text = match File::open(path).and_then(Content::of).with_context(unreadable)? {
            Content::Text(text) => decoded(text),
            Content::Image(image) => {
                return in_image(image, size, &format!("{name}: "), terminal).map(Some);
            }
        };
        text.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes).with_context(unreadable)?;
        ensure!(bytes.len() <= MAX_FILE_BYTES, "{name} is over the limit of 16 MiB for a goal");
        Ok(Some(String::from_utf8_lossy(&bytes).into()))
    }

    /// The reader's options, once the goal, the blank and the wall are known to be such.
    pub fn options(
        &self,
        size: Option<Size>,
        blank: Option<String>,
        variant: &VariantFlags,
        terminal: &Terminal,
    ) -> Result<ReadOptions> {
        let mut options = ReadOptions::default();
        (options.size, options.blank) = (size, blank);
        Reader::with(&options).map_err(|error| anyhow!("--blank: {}", error.message()))?;
        options.wall = variant.wall.clone();
        Reader::with(&options).map_err(|error| anyhow!("--wall: {}", error.message()))?;
        (options.fixed, options.cost) = (variant.fixed.clone(), variant.cost.clone());
        options.goal = self.value(size, terminal)?;
        Reader::with(&options).map_err(|error| {
            let advice = advice_phrase(&advise_on_goal(&options), flag, " ");
            match &self.goal_file {
                Some(path) => anyhow!("{}: {error}{advice}", path.display()),
                None => anyhow!("--goal: {}{advice}", error.message()),
            }
        })?;
        Ok(options)
    }

    /// The puzzle that starts on the goal, in the size that `size` or else the goal gives.
    pub fn solved(
        &self,
        size: Option<Size>,
        default_side: usize,
        variant: &VariantFlags,
        terminal: &Terminal,
    ) -> Result<Puzzle> {
        let solved =
            Puzzle::read_solved(&self.options(size, None, variant, terminal)?, default_side);
        solved.map_err(|error| match error.kind() {
            ReadErrorKind::Variant => anyhow!("{}", error.message()),
            _ => anyhow!("--goal: {}", error.message()),
        })
    }
}

/// The goal that a screenshot of numbers shows. A picture needs none, as its pieces give their own.
fn in_image(
    source: impl Read,
    size: Option<Size>,
    name: &str,
    terminal: &Terminal,
) -> Result<Value> {
    let mut hints = Hints::default();
    hints.size = size;
    let image = screenshot::load(source).map_err(|error| anyhow!("{name}{error}"))?;
    let reading = npuzzle_vision::read(&image, &hints).ok().filter(|it| it.kind == Kind::Numbers);
    let Some(reading) = reading else {
        bail!(
            "{name}no board of numbers was found for the goal; if this is the whole picture, give \
             it with --finished"
        );
    };
    let board = reading.to_string();
    let board = board.lines().last().unwrap_or_default();
    ensure!(reading.sure, "{name}the goal is not sure; mend `{board}` and give it with --goal");
    terminal.note(&format!("{name}read the goal {board}"));
    Ok(board.into())
}
