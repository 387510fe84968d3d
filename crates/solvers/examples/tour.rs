//! Parse, check, scramble and solve: `cargo run --example tour`.

use npuzzle_solvers::{Goal, Notation, Puzzle, Scrambler, solve};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let pasted = Puzzle::new("1 2 3/4 5 6/8 7 x".parse()?, &Goal::BlankLast)?;
    println!("{} is {}", pasted.start(), pasted.check());

    for puzzle in Scrambler::new("4x4".parse()?, &Goal::BlankLast, 7)?.take(3) {
        let moves = solve(&puzzle).moves.ok_or("a shuffle is always solvable")?;
        let tiles = Notation::Numbers.write(puzzle.start(), &moves);
        println!("{} takes {} moves: {tiles}", puzzle.start(), moves.len());
    }
    Ok(())
}
