//! The arguments of a call, the puzzle and the request that they describe, and the reply.

use std::time::Duration;

use npuzzle_solvers::{
    Costs, CostsError, Move, Named, Notation, Note, Puzzle, ReadOptions, Request,
};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use wasm_bindgen::{JsError, JsValue};

/// JSON, or an exception to throw.
pub type Reply = Result<String, JsValue>;

pub fn reply(report: impl Serialize) -> Reply {
    serde_json::to_string(&report).map_err(refusal)
}

/// A JavaScript `Error` with this message.
pub fn refusal(message: impl ToString) -> JsValue {
    JsError::new(&message.to_string()).into()
}

/// All that any function takes, so one object of options can be given to several.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct Call {
    pub board: Value,
    goal: Option<Value>,
    size: Option<String>,
    blank: Option<String>,
    wall: Option<Value>,
    fixed: Vec<Value>,
    cost: Option<Value>,
    metric: Option<String>,
    stages: Option<String>,
    notation: Option<String>,
    pub moves: String,
    optimal: bool,
    improve: Option<f64>,
    time_limit: Option<f64>,
    pub distance: Option<usize>,
    pub seed: u64,
    pub plan: Kept,
}

/// A plan as JavaScript keeps it.
#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Kept {
    pub board: Value,
    pub moves: String,
    pub done: usize,
    pub lower_bound: usize,
}

impl Call {
    pub fn parse(json: &str) -> Result<Call, JsValue> {
        // By way of a value, so that a message gives no column in text that the caller never saw.
        serde_json::from_str(json).and_then(serde_json::from_value).map_err(refusal)
    }

    pub fn puzzle(&self) -> Result<Puzzle, JsValue> {
        Ok(self.puzzle_and_notes()?.0)
    }

    /// Each note names its line, if the board has several.
    pub fn puzzle_and_notes(&self) -> Result<(Puzzle, Vec<Note>), JsValue> {
        let placed = |line: usize, message: &str| match self.board.as_str() {
            Some(text) if text.contains('\n') => format!("line {line}: {message}"),
            _ => message.to_owned(),
        };
        let (puzzle, mut notes) = Puzzle::from_value(&self.board, &self.options()?)
            .map_err(|error| refusal(placed(error.line(), error.message())))?;
        notes.iter_mut().for_each(|note| note.message = placed(note.line, &note.message));
        Ok((puzzle, notes))
    }

    /// A puzzle with the tiles and the goal to shuffle. Without a board it is the solved one.
    pub fn model(&self) -> Result<Puzzle, JsValue> {
        if !self.board.is_null() {
            return self.puzzle();
        }
        Puzzle::read_solved(&self.options()?, 3).map_err(|error| refusal(error.message()))
    }

    fn options(&self) -> Result<ReadOptions, JsValue> {
        let mut options = ReadOptions::default();
        options.size = self.size.as_deref().map(str::parse).transpose().map_err(refusal)?;
        (options.goal, options.blank) = (self.goal.clone(), self.blank.clone());
        options.wall = self.wall.as_ref().map(text);
        options.fixed = self.fixed.iter().map(text).collect();
        options.cost = self.cost.as_ref().map(costs).transpose().map_err(|_| {
            refusal(format!(
                "cost is \"tile\", or an object of whole numbers from 1 to {}",
                Costs::MAX
            ))
        })?;
        Ok(options)
    }

    pub fn request(&self) -> Result<Request, JsValue> {
        let mut request = Request::default();
        request.metric = named("metric", &self.metric)?;
        request.stages = self.stages.as_deref().map(|word| parsed("stages", word)).transpose()?;
        request.optimal = self.optimal;
        request.improve = duration("improve", self.improve)?;
        request.time_limit = duration("timeLimit", self.time_limit)?;
        Ok(request)
    }

    /// The request, which must suit the puzzle.
    pub fn request_for(&self, puzzle: &Puzzle) -> Result<Request, JsValue> {
        let request = self.request()?;
        request.takes(puzzle).map_err(refusal).map(|()| request)
    }

    pub fn notation(&self) -> Result<Notation, JsValue> {
        named("notation", &self.notation)
    }

    /// The call's moves, which are all legal.
    pub fn moves(&self, puzzle: &Puzzle) -> Result<Vec<Move>, JsValue> {
        let written = Notation::Blank.read_for(&self.moves, puzzle).map_err(refusal)?;
        let (moves, illegal) = written.play(puzzle, &mut puzzle.start().clone());
        illegal.map_or(Ok(moves), |illegal| Err(refusal(illegal)))
    }
}

/// A string or a number, as the reader takes it.
fn text(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

fn costs(value: &Value) -> Result<Costs, CostsError> {
    let Some(listed) = value.as_object() else { return text(value).parse() };
    let item = |(label, cost): (&String, _)| Ok((label.clone(), Costs::amount(&text(cost))?));
    listed.iter().map(item).collect::<Result<_, _>>().map(Costs::Listed)
}

/// The value that an option's word names, or else the default.
fn named<T: Named + Default>(option: &str, word: &Option<String>) -> Result<T, JsValue> {
    word.as_deref().map_or(Ok(T::default()), |word| parsed(option, word))
}

fn parsed<T: Named>(option: &str, word: &str) -> Result<T, JsValue> {
    word.parse().map_err(|error| refusal(format!("{option} {error}")))
}

fn duration(name: &str, milliseconds: Option<f64>) -> Result<Option<Duration>, JsValue> {
    let converted = milliseconds.map(|time| Duration::try_from_secs_f64(time / 1000.0));
    converted.transpose().map_err(|_| refusal(format!("{name} is in milliseconds, from 0 up")))
}
