//! What the command, Python and JavaScript show of each result.
//!
//! The reports serialise as the command's JSON, which `docs/command.md` describes. Fields may be
//! added, but none is renamed or taken away. A front end that has released other names maps these to
//! them.

mod answer;
mod check;
mod mark;
mod stages;
mod svg;
pub mod words;

pub use answer::{AnswerReport, HintReport, StatsReport};
pub use check::{CheckReport, PuzzleReport};
pub use mark::MarkReport;
pub use stages::{StageInHand, StageReport};
pub use svg::Animation;
