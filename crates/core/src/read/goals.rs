//! Gives each board its goal, and hands it over.

use super::cells::Tiles;
use super::error::{Read, ReadError, ReadErrorKind as Kind, excerpt};
use super::found::{Entry, Found, Loss, Note, Origin, ReadOptions};
use super::items::{Item, Written};
use super::remarks::{self, Remarks};
use super::rows;
use super::target::{Target, labels};
use super::text::split;
use super::words::has_lost_letters;
use crate::{Goal, Grid, Label, Puzzle};

pub type Sink<'a> = &'a mut dyn FnMut(Found);

#[derive(Debug, Default)]
pub struct Goals {
    pub options: ReadOptions,
    /// The goal of the options, which overrides the input's.
    pub chosen: Option<Target>,
    /// The last goal and its line, in an input whose goals come before their boards.
    leading: Option<(Target, usize)>,
    /// The last board, while its goal may follow.
    pub held: Option<Written>,
    since_goal: usize,
    is_override_noted: bool,
    /// The last ordinary goal that a board had for want of its own.
    usual: Option<Grid>,
    pub remarks: Remarks,
}

fn tell(notes: impl IntoIterator<Item = Note>, found: Sink) {
    notes.into_iter().for_each(|note| found(Found::Note(note)));
}

impl Goals {
    pub fn new(options: &ReadOptions) -> Read<Goals> {
        if let Some(symbol) = options.blank.as_deref().filter(|it| split(it) != [*it]) {
            let rule = "it must be one word, with no separator, bracket, quote, : or =";
            return Err(
                Kind::Label.at(1, format!("`{}` cannot be the blank; {rule}", excerpt(symbol)))
            );
        }
        if let Some(symbol) = options.wall.as_deref() {
            let rule = "it must be = or one word, and not the blank's symbol, _ or ?";
            let is_taken = options.blank == options.wall || ["_", "?"].contains(&symbol);
            let is_word = split(symbol) == [symbol] && !symbol.contains(char::is_control);
            if is_taken || (symbol != "=" && !is_word) {
                let message = format!("`{}` cannot be a wall; {rule}", excerpt(symbol));
                return Err(Kind::Variant.at(1, message));
            }
        }
        let chosen = options.goal.as_ref().map(|it| rows::goal(it, options)).transpose()?;
        let options = ReadOptions { goal: None, ..options.clone() };
        Ok(Goals { options, chosen, ..Goals::default() })
    }

    /// The goal of the next board, if that is known already.
    #[inline]
    pub fn expected(&self) -> Option<&Target> {
        self.chosen.as_ref().or(self.leading.as_ref().map(|(goal, _)| goal))
    }

    #[inline]
    pub fn take(&mut self, item: Item, found: Sink) -> Read {
        match item {
            Item::Board(board) if self.options.pairs && self.held.is_some() => {
                self.goal(board.tiles.and_then(Target::of), board.origin.line, found)?
            }
            Item::Board(board) => self.board(board, found)?,
            Item::Goal(goal, line) => self.goal(goal, line, found)?,
            Item::Header(header) => tell(self.remarks.header(header), found),
            Item::Note(note) => tell([note], found),
        }
        Ok(())
    }

    /// Takes an ordinary board that has a line to itself.
    #[inline(always)]
    pub fn plain(&mut self, grid: Grid, line: usize, found: Sink) -> Read {
        // In a long batch, it just takes the place of the one before, whose goal is the usual one.
        if let Some(Written { tiles: Ok(Tiles::Ordinary(held)), origin, is_start: false, .. }) =
            &mut self.held
            && let Some(goal) = self
                .usual
                .as_ref()
                .filter(|it| it.size() == held.size() && it.size() == grid.size())
            && (origin.id.is_none() && !self.options.pairs && self.remarks.is_over())
        {
            let puzzle = Puzzle::between(std::mem::replace(held, grid), goal.clone());
            let origin =
                Origin { line: std::mem::replace(&mut origin.line, line), id: None, record: None };
            found(Found::Board(Entry { puzzle: puzzle.expect("the sizes are the same"), origin }));
            (self.remarks.boards, self.since_goal) = (self.remarks.boards + 1, self.since_goal + 1);
            return Ok(());
        }
        let origin = Origin { line, ..Origin::default() };
        self.take(Item::Board(Written::new(Ok(Tiles::Ordinary(grid)), origin)), found)
    }

    fn board(&mut self, board: Written, found: Sink) -> Read {
        self.release(found)?;
        (self.remarks.boards, self.since_goal) = (self.remarks.boards + 1, self.since_goal + 1);
        let may_follow =
            self.options.pairs || (board.origin.record.is_none() && self.chosen.is_none());
        if may_follow && board.goal.is_none() && self.leading.is_none() {
            self.held = Some(board);
            return Ok(());
        }
        self.hand_over(board, found)
    }

    fn goal(&mut self, goal: Read<Target>, line: usize, found: Sink) -> Read {
        self.remarks.has_no_pairs = true;
        let is_alone = self.since_goal == 1 || self.options.pairs;
        if let Some(board) = self.held.take_if(|board| is_alone || board.is_start) {
            self.hand_over(Written { goal: Some(Box::new(goal)), ..board }, found)?;
        } else if self.chosen.is_some() {
            tell(self.overridden(&goal, line), found);
        } else if self.remarks.boards == 0 || self.leading.is_some() {
            self.check_served()?;
            (self.leading, self.usual) = (Some((goal?, line)), None);
        } else if self.since_goal > 0 && self.held.is_none() {
            let message = "this goal comes too late, since the board above it was answered at once";
            return Err(Kind::LateGoal.at(line, message));
        } else {
            let above = if self.since_goal == 0 { "another goal" } else { "several boards" };
            let advice = "put one goal above the boards, or one below each";
            return Err(Kind::Goal.at(line, format!("this goal follows {above}; {advice}")));
        }
        self.since_goal = 0;
        Ok(())
    }

    /// Hands over the board that waits, since no goal is coming for it. Half a pair is no puzzle.
    #[inline]
    pub fn release(&mut self, found: Sink) -> Read {
        let board = self.held.take_if(|_| !self.options.pairs);
        board.map_or(Ok(()), |board| self.hand_over(board, found))
    }

    pub fn finish(&mut self, found: Sink) -> Read {
        self.release(found)?;
        if let Some(board) = self.held.take() {
            let error = Kind::Goal.at(board.origin.line, "this board has no goal to make a pair");
            self.hand_over(Written { tiles: Err(error), ..board }, found)?;
        }
        tell(self.remarks.finish(), found);
        self.check_served()
    }

    fn check_served(&self) -> Read {
        let unused = self.leading.as_ref().filter(|_| self.since_goal == 0);
        unused.map_or(Ok(()), |&(_, line)| Err(Kind::Goal.at(line, "no board follows this goal")))
    }

    #[inline]
    fn hand_over(&mut self, board: Written, found: Sink) -> Read {
        let Written { tiles, origin, goal, options, is_bounded, .. } = board;
        let is_usual = goal.is_none() && self.expected().is_none();
        let puzzle = match (tiles, &self.usual) {
            _ if origin.id.as_deref().is_some_and(has_lost_letters) => {
                Err(ReadError::not_utf8(origin.line))
            }
            // Most boards of a batch have the size and the goal of the one before.
            (Ok(Tiles::Ordinary(grid)), Some(usual))
                if goal.is_none() && options.is_none() && usual.size() == grid.size() =>
            {
                Ok(Puzzle::between(grid, usual.clone()).expect("the sizes are the same"))
            }
            (tiles, _) => {
                let own = (goal.map(|it| *it), options.as_deref());
                tiles.and_then(|it| self.puzzle(&it, own, origin.line, found))
            }
        };
        let has_answer = origin.record.as_ref().is_some_and(|record| record.moves.is_some());
        self.remarks.has_no_pairs |= !is_usual || has_answer || puzzle.is_err();
        self.remarks.is_goal_settled |= !is_usual;
        match puzzle {
            Ok(puzzle) => {
                // Walls change what the named goals look like.
                self.remarks.is_goal_settled |= puzzle.is_variant() && puzzle.labels().is_some();
                tell(
                    is_usual.then(|| self.remarks.board(puzzle.start(), origin.line)).flatten(),
                    found,
                );
                found(Found::Board(Entry { puzzle, origin }));
            }
            Err(error) if self.options.keep_going && is_bounded => {
                found(Found::Error(error, origin))
            }
            Err(error) => return Err(error),
        }
        Ok(())
    }

    /// A board with the goal of the options, or else its own, or else the last one above it. It
    /// may have options of its own too.
    pub fn puzzle(
        &mut self,
        tiles: &Tiles,
        (own, own_options): (Option<Read<Target>>, Option<&ReadOptions>),
        line: usize,
        found: Sink,
    ) -> Read<Puzzle> {
        tell(own.as_ref().and_then(|own| self.overridden(own, line)), found);
        let own = own.filter(|_| self.chosen.is_none()).transpose()?;
        let default = Target::Ordinary(Goal::BlankLast);
        let goal = own.as_ref().or(self.expected()).unwrap_or(&default);
        let puzzle = goal.puzzle(tiles, own_options.unwrap_or(&self.options), line)?;
        if let Target::Ordinary(named) = goal {
            tell(remarks::gap(&puzzle, named, line), found);
        }
        if own.is_none() && matches!(goal, Target::Ordinary(_)) {
            let is_usual = puzzle.is_ordinary() && own_options.is_none();
            self.usual = is_usual.then(|| puzzle.goal().clone());
            return Ok(puzzle);
        }
        let takes_any = goal
            .labels()
            .map_or(*goal == Target::Sorted, |it| labels(it, &[]).contains(&Label::Any));
        if let (Tiles::Other(cells), true) = (tiles, takes_any && tiles.walls().is_empty()) {
            tell(remarks::slip(cells, line), found);
        }
        Ok(puzzle)
    }

    /// Says once that a goal in the input gives way to a different one in the options.
    fn overridden(&mut self, written: &Read<Target>, line: usize) -> Option<Note> {
        let chosen = self.chosen.as_ref().filter(|_| !self.is_override_noted)?;
        // `spiral` and `1 2 3/8 0 4/7 6 5` are one goal.
        let meets = |board: &Target, goal: &Target| {
            Some(goal.puzzle(&board.tiles()?, &self.options, 0).ok()?.is_solved_by(&[]))
        };
        let is_same = |it: &Target| match (it.labels(), chosen.labels()) {
            (Some(a), Some(b)) => labels(a, &[]) == labels(b, &[]),
            _ => meets(it, chosen).or_else(|| meets(chosen, it)).unwrap_or(it == chosen),
        };
        self.is_override_noted = !written.as_ref().is_ok_and(is_same);
        let message = "this goal is not used, since the one that you gave overrides it";
        self.is_override_noted.then(|| Note { loss: Some(Loss::Goal), ..Note::new(line, message) })
    }
}
