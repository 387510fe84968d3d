//! What the learned score looks at. The score is a sum of weights, one for each *term* that a board
//! shows:
//!
//! - each tile: how far it is from home, how near that home is to the edges, and how far from the
//!   blank's home;
//! - the blank: how far it is from its home, and from the edges;
//! - each two adjacent tiles: the ways that they want to go, up to three steps;
//! - each 2x2 window: just the directions in which its tiles want to go.
//!
//! No term depends on the board's size or goal, and terms that mirror each other share a weight.

use std::sync::LazyLock;

/// A step or a place: column, row.
pub(super) type Vector = (isize, isize);

/// What a cell holds, as its neighbours see it: a tile's way home, up to three steps along each
/// axis; or one of the two after those.
pub(super) type Code = u8;
pub(super) const BLANK: Code = 49;
pub(super) const WALL: Code = 50;
const CODES: usize = 51;
/// The same with only the signs: nine for a tile, then the blank and the wall.
pub(super) const SIGNS: usize = 11;

pub(super) fn code((right, down): Vector) -> Code {
    ((right.clamp(-3, 3) + 3) * 7 + down.clamp(-3, 3) + 3) as Code
}

const fn way(code: Code) -> Option<Vector> {
    if code < BLANK { Some((code as isize / 7 - 3, code as isize % 7 - 3)) } else { None }
}

pub(super) const fn sign(code: Code) -> u8 {
    flipped_sign(code, (1, 1))
}

/// The sign after each axis is multiplied by 1 or -1.
pub(super) const fn flipped_sign(code: Code, (x, y): Vector) -> u8 {
    match way(code) {
        Some((right, down)) => ((x * right.signum() + 1) * 3 + y * down.signum() + 1) as u8,
        None if code == BLANK => 9,
        None => 10,
    }
}

fn mapped(code: Code, map: fn(Vector) -> Vector) -> Code {
    way(code).map_or(code, |way| self::code(map(way)))
}

const MIRROR: fn(Vector) -> Vector = |(right, down)| (-right, down);
const FLIP: fn(Vector) -> Vector = |(right, down)| (right, -down);
const TRANSPOSE: fn(Vector) -> Vector = |(right, down)| (down, right);

/// A window's number, from its signs in reading order.
pub(super) const fn window([a, b, c, d]: [usize; 4]) -> usize {
    (a * SIGNS + b) * SIGNS * SIGNS + (c * SIGNS + d)
}

// Where each family of terms starts among the weights.
pub(super) const OF_STEPS: usize = 0;
/// Later steps share the last one's weight.
pub(super) const STEPS: usize = 24;
const BY_EDGES: usize = OF_STEPS + STEPS;
const BY_REMOTENESS: usize = BY_EDGES + 27 * 27;
const OF_BLANK: usize = BY_REMOTENESS + 8 * 6 * 3;
const OF_BLANK_DEPTH: usize = OF_BLANK + 8;
const OF_PAIRS: usize = OF_BLANK_DEPTH + 12;
const OF_WINDOWS: usize = OF_PAIRS + 700;
/// The number of weights in one set.
pub const TERMS: usize = OF_WINDOWS + 2000;

/// The term of one of the steps that a tile is from home along one axis, counted from 0. There is
/// a term for each step, and not one for the distance, so that a distance too rare to be learned
/// still costs more than the one before it.
pub(super) fn of_step(step: usize) -> usize {
    OF_STEPS + step.min(STEPS - 1)
}

/// How a tile's place lies to its home along one axis. A whole row or column of places shares this.
#[derive(Clone, Copy)]
pub(super) struct Offset {
    pub steps: usize,
    /// How near the home is to an edge, and how far inward of it the place is, as one number.
    by_edges: usize,
    /// How many steps farther the place is than the home from the blank's home.
    outward: isize,
}

pub(super) fn offset(side: isize, blank_home: isize, home: isize, place: isize) -> Offset {
    let inward = match (2 * home + 1 - side).signum() {
        0 => (place - home).abs(),
        half => (home - place) * half,
    };
    Offset {
        steps: home.abs_diff(place),
        by_edges: (home.min(side - 1 - home).min(2) * 9 + inward.clamp(-4, 4) + 4) as usize,
        outward: (place - blank_home).abs() - (home - blank_home).abs(),
    }
}

/// How far a point is from the blank's home, in eighths of the farthest that any is.
pub(super) fn remoteness(size: Vector, blank_home: Vector, point: Vector) -> usize {
    let farthest = |side: isize, at: isize| at.max(side - 1 - at) as usize;
    let farthest = farthest(size.0, blank_home.0) + farthest(size.1, blank_home.1);
    (point.0.abs_diff(blank_home.0) + point.1.abs_diff(blank_home.1)) * 8 / (farthest + 1)
}

/// A tile's terms besides its steps, from its home's [`remoteness`] and its two offsets.
#[inline(always)]
pub(super) fn of_tile(remoteness: usize, x: Offset, y: Offset) -> [usize; 2] {
    let outward = ((x.outward + y.outward).signum() + 1) as usize;
    [
        BY_EDGES + x.by_edges.max(y.by_edges) * 27 + x.by_edges.min(y.by_edges),
        BY_REMOTENESS + (remoteness * 6 + (x.steps + y.steps).min(5)) * 3 + outward,
    ]
}

/// The terms, besides steps, of the tile or the blank whose home is `home` when it is on `place`.
pub(super) fn of_place(
    size: Vector,
    blank_home: Vector,
    home: Vector,
    place: Vector,
    mut visit: impl FnMut(usize),
) {
    if home == blank_home {
        let depth = |side: isize, at: isize| 0..at.min(side - 1 - at).min(12) as usize;
        let steps_in = depth(size.0, place.0).chain(depth(size.1, place.1));
        steps_in.for_each(|step| visit(OF_BLANK_DEPTH + step));
        return visit(OF_BLANK + remoteness(size, blank_home, place));
    }
    let x = offset(size.0, blank_home.0, home.0, place.0);
    let y = offset(size.1, blank_home.1, home.1, place.1);
    of_tile(remoteness(size, blank_home, home), x, y).into_iter().for_each(visit);
}

/// The term of two cells, the second right of the first or below it. The blank makes no pair.
pub(super) fn of_pair(first: Code, second: Code, below: bool) -> Option<usize> {
    static SHARED: LazyLock<Vec<u16>> = LazyLock::new(|| {
        share(CODES * CODES, |number| {
            let pair = [(number / CODES) as Code, (number % CODES) as Code];
            let mirrored = [mapped(pair[1], MIRROR), mapped(pair[0], MIRROR)];
            let images = [pair, mirrored].into_iter().flat_map(|p| [p, p.map(|c| mapped(c, FLIP))]);
            images.map(|[a, b]| usize::from(a) * CODES + usize::from(b)).min().unwrap_or(number)
        })
    });
    let [a, b] = [first, second].map(|code| if below { mapped(code, TRANSPOSE) } else { code });
    let shared = SHARED[usize::from(a) * CODES + usize::from(b)];
    (first != BLANK && second != BLANK).then_some(OF_PAIRS + usize::from(shared))
}

/// The term of a [`window`].
pub(super) fn of_window(number: usize) -> usize {
    static SHARED: LazyLock<Vec<u16>> = LazyLock::new(|| {
        let turned = |map| -> [u8; SIGNS] {
            let example = |wanted| (0..=WALL).find(|&code| usize::from(sign(code)) == wanted);
            std::array::from_fn(|wanted| sign(mapped(example(wanted).unwrap_or(WALL), map)))
        };
        let (mirrored, transposed) = (turned(MIRROR), turned(TRANSPOSE));
        share(SIGNS.pow(4), |number| {
            let mut signs = [3, 2, 1, 0].map(|digit| (number / SIGNS.pow(digit) % SIGNS) as u8);
            // Mirroring and transposing in turn passes through all eight symmetries.
            let images = (0..8).map(|count| {
                let [a, b, c, d] = signs.map(usize::from);
                signs = match count % 2 {
                    0 => [b, a, d, c].map(|sign| mirrored[sign]),
                    _ => [a, c, b, d].map(|sign| transposed[sign]),
                };
                window(signs.map(usize::from))
            });
            images.min().unwrap_or(number)
        })
    });
    OF_WINDOWS + usize::from(SHARED[number])
}

/// The terms of enough cases that a change to any family of terms shows in them.
pub(super) fn of_samples(mut visit: impl FnMut(usize)) {
    (0..100).map(of_step).for_each(&mut visit);
    let points = || (0..29).step_by(2).flat_map(|x| [0, 1, 3, 5].map(|y| (x, y)));
    for (home, place) in points().flat_map(|home| points().map(move |place| (home, place))) {
        of_place((29, 6), (28, 5), home, place, &mut visit);
    }
    for (first, second) in (0..=WALL).flat_map(|first| (0..=WALL).map(move |s| (first, s))) {
        [false, true]
            .into_iter()
            .filter_map(|below| of_pair(first, second, below))
            .for_each(&mut visit);
    }
    (0..SIGNS.pow(4)).map(of_window).for_each(visit);
}

/// Numbers things from 0 so that each shares its number with its `least_image`.
fn share(count: usize, least_image: impl Fn(usize) -> usize) -> Vec<u16> {
    let (mut numbers, mut fresh) = (Vec::with_capacity(count), 0..);
    for thing in 0..count {
        let shared = numbers.get(least_image(thing)).copied();
        numbers.extend(shared.or_else(|| fresh.next()));
    }
    numbers
}
