//! Measures how many screenshots are read right, and how quickly.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, Result};
use image::RgbImage;
use npuzzle_vision::{Hints, Kind, decode, read};

use crate::digits::fonts;
use crate::draw::{Shot, Studio, is_right};

#[derive(clap::Args)]
pub struct Flags {
    /// How many screenshots of each kind to draw
    #[arg(long, default_value_t = 300)]
    count: u64,
    /// Chooses the games
    #[arg(long, default_value_t = 1)]
    seed: u32,
    /// Make the picture puzzles from the images in this folder, and not from made-up ones
    #[arg(long, value_name = "FOLDER")]
    pictures: Option<PathBuf>,
    /// Read the screenshots in this folder, and draw none. Its truth.tsv has the columns file, kind
    /// (numbers or picture) and board (like 1 2/0 3, or empty if there is none)
    #[arg(long, value_name = "FOLDER", conflicts_with_all = ["count", "seed", "pictures"])]
    real: Option<PathBuf>,
    /// Save each drawn screenshot that is misread in this folder
    #[arg(long, value_name = "FOLDER")]
    keep: Option<PathBuf>,
}

/// One row of the report.
#[derive(Default)]
struct Tally {
    right: usize,
    right_and_sure: usize,
    wrong_yet_sure: usize,
    seconds: Vec<f64>,
}

impl Tally {
    /// Says whether the reading was right. With no board, that is any but a sure one.
    fn add(&mut self, image: &RgbImage, board: &[Vec<u16>], finished: Option<RgbImage>) -> bool {
        let mut hints = Hints::default();
        hints.finished = finished;
        let start = Instant::now();
        let reading = read(image, &hints).ok();
        self.seconds.push(start.elapsed().as_secs_f64());
        let is_sure = reading.as_ref().is_some_and(|it| it.sure);
        let is_right =
            reading.is_some_and(|it| is_right(&it, board)) || (board.is_empty() && !is_sure);
        self.right += usize::from(is_right);
        self.right_and_sure += usize::from(is_right && is_sure);
        self.wrong_yet_sure += usize::from(!is_right && is_sure);
        is_right
    }

    fn print(mut self, name: &str) {
        self.seconds.sort_by(f64::total_cmp);
        let count = self.seconds.len();
        let Some(slowest) = self.seconds.last() else { return };
        let [right, sure] = [self.right, self.right_and_sure]
            .map(|it| format!("{it} ({:.1}%)", 100.0 * it as f64 / count as f64));
        let (wrong, median) = (self.wrong_yet_sure, self.seconds[count / 2]);
        println!(
            "| {name} | {count} | {right} | {sure} | {wrong} | {median:.2} s | {slowest:.2} s |"
        );
    }
}

pub fn run(flags: &Flags) -> Result<()> {
    let [mut numbers, mut pictures, mut helped, mut others] = Default::default();
    match &flags.real {
        Some(folder) => read_real(folder, [&mut numbers, &mut pictures, &mut others])?,
        None => read_drawn(flags, [&mut numbers, &mut pictures, &mut helped, &mut others])?,
    }
    println!(
        "| Screenshots | Count | Right | Right and sure | Wrong yet sure | Median | Slowest |"
    );
    println!("|---|---|---|---|---|---|---|");
    numbers.print("Numbers");
    pictures.print("Pictures");
    helped.print("Pictures, with `--finished`");
    others.print("No board");
    Ok(())
}

fn load(path: &Path) -> Result<RgbImage> {
    let image = fs::read(path).map_err(anyhow::Error::from).and_then(|bytes| Ok(decode(&bytes)?));
    image.with_context(|| format!("cannot read {}", path.display()))
}

fn read_drawn(flags: &Flags, [numbers, pictures, helped, others]: [&mut Tally; 4]) -> Result<()> {
    let mut paths = Vec::new();
    if let Some(folder) = &flags.pictures {
        paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<Result<_>>()?;
        paths.sort();
    }
    let studio = Studio {
        fonts: fonts::families("measure")?.concat(),
        pictures: paths.iter().map(|path| load(path)).collect::<Result<_>>()?,
    };
    for seed in (0..flags.count).map(|at| (u64::from(flags.seed) << 32) + at) {
        for (kind, tally) in [(Kind::Numbers, &mut *numbers), (Kind::Picture, &mut *pictures)] {
            let Shot { image, board, finished, area, note } = studio.shoot(kind, seed, 0);
            if let (false, Some(folder)) = (tally.add(&image, &board, None), &flags.keep) {
                let path = folder.join(format!("{kind:?}-{seed}.png"));
                println!("{}: {board:?} at {area:?}, {note}", path.display());
                fs::create_dir_all(folder)?;
                image.save(path)?;
            }
            if finished.is_some() {
                helped.add(&image, &board, finished);
            }
        }
        others.add(&studio.shoot_no_board(seed), &[], None);
    }
    Ok(())
}

fn read_real(folder: &Path, [numbers, pictures, others]: [&mut Tally; 3]) -> Result<()> {
    let truth = fs::read_to_string(folder.join("truth.tsv")).context("cannot read truth.tsv")?;
    let header = truth.lines().next().unwrap_or_default();
    for line in truth.lines().skip(1) {
        let field = |name: &str| {
            let found = header.split('\t').zip(line.split('\t')).find(|it| it.0 == name);
            found.map(|it| it.1).with_context(|| format!("a row of truth.tsv has no {name}"))
        };
        let row = |text: &str| text.split_whitespace().map(str::parse).collect();
        let board: Vec<Vec<u16>> =
            field("board")?.split_terminator('/').map(row).collect::<Result<_, _>>()?;
        let tally = match field("kind")? {
            _ if board.is_empty() => &mut *others,
            "numbers" => &mut *numbers,
            _ => &mut *pictures,
        };
        if !tally.add(&load(&folder.join(field("file")?))?, &board, None) {
            println!("{} is misread", field("file")?);
        }
    }
    Ok(())
}
