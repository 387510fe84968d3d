//! The classroom's searches again, as a student would write them from the manual's conventions.
//! They share no code with the library.

use std::collections::{BTreeMap, HashMap, VecDeque};

use npuzzle_solvers::{Grid, Puzzle};

type Cells = Vec<u8>;

#[derive(Debug, Default, PartialEq)]
pub struct Counts {
    pub solution: String,
    pub expanded: u64,
    pub generated: u64,
    pub max_depth: usize,
    pub peak_frontier: u64,
}

pub struct Student {
    width: usize,
    start: Cells,
    goal: Cells,
    order: String,
    tests_early: bool,
    counts: Counts,
}

fn cells(grid: &Grid) -> Cells {
    grid.tiles().iter().map(|tile| tile.number() as u8).collect()
}

impl Student {
    pub fn new(puzzle: &Puzzle, order: &str, tests_early: bool) -> Student {
        Student {
            width: puzzle.size().width(),
            start: cells(puzzle.start()),
            goal: cells(puzzle.goal()),
            order: order.into(),
            tests_early,
            counts: Counts { peak_frontier: 1, ..Counts::default() },
        }
    }

    fn children(&self, board: &Cells, path: &str) -> Vec<(Cells, String)> {
        let (blank, width) = (board.iter().position(|&tile| tile == 0).unwrap(), self.width);
        let child = |letter| {
            let (to, undone) = match letter {
                'u' => (blank.checked_sub(width)?, 'd'),
                'd' => (Some(blank + width).filter(|&cell| cell < board.len())?, 'u'),
                'l' => ((blank % width > 0).then(|| blank - 1)?, 'r'),
                _ => (Some(blank + 1).filter(|cell| cell % width > 0)?, 'l'),
            };
            let mut next = board.clone();
            next.swap(blank, to);
            (!path.ends_with(undone)).then(|| (next, format!("{path}{letter}")))
        };
        self.order.chars().filter_map(child).collect()
    }

    fn manhattan(&self, board: &Cells) -> usize {
        let steps = |(cell, tile): (usize, &u8)| {
            let (home, width) = (self.goal.iter().position(|t| t == tile).unwrap(), self.width);
            (home % width).abs_diff(cell % width) + (home / width).abs_diff(cell / width)
        };
        board.iter().enumerate().filter(|&(_, &tile)| tile != 0).map(steps).sum()
    }

    fn note(&mut self, depth: usize, frontier: usize) {
        self.counts.max_depth = self.counts.max_depth.max(depth);
        self.counts.peak_frontier = self.counts.peak_frontier.max(frontier as u64);
    }

    /// Breadth-first search, or with a stack, depth-first.
    pub fn blind(mut self, is_stack: bool) -> Counts {
        let mut reached = HashMap::from([(self.start.clone(), ())]);
        let mut frontier = VecDeque::from([(self.start.clone(), String::new())]);
        loop {
            let (board, path) =
                if is_stack { frontier.pop_back() } else { frontier.pop_front() }.unwrap();
            if board == self.goal {
                return Counts { solution: path, ..self.counts };
            }
            self.counts.expanded += 1;
            let mut children = self.children(&board, &path);
            if is_stack {
                children.reverse();
            }
            for (child, path) in children {
                self.counts.generated += 1;
                if reached.insert(child.clone(), ()).is_none() {
                    self.note(path.len(), frontier.len() + 1);
                    if self.tests_early && child == self.goal {
                        return Counts { solution: path, ..self.counts };
                    }
                    frontier.push_back((child, path));
                }
            }
        }
    }

    /// Best-first search on f = a g + b h, with Manhattan distance for h unless b is 0.
    pub fn best_first(mut self, a: usize, b: usize) -> Counts {
        let mut reached = HashMap::from([(self.start.clone(), 0)]);
        let mut frontier = BTreeMap::from([((0, 0, 0), (self.start.clone(), String::new()))]);
        loop {
            let (_, (board, path)) = frontier.pop_first().unwrap();
            if reached[&board] < path.len() {
                continue;
            } else if board == self.goal {
                return Counts { solution: path, ..self.counts };
            }
            self.counts.expanded += 1;
            for (child, path) in self.children(&board, &path) {
                self.counts.generated += 1;
                if reached.get(&child).is_none_or(|&g| path.len() < g) {
                    reached.insert(child.clone(), path.len());
                    self.note(path.len(), frontier.len() + 1);
                    if self.tests_early && child == self.goal {
                        return Counts { solution: path, ..self.counts };
                    }
                    let h = b * self.manhattan(&child);
                    frontier.insert((a * path.len() + h, h, self.counts.generated), (child, path));
                }
            }
        }
    }

    /// Iterative deepening, or with Manhattan distance, IDA*.
    pub fn deepening(mut self, is_guided: bool) -> Counts {
        let start = self.start.clone();
        let mut bound = if is_guided { self.manhattan(&start) } else { 0 };
        while let Some(next) = self.descend(&start, "", bound, is_guided) {
            bound = next;
        }
        self.counts
    }

    /// The next bound, or `None` at the goal.
    fn descend(&mut self, board: &Cells, path: &str, bound: usize, guided: bool) -> Option<usize> {
        self.note(path.len(), path.len() + 1);
        let f = path.len() + if guided { self.manhattan(board) } else { 0 };
        if f > bound {
            return Some(f);
        } else if *board == self.goal {
            self.counts.solution = path.into();
            return None;
        } else if !guided && path.len() == bound {
            return Some(bound + 1);
        }
        self.counts.expanded += 1;
        let mut least = usize::MAX;
        for (child, path) in self.children(board, path) {
            self.counts.generated += 1;
            least = least.min(self.descend(&child, &path, bound, guided)?);
        }
        Some(least)
    }
}
