//! The arguments of a call, and the puzzle and the request that they describe.

use std::time::Duration;

use npuzzle_solvers::{Goal, Metric, Move, Notation, Puzzle, Request, Size};
use serde::Deserialize;
use serde_json::Value;
use wasm_bindgen::JsValue;

use crate::refusal;

/// All that any function takes, so one object of options can be given to several.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct Call {
    board: Value,
    goal: Value,
    size: Option<String>,
    blank: Option<String>,
    metric: Option<String>,
    notation: Option<String>,
    moves: String,
    optimal: bool,
    improve: Option<f64>,
    time_limit: Option<f64>,
    pub distance: Option<usize>,
    pub seed: u64,
}

impl Call {
    pub fn parse(json: &str) -> Result<Call, JsValue> {
        // By way of a value, so that a message gives no column in text that the caller never saw.
        serde_json::from_str(json).and_then(serde_json::from_value).map_err(refusal)
    }

    pub fn puzzle(&self) -> Result<Puzzle, JsValue> {
        Ok(self.puzzle_and_notes()?.0)
    }

    pub fn puzzle_and_notes(&self) -> Result<(Puzzle, Vec<String>), JsValue> {
        self.read(&text(&self.board).ok_or_else(|| refusal("give a board"))?)
    }

    /// A puzzle with the tiles and the goal to shuffle. Without a board it is the solved one.
    pub fn model(&self) -> Result<Puzzle, JsValue> {
        if !self.board.is_null() {
            return self.puzzle();
        }
        let goal = text(&self.goal).unwrap_or(Goal::default().to_string());
        let usual = Size::new(3, 3).map_err(refusal)?;
        Puzzle::read_solved(&goal, self.size()?, usual).map_err(|error| refusal(error.message()))
    }

    fn read(&self, board: &str) -> Result<(Puzzle, Vec<String>), JsValue> {
        let placed = |line: usize, message: &str| match board.contains('\n') {
            true => format!("line {line}: {message}"),
            false => message.to_owned(),
        };
        let (puzzle, notes) =
            Puzzle::read(board, text(&self.goal).as_deref(), self.blank.as_deref(), self.size()?)
                .map_err(|error| refusal(placed(error.line(), error.message())))?;
        Ok((puzzle, notes.iter().map(|note| placed(note.line, &note.message)).collect()))
    }

    fn size(&self) -> Result<Option<Size>, JsValue> {
        self.size.as_deref().map(str::parse).transpose().map_err(refusal)
    }

    pub fn request(&self) -> Result<Request, JsValue> {
        let mut request = Request::default();
        request.metric = choose("metric", self.metric.as_deref(), Metric::ALL, Metric::name)?;
        request.optimal = self.optimal;
        request.improve = duration("improve", self.improve)?;
        request.time_limit = duration("timeLimit", self.time_limit)?;
        Ok(request)
    }

    pub fn notation(&self) -> Result<Notation, JsValue> {
        choose("notation", self.notation.as_deref(), Notation::ALL, Notation::name)
    }

    /// The call's moves, which are all legal.
    pub fn moves(&self, puzzle: &Puzzle) -> Result<Vec<Move>, JsValue> {
        let written = Notation::Blank.read_for(&self.moves, puzzle).map_err(refusal)?;
        let (moves, illegal) = written.resolve(puzzle.start());
        illegal.map_or(Ok(moves), |illegal| Err(refusal(illegal)))
    }
}

/// The value that an option's word names, or else the default.
fn choose<T: Copy + Default>(
    option: &str,
    word: Option<&str>,
    all: &[T],
    name: fn(T) -> &'static str,
) -> Result<T, JsValue> {
    let Some(word) = word else { return Ok(T::default()) };
    let names: Vec<_> = all.iter().map(|&value| name(value)).collect();
    let place = names.iter().position(|&known| known == word).map(|place| all[place]);
    place.ok_or_else(|| refusal(format!("{option} is one of {}", names.join(", "))))
}

/// The reader takes rows of labels as JSON.
fn text(board: &Value) -> Option<String> {
    match board {
        Value::Null => None,
        Value::String(text) => Some(text.clone()),
        rows => Some(rows.to_string()),
    }
}

fn duration(name: &str, milliseconds: Option<f64>) -> Result<Option<Duration>, JsValue> {
    let converted = milliseconds.map(|time| Duration::try_from_secs_f64(time / 1000.0));
    converted.transpose().map_err(|_| refusal(format!("{name} is in milliseconds, from 0 up")))
}
