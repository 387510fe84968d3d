//! Counts a puzzle's boards, and lists its solved ones where they are few.
//!
//! With two pairs of twins there are four ways to send them home, and two can be reached. Each is
//! an ordinary puzzle, which the ordinary engines solve far faster than the general one.

use npuzzle_core::{Cell, Grid, Puzzle, Tile};

/// Tiles that look alike: twins, or all those that the goal never names.
#[derive(Clone, Default)]
pub(super) struct Colour {
    /// Where they start, and the cells that want one of them.
    pub cells: Vec<Cell>,
    pub homes: Vec<Cell>,
}

/// The blank's colour, and then the others from the rarest.
pub(super) fn colours(puzzle: &Puzzle) -> Vec<Colour> {
    let size = puzzle.size();
    let mut colours = vec![Colour::default(); size.area() + 1];
    for cell in size.cells() {
        puzzle.wanted(cell).inspect(|class| colours[class.index()].homes.push(cell));
    }
    for (cell, &tile) in size.cells().zip(puzzle.start().tiles()) {
        let class = puzzle.class(tile).index();
        let is_named = tile == Tile::BLANK || !colours[class].homes.is_empty();
        colours[if is_named { class } else { size.area() }].cells.push(cell);
    }
    colours.retain(|colour| !colour.cells.is_empty());
    colours[1..].sort_by_key(|colour| (colour.cells.len(), colour.homes.first().copied()));
    colours
}

/// About how many boards look different.
pub(crate) fn count_boards(puzzle: &Puzzle) -> f64 {
    let places_in_colour = colours(puzzle).into_iter().flat_map(|colour| 1..=colour.cells.len());
    places_in_colour.zip(1..).map(|(nth, placed)| f64::from(placed) / nth as f64).product()
}

/// The ordinary puzzles that lead from the start to each solved board that it can reach. Gives
/// `None` if there are more than `most` solved boards, reachable or not.
pub(crate) fn solved_boards(puzzle: &Puzzle, most: usize) -> Option<Vec<Puzzle>> {
    let (size, goal) = (puzzle.size(), puzzle.goal());
    let mut twins = vec![0; size.area()];
    goal.tiles().iter().for_each(|&tile| twins[puzzle.class(tile).index()] += 1);
    // The cells that have a choice. The free ones go last, as they take whatever is left.
    let has_choice =
        |&cell: &Cell| puzzle.wanted(cell).is_none_or(|class| twins[class.index()] > 1);
    let mut cells: Vec<Cell> = size.cells().filter(has_choice).collect();
    cells.sort_by_key(|&cell| puzzle.wanted(cell).is_none());

    let mut ways: Vec<Vec<Tile>> = vec![Vec::new()];
    for &cell in &cells {
        let suits =
            |&tile: &Tile| puzzle.wanted(cell).is_none_or(|class| class == puzzle.class(tile));
        let tiles: Vec<Tile> = cells.iter().map(|&cell| goal.tile(cell)).filter(suits).collect();
        let longer = ways.iter().flat_map(|way| {
            tiles.iter().filter(|tile| !way.contains(tile)).map(|&tile| [way, &[tile][..]].concat())
        });
        ways = longer.take(most + 1).collect();
        if ways.len() > most {
            return None;
        }
    }
    let aimed = ways.iter().map(|way| aim(puzzle, cells.iter().copied().zip(way.iter().copied())));
    Some(aimed.filter(Puzzle::is_solvable).collect())
}

/// The ordinary puzzle whose goal is this one's, with some of its tiles rearranged.
pub(super) fn aim(puzzle: &Puzzle, changes: impl Iterator<Item = (Cell, Tile)>) -> Puzzle {
    let mut numbers: Vec<u16> = puzzle.goal().tiles().iter().map(|tile| tile.number()).collect();
    changes.for_each(|(cell, tile)| numbers[cell.index()] = tile.number());
    let goal = Grid::new(puzzle.size(), &numbers).expect("every tile has one cell");
    Puzzle::between(puzzle.start().clone(), goal).expect("the sizes are the same")
}
