//! Collects rows until they make a board, and hands it on with what stood above it.

use super::ends;
use super::expected::Expected;
use super::heading::Heading;
use super::row::{Row, tidy};
use super::stream::Stream;
use crate::Size;
use crate::read::cells::{Cells, Tiles};
use crate::read::error::{Read, ReadError, ReadErrorKind as Kind};
use crate::read::found::Origin;
use crate::read::items::{Context, Header, Item, Written};
use crate::read::target::Target;
use crate::read::words::WALL;

#[derive(Debug, Default)]
pub struct Blocks {
    pub heading: Heading,
    /// The counts and sizes since the last board.
    headers: Vec<Row>,
    rows: Vec<Row>,
    stream: Stream,
    /// The empty lines since the last row, and whether one followed the first row.
    gaps: usize,
    is_spaced: bool,
    /// The rows in hand each start with their number, as pandas writes them.
    has_index: bool,
    /// A line has had a bare number for its id, so every later one must.
    is_numbered: bool,
    pub has_boards: bool,
}

impl Blocks {
    #[inline]
    pub fn is_idle(&self) -> bool {
        let has_no_rows = self.rows.is_empty() && self.stream.is_empty() && self.headers.is_empty();
        has_no_rows && !self.is_numbered && self.heading.is_empty()
    }

    /// How many words the last row in hand has.
    pub fn width(&self) -> Option<usize> {
        self.rows.last().map(|row| row.texts().len())
    }

    pub fn expected<'a>(&self, context: &Context<'a>) -> Expected<'a> {
        let goal = context.goal.filter(|_| !self.heading.is_goal());
        // A goal that is yet to come may have any labels.
        let may_come = context.options.pairs || self.heading.role.is_some();
        let has_labels = goal.map_or(may_come, |goal| !matches!(goal, Target::Ordinary(_)));
        let symbol = context.options.blank.as_deref();
        Expected { symbol, goal, has_labels, is_first: !self.has_boards }
    }

    pub fn row(&mut self, mut row: Row, context: &mut Context) -> Read {
        let (expected, follows_gap) = (self.expected(context), std::mem::take(&mut self.gaps) > 0);
        if matches!(&self.rows[..], [top] if top.numbers_columns() && row.words[0].0 == "0") {
            (self.has_index, self.rows) = (true, Vec::new());
        }
        if self.has_index && row.texts().len() > 1 {
            row = row.rest();
        }
        if let ([header], [cell]) = (&self.headers[..], &self.rows[..])
            && let Some(size) = expected.column_size(header, [cell, &row])
        {
            (self.heading.size, self.headers) = (Some(size), Vec::new());
            std::mem::take(&mut self.rows).into_iter().try_for_each(|it| self.row(it, context))?;
        } else if !self.rows.is_empty() && ends::are_above(&self.rows, &row, expected) {
            self.skip(context)?;
        } else if !self.rows.is_empty() && ends::before(&self.rows, &row, follows_gap, expected) {
            self.end(context)?;
        }
        if let Some(size) = context.options.size.or(self.heading.size) {
            return self.stream(row, size, context);
        }
        // A flat board is one long row, perhaps after its id.
        let longest = if self.rows.is_empty() { Size::MAX_SIDE.pow(2) + 1 } else { Size::MAX_SIDE };
        if row.cells().len() > longest || self.rows.len() > Size::MAX_SIDE {
            return Err(ReadError::too_large(row.line));
        } else if self.rows.len() < 2 {
            self.is_spaced = follows_gap && self.rows.len() == 1;
        }
        self.rows.push(row);
        // Words that could have been tiles are titles after all, if an ordinary board follows them.
        let titles = self.rows.iter().take_while(|row| row.is_title).count();
        if (1..self.rows.len()).contains(&titles) && expected.is_whole(&self.rows[titles..]) {
            let board = self.rows.split_off(titles);
            self.skip(context)?;
            self.rows = board;
        }
        let is_over = (self.needs_id() && !self.rows[0].is_marked)
            || ends::at_once(&self.rows, self.expected(context));
        if is_over { self.end(context) } else { Ok(()) }
    }

    fn stream(&mut self, row: Row, size: Size, context: &mut Context) -> Read {
        if let Some(label) = self.heading.size.filter(|&label| label != size) {
            let message = format!("the label says {label} but the size given is {size}");
            return Err(Kind::Shape.at(row.line, message));
        }
        // A size in a label is for one board, so cells that are left over are a slip.
        let is_long = self.heading.size.is_some() && row.cells().len() > size.area();
        let may_be_whole = context.options.keep_going || is_long;
        for cells in self.stream.take(row, size, self.expected(context), may_be_whole)? {
            self.hand_on(cells, context);
        }
        Ok(())
    }

    fn needs_id(&self) -> bool {
        self.is_numbered && !self.heading.is_goal() && self.rows[0].texts().len() > 1
    }

    /// An empty line.
    pub fn gap(&mut self, context: &mut Context) -> Read {
        self.gaps += 1;
        let may_end = self.gaps == 1 && !self.rows.is_empty() && !self.is_spaced;
        let is_over = may_end && ends::at_gap(&self.rows, self.expected(context));
        if is_over { self.end(context) } else { Ok(()) }
    }

    /// The end of marked rows. A stream takes no notice, unless it must keep bad boards apart.
    pub fn end_of_marked(&mut self, context: &mut Context) -> Read {
        if self.stream.is_empty() || context.options.keep_going {
            self.end(context)
        } else {
            Ok(())
        }
    }

    /// A person has stopped typing. That ends a square board, or anything after two empty lines.
    pub fn rest(&mut self, context: &mut Context) -> Read {
        let (height, width) = (self.rows.len(), self.rows.iter().map(|it| it.cells().len()).max());
        let is_square = width == Some(height) || (height == 1 && width >= Some(9));
        let is_over = self.gaps > 1 || (is_square && self.expected(context).is_whole(&self.rows));
        if is_over { self.end(context) } else { Ok(()) }
    }

    /// Nothing more belongs to the rows in hand.
    pub fn end(&mut self, context: &mut Context) -> Read {
        let (expected, size) = (self.expected(context), context.options.size.or(self.heading.size));
        if let Some(cells) = size.and_then(|size| self.stream.rest(size, expected)) {
            self.hand_on(cells, context);
        }
        match &self.rows[..] {
            [] => return Ok(()),
            [row] if expected.header(row).is_some() && !expected.is_whole(&self.rows) => {
                return self.skip(context);
            }
            rows if rows.iter().all(|row| row.is_title)
                && !is_meant(&expected.cells(rows), expected) =>
            {
                return self.skip(context);
            }
            [row, ..] if self.needs_id() || ends::starts_with_id(&self.rows, expected) => {
                if !std::mem::replace(&mut self.is_numbered, true) {
                    context.note(row.line, "the first number on each line is read as its id");
                }
                self.heading.id = Some((row.texts()[0].to_owned(), row.line));
                self.rows[0] = row.rest();
            }
            // Two numbers above three columns with no blank are the top row, whose blank does not show.
            [row, ..]
                if row.texts().len() == 3
                    && !expected.has_blank(&self.rows)
                    && !expected.is_whole(&self.rows) =>
            {
                self.rows.splice(..0, self.headers.pop_if(|top| top.texts().len() == 2));
            }
            _ => {}
        }
        let cells = expected.cells(&std::mem::take(&mut self.rows));
        self.hand_on(cells, context);
        Ok(())
    }

    /// The rows in hand are titles, or a header.
    fn skip(&mut self, context: &mut Context) -> Read {
        for row in std::mem::take(&mut self.rows) {
            let text = row.texts().join(" ");
            if row.is_title && self.heading.promises_goal_on(row.line) {
                return Err(Target::unknown(&text, row.line));
            } else if let Some(label) = self.heading.forget(row.line) {
                context.skip(row.line, &format!("{label}: {text}"), "a title or header");
            } else if row.is_title {
                context.skip(row.line, &text, "a title or header");
            } else {
                self.headers.push(row);
            }
        }
        if self.headers.len() > 2 { self.check_no_headers() } else { Ok(()) }
    }

    fn hand_on(&mut self, cells: Cells, context: &mut Context) {
        let (expected, line) = (self.expected(context), cells.rows[0].1);
        if let Some((first, board)) = self.headers.first().zip(cells.size(None)) {
            let numbers =
                self.headers.iter().filter_map(|it| expected.header(it)).flatten().collect();
            context.items.push(Item::Header(Header { line: first.line, numbers, board }));
        }
        let heading = std::mem::take(&mut self.heading);
        (self.headers, self.has_index) = (Vec::new(), false);
        let grid = cells.grid(None);
        let is_bounded = grid.is_some() || cells.rows.iter().all(|row| row.1 == line);
        let tiles = grid.map_or_else(|| Tiles::Other(Box::new(cells)), Tiles::Ordinary);
        if heading.is_goal() {
            return context.items.push(Item::Goal(Target::of(tiles), line));
        }
        self.has_boards = true;
        let wall = context.options.wall.as_deref().unwrap_or(WALL);
        let id = heading.id.map(|(id, _)| id.replace(WALL, wall));
        let origin = Origin { line, id, record: None };
        let board = Written {
            is_start: heading.role.is_some(),
            is_bounded,
            ..Written::new(Ok(tiles), origin)
        };
        context.items.push(Item::Board(board));
    }

    /// No board is coming for the headers that are left.
    pub fn check_no_headers(&self) -> Read {
        let Some(row) = self.headers.first() else { return Ok(()) };
        let cells = tidy(std::slice::from_ref(row), None, false);
        Err(cells.error(Kind::Shape, 0, "this stands alone, with no board below it"))
    }
}

/// Whether rows of words are meant as a board of labels, rightly written or not.
fn is_meant(cells: &Cells, expected: Expected) -> bool {
    let is_shaped = cells.size(None).is_some() || expected.area() == Some(cells.count());
    // Between boards of letters, one long word is such a board with a slip in it.
    let is_among_boards = !expected.is_first && expected.goal.is_some();
    cells.all().any(|text| text == "_")
        || (is_among_boards && cells.is_packed && cells.count() >= 8)
        || (is_shaped && (cells.rows.len() > 1 || !cells.blanks().is_empty()))
}
