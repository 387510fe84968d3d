//! Chooses the method by the request and the board's size.
//!
//! | Cells | Method |
//! |---|---|
//! | up to 10 | Bidirectional BFS, or the table of all boards once there are enough of them |
//! | up to 16 | IDA*, with linear conflict and then with pattern tables as they pay |
//! | more | A little IDA*, then a beam; and the two by turns, if more is wanted |
//!
//! Pushes, twins and free cells have an exact engine of their own, and share the beam.

use std::time::Duration;

use super::{Deepening, Job, Prover, is_always_proven};
use crate::model::{Algorithm, MAX_EXACT_CELLS, MAX_FULL_TABLE_CELLS, Method, Request, Stop};
use crate::runtime::{SolutionList, Work};

impl Job<'_> {
    /// Does all that a request asks for.
    #[inline]
    pub fn solve(&mut self, request: &Request) -> Result<(), Stop> {
        match request.search() {
            Algorithm::Auto => self.auto(request.optimal || request.all, request.improve)?,
            _ if !request.takes(self.puzzle) => return Err(Stop::Unsupported),
            named => self.named(named, request)?,
        }
        if !request.all {
            return Ok(());
        }
        let (work, estimate, listed) = (self.budget.work, self.estimate, self.list_solutions());
        // The list is not a named solver's work, so it stays out of that solver's counts.
        if request.search() != Algorithm::Auto {
            self.budget.work = Work { setup: self.budget.work.setup, ..work };
            self.estimate = estimate;
        }
        listed
    }

    /// The fastest way. It leaves some solution, whatever the limits.
    #[inline]
    pub fn auto(&mut self, prove: bool, improve: Option<Duration>) -> Result<(), Stop> {
        let result = match self.puzzle.size().area() {
            _ if self.is_general() => self.general(prove, improve),
            ..=MAX_FULL_TABLE_CELLS => self.small(),
            area if area <= MAX_EXACT_CELLS => Deepening::new(self)?.finish(self),
            _ if prove => self.prove_large(),
            _ => self.large(improve),
        };
        if result.is_err() && self.bounds().upper().is_none() {
            self.last_resort();
        }
        result
    }

    fn general(&mut self, prove: bool, improve: Option<Duration>) -> Result<(), Stop> {
        if !is_always_proven(self.puzzle) {
            match self.large(improve.filter(|_| !prove)) {
                // A proof can do without a wide beam.
                Ok(()) | Err(Stop::Memory) if prove && !self.is_proven() => {}
                result => return result,
            }
        }
        Prover::new(self)?.finish(self)
    }

    #[inline]
    fn small(&mut self) -> Result<(), Stop> {
        let (goal, limits) = (self.puzzle.goal(), self.budget.limits);
        let has_table = self.tables.small.pays(goal, self.boards_to_come, limits);
        match if has_table { self.by_table() } else { self.bidirectional() } {
            Err(Stop::Memory) => Deepening::new(self)?.finish(self),
            result => result,
        }
    }

    /// Lists every shortest solution of a proven job.
    fn list_solutions(&mut self) -> Result<(), Stop> {
        let solutions = match self.method {
            _ if self.is_general() => self.list_general()?,
            Method::Search(Algorithm::Table) => {
                let table = self.tables.small.get(self.puzzle.goal(), &mut self.budget)?;
                table.solve_all(self.puzzle.start())
            }
            _ => {
                let mut list = SolutionList::default();
                Deepening::new(self)?.list_solutions(self, &mut list)?;
                list.into_vec()
            }
        };
        self.accept_all(solutions);
        Ok(())
    }
}
