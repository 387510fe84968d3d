//! One iteration of IDA*, on all cores, that still finds the alphabetically first solution.
//!
//! The tree is cut into subtrees, which threads take in order. Paths compare as numbers, so a hit
//! only lowers a shared cut-off: all later work is dropped, all earlier work is finished, and the
//! last cut-off is the first solution.

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use npuzzle_core::{Move, Puzzle};

use super::expand::{BLOCK, Expander, Node, PATH_MOVES, Rules, VIEWS};
use super::filter::BoundFilter;
use super::pruning::{Automaton, FIRST_OF_EQUALS, NO_UNDOING};
use super::view::{PatternState, View};
use crate::model::Stop;
use crate::patterns::{Symmetry, Table};
use crate::runtime::Budget;
use crate::short::MoveFilter;

/// Below this many nodes, starting a thread costs more than it saves.
const NODES_TO_SHARE: u64 = 40_000;
const NO_HIT: u64 = u64::MAX;

/// A search of one board on one set of tables.
pub(crate) trait Search {
    /// The heuristic's value on the start board.
    fn estimate(&self) -> usize;

    /// The alphabetically first solution of `bound` moves. There must be no shorter one.
    /// `forecast` is about how many nodes it will take.
    fn first(
        &self,
        bound: usize,
        forecast: u64,
        budget: &mut Budget,
    ) -> Result<Option<Vec<Move>>, Stop>;

    /// Shows `found` every solution of `bound` moves, in order. There must be no shorter one.
    fn all(
        &self,
        bound: usize,
        forecast: u64,
        budget: &mut Budget,
        found: Found,
    ) -> Result<(), Stop>;

    /// Keeps a beam to the boards that may lie on a solution of `bound` moves.
    fn filter(&self, bound: usize) -> Box<dyn MoveFilter + '_>;
}

pub(crate) type Found<'a> = &'a mut dyn FnMut(&[Move]) -> Result<(), Stop>;

/// A search with the smallest nodes that hold the partitions.
pub(crate) fn new<'a>(
    puzzle: &Puzzle,
    symmetries: &[Symmetry],
    partitions: &'a [Vec<Arc<Table>>],
) -> Box<dyn Search + 'a> {
    let groups = partitions.iter().map(Vec::len).max().unwrap_or(0);
    match (puzzle.size().area(), groups) {
        (..=16, ..=2) => Box::new(Tree::<16, 2>::new(puzzle, symmetries, partitions)),
        (..=16, ..=3) => Box::new(Tree::<16, 3>::new(puzzle, symmetries, partitions)),
        _ => Box::new(Tree::<32, 5>::new(puzzle, symmetries, partitions)),
    }
}

struct Tree<'a, const CELLS: usize, const GROUPS: usize> {
    rules: Rules<'a, CELLS>,
    root: Node<CELLS, GROUPS>,
    estimates: [usize; VIEWS],
    /// First moves whose subtrees mirror an earlier move's, on a symmetric board.
    mirrored: u8,
}

impl<'a, const CELLS: usize, const GROUPS: usize> Tree<'a, CELLS, GROUPS> {
    fn new(puzzle: &Puzzle, symmetries: &[Symmetry], partitions: &'a [Vec<Arc<Table>>]) -> Self {
        let views = std::array::from_fn(|v| {
            View::new(
                puzzle.goal(),
                &symmetries[v % symmetries.len()],
                &partitions[v % partitions.len()],
            )
        });
        let (rules, start) = (Rules::new(puzzle.size(), views), puzzle.start());
        let blank = start.blank().index();
        let mut root = Node {
            board: std::array::from_fn(|cell| {
                start.tiles().get(cell).map_or(0, |t| t.index() as u8)
            }),
            states: [[PatternState::default(); GROUPS]; VIEWS],
            path: 0,
            depth: 0,
            state: 0,
            slack: [0; VIEWS],
            blank: blank as u8,
            moves: rules.legal[blank],
        };
        let mut estimates = [0; VIEWS];
        for (v, view) in rules.views.iter().enumerate() {
            for (group, (state, distance)) in view.states(start).enumerate() {
                root.states[v][group] = state;
                estimates[v] += distance;
            }
        }
        // If the board looks the same under two symmetries, so do pairs of its first moves.
        let mut mirrored = 0;
        if symmetries.len() > 1 && root.states[0] == root.states[1] {
            let changed =
                |v: usize, direction: usize| rules.views[v].steps[blank][direction].changed;
            let has_earlier_twin =
                |&m: &usize| (0..m).any(|twin| changed(0, twin) == changed(1, m));
            mirrored = (0..4).filter(has_earlier_twin).map(|m| 1 << m).sum();
        }
        Tree { rules, root, estimates, mirrored }
    }

    fn root(&self, bound: usize) -> Node<CELLS, GROUPS> {
        let slack = self.estimates.map(|estimate| ((bound - estimate) / 2).min(255) as u8);
        Node { slack, ..self.root }
    }

    /// Searches below a node at depth 0. `hit` gets the path of a solution, and gives the path from
    /// which on nothing more is wanted.
    fn explore(
        &self,
        root: Node<CELLS, GROUPS>,
        bound: usize,
        automaton: Automaton,
        forecast: u64,
        budget: &mut Budget,
        hit: impl Fn(u64) -> u64 + Sync,
    ) -> Result<u64, Stop> {
        let (limits, cutoff) = (budget.limits, AtomicU64::new(NO_HIT));
        let hit = |path| _ = cutoff.fetch_min(hit(path), Relaxed);
        let mut expander = Expander::new(&self.rules, automaton, root);
        let mut subtrees = vec![root];
        if forecast >= NODES_TO_SHARE && limits.threads().count() > 1 {
            let wanted = (forecast / 2000).clamp(64, 4096) as usize;
            while subtrees.first().is_some_and(|node| usize::from(node.depth) < PATH_MOVES)
                && subtrees.len() < wanted
            {
                for block in std::mem::take(&mut subtrees).chunks(BLOCK) {
                    subtrees.extend(block);
                    expander.expand(&mut subtrees, block.len(), bound as u16, hit);
                }
            }
        }
        let totals = Mutex::new((expander.generated, expander.expanded, subtrees.len()));
        let result = limits.threads().share(subtrees.iter().rev(), |subtrees| {
            let mut expander = Expander::new(&self.rules, automaton, root);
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
                expander.expand(&mut stack, count, bound as u16, hit);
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
    /// this gives the node that it leads to, as the root of a small search for the rest.
    fn follow(
        &self,
        root: Node<CELLS, GROUPS>,
        (path, bound): (u64, usize),
        automaton: Automaton,
        moves: &mut Vec<Move>,
    ) -> Option<Node<CELLS, GROUPS>> {
        let directions = (0..bound.min(PATH_MOVES)).map(|i| (path >> (62 - 2 * i) & 3) as usize);
        moves.extend(directions.clone().map(|direction| Move::ALL[direction]));
        if bound <= PATH_MOVES {
            return None;
        }
        let (mut expander, mut stack) = (Expander::new(&self.rules, automaton, root), vec![root]);
        for direction in directions {
            stack[0].moves = 1 << direction;
            expander.expand(&mut stack, 1, bound as u16, |_| {});
        }
        Some(Node { path: 0, depth: 0, ..stack[0] })
    }

    fn all_below(
        &self,
        (root, bound): (Node<CELLS, GROUPS>, usize),
        forecast: u64,
        moves: &mut Vec<Move>,
        budget: &mut Budget,
        found: Found,
    ) -> Result<(), Stop> {
        let paths = Mutex::new(BTreeSet::new());
        self.explore(root, bound, NO_UNDOING, forecast, budget, |path| {
            paths.lock().map(|mut paths| paths.insert(path)).ok();
            NO_HIT
        })?;
        let made = moves.len();
        for path in paths.into_inner().unwrap_or_default() {
            match self.follow(root, (path, bound), NO_UNDOING, moves) {
                Some(next) => {
                    self.all_below((next, bound - PATH_MOVES), 0, moves, budget, found)?
                }
                None => found(moves)?,
            }
            moves.truncate(made);
        }
        Ok(())
    }
}

impl<const CELLS: usize, const GROUPS: usize> Search for Tree<'_, CELLS, GROUPS> {
    fn estimate(&self) -> usize {
        self.estimates.into_iter().max().unwrap_or(0)
    }

    fn first(
        &self,
        bound: usize,
        forecast: u64,
        budget: &mut Budget,
    ) -> Result<Option<Vec<Move>>, Stop> {
        let root = Node { moves: self.root.moves & !self.mirrored, ..self.root(bound) };
        let (mut next, mut moves) = (Some(root), Vec::with_capacity(bound));
        while let Some(root) = next.filter(|_| moves.len() < bound) {
            let (left, forecast) =
                (bound - moves.len(), if moves.is_empty() { forecast } else { 0 });
            match self.explore(root, left, FIRST_OF_EQUALS, forecast, budget, |path| path)? {
                NO_HIT => return Ok(None),
                path => next = self.follow(root, (path, left), FIRST_OF_EQUALS, &mut moves),
            }
        }
        Ok(Some(moves))
    }

    fn all(
        &self,
        bound: usize,
        forecast: u64,
        budget: &mut Budget,
        found: Found,
    ) -> Result<(), Stop> {
        if bound == 0 {
            return found(&[]);
        }
        self.all_below((self.root(bound), bound), forecast, &mut Vec::new(), budget, found)
    }

    fn filter(&self, bound: usize) -> Box<dyn MoveFilter + '_> {
        Box::new(BoundFilter::new(&self.rules, self.root(bound)))
    }
}
