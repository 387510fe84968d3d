//! One iteration of IDA* with linear conflict or Manhattan distance, at speed, on up to 5x5.
//!
//! Whether a child is within the bound is a coin toss, and a search that takes one node at a time
//! spends most of its time on the tosses that the processor guesses wrongly. This one takes a
//! *block* of nodes of one depth, and lists their children that are within the bound without a
//! branch. Then it goes down into those, a block at a time.
//!
//! Each depth's nodes stay in the textbook's order. So the first solution is the textbook's, and so
//! are the counts, once the nodes that stand after that solution in their blocks are left out.

use npuzzle_core::{Move, Puzzle};

use super::lines::{LONGEST_LINE, Lines, Rules, Step, Steps, direction, steps};
use crate::model::{HeuristicKind, MoveOrder, Stop};
use crate::runtime::{Budget, SolutionList};

/// The most nodes in a block. A node's place in its block is one byte.
const BLOCK: usize = 128;

/// What to search, and how.
#[derive(Clone, Copy)]
pub(crate) struct Search<'a> {
    pub puzzle: &'a Puzzle,
    /// The heuristic, and its value on the start board.
    pub estimate: (HeuristicKind, usize),
    pub order: MoveOrder,
}

impl Search<'_> {
    pub fn is_possible(&self) -> bool {
        let size = self.puzzle.size();
        size.width().max(size.height()) <= LONGEST_LINE
            && matches!(self.estimate.0, HeuristicKind::Manhattan | HeuristicKind::LinearConflict)
    }

    /// Meets the solutions of `bound` moves in order. It adds them all to the `list`, or with no list
    /// gives the first. There must be no shorter solution, and the bound must be odd or even as the
    /// estimate is.
    pub fn run(
        self,
        bound: usize,
        list: Option<&mut SolutionList>,
        budget: &mut Budget,
    ) -> Result<Option<Vec<Move>>, Stop> {
        let size = self.puzzle.size();
        match size.width().max(size.height()) {
            ..=4 => self.run_with::<16, 8>(bound, list, budget),
            _ => self.run_with::<32, 16>(bound, list, budget),
        }
    }

    fn run_with<const CELLS: usize, const LINES: usize>(
        self,
        bound: usize,
        list: Option<&mut SolutionList>,
        budget: &mut Budget,
    ) -> Result<Option<Vec<Move>>, Stop> {
        let Search { puzzle, estimate: (heuristic, estimate), order } = self;
        let Some(spare) = bound.checked_sub(estimate) else { return Ok(None) };
        let (rules, start) =
            (Rules::<CELLS, LINES>::new(puzzle.goal(), heuristic, order), puzzle.start());
        let root = Node { parent: 0, step: 0, slack: (spare / 2).min(i16::MAX as usize) as i16 };
        let mut walk = Walk {
            levels: Vec::new(),
            first_steps: steps(puzzle.size(), start.blank(), order, None),
            start: rules.board(start),
            rules: &rules,
            tried: [0; 4 * BLOCK],
            kept: [root; 4 * BLOCK],
        };
        walk.run(root, bound, list, budget)
    }
}

/// A node that is within the bound. Its board is made only when its block's turn comes.
#[derive(Clone, Copy)]
#[repr(C, align(4))]
struct Node {
    /// The step that leads to it, from the node at this place in the block above.
    step: Step,
    parent: u8,
    /// How many of the moves to come may raise the estimate without passing the bound.
    slack: i16,
}

/// The children of one block. The block in hand is `nodes[first..][..boards.len()]`.
struct Level<const CELLS: usize, const LINES: usize> {
    nodes: Vec<Node>,
    first: usize,
    boards: Vec<Lines<CELLS, LINES>>,
    /// The children that the block in hand has generated.
    generated: usize,
}

struct Walk<'a, const CELLS: usize, const LINES: usize> {
    rules: &'a Rules<CELLS, LINES>,
    start: Lines<CELLS, LINES>,
    first_steps: Steps,
    /// By depth.
    levels: Vec<Level<CELLS, LINES>>,
    /// Working space: a block's children, each as 256 times its parent's place plus its step, and
    /// then those that are within the bound.
    tried: [u16; 4 * BLOCK],
    kept: [Node; 4 * BLOCK],
}

impl<const CELLS: usize, const LINES: usize> Walk<'_, CELLS, LINES> {
    fn run(
        &mut self,
        root: Node,
        bound: usize,
        mut list: Option<&mut SolutionList>,
        budget: &mut Budget,
    ) -> Result<Option<Vec<Move>>, Stop> {
        let level = || Level { nodes: Vec::new(), first: 0, boards: Vec::new(), generated: 0 };
        self.levels.resize_with(bound + 1, level);
        self.levels[0].nodes.push(root);
        let mut depth = 0;
        loop {
            // A block is counted when all below it is done, so a count is never ahead of the textbook's.
            let level = &mut self.levels[depth];
            budget.count(level.boards.len(), std::mem::take(&mut level.generated))?;
            level.first += level.boards.len();
            level.boards.clear();
            if level.first == level.nodes.len() {
                let Some(above) = depth.checked_sub(1) else { return Ok(None) };
                depth = above;
            } else if depth < bound {
                self.expand(depth);
                depth += 1;
                budget.store(depth + 1);
            } else if let Some(list) = &mut list {
                // A node that is as deep as the bound has an estimate of 0, and so is the goal.
                list.push(self.path(), budget.limits)?;
                self.levels[depth].first += 1;
            } else {
                budget.store(depth + 1);
                self.count_up_to_the_goal(budget);
                return Ok(Some(self.path()));
            }
        }
    }

    /// Makes the boards of the next block at a depth, and lists their children at the next depth.
    fn expand(&mut self, depth: usize) {
        let (above, [level, below, ..]) = self.levels.split_at_mut(depth) else { unreachable!() };
        let (rules, rest) = (self.rules, &level.nodes[level.first..]);
        let (block, mut count) = (&rest[..rest.len().min(BLOCK)], 0);
        let mut try_steps = |place: u16, Steps { steps, count: more }: Steps| {
            self.tried[count..count + 4].copy_from_slice(&steps.map(|step| step | place << 8));
            count += usize::from(more);
        };
        if let Some(Level { boards: parents, .. }) = above.last() {
            level.boards.extend(block.iter().zip(0..BLOCK as u16).map(|(node, place)| {
                try_steps(place, rules.onward[usize::from(node.step)]);
                rules.after(&parents[usize::from(node.parent)], node.step)
            }));
        } else {
            try_steps(0, self.first_steps);
            level.boards.push(self.start);
        }
        let (boards, mut kept) = (&level.boards[..block.len()], 0);
        for &child in &self.tried[..count] {
            let [step, parent] = child.to_le_bytes();
            let uphill = rules.uphill(&boards[usize::from(parent)], step);
            let slack = block[usize::from(parent)].slack - i16::from(uphill);
            self.kept[kept % (4 * BLOCK)] = Node { step, parent, slack };
            kept += usize::from(slack >= 0);
        }
        level.generated = count;
        below.nodes.clear();
        below.nodes.extend(&self.kept[..kept]);
        below.first = 0;
    }

    /// The goal that is first on the last level, and its ancestors up to the root.
    fn ancestry(&self) -> impl Iterator<Item = (&Level<CELLS, LINES>, Node)> {
        self.levels.iter().rev().scan(0, |place, level| {
            let node = level.nodes[level.first + *place];
            *place = node.parent.into();
            Some((level, node))
        })
    }

    fn path(&self) -> Vec<Move> {
        let mut moves = Vec::from_iter(self.ancestry().map(|(_, node)| direction(node.step)));
        // The root has no step.
        moves.pop();
        moves.reverse();
        moves
    }

    /// Counts what the textbook's search would have met in the blocks that are in hand.
    fn count_up_to_the_goal(&self, budget: &mut Budget) {
        let ancestry = Vec::from_iter(self.ancestry());
        for (&(_, child), &(level, parent)) in ancestry.iter().zip(&ancestry[1..]) {
            let is_root = std::ptr::eq(level, &self.levels[0]);
            let steps = |node: &Node| self.rules.onward[usize::from(node.step)];
            let earlier = &level.nodes[level.first..][..child.parent.into()];
            let own = if is_root { self.first_steps } else { steps(&parent) };
            let siblings =
                own.steps.iter().take_while(|&&step| step != u16::from(child.step)).count();
            let cousins: usize = earlier.iter().map(|node| usize::from(steps(node).count)).sum();
            budget.work.expanded += earlier.len() as u64 + 1;
            budget.work.generated += (cousins + siblings) as u64 + 1;
        }
    }
}
