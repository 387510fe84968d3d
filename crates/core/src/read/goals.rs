//! Gives each board its goal, and hands it over.

use super::labelled::cells::Cells;
use super::labelled::target::{Target, check_blanks};
use super::text::words;
use super::{Entry, Found, NoteKind, ReadError, ReadErrorKind as Kind, Rules};
use crate::{Goal, Grid, Puzzle, Size};

pub type Sink<'a> = &'a mut dyn FnMut(Found);

/// What records and free text give.
#[derive(Debug)]
pub enum Item {
    Board(Written),
    /// A goal, and its line.
    Goal(Result<Target, ReadError>, usize),
    Found(Found),
}

/// The cells of a board.
#[derive(Debug)]
pub enum Tiles {
    /// The numbers from 1, each once, and a blank.
    Ordinary(Grid),
    /// Other labels, and why an ordinary goal must refuse them.
    Labelled(Box<(Cells, ReadError)>),
    Unreadable(ReadError),
}

impl Tiles {
    /// The usual rules may have found no `fault`, if they saw only a title.
    pub fn labelled(cells: Cells, fault: Option<ReadError>) -> Tiles {
        let word = || {
            let mut all = cells.rows.iter().flatten();
            let word = all.find(|label| !label.is_empty() && words::cell(label).is_none());
            word.map_or(ReadError::no_board(cells.line), |word| ReadError::word(cells.line, word))
        };
        let fault = fault.unwrap_or_else(word);
        Tiles::Labelled(Box::new((cells, fault)))
    }

    /// Whether they are surely meant as a board.
    pub fn is_whole(&self, rules: &Rules) -> bool {
        match self {
            Tiles::Labelled(board) => board.0.count() >= 4 && board.0.has_blank(rules),
            other => matches!(other, Tiles::Ordinary(_)),
        }
    }

    #[inline]
    pub fn into_grid(self) -> Result<Grid, ReadError> {
        match self {
            Tiles::Ordinary(grid) => Ok(grid),
            Tiles::Labelled(board) => Err(board.1),
            Tiles::Unreadable(error) => Err(error),
        }
    }

    pub fn into_goal(self, rules: &Rules) -> Result<Target, ReadError> {
        let Tiles::Labelled(board) = self else {
            return self.into_grid().map(|grid| Target::Ordinary(Goal::Custom(grid)));
        };
        let (mut cells, fault) = *board;
        cells.check(rules)?;
        let checked = cells.size(rules.size).and_then(|size| {
            check_blanks(&cells.labels(rules, None), "goal", cells.line, rules).map(|()| size)
        });
        // The usual rules know more about what goes wrong with numbers.
        let is_numbers = cells.rows.iter().flatten().all(|label| words::cell(label).is_some());
        cells.reshape(checked.map_err(|error| if is_numbers { fault } else { error })?);
        Ok(Target::Labelled(cells))
    }
}

#[derive(Debug)]
pub struct Written {
    pub tiles: Tiles,
    pub id: Option<String>,
    pub line: usize,
    pub goal: Option<Box<Result<Target, ReadError>>>,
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
    /// The named goals at that size, as each tile's column and row.
    homes: Vec<[(usize, usize); 3]>,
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
                return self.goal(board.tiles.into_goal(rules), board.line, rules, found);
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
        goal: Result<Target, ReadError>,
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
        let is_bad_grid = !bounded && !matches!(tiles, Tiles::Ordinary(_));
        let has_goal = goal.is_some() || self.leading.is_some();
        let usual = self.usual.as_ref().filter(|_| !has_goal);
        let pair = match (tiles, usual) {
            (Tiles::Ordinary(grid), Some(usual)) if usual.size() == grid.size() => {
                Ok((grid, usual.clone(), None))
            }
            (tiles, _) => self.puzzle(tiles, goal, line, rules, found).map(|puzzle| {
                let (grid, goal) = (puzzle.start().clone(), puzzle.goal().clone());
                (grid, goal, puzzle.labels().is_some().then(|| Box::new(puzzle)))
            }),
        };
        match pair {
            Ok((grid, goal, labelled)) => {
                if rules.notes && !self.warned && self.chosen.is_none() && !self.any_goal {
                    self.note_nearer_goal(&grid, line, found);
                }
                if self.first.len() < 2 {
                    self.first.push((grid.size(), line));
                }
                found(Found::Board(Entry { grid, goal, id, moves, line, labelled }));
            }
            Err(error) if rules.keep_going && !is_bad_grid => found(Found::Error { error, id }),
            Err(error) => return Err(error),
        }
        Ok(())
    }

    /// A board with the reader's goal, or else its own, or else the last one above it.
    fn puzzle(
        &mut self,
        tiles: Tiles,
        own: Option<Box<Result<Target, ReadError>>>,
        line: usize,
        rules: &Rules,
        found: Sink,
    ) -> Result<Puzzle, ReadError> {
        let written = match &own {
            Some(own) => Some(own.as_ref().as_ref()),
            None => self.leading.as_ref().map(|(goal, _)| Ok(goal)),
        };
        let goal = match (&self.chosen, written) {
            (_, Some(_)) if !rules.goals && !rules.pairs => Err(ReadError::refused_goal(line)),
            (Some(goal), _) | (None, Some(Ok(goal))) => Ok(goal),
            (None, Some(Err(error))) => Err(error.clone()),
            (None, None) => Ok(&Target::Ordinary(Goal::BlankLast)),
        };
        let with = |goal: Result<&Target, ReadError>| match (&tiles, goal) {
            (Tiles::Ordinary(grid), goal) => Ok((goal?.for_grid(grid.clone(), line, rules)?, None)),
            (Tiles::Labelled(board), Ok(Target::Ordinary(_))) => Err(board.1.clone()),
            (Tiles::Labelled(board), goal) => goal?.for_cells(&board.0, rules),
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
            self.note_overridden(line, rules, found);
        }
        if let Some(doubt) = doubt.filter(|_| rules.notes) {
            found(NoteKind::Mistyped.at(line, doubt));
        }
        Ok(puzzle)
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
