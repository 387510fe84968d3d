//! Gives each board its goal, and hands it over.

use super::item::{Item, Tiles, Written};
use super::labelled::target::Target;
use super::near::NearGoal;
use super::{Entry, Found, NoteKind, ReadError, ReadErrorKind as Kind, Rules};
use crate::{Goal, Grid, Puzzle, Size};

pub type Sink<'a> = &'a mut dyn FnMut(Found);

#[derive(Debug, Default)]
pub struct Goals {
    pub rules: Rules,
    /// The goal that overrides the input's.
    pub chosen: Option<Target>,
    /// The number of boards that are not goals.
    pub boards: usize,
    /// The last board, while its goal may follow.
    held: Option<Written>,
    /// The last goal and its line, in an input whose goals come before their boards.
    leading: Option<(Target, usize)>,
    since_goal: usize,
    any_goal: bool,
    /// The goal of the last board that had none in the input.
    usual: Option<Grid>,
    near: NearGoal,
    /// One note on a wrong or overridden goal is enough.
    warned: bool,
    /// The size and line of each of the first two boards.
    first: Vec<(Size, usize)>,
}

impl Goals {
    /// The goal of the next board, if it is known and takes other labels.
    pub fn of_other_labels(&self) -> Option<&Target> {
        let goal = self.chosen.as_ref().or(self.leading.as_ref().map(|(goal, _)| goal));
        goal.filter(|goal| !matches!(goal, Target::Ordinary(_)))
    }

    pub fn take(&mut self, item: Item, found: Sink) -> Result<(), ReadError> {
        match item {
            Item::Board(board) => self.board(board, found),
            Item::Goal(goal, line) => self.goal(goal, line, found),
            Item::Stop(error) => Err(error),
            Item::Found(Found::Note(_)) if !self.rules.notes => Ok(()),
            Item::Found(other) => {
                found(other);
                Ok(())
            }
        }
    }

    #[inline]
    pub fn board(&mut self, board: Written, found: Sink) -> Result<(), ReadError> {
        if self.held.is_some() {
            if self.rules.pairs {
                return self.goal(board.tiles.into_goal(&self.rules), board.line, found);
            }
            self.release(found)?;
        }
        (self.boards, self.since_goal) = (self.boards + 1, self.since_goal + 1);
        let waits = self.rules.pairs || self.rules.look_ahead || (board.waits && self.rules.goals);
        if waits && board.goal.is_none() && self.leading.is_none() {
            self.held = Some(board);
            return Ok(());
        }
        self.hand_over(board, found)
    }

    fn goal(
        &mut self,
        goal: Result<Target, ReadError>,
        line: usize,
        found: Sink,
    ) -> Result<(), ReadError> {
        if self.boards == 0 || self.leading.is_some() {
            self.check_served()?;
            self.leading = Some((goal?, line));
        } else if let Some(board) = self.held.take_if(|_| self.since_goal == 1 || self.rules.pairs)
        {
            self.hand_over(Written { goal: Some(Box::new(goal)), ..board }, found)?;
        } else if self.chosen.is_some() {
            self.release(found)?;
            self.note_overridden(line, found);
        } else if self.since_goal == 1 {
            let message = "this goal comes too late, since the board above it was answered at once";
            return Err(Kind::LateGoal.at(line, message));
        } else {
            let kind = if self.rules.look_ahead { Kind::Goal } else { Kind::LateGoal };
            let above = if self.since_goal == 0 { "another goal" } else { "several boards" };
            let advice = "put one goal above the boards, or one below each";
            return Err(kind.at(line, format!("this goal follows {above}; {advice}")));
        }
        (self.since_goal, self.any_goal) = (0, true);
        Ok(())
    }

    /// Hands over the board that waited, since no goal came. Half a pair is no puzzle.
    #[inline]
    pub fn release(&mut self, found: Sink) -> Result<(), ReadError> {
        match self.held.take() {
            Some(board) if !self.rules.pairs => self.hand_over(board, found),
            Some(Written { tiles, bounded: false, .. }) => tiles.into_grid().map(drop),
            _ => Ok(()),
        }
    }

    pub fn finish(&mut self, found: Sink) -> Result<(), ReadError> {
        if let Some(board) = self.held.take_if(|_| self.rules.pairs) {
            let error = Kind::Goal.at(board.line, "this board has no goal after it to make a pair");
            let tiles = Tiles::Unreadable(board.tiles.into_grid().err().unwrap_or(error));
            self.hand_over(Written { tiles, ..board }, found)?;
        }
        self.release(found)?;
        if let [(first, _), (second, line)] = self.first[..]
            && (self.rules.notes && self.boards == 2 && first == second && !self.any_goal)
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
    fn hand_over(&mut self, board: Written, found: Sink) -> Result<(), ReadError> {
        let Written { tiles, id, line, goal, moves, bounded, .. } = board;
        let is_usual = goal.is_none() && self.leading.is_none();
        match (tiles, &self.usual) {
            // Most boards of a batch have the size and the goal of the one before.
            (Tiles::Ordinary(grid), Some(usual)) if is_usual && usual.size() == grid.size() => {
                let goal = usual.clone();
                self.remark(&grid, line, found);
                found(Found::Board(Entry { grid, goal, id, moves, line, labelled: None }));
            }
            (tiles, _) => match self.puzzle(&tiles, goal, line, found) {
                Ok(puzzle) => {
                    let (grid, goal) = (puzzle.start().clone(), puzzle.goal().clone());
                    let labelled = puzzle.labels().is_some().then(|| Box::new(puzzle));
                    self.remark(&grid, line, found);
                    found(Found::Board(Entry { grid, goal, id, moves, line, labelled }));
                }
                Err(error) if self.rules.keep_going && (bounded || tiles.grid().is_some()) => {
                    found(Found::Error { error, id });
                }
                Err(error) => return Err(error),
            },
        }
        Ok(())
    }

    /// A board with the reader's goal, or else its own, or else the last one above it.
    fn puzzle(
        &mut self,
        tiles: &Tiles,
        own: Option<Box<Result<Target, ReadError>>>,
        line: usize,
        found: Sink,
    ) -> Result<Puzzle, ReadError> {
        let written = match &own {
            Some(own) => Some(own.as_ref().as_ref()),
            None => self.leading.as_ref().map(|(goal, _)| Ok(goal)),
        };
        let goal = match (&self.chosen, written) {
            (_, Some(_)) if !self.rules.goals && !self.rules.pairs => {
                Err(ReadError::refused_goal(line))
            }
            (Some(goal), _) | (None, Some(Ok(goal))) => Ok(goal),
            (None, Some(Err(error))) => Err(error.clone()),
            (None, None) => Ok(&Target::Ordinary(Goal::BlankLast)),
        };
        let with = |goal: Result<&Target, ReadError>| match (tiles, goal) {
            (Tiles::Ordinary(grid), goal) => {
                Ok((goal?.for_grid(grid.clone(), line, &self.rules)?, None))
            }
            (Tiles::Labelled(board), Ok(Target::Ordinary(_))) => Err(board.1.clone()),
            (Tiles::Labelled(board), goal) => goal?.for_cells(&board.0, &self.rules),
            (Tiles::Unreadable(error), _) => Err(error.clone()),
        };
        let (puzzle, doubt) = with(goal)?;
        let is_overridden = self.chosen.is_some()
            && written.is_some_and(|goal| {
                !with(goal.map_err(Clone::clone)).is_ok_and(|(own, _)| own == puzzle)
            });
        if written.is_some() {
            self.any_goal = true;
        } else if matches!(tiles, Tiles::Ordinary(_)) && puzzle.labels().is_none() {
            self.usual = Some(puzzle.goal().clone());
        }
        if is_overridden {
            self.note_overridden(line, found);
        }
        if let Some(doubt) = doubt.filter(|_| self.rules.notes) {
            found(NoteKind::Mistyped.at(line, doubt));
        }
        Ok(puzzle)
    }

    /// Looks out for signs that the user has another goal in mind.
    #[inline]
    fn remark(&mut self, board: &Grid, line: usize, found: Sink) {
        if self.first.len() < 2 {
            self.first.push((board.size(), line));
        }
        let has_goal = self.chosen.is_some() || self.any_goal;
        if self.rules.notes
            && !self.warned
            && !has_goal
            && let Some(goal) = self.near.of(board)
        {
            let message = format!("this board is much nearer the {goal} goal than blank-last");
            found(NoteKind::NearGoal(goal).at(line, message));
            self.warned = true;
        }
    }

    fn note_overridden(&mut self, line: usize, found: Sink) {
        if self.rules.notes && !std::mem::replace(&mut self.warned, true) {
            found(NoteKind::Overridden.at(line, "the goal in the input is not used"));
        }
    }
}
