//! The flags that say which boards, and which goal.

use std::path::PathBuf;

use clap::Args;
use clap::builder::{OsStringValueParser, TypedValueParser};
use npuzzle_solvers::{Costs, Size};
use npuzzle_vision::Rect;

use crate::screenshot::is_image_file;

#[derive(Args)]
pub struct Boards {
    /// The board's cells, row by row, or a screenshot's file. With none, boards are read from standard input
    #[arg(value_name = "BOARD", conflicts_with = "file")]
    // Unlike the usual parser of paths, this one takes an empty word.
    #[arg(value_parser = OsStringValueParser::new().map(PathBuf::from))]
    pub words: Vec<PathBuf>,
    /// Read boards from a file of text, or a PNG, JPEG or WebP image; can be repeated
    #[arg(short, long)]
    pub file: Vec<PathBuf>,
    /// Columns x rows, like 4x3. In text, cells are then read that many to a board, whatever the lines
    #[arg(long, value_name = "WxH")]
    pub size: Option<Size>,
    #[command(flatten)]
    pub goal: GoalFlag,
    /// The only symbol that is the blank, like b or #, or -1 where 0 is a tile
    #[arg(long, value_name = "SYMBOL", allow_hyphen_values = true)]
    pub blank: Option<String>,
    #[command(flatten)]
    pub variant: VariantFlags,
    /// Read every second board as the goal of the one before
    #[arg(long)]
    pub pairs: bool,
    /// Print `error` for a bad record, one-line board or image, and go on to the next
    #[arg(long)]
    pub keep_going: bool,
    /// The part of an image that holds the board: left, top, right and bottom, in pixels
    #[arg(long, value_name = "L,T,R,B")]
    pub crop: Option<Rect>,
    /// An image of the whole picture, which helps to place the pieces in a screenshot
    #[arg(long, value_name = "IMAGE")]
    pub finished: Option<PathBuf>,
}

impl Boards {
    /// The files that the arguments name, if they are not cells, as in `npuzzle shot.png`.
    pub fn named_files(&self) -> Option<&[PathBuf]> {
        let mut files = self.words.iter().take_while(|word| word.is_file());
        files.any(|file| is_image_file(file)).then_some(&self.words)
    }

    /// The files of the boards, of the goal and of the finished picture.
    pub fn files(&self) -> impl Iterator<Item = &PathBuf> {
        let boards = self.named_files().unwrap_or(&self.file);
        boards.iter().chain(&self.goal.goal_file).chain(&self.finished)
    }
}

#[derive(Args)]
pub struct GoalFlag {
    /// What counts as solved: blank-last, blank-first, spiral, sorted, picture, or a board of any
    /// labels with ? for a cell that does not matter [default: the goal in the input, or blank-last]
    #[arg(long = "goal", id = "goal", value_name = "GOAL")]
    pub text: Option<String>,
    /// Read the goal from a file, of text or an image
    #[arg(long, value_name = "FILE", conflicts_with = "goal")]
    pub goal_file: Option<PathBuf>,
}

#[derive(Args, Default)]
pub struct VariantFlags {
    /// The symbol of a cell that nothing enters, like '#'
    #[arg(long, value_name = "SYMBOL", allow_hyphen_values = true)]
    pub wall: Option<String>,
    /// Tiles that never move, like 3,7
    #[arg(long, value_name = "TILES", value_delimiter = ',')]
    pub fixed: Vec<String>,
    /// What a move costs: `tile` for the tile's number, or a list like 1=30,3=30, and otherwise 1.
    /// Every length is then a cost
    #[arg(long, value_name = "COSTS")]
    pub cost: Option<Costs>,
}
