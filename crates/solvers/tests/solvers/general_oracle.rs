//! Breadth-first search over boards of letters, in either metric. It shares no code with the
//! solvers.

use std::collections::{HashMap, VecDeque};

use npuzzle_core::{Label, Metric, Puzzle, Size};
use proptest::prelude::*;

/// A puzzle with a byte for each cell: `_` is the blank, and `?` a free cell.
#[derive(Clone, Debug)]
pub struct Letters {
    pub size: Size,
    pub board: String,
    pub goal: String,
}

impl Letters {
    pub fn new(size: &str, board: &str, goal: &str) -> Letters {
        let (board, goal) = (board.replace('/', ""), goal.replace('/', ""));
        Letters { size: size.parse().unwrap(), board, goal }
    }

    pub fn puzzle(&self) -> Puzzle {
        fn labels(text: &str) -> Vec<Label<'_>> {
            let label = |letter| match letter {
                "_" => Label::Blank,
                "?" => Label::Any,
                _ => Label::Tile(letter),
            };
            (0..text.len()).map(|at| label(&text[at..=at])).collect()
        }
        Puzzle::labelled(self.size, &labels(&self.board), &labels(&self.goal)).unwrap()
    }

    /// Each move from a board, as its letters, with the board that it leads to.
    pub fn moves(&self, board: &[u8], metric: Metric) -> Vec<(String, Vec<u8>)> {
        let (width, height) = (self.size.width() as isize, self.size.height() as isize);
        let blank = board.iter().position(|&letter| letter == b'_').unwrap() as isize;
        let mut moves = Vec::new();
        for (letter, right, down) in [("d", 0, 1), ("l", -1, 0), ("r", 1, 0), ("u", 0, -1)] {
            let (mut x, mut y, mut after) = (blank % width, blank / width, board.to_vec());
            for tiles in 1..if metric == Metric::Multi { usize::MAX } else { 2 } {
                if !(0..width).contains(&(x + right)) || !(0..height).contains(&(y + down)) {
                    break;
                }
                after.swap((y * width + x) as usize, ((y + down) * width + x + right) as usize);
                (x, y) = (x + right, y + down);
                moves.push((letter.repeat(tiles), after.clone()));
            }
        }
        moves
    }

    /// The shortest length and the number of solutions that have it, if there is any.
    pub fn shortest(&self, metric: Metric) -> Option<(usize, usize)> {
        let start = self.board.clone().into_bytes();
        let (mut seen, mut frontier) =
            (HashMap::from([(start.clone(), (0, 1))]), VecDeque::from([start]));
        let mut found: Option<(usize, usize)> = None;
        while let Some(board) = frontier.pop_front() {
            let (length, ways) = seen[&board];
            if found.is_some_and(|(shortest, _)| shortest < length) {
                break;
            }
            if self.goal.bytes().zip(&board).all(|(wants, &has)| wants == b'?' || wants == has) {
                found.get_or_insert((length, 0)).1 += ways;
            }
            for (_, after) in self.moves(&board, metric) {
                let known = seen.entry(after.clone()).or_insert_with(|| {
                    frontier.push_back(after);
                    (length + 1, 0)
                });
                known.1 += if known.0 == length + 1 { ways } else { 0 };
            }
        }
        found
    }
}

/// Puzzles of these sizes, with any twins and free cells, and at most so many different letters.
pub fn any_letters(sizes: &'static [&str], most_letters: u8) -> impl Strategy<Value = Letters> {
    (prop::sample::select(sizes), 1..=most_letters).prop_flat_map(|(size, letters)| {
        let size: Size = size.parse().unwrap();
        let tiles = (0..size.area() - 1).map(|tile| b'A' + (tile % usize::from(letters)) as u8);
        let tiles = Just(tiles.chain([b'_']).collect::<Vec<u8>>());
        let free = prop_oneof![Just(0), 0..=3usize, 0..size.area()];
        let goal = (tiles.clone().prop_shuffle(), free).prop_flat_map(|(mut goal, free)| {
            goal[..free].fill(b'?');
            Just(goal).prop_shuffle()
        });
        let text = |bytes| String::from_utf8(bytes).unwrap();
        (tiles.prop_shuffle(), goal).prop_map(move |(board, goal)| Letters {
            size,
            board: text(board),
            goal: text(goal),
        })
    })
}

/// Puzzles above 25 cells whose tiles are all `A` but for one of these sets of `rare` ones. The goal
/// may leave out any of the tiles, and the blank.
#[allow(dead_code, reason = "the unit tests share this file")]
pub fn any_sparse(rare: &'static [&str]) -> impl Strategy<Value = Letters> {
    let sizes = prop::sample::select(&["13x2", "2x14", "9x3", "4x7", "6x5", "6x6"][..]);
    (sizes, prop::sample::select(rare)).prop_flat_map(|(size, rare)| {
        let size: Size = size.parse().unwrap();
        let tiles = format!("_{rare:A<0$}", size.area() - 1).into_bytes();
        let free_rare = prop::collection::vec(prop::bool::weighted(0.3), 1 + rare.len());
        let free_common = prop_oneof![Just(size.area()), Just(0), 0..size.area()];
        let goal =
            (Just(tiles.clone()), free_rare, free_common).prop_flat_map(|(goal, rare, common)| {
                let is_free = rare.into_iter().chain((0..).map(|nth| nth < common));
                let cells = goal.into_iter().zip(is_free);
                Just(
                    cells
                        .map(|(tile, is_free)| if is_free { b'?' } else { tile })
                        .collect::<Vec<_>>(),
                )
            });
        let text = |bytes| String::from_utf8(bytes).unwrap();
        (Just(tiles).prop_shuffle(), goal.prop_shuffle()).prop_map(move |(board, goal)| Letters {
            size,
            board: text(board),
            goal: text(goal),
        })
    })
}

pub fn any_metric() -> impl Strategy<Value = Metric> {
    prop::sample::select(&[Metric::Single, Metric::Multi][..])
}

/// The published numbers of boards at each distance in pushes, by size.
pub fn push_distributions() -> impl Iterator<Item = (Size, Vec<usize>)> {
    let lines = include_str!("../data/distributions-pushes.txt").lines();
    lines.filter(|line| !line.starts_with('#')).map(|line| {
        let (size, counts) = line.split_once(' ').unwrap();
        (size.parse().unwrap(), counts.split(' ').map(|count| count.parse().unwrap()).collect())
    })
}
