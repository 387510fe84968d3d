//! The fast search as an [`Engine`], with the smallest nodes that hold its puzzle.

use std::sync::Arc;

use npuzzle_core::Puzzle;

use super::expand::WithinBound;
use super::fringe::{self, Fringe};
use super::tree::{Traversal, Tree};
use super::view::View;
use crate::engine::{Engine, Iteration, finding};
use crate::model::{Finding, HeuristicKind, Stop};
use crate::patterns::{CanonicalGoal, PatternTable};
use crate::runtime::{Budget, SolutionList};

/// A tree for 17 to 25 cells.
pub(crate) type LargeTree<'a> = Tree<'a, 32, 5>;
type AnyTree<'a> = Box<dyn Engine + 'a>;

self_cell::self_cell!(
    /// A tree, beside the tables that it borrows. Making one for each iteration would be too slow.
    struct OnTables {
        owner: Vec<Vec<Arc<PatternTable>>>,
        #[covariant]
        dependent: AnyTree,
    }
);

/// The engine for an ordinary puzzle, on the tables of one or two partitions of its goal.
pub(crate) fn engine(puzzle: &Puzzle, partitions: &[Vec<Arc<PatternTable>>]) -> Box<dyn Engine> {
    Box::new(OnTables::new(partitions.to_vec(), |partitions| -> AnyTree {
        let views = &View::pair(&CanonicalGoal::of(puzzle.goal()).1, partitions);
        match (puzzle.size().area(), views[0].tables.len().max(views[1].tables.len())) {
            (..=16, ..=2) => one_way(Tree::<16, 2>::new(puzzle, views)),
            (..=16, ..=3) => one_way(Tree::<16, 3>::new(puzzle, views)),
            _ => one_way(LargeTree::new(puzzle, views)),
        }
    }))
}

struct OneWay<'a, const CELLS: usize, const GROUPS: usize> {
    tree: Tree<'a, CELLS, GROUPS>,
    /// What the last iteration cut off, if it kept that.
    fringe: Option<Fringe<CELLS, GROUPS>>,
}

fn one_way<const CELLS: usize, const GROUPS: usize>(tree: Tree<CELLS, GROUPS>) -> AnyTree {
    Box::new(OneWay { tree, fringe: None })
}

impl<const CELLS: usize, const GROUPS: usize> Engine for OneWay<'_, CELLS, GROUPS> {
    fn estimate(&self) -> (HeuristicKind, usize) {
        (HeuristicKind::Patterns, self.tree.estimate())
    }

    fn iterate(&mut self, next: Iteration, budget: &mut Budget) -> Result<Finding, Stop> {
        let OneWay { tree, fringe } = self;
        let how = Traversal::new(next.bound, next.forecast, WithinBound);
        let last = fringe.take().filter(|fringe| fringe.bound == next.bound);
        if next.any_solution && (1..=next.bound).contains(&tree.estimate()) {
            let mut after = Fringe::after(next.bound, next.forecast, budget.limits);
            if after.is_some() {
                let found = fringe::iterate(tree, how, last, &mut after, budget)?;
                *fringe = after;
                return Ok(finding(next.bound, found));
            }
        }
        Ok(finding(next.bound, tree.first(how, &|root, _| vec![root], budget)?))
    }

    fn list(
        &self,
        last: Iteration,
        to: &mut SolutionList,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        self.tree.all(Traversal::new(last.bound, last.forecast, WithinBound), to, budget)
    }
}

impl Engine for OnTables {
    fn estimate(&self) -> (HeuristicKind, usize) {
        self.borrow_dependent().estimate()
    }

    fn iterate(&mut self, next: Iteration, budget: &mut Budget) -> Result<Finding, Stop> {
        self.with_dependent_mut(|_, tree| tree.iterate(next, budget))
    }

    fn list(
        &self,
        last: Iteration,
        to: &mut SolutionList,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        self.borrow_dependent().list(last, to, budget)
    }
}
