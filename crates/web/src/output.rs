//! The library's results as JSON.

use npuzzle_solvers::{Answer, Cell, Grid, Hint, Label, Move, Puzzle, Tile};
use serde_json::{Value, json};

/// As in the command's JSON: numbers on an ordinary board, and otherwise text, with null for the
/// blank.
pub fn tile(puzzle: &Puzzle, tile: Tile) -> Value {
    puzzle.labels().map_or_else(|| tile.number().into(), |labels| label(labels.of_tile(tile)))
}

fn label(label: Label) -> Value {
    if label == Label::Blank { Value::Null } else { label.to_string().into() }
}

fn rows(puzzle: &Puzzle, on: impl Fn(Cell) -> Value) -> Value {
    let cells: Vec<Value> = puzzle.size().cells().map(on).collect();
    cells.chunks(puzzle.size().width()).collect()
}

pub fn board(puzzle: &Puzzle, board: &Grid) -> Value {
    rows(puzzle, |cell| tile(puzzle, board.tile(cell)))
}

pub fn puzzle(puzzle: &Puzzle) -> Value {
    let goal = match puzzle.labels() {
        Some(labels) => rows(puzzle, |cell| label(labels.of_goal(cell))),
        None => board(puzzle, puzzle.goal()),
    };
    json!({ "board": board(puzzle, puzzle.start()), "goal": goal })
}

pub fn letters(moves: &[Move]) -> String {
    moves.iter().map(|direction| direction.letter()).collect()
}

pub fn check(puzzle: &Puzzle) -> Value {
    let (check, places) = (puzzle.check(), puzzle.start().places());
    let swap = check.mend.map(<[Tile; 2]>::from);
    json!({
        "solvable": check.solvable,
        "reason": check.to_string(),
        "swap": swap.map(|pair| pair.map(|one| tile(puzzle, one))),
        "swapCells": swap.map(|pair| pair.map(|one| places[one.index()].index())),
        "reaches": check.reaches.iter().map(ToString::to_string).collect::<Value>(),
    })
}

pub fn answer(answer: &Answer) -> Value {
    json!({
        "status": answer.status.name(),
        "length": answer.length(),
        "lowerBound": answer.lower_bound_if_solvable(),
        "moves": answer.moves.as_deref().map(letters),
        "stopped": answer.stopped.map(|stop| stop.to_string()),
    })
}

pub fn hint(hint: &Hint) -> Value {
    let mut fields = answer(&hint.answer);
    fields["best"] = hint.best().map(|choice| letters(&choice.moves())).collect();
    fields["after"] = hint.choices.iter().map(|c| (letters(&c.moves()), c.length)).collect();
    fields
}
