//! The inner loop of [`super::explore`].
//!
//! Nearly every look-up misses the processor's caches. So the search takes a block of boards at a
//! time: it makes all their children, asks memory for all their entries in one table, drops those
//! that are too far, and goes on to the next table with the rest. Children stay in the order of
//! their parents, so the first solution met is still the first.

use std::cmp::Reverse;
use std::ops::{ControlFlow, Range};

use npuzzle_core::Move;

use super::repeats::Repeats;
use super::search::{MAX_VIEWS, PaintedNode, TableSearch};
use super::steps::{Axis, single_moves};
use super::table::distance;
use crate::model::Stop;
use crate::runtime::{Limits, SolutionList, Wanted, Work, prefetch};

/// The boards whose children are made together.
const BLOCK: usize = 128;
/// The views are put in order again after this many blocks.
const BLOCKS_PER_SORT: u64 = 256;

/// How many boards a view has been asked about, and how many of them it dropped.
struct Record {
    view: usize,
    asked: u64,
    dropped: u64,
}

/// One thread's part in an iteration.
pub(super) struct Worker<'a> {
    search: &'a TableSearch<'a>,
    limits: Limits<'a>,
    bound: usize,
    wanted: Wanted,
    /// By depth: the children of the block that is being explored one layer up.
    pub layers: Vec<Vec<PaintedNode>>,
    repeats: Option<Repeats>,
    /// The views in the order in which they are tried.
    records: Vec<Record>,
    blocks: u64,
    /// Scratch space: a block's children; which are still in the running; and which of those are
    /// being looked up, each with the number of its entry.
    children: Vec<PaintedNode>,
    running: Vec<u32>,
    in_doubt: Vec<(u32, u32)>,
    pub solutions: SolutionList,
    pub work: Work,
}

impl<'a> Worker<'a> {
    pub fn new(
        search: &'a TableSearch<'a>,
        top: &[Vec<PaintedNode>],
        (bound, wanted, forecast): (usize, Wanted, u64),
        limits: Limits<'a>,
    ) -> Worker<'a> {
        // A list of all solutions needs every way to a board, so then none is remembered.
        let repeats = (wanted == Wanted::First).then(|| Repeats::new(bound, forecast, limits));
        let records = (0..search.views.len()).map(|view| Record { view, asked: 1, dropped: 0 });
        let mut layers = top.to_vec();
        layers.resize(bound + 1, Vec::new());
        Worker {
            search,
            limits,
            bound,
            wanted,
            layers,
            repeats: repeats.flatten(),
            records: records.collect(),
            blocks: 0,
            running: Vec::new(),
            children: Vec::new(),
            in_doubt: Vec::new(),
            solutions: SolutionList::default(),
            work: Work::default(),
        }
    }

    /// Searches below some nodes of one layer, until no more solutions are wanted.
    pub fn explore(
        &mut self,
        depth: usize,
        nodes: Range<usize>,
        is_beaten: &dyn Fn() -> bool,
    ) -> Result<ControlFlow<()>, Stop> {
        if depth == self.bound {
            for at in nodes.filter(|&at| self.search.is_goal(&self.layers[depth][at])) {
                self.solutions.push(path(self.search, &self.layers, at), self.limits)?;
                if self.wanted == Wanted::First {
                    return Ok(ControlFlow::Break(()));
                }
            }
            return Ok(ControlFlow::Continue(()));
        }
        for first in nodes.clone().step_by(BLOCK) {
            self.limits.check()?;
            if is_beaten() {
                return Ok(ControlFlow::Break(()));
            }
            self.expand(depth, first..nodes.end.min(first + BLOCK));
            if self.explore(depth + 1, 0..self.layers[depth + 1].len(), is_beaten)?.is_break() {
                return Ok(ControlFlow::Break(()));
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    /// Makes the next layer: those children of some nodes that may still be solved in time.
    pub fn expand(&mut self, depth: usize, nodes: Range<usize>) {
        let search = self.search;
        self.work.expanded += nodes.len() as u64;
        self.children.clear();
        for (parent, node) in (nodes.start as u32..).zip(&self.layers[depth][nodes]) {
            self.children.extend(search.successors[usize::from(node.step)].iter().map(|&at| {
                let step = &search.steps[usize::from(at)];
                let next = Axis::of(step.direction).other();
                PaintedNode {
                    places: step.apply(&node.places),
                    parent,
                    step: at,
                    next,
                    spare: node.spare,
                }
            }));
        }
        self.work.generated += self.children.len() as u64;
        self.running.clear();
        self.running.extend(0..self.children.len() as u32);
        let left = self.bound - depth - 1;
        if left > 0 {
            (0..search.views.len()).for_each(|rank| self.drop_too_far(rank, left));
        }
        self.layers[depth + 1].clear();
        self.layers[depth + 1].extend(self.running.iter().map(|&at| self.children[at as usize]));
        if let Some(repeats) = self.repeats.as_mut().filter(|_| left > 0) {
            repeats.drop_from(&mut self.layers[depth + 1], depth + 1, search);
        }
        // The order changes only the speed: the view that drops the most saves the others work.
        self.blocks += 1;
        if self.blocks.is_multiple_of(BLOCKS_PER_SORT) {
            self.records.sort_by_key(|record| Reverse((record.dropped << 8) / record.asked));
        }
        let stored = self.layers.iter().map(Vec::len).sum::<usize>();
        self.work.peak_stored = self.work.peak_stored.max(stored as u64);
    }

    /// The lists here are filtered by writing each item and counting only those that are kept: a
    /// branch would be mispredicted half the time.
    fn drop_too_far(&mut self, rank: usize, left: usize) {
        const TOO_FAR: u8 = u8::MAX;
        let nth = self.records[rank].view;
        let (view, children) = (&self.search.views[nth], &mut self.children[..]);
        let (entries, nth): (&[u8], _) = (&view.table.entries, nth % MAX_VIEWS);
        self.in_doubt.resize(self.running.len(), (0, 0));
        let mut count = 0;
        for &child in &self.running {
            let spare = &mut children[child as usize].spare[nth];
            self.in_doubt[count].0 = child;
            count += usize::from(*spare < 2);
            *spare = spare.saturating_sub(2);
        }
        for (child, number) in &mut self.in_doubt[..count] {
            let node = &children[*child as usize];
            *number = view.number(&node.places, node.next);
            prefetch(&entries[*number as usize]);
        }
        let most = (left - view.table.moves_to_entry()) as isize;
        for &(child, number) in &self.in_doubt[..count] {
            let spare = most - distance(entries[number as usize]) as isize;
            // All below 0 become -1, whose byte is `TOO_FAR`.
            children[child as usize].spare[nth] = spare.clamp(-1, 100) as u8;
        }
        let mut kept = 0;
        for at in 0..self.running.len() {
            let child = self.running[at];
            self.running[kept] = child;
            kept += usize::from(children[child as usize].spare[nth] != TOO_FAR);
        }
        self.records[rank].asked += count as u64;
        self.records[rank].dropped += (self.running.len() - kept) as u64;
        self.running.truncate(kept);
    }
}

/// The moves that lead to a node of the last layer.
fn path(search: &TableSearch, layers: &[Vec<PaintedNode>], mut at: usize) -> Vec<Move> {
    let mut path = Vec::new();
    for layer in layers[1..].iter().rev() {
        let step = search.steps[usize::from(layer[at].step)];
        path.push((step.direction, step.tiles.into()));
        at = layer[at].parent as usize;
    }
    path.reverse();
    single_moves(&path)
}
