//! Reading boards as people write them. Input goes one way, down this table.
//!
//! | Module | Job |
//! |---|---|
//! | `one` | The calls that read one board. |
//! | `reader` | Cuts bytes into lines, and chooses the format once. |
//! | `rows` | Takes a program's lists, which need no parsing. |
//! | `records` | Parses JSON and tables. Each field goes through `value` to `text`, but for `record_rules`. |
//! | `text` | Finds the boards in free text. `plain` is its short cut for the commonest. |
//! | `goals` | Gives each board its goal, with `remarks` if another seems meant. |
//!
//! The parsers speak to `goals` in `items`. Cells stay text until the last step:
//!
//! | Module | Job |
//! |---|---|
//! | `words`, `walls`, `names` | What a word is worth as a cell, and what a name says. |
//! | `cells` | Cells become an ordinary board, or an error that says why not. |
//! | `target` | A board and its goal become a puzzle. |

mod cells;
mod error;
mod found;
mod goals;
mod items;
mod names;
mod one;
mod plain;
mod reader;
mod record_rules;
mod records;
mod remarks;
mod rows;
mod target;
mod text;
mod value;
mod walls;
mod words;

pub(crate) use error::excerpt;
pub use error::{ReadError, ReadErrorKind};
pub(crate) use found::Loss;
pub use found::{Entry, Found, Note, Origin, ReadOptions, Record, Setting};
pub(crate) use one::each_grid;
pub use reader::{Partner, Reader};
pub(crate) use text::split;
