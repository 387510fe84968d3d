//! Replaces a block of nodes with those of their children that are worth expanding.

use super::automaton::Automaton;
use super::block::Block;
use super::node::{GOAL_VIEWS, Node};

/// Decides which children are worth expanding. Each thread has a copy.
pub(crate) trait Pruner: Copy + Sync {
    /// Drops some of a block's `live` children, and gives how many are left.
    fn prune<const CELLS: usize, const GROUPS: usize, const VIEWS: usize>(
        &mut self,
        block: &mut Block<CELLS, GROUPS, VIEWS>,
        parents: usize,
        live: usize,
    ) -> usize;

    /// A child's [count](Node::counts) in one view, given its parent's.
    #[inline(always)]
    fn count(&self, _view: usize, _child: usize, parent: i8, uphill: i8) -> i8 {
        parent - uphill
    }
}

/// The rule of IDA*: a child is kept if its *f* is within the bound.
#[derive(Clone, Copy)]
pub(crate) struct WithinBound;

impl Pruner for WithinBound {
    #[inline(always)]
    fn prune<const CELLS: usize, const GROUPS: usize, const VIEWS: usize>(
        &mut self,
        block: &mut Block<CELLS, GROUPS, VIEWS>,
        _parents: usize,
        mut live: usize,
    ) -> usize {
        for view in 0..GOAL_VIEWS {
            live = block.judge(view, live, |block, child, uphill| {
                block.parents[child / 4].counts[view] >= uphill
            });
        }
        live
    }
}

/// One thread's working space.
pub(crate) struct Expander<'a, const CELLS: usize, const GROUPS: usize, const VIEWS: usize, P> {
    pub block: Block<'a, CELLS, GROUPS, VIEWS>,
    pub automaton: Automaton,
    pub pruner: P,
    pub generated: u64,
    pub expanded: u64,
}

impl<const CELLS: usize, const GROUPS: usize, const VIEWS: usize, P: Pruner>
    Expander<'_, CELLS, GROUPS, VIEWS, P>
{
    /// Replaces the top `count` nodes of a stack with their children. A stack in alphabetical order
    /// from the top stays so. Children that are the goal go to `hit` instead; a `bound` of 0 leaves
    /// them on the stack.
    #[inline]
    pub fn expand(
        &mut self,
        stack: &mut Vec<Node<CELLS, GROUPS, VIEWS>>,
        count: usize,
        bound: u16,
        mut hit: impl FnMut(&Node<CELLS, GROUPS, VIEWS>),
    ) {
        let rest = stack.len() - count;
        let live = self.block.fill(&stack[rest..]);
        stack.truncate(rest);
        self.expanded += count as u64;
        self.generated += live as u64;
        let live = self.pruner.prune(&mut self.block, count, live);
        let (parents, live) = (&self.block.parents, &self.block.live[..live]);
        stack.extend(live.iter().map(|&child| parents[usize::from(child / 4)]));
        let mut has_hit = false;
        for (node, &child) in stack[rest..].iter_mut().zip(live) {
            self.make_move(node, child.into());
            has_hit |= node.is_goal(bound);
        }
        if has_hit {
            stack.extract_if(rest.., |node| node.is_goal(bound)).for_each(|node| hit(&node));
        }
    }

    /// Turns a copy of a child's parent into the child.
    #[inline(always)]
    fn make_move(&self, node: &mut Node<CELLS, GROUPS, VIEWS>, child: usize) {
        let (block, rules) = (&self.block, self.block.rules);
        let (parent, direction) = (&block.parents[child / 4], child % 4);
        let (tile, to) = (block.tiles[child], usize::from(parent.blank) % CELLS);
        let from = usize::from(rules.steps[0][to][direction].from) % CELLS;
        (node.board[to], node.board[from]) = (tile, 0);
        for view in 0..VIEWS {
            let (mut state, uphill) = (block.states[view][child], block.uphill[view][child]);
            state.lower = state.lower.wrapping_add(2 * u16::from(uphill)).wrapping_sub(1);
            node.states[view][rules.lookups[view][usize::from(tile) % CELLS].group] = state;
            node.counts[view] = self.pruner.count(view, child, parent.counts[view], uphill as i8);
        }
        let shift = 2 * u32::from(parent.depth);
        node.path = parent.path | ((direction as u64) << 62).checked_shr(shift).unwrap_or(0);
        let (next_state, worthwhile) = self.automaton.step(parent.state, direction);
        (node.depth, node.state) = (parent.depth + 1, next_state);
        (node.blank, node.moves) = (from as u8, worthwhile & rules.legal[from]);
    }
}
