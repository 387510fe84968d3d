//! A puzzle from an image, and the words in which the command and the Python package speak of it.

mod file;
mod words;

use npuzzle_solvers::{Puzzle, ReadOptions, Shown};
use npuzzle_vision::{Hints, Reading, RgbImage};
use serde::Serialize;
use serde_json::{Value, json};

pub use file::{Content, is_image, is_image_file, load};
pub use words::Spelling;

/// What was read from an image. It serialises as a line of `npuzzle read --format json`.
#[derive(Serialize)]
pub struct Screenshot {
    /// The board as the image shows it.
    #[serde(flatten)]
    pub reading: Reading,
    /// The goal in the same plain numbers as the reading's board, unless the user gave another.
    goal: Value,
    /// The puzzle to solve, in which pieces that look alike are twins.
    #[serde(skip)]
    pub puzzle: Puzzle,
    /// If the reading is not sure, a sentence that says what to check and which hints may help.
    #[serde(skip)]
    pub doubt: Option<String>,
}

impl Screenshot {
    /// Reads the board in an image, and gives it the goal of the options if they have one.
    pub fn read(
        image: &RgbImage,
        hints: &Hints,
        options: &ReadOptions,
        spell: Spelling,
    ) -> Result<Screenshot, String> {
        let reading = npuzzle_vision::read(image, hints)
            .map_err(|error| words::failure(&error, hints, spell))?;
        let puzzle = reading.puzzle(options).map_err(|error| {
            format!("the goal does not suit the board in the image: {}", error.message())
        })?;
        let has_own_goal = reading.puzzle(&ReadOptions::default()).is_ok_and(|own| own == puzzle);
        let goal = if has_own_goal { json!(reading.goal()) } else { json!(Shown::goal(&puzzle)) };
        let doubt = (!reading.sure).then(|| words::doubt(&reading, hints, spell));
        Ok(Screenshot { reading, goal, puzzle, doubt })
    }

    /// What kind of board was found, and where. The reading's text is meant to follow it.
    pub fn summary(&self) -> String {
        words::summary(&self.reading)
    }
}
