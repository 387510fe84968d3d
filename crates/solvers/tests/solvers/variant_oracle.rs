//! Walls, fixed tiles and costs by Dijkstra's method, sharing no code with the library.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use npuzzle_solvers::{Costs, Grid, Puzzle, ReadOptions};
use proptest::prelude::*;

/// Each cell's tile. The blank is 0.
pub type Cells = Vec<u8>;
pub const WALL: u8 = u8::MAX;
/// A game with more boards than this is not listed.
const MOST_BOARDS: usize = 30_000;

/// Rings, corridors, dead ends and separate rooms, which random walls seldom make.
const DRAWN: [&str; 9] = [
    ".../.#./...",
    "..../.##./....",
    "...#/.#../...#",
    "..#../...../##.##",
    "..##/..../##..",
    "..#/.../#..",
    "..#../..#..",
    "....../#.##.#",
    "...##/.#.../...#./##...",
];

#[derive(Clone, Debug)]
pub struct Game {
    pub width: usize,
    pub goal: Cells,
    pub fixed: Vec<u8>,
    /// By tile, unless every move counts one.
    pub costs: Option<Vec<u32>>,
}

impl Game {
    /// The tiles in order over the cells that are not `#`, and the blank on the one of an index.
    pub fn drawn(picture: &str, blank: usize) -> Game {
        let width = picture.find('/').unwrap();
        let blank = blank % picture.matches('.').count();
        let mut tiles = (1..=blank as u8).chain([0]).chain(blank as u8 + 1..);
        let cell = |c| if c == '#' { WALL } else { tiles.next().unwrap() };
        let goal = picture.chars().filter(|&c| c != '/').map(cell).collect();
        Game { width, goal, fixed: Vec::new(), costs: None }
    }

    /// Each legal move's letter and cost, and the board after it, in alphabetical order.
    pub fn moves(&self, board: &Cells) -> Vec<(char, usize, Cells)> {
        let (blank, width) = (board.iter().position(|&tile| tile == 0).unwrap(), self.width);
        let ways = [
            ('d', Some(blank + width).filter(|&to| to < board.len())),
            ('l', (blank % width > 0).then(|| blank - 1)),
            ('r', (blank % width + 1 < width).then_some(blank + 1)),
            ('u', blank.checked_sub(width)),
        ];
        let slide = |(letter, to): (char, Option<usize>)| {
            let to = to.filter(|&to| board[to] != WALL && !self.fixed.contains(&board[to]))?;
            let cost = self.costs.as_ref().map_or(1, |costs| costs[usize::from(board[to])]);
            let mut next = board.clone();
            next.swap(blank, to);
            Some((letter, cost as usize, next))
        };
        ways.into_iter().filter_map(slide).collect()
    }

    /// The least cost of every solvable board, unless there are too many.
    pub fn distances(&self) -> Option<HashMap<Cells, usize>> {
        let mut known = HashMap::new();
        let mut queue = BinaryHeap::from([Reverse((0, self.goal.clone()))]);
        while let Some(Reverse((distance, board))) = queue.pop() {
            if !known.contains_key(&board) && known.len() <= MOST_BOARDS {
                let moves = self.moves(&board).into_iter();
                queue.extend(moves.map(|(_, cost, next)| Reverse((distance + cost, next))));
                known.insert(board, distance);
            }
        }
        (known.len() <= MOST_BOARDS).then_some(known)
    }

    /// Every cheapest solution, in alphabetical order.
    pub fn solutions(&self, board: &Cells, distances: &HashMap<Cells, usize>) -> Vec<String> {
        let mut all = Vec::from_iter((*board == self.goal).then(String::new));
        for (letter, cost, next) in self.moves(board) {
            if distances[&next] + cost == distances[board] {
                all.extend(
                    self.solutions(&next, distances).iter().map(|it| format!("{letter}{it}")),
                );
            }
        }
        all
    }

    /// The board after some moves and what they cost, if they are legal.
    pub fn play(&self, board: &Cells, letters: &str) -> Option<(Cells, usize)> {
        letters.chars().try_fold((board.clone(), 0), |(board, spent), letter| {
            let (_, cost, next) = self.moves(&board).into_iter().find(|it| it.0 == letter)?;
            Some((next, spent + cost))
        })
    }

    /// A walk from the goal that turns back only where it must, with its letters.
    pub fn walk(&self, choices: &[usize]) -> (Cells, String) {
        let (mut board, mut before, mut letters) = (self.goal.clone(), Vec::new(), String::new());
        for choice in choices {
            let mut moves = self.moves(&board);
            if moves.len() > 1 {
                moves.retain(|it| it.2 != before);
            }
            let Some(at) = choice.checked_rem(moves.len()) else { break };
            letters.push(moves[at].0);
            before = std::mem::replace(&mut board, moves.swap_remove(at).2);
        }
        (board, letters)
    }

    /// The library's puzzle, as its reader makes it of text.
    pub fn puzzle(&self, board: &Cells) -> Puzzle {
        let text = |cells: &Cells| {
            let cell = |&tile: &u8| if tile == WALL { "#".to_owned() } else { tile.to_string() };
            let row = |row: &[u8]| Vec::from_iter(row.iter().map(cell)).join(" ");
            Vec::from_iter(cells.chunks(self.width).map(row)).join("/")
        };
        let mut options = ReadOptions::default();
        (options.goal, options.wall) = (Some(text(&self.goal).into()), Some("#".into()));
        options.fixed = self.fixed.iter().map(u8::to_string).collect();
        options.cost = self.costs.as_ref().map(|costs| {
            Costs::Listed(self.tiles().map(|it| (it.to_string(), costs[usize::from(it)])).collect())
        });
        Puzzle::from_value(&text(board).into(), &options).unwrap().0
    }

    pub fn tiles(&self) -> impl Iterator<Item = u8> {
        self.goal.iter().copied().filter(|&tile| tile != 0 && tile != WALL)
    }
}

/// One of the library's boards in the oracle's form.
pub fn cells(puzzle: &Puzzle, board: &Grid) -> Cells {
    let shown = npuzzle_solvers::Shown::board(puzzle, board).cells();
    let tile = |text: &str| if text == "_" { 0 } else { text.parse().unwrap_or(WALL) };
    shown.iter().map(|cell| tile(&cell.to_string())).collect()
}

/// A picture with about one wall in so many cells.
pub fn any_picture(sides: std::ops::RangeInclusive<usize>, in_: u32) -> BoxedStrategy<String> {
    let walls = prop::collection::vec(prop::bool::weighted(1.0 / f64::from(in_)), 64);
    let draw = |(width, height, walls): (usize, usize, Vec<bool>)| {
        let row = |row: &[bool]| row.iter().map(|&it| if it { '#' } else { '.' }).collect();
        Vec::<String>::from_iter(walls.chunks(width).take(height).map(row)).join("/")
    };
    let pictures = (sides.clone(), sides, walls).prop_map(draw);
    pictures.prop_filter("it has no tile", |it| it.matches('.').count() > 2).boxed()
}

/// Games on these pictures, some with a fixed tile, and most with costs that may be far apart.
pub fn any_game(pictures: impl Strategy<Value = String>) -> impl Strategy<Value = Game> {
    let cost = prop_oneof![8 => 1..10u32, 1 => Just(1000), 1 => Just(Costs::MAX)];
    let costs = prop::option::weighted(0.6, prop::collection::vec(cost, 64));
    (pictures, 0..64usize, prop::option::weighted(0.25, 0..64usize), costs).prop_map(
        |(picture, blank, fixed, costs)| {
            let game = Game::drawn(&picture, blank);
            let fixed = fixed.and_then(|at| game.tiles().nth(at % game.tiles().count()));
            Game { fixed: Vec::from_iter(fixed), costs, ..game }
        },
    )
}

/// A variant that is small enough to list, with its distances.
pub fn any_small_game() -> impl Strategy<Value = (Game, Distances)> {
    let drawn = prop::sample::select(&DRAWN[..]).prop_map(str::to_owned);
    any_game(prop_oneof![drawn, any_picture(2..=4, 3)]).prop_filter_map("too large", |game| {
        let distances = game.puzzle(&game.goal).is_variant().then(|| game.distances())??;
        Some((game, Distances(distances)))
    })
}

#[derive(Clone)]
pub struct Distances(pub HashMap<Cells, usize>);

impl std::fmt::Debug for Distances {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} boards", self.0.len())
    }
}
