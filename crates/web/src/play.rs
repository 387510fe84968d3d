//! The calls that take no search: what a game needs to read a board and to show moves on it.

use npuzzle_solvers::report::{CheckReport, PuzzleReport, StageInHand, StageReport};
use npuzzle_solvers::{Metric, Move, Notation, Note, Plan, Puzzle, Request, Shown, Slide, Stages};
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use crate::call::{Call, Kept, Reply, refusal, reply};

/// A board and its goal as rows of labels, and what the reader had to say about them.
#[wasm_bindgen]
pub fn read(call: &str) -> Reply {
    let (puzzle, notes) = Call::parse(call)?.puzzle_and_notes()?;
    let overridden = notes.iter().any(Note::is_about_overridden_goal);
    let notes = Vec::from_iter(notes.into_iter().map(|note| note.message));
    reply(PuzzleReport::new(&puzzle, None, json!({ "notes": notes, "overridden": overridden })))
}

/// Whether a board can be solved, why, and what would mend it.
#[wasm_bindgen]
pub fn check(call: &str) -> Reply {
    reply(CheckReport::from(&Call::parse(call)?.puzzle()?))
}

/// The board after some moves, and the pushes that can be made on it.
#[wasm_bindgen]
pub fn play(call: &str) -> Reply {
    let call = Call::parse(call)?;
    let puzzle = call.puzzle()?;
    let moves = call.moves(&puzzle)?;
    let rest = puzzle.after(&moves).map_err(refusal)?;
    let (board, origins) = (rest.start(), puzzle.start().places());
    let mut legal = Vec::new();
    for direction in Move::ALL {
        let (mut pushed, mut slides) = (board.clone(), Vec::new());
        while let Some(slide) = puzzle.slide(&mut pushed, direction) {
            slides.push(slide);
            legal.push(push(&puzzle, direction, &slides));
        }
    }
    let Request { stages, metric, .. } = call.request_for(&puzzle)?;
    let is_home = |cell| puzzle.belongs_on(board.tile(cell), cell);
    reply(json!({
        "board": Shown::from(&rest),
        "solved": puzzle.is_goal(board),
        "length": puzzle.length(&moves, metric),
        "origins": board.tiles().iter().map(|tile| origins[tile.index()].index()).collect::<Value>(),
        "home": puzzle.size().cells().map(is_home).collect::<Value>(),
        "legal": legal,
        "stage": stages.and_then(|stages| StageInHand::of(&rest, stages)),
    }))
}

/// Moves, grouped into pushes.
#[wasm_bindgen]
pub fn pushes(call: &str) -> Reply {
    let call = Call::parse(call)?;
    let puzzle = call.puzzle()?;
    let (moves, mut board) = (call.moves(&puzzle)?, puzzle.start().clone());
    let describe = |run: &[Move]| {
        let slides: Vec<Slide> = run.iter().filter_map(|&one| board.slide(one)).collect();
        push(&puzzle, run[0], &slides)
    };
    reply(Value::from_iter(Metric::Multi.split(&moves).map(describe)))
}

/// A solution, cut where each stage is finished for good.
#[wasm_bindgen]
pub fn stages(call: &str) -> Reply {
    let call = Call::parse(call)?;
    let puzzle = call.puzzle()?;
    let (moves, Request { stages, metric, .. }) =
        (call.moves(&puzzle)?, call.request_for(&puzzle)?);
    if !puzzle.is_solved_by(&moves) {
        return Err(refusal("the moves do not solve the board"));
    }
    let (list, mut board) = (stages.unwrap_or(Stages::Rows).of(&puzzle), puzzle.start().clone());
    let parts = list.stages().iter().zip(list.cut(&puzzle, &moves, metric));
    let report =
        |(stage, part)| StageReport::new(&puzzle, stage, &mut board, part, metric, Notation::Blank);
    reply(Vec::from_iter(parts.map(report)))
}

/// What is left of a plan from a board, or null if the board is not on it.
#[wasm_bindgen]
pub fn follow(call: &str) -> Reply {
    let mut call = Call::parse(call)?;
    let puzzle = call.puzzle()?;
    let metric = call.request_for(&puzzle)?.metric;
    let Kept { board, moves, done, lower_bound } = std::mem::take(&mut call.plan);
    (call.board, call.moves) = (board, moves);
    // A game may have saved the plan for another puzzle, so its moves are replayed first.
    let place = call.puzzle().ok().and_then(|start| {
        let moves = call.moves(&start).ok().filter(|moves| start.is_solved_by(moves))?;
        let mut plan = Plan::new(&start, moves.clone(), done).ok()?;
        let rest = plan.follow(&puzzle).then_some(plan.rest())?;
        let done = moves.len() - rest.len();
        Some(json!({
            "done": done,
            "moves": Move::letters(rest),
            "next": Move::letters(metric.split(rest).next().unwrap_or_default()),
            "length": puzzle.length(rest, metric),
            "lower_bound": lower_bound.saturating_sub(start.length(&moves[..done], metric)),
        }))
    });
    reply(place)
}

/// Moves in another notation.
#[wasm_bindgen]
pub fn write(call: &str) -> Reply {
    let call = Call::parse(call)?;
    let (puzzle, notation) = (call.puzzle()?, call.notation()?);
    notation.suits(&puzzle).map_err(refusal)?;
    reply(notation.write(&puzzle, &call.moves(&puzzle)?))
}

fn push(puzzle: &Puzzle, direction: Move, slides: &[Slide]) -> Value {
    json!({
        "moves": direction.to_string().repeat(slides.len()),
        "direction": direction.opposite().name(),
        "cells": slides.iter().map(|slide| slide.from.index()).collect::<Value>(),
        "tiles": slides.iter().map(|slide| Shown::from(puzzle).tile(slide.tile)).collect::<Vec<_>>(),
    })
}
