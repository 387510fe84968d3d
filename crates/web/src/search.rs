//! The calls that search. They share one solver, and so its tables.

use std::sync::atomic::Ordering;
use std::sync::{Arc, LazyLock, OnceLock};
use std::time::Duration;

use js_sys::Function;
use npuzzle_solvers::report::{AnswerReport, HintReport, PuzzleReport};
use npuzzle_solvers::{Event, Move, Notation, Options, Solver};
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use crate::call::{Call, Reply, refusal, reply};

/// A module's memory never shrinks, and a phone may close a page that takes much over 300 MB.
const MEMORY_LIMIT: u64 = 200_000_000;

static SOLVER: LazyLock<Solver> = LazyLock::new(|| {
    let mut options = Options::default();
    options.memory_limit = Some(MEMORY_LIMIT);
    Solver::new(options)
});

/// Solves a board. `listener` gets JSON as the work goes on; if it throws, so does this.
#[wasm_bindgen]
pub fn solve(call: &str, listener: Option<Function>) -> Reply {
    let call = Call::parse(call)?;
    let puzzle = call.puzzle()?;
    let request = call.request_for(&puzzle)?;
    let mut solver = SOLVER.with(request.clone()).map_err(refusal)?;
    let thrown = Arc::new(OnceLock::new());
    if let Some(listener) = listener {
        let (thrown, cancel) = (thrown.clone(), request.cancel.clone());
        solver = solver.on_event(move |event| {
            let Some(news) = news(event).filter(|_| thrown.get().is_none()) else { return };
            if let Err(exception) = listener.call1(&JsValue::NULL, &news.to_string().into()) {
                thrown.get_or_init(|| exception);
                cancel.store(true, Ordering::Relaxed);
            }
        });
        // A worker can be stopped only by ending it, so its listener must have a solution by
        // then. An exact search finds none until its end, but one with no time finds some at once.
        let mut hurried = request;
        hurried.time_limit = Some(Duration::ZERO);
        solver.with(hurried).map_err(refusal)?.solve(&puzzle);
    }
    let answer = AnswerReport::new(&puzzle, &solver.solve(&puzzle), Notation::Blank, false);
    thrown.get().cloned().map_or_else(|| reply(answer), Err)
}

fn news(event: Event) -> Option<Value> {
    match event {
        Event::Searching { lower_bound, length, moves, .. } => {
            let moves = moves.map(Move::letters);
            Some(json!({ "lowerBound": lower_bound, "length": length, "moves": moves }))
        }
        Event::Building { percent, .. } => Some(json!({ "building": percent })),
        _ => None,
    }
}

/// The shortest length after each legal move.
#[wasm_bindgen]
pub fn hint(call: &str) -> Reply {
    let call = Call::parse(call)?;
    let puzzle = call.puzzle()?;
    let solver = SOLVER.with(call.request_for(&puzzle)?).map_err(refusal)?;
    reply(HintReport::new(&puzzle, &solver.hint(&puzzle), Notation::Blank))
}

/// A fair shuffle, or a board at a distance from the goal.
#[wasm_bindgen]
pub fn scramble(call: &str) -> Reply {
    let call = Call::parse(call)?;
    let (model, solver) = (call.model()?, SOLVER.with(call.request()?).map_err(refusal)?);
    let mut uniform = true;
    let dealt = match call.distance {
        None => solver.shuffles_like(&model, 1, false, call.seed).map(|mut boards| boards.next()),
        Some(moves) => {
            solver.scramble_at(moves, model.size(), &model, call.seed).map(|mut boards| {
                let board = boards.next();
                uniform = boards.is_uniform();
                board
            })
        }
    };
    let dealt = dealt.and_then(Option::transpose).map_err(refusal)?;
    let puzzle = dealt.ok_or_else(|| refusal("no such board was found"))?;
    reply(PuzzleReport::new(&puzzle, None, json!({ "uniform": uniform })))
}
