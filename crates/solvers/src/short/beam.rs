//! Beam search: breadth-first search that keeps only the most promising boards of each layer.
//!
//! Its time is the width times the length of the solution, whatever the board. It proves nothing,
//! but with a good score a wide beam often finds a shortest solution.

use npuzzle_core::Move;

use super::board::WorkingBoard;
use super::score::{Content, Layout, Scorer};
use super::select::{Node, Selector};
use super::terms::TERMS;
use crate::model::Stop;
use crate::runtime::Budget;
use crate::runtime::Pages;

/// Boards in one thread's chunk.
pub(crate) const CHUNK: usize = 1024;
/// Wider than this, one layer takes too long to stop in good time.
const WIDEST: usize = 1 << 22;

/// Rules out moves before they are scored.
pub(crate) trait MoveFilter: Sync {
    /// The most memory that it takes for each board of a layer.
    fn bytes_per_board(&self) -> usize;

    fn start_layer(&mut self, chunks: usize);

    /// Sets the moves that each board of a chunk may make, one bit for each. A board's link is four
    /// times its parent's place in the last layer, plus the move from there.
    fn allow(&self, chunk: usize, links: &[u32], allowed: &mut [u8]);
}

/// Moves that solve the open part of the field, fewer than `to_beat`; or `None` if the beam has
/// none. If it stalls, the moves lead to the nearest board that it met.
///
/// `watch` sees each layer's phase and boards. If memory is short, the beam is narrower.
pub(super) fn search(
    field: &WorkingBoard,
    weights: &[i16],
    (width, cramped): (usize, &mut bool),
    to_beat: Option<usize>,
    mut filter: Option<&mut dyn MoveFilter>,
    budget: &mut Budget,
    mut watch: impl FnMut(usize, &[Content]),
) -> Result<Option<Vec<Move>>, Stop> {
    let (layout, distance) = (Layout::new(field), field.distance());
    let patience = 40 + field.open.area();
    // Two layers of boards, a node with three children and a hash or four, and a byte a layer.
    let own = 5 * size_of::<Node>() + 16 + 3 * distance + patience;
    let filtering = filter.as_ref().map_or(0, |filter| filter.bytes_per_board());
    let bytes_each = |boards| boards + own + filtering;
    let board_bytes = layout.cells * size_of::<Content>();
    let memory = budget.limits.memory();
    let mut width = width.min(WIDEST);
    while width > 1 && !memory.has_room(width * bytes_each(2 * board_bytes) + (4 << 20)) {
        (width, *cramped) = (width * 3 / 4, true);
    }
    let _counted = budget.limits.reserve(width * bytes_each(0))?;
    let mut boards = Pages::zeroed(width * board_bytes, budget.limits)?;
    let mut parents = Pages::zeroed(width * board_bytes, budget.limits)?;
    bytemuck::cast_slice_mut(&mut boards[..board_bytes]).copy_from_slice(&layout.start);

    let root =
        Node { blank: layout.start_blank as u16, distance: distance as u16, ..Node::default() };
    let (mut layer, mut selector) = (vec![Node { hash: 1, ..root }], Selector::new(width));
    let mut children = vec![Vec::new(); width.div_ceil(CHUNK)];
    let (mut history, mut nearest) = (History::default(), (root, 0));
    let mut phase = layout.phase(distance);
    let mut scorer = Scorer::new(&layout, &weights[phase * TERMS..]);
    let mut rescore = true;
    while nearest.0.distance > 0 && history.depth() < nearest.1 + patience {
        filter.iter_mut().for_each(|filter| filter.start_layer(layer.len().div_ceil(CHUNK)));
        let step = Step {
            filter: filter.as_deref(),
            layout: &layout,
            scorer: &scorer,
            parents: (history.depth() > 0).then(|| bytemuck::cast_slice(&parents)),
            rescore,
            farthest: to_beat.map_or(i32::MAX, |best| best as i32 - history.depth() as i32 - 2),
        };
        let cells: &mut [Content] =
            bytemuck::cast_slice_mut(&mut boards[..layer.len() * board_bytes]);
        let mut summaries = vec![None; layer.len().div_ceil(CHUNK)];
        let children = &mut children[..summaries.len()];
        let chunks = layer.chunks(CHUNK).zip(cells.chunks_mut(CHUNK * layout.cells)).enumerate();
        let limits = budget.limits;
        limits.threads().each(chunks.zip(&mut *children).zip(&mut summaries), |chunk| {
            let (((number, (nodes, boards)), children), summary) = chunk;
            *summary = step.run(nodes, boards, number * CHUNK, children);
            limits.check()
        })?;
        watch(phase, cells);
        budget.work.expanded += layer.len() as u64;
        budget.work.generated += children.iter().map(Vec::len).sum::<usize>() as u64;
        budget.store(layer.len());

        let summaries = summaries.iter().flatten();
        let (Some(best), Some(near)) = (
            summaries.clone().map(|summary| summary.best).min_by_key(|node| node.score),
            summaries.map(|summary| summary.nearest).min_by_key(|node| node.distance),
        ) else {
            return Ok(None);
        };
        if near.distance < nearest.0.distance {
            nearest = (near, history.depth() + 1);
        }
        let parent_count = layer.len();
        selector.select(children, best.score, &mut layer);
        history.record(parent_count, &layer);
        std::mem::swap(&mut boards, &mut parents);
        rescore = layout.phase(best.distance.into()) > phase;
        if rescore {
            phase = layout.phase(best.distance.into());
            scorer = Scorer::new(&layout, &weights[phase * TERMS..]);
        }
        if layer.is_empty() {
            break;
        }
    }
    Ok(Some(history.moves_to(nearest.0.link, nearest.1)))
}

/// The work of one layer.
struct Step<'a> {
    filter: Option<&'a dyn MoveFilter>,
    layout: &'a Layout,
    scorer: &'a Scorer<'a>,
    /// The boards of the layer before, unless this one is the start.
    parents: Option<&'a [Content]>,
    /// The weights are not those that scored this layer's nodes.
    rescore: bool,
    /// A child that is farther from the goal cannot beat the solution in hand.
    farthest: i32,
}

#[derive(Clone, Copy)]
struct Summary {
    best: Node,
    nearest: Node,
}

impl Step<'_> {
    /// Makes the boards of some nodes, the first of which has place `first`, and scores their
    /// children.
    fn run(
        &self,
        nodes: &[Node],
        boards: &mut [Content],
        first: usize,
        children: &mut Vec<Node>,
    ) -> Option<Summary> {
        let (layout, cells) = (self.layout, self.layout.cells);
        if let Some(parents) = self.parents {
            for (node, board) in nodes.iter().zip(boards.chunks_exact_mut(cells)) {
                let (from, last) = (usize::from(node.blank), Move::ALL[node.link as usize % 4]);
                board.copy_from_slice(&parents[node.link as usize / 4 * cells..][..cells]);
                layout.slide(board, from, layout.step(from, last.opposite()));
            }
        }
        let mut allowed = [0b1111; CHUNK];
        if let Some(filter) = self.filter {
            let links: Vec<u32> = nodes.iter().map(|node| node.link).collect();
            filter.allow(first / CHUNK, &links, &mut allowed);
        }
        // Threads would contend for a cache line if they pushed through the shared list of lists.
        let mut own = std::mem::take(children);
        own.clear();
        own.reserve(3 * nodes.len() + 1);
        for ((node, board), place) in nodes.iter().zip(boards.chunks_exact(cells)).zip(first..) {
            let score = if self.rescore { self.scorer.score(board) } else { node.score };
            let parent = Node { score, ..*node };
            let back = Move::ALL[node.link as usize % 4].opposite() as u8;
            let moves = allowed[place % CHUNK] & !(u8::from(self.parents.is_some()) << back);
            // Written out, so that each is compiled for its own direction.
            self.child::<0>(parent, moves, board, place, &mut own);
            self.child::<1>(parent, moves, board, place, &mut own);
            self.child::<2>(parent, moves, board, place, &mut own);
            self.child::<3>(parent, moves, board, place, &mut own);
        }
        *children = own;
        let best = *children.iter().min_by_key(|node| node.score)?;
        Some(Summary { best, nearest: *children.iter().min_by_key(|node| node.distance)? })
    }

    #[inline(always)]
    fn child<const MOVE: usize>(
        &self,
        node: Node,
        moves: u8,
        board: &[Content],
        place: usize,
        out: &mut Vec<Node>,
    ) {
        let (blank, direction) = (usize::from(node.blank), Move::ALL[MOVE]);
        if moves >> MOVE & 1 == 0 {
            return;
        }
        let Some(change) = self.scorer.change(board, blank, direction) else { return };
        let (from, distance) =
            (self.layout.step(blank, direction), i32::from(node.distance) + change.distance);
        if distance <= self.farthest {
            out.push(Node {
                score: node.score + change.score,
                hash: node.hash ^ mix(change.tile, from) ^ mix(change.tile, blank),
                link: (4 * place + MOVE) as u32,
                blank: from as u16,
                distance: distance as u16,
            });
        }
    }
}

/// Random-looking bits for a tile on a cell.
#[inline(always)]
fn mix(tile: usize, cell: usize) -> u32 {
    let product = ((tile << 12 | cell) as u64 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    ((product ^ product >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9) >> 32) as u32
}

/// For each layer and each board in it, which of its children were kept, as one bit for each move.
/// Layers keep their parents' order, so that is enough to find the way back.
#[derive(Default)]
struct History(Vec<Vec<u8>>);

impl History {
    fn depth(&self) -> usize {
        self.0.len()
    }

    fn record(&mut self, parents: usize, kept: &[Node]) {
        let mut moves = vec![0; parents];
        kept.iter().for_each(|node| moves[node.link as usize / 4] |= 1 << (node.link % 4));
        self.0.push(moves);
    }

    /// The moves to the child with this link at this depth.
    fn moves_to(&self, link: u32, depth: usize) -> Vec<Move> {
        let (mut link, mut moves) = (link as usize, Vec::with_capacity(depth));
        for depth in (0..depth).rev() {
            moves.push(Move::ALL[link % 4]);
            let Some(earlier) = depth.checked_sub(1) else { break };
            // The parent is one of the kept children of the layer before: count up to it.
            let mut to_pass = link / 4;
            for (place, &kept) in self.0[earlier].iter().enumerate() {
                // The number of ones in each of the 16 sets, a hexadecimal digit for each.
                let count = (0x4332_3221_3221_2110_u64 >> (4 * kept) & 15) as usize;
                if to_pass < count {
                    let direction =
                        (0..4).filter(|direction| kept >> direction & 1 == 1).nth(to_pass);
                    link = 4 * place + direction.unwrap_or(0);
                    break;
                }
                to_pass -= count;
            }
        }
        moves.reverse();
        moves
    }
}
