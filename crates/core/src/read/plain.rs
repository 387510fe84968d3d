//! The short cut for a batch of one-line boards. The general rules give the same boards.

use super::block;
use crate::{Grid, Size};

/// One bit for each tile fits a `u64`, so this reads up to 7x7.
const MAX_CELLS: usize = 63;
const NO_CELL: u8 = 63;

/// What a byte is as a whole word, or as the last of two digits.
const VALUE: [u8; 256] = {
    let mut values = [NO_CELL; 256];
    let mut digit = 0;
    while digit < 10 {
        values[(b'0' + digit) as usize] = digit;
        digit += 1;
    }
    values[b'x' as usize] = 0;
    values
};

/// A square board of nine or more cells, if the line is just that: numbers with single spaces
/// between them, and `0` or `x`.
#[inline]
pub(super) fn board(line: &[u8]) -> Option<Grid> {
    let line = line.trim_ascii();
    if let Ok(line) = line.try_into() {
        return eight_puzzle(line);
    }
    let (mut numbers, mut count, mut seen, mut at) = ([0; MAX_CELLS], 0, 0u64, 0);
    let byte = |at: usize| line.get(at).copied().unwrap_or(b' ');
    while at < line.len() {
        let (first, second) = (byte(at), byte(at + 1));
        let mut number = VALUE[usize::from(first)];
        if second != b' ' {
            if !matches!((first, second, byte(at + 2)), (b'1'..=b'4', b'0'..=b'9', b' ')) {
                return None;
            }
            number = 10 * number + (second - b'0');
            at += 1;
        }
        *numbers.get_mut(count)? = number;
        (count, seen, at) = (count + 1, seen | 1 << number, at + 2);
    }
    let size = block::square(count).filter(|_| count >= 9 && seen == (1 << count) - 1)?;
    Some(Grid::from_permutation(size, numbers[..count].iter().map(|&number| number.into())))
}

/// Every cell is at a fixed place, so the loops unroll.
#[inline]
fn eight_puzzle(line: &[u8; 17]) -> Option<Grid> {
    let numbers: [u8; 9] = std::array::from_fn(|cell| VALUE[usize::from(line[2 * cell])]);
    let seen = numbers.iter().fold(0u64, |seen, number| seen | 1 << number);
    let spaced = (0..8).all(|cell| line[2 * cell + 1] == b' ');
    let size = Size::new(3, 3).ok().filter(|_| spaced && seen == (1 << 9) - 1)?;
    Some(Grid::from_permutation(size, numbers.iter().map(|&number| number.into())))
}
