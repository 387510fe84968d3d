//! The tables that estimate the distance to each end of one puzzle, and the choice among them.
//!
//! A proof starts with the goal's usual tables. As its iterations grow it gets tables for the start
//! too, and then, on a 5x5, more partitions of both ends to choose from.

use std::sync::{Arc, Mutex, PoisonError};

use npuzzle_core::{Grid, Puzzle};

use super::Job;
use super::planner::TableSet;
use super::route::{Route, Task, width_for};
use crate::exact::fast::{MEETING_GROUPS, Meeting, View};
use crate::model::Stop;
use crate::patterns::{self, CanonicalGoal, Pattern, Symmetry, Table};
use crate::runtime::Limits;

/// The share of an iteration that more tables are expected to save. These, and the widths below,
/// were set by forecasts for random 24-puzzles.
const SAVED_BY_THE_START: f64 = 0.7;
const SAVED_BY_CHOOSING: f64 = 0.4;
/// Other views seldom make a route this many times cheaper.
const MOST_GAIN_BY_CHOOSING: f64 = 1.8;
/// In choosing views, a sample gets one more node a level for this much cost. The choosing then
/// takes about a twentieth of the iteration.
const CHOOSING_COST_PER_WIDTH: f64 = 6e7;
/// Narrower samples are too rough to choose by, and wider ones choose no better.
const WIDTHS: (usize, usize) = (3, 48);
/// So many of the candidates for a view are sampled again, four times as wide.
const SHORTLIST: usize = 4;

/// Two views of each end, or of the goal alone.
pub(super) struct Views<'a> {
    pub puzzle: Puzzle,
    pub ahead: [View<'a>; 2],
    pub behind: Option<[View<'a>; 2]>,
}

impl<'a> Views<'a> {
    /// These views, or those of the puzzle of going from the goal to the start.
    pub fn oriented(&self, backwards: bool) -> Views<'a> {
        let (ahead, behind) = (self.ahead.clone(), self.behind.clone());
        if !backwards {
            return Views { puzzle: self.puzzle.clone(), ahead, behind };
        }
        let start = behind.expect("only a start with tables is searched for");
        Views { puzzle: self.puzzle.reversed(), ahead: start, behind: Some(ahead) }
    }

    pub fn meeting(&self, bound: usize) -> Option<Box<Meeting<'a>>> {
        let behind = self.behind.clone()?;
        let fits = self.ahead.iter().chain(&behind).all(|view| view.tables.len() <= MEETING_GROUPS);
        fits.then(|| Meeting::new(&self.puzzle, bound, self.ahead.clone(), behind))?
    }
}

pub(super) struct Ends {
    puzzle: Puzzle,
    /// The goal's usual tables.
    pub usual: Arc<TableSet>,
    offered: Vec<(Symmetry, Vec<Arc<Table>>)>,
    /// Of the offered views, two of the goal and then, if it has any, two of the start.
    chosen: Vec<usize>,
    /// The offered views of the goal and of the start that are worth trying in their place.
    tilings: Option<[Vec<usize>; 2]>,
}

impl Ends {
    pub fn new(puzzle: &Puzzle, usual: Arc<TableSet>) -> Ends {
        let views = View::pair(&CanonicalGoal::of(puzzle.goal()).1, &usual.partitions);
        let offered = views.map(|view| (view.symmetry, view.tables.to_vec())).into();
        Ends { puzzle: puzzle.clone(), usual, offered, chosen: vec![0, 1], tilings: None }
    }

    pub fn views(&self) -> Views<'_> {
        self.views_of(&self.chosen)
    }

    /// The cheapest route for a task, after getting the tables that pay for it. `cost` is a first
    /// guess at its cost.
    pub fn route(&mut self, task: Task, cost: f64, job: &mut Job) -> Result<Route, Stop> {
        let routes = self.routes(task, cost, job)?;
        self.refine(task, &routes, job)
    }

    /// The quick half of `route`: a route of each kind on the views in use, from the cheapest.
    pub fn routes(&mut self, task: Task, cost: f64, job: &mut Job) -> Result<Vec<Route>, Stop> {
        let limits = job.budget.limits;
        let routes = task.routes(&self.views(), cost, limits)?;
        if self.chosen.len() == 2 && self.add_start(SAVED_BY_THE_START * routes[0].cost, job)? {
            return task.routes(&self.views(), routes[0].cost, limits);
        }
        Ok(routes)
    }

    /// The slow half: changes to the views that make one of those routes cheapest, and gives it.
    pub fn refine(&mut self, task: Task, routes: &[Route], job: &mut Job) -> Result<Route, Stop> {
        let (limits, mut best) = (job.budget.limits, routes[0]);
        let width = ((best.cost / CHOOSING_COST_PER_WIDTH) as usize).min(WIDTHS.1);
        if self.chosen.len() == 2 || width < WIDTHS.0 {
            return Ok(best);
        }
        if self.tilings.is_none() {
            self.add_tilings(SAVED_BY_CHOOSING * best.cost, job)?;
        }
        let Some(tilings) = &self.tilings else { return Ok(best) };
        for &route in routes {
            if route.cost < MOST_GAIN_BY_CHOOSING * best.cost {
                let chosen = self.choose(tilings, task, route, width, limits)?;
                let (views, width) = (self.views_of(&chosen), width_for(route.cost) / 2);
                let route = task.again(route, &views, width, limits)?;
                if let Some(better) = route.filter(|route| route.cost < best.cost) {
                    (self.chosen, best) = (chosen, better);
                }
            }
        }
        Ok(best)
    }

    fn views_of(&self, chosen: &[usize]) -> Views<'_> {
        let pair = |first: usize| {
            [first, first + 1]
                .map(|slot| &self.offered[chosen[slot]])
                .map(|(symmetry, tables)| View { symmetry: symmetry.clone(), tables })
        };
        let behind = (chosen.len() > 2).then(|| pair(2));
        Views { puzzle: self.puzzle.clone(), ahead: pair(0), behind }
    }

    /// Gets tables for the distance to the start, as strong as those for the goal, unless they would
    /// cost more than `worth`. Gives whether it did.
    fn add_start(&mut self, worth: f64, job: &mut Job) -> Result<bool, Stop> {
        let (canonical, symmetries) = CanonicalGoal::of(self.puzzle.start());
        let choices = patterns::choices(canonical, symmetries.len());
        let Some(choice) = choices.iter().rfind(|choice| choice.strength <= self.usual.strength)
        else {
            return Ok(false);
        };
        let Some(partitions) = self.obtain(&choice.partitions, worth, job)? else {
            return Ok(false);
        };
        for view in View::pair(&symmetries, &partitions) {
            self.chosen.push(self.offered.len());
            self.offered.push((view.symmetry, view.tables.to_vec()));
        }
        Ok(true)
    }

    fn add_tilings(&mut self, worth: f64, job: &mut Job) -> Result<(), Stop> {
        let tilings = |end: &Grid| {
            let (canonical, mut symmetries) = CanonicalGoal::of(end);
            (symmetries.swap_remove(0), patterns::tilings(canonical))
        };
        let ends = [self.puzzle.goal(), self.puzzle.start()].map(tilings);
        let wanted = [&ends[0].1[..], &ends[1].1].concat();
        if let Some(partitions) = self.obtain(&wanted, worth, job)?.filter(|all| !all.is_empty()) {
            let mut partitions = partitions.into_iter();
            self.tilings = Some(ends.map(|(symmetry, tilings)| {
                let (first, own) = (self.offered.len(), partitions.by_ref().take(tilings.len()));
                self.offered.extend(own.map(|tables| (symmetry.clone(), tables)));
                (first..self.offered.len()).collect()
            }));
        }
        Ok(())
    }

    fn obtain(
        &self,
        partitions: &[Vec<Pattern>],
        worth: f64,
        job: &mut Job,
    ) -> Result<Option<Vec<Vec<Arc<Table>>>>, Stop> {
        let held: Vec<_> = self.offered.iter().flat_map(|(_, tables)| tables).cloned().collect();
        job.tables.patterns.provide_once(partitions, &held, worth, &mut job.budget)
    }

    /// Changes one view at a time for the one with which a route is forecast to cost least.
    fn choose(
        &self,
        tilings: &[Vec<usize>; 2],
        task: Task,
        route: Route,
        width: usize,
        limits: Limits,
    ) -> Result<Vec<usize>, Stop> {
        let mut chosen = self.chosen.clone();
        let slots: &[usize] = match (route.split, route.backwards) {
            (Some(_), _) => &[0, 2, 1, 3],
            (None, false) => &[0, 1],
            (None, true) => &[2, 3],
        };
        for &slot in slots {
            let ranked = |candidates: &[usize], width: usize| {
                let costs = Mutex::new(Vec::new());
                limits.threads().each(candidates.iter(), |&candidate| {
                    let mut trial = chosen.clone();
                    trial[slot] = candidate;
                    let route = task.again(route, &self.views_of(&trial), width, limits)?;
                    let cost = route.map_or(u64::MAX, |route| route.cost as u64);
                    costs.lock().unwrap_or_else(PoisonError::into_inner).push((cost, candidate));
                    Ok(())
                })?;
                let mut costs = costs.into_inner().unwrap_or_default();
                costs.sort_unstable();
                Ok(costs.into_iter().map(|(_, candidate)| candidate).collect::<Vec<_>>())
            };
            let mut shortlist = ranked(&tilings[slot / 2], width)?;
            shortlist.retain(|&candidate| candidate != chosen[slot]);
            shortlist.truncate(SHORTLIST - 1);
            shortlist.push(chosen[slot]);
            chosen[slot] = ranked(&shortlist, 4 * width)?[0];
        }
        Ok(chosen)
    }
}

#[cfg(test)]
mod tests {
    use npuzzle_core::Goal;

    use super::*;
    use crate::boards::{letters, walk};
    use crate::oracle;
    use crate::runtime::Runtime;
    use crate::strategy::Tables;

    /// The tables that `add_tilings` gets are too slow to build here, so small ones stand in.
    #[test]
    fn every_route_agrees_with_the_oracle_on_the_views_that_are_chosen_and_on_mixed_ones() {
        let (runtime, tables) = (Runtime::new(None, 2), Tables::new(None));
        let (limits, mut meetings) = (runtime.unlimited(), 0);
        let obtain = |partition: &Vec<_>| patterns::obtain(partition, &[], None, limits).unwrap();
        for seed in 0..3 {
            let puzzle = walk("3x6".parse().unwrap(), &Goal::BlankLast, 37 + seed, seed as u64);
            let (canonical, symmetries) = CanonicalGoal::of(puzzle.goal());
            let weakest = patterns::choices(canonical, symmetries.len()).swap_remove(0);
            let partitions = weakest.partitions.iter().map(obtain).collect();
            let usual = Arc::new(TableSet { partitions, strength: weakest.strength });
            let (mut ends, job) =
                (Ends::new(&puzzle, usual), &mut Job::new(&puzzle, &tables, limits));
            assert_eq!(ends.add_start(f64::MAX, job), Ok(true));
            for end in [puzzle.goal(), puzzle.start()] {
                let (canonical, mut symmetries) = CanonicalGoal::of(end);
                let small = obtain(&patterns::small_partition(canonical));
                ends.offered.push((symmetries.swap_remove(0), small));
            }
            let length = oracle::shortest_solutions(&puzzle)[0].len();
            let task = Task::whole(length);
            let route = task.cheapest(&ends.views(), 0.0, limits).unwrap();
            let chosen = ends.choose(&[vec![0, 1, 4], vec![2, 3, 5]], task, route, 8, limits);
            for chosen in [chosen.unwrap(), vec![4, 1, 2, 5], vec![0, 4, 5, 3]] {
                ends.chosen = chosen;
                for route in task.routes(&ends.views(), 0.0, limits).unwrap() {
                    let found = task.run(route, &ends, &mut job.budget).unwrap().unwrap();
                    assert!(found.len() == length && oracle::solves(&puzzle, &letters(&found)));
                    meetings += usize::from(route.split.is_some());
                }
            }
        }
        assert!(meetings > 0);
    }
}
