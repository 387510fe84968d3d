//! What a game needs to show moves: where they lead, and which tiles each one slides.

use npuzzle_solvers::{Metric, Move, Puzzle, Slide};
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use crate::input::Call;
use crate::{Reply, output, refusal};

/// The board after some moves, and the pushes that can be made on it.
#[wasm_bindgen]
pub fn play(call: &str) -> Reply {
    let call = Call::parse(call)?;
    let puzzle = call.puzzle()?;
    let rest = puzzle.after(&call.moves(&puzzle)?).map_err(refusal)?;
    let (board, origins) = (rest.start(), puzzle.start().places());
    let mut legal = Vec::new();
    for direction in Move::ALL {
        let (mut pushed, mut slides) = (board.clone(), Vec::new());
        while let Some(slide) = pushed.slide(direction) {
            slides.push(slide);
            legal.push(push(&puzzle, direction, &slides));
        }
    }
    let is_home = |cell| puzzle.wanted(cell) == Some(puzzle.class(board.tile(cell)));
    let fields = json!({
        "board": output::board(&puzzle, board),
        "solved": puzzle.is_goal(board),
        "origins": board.tiles().iter().map(|tile| origins[tile.index()].index()).collect::<Value>(),
        "home": puzzle.size().cells().map(is_home).collect::<Value>(),
        "legal": legal,
    });
    Ok(fields.to_string())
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
    Ok(Metric::Multi.split(&moves).map(describe).collect::<Value>().to_string())
}

/// Moves in another notation.
#[wasm_bindgen]
pub fn write(call: &str) -> Reply {
    let call = Call::parse(call)?;
    let (puzzle, notation) = (call.puzzle()?, call.notation()?);
    notation.suits(&puzzle).map_err(refusal)?;
    Ok(json!(notation.write_for(&puzzle, &call.moves(&puzzle)?)).to_string())
}

fn push(puzzle: &Puzzle, direction: Move, slides: &[Slide]) -> Value {
    json!({
        "moves": direction.to_string().repeat(slides.len()),
        "direction": direction.opposite().name(),
        "cells": slides.iter().map(|slide| slide.from.index()).collect::<Value>(),
        "tiles": slides.iter().map(|slide| output::tile(puzzle, slide.tile)).collect::<Value>(),
    })
}
