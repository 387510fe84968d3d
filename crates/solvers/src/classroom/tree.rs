//! The tree that a graph search grows.

use npuzzle_core::Move;

use super::Problem;
use super::state::State;

/// A board, with the way by which the search came to it.
pub(super) struct Node {
    pub state: State,
    /// The moves made.
    pub g: u32,
    /// The estimate of the moves left. A search that uses one fills it in.
    pub h: f64,
    pub last_move: Option<Move>,
    /// The parent's place in the tree.
    parent: usize,
}

/// For each node that has been expanded, its parent's place and the move from there.
pub(super) struct Tree {
    links: Vec<(usize, Option<Move>)>,
    order: [Move; 4],
}

impl Tree {
    /// A tree, and its root.
    pub fn new(problem: &Problem) -> (Tree, Node) {
        let state = State::of(problem.puzzle.start());
        let root = Node { state, g: 0, h: problem.start_h, last_move: None, parent: 0 };
        (Tree { links: Vec::new(), order: problem.order }, root)
    }

    /// A child for each legal move, in the problem's order. The move that undoes the last is left
    /// out, as it can only lead to a board that has been reached.
    #[inline]
    pub fn children<'n>(
        &mut self,
        node: &'n Node,
    ) -> impl DoubleEndedIterator<Item = Node> + use<'n> {
        let parent = self.links.len();
        self.links.push((node.parent, node.last_move));
        self.order.into_iter().filter_map(
            #[inline(always)]
            move |direction| {
                if node.last_move == Some(direction.opposite()) {
                    return None;
                }
                let state = node.state.after(direction)?;
                Some(Node { state, g: node.g + 1, h: 0.0, last_move: Some(direction), parent })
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
