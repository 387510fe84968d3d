//! Plain IDA* with Manhattan distance on a vector of numbers: slow, and too simple to be wrong.

use npuzzle_core::{Grid, Puzzle};

struct Plain {
    width: usize,
    cells: Vec<usize>,
    homes: Vec<usize>,
}

fn numbers(grid: &Grid) -> Vec<usize> {
    grid.tiles().iter().map(|tile| tile.index()).collect()
}

impl Plain {
    fn new(puzzle: &Puzzle) -> Plain {
        let goal = numbers(puzzle.goal());
        let homes = (0..goal.len()).map(|tile| goal.iter().position(|&t| t == tile).unwrap());
        Plain {
            width: puzzle.size().width(),
            cells: numbers(puzzle.start()),
            homes: homes.collect(),
        }
    }

    fn blank(&self) -> usize {
        self.cells.iter().position(|&tile| tile == 0).unwrap()
    }

    fn steps(&self, tile: usize, cell: usize) -> usize {
        let (home, width) = (self.homes[tile], self.width);
        if tile == 0 {
            0
        } else {
            (home % width).abs_diff(cell % width) + (home / width).abs_diff(cell / width)
        }
    }

    fn distance(&self) -> usize {
        self.cells.iter().enumerate().map(|(cell, &tile)| self.steps(tile, cell)).sum()
    }

    fn next(&self, blank: usize, letter: char) -> Option<usize> {
        match letter {
            'd' => Some(blank + self.width).filter(|&cell| cell < self.cells.len()),
            'l' => (!blank.is_multiple_of(self.width)).then(|| blank - 1),
            'r' => Some(blank + 1).filter(|cell| !cell.is_multiple_of(self.width)),
            _ => blank.checked_sub(self.width),
        }
    }

    fn search(
        &mut self,
        (blank, came_from): (usize, usize),
        (distance, left): (usize, usize),
        path: &mut String,
        found: &mut Vec<String>,
    ) {
        if distance == 0 {
            return found.push(path.clone());
        }
        for letter in "dlru".chars() {
            let Some(next) = self.next(blank, letter).filter(|&next| next != came_from) else {
                continue;
            };
            let tile = self.cells[next];
            let distance = distance + self.steps(tile, blank) - self.steps(tile, next);
            if distance < left {
                self.cells.swap(blank, next);
                path.push(letter);
                self.search((next, blank), (distance, left - 1), path, found);
                path.pop();
                self.cells.swap(blank, next);
            }
        }
    }
}

/// Every shortest solution of a solvable puzzle, in alphabetical order.
pub fn shortest_solutions(puzzle: &Puzzle) -> Vec<String> {
    let (mut plain, mut found) = (Plain::new(puzzle), Vec::new());
    let (distance, blank) = (plain.distance(), plain.blank());
    for bound in (distance..).step_by(2) {
        plain.search((blank, blank), (distance, bound), &mut String::new(), &mut found);
        if !found.is_empty() {
            break;
        }
    }
    found
}

pub fn solves(puzzle: &Puzzle, letters: &str) -> bool {
    let mut plain = Plain::new(puzzle);
    let end = letters.chars().try_fold(plain.blank(), |blank, letter| {
        plain.next(blank, letter).inspect(|&next| plain.cells.swap(blank, next))
    });
    end.is_some() && plain.distance() == 0
}
