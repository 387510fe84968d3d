//! Free text. Each line goes through three stages, and never back.
//!
//! | Stage | Makes | With |
//! |---|---|---|
//! | `line` | A title, or a label and tokens | `words`, `prose`, `heading` |
//! | `rows` | Rows, from lines, slashes, semicolons and brackets | |
//! | `boards` | Boards, from rows | `grid` or `stream`, `headers`, `layout`, `fault` |
//!
//! This file joins them. Titles and comments need no later stage, and neither do the lines in
//! `whole`, which hold a whole board beside a number or a goal.

mod boards;
mod fault;
mod grid;
mod headers;
pub mod heading;
pub mod layout;
pub mod line;
pub mod prose;
mod rows;
mod stream;
mod whole;
pub mod words;

use boards::Boards;
use heading::{Heading, Role};
use layout::{Cell, Label, Layout};
use line::{Context, Line, Token};
use rows::Rows;

use super::item::{Item, Out};
use super::labelled::part::with_usual_blank;
use super::labelled::target::Target;
use super::{Found, NoteKind, ReadError, ReadErrorKind as Kind, Rules, excerpt, source};
use crate::{Grid, Size};

#[derive(Debug, Default)]
pub struct Text {
    pub out: Out,
    rows: Rows,
    boards: Boards,
    /// Every line starts with an id.
    numbered: bool,
    /// A first line that is an id and a board, unless it is the top row of a wide grid.
    maybe_numbered: Option<(String, Grid, usize)>,
    /// The first line in a language that we do not read.
    foreign: Option<(usize, &'static str)>,
    /// The last line that seems to have a wall.
    wall: Option<usize>,
    any_text: bool,
}

impl Text {
    pub fn new(rules: Rules) -> Text {
        Text { out: Out { rules, items: Vec::new() }, ..Text::default() }
    }

    pub fn in_brackets(&self) -> bool {
        self.rows.in_brackets()
    }

    #[inline]
    pub fn has_rows(&self) -> bool {
        !self.boards.rows.is_empty() || !self.boards.headers.above.is_empty() || self.in_brackets()
    }

    /// Whether nothing above bears on the next line.
    #[inline]
    pub fn is_idle(&self) -> bool {
        !self.has_rows() && self.boards.heading.line == 0 && !self.numbered
    }

    /// What is in hand was a board of other labels, which `is_counted` unless it is a goal.
    pub fn restart(&mut self, is_counted: bool) {
        let boards = self.boards.headers.boards + usize::from(is_counted);
        *self = Text { out: std::mem::take(&mut self.out), any_text: true, ..Text::default() };
        self.boards.headers.boards = boards;
    }

    /// A board on one line went by the short cut.
    #[inline]
    pub fn count_plain(&mut self, grid: &Grid) {
        self.boards.headers.boards += 1;
        self.boards.one_liner = Some(grid.size().area());
    }

    /// Reads line number `at`. A table may give it an `id`.
    pub fn line(&mut self, text: &str, at: usize, id: Option<String>) {
        if text.len() > source::MAX_LINE_BYTES {
            return self.out.stop(ReadError::long_line(at));
        }
        let usual = self.out.rules.blank.as_ref().and_then(|symbol| with_usual_blank(text, symbol));
        if usual.is_some() {
            self.boards.blank_lines.retain(|&line| line + 2 * Size::MAX_SIDE.pow(2) > at);
            self.boards.blank_lines.push(at);
        }
        let text = usual.as_deref().unwrap_or(text);
        self.foreign = self.foreign.or(prose::language(text).map(|language| (at, language)));
        if !self.any_text && id.is_none() && prose::counts_up(text) {
            self.out.push(Item::Found(Found::Doubtful { line: at }));
        }
        self.any_text |= !text.trim().is_empty();
        let (code, comment) = prose::split_comment(text);
        if prose::has_wall(code, comment) {
            self.wall = Some(at);
        }
        if prose::has_run(words::split(comment.trim_start_matches('#')), 5) {
            self.out.note(NoteKind::Skipped, at, "skipped a comment that seems to hold a board");
        }
        if prose::means_nothing(text) {
            return;
        }
        let Some((start, goal)) = heading::split_at_goal(code) else {
            return self.part(code, at, id);
        };
        self.part(start, at, id);
        self.end_board();
        if let Some(Item::Board(board)) = self.out.items.last_mut() {
            board.waits = true;
        }
        self.part(goal, at, None);
    }

    /// Reads a line, or the start or the goal of a line that has both.
    fn part(&mut self, text: &str, at: usize, id: Option<String>) {
        let Out { rules, .. } = &self.out;
        let (size, takes_goals) = (self.boards.size(rules), rules.goals || rules.pairs);
        let among_cells = self.boards.has_separators() || self.rows.in_list();
        let context = Context { size, in_brackets: self.in_brackets(), among_cells };
        let mut line = match Line::parse(text, at, context) {
            Ok(line) if line.heading.role != Role::Goal || takes_goals => line,
            refused => {
                self.end_board();
                return self.out.stop(refused.err().unwrap_or(ReadError::refused_goal(at)));
            }
        };
        if line.is_title {
            return self.title(line, text);
        }
        if id.is_some() {
            line.heading = Heading { id, bare: false, line: at, ..line.heading };
        }
        self.mistyped_first_cell(&mut line);
        let is_labelled = line.heading.says_anything();
        if is_labelled {
            self.head(std::mem::take(&mut line.heading));
        }
        if !self.in_brackets() {
            if line.numbers().next().is_some() {
                if self.pair(&line, at) || (!is_labelled && self.id_and_board(&line, at)) {
                    return;
                }
            } else if !line.tokens.iter().any(|token| matches!(token, Token::Open | Token::Close)) {
                return self.boards.empty_line(&mut self.out);
            }
        }
        let taken = self.rows.take(line, at);
        self.pass_on();
        taken.unwrap_or_else(|error| self.out.stop(error));
    }

    fn pass_on(&mut self) {
        for group in self.rows.groups.drain(..) {
            self.boards.take(group, &mut self.out);
        }
    }

    fn title(&mut self, line: Line, text: &str) {
        let Heading { ref id, role, line: at, .. } = line.heading;
        self.rows.interrupt(line.depth_change().min(0).unsigned_abs());
        self.end_board();
        if role == Role::Goal && id.is_some() {
            let name = line.body.trim_matches(|c: char| !c.is_alphabetic());
            let goal = Target::named(name, &self.out.rules);
            return self
                .out
                .push(Item::Goal(goal.ok_or(ReadError::not_a_goal(at, &line.body)), at));
        }
        if role != Role::Board {
            self.head(Heading { role, line: at, ..Heading::default() });
        }
        // A language gets one message, and `Goal state` needs none.
        let is_used = role == Role::Goal && words::split(text).count() <= 3;
        if !is_used && (self.foreign.is_none() || self.boards.headers.boards > 0) {
            self.out.push(Item::Found(Found::Title { line: at, excerpt: excerpt(text.trim()) }));
        }
    }

    /// A label starts a board.
    fn head(&mut self, new: Heading) {
        self.end_board();
        self.boards.heading.add(new, &mut self.out);
    }

    /// Within a grid, a leading word stands in place of a cell.
    fn mistyped_first_cell(&self, line: &mut Line) {
        let Heading { bare: true, role: Role::Board, .. } = line.heading else { return };
        let (cells, rows) = (line.numbers().count(), &self.boards.rows);
        let is_cell = match (&self.boards.complete, rows.first()) {
            (Some(_), Some(top)) => {
                cells + 1 == Layout::of(rows, None).width().max(top.numbers().count())
            }
            _ => !self.boards.is_fresh() && cells < 8 && !whole::is_board(&line.body),
        };
        if let Some(word) = line.heading.id.take_if(|_| is_cell) {
            let first = line.tokens.iter().take_while(|token| matches!(token, Token::Open)).count();
            line.tokens.insert(first, Token::Cell(Cell::unplaced(Label::Word(word.into()))));
        }
    }

    /// No more rows of the board in hand are coming.
    #[inline]
    pub fn end_board(&mut self) {
        if !self.is_idle() || self.maybe_numbered.is_some() || !self.rows.groups.is_empty() {
            self.start_numbering();
            self.rows.interrupt(0);
            self.pass_on();
            self.boards.end(&mut self.out);
        }
    }

    pub fn finish(&mut self) {
        self.end_board();
        self.boards.headers.finish(&mut self.out);
        self.boards.heading.check_unused(&mut self.out);
    }

    /// An error near a wall is an effect of that. So is one in text of another language, unless a
    /// board has a wrong tile.
    pub fn true_cause(&self, error: ReadError) -> ReadError {
        let is_uneven = matches!(error.kind(), Kind::Shape | Kind::NeedsSize | Kind::Blanks);
        if let Some(line) = self.wall.filter(|&line| is_uneven && line + 1 >= error.line()) {
            return ReadError::wall(line);
        }
        let is_tile = matches!(error.kind(), Kind::Tiles | Kind::Picture | Kind::Blanks);
        match self.foreign {
            Some((line, language))
                if error.kind() != Kind::Limit && (!is_tile || language == "PDDL") =>
            {
                let advice = "give just the board, like 2 3 4/1 5 x/7 6 8";
                let message = format!("this looks like {language}, which is not read; {advice}");
                Kind::Unsupported.at(line, message)
            }
            _ => error,
        }
    }
}

/// The one board or goal in a value that starts on line `at`.
pub fn only_item(value: &str, at: usize, rules: &Rules) -> Item {
    let mut text = Text::new(rules.for_value());
    for (line, at) in value.lines().flat_map(|line| line.split('\r')).zip(at..) {
        text.out.items.retain(|item| !matches!(item, Item::Found(_)));
        if text.out.items.len() > 1 || text.out.is_stopped() {
            break;
        }
        text.line(line, at, None);
    }
    text.finish();
    let mut items = text.out.items.into_iter().filter(|item| !matches!(item, Item::Found(_)));
    Item::Stop(match (items.next(), items.next(), words::split(value).next()) {
        (Some(last), None, _) | (_, Some(last @ Item::Stop(_)), _) => return last,
        (Some(Item::Board(first)), ..) => {
            first.tiles.into_grid().err().unwrap_or(ReadError::second_board(at))
        }
        (Some(_), ..) => ReadError::second_board(at),
        (None, _, Some(word)) => ReadError::word(at, word),
        (None, _, None) => ReadError::no_board(at),
    })
}
