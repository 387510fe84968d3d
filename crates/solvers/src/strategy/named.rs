//! Runs the search that a request names.

use npuzzle_core::Move;

use super::Job;
use crate::classroom::{self, Estimator, Problem};
use crate::exact::bidirectional;
use crate::exact::table::Table;
use crate::heuristic;
use crate::model::{Algorithm, HeuristicKind, Method, Request, Stop};

impl Job<'_> {
    pub(super) fn named(&mut self, named: Algorithm, request: &Request) -> Result<(), Stop> {
        self.method = Method::Search(named);
        match named {
            Algorithm::Bidirectional => self.bidirectional()?,
            Algorithm::Table => self.by_table()?,
            _ => self.classroom(request)?,
        }
        // `Options` refuses nothing, so it can ask a search for a proof that it cannot give.
        if (request.optimal || request.all) && !self.is_proven() {
            self.auto(true, None)?;
        }
        Ok(())
    }

    fn classroom(&mut self, request: &Request) -> Result<(), Stop> {
        let (puzzle, method) = (self.puzzle, self.method);
        let estimator = self.estimator(request)?;
        let problem = Problem::new(puzzle, estimator, request);
        let (finding, observed) = classroom::search(&problem, request, &mut self.budget);
        self.observed = observed;
        let (result, estimate) = (self.accept(finding, method), problem.start_h as usize);
        match &problem.estimator {
            Estimator::BuiltIn(heuristic) => self.take_estimate(heuristic.kind(), estimate)?,
            // It may be too high, so it is no bound.
            Estimator::Custom(_) => self.estimate = (HeuristicKind::Custom, estimate),
        }
        result
    }

    fn estimator(&mut self, request: &Request) -> Result<Estimator, Stop> {
        let kind = match &request.custom_heuristic {
            Some(custom) => return Ok(Estimator::Custom(custom.clone())),
            None if request.search().takes_heuristic() => request.heuristic.unwrap_or_default(),
            None => HeuristicKind::None,
        };
        let goal = self.puzzle.goal();
        self.budget.set_up(|limits| heuristic::for_goal(kind, goal, limits)).map(Estimator::BuiltIn)
    }

    pub(super) fn bidirectional(&mut self) -> Result<(), Stop> {
        let finding = bidirectional::solve(self.puzzle, &mut self.budget);
        self.accept(finding, Method::Search(Algorithm::Bidirectional))
    }

    pub(super) fn by_table(&mut self) -> Result<(), Stop> {
        let table = self.tables.small.get(self.puzzle.goal(), &mut self.budget)?;
        self.look_up(&table)
    }

    #[inline]
    pub fn look_up(&mut self, table: &Table) -> Result<(), Stop> {
        let mut found = Vec::new();
        table.walk(std::slice::from_ref(self.puzzle), |_, moves| {
            found.extend(moves.unwrap_or_default())
        });
        self.accept_walk(table, found)
    }

    /// The same, for a board that has been walked down the table beside others.
    #[inline]
    pub fn accept_walk(&mut self, table: &Table, moves: Vec<Move>) -> Result<(), Stop> {
        let finding = table.finding(moves, &mut self.budget);
        self.accept(finding, Method::Search(Algorithm::Table))
    }
}
