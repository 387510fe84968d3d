//! A beam search from each end of a maze: breadth-first search that keeps only the best boards of
//! each layer. Any board that both have kept joins their paths into a solution.

use std::sync::OnceLock;

use npuzzle_core::Move;

use super::map::Map;
use super::maze::{BLANK, Maze, tile_on};
use super::score::Score;
use crate::model::Stop;
use crate::runtime::{Budget, Reservation, Work};

/// A beam gives up after this many layers for each cell in which it has come no nearer.
const PATIENCE: usize = 4;
/// A board's share of the trail and of the map, which both double as they grow.
pub(super) const BYTES_PER_BOARD: usize = 96;
/// Memory is reserved for this many boards at a time, but for the first, so that the narrowest beam
/// runs under any limit.
const BATCH: usize = 1 << 14;
/// A board's slot in the map is fetched this many boards before it is needed.
const LOOK_AHEAD: usize = 16;
const NO_STEP: u32 = u32::MAX;

pub(super) enum Outcome {
    Solved(Vec<Move>),
    /// These moves lead to the nearest that the beam came to the goal.
    Stuck(Vec<Move>),
}

pub(super) struct Beams {
    pub maze: Maze,
    /// By side, once it has been needed.
    scores: [OnceLock<Score>; 2],
}

impl Beams {
    pub fn new(maze: Maze) -> Beams {
        Beams { maze, scores: Default::default() }
    }

    /// Looks for a solution that costs less than `to_beat`, with `width` boards to a layer.
    pub fn search(&self, width: usize, to_beat: u64, budget: &mut Budget) -> Result<Outcome, Stop> {
        let (maze, limits, trails) =
            (&self.maze, budget.limits, [OnceLock::new(), OnceLock::new()]);
        limits.threads().each(0..2, |side| {
            let score = match self.scores[side].get() {
                Some(score) => score,
                None => {
                    Score::new(maze, side, limits).map(|it| self.scores[side].get_or_init(|| it))?
                }
            };
            let trail = Trail::of((maze, side, score), width, to_beat, Budget::new(limits))?;
            trails[side].get_or_init(|| trail);
            Ok(())
        })?;
        let [forward, backward] = trails.map(|trail| trail.into_inner().expect("both have run"));
        for work in [forward.work, backward.work] {
            budget.work.add(work);
            budget.work.is_memory_limited |= work.is_memory_limited;
        }

        let meeting = |(hash, here): (u64, u32)| {
            let there = Some(backward.newest.get(&hash)).filter(|&step| step != NO_STEP)?;
            let cost = forward.steps[here as usize].cost + backward.steps[there as usize].cost;
            (cost < to_beat).then_some((cost, here, there))
        };
        let mut meetings = Vec::from_iter(forward.newest.entries().filter_map(meeting));
        meetings.sort_unstable();
        let joined =
            |(_, here, there)| [forward.moves(here), Move::undone(&backward.moves(there))].concat();
        // Two boards may have one hash.
        let solves = |moves: &Vec<Move>| maze.after(maze.ends[0], moves) == Some(maze.ends[1]);
        let solution = meetings.into_iter().map(joined).find(solves);
        Ok(solution.map_or_else(|| Outcome::Stuck(forward.moves(forward.nearest)), Outcome::Solved))
    }
}

/// How a beam came to a board.
struct Step {
    parent: u32,
    last: Option<Move>,
    cost: u64,
}

/// All the boards that a beam has kept.
struct Trail {
    steps: Vec<Step>,
    /// By a board's hash: the cheapest step that leads to it.
    newest: Map<u64, u32>,
    /// The step that leads nearest to the far end.
    nearest: u32,
    work: Work,
    memory: Vec<Reservation>,
}

#[derive(Clone, Copy, Default)]
struct Node {
    /// In a layer, its own step in the trail. In a child, its parent's place in the layer.
    link: u32,
    last: Option<Move>,
    hash: u64,
    score: i32,
    cost: u64,
    /// Each tile's cost times its distance from the far end. No way there costs less.
    estimate: u64,
}

#[derive(Default)]
struct Layer {
    nodes: Vec<Node>,
    /// For each node, each tile's cell and then each cell's tile.
    boards: Vec<u8>,
}

impl Trail {
    fn of(
        (maze, side, score): (&Maze, usize, &Score),
        width: usize,
        mut to_beat: u64,
        mut budget: Budget,
    ) -> Result<Trail, Stop> {
        let area = maze.area();
        let term = |tile, cell| u64::from(maze.costs[tile] * maze.steps_to(1 - side, tile, cell));
        let (mut root, start) = (Node::default(), &maze.ends[side]);
        for tile in maze.tiles() {
            root.hash ^= key(tile, start[tile].into());
            root.estimate += term(tile, start[tile].into());
        }
        let tiles = (0..area).map(|cell| tile_on(start, cell) as u8);
        let boards = start[..area].iter().copied().chain(tiles).collect();
        let (mut layer, mut next) = (Layer { nodes: vec![root], boards }, Layer::default());
        let (steps, work, memory) = Default::default();
        let mut trail = Trail { steps, newest: Map::new(NO_STEP), nearest: 0, work, memory };
        trail.keep(&root, 0);
        let (mut children, mut ranking) = (Vec::new(), Vec::new());
        let (mut least_estimate, mut layers_in_vain) = (root.estimate, 0);

        while !layer.nodes.is_empty() && layers_in_vain < PATIENCE * area {
            children.clear();
            for ((node, board), link) in
                layer.nodes.iter().zip(layer.boards.chunks(2 * area)).zip(0..)
            {
                let to = usize::from(board[BLANK]);
                for &(direction, from) in &maze.exits[to] {
                    let tile = usize::from(board[area + from]);
                    let cost = node.cost + u64::from(maze.costs[tile]);
                    let estimate = node.estimate + term(tile, to) - term(tile, from);
                    if node.last != Some(direction.opposite()) && cost + estimate < to_beat {
                        let score =
                            node.score + score.change(board, tile, 4 * to + direction as usize);
                        let hash = node.hash ^ key(tile, from) ^ key(tile, to);
                        children.push(Node {
                            link,
                            last: Some(direction),
                            hash,
                            score,
                            cost,
                            estimate,
                        });
                    }
                }
            }
            budget.count(layer.nodes.len(), children.len())?;

            ranking.clear();
            ranking.extend(children.iter().zip(0..).map(|(it, at)| i64::from(it.score) << 32 | at));
            ranking.sort_unstable();
            // While a beam has room for every board it is a breadth-first search, and cannot be lost.
            layers_in_vain += usize::from(children.len() > width);
            next.nodes.clear();
            next.boards.clear();
            let ranked = |at: usize| ranking.get(at).map(|&rank| &children[rank as u32 as usize]);
            for (at, child) in (0..).map_while(ranked).enumerate() {
                ranked(at + LOOK_AHEAD).inspect(|later| trail.newest.prefetch(&later.hash));
                let parent = child.link as usize;
                let Some(link) = trail.keep(child, layer.nodes[parent].link) else { continue };
                next.push(
                    Node { link, ..*child },
                    &layer.boards[parent * 2 * area..][..2 * area],
                    maze,
                );
                if child.estimate < least_estimate {
                    (least_estimate, layers_in_vain, trail.nearest) = (child.estimate, 0, link);
                }
                if child.estimate == 0 {
                    to_beat = to_beat.min(child.cost);
                }
                if next.nodes.len() == width {
                    break;
                }
            }
            std::mem::swap(&mut layer, &mut next);
            if trail.reserve(&budget).is_err() {
                budget.work.is_memory_limited = true;
                break;
            }
        }
        budget.store(trail.steps.len());
        Ok(Trail { work: budget.work, ..trail })
    }

    /// Adds a step for a node, unless its board has been reached as cheaply before.
    #[inline]
    fn keep(&mut self, node: &Node, parent: u32) -> Option<u32> {
        let own = self.steps.len() as u32;
        let newest = self.newest.entry(node.hash);
        if *newest != NO_STEP && self.steps[*newest as usize].cost <= node.cost {
            return None;
        }
        *newest = own;
        self.steps.push(Step { parent, last: node.last, cost: node.cost });
        Some(own)
    }

    fn reserve(&mut self, budget: &Budget) -> Result<(), Stop> {
        while (self.memory.len() + 1) * BATCH < self.steps.len() {
            self.memory.push(budget.limits.reserve(BATCH * BYTES_PER_BOARD)?);
        }
        Ok(())
    }

    fn moves(&self, step: u32) -> Vec<Move> {
        let parent = |step: &&Step| Some(&self.steps[step.parent as usize]);
        let back = std::iter::successors(Some(&self.steps[step as usize]), parent);
        let mut moves = Vec::from_iter(back.map_while(|step| step.last));
        moves.reverse();
        moves
    }
}

impl Layer {
    /// Adds a node, whose last move is made on a copy of its parent's board.
    #[inline]
    fn push(&mut self, node: Node, parent: &[u8], maze: &Maze) {
        let (start, to) = (self.boards.len(), parent[BLANK]);
        self.boards.extend_from_slice(parent);
        let (places, tiles) = self.boards[start..].split_at_mut(maze.area());
        let from = node.last.and_then(|it| maze.next(to.into(), it)).expect("the move is legal");
        places.swap(BLANK, tiles[from].into());
        tiles.swap(from, to.into());
        self.nodes.push(node);
    }
}

/// A board's hash is the exclusive or of these, so a move changes it in two steps: Zobrist hashing.
#[inline]
fn key(tile: usize, cell: usize) -> u64 {
    // Each product's two halves are folded together, which mixes every bit into every other.
    let fold = |n: u64| {
        let product = u128::from(n) * 0x9e37_79b9_7f4a_7c15;
        product as u64 ^ (product >> 64) as u64
    };
    fold(fold((tile << 6 | cell) as u64))
}
