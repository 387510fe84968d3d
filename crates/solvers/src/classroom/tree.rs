//! The tree that a graph search grows.

use npuzzle_core::Move;

use super::Problem;
use super::state::State;

/// A board, with the way by which the search came to it.
pub(super) struct Node {
    pub state: State,
    /// The moves made, and what they cost.
    pub depth: u32,
    pub g: u64,
    /// The estimate of the moves left. A search that uses one fills it in.
    pub h: f64,
    pub last_move: Option<Move>,
    /// The parent's place in the tree.
    parent: usize,
}

/// For each node that has been expanded, its parent's place and the move from there.
pub(super) struct Tree<'a> {
    links: Vec<(usize, Option<Move>)>,
    problem: &'a Problem<'a>,
}

impl<'a> Tree<'a> {
    /// A tree, and its root.
    pub fn new(problem: &'a Problem) -> (Tree<'a>, Node) {
        let state = State::of(problem.puzzle.start(), problem.puzzle);
        let root = Node { state, depth: 0, g: 0, h: problem.start_h, last_move: None, parent: 0 };
        (Tree { links: Vec::new(), problem }, root)
    }

    /// A child for each legal move, in the problem's order. The move that undoes the last is left
    /// out, as it can only lead to a board that has been reached.
    #[inline]
    pub fn children<'n>(
        &mut self,
        node: &'n Node,
    ) -> impl DoubleEndedIterator<Item = Node> + use<'a, 'n> {
        let (parent, puzzle) = (self.links.len(), self.problem.puzzle);
        self.links.push((node.parent, node.last_move));
        self.problem.order.into_iter().filter_map(
            #[inline(always)]
            move |direction| {
                if node.last_move == Some(direction.opposite()) {
                    return None;
                }
                let (state, cost) = node.state.after(direction, puzzle)?;
                let (depth, g) = (node.depth + 1, node.g + u64::from(cost));
                Some(Node { state, depth, g, h: 0.0, last_move: Some(direction), parent })
            },
        )
    }

    /// The moves from the root to a node.
    pub fn path_to(&self, node: &Node) -> Vec<Move> {
        let (mut moves, mut link) = (Vec::new(), (node.parent, node.last_move));
        while let (parent, Some(direction)) = link {
            moves.push(direction);
            link = self.links[parent];
        }
        moves.reverse();
        moves
    }
}
