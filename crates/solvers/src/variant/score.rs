//! How a beam ranks boards: the lower the score, the more promising. It need not be admissible.
//!
//! Distances alone lead a beam into traps, such as two tiles that are each one step from home, but
//! the wrong way round in a corridor. So the score also looks at each two *partners*, which are tiles
//! that end up side by side.

use super::maze::Maze;
use super::table::Table;
use crate::model::Stop;
use crate::runtime::Limits;

// The weights were tuned on a tenth of the DevQuiz boards, and the last on random 5x5s to 7x7s.
/// A tile that is one step from the far end counts this much.
const ONE_STEP: f64 = 20.0;
/// Each step that a tile has come from the beam's own end.
const STEP_MADE: f64 = -12.0;
/// Each step between two partners.
const STEP_APART: i32 = 8;
/// Each extra move that two partners need to get past each other.
const DETOUR: i32 = 24;
/// Each move that takes a tile farther from home, for each mean cost that it costs above the least.
/// Weighing all the terms by cost does worse: the beam then never gets round to the cheap tiles.
const DEAR_MOVE: f64 = 12.0;

/// What each slide adds to the score. A slide is named by `4 * cell + direction`, for the blank's
/// cell and the way that it goes.
pub(super) struct Score {
    area: usize,
    /// By tile, and then by slide.
    own: Vec<Vec<i32>>,
    /// By tile: each partner, with what is added by the slide and then by the partner's cell.
    pairs: Vec<Vec<(usize, Vec<i8>)>>,
}

impl Score {
    pub fn new(maze: &Maze, side: usize, limits: Limits) -> Result<Score, Stop> {
        let (area, end) = (maze.area(), 1 - side);
        let own = (0..area).map(|tile| own_changes(maze, side, tile)).collect();
        let mut pairs = vec![Vec::new(); area];
        let are_partners = |a, b: usize| maze.steps_to(end, a, maze.ends[end][b].into()) == 1;
        let all_pairs = maze.tiles().flat_map(|a| (1..a).map(move |b| [a, b]));
        for pair in all_pairs.filter(|&[a, b]| are_partners(a, b)) {
            let table = Table::new(maze, (&pair, &vec![1; area]), end, limits)?;
            for own in 0..2 {
                pairs[pair[own]].push((pair[1 - own], pair_changes(maze, end, &table, own)));
            }
        }
        Ok(Score { area, own, pairs })
    }

    #[inline]
    pub fn change(&self, places: &[u8], tile: usize, slide: usize) -> i32 {
        let row = slide * self.area;
        let pair = |(partner, by): &(usize, Vec<i8>)| by[row + usize::from(places[*partner])];
        self.own[tile][slide] + self.pairs[tile].iter().map(pair).map(i32::from).sum::<i32>()
    }
}

/// Each slide's name, and the cells that it takes a tile from and to.
fn slides(maze: &Maze) -> impl Iterator<Item = (usize, usize, usize)> {
    maze.exits.iter().enumerate().flat_map(|(to, exits)| {
        exits.iter().map(move |&(direction, from)| (4 * to + direction as usize, from, to))
    })
}

fn own_changes(maze: &Maze, side: usize, tile: usize) -> Vec<i32> {
    let costs = || maze.tiles().map(|tile| f64::from(maze.costs[tile]));
    let (least, mean) =
        (costs().fold(f64::MAX, f64::min), costs().sum::<f64>() / costs().len() as f64);
    let dear_move = DEAR_MOVE * (f64::from(maze.costs[tile]) - least) / mean;
    let left = |cell| f64::from(maze.steps_to(1 - side, tile, cell));
    // Far tiles count for more than their distance, so that none is left behind. Unlike `powf`,
    // square roots come out the same on every machine.
    let value = |cell| {
        let made = f64::from(maze.steps_to(side, tile, cell));
        (ONE_STEP * left(cell) * left(cell).sqrt().sqrt() + STEP_MADE * made) as i32
    };
    let mut changes = vec![0; 4 * maze.area()];
    for (slide, from, to) in slides(maze) {
        let waste = if left(to) > left(from) { dear_move as i32 } else { 0 };
        changes[slide] = value(to) - value(from) + waste;
    }
    changes
}

/// For one of the two tiles of a table.
fn pair_changes(maze: &Maze, end: usize, table: &Table, own: usize) -> Vec<i8> {
    let ((tile, stride), (_, its_stride)) = (table.strides[own], table.strides[1 - own]);
    let mut changes = vec![0; 4 * maze.area() * maze.area()];
    for (slide, from, to) in slides(maze) {
        for partner in (0..maze.area()).filter(|&cell| cell != from && cell != to) {
            let value = |cell: usize, blank: usize| {
                let together = table.entries[cell * stride + partner * its_stride + blank];
                let detour = together.wrapping_sub(maze.steps_to(end, tile, cell)).cast_signed();
                DETOUR * detour + STEP_APART * maze.distances[partner][cell] as i32
            };
            changes[slide * maze.area() + partner] = (value(to, from) - value(from, to)) as i8;
        }
    }
    changes
}
