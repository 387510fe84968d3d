//! Free text. Each line goes through three stages, and never back.
//!
//! | Stage | Makes | With |
//! |---|---|---|
//! | `line` | A title, or a label and tokens | `words`, `prose` |
//! | `rows` | Rows, from lines, slashes, semicolons and brackets | |
//! | `boards` | Boards, from rows | `headers` |
//!
//! This file joins them, and takes the lines that need no later stage: titles, comments, and whole
//! boards that share a line with a number or a goal.

mod boards;
mod fault;
mod headers;
pub mod layout;
pub mod line;
pub mod prose;
mod rows;
pub mod words;

use boards::Boards;
use layout::{Cell, Label};
use line::{Context, Heading, Line, Role, Token};
use rows::Rows;
use words::offset;

use super::goals::{Item, Tiles};
use super::labelled::part::with_usual_blank;
use super::labelled::target::Target;
use super::{Found, NoteKind, ReadError, ReadErrorKind as Kind, Rules, excerpt, record, source};
use crate::{Grid, Size};

#[derive(Debug, Default)]
pub struct Text {
    /// What has been found and not yet passed on.
    pub items: Vec<Item>,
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
    pub last_line: usize,
}

impl Text {
    pub fn in_brackets(&self) -> bool {
        self.rows.in_brackets()
    }

    /// Whether nothing above bears on the next line.
    #[inline]
    pub fn is_idle(&self) -> bool {
        let Boards { heading, headers, rows, .. } = &self.boards;
        rows.is_empty()
            && heading.line == 0
            && headers.above.is_empty()
            && !self.numbered
            && !self.in_brackets()
    }

    pub fn has_rows(&self) -> bool {
        !self.boards.rows.is_empty() || !self.boards.headers.above.is_empty() || self.in_brackets()
    }

    /// What is in hand was a board of other labels, which `is_counted` unless it is a goal.
    pub fn restart(&mut self, is_counted: bool) {
        let (items, boards) = (std::mem::take(&mut self.items), self.boards.headers.boards);
        *self = Text { items, any_text: true, ..Text::default() };
        self.boards.headers.boards = boards + usize::from(is_counted);
    }

    /// A board on one line went by the short cut.
    #[inline]
    pub fn count_plain(&mut self, grid: &Grid) {
        self.boards.headers.boards += 1;
        self.boards.one_liner = Some(grid.size().area());
    }

    /// Reads line number `at`. A table may give it an `id`.
    pub fn line(
        &mut self,
        text: &str,
        at: usize,
        id: Option<String>,
        rules: &Rules,
    ) -> Result<(), ReadError> {
        if text.len() > source::MAX_LINE_BYTES {
            return Err(source::long_line(at));
        }
        let usual = rules.blank.as_ref().and_then(|symbol| with_usual_blank(text, symbol));
        if usual.is_some() {
            self.boards.blank_lines.retain(|&line| line + 2 * Size::MAX_SIDE.pow(2) > at);
            self.boards.blank_lines.push(at);
        }
        let text = usual.as_deref().unwrap_or(text);
        self.last_line = at;
        self.foreign = self.foreign.or(prose::language(text).map(|language| (at, language)));
        let is_first = !self.any_text;
        self.any_text |= !text.trim().is_empty();
        if is_first && id.is_none() && counts_up(text) {
            self.items.push(Item::Found(Found::Doubtful { line: at }));
        }
        let (code, comment) = prose::split_comment(text);
        if prose::has_wall(code, comment) {
            self.wall = Some(at);
        }
        if prose::has_run(words::split(comment.trim_start_matches('#')), 5) {
            self.note(NoteKind::Skipped, at, "skipped a comment that seems to hold a board");
        }
        if prose::means_nothing(text) {
            return Ok(());
        }
        let Some((start, goal)) = split_at_goal(code) else {
            return self.part(code, at, id, rules);
        };
        self.part(start, at, id, rules)?;
        self.end_board(rules)?;
        if let Some(Item::Board(board)) = self.items.last_mut() {
            board.waits = true;
        }
        self.part(goal, at, None, rules)
    }

    fn part(
        &mut self,
        text: &str,
        at: usize,
        id: Option<String>,
        rules: &Rules,
    ) -> Result<(), ReadError> {
        let separated =
            self.boards.rows.last().is_some_and(|row| !row.compact) && !self.boards.is_fresh();
        let among_cells = separated
            || self.rows.in_list()
            || self
                .boards
                .rows
                .last()
                .is_some_and(|row| row.numbers().count() == 2 && !row.compact);
        let context =
            Context { size: self.boards.size(rules), in_brackets: self.in_brackets(), among_cells };
        let mut line = Line::parse(text, at, context)
            .or_else(|error| self.end_board(rules).and(Err(error)))?;
        if line.heading.role == Role::Goal && !rules.goals && !rules.pairs {
            return self.end_board(rules).and(Err(ReadError::refused_goal(at)));
        }
        if line.is_title {
            return self.title(line, text, rules);
        }
        if id.is_some() {
            line.heading = Heading { id, bare: false, line: at, ..line.heading };
        }
        self.mistyped_first_cell(&mut line);
        let is_labelled = line.heading.says_anything();
        if is_labelled {
            self.head(std::mem::take(&mut line.heading), rules)?;
        }
        if line.numbers().next().is_none() {
            if !self.in_brackets()
                && !line.tokens.iter().any(|token| matches!(token, Token::Open | Token::Close))
            {
                return self.boards.empty_line(rules, &mut self.items);
            }
        } else if !self.in_brackets()
            && (self.pair(&line, at, rules)? || (!is_labelled && self.number(&line, at, rules)?))
        {
            return Ok(());
        }
        let result = self.rows.take(line, at);
        self.pass_on(rules).and(result)
    }

    fn pass_on(&mut self, rules: &Rules) -> Result<(), ReadError> {
        self.rows
            .groups
            .drain(..)
            .try_for_each(|group| self.boards.take(group, rules, &mut self.items))
    }

    fn note(&mut self, kind: NoteKind, line: usize, message: impl Into<String>) {
        self.items.push(Item::Found(kind.at(line, message)));
    }

    fn title(&mut self, line: Line, text: &str, rules: &Rules) -> Result<(), ReadError> {
        let (Heading { id, role, line: at, .. }, depth_change) =
            (&line.heading, line.depth_change());
        self.rows.interrupt(depth_change.min(0).unsigned_abs());
        self.end_board(rules)?;
        if *role == Role::Goal && id.is_some() {
            let error =
                || Kind::Goal.at(*at, format!("`{}` is not a goal", excerpt(line.body.trim())));
            let name = line.body.trim_matches(|c: char| !c.is_alphabetic());
            self.items.push(Item::Goal(Target::named(name, rules).ok_or_else(error), *at));
            return Ok(());
        }
        if *role != Role::Board {
            self.head(Heading { role: *role, line: *at, ..Heading::default() }, rules)?;
        }
        // A language gets one message, and `Goal state` needs none.
        let is_used = *role == Role::Goal && words::split(text).count() <= 3;
        if !is_used && (self.foreign.is_none() || self.boards.headers.boards > 0) {
            self.items.push(Item::Found(Found::Title { line: *at, excerpt: excerpt(text.trim()) }));
        }
        Ok(())
    }

    /// A label starts a board.
    fn head(&mut self, new: Heading, rules: &Rules) -> Result<(), ReadError> {
        self.end_board(rules)?;
        if let (Some(label), Some(given)) = (new.size, rules.size)
            && label != given
        {
            return Err(Kind::Shape
                .at(new.line, format!("the label says {label} but the size given is {given}")));
        }
        if let Some(id) = new.id.as_deref().filter(|id| is_like_a_board(id)) {
            self.note(
                NoteKind::Skipped,
                new.line,
                format!("`{}` is read as a label, not a board", excerpt(id)),
            );
        }
        let old = std::mem::take(&mut self.boards.heading);
        if old.role == Role::Goal && new.role == Role::Start {
            return Err(no_goal(old.line));
        }
        let role = if new.role == Role::Board { old.role } else { new.role };
        self.boards.heading =
            Heading { id: new.id.or(old.id), size: new.size.or(old.size), role, ..new };
        Ok(())
    }

    /// Within a grid, a leading word stands in place of a cell.
    fn mistyped_first_cell(&self, line: &mut Line) {
        let Heading { bare: true, role: Role::Board, .. } = line.heading else { return };
        let numbers: Vec<u16> = line.numbers().collect();
        let is_cell = match (&self.boards.complete, self.boards.rows.first()) {
            (Some(_), Some(top)) => {
                numbers.len() + 1
                    == layout::Layout::of(&self.boards.rows, None)
                        .width()
                        .max(top.numbers().count())
            }
            _ => !self.boards.is_fresh() && numbers.len() < 8 && !is_board(&line.body, None),
        };
        if let Some(word) = line.heading.id.take_if(|_| is_cell) {
            let first = line.tokens.iter().take_while(|token| matches!(token, Token::Open)).count();
            line.tokens
                .insert(first, Token::Cell(Cell { label: Label::Word(word.into()), span: 0..0 }));
        }
    }

    /// Takes a line that is a board and its goal.
    fn pair(&mut self, line: &Line, at: usize, rules: &Rules) -> Result<bool, ReadError> {
        let Some(body) = rules.pairs.then(|| line.body.replace("->", " ").replace('→', " "))
        else {
            return Ok(false);
        };
        let words: Vec<&str> = words::split(&body).collect();
        let Some(middle) = words.get(words.len() / 2).filter(|_| words.len().is_multiple_of(2))
        else {
            return Ok(false);
        };
        let start =
            body[..offset(&body, middle)].trim_end_matches(['[', '(', '{', ' ', '"', '\'', '/']);
        let halves =
            [start, &body[start.len()..]].map(|half| only_board(half, self.boards.size(rules), at));
        // One half may be mistyped, if the other is too large to be part of a row.
        let areas = halves
            .each_ref()
            .map(|half| if let Tiles::Ordinary(grid) = half { grid.size().area() } else { 0 });
        let numbers: Vec<u16> = line.numbers().collect();
        let has_twins =
            words.len() == 2 || numbers.iter().filter(|&&number| number == 1).count() > 1;
        if areas.contains(&0) && !(has_twins && areas[0].max(areas[1]) >= 9) {
            return Ok(false);
        }
        self.end_board(rules)?;
        halves
            .into_iter()
            .try_for_each(|half| self.boards.emit(half, at, 1, rules, &mut self.items))?;
        Ok(true)
    }

    /// Takes a line that is a number and then a board.
    fn number(&mut self, line: &Line, at: usize, rules: &Rules) -> Result<bool, ReadError> {
        let numbers: Vec<u16> = line.numbers().collect();
        if self.maybe_numbered.is_some() {
            let top: Vec<u16> = layout::numbers(&self.boards.rows).collect();
            match numbers.len() == top.len() && !numbers.iter().any(|number| top.contains(number)) {
                true => self.maybe_numbered = None,
                false => self.end_board(rules)?,
            }
        }
        let body = line.body.trim_start_matches([' ', '\t', '"']);
        let (id, rest) = body.split_at(body.bytes().take_while(u8::is_ascii_digit).count());
        let rest = rest.trim_start_matches(['"', ' ']);
        let rest = rest.strip_prefix([',', ';', '\t', '|']).unwrap_or(rest);
        let size = self.boards.size(rules);
        if self.numbered {
            self.boards.heading.id = Some(id.to_owned());
            let tiles = match words::split(body).next() == Some(id)
                && words::split(rest).next().is_some()
            {
                true => only_board(rest, size, at),
                false => record::unreadable(
                    at,
                    "the lines above are an id and a board, but this one is not",
                ),
            };
            return self.boards.emit(tiles, at, 1, rules, &mut self.items).map(|()| true);
        }
        let may_start = rules.notes && (self.boards.is_fresh() || self.boards.complete.is_some());
        let is_long = || {
            record::is_whole(rest)
                || rest.contains('[')
                || size.is_some_and(|s| numbers.len() == s.area() + 1)
        };
        let is_whole = |numbers: &[u16]| {
            let shape = layout::square(numbers.len()).filter(|_| !numbers.contains(&0));
            shape.and_then(|shape| layout::ordinary(shape, numbers.to_vec())).is_some()
                || is_permutation(numbers)
        };
        if !may_start || words::split(body).next() != Some(id) || !is_long() || is_whole(&numbers) {
            return Ok(false);
        }
        let Tiles::Ordinary(grid) = only_board(rest, size, at) else { return Ok(false) };
        let area = grid.size().area();
        if numbers.get(..area).is_some_and(is_whole) {
            return Ok(false);
        }
        self.end_board(rules)?;
        self.maybe_numbered = Some((id.to_owned(), grid, at));
        let may_be_row = numbers.len() == area + 1
            && area < Size::MAX_SIDE
            && (area + 1..100 * (area + 1)).contains(&numbers[0].into());
        let waits =
            may_be_row && size.is_none() && !rules.interactive && !rest.contains(['/', '[']);
        if waits { Ok(false) } else { self.end_board(rules).map(|()| true) }
    }

    /// No more rows of the board in hand are coming.
    #[inline]
    pub fn end_board(&mut self, rules: &Rules) -> Result<(), ReadError> {
        if self.is_idle() && self.maybe_numbered.is_none() && self.rows.groups.is_empty() {
            return Ok(());
        }
        if let Some((id, grid, at)) = self.maybe_numbered.take() {
            self.note(
                NoteKind::Guessed,
                at,
                "the first number of each line is read as its board's id",
            );
            (self.numbered, self.boards.heading.id) = (true, Some(id));
            self.boards.rows.clear();
            self.boards.emit(Tiles::Ordinary(grid), at, 1, rules, &mut self.items)?;
        }
        self.rows.interrupt(0);
        self.pass_on(rules)?;
        self.boards.end(rules, &mut self.items)
    }

    pub fn finish(&mut self, rules: &Rules) -> Result<(), ReadError> {
        self.end_board(rules)?;
        self.boards.headers.finish(rules, &mut self.items)?;
        let Heading { role, line, .. } = self.boards.heading;
        if role == Role::Goal { Err(no_goal(line)) } else { Ok(()) }
    }

    /// An error in text of another language is an effect of that, unless a board has a wrong tile.
    pub fn true_cause(&self, error: ReadError) -> ReadError {
        let is_uneven = matches!(error.kind(), Kind::Shape | Kind::NeedsSize | Kind::Blanks);
        if let Some(line) = self.wall.filter(|&line| is_uneven && line + 1 >= error.line()) {
            return ReadError::wall(line);
        }
        let is_own = |language| {
            error.kind() == Kind::Limit
                || (matches!(error.kind(), Kind::Tiles | Kind::Picture | Kind::Blanks)
                    && language != "PDDL")
        };
        let Some((line, language)) = self.foreign.filter(|&(_, language)| !is_own(language)) else {
            return error;
        };
        let advice = "give just the board, like 2 3 4/1 5 x/7 6 8";
        Kind::Unsupported
            .at(line, format!("this looks like {language}, which is not read; {advice}"))
    }
}

/// The one board or goal in a value that starts on line `at`.
pub fn only_item(value: &str, at: usize, rules: &Rules) -> Result<Item, ReadError> {
    let (mut text, rules) = (Text::default(), rules.for_value());
    let mut lines = value.lines().flat_map(|line| line.split('\r')).zip(at..);
    let result = lines.try_for_each(|(line, at)| {
        text.items.retain(|item| !matches!(item, Item::Found(_)));
        if text.items.len() > 1 { Ok(()) } else { text.line(line, at, None, &rules) }
    });
    let result = result.and_then(|()| text.finish(&rules));
    let mut items = text.items.into_iter().filter(|item| !matches!(item, Item::Found(_)));
    match (items.next(), items.next()) {
        (Some(Item::Board(first)), Some(_)) => {
            Err(first.tiles.into_grid().err().unwrap_or(ReadError::second_board(at)))
        }
        (Some(_), Some(_)) => Err(ReadError::second_board(at)),
        (Some(only), None) => result.map(|()| only),
        (None, _) => result.and(Err(match words::split(value).next() {
            Some(word) => ReadError::word(at, word),
            None => ReadError::no_board(at),
        })),
    }
}

/// The ordinary board in a part of line `at`.
fn only_board(text: &str, size: Option<Size>, at: usize) -> Tiles {
    record::board(text, at, &Rules { size, ..Rules::default() })
}

fn is_board(text: &str, size: Option<Size>) -> bool {
    // A name would be cut off again, and so on without end.
    !words::split(text).any(prose::is_name)
        && matches!(only_board(text, size, 1), Tiles::Ordinary(_))
}

/// Whether the numbers are those from 0, each once.
fn is_permutation(numbers: &[u16]) -> bool {
    let mut sorted = numbers.to_vec();
    sorted.sort_unstable();
    sorted.iter().zip(0..).all(|(&number, due)| u32::from(number) == due)
}

/// Whether a label is a run of cells with none repeated, as a date or a serial number seldom is.
fn is_like_a_board(id: &str) -> bool {
    prose::has_run([id], prose::BOARD_RUN) && id.char_indices().all(|(at, c)| !id[..at].contains(c))
}

/// Cuts `start = [...], goal = [...]` in two.
fn split_at_goal(text: &str) -> Option<(&str, &str)> {
    let is_goal = |word: &&str| {
        word.len() > 2
            && word.starts_with(char::is_alphabetic)
            && prose::is_goal(&text[offset(text, word)..])
    };
    let (start, goal) = text.split_at(offset(text, words::split(text).skip(1).find(is_goal)?));
    let has_cells = |text| prose::has_run(words::split(text), 4);
    has_cells(start).then(|| (start.trim_end_matches([' ', ',', ';', '"', '\'']), goal))
}

/// Whether the fields are 0, 1, 2 and on, or 1, 2, 3 and on, as a table's columns may be named.
fn counts_up(text: &str) -> bool {
    let numbers = || text.split([',', ';', '\t']).map(|field| field.trim().parse().ok());
    let counts_from = |first: usize| numbers().zip(first..).all(|(n, due)| n == Some(due));
    layout::square(numbers().count()).is_some_and(|size| size.area() >= 9)
        && (counts_from(0) || counts_from(1))
}

fn no_goal(line: usize) -> ReadError {
    Kind::Goal.at(line, "this looks like the title of a goal, but no board follows it")
}
