//! The tree of one iteration of IDA*: its root, and its first solution or all of them.

use std::collections::BTreeSet;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use npuzzle_core::{Move, Puzzle};

use super::automaton::{Automaton, FIRST_OF_EQUALS, NO_UNDOING};
use super::block::Block;
use super::expand::{Expander, Pruner, WithinBound};
use super::explore::{NO_HIT, explore};
use super::node::{GOAL_VIEWS, MAX_SLACK, Node, PATH_MOVES, moves_of};
use super::small::Small;
use super::view::{PatternState, Rules, View};
use crate::model::Stop;
use crate::patterns::CanonicalGoal;
use crate::runtime::{Budget, SolutionList};

/// How to walk a tree.
#[derive(Clone, Copy)]
pub(crate) struct Traversal<P = WithinBound> {
    /// It must be odd or even as the puzzle's solutions are.
    pub bound: usize,
    /// About how many nodes it will take.
    pub forecast: u64,
    pub automaton: Automaton,
    pub pruner: P,
}

impl<P> Traversal<P> {
    pub fn new(bound: usize, forecast: u64, pruner: P) -> Self {
        Traversal { bound, forecast, automaton: FIRST_OF_EQUALS, pruner }
    }
}

/// Given a root and a bound, the subtrees to search, with the first on top.
type Select<'a, N> = &'a dyn Fn(N, usize) -> Vec<N>;

pub(crate) struct Tree<'a, const CELLS: usize, const GROUPS: usize, const VIEWS: usize = GOAL_VIEWS>
{
    rules: Rules<'a, CELLS, VIEWS>,
    root: Node<CELLS, GROUPS, VIEWS>,
    estimates: [usize; VIEWS],
    /// First moves whose subtrees mirror an earlier move's, on a symmetric board.
    mirrored: u8,
}

impl<'a, const CELLS: usize, const GROUPS: usize, const VIEWS: usize>
    Tree<'a, CELLS, GROUPS, VIEWS>
{
    /// The first two views are of the goal. Any others are of the start, for the [`Pruner`].
    pub fn new(puzzle: &Puzzle, views: &[View<'a>; VIEWS]) -> Self {
        let (rules, start) = (Rules::new(puzzle.start(), views), puzzle.start());
        let blank = start.blank().index();
        let mut root = Node {
            board: std::array::from_fn(|cell| {
                Small::new(start.tiles().get(cell).map_or(0, |tile| tile.index()))
            }),
            states: [[PatternState::default(); GROUPS]; VIEWS],
            path: 0,
            depth: 0,
            state: 0,
            counts: [0; VIEWS],
            blank: Small::new(blank),
            moves: rules.legal[blank],
        };
        let mut estimates = [0; VIEWS];
        for (v, view) in views.iter().enumerate() {
            for (group, (state, distance)) in view.states(start).enumerate() {
                root.states[v][group] = state;
                estimates[v] += distance;
            }
        }
        Tree { rules, root, estimates, mirrored: mirrored_moves(puzzle) }
    }

    /// The heuristic's value on the start board.
    pub fn estimate(&self) -> usize {
        self.estimates[0].max(self.estimates[1])
    }

    /// The bound must be no less than the estimate.
    pub fn root(&self, bound: usize) -> Node<CELLS, GROUPS, VIEWS> {
        let slack = |v: usize| ((bound - self.estimates[v]) / 2).min(MAX_SLACK as usize) as i8;
        Node {
            counts: std::array::from_fn(|v| if v < GOAL_VIEWS { slack(v) } else { 0 }),
            ..self.root
        }
    }

    pub fn expander<P>(&self, how: Traversal<P>) -> Expander<'_, CELLS, GROUPS, VIEWS, P> {
        let (block, pruner) = (Block::new(&self.rules, self.root, how.automaton), how.pruner);
        Expander { block, pruner, generated: 0, expanded: 0 }
    }

    /// A solution within the bound, among the subtrees that are selected. If the bound
    /// is the shortest length, it is the alphabetically first there.
    ///
    /// The automaton may hide any solution but the alphabetically first of the shortest. So `None`
    /// proves that this one is longer than the bound, or lies in none of those subtrees.
    pub fn first<P: Pruner>(
        &self,
        how: Traversal<P>,
        select: Select<Node<CELLS, GROUPS, VIEWS>>,
        budget: &mut Budget,
    ) -> Result<Option<Vec<Move>>, Stop> {
        if how.bound < self.estimate() {
            return Ok(None);
        }
        if self.estimate() == 0 {
            return Ok(Some(Vec::new()));
        }
        let root = Node { moves: self.root.moves & !self.mirrored, ..self.root(how.bound) };
        let shortest = AtomicUsize::new(how.bound);
        let hit = |goal: &Node<CELLS, GROUPS, VIEWS>| {
            shortest.fetch_min(goal.depth.into(), Relaxed);
            // A solution shorter than the bound ends the whole walk, by a cut-off of 0.
            if usize::from(goal.depth) < how.bound { 0 } else { goal.path }
        };
        let (subtrees, size) = (select(root, how.bound), (how.bound, how.forecast));
        let path = explore(subtrees, size, || self.expander(how), &hit, budget)?;
        let bound = shortest.into_inner();
        if bound < how.bound {
            // Only a long proof, which may skip a bound, gets here. A path does not hold its
            // length, so the smaller tree is searched for it.
            let shorter = self.first(Traversal { bound, ..how }, select, budget)?;
            return Ok(Some(shorter.expect("a solution of this length was seen")));
        }
        (path != NO_HIT).then(|| self.solution(root, path, how, budget)).transpose()
    }

    /// The first solution of `bound` moves among those that begin as a goal's `path` does.
    pub(super) fn solution<P: Pruner>(
        &self,
        root: Node<CELLS, GROUPS, VIEWS>,
        path: u64,
        how: Traversal<P>,
        budget: &mut Budget,
    ) -> Result<Vec<Move>, Stop> {
        let mut moves = Vec::with_capacity(how.bound);
        let mut next = self.replay_path(root, path, how, &mut moves);
        while let Some((root, rest)) = next {
            let hit = |goal: &Node<CELLS, GROUPS, VIEWS>| {
                if goal.depth == rest.bound as u16 { goal.path } else { NO_HIT }
            };
            let path = explore(vec![root], (rest.bound, 0), || self.expander(rest), &hit, budget)?;
            assert!(path != NO_HIT, "a bug: a solution was seen and then lost");
            next = self.replay_path(root, path, rest, &mut moves);
        }
        Ok(moves)
    }

    /// Lists every solution of `bound` moves, in order. There must be no shorter one.
    pub fn all(
        &self,
        how: Traversal,
        list: &mut SolutionList,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        let how = Traversal { automaton: NO_UNDOING, ..how };
        self.all_below((self.root(how.bound), how), &mut Vec::new(), list, budget)
    }

    fn all_below(
        &self,
        (root, how): (Node<CELLS, GROUPS, VIEWS>, Traversal),
        moves: &mut Vec<Move>,
        list: &mut SolutionList,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        let (paths, made) = (Mutex::new(BTreeSet::new()), moves.len());
        let hit = |goal: &Node<CELLS, GROUPS, VIEWS>| {
            paths.lock().map(|mut paths| paths.insert(goal.path)).ok();
            NO_HIT
        };
        explore(vec![root], (how.bound, how.forecast), || self.expander(how), &hit, budget)?;
        for path in paths.into_inner().unwrap_or_default() {
            match self.replay_path(root, path, how, moves) {
                Some(next) => self.all_below(next, moves, list, budget)?,
                None => list.push(moves.clone(), budget.limits)?,
            }
            moves.truncate(made);
        }
        Ok(())
    }

    /// Appends the moves in `path` to `moves`. A node holds only the start of a long solution: then
    /// this gives the node that it leads to, as the root of a small search for the rest.
    fn replay_path<P: Pruner>(
        &self,
        root: Node<CELLS, GROUPS, VIEWS>,
        path: u64,
        how: Traversal<P>,
        moves: &mut Vec<Move>,
    ) -> Option<(Node<CELLS, GROUPS, VIEWS>, Traversal<P>)> {
        moves.extend(moves_of(path).take(how.bound));
        let bound = how.bound.checked_sub(PATH_MOVES).filter(|&left| left > 0)?;
        let (mut expander, mut stack) = (self.expander(how), vec![root]);
        for direction in moves_of(path) {
            stack[0].moves = 1 << direction as u8;
            expander.expand(&mut stack, 1, 0, |_| {});
        }
        Some((Node { path: 0, depth: 0, ..stack[0] }, Traversal { bound, forecast: 0, ..how }))
    }
}

/// If the board looks the same under two of its goal's symmetries, so do pairs of its first moves.
/// This gives the later of each pair, one bit for each.
fn mirrored_moves(puzzle: &Puzzle) -> u8 {
    let (start, size) = (puzzle.start(), puzzle.size());
    let [one, other, ..] = &CanonicalGoal::of(puzzle.goal()).1[..] else { return 0 };
    if one.image(start) != other.image(start) {
        return 0;
    }
    let next = |direction: usize| size.neighbour(start.blank(), Move::ALL[direction]);
    let has_earlier_mirror = |&m: &usize| {
        (0..m).any(|earlier| next(earlier).map(|c| one.cell(c)) == next(m).map(|c| other.cell(c)))
    };
    (0..4).filter(has_earlier_mirror).map(|m| 1 << m).sum()
}
