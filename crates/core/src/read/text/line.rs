//! The first stage: a line becomes a title, or a label and tokens.

use super::heading::{self, Heading, Role};
use super::layout::{Cell, Label};
use super::prose;
use super::words::{self, Class, class, fold, offset};
use crate::Size;
use crate::read::ReadError;

#[derive(Debug)]
pub enum Token {
    Cell(Cell),
    Open,
    Close,
    Slash,
    /// A semicolon or a bar, which parts either cells or rows.
    Semicolon,
}

/// What decides whether a word like `102` is one cell or three.
#[derive(Clone, Copy)]
pub struct Context {
    pub size: Option<Size>,
    pub in_brackets: bool,
    /// The board so far has separators between its cells.
    pub among_cells: bool,
}

#[derive(Debug, Default)]
pub struct Line {
    pub heading: Heading,
    pub is_title: bool,
    /// The text after the label.
    pub body: String,
    pub tokens: Vec<Token>,
    /// Words of several characters were read as a cell for each.
    pub compact: bool,
    /// The one or two numbers that it is, if it may be a header.
    pub header: Vec<i64>,
}

impl Line {
    /// `text` has no comment.
    pub fn parse(text: &str, at: usize, context: Context) -> Result<Line, ReadError> {
        // NumPy prints an array's type after its last row.
        let (label, rest) = heading::split_label(text.split(", dtype=").next().unwrap_or(text));
        let mut heading = Heading::of(label, at)?;
        if heading.role == Role::Board {
            heading.role = Role::of(text);
        }
        let context = Context { size: heading.size.or(context.size), ..context };
        let mut line = Line { heading, body: tidy(rest), ..Line::default() };
        line.is_title = line.take_leading_word(context);
        line.cut(context);

        // `n = 3` and `Saved at 10:30` are titles, but `7 : 6` and `23415x768: easy` hold cells.
        let setting = line.is_lone() && line.depth_change() <= 0 && line.numbers().count() < 3;
        if let Some(id) = line.heading.id.as_ref().filter(|_| setting || line.is_title) {
            line.is_title =
                words::split(id).any(prose::is_name) || !(setting || prose::has_board_word(id));
            if !line.is_title {
                let label = Label::Word(text.trim().into());
                let numbers = words::split(text).filter_map(words::cell).map(Label::Number);
                let cells = [label].into_iter().chain(numbers).map(Cell::unplaced);
                return Ok(Line { tokens: cells.map(Token::Cell).collect(), ..Line::default() });
            }
        }
        Ok(line)
    }

    pub fn numbers(&self) -> impl Iterator<Item = u16> {
        self.tokens
            .iter()
            .filter_map(|token| if let Token::Cell(cell) = token { cell.number() } else { None })
    }

    pub fn depth_change(&self) -> isize {
        depth_change(&self.tokens)
    }

    fn is_lone(&self) -> bool {
        self.header.len() == 1 && self.header[0] >= 0
    }

    /// Makes a name before the cells their id, and says whether the line is a title instead.
    fn take_leading_word(&mut self, context: Context) -> bool {
        let words: Vec<&str> = words::split(&self.body).collect();
        // A word alone inside brackets stands where a cell must.
        let is_item = context.in_brackets && words.len() == 1 && self.heading.id.is_none();
        if words.is_empty() || is_item || words::is_hexadecimal(&words, context.size) {
            return false;
        }
        if prose::is_title(&words) {
            return true;
        }
        // `Goal state` may be two words.
        let most = if self.heading.role == Role::Board { 1 } else { 2 };
        let names =
            words[..words.len() - 1].iter().take(most).take_while(|word| prose::is_name(word));
        if let Some(last) = names.last() {
            let (start, end) =
                (offset(&self.body, words[0]), offset(&self.body, last) + last.len());
            self.heading.bare = self.heading.id.is_none();
            self.heading.id.get_or_insert_with(|| self.body[start..end].to_owned());
            let after = self.body[end..].trim_start_matches(|c| class(c) == Class::Space);
            let brackets = self.body[..start].matches(|c| class(c) == Class::Open);
            self.body = brackets
                .chain([after.strip_prefix(|c| class(c) == Class::Field).unwrap_or(after)])
                .collect();
        }
        false
    }

    /// Cuts the body into tokens.
    fn cut(&mut self, context: Context) {
        let text = &self.body;
        let words: Vec<&str> = words::split(text).collect();
        let count = |wanted| text.chars().filter(|&c| class(c) == wanted).count();
        let opens = count(Class::Open) > count(Class::Close);
        self.tokens = tokens(text);

        // `234/15x/768` has three rows, but `[1] [2] [3]` is one.
        let mut groups =
            self.tokens.split(|token| matches!(token, Token::Open | Token::Close | Token::Slash));
        let is_cell = |token: &&Token| matches!(token, Token::Cell(_));
        let singles = groups.all(|group| group.iter().filter(is_cell).count() < 2);
        let slashed = singles && count(Class::Slash) > 0 && words.iter().any(|word| word.len() > 1);
        if singles && !slashed && self.tokens.iter().filter(is_cell).count() > 1 {
            let change = self.depth_change();
            self.tokens.retain(|token| is_cell(&token));
            self.tokens.splice(..0, (0..change).map(|_| Token::Open));
            self.tokens.extend((change..0).map(|_| Token::Close));
        }

        // A short word alone is one cell in a list with a cell to a line, and beside a table's empty
        // cell. `"15x",` is a row, unless it is among such cells.
        let bracketed = context.in_brackets || opens;
        let sure = context.among_cells || (bracketed && !text.contains(['"', '\'']));
        let listed = matches!(words[..], [word] if word.len() <= if sure { 4 } else { 2 })
            && (bracketed || (context.size.is_none() && count(Class::Field) > 0));
        let each_a_board = words.iter().all(|word| word.len() == 9 && prose::has_board_word(word));
        let radix = match words::is_hexadecimal(&words, context.size) {
            true => Some(16),
            false => (each_a_board
                || (!listed && words::is_compact(&words, slashed, context.size)))
            .then_some(10),
        };
        for token in std::mem::take(&mut self.tokens) {
            match token {
                Token::Cell(Cell { span, .. }) if !span.is_empty() => {
                    let radix =
                        radix.filter(|_| slashed || !words::is_spelt_out(&text[span.clone()]));
                    read_word(&text[span.clone()], span.start, radix, &mut self.tokens);
                }
                other => self.tokens.push(other),
            }
        }
        self.compact = self.numbers().count() > words.len();
        if words.len() <= 2 && !self.heading.bare && count(Class::Slash) == 0 {
            self.header = header(&words).unwrap_or_default();
        }
    }
}

/// How many more brackets are opened than closed.
pub fn depth_change(tokens: &[Token]) -> isize {
    let count = |test: fn(&&Token) -> bool| tokens.iter().filter(test).count() as isize;
    count(|token| matches!(token, Token::Open)) - count(|token| matches!(token, Token::Close))
}

/// The marks and cells. A cell has only its span so far, which is empty for an empty cell.
pub fn tokens(text: &str) -> Vec<Token> {
    let cell = |span| Token::Cell(Cell { label: Label::Empty, span });
    // `last` is the last thing met that was not a space.
    let (mut tokens, mut last, mut start) = (Vec::new(), Class::Slash, 0);
    for (at, c) in text.char_indices().chain([(text.len(), '/')]) {
        let class = class(c);
        if class == Class::Word {
            continue;
        }
        if start < at {
            tokens.push(cell(start..at));
            last = Class::Word;
        }
        start = at + c.len_utf8();
        match (last, class) {
            (Class::Field | Class::Open | Class::Slash, Class::Field)
            | (Class::Field, Class::Close | Class::Slash)
            | (Class::Open, Class::Close) => tokens.push(cell(0..0)),
            _ => {}
        }
        match class {
            Class::Open => tokens.push(Token::Open),
            Class::Close => tokens.push(Token::Close),
            Class::Slash if at < text.len() => tokens.push(Token::Slash),
            Class::Field if matches!(c, ';' | '|') => tokens.push(Token::Semicolon),
            _ => {}
        }
        last = if class == Class::Space { last } else { class };
    }
    tokens
}

/// With a `radix`, each character is a cell.
fn read_word(word: &str, start: usize, radix: Option<u32>, tokens: &mut Vec<Token>) {
    let mut push = |label, span| tokens.push(Token::Cell(Cell { label, span }));
    let Some(radix) = radix else {
        let number =
            words::cell(word).filter(|&number| usize::from(number) <= Size::MAX_SIDE.pow(2));
        return push(
            number.map_or_else(|| Label::Word(word.into()), Label::Number),
            start..start + word.len(),
        );
    };
    // A message names the whole word, at its first stray character.
    let mut whole = Some(word);
    for (at, c) in word.char_indices() {
        let stray = || Label::Word(whole.take().unwrap_or(&word[at..at + c.len_utf8()]).into());
        push(
            words::character(c, radix).map_or_else(stray, Label::Number),
            start + at..start + at + 1,
        );
    }
}

/// The numbers of a count, a size or the like: `3`, `4x4`, `4 4`, `15 -1`.
fn header(words: &[&str]) -> Option<Vec<i64>> {
    if let [word] = words
        && let Ok(size) = word.parse::<Size>()
    {
        return Some(vec![size.width() as i64, size.height() as i64]);
    }
    let number = |word: &&str| {
        let is_count = word.len() < prose::BOARD_RUN
            && words::cell(word).is_some()
            && (words.len() == 1 || word.len() < 5);
        word.parse::<f64>().ok().filter(|_| is_count).map(|number| number as i64)
    };
    words.iter().map(number).collect()
}

/// The text in ASCII where possible, less what means nothing: a table's borders, and names that
/// open a bracket (`np.array(`, `vec![`, `int[`).
pub fn tidy(text: &str) -> String {
    let mut kept = String::with_capacity(text.len());
    let mut word_start = 0;
    for c in text.chars().map(fold) {
        if class(c) == Class::Open && prose::is_name(&kept[word_start..]) {
            kept.truncate(word_start);
        }
        kept.push(c);
        if class(c) != Class::Word {
            word_start = kept.len();
        }
    }
    // A board has one blank, so the dashes in `2-3-4-1-5-0-7-6-8` are separators.
    let cells =
        kept.trim().split('-').try_fold(0, |count, word| words::cell(word).map(|_| count + 1));
    match kept.trim().strip_prefix('|').and_then(|inner| inner.strip_suffix('|')) {
        Some(inner) => inner.to_owned(),
        None if cells > Some(prose::BOARD_RUN) => kept.replace('-', " "),
        None => kept,
    }
}
