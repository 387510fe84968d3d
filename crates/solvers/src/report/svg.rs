//! A solution as a looping animation.
//!
//! It is plain CSS, with no script, so it plays inside an `<img>`. Tiles are drawn where they
//! start, and the animation only displaces them; so whatever does not animate shows the start.

use std::fmt::{self, Display, Formatter};

use npuzzle_core::{Cell, Metric, Move, Puzzle, Shown};
use unicode_width::UnicodeWidthStr;

use super::words::escape;

const CELL: usize = 64;
const MARGIN: usize = 8;
const CAPTION: usize = 28;
/// At this size one capital letter is as wide as a tile.
const ONE_LETTER_FONT: usize = 76;
/// The rest at each end of the animation, counted in moves.
const PAUSE: usize = 4;
const SECONDS_A_MOVE: f64 = 0.35;

/// It prints as an SVG file.
#[derive(Debug)]
pub struct Animation<'a> {
    /// The puzzle.
    pub puzzle: &'a Puzzle,
    /// The moves to play. There may be none.
    pub moves: &'a [Move],
    /// Where pushes are counted, the tiles of one slide together.
    pub metric: Metric,
    /// The line under the board, such as [`bounds`](super::words::bounds) gives.
    pub caption: &'a str,
    /// The board's name, for the title.
    pub id: Option<&'a str>,
}

impl Display for Animation<'_> {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let Animation { puzzle, moves, metric, caption, id } = *self;
        let (start, size, caption) = (puzzle.start(), puzzle.size(), xml(caption));
        let title = id.map_or(caption.clone(), |id| format!("{}: {caption}", xml(id)));
        let (width, frame) = (size.width() * CELL + 2 * MARGIN, size.height() * CELL + 2 * MARGIN);
        let height = frame + CAPTION;
        let seconds = (metric.length(moves) + 2 * PAUSE) as f64 * SECONDS_A_MOVE;
        // A character is about 0.6 of the font's size wide.
        let number_size = if size.area() > 1000 { 20 } else { 26 };
        let caption_size = (width * 5 / 3 / (caption.len() + 2)).min(14);
        let name = name(self);
        writeln!(
            out,
            r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img" class="{name}">
<title>{title}</title>
<style>
.{name} g {{ animation: {seconds:.2}s ease-in-out infinite }}
@media print, (prefers-reduced-motion: reduce) {{ .{name} g {{ animation: none !important }} }}"##
        )?;
        keyframes(out, self, &name)?;
        writeln!(
            out,
            r##"</style>
<rect width="{width}" height="{height}" rx="10" fill="#2b3440"/>
<svg font-family="sans-serif" font-size="{number_size}" text-anchor="middle">
<text x="{}" y="{}" font-size="{caption_size}" fill="#f4ead5">{caption}</text>"##,
            width / 2,
            frame + CAPTION / 2,
        )?;
        for cell in size.cells().filter(|&cell| cell != start.blank()) {
            let (tile, (column, row)) = (start.tile(cell), size.locate(cell));
            let (x, y, side) = (MARGIN + column * CELL + 2, MARGIN + row * CELL + 2, CELL - 4);
            if puzzle.is_wall(tile) {
                let (x, y) = (x - 2, y - 2);
                writeln!(
                    out,
                    r##"<rect x="{x}" y="{y}" width="{CELL}" height="{CELL}" fill="#6b7685"/>"##
                )?;
                continue;
            }
            let face = if puzzle.is_fixed(tile) { "#a9b1bc" } else { "#f4ead5" };
            let label = Shown::from(puzzle).tile(tile).to_string();
            let font_size = match puzzle.labels() {
                Some(_) => (ONE_LETTER_FONT / escape(&label).width().max(1)).clamp(1, number_size),
                None => number_size,
            };
            let own_size =
                (font_size != number_size).then(|| format!(r#" font-size="{font_size}""#));
            writeln!(
                out,
                r##"<g class="t{tile}"><rect x="{x}" y="{y}" width="{side}" height="{side}" rx="7" fill="{face}"/><text x="{}" y="{}" fill="#2b3440"{}>{}</text></g>"##,
                x + side / 2,
                y + side / 2 + font_size / 3,
                own_size.unwrap_or_default(),
                xml(&label),
            )?;
        }
        writeln!(out, "</svg>\n</svg>")
    }
}

/// The styles of all the pictures in a page apply to each other, so each animation has its own name.
fn name(&Animation { puzzle, moves, metric, .. }: &Animation) -> String {
    let mut checksum = crc32fast::Hasher::new();
    checksum.update(format!("{} {metric}", puzzle.start()).as_bytes());
    moves.iter().for_each(|&direction| checksum.update(&[direction as u8]));
    format!("npuzzle-{:08x}", checksum.finalize())
}

/// Each tile that moves has two frames for each of its slides, so the file grows with the moves.
fn keyframes(out: &mut Formatter, animation: &Animation, name: &str) -> fmt::Result {
    let Animation { puzzle, moves, metric, .. } = *animation;
    let (mut board, size) = (puzzle.start().clone(), puzzle.size());
    let mut journeys: Vec<Vec<(u32, Cell)>> = vec![Vec::new(); size.area()];
    for (together, time) in metric.split(moves).zip(0..) {
        for slide in together.iter().filter_map(|&direction| board.slide(direction)) {
            journeys[slide.tile.index()].push((time, slide.to));
        }
    }
    let length = metric.length(moves);
    let digits = length.to_string().len();
    let percent = |time: usize| 100.0 * time as f64 / (length + 2 * PAUSE) as f64;
    for origin in size.cells() {
        let tile = puzzle.start().tile(origin);
        let journey = journeys[tile.index()].iter().map(|&(time, to)| (time as usize + PAUSE, to));
        if journey.len() == 0 {
            continue;
        }
        write!(
            out,
            ".{name} .t{tile} {{ animation-name: {name}-{tile} }} @keyframes {name}-{tile} {{"
        )?;
        let arrivals = [(0, origin)].into_iter().chain(journey.clone().map(|(t, to)| (t + 1, to)));
        let departures = journey.map(|(time, _)| time).chain([length + 2 * PAUSE]);
        for ((arrival, cell), departure) in arrivals.zip(departures) {
            let (from, to) = (size.locate(origin), size.locate(cell));
            let shift = |from: usize, to: usize| (to as isize - from as isize) * CELL as isize;
            write!(
                out,
                " {:.digits$}%,{:.digits$}% {{ transform: translate({}px,{}px) }}",
                percent(arrival),
                percent(departure),
                shift(from.0, to.0),
                shift(from.1, to.1),
            )?;
        }
        writeln!(out, " }}")?;
    }
    Ok(())
}

fn xml(text: &str) -> String {
    escape(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
