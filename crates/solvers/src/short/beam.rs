//! Beam search: breadth-first search that keeps only the most promising boards of each layer.
//!
//! Its time is the width times the length of the solution, whatever the board. It proves nothing,
//! but with a good score a wide beam often finds a shortest solution.

use npuzzle_core::Move;

use super::board::{Rectangle, WorkingBoard};
use super::expand::{Expansion, MoveFilter};
use super::frame::{Content, Frame};
use super::history::History;
use super::score::Scorer;
use super::select::{BeamNode, CHUNK, Children, Selector};
use super::terms::TERMS;
use super::weights;
use crate::model::Stop;
use crate::runtime::{Budget, Limits, Pages};

/// The most memory that one beam takes, whatever the effort. Giving back more would delay a stop by
/// over a tenth of a second.
const MAX_BEAM_BYTES: usize = 512 << 20;
/// A layer of fewer nodes is done before another thread could start.
const NODES_TO_SHARE: usize = 2 * CHUNK;
/// The best node's last moves are still in doubt, so this many are searched again in a new frame.
const DOUBTFUL_MOVES: usize = 30;
/// Each frame adds at least this many moves.
const LEAST_ADVANCE: usize = 12;

/// Sees each layer's phase and boards.
pub(super) type Watcher<'a> = &'a mut dyn FnMut(usize, &[Content]);

pub(super) struct Beam<'a> {
    /// By phase and term.
    pub weights: &'a [i16],
    pub width: usize,
    /// What a change of direction adds to the score, where pushes count and not single moves.
    pub turn_cost: i32,
    /// The board's moves must come to fewer than this.
    pub to_beat: Option<usize>,
    pub filter: Option<&'a mut dyn MoveFilter>,
    pub watcher: Option<Watcher<'a>>,
}

/// How a search ended.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Ending {
    Solved,
    /// It stopped getting nearer to the goal.
    Stalled,
    /// None of its nodes can beat the solution in hand.
    Beaten,
}

/// The nearest to the goal that a search has been.
struct Record {
    distance: usize,
    moves: Vec<Move>,
}

impl<'a> Beam<'a> {
    /// A node keeps its Manhattan distance in 16 bits, and that may rise before it falls.
    pub const MAX_DISTANCE: usize = 30_000;

    pub fn new(weights: &'a [i16], width: usize) -> Beam<'a> {
        Beam { weights, width, turn_cost: 0, to_beat: None, filter: None, watcher: None }
    }

    /// About how many layers a board will take. Solutions that a beam finds are up to half as long
    /// again as the Manhattan distance, and the last tiles take longer.
    pub fn layers(open: &Rectangle, distance: usize) -> usize {
        distance * 3 / 2 + Frame::area(open)
    }

    /// Takes the board as near to its goal as it can.
    pub fn run(&mut self, board: &mut WorkingBoard, budget: &mut Budget) -> Result<Ending, Stop> {
        let (mut ahead, mut moves) = (board.clone(), Vec::new());
        let mut record = Record { distance: board.distance(), moves: Vec::new() };
        let ending = loop {
            if let Some(ending) = self.search_frame(&mut ahead, &mut moves, &mut record, budget)? {
                break ending;
            }
        };
        record.moves.into_iter().for_each(|direction| board.slide(direction));
        Ok(ending)
    }

    /// Searches one frame around the blank. If the blank leaves it before the search ends, this
    /// makes the moves that lead there, and adds them to `moves`.
    fn search_frame(
        &mut self,
        board: &mut WorkingBoard,
        moves: &mut Vec<Move>,
        record: &mut Record,
        budget: &mut Budget,
    ) -> Result<Option<Ending>, Stop> {
        let (frame, limits, area) = (Frame::around_blank(board), budget.limits, board.open.area());
        // A stall is a few hundred moves with no new record, or fewer on a small board.
        let (cells, patience) = (frame.cells(), 40 + frame.homes.len().min(400));
        let _tables = limits.reserve(2 * Scorer::bytes(&frame))?;
        let (width, bytes_each) =
            self.fit(&frame, Beam::layers(&board.open, board.distance()), budget);
        let _nodes = limits.reserve(width * bytes_each)?;
        let board_bytes = cells * size_of::<Content>();
        let (mut boards, mut parents) = (
            Pages::zeroed(width * board_bytes, limits)?,
            Pages::zeroed(width * board_bytes, limits)?,
        );
        bytemuck::cast_slice_mut(&mut boards[..board_bytes]).copy_from_slice(&frame.start);

        let mut phase = weights::phase(board.distance(), area);
        let (mut scorer, mut old_scorer) =
            (Scorer::new(&frame, &self.weights[phase * TERMS..]), None);
        let (score, distance) = (scorer.score(&frame.start), board.distance() as u16);
        let mut leader =
            BeamNode { score, hash: 1, link: 0, blank: frame.start_blank as u16, distance };
        let (mut layer, mut history) = (vec![leader], History::default());
        let mut selector = Selector::new(width, cells);
        selector.baseline.fill(score);
        let mut chunks: Vec<Children> = Vec::new();
        // The nearest node of this frame that is a record, and its depth.
        let mut nearest = None;
        let ending = loop {
            let record_depth = nearest.map_or(record.moves.len(), |(_, depth)| moves.len() + depth);
            if record.distance == 0 {
                break Some(Ending::Solved);
            } else if moves.len() + history.depth() >= record_depth + patience {
                break Some(Ending::Stalled);
            } else if frame.is_marginal[usize::from(leader.blank)]
                && history.depth() > DOUBTFUL_MOVES + LEAST_ADVANCE
            {
                break None;
            }
            let count = layer.len().div_ceil(CHUNK);
            chunks.resize_with(count.max(chunks.len()), Children::default);
            self.filter.iter_mut().for_each(|filter| filter.start_layer(count));
            let made = board.moves.len() + history.depth() + 1;
            let expansion = Expansion {
                frame: &frame,
                scorer: &scorer,
                old_scorer: old_scorer.as_ref(),
                filter: self.filter.as_deref(),
                parents: (history.depth() > 0).then(|| bytemuck::cast_slice(&parents)),
                baseline: &selector.baseline,
                turn_cost: self.turn_cost,
                farthest: self.to_beat.map_or(i32::MAX, |best| best as i32 - made as i32 - 1),
            };
            let contents = bytemuck::cast_slice_mut(&mut boards[..layer.len() * board_bytes]);
            expand_layer(&expansion, &layer, contents, &mut chunks, limits)?;
            self.watcher.iter_mut().for_each(|watch| watch(phase, contents));
            let (chunks, parent_count) = (&chunks[..count], layer.len());
            budget.work.expanded += parent_count as u64;
            budget.work.generated +=
                chunks.iter().flat_map(|chunk| chunk.counts).map(u64::from).sum::<u64>();
            budget.store(parent_count);

            let near =
                chunks.iter().filter_map(|chunk| chunk.nearest).min_by_key(|node| node.distance);
            if let Some(near) = near.filter(|near| usize::from(near.distance) < record.distance) {
                (record.distance, nearest) =
                    (near.distance.into(), Some((near.link, history.depth() + 1)));
            }
            let best = selector.select(chunks, width, &mut layer);
            history.record(parent_count, &layer);
            std::mem::swap(&mut boards, &mut parents);
            match best {
                Some(best) => leader = best,
                None if record.distance == 0 => {}
                None => break Some(if near.is_some() { Ending::Stalled } else { Ending::Beaten }),
            }
            old_scorer = None;
            if weights::phase(leader.distance.into(), area) > phase {
                phase = weights::phase(leader.distance.into(), area);
                let new = Scorer::new(&frame, &self.weights[phase * TERMS..]);
                old_scorer = Some(std::mem::replace(&mut scorer, new));
            }
        };
        if let Some((link, depth)) = nearest {
            record.moves = [&moves[..], &history.moves_to(link, depth)].concat();
        }
        if ending.is_none() {
            let way = history.moves_to(leader.link, history.depth());
            for &direction in &way[..way.len() - DOUBTFUL_MOVES] {
                board.slide(direction);
                moves.push(direction);
            }
        }
        Ok(ending)
    }

    /// The width that memory allows, and the bytes that each node then takes besides its boards.
    fn fit(&self, frame: &Frame, layers: usize, budget: &mut Budget) -> (usize, usize) {
        // A node and its four children with their bins, up to four hashes, and a byte a layer.
        let own = 5 * size_of::<BeamNode>() + 8 + 16 + layers;
        let own = own + self.filter.as_ref().map_or(0, |filter| filter.bytes_per_board());
        let all = own + 2 * frame.cells() * size_of::<Content>();
        let mut width = self.width.min(MAX_BEAM_BYTES / all).max(1);
        // Each of the two layers of boards may be rounded up to a huge page.
        while width > 1 && !budget.limits.memory().has_room(width * all + (4 << 20)) {
            (width, budget.work.is_memory_limited) = (width * 3 / 4, true);
        }
        (width, own)
    }
}

fn expand_layer(
    expansion: &Expansion,
    layer: &[BeamNode],
    boards: &mut [Content],
    children: &mut [Children],
    limits: Limits,
) -> Result<(), Stop> {
    let boards = boards.chunks_mut(CHUNK * expansion.frame.cells());
    let mut chunks = layer.chunks(CHUNK).zip(boards).zip(children).enumerate();
    let expand = |(number, ((nodes, boards), children))| {
        expansion.run(number, nodes, boards, children);
        limits.check()
    };
    if layer.len() < NODES_TO_SHARE {
        chunks.try_for_each(expand)
    } else {
        limits.threads().each(chunks, expand)
    }
}
