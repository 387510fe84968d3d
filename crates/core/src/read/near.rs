//! Notices a board that was probably shuffled from another named goal.

use crate::{Goal, Grid, Size};

#[derive(Debug, Default)]
pub struct NearGoal {
    size: Option<Size>,
    /// By tile: its column and row in each named goal of that size.
    homes: Vec<[(usize, usize); 3]>,
}

impl NearGoal {
    /// A named goal that is under half as far as `blank-last`, by Manhattan distance.
    pub fn of(&mut self, board: &Grid) -> Option<Goal> {
        let size = board.size();
        if self.size.replace(size) != Some(size) {
            let places = Goal::NAMED.map(|goal| goal.grid(size).map_or(vec![], |g| g.places()));
            let homes = |tile: usize| places.each_ref().map(|places| size.locate(places[tile]));
            self.homes = (0..size.area()).map(homes).collect();
        }
        let mut distances = [0; 3];
        for cell in size.cells().filter(|&cell| cell != board.blank()) {
            let (column, row) = size.locate(cell);
            for (distance, home) in distances.iter_mut().zip(self.homes[board.tile(cell).index()]) {
                *distance += home.0.abs_diff(column) + home.1.abs_diff(row);
            }
        }
        let nearest = if distances[1] <= distances[2] { 1 } else { 2 };
        (2 * distances[nearest] < distances[0]).then(|| Goal::NAMED[nearest].clone())
    }
}
