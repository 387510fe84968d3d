//! The tree of one iteration of IDA*: its root, and its first solution or all of them.

use std::collections::BTreeSet;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use npuzzle_core::{Move, Puzzle};

use super::border::{Border, NEVER};
use super::expand::{Expander, Role};
use super::node::{AHEAD, Node, PATH_MOVES};
use super::prefixes::{Prefix, Stretch};
use super::pruning::{Automaton, FIRST_OF_EQUALS, NO_UNDOING};
use super::view::{PatternState, Rules, View};
use crate::model::Stop;
use crate::patterns::CanonicalGoal;
use crate::runtime::Budget;

pub(super) const NO_HIT: u64 = u64::MAX;

pub(crate) type Found<'a> = &'a mut dyn FnMut(&[Move]) -> Result<(), Stop>;

/// One walk through a tree, or a stretch of it.
#[derive(Clone, Copy)]
pub(super) struct Sweep<'a> {
    pub bound: usize,
    pub stretch: Stretch,
    /// About how many nodes it will take.
    pub forecast: u64,
    pub automaton: Automaton,
    /// With views behind: where it ends, and what is done there.
    pub border: &'a Border,
    pub role: Role<'a>,
}

impl Sweep<'_> {
    pub fn new(bound: usize, stretch: Stretch, forecast: u64) -> Self {
        let (automaton, border, role) = (FIRST_OF_EQUALS, &Border::NONE, Role::Stop);
        Sweep { bound, stretch, forecast, automaton, border, role }
    }

    /// What is left of this one below a node whose path is full.
    fn rest(self) -> Self {
        Sweep { bound: self.bound - PATH_MOVES, stretch: Stretch::WHOLE, forecast: 0, ..self }
    }
}

pub(super) struct Tree<'a, const CELLS: usize, const GROUPS: usize, const VIEWS: usize> {
    pub rules: Rules<'a, CELLS, VIEWS>,
    root: Node<CELLS, GROUPS, VIEWS>,
    estimates: [usize; VIEWS],
    /// First moves whose subtrees mirror an earlier move's, on a symmetric board.
    mirrored: u8,
}

impl<'a, const CELLS: usize, const GROUPS: usize, const VIEWS: usize>
    Tree<'a, CELLS, GROUPS, VIEWS>
{
    /// The first two views are of the goal, and any others of the start.
    pub fn new(puzzle: &Puzzle, views: &[View<'a>; VIEWS]) -> Self {
        let (rules, start) = (Rules::new(puzzle.start(), views), puzzle.start());
        let blank = start.blank().index();
        let mut root = Node {
            board: std::array::from_fn(|cell| {
                start.tiles().get(cell).map_or(0, |t| t.index() as u8)
            }),
            states: [[PatternState::default(); GROUPS]; VIEWS],
            path: 0,
            depth: 0,
            state: 0,
            counts: [0; VIEWS],
            blank: blank as u8,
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

    /// The sweep's bound must be no less than the estimate.
    pub fn root(&self, sweep: Sweep) -> Node<CELLS, GROUPS, VIEWS> {
        let slack =
            |v: usize| ((sweep.bound - self.estimates[v]) / 2).min(NEVER as usize - 1) as i8;
        Node { counts: std::array::from_fn(|v| if v < AHEAD { slack(v) } else { 0 }), ..self.root }
    }

    pub fn expander<'s>(&'s self, sweep: Sweep<'s>) -> Expander<'s, CELLS, GROUPS, VIEWS> {
        Expander::new(&self.rules, sweep.automaton, sweep.border, sweep.role, self.root)
    }

    /// As [`Search::first`](super::Search::first).
    pub fn first(&self, sweep: Sweep, budget: &mut Budget) -> Result<Option<Vec<Move>>, Stop> {
        if sweep.bound < self.estimate() {
            return Ok(None);
        }
        let root = Node { moves: self.root.moves & !self.mirrored, ..self.root(sweep) };
        let (mut next, mut moves) = (Some((root, sweep)), Vec::with_capacity(sweep.bound));
        while let Some((root, part)) = next.filter(|_| self.estimate() > 0) {
            let shortest = AtomicUsize::new(part.bound);
            let path = self.explore(root, part, budget, &|goal| {
                shortest.fetch_min(goal.depth.into(), Relaxed);
                if usize::from(goal.depth) < part.bound { 0 } else { goal.path }
            })?;
            let bound = moves.len() + shortest.into_inner();
            if bound < sweep.bound {
                // A path does not hold its length, so the smaller tree is searched for it.
                let shorter = self.first(Sweep { bound, ..sweep }, budget)?;
                return Ok(Some(shorter.expect("a solution of this length was seen")));
            }
            if path == NO_HIT {
                assert!(moves.is_empty(), "a bug: a solution was seen and then lost");
                return Ok(None);
            }
            next = self.replay_path(root, path, part, &mut moves);
        }
        Ok(Some(moves))
    }

    /// Shows `found` every solution of `bound` moves, in order. There must be no shorter one.
    pub fn all(&self, sweep: Sweep, budget: &mut Budget, found: Found) -> Result<(), Stop> {
        let sweep = Sweep { automaton: NO_UNDOING, ..sweep };
        match sweep.bound {
            0 => found(&[]),
            _ => self.all_below((self.root(sweep), sweep), &mut Vec::new(), budget, found),
        }
    }

    fn all_below(
        &self,
        (root, sweep): (Node<CELLS, GROUPS, VIEWS>, Sweep),
        moves: &mut Vec<Move>,
        budget: &mut Budget,
        found: Found,
    ) -> Result<(), Stop> {
        let paths = Mutex::new(BTreeSet::new());
        self.explore(root, sweep, budget, &|goal| {
            paths.lock().map(|mut paths| paths.insert(goal.path)).ok();
            NO_HIT
        })?;
        let made = moves.len();
        for path in paths.into_inner().unwrap_or_default() {
            match self.replay_path(root, path, sweep, moves) {
                Some(next) => self.all_below(next, moves, budget, found)?,
                None => found(moves)?,
            }
            moves.truncate(made);
        }
        Ok(())
    }

    /// Appends the moves in `path` to `moves`. A node holds only the start of a long solution: then
    /// this gives the node that it leads to, as the root of a small sweep for the rest.
    fn replay_path<'s>(
        &self,
        root: Node<CELLS, GROUPS, VIEWS>,
        path: u64,
        sweep: Sweep<'s>,
        moves: &mut Vec<Move>,
    ) -> Option<(Node<CELLS, GROUPS, VIEWS>, Sweep<'s>)> {
        moves.extend(Prefix(path).moves().take(sweep.bound));
        if sweep.bound <= PATH_MOVES {
            return None;
        }
        let (mut expander, mut stack) = (self.expander(sweep), vec![root]);
        for direction in Prefix(path).moves() {
            stack[0].moves = 1 << direction as u8;
            expander.expand(&mut stack, 1, 0, |_| {});
        }
        Some((Node { path: 0, depth: 0, ..stack[0] }, sweep.rest()))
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
