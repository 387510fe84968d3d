//! The short cut for a batch of one-line boards. The general rules give the same boards.

use super::found::ReadOptions;
use crate::{Grid, Size};

/// One bit for each tile fits a `u64`, so this reads up to 7x7.
const MAX_PLAIN_CELLS: usize = 63;

/// What a byte is as a cell. The rest get a number that no board read here has.
const VALUE: [u8; 256] = {
    let mut values = [MAX_PLAIN_CELLS as u8; 256];
    let mut digit = 0;
    while digit < 10 {
        values[(b'0' + digit) as usize] = digit;
        digit += 1;
    }
    values[b'x' as usize] = 0;
    values
};

/// The board on the first line of a text. The line's `length` is likely to be what it was last time,
/// and a wrong guess is safe, since no plain board has a line break in it.
#[inline(always)]
pub fn line(text: &[u8], length: &mut usize, options: &ReadOptions) -> Option<Grid> {
    if text.get(*length) != Some(&b'\n') {
        *length = memchr::memchr(b'\n', &text[..text.len().min(4 * MAX_PLAIN_CELLS)])?;
    }
    board(text[..*length].strip_suffix(b"\r").unwrap_or(&text[..*length]), options)
}

/// A board of nine or more cells, if the text is just that, in numbers with `0` or `x`, and of the
/// size if one is given.
#[inline(always)]
pub fn board(text: &[u8], options: &ReadOptions) -> Option<Grid> {
    let has_size = |size: Size| options.size.is_none_or(|given| given == size);
    let numbers = match text {
        _ if options.blank.is_some() || options.wall.is_some() => return None,
        [b'[', inner @ .., b']'] | inner if inner.len() == 17 => eight_puzzle(inner, 2),
        inner if inner.len() == 9 => eight_puzzle(inner, 1),
        _ => None,
    };
    match numbers {
        Some(numbers) if Size::new(3, 3).is_ok_and(has_size) => Some(Grid::eight_puzzle(numbers)),
        _ => any_board(text).filter(|grid| has_size(grid.size())),
    }
}

/// Every cell is at a fixed place, so the loops unroll.
#[inline(always)]
fn eight_puzzle(text: &[u8], step: usize) -> Option<[u8; 9]> {
    let numbers: [u8; 9] = std::array::from_fn(|cell| VALUE[usize::from(text[step * cell])]);
    let seen = numbers.iter().fold(0u64, |seen, number| seen | 1 << number);
    let parted = step == 1
        || (matches!(text[1], b' ' | b',') && (1..8).all(|cell| text[2 * cell + 1] == text[1]));
    (parted && seen == (1 << 9) - 1).then_some(numbers)
}

/// Spaces and commas part the cells, and slashes or square brackets the rows.
#[inline(never)]
fn any_board(text: &[u8]) -> Option<Grid> {
    let (mut numbers, mut count, mut seen) = ([0; MAX_PLAIN_CELLS], 0, 0u64);
    let (mut width, mut row_start, mut depth) = (0, 0, 0);
    let mut rest = text;
    while let [byte, after @ ..] = rest {
        rest = after;
        if matches!(byte, b'[' | b']' | b'/') {
            depth += i32::from(*byte == b'[') - i32::from(*byte == b']');
            width = if width == 0 { count } else { width };
            // `[ ]` is an empty cell.
            let is_empty = *byte == b'[' && rest.trim_ascii_start().starts_with(b"]");
            if is_empty
                || !(0..=2).contains(&depth)
                || (count > row_start && count - row_start != width)
            {
                return None;
            }
            row_start = count;
        } else if !matches!(byte, b' ' | b',') {
            let mut number = VALUE[usize::from(*byte)];
            if let (1..=5, [digit @ b'0'..=b'9', after @ ..]) = (number, rest) {
                (number, rest) = (10 * number + (digit - b'0'), after);
            }
            if rest.first().is_some_and(u8::is_ascii_alphanumeric) {
                return None;
            }
            *numbers.get_mut(count)? = number;
            (count, seen) = (count + 1, seen | 1 << number);
        }
    }
    let is_open = depth != 0 || (text.contains(&b'/') && count == row_start);
    if is_open || count < 9 || seen != (1 << count) - 1 {
        return None;
    }
    let size = match count - row_start {
        _ if width == 0 || width == count => {
            Size::new(count.isqrt(), count.isqrt()).ok().filter(|size| size.area() == count)?
        }
        last if last == 0 || last == width => Size::new(width, count / width).ok()?,
        _ => return None,
    };
    Some(Grid::from_permutation(size, numbers[..count].iter().map(|&number| number.into())))
}
