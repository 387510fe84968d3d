//! The tables that estimate the distance to each end of one puzzle, and the choice among them.
//!
//! A proof starts with the goal's usual tables. As its iterations grow it gets tables for the start
//! too, and then, on a 5x5, more partitions of both ends to choose from, which are called *tilings*.

use std::cmp::Reverse;
use std::sync::{Arc, Mutex, PoisonError};

use npuzzle_core::{Grid, Puzzle};

use super::plan::{Plan, Scope, Views, width_for};
use crate::exact::fast::View;
use crate::model::Stop;
use crate::patterns::{self, CanonicalGoal, Partition, PatternTable, Symmetry};
use crate::planner::{Planner, TableSet};
use crate::runtime::{Budget, Limits};
use crate::tuning::proof::*;

pub(super) struct ProofTables<'a> {
    puzzle: Puzzle,
    planner: &'a Planner<CanonicalGoal>,
    /// That of the goal's usual tables.
    strength: f64,
    /// The first two are the goal's usual views.
    offered: Vec<(Symmetry, Vec<Arc<PatternTable>>)>,
    /// Of the offered views, two of the goal and then, if it has any, two of the start.
    pub chosen: Vec<usize>,
    /// The offered views of the goal and of the start that are worth trying in their place. Those
    /// that put the two ends farthest apart come first, as they mostly make the smallest trees.
    tilings: Option<[Vec<usize>; 2]>,
}

impl<'a> ProofTables<'a> {
    pub fn new(puzzle: &Puzzle, usual: &TableSet, planner: &'a Planner<CanonicalGoal>) -> Self {
        let views = View::pair(&CanonicalGoal::of(puzzle.goal()).1, &usual.partitions);
        let offered = views.map(|view| (view.symmetry, view.tables.to_vec())).into();
        let (puzzle, strength) = (puzzle.clone(), usual.strength);
        ProofTables { puzzle, planner, strength, offered, chosen: vec![0, 1], tilings: None }
    }

    pub fn views(&self) -> Views<'_> {
        self.views_of(&self.chosen)
    }

    pub fn usual_views(&self) -> Views<'_> {
        self.views_of(&[0, 1])
    }

    /// A plan of each kind, from the cheapest, after getting tables for the start if they pay.
    /// `cost` is a first guess.
    pub fn plans(
        &mut self,
        scope: Scope,
        cost: f64,
        budget: &mut Budget,
    ) -> Result<Vec<Plan>, Stop> {
        let plans = scope.plans(&self.views(), cost, budget.limits)?;
        if self.chosen.len() == 2 && self.add_start(SAVED_BY_THE_START * plans[0].cost, budget)? {
            return scope.plans(&self.views(), plans[0].cost, budget.limits);
        }
        Ok(plans)
    }

    /// Changes to the tilings that make one of those plans cheapest, and gives it. This is slow.
    pub fn refine(
        &mut self,
        scope: Scope,
        plans: &[Plan],
        budget: &mut Budget,
    ) -> Result<Plan, Stop> {
        let (limits, mut best) = (budget.limits, plans[0]);
        let width = ((best.cost / CHOOSING_COST_PER_WIDTH) as usize).min(*CHOOSING_WIDTHS.end());
        if self.chosen.len() == 2 || width < *CHOOSING_WIDTHS.start() {
            return Ok(best);
        }
        for blocks in patterns::BLOCK_COUNTS {
            if self.tilings.is_none() {
                let tilings = |goal| patterns::tilings(goal, blocks);
                self.add_tilings(tilings, SAVED_BY_CHOOSING * best.cost, budget)?;
            }
        }
        let Some(tilings) = &self.tilings else { return Ok(best) };
        for &plan in plans {
            if plan.cost < MOST_GAIN_BY_CHOOSING * best.cost {
                let chosen = self.choose(tilings, scope, plan, width, limits)?;
                let (views, width) = (self.views_of(&chosen), width_for(plan.cost) / 2);
                let plan = scope.plan_like(plan, &views, width, limits)?;
                if let Some(better) = plan.filter(|plan| plan.cost < best.cost) {
                    (self.chosen, best) = (chosen, better);
                }
            }
        }
        Ok(best)
    }

    fn view(&self, offered: usize) -> View<'_> {
        let (symmetry, tables) = &self.offered[offered];
        View { symmetry: symmetry.clone(), tables }
    }

    fn views_of(&self, chosen: &[usize]) -> Views<'_> {
        let pair = |first: usize| [first, first + 1].map(|slot| self.view(chosen[slot]));
        let of_start = (chosen.len() > 2).then(|| pair(2));
        Views { puzzle: self.puzzle.clone(), of_goal: pair(0), of_start }
    }

    /// Gets tables for the distance to the start, as strong as those for the goal, unless they would
    /// cost more than they are `worth`. Gives whether it did.
    pub fn add_start(&mut self, worth: f64, budget: &mut Budget) -> Result<bool, Stop> {
        let (canonical, symmetries) = CanonicalGoal::of(self.puzzle.start());
        let choices = patterns::choices(canonical, symmetries.len());
        let Some((wanted, _)) = choices.iter().rfind(|choice| choice.1 <= self.strength) else {
            return Ok(false);
        };
        let Some(tables) = self.obtain(wanted, worth, budget)? else { return Ok(false) };
        for view in View::pair(&symmetries, &tables.partitions) {
            self.chosen.push(self.offered.len());
            self.offered.push((view.symmetry, view.tables.to_vec()));
        }
        Ok(true)
    }

    /// Gets the tables of both ends' `tilings`, unless they would cost more than they are `worth`.
    pub fn add_tilings(
        &mut self,
        tilings: impl Fn(CanonicalGoal) -> Vec<Partition>,
        worth: f64,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        let (start, goal) = (self.puzzle.start(), self.puzzle.goal());
        let of_end = |(end, other_end): (&Grid, &Grid)| {
            let (canonical, mut symmetries) = CanonicalGoal::of(end);
            (symmetries.swap_remove(0), tilings(canonical), other_end.clone())
        };
        let ends = [(goal, start), (start, goal)].map(of_end);
        let wanted = [&ends[0].1[..], &ends[1].1].concat();
        if let Some(tables) = self.obtain(&wanted, worth, budget)?.filter(|_| !wanted.is_empty()) {
            let mut partitions = tables.partitions.into_iter();
            self.tilings = Some(ends.map(|(symmetry, tilings, other_end)| {
                let (first, own) = (self.offered.len(), partitions.by_ref().take(tilings.len()));
                self.offered.extend(own.map(|tables| (symmetry.clone(), tables)));
                let mut offered = Vec::from_iter(first..self.offered.len());
                offered.sort_by_cached_key(|&at| Reverse(self.view(at).estimate(&other_end)));
                offered
            }));
        }
        Ok(())
    }

    fn obtain(
        &self,
        partitions: &[Partition],
        worth: f64,
        budget: &mut Budget,
    ) -> Result<Option<TableSet>, Stop> {
        let held: Vec<_> = self.offered.iter().flat_map(|(_, tables)| tables).cloned().collect();
        self.planner.provide_once(partitions, &held, worth, budget)
    }

    /// Changes one view at a time for the tiling with which a plan is forecast to cost least.
    fn choose(
        &self,
        tilings: &[Vec<usize>; 2],
        scope: Scope,
        plan: Plan,
        width: usize,
        limits: Limits,
    ) -> Result<Vec<usize>, Stop> {
        let mut chosen = self.chosen.clone();
        let slots: &[usize] = match (plan.division, plan.backwards) {
            (Some(_), _) => &[1, 3, 0, 2],
            (None, false) => &[1, 0],
            (None, true) => &[3, 2],
        };
        let most = if plan.division.is_some() { MEETING_SHORTLIST } else { ONE_WAY_SHORTLIST };
        for &slot in slots {
            let others = tilings[slot / 2].iter().filter(|candidate| !chosen.contains(candidate));
            let shortlist = Vec::from_iter(others.take(most).chain([&chosen[slot]]).copied());
            let cheapest = Mutex::new((u64::MAX, chosen[slot]));
            limits.threads().each(shortlist.into_iter(), |candidate| {
                let mut trial = chosen.clone();
                trial[slot] = candidate;
                let plan = scope.plan_like(plan, &self.views_of(&trial), width, limits)?;
                let cost = plan.map_or(u64::MAX, |plan| plan.cost as u64);
                let mut cheapest = cheapest.lock().unwrap_or_else(PoisonError::into_inner);
                *cheapest = (cost, candidate).min(*cheapest);
                Ok(())
            })?;
            chosen[slot] = cheapest.into_inner().unwrap_or_else(PoisonError::into_inner).1;
        }
        Ok(chosen)
    }
}
