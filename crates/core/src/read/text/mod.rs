//! Finds the boards in free text. A line goes one way, down this table.
//!
//! | Module | Job |
//! |---|---|
//! | `lines` | Decides what it is, with the help of the next two. |
//! | `tokens`, `labels` | Cut it into words, and part its labels from their values. |
//! | `brackets` | Cuts a value into rows. |
//! | `blocks` | Collects rows into boards, by `ends`, or by `stream` if the size is known. |
//! | `expected` | Says what a word or a row can be, given the goal. |
//! | `heading`, `row` | Keep a board's names, and tidy its rows into cells. |

mod blocks;
mod brackets;
mod ends;
mod expected;
mod heading;
mod labels;
mod lines;
mod row;
mod stream;
mod tokens;

pub use lines::{MAX_LINE_BYTES, Text};
pub use tokens::split;
