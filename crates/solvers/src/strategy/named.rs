//! Runs the search that a request names.

use super::Job;
use crate::classroom::{astar, bfs};
use crate::exact::bidirectional;
use crate::exact::state::with_state;
use crate::exact::table::Table;
use crate::heuristic;
use crate::model::{Algorithm, Method, Request, Stop};

impl Job<'_> {
    pub(super) fn named(&mut self, named: Algorithm, request: &Request) -> Result<(), Stop> {
        self.method = Method::Search(named);
        let (puzzle, kind) = (self.puzzle, request.heuristic.unwrap_or_default());
        let mut heuristic =
            || self.budget.set_up(|limits| heuristic::for_goal(kind, puzzle.goal(), limits));
        let finding = match named {
            Algorithm::Bidirectional => return self.bidirectional(),
            Algorithm::Table => return self.by_table(),
            Algorithm::IdaStar | Algorithm::Auto => {
                let heuristic = heuristic()?;
                return self.idastar(&*heuristic);
            }
            Algorithm::Bfs => {
                with_state!(puzzle.size(), S => bfs::solve::<S>(puzzle, &mut self.budget))
            }
            Algorithm::AStar => {
                let heuristic = heuristic()?;
                self.estimate = (heuristic.kind(), heuristic.estimate(puzzle.start()));
                with_state!(puzzle.size(), S => astar::solve::<S>(puzzle, &*heuristic, &mut self.budget))
            }
        };
        self.accept(finding, Method::Search(named))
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
        let finding = table.solve(self.puzzle.start(), &mut self.budget);
        self.accept(finding, Method::Search(Algorithm::Table))
    }
}
