//! One iteration of IDA*, on all cores, that still finds the alphabetically first solution.
//!
//! The tree is cut into subtrees, which threads take in order. Paths compare as numbers, so a hit
//! only lowers a shared cut-off: all later work is dropped, all earlier work is finished, and the
//! last cut-off is the first solution.

use std::collections::BTreeSet;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

use npuzzle_core::{Move, Puzzle};

use super::border::{Border, NEVER};
use super::expand::{BLOCK, Expander, Role};
use super::node::{AHEAD, Node, PATH_MOVES};
use super::prefixes::{Prefix, Stretch};
use super::pruning::{Automaton, FIRST_OF_EQUALS, NO_UNDOING};
use super::view::{Estimator, PatternState, Rules};
use crate::model::Stop;
use crate::patterns::CanonicalGoal;
use crate::runtime::Budget;

/// Below this many nodes, starting a thread costs more than it saves.
const NODES_TO_SHARE: u64 = 40_000;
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
    pub fn new(puzzle: &Puzzle, views: &[Estimator<'a>; VIEWS]) -> Self {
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

    /// A solution within the bound that begins in the stretch, if the alphabetically first of the
    /// shortest is one. If none is shorter than the bound, it is that one.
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
            next = self.follow(root, path, part, &mut moves);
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
            match self.follow(root, path, sweep, moves) {
                Some(next) => self.all_below(next, moves, budget, found)?,
                None => found(moves)?,
            }
            moves.truncate(made);
        }
        Ok(())
    }

    /// The roots of the subtrees that make up a sweep's stretch, with the first on top.
    pub fn subtrees(
        &self,
        root: Node<CELLS, GROUPS, VIEWS>,
        sweep: Sweep,
        expander: &mut Expander<CELLS, GROUPS, VIEWS>,
        hit: impl Fn(&Node<CELLS, GROUPS, VIEWS>),
    ) -> Vec<Node<CELLS, GROUPS, VIEWS>> {
        let (mut open, mut inside) = (vec![root], Vec::new());
        while let Some(node) = open.pop() {
            if sweep.stretch.holds(node.path) && sweep.stretch.holds(node.last_path()) {
                inside.push(node);
            } else if sweep.stretch.meets(node.path, node.last_path()) {
                open.push(node);
                expander.expand(&mut open, 1, sweep.bound as u16, &hit);
            }
        }
        inside.reverse();
        inside
    }

    /// Searches below a node at depth 0. `hit` gets each goal, and gives the path from which on
    /// nothing more is wanted. The least such path is returned.
    pub fn explore(
        &self,
        root: Node<CELLS, GROUPS, VIEWS>,
        sweep: Sweep,
        budget: &mut Budget,
        hit: &(dyn Fn(&Node<CELLS, GROUPS, VIEWS>) -> u64 + Sync),
    ) -> Result<u64, Stop> {
        let (limits, cutoff, bound) = (budget.limits, AtomicU64::new(NO_HIT), sweep.bound as u16);
        let hit = |goal: &Node<CELLS, GROUPS, VIEWS>| {
            if sweep.stretch.holds(goal.path) {
                cutoff.fetch_min(hit(goal), Relaxed);
            }
        };
        let mut expander = self.expander(sweep);
        let mut subtrees = self.subtrees(root, sweep, &mut expander, hit);
        if sweep.forecast >= NODES_TO_SHARE && limits.threads().count() > 1 {
            let wanted = (sweep.forecast / 2000).clamp(64, 4096) as usize;
            while subtrees.iter().any(|node| usize::from(node.depth) < PATH_MOVES)
                && subtrees.len() < wanted
            {
                for block in std::mem::take(&mut subtrees).chunks(BLOCK) {
                    subtrees.extend(block);
                    expander.expand(&mut subtrees, block.len(), bound, hit);
                }
            }
        }
        let totals = Mutex::new((expander.generated, expander.expanded, subtrees.len()));
        let result = limits.threads().share(subtrees.iter().rev(), |subtrees| {
            let mut expander = self.expander(sweep);
            let (mut stack, mut peak, mut result) = (Vec::with_capacity(4 * BLOCK), 0, Ok(()));
            for round in 1u32.. {
                let cutoff = cutoff.load(Relaxed);
                // The next subtree joins as this one runs low, so that blocks stay full.
                if stack.len() < BLOCK
                    && let Some(next) = subtrees.next().filter(|next| next.path < cutoff)
                {
                    stack.insert(0, *next);
                }
                if cutoff != NO_HIT && stack.first().is_some_and(|last| last.path >= cutoff) {
                    stack.drain(..stack.partition_point(|node| node.path >= cutoff));
                }
                if round % 256 == 0 {
                    result = limits.check();
                }
                if stack.is_empty() || result.is_err() {
                    break;
                }
                peak = peak.max(stack.len());
                let count = stack.len().min(BLOCK);
                expander.expand(&mut stack, count, bound, hit);
            }
            if let Ok(mut totals) = totals.lock() {
                *totals =
                    (totals.0 + expander.generated, totals.1 + expander.expanded, totals.2 + peak);
            }
            result
        });
        let (generated, expanded, stored) = totals.into_inner().unwrap_or_default();
        budget.work.generated += generated;
        budget.work.expanded += expanded;
        budget.store(stored);
        result.map(|()| cutoff.into_inner())
    }

    /// Appends the moves in `path` to `moves`. A node holds only the start of a long solution: then
    /// this gives the node that it leads to, as the root of a small sweep for the rest.
    fn follow<'s>(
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
    let has_earlier_twin = |&m: &usize| {
        (0..m).any(|twin| next(twin).map(|c| one.cell(c)) == next(m).map(|c| other.cell(c)))
    };
    (0..4).filter(has_earlier_twin).map(|m| 1 << m).sum()
}
