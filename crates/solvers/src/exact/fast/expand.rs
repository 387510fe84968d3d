//! Replaces a block of nodes with those of their children that are worth expanding.

use super::block::{Block, Child};
use super::node::Node;
use super::small::Small;

/// Decides which children are worth expanding.
pub(crate) trait Pruner: Copy + Sync {
    /// Drops some of a block's `live` children, and gives how many are left.
    fn prune<const CELLS: usize, const GROUPS: usize, const VIEWS: usize>(
        &self,
        block: &mut Block<CELLS, GROUPS, VIEWS>,
        live: usize,
    ) -> usize;
}

/// The rule of IDA*: a child is kept if its *f* is within the bound.
#[derive(Clone, Copy)]
pub(crate) struct WithinBound;

impl Pruner for WithinBound {
    #[inline(always)]
    fn prune<const CELLS: usize, const GROUPS: usize, const VIEWS: usize>(
        &self,
        block: &mut Block<CELLS, GROUPS, VIEWS>,
        live: usize,
    ) -> usize {
        let live = block.judge(0, live, |child| child.counts[0] >= 0);
        block.judge(1, live, |child| child.counts[1] >= 0)
    }
}

/// One thread's working space.
pub(crate) struct Expander<'a, const CELLS: usize, const GROUPS: usize, const VIEWS: usize, P> {
    pub block: Block<'a, CELLS, GROUPS, VIEWS>,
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
    #[inline(never)]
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
        let live = self.pruner.prune(&mut self.block, live);
        let (parents, live) = (&self.block.parents, &self.block.live[..live]);
        stack.extend(live.iter().map(|child| parents[child.parent()]));
        let mut has_hit = false;
        for (node, child) in stack[rest..].iter_mut().zip(live) {
            self.make_move(node, child);
            has_hit |= node.is_goal(bound);
        }
        if has_hit {
            stack.extract_if(rest.., |node| node.is_goal(bound)).for_each(|node| hit(&node));
        }
    }

    /// Turns a copy of a child's parent into the child.
    #[inline(always)]
    fn make_move(&self, node: &mut Node<CELLS, GROUPS, VIEWS>, child: &Child<VIEWS>) {
        let (block, rules, direction) = (&self.block, self.block.rules, child.direction());
        let (parent, from) = (&block.parents[child.parent()], child.from.below::<CELLS>());
        (node.board[parent.blank.below::<CELLS>()], node.board[from]) = (child.tile, Small::N0);
        for (view, &state) in block.states[usize::from(child.number)].iter().enumerate() {
            node.states[view][rules.lookups[view][child.tile.below::<CELLS>()].group] = state;
        }
        let shift = 2 * u32::from(parent.depth);
        node.path = parent.path | ((direction as u64) << 62).checked_shr(shift).unwrap_or(0);
        let (next_state, worthwhile) = block.automaton.step(parent.state, direction);
        (node.depth, node.state, node.counts) = (parent.depth + 1, next_state, child.counts);
        (node.blank, node.moves) = (child.from, worthwhile & rules.legal[from]);
    }
}
