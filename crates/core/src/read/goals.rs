//! Gives each board its goal, and hands it over.

use super::labels::Tiles;
use super::{Entry, Found, NoteKind, ReadError, ReadErrorKind as Kind, Rules};
use crate::{Goal, Grid, Size};

pub type Sink<'a> = &'a mut dyn FnMut(Found);

/// What records and free text give.
#[derive(Debug)]
pub enum Item {
    Board(Written),
    /// A goal, and its line.
    Goal(Result<Goal, ReadError>, usize),
    Found(Found),
}

#[derive(Debug)]
pub struct Written {
    pub tiles: Tiles,
    pub id: Option<String>,
    pub line: usize,
    pub goal: Option<Box<Result<Goal, ReadError>>>,
    pub moves: Option<String>,
    /// Its goal is likely to follow.
    pub waits: bool,
    /// It is a record or one line, so the next board can be found even if this one is bad.
    pub bounded: bool,
}

impl Written {
    #[inline]
    pub fn new(tiles: Tiles, id: Option<String>, line: usize) -> Written {
        Written { tiles, id, line, goal: None, moves: None, waits: false, bounded: true }
    }
}

#[derive(Debug, Default)]
pub struct Goals {
    /// The goal that overrides the input's.
    pub chosen: Option<Goal>,
    /// The number of boards that are not goals.
    pub boards: usize,
    /// The last board, while its goal may follow.
    held: Option<Written>,
    /// The last goal and its line, in an input whose goals come before their boards.
    leading: Option<(Goal, usize)>,
    since_goal: usize,
    any_goal: bool,
    /// The goal of the last board that had none in the input.
    usual: Option<Grid>,
    /// The named goals at that size, as each tile's column and row.
    homes: Vec<[(usize, usize); 3]>,
    /// One note on a wrong or overridden goal is enough.
    warned: bool,
    /// The size and line of each of the first two boards.
    first: Vec<(Size, usize)>,
}

impl Goals {
    pub fn take(&mut self, item: Item, rules: &Rules, found: Sink) -> Result<(), ReadError> {
        match item {
            Item::Board(board) => self.board(board, rules, found),
            Item::Goal(goal, line) => self.goal(goal, line, rules, found),
            Item::Found(Found::Note(_)) if !rules.notes => Ok(()),
            Item::Found(other) => {
                found(other);
                Ok(())
            }
        }
    }

    #[inline]
    pub fn board(&mut self, board: Written, rules: &Rules, found: Sink) -> Result<(), ReadError> {
        if self.held.is_some() {
            if rules.pairs {
                return self.goal(
                    board.tiles.into_grid().map(Goal::Custom),
                    board.line,
                    rules,
                    found,
                );
            }
            self.release(rules, found)?;
        }
        (self.boards, self.since_goal) = (self.boards + 1, self.since_goal + 1);
        let waits = rules.pairs || rules.look_ahead || (board.waits && rules.goals);
        if waits && board.goal.is_none() && self.leading.is_none() {
            self.held = Some(board);
            return Ok(());
        }
        self.hand_over(board, rules, found)
    }

    fn goal(
        &mut self,
        goal: Result<Goal, ReadError>,
        line: usize,
        rules: &Rules,
        found: Sink,
    ) -> Result<(), ReadError> {
        if self.boards == 0 || self.leading.is_some() {
            self.check_served()?;
            self.leading = Some((goal?, line));
        } else if let Some(board) = self.held.take_if(|_| self.since_goal == 1 || rules.pairs) {
            self.hand_over(Written { goal: Some(Box::new(goal)), ..board }, rules, found)?;
        } else if self.chosen.is_some() {
            self.release(rules, found)?;
            self.note_overridden(line, rules, found);
        } else if self.since_goal == 1 {
            let message = "this goal comes too late, since the board above it was answered at once";
            return Err(Kind::LateGoal.at(line, message));
        } else {
            let kind = if rules.look_ahead { Kind::Goal } else { Kind::LateGoal };
            let above = if self.since_goal == 0 { "another goal" } else { "several boards" };
            let advice = "put one goal above the boards, or one below each";
            return Err(kind.at(line, format!("this goal follows {above}; {advice}")));
        }
        (self.since_goal, self.any_goal) = (0, true);
        Ok(())
    }

    /// Hands over the board that waited, since no goal came. Half a pair is no puzzle.
    #[inline]
    pub fn release(&mut self, rules: &Rules, found: Sink) -> Result<(), ReadError> {
        match self.held.take() {
            Some(board) if !rules.pairs => self.hand_over(board, rules, found),
            Some(Written { tiles, bounded: false, .. }) => tiles.into_grid().map(drop),
            _ => Ok(()),
        }
    }

    pub fn finish(&mut self, rules: &Rules, found: Sink) -> Result<(), ReadError> {
        if let Some(board) = self.held.take_if(|_| rules.pairs) {
            let error = Kind::Goal.at(board.line, "this board has no goal after it to make a pair");
            let tiles = Tiles::Unreadable(board.tiles.into_grid().err().unwrap_or(error));
            self.hand_over(Written { tiles, ..board }, rules, found)?;
        }
        self.release(rules, found)?;
        if let [(first, _), (second, line)] = self.first[..]
            && (rules.notes && self.boards == 2 && first == second && !self.any_goal)
        {
            found(NoteKind::TwoBoards.at(line, "this is read as a second board, not as a goal"));
        }
        self.check_served()
    }

    fn check_served(&self) -> Result<(), ReadError> {
        let unused = self.leading.as_ref().filter(|_| self.since_goal == 0);
        unused.map_or(Ok(()), |&(_, line)| Err(Kind::Goal.at(line, "no board follows this goal")))
    }

    #[inline]
    fn hand_over(&mut self, board: Written, rules: &Rules, found: Sink) -> Result<(), ReadError> {
        let Written { tiles, id, line, goal, moves, bounded, .. } = board;
        let error = match tiles.into_grid() {
            Ok(grid) => match self.goal_for(&grid, goal, line, rules, found) {
                Ok(goal) => {
                    if self.first.len() < 2 {
                        self.first.push((grid.size(), line));
                    }
                    found(Found::Board(Entry { grid, goal, id, moves, line }));
                    return Ok(());
                }
                Err(error) => error,
            },
            Err(error) if !bounded => return Err(error),
            Err(error) => error,
        };
        if !rules.keep_going {
            return Err(error);
        }
        found(Found::Error { error, id });
        Ok(())
    }

    #[inline]
    fn goal_for(
        &mut self,
        board: &Grid,
        own: Option<Box<Result<Goal, ReadError>>>,
        line: usize,
        rules: &Rules,
        found: Sink,
    ) -> Result<Grid, ReadError> {
        let sized = |goal: &Goal| {
            goal.grid(board.size()).map_err(|mismatch| Kind::Goal.at(line, mismatch.to_string()))
        };
        if own.is_some() || self.leading.is_some() {
            self.any_goal = true;
            let goal = match (own, &self.leading) {
                _ if !rules.goals && !rules.pairs => Err(ReadError::refused_goal(line)),
                (Some(own), _) => own.and_then(|goal| sized(&goal)),
                (None, leading) => {
                    sized(leading.as_ref().map_or(&Goal::BlankLast, |(goal, _)| goal))
                }
            };
            let Some(chosen) = self.chosen.as_ref().map(sized) else { return goal };
            if chosen != goal {
                self.note_overridden(line, rules, found);
            }
            return chosen;
        }
        let usual = match &self.usual {
            Some(usual) if usual.size() == board.size() => usual.clone(),
            _ => {
                self.usual.insert(sized(self.chosen.as_ref().unwrap_or(&Goal::BlankLast))?).clone()
            }
        };
        if rules.notes && !self.warned && self.chosen.is_none() {
            self.note_nearer_goal(board, line, found);
        }
        Ok(usual)
    }

    fn note_overridden(&mut self, line: usize, rules: &Rules, found: Sink) {
        if rules.notes && !std::mem::replace(&mut self.warned, true) {
            found(NoteKind::Overridden.at(line, "the goal in the input is not used"));
        }
    }

    /// A board that is under half as far from another named goal was probably shuffled from that.
    fn note_nearer_goal(&mut self, board: &Grid, line: usize, found: Sink) {
        let size = board.size();
        if self.homes.len() != size.area() || self.homes[0][0].0 + 1 != size.width() {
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
        if 2 * distances[nearest] < distances[0] {
            let goal = Goal::NAMED[nearest].clone();
            let message = format!("this board is much nearer the {goal} goal than blank-last");
            found(NoteKind::NearGoal(goal).at(line, message));
            self.warned = true;
        }
    }
}
