//! Collects what the reader finds into batches.

use npuzzle_solvers::{Found, NoteKind, Puzzle};

use super::advice;

/// Boards that were read together.
#[derive(Default)]
pub struct Batch {
    pub puzzles: Vec<Puzzle>,
    pub origins: Vec<Origin>,
    /// A bad board after these, which `--keep-going` went past.
    pub skipped: Option<Skipped>,
    pub(super) notes: Vec<String>,
    /// What ended the input, after these boards.
    pub(super) error: Option<anyhow::Error>,
}

/// Where a board came from.
pub struct Origin {
    pub id: Option<String>,
    pub line: usize,
    /// Its record's answer, unread.
    pub moves: Option<String>,
}

pub struct Skipped {
    pub origin: Origin,
    pub message: String,
    /// The message with its file and line.
    pub complaint: String,
}

#[derive(Default)]
pub struct Collector {
    for_people: bool,
    /// A nearer goal is named once a run, however many files there are.
    named_a_goal: bool,
    batch: Batch,
    /// The batches before it, each ended by a bad board.
    ended: Vec<Batch>,
}

impl Collector {
    pub fn new(for_people: bool) -> Collector {
        Collector { for_people, ..Collector::default() }
    }

    /// Messages start with `name`.
    #[inline]
    pub fn add(&mut self, found: Found, name: &str) {
        let Found::Board(mut entry) = found else { return self.remark(found, name) };
        self.batch.origins.push(Origin {
            id: entry.id.take(),
            line: entry.line,
            moves: entry.moves.take(),
        });
        self.batch.puzzles.push(entry.into_puzzle());
    }

    fn remark(&mut self, found: Found, name: &str) {
        let note = match found {
            Found::Title { line, excerpt, .. } => {
                format!("line {line}: skipped `{excerpt}` as a title or header")
            }
            Found::Doubtful { line, .. } => {
                format!(
                    "line {line}: read as a board; if it only numbers the columns, put a # before it"
                )
            }
            Found::Note(note) => match note.kind {
                NoteKind::TwoBoards if !self.for_people => return,
                NoteKind::NearGoal(_) if std::mem::replace(&mut self.named_a_goal, true) => return,
                _ => format!("{note}{}", advice::for_note(&note.kind)),
            },
            Found::Error { error, id, .. } => {
                let advice = advice::for_error(&error);
                self.batch.skipped = Some(Skipped {
                    origin: Origin { id, line: error.line(), moves: None },
                    message: format!("{}{advice}", error.message()),
                    complaint: format!("{name}{error}{advice}"),
                });
                return self.ended.push(std::mem::take(&mut self.batch));
            }
            _ => return,
        };
        self.batch.notes.push(format!("{name}{note}"));
    }

    /// The batches so far, and after them any error that ends the input.
    pub fn end(&mut self, error: Option<anyhow::Error>) -> impl Iterator<Item = Batch> {
        // The next read is likely to bring about as many boards, and growing would copy them.
        let room = self.batch.puzzles.len() * 9 / 8;
        let (puzzles, origins) = (Vec::with_capacity(room), Vec::with_capacity(room));
        let mut last =
            std::mem::replace(&mut self.batch, Batch { puzzles, origins, ..Batch::default() });
        last.error = error;
        let has_news = last.error.is_some() || !last.puzzles.is_empty() || !last.notes.is_empty();
        self.ended.drain(..).chain(has_news.then_some(last))
    }
}
