//! Brings the tiles near their homes, on a board of any size.
//!
//! Carrying one tile costs three to five moves a step, since the blank must go round it each time.
//! But on a shuffled board about half of all moves help *some* tile. So the blank wanders along the
//! path that most lowers the sum of the tiles' squared distances from home.
//!
//! That path is found by a beam which stores no boards. Its nodes are paths that differ only in
//! their last few moves, and one board visits them all by making and unmaking moves. So the work
//! follows the number of moves, whatever the board's area.

use npuzzle_core::Move;

use super::board::{BySpot, SPOTS, Spot, WorkingBoard, by_spot, locate, step};
use super::repeats::{Repeats, rehash};
use super::terrain::{BARRED, Ground, Terrain, UNIT};
use crate::model::Stop;
use crate::runtime::Budget;

/// The longest that a move stays open to change. A path holds one more.
const MAX_HORIZON: usize = 30;

/// One run of the beam.
pub(super) struct Flow {
    pub width: usize,
    /// The moves that it would take later to bring one tile one step nearer home. The flow ends
    /// where it no longer does better than that.
    pub step_cost: usize,
    /// How many moves it goes on without gain before it ends.
    pub patience: usize,
    /// Whether pushes count, and not single moves.
    pub counts_pushes: bool,
}

#[derive(Clone, Copy, Default)]
struct FlowNode {
    /// The latest moves, two bits each, the last at the bottom.
    path: u64,
    /// The sum of its moves' costs, less that of the best node.
    score: i32,
    hash: u32,
    /// The Manhattan distance.
    distance: u32,
    /// The sum of the squared distances.
    squares: i32,
    blank: u16,
}

fn move_at(path: u64, age: usize) -> Move {
    Move::ALL[(path >> (2 * age)) as usize % 4]
}

/// How many steps the tile on `spot` wants to go against a move of the blank, and so with its own.
#[inline(always)]
fn wish(spot: Spot, home: Spot, direction: Move) -> i32 {
    let ((place, home), (right, down)) = ((locate(spot), locate(home)), direction.offset());
    right as i32 * (place.0 as i32 - home.0 as i32) + down as i32 * (place.1 as i32 - home.1 as i32)
}

/// What a step adds to a squared distance: (d - 1)² - d².
#[inline(always)]
fn cost(wish: i32) -> i32 {
    UNIT * (1 - 2 * wish)
}

fn squares(board: &WorkingBoard) -> i32 {
    let square =
        |spot| [Move::Down, Move::Right].map(|axis| wish(spot, board.home(spot), axis).pow(2));
    board.misplaced().flat_map(square).sum()
}

/// The one board, as it stands after some node's path. The blank's own cell holds nothing useful.
struct Cursor {
    homes: BySpot<u16>,
    blank: Spot,
    path: u64,
}

impl Cursor {
    #[inline(always)]
    fn home(&self, spot: Spot) -> Spot {
        self.homes[spot % SPOTS].into()
    }

    /// Takes moves back as far as the two paths agree, and then makes the other path's.
    #[inline(always)]
    fn go_to(&mut self, path: u64) {
        let differing = (self.path ^ path).checked_ilog2().map_or(0, |bit| bit / 2 + 1);
        let (mut back, mut on) = (!self.path, path.rotate_right(2 * differing));
        let (homes, mut blank) = (&mut *self.homes, self.blank);
        let mut slide = |direction: u64| {
            let next = step(blank, Move::ALL[direction as usize % 4]);
            (homes[blank % SPOTS], blank) = (homes[next % SPOTS], next);
        };
        for _ in 0..differing {
            slide(back);
            back >>= 2;
        }
        for _ in 0..differing {
            on = on.rotate_left(2);
            slide(on);
        }
        (self.blank, self.path) = (blank, path);
    }

    /// Goes on to a node of the next layer.
    fn descend_to(&mut self, path: u64) {
        self.go_to(self.path & (3 << 62) | path >> 2);
        let next = step(self.blank, move_at(path, 0));
        self.homes[self.blank] = self.homes[next];
        (self.blank, self.path) = (next, path);
    }
}

/// A layer of nodes in the order of their paths, and room for their children, four to a node.
struct Beam {
    cursor: Cursor,
    layer: Vec<FlowNode>,
    parents: Vec<FlowNode>,
    /// What each child is ranked by, and the home of the tile that its move slides.
    keys: Vec<i32>,
    tiles: Vec<u16>,
    chosen: Vec<u32>,
    repeats: Repeats,
    width: usize,
    horizon: usize,
}

impl Flow {
    /// Makes the moves after which the rest looks cheapest, which may be none.
    pub fn run(&self, board: &mut WorkingBoard, budget: &mut Budget) -> Result<(), Stop> {
        let root = FlowNode {
            distance: board.distance() as u32,
            blank: board.blank as u16,
            squares: squares(board),
            hash: 1,
            ..FlowNode::default()
        };
        let mut beam = Beam::new(board, root, self.width);
        let mut terrain = Terrain::new(&board.open, self.width);
        let rest = |node: &FlowNode| self.step_cost * node.distance as usize;
        // The moves that every node shares, and the best place to end: its cost, depth and node.
        let (mut settled, mut settled_blank) = (Vec::new(), board.blank);
        let (mut best, mut result) = ((rest(&root), 0, root), Ok(()));
        // On a mirrored or turned board no path gains much until the tiles have been stirred, which
        // may take a third of the solution. The squares fall all that time, though slowly. So it
        // also counts as gain when they fall by one a move.
        let (mut leader, mut milestone) = (root, (root.squares, 0));
        for depth in 0.. {
            if depth % 16 == 0 {
                result = budget.limits.check();
            }
            if result.is_err()
                || best.2.distance == 0
                || depth > best.1.max(milestone.1) + self.patience
            {
                break;
            }
            if terrain.is_due(depth) {
                let cursor = &beam.cursor;
                terrain.survey(leader.distance, |spot, direction| match spot == cursor.blank {
                    true => 0,
                    false => cost(wish(spot, cursor.home(spot), direction)),
                });
            }
            budget.work.expanded += beam.layer.len() as u64;
            budget.work.generated += 3 * beam.layer.len() as u64;
            let turn_cost = if self.counts_pushes { terrain.typical_cost() } else { 0 };
            beam.score_children(&terrain, (depth > 0).then_some(turn_cost));
            leader = beam.advance(&terrain);
            if depth >= beam.horizon {
                settled.push(move_at(leader.path, beam.horizon));
                settled_blank = step(settled_blank, move_at(leader.path, beam.horizon));
                terrain.visit(settled_blank);
            }
            if leader.squares < milestone.0 - self.patience as i32 {
                milestone = (leader.squares, depth);
            }
            if depth + 1 + rest(&leader) < best.0 {
                best = (depth + 1 + rest(&leader), depth + 1, leader);
            }
        }
        let (_, length, node) = best;
        let recent = length.min(beam.horizon);
        settled.truncate(length - recent);
        settled.extend((0..recent).rev().map(|age| move_at(node.path, age)));
        settled.into_iter().for_each(|direction| board.slide(direction));
        result
    }
}

impl Beam {
    fn new(board: &WorkingBoard, root: FlowNode, width: usize) -> Beam {
        let mut homes = by_spot(0);
        board.open.spots().for_each(|spot| homes[spot] = board.home(spot) as u16);
        Beam {
            cursor: Cursor { homes, blank: board.blank, path: 0 },
            layer: vec![root],
            parents: Vec::new(),
            keys: vec![0; 4 * width],
            tiles: vec![0; 4 * width],
            chosen: vec![0; 4 * width + 1],
            repeats: Repeats::new(width),
            width,
            horizon: (8 + width / 2).min(MAX_HORIZON),
        }
    }

    /// The start has no last move to turn from, and so no `turn_cost`.
    fn score_children(&mut self, terrain: &Terrain, turn_cost: Option<i32>) {
        let children =
            self.keys.as_chunks_mut::<4>().0.iter_mut().zip(self.tiles.as_chunks_mut::<4>().0);
        for (node, (keys, tiles)) in self.layer.iter().zip(children) {
            self.cursor.go_to(node.path);
            for direction in Move::ALL {
                let spot = step(self.cursor.blank, direction) % SPOTS;
                let home = self.cursor.home(spot);
                let Ground { toll, height } = terrain.at(spot);
                keys[direction as usize] =
                    node.score + cost(wish(spot, home, direction)) + toll + height;
                tiles[direction as usize] = home as u16;
            }
            if let Some(turn_cost) = turn_cost {
                keys[move_at(node.path, 0) as usize] -= turn_cost;
                keys[move_at(node.path, 0).opposite() as usize] = BARRED;
            }
        }
    }

    /// Makes the best children the new layer, and gives the very best.
    fn advance(&mut self, terrain: &Terrain) -> FlowNode {
        std::mem::swap(&mut self.layer, &mut self.parents);
        let keys = &self.keys[..4 * self.parents.len()];
        let least = keys.iter().copied().fold(BARRED, i32::min);
        let (limit, mut ties) = cutoff(keys, least, self.width);
        // Whether a child stays is unpredictable, so each is written, and the count decides.
        let (mut count, mut first) = (0, 0);
        for (link, &key) in keys.iter().enumerate() {
            let squeezes_in = (key == limit) & (ties > 0);
            self.chosen[count] = link as u32;
            count += usize::from((key < limit) | squeezes_in);
            ties -= usize::from(squeezes_in);
        }
        while keys[self.chosen[first] as usize] != least {
            first += 1;
        }
        let child = |link: u32| {
            let (link, direction) = (link as usize, Move::ALL[link as usize % 4]);
            let (parent, home) = (&self.parents[link / 4], usize::from(self.tiles[link]));
            let spot = step(parent.blank as usize, direction) % SPOTS;
            let wish = wish(spot, home, direction);
            FlowNode {
                path: parent.path << 2 | direction as u64,
                score: keys[link] - terrain.at(spot).height - least,
                hash: rehash(parent.hash, home, spot, parent.blank as usize),
                distance: parent.distance + 1 - 2 * u32::from(wish > 0),
                squares: parent.squares + cost(wish) / UNIT,
                blank: spot as u16,
            }
        };
        let leader = child(self.chosen[first]);
        self.layer.resize(count, leader);
        let mut kept = 0;
        for &link in &self.chosen[..count] {
            let node = child(link);
            let agrees = move_at(node.path ^ leader.path, self.horizon) == Move::ALL[0];
            self.layer[kept] = node;
            kept +=
                usize::from(agrees & self.repeats.is_new(node.hash) | (node.path == leader.path));
        }
        self.layer.truncate(kept);
        self.cursor.descend_to(self.layer[0].path);
        leader
    }
}

/// The key below which there are at most `wanted` keys, and how many fewer there are. It is found
/// by halving, since counting takes vector instructions and no branches.
fn cutoff(keys: &[i32], least: i32, wanted: usize) -> (i32, usize) {
    let (mut limit, mut below) = (least, 0);
    for stride in (0..12).rev().map(|power| 1 << power) {
        let count = keys.iter().map(|&key| u32::from(key < limit + stride)).sum::<u32>() as usize;
        (limit, below) = std::hint::select_unpredictable(
            count <= wanted,
            (limit + stride, count),
            (limit, below),
        );
    }
    (limit, wanted - below)
}
