//! Numbers the boards of a pattern, with no gaps.
//!
//! A board is [read](super::reading) as one long number, with a digit for each tile's colour. That
//! would be a poor index: most numbers have too many tiles of some colour, and so are no board's.
//!
//! So the digits are cut into three *words*, which are short enough for all to be listed. A word's
//! *mix* is how many tiles of each colour it has, and its *rank* is its place among the words of
//! that mix. For example, the words 011, 101 and 110 have one mix, and the ranks 0, 1 and 2.
//!
//! The first two words' mixes settle the third's. All the boards that share them get one block of
//! numbers, and within a block they are in the order of their three ranks. The whole numbering is
//! repeated for each line that the blank can be in.

use ahash::AHashMap;
use npuzzle_core::{Metric, Size};

use super::goal::GoalShape;
use super::reading::count_lines;
use crate::model::MAX_PATTERN_CELLS;

/// The bits that each word has in a reading. A pattern that needs more has too many boards anyway.
const WORD_BITS: usize = 21;
const MAX_TILES: usize = MAX_PATTERN_CELLS - 1;

/// By digit: a number of tiles. Digit 0 is for those that are not painted.
type Mix = [u8; MAX_TILES];
/// A word's digits.
type Word = [u8; MAX_TILES / 3];

/// How many entries a table has whose colours have these numbers of tiles.
pub(super) fn entries(size: Size, metric: Metric, colours: impl Iterator<Item = usize>) -> u64 {
    let (mut entries, mut places) = (count_lines(size, metric) as u128, size.area() as u128);
    for nth_of_its_colour in colours.flat_map(|tiles| 1..=tiles as u128) {
        places -= 1;
        entries = entries * places / nth_of_its_colour;
    }
    entries.try_into().unwrap_or(u64::MAX)
}

/// Every word that one third of a reading can be.
struct Words {
    length: usize,
    /// By a word, read as a number: its mix and its rank.
    ranks: Vec<(u16, u16)>,
    /// Each mix, with its words by rank.
    mixes: Vec<(Mix, Vec<Word>)>,
    mix_numbers: AHashMap<Mix, usize>,
}

impl Words {
    fn new(length: usize, tiles: &[u8]) -> Words {
        let readings = tiles.len().pow(length as u32);
        assert!(readings <= 1 << WORD_BITS, "a bug: the pattern has too many colours");
        let (ranks, mix_numbers) = (vec![(0, 0); readings], AHashMap::new());
        let mut words = Words { length, ranks, mixes: Vec::new(), mix_numbers };
        words.list(tiles, 0, 0, [0; _], [0; _]);
        words
    }

    /// Adds every word that starts with the first `done` digits of `word`.
    fn list(&mut self, tiles: &[u8], done: usize, reading: usize, mut word: Word, mix: Mix) {
        if done == self.length {
            let number = *self.mix_numbers.entry(mix).or_insert_with(|| {
                self.mixes.push((mix, Vec::new()));
                self.mixes.len() - 1
            });
            self.ranks[reading] = (number as u16, self.mixes[number].1.len() as u16);
            return self.mixes[number].1.push(word);
        }
        for digit in (0..tiles.len()).filter(|&digit| mix[digit] < tiles[digit]) {
            let mut more = mix;
            (word[done], more[digit]) = (digit as u8, mix[digit] + 1);
            self.list(tiles, done + 1, reading * tiles.len() + digit, word, more);
        }
    }
}

/// The boards whose words have the same three mixes.
#[derive(Clone, Copy, Default)]
struct Block {
    first: u32,
    /// How many words the second mix has, and the third.
    words: [u16; 2],
}

pub(super) struct Index {
    words: [Words; 3],
    /// By the first word's mix, and then the second's.
    blocks: Vec<Block>,
    /// The blocks that have any boards, in order: the first number, and the three mixes.
    starts: Vec<(u32, [u16; 3])>,
    boards_per_line: u32,
    /// By place in a reading: what a digit is worth there.
    pub place_values: Vec<u64>,
}

impl Index {
    pub fn new(goal: &GoalShape) -> Index {
        let (places, painted) = (goal.size.area() - 1, goal.class_sizes().sum::<usize>());
        let tiles = [places - painted].into_iter().chain(goal.class_sizes());
        let tiles: Vec<u8> = tiles.map(|count| count as u8).collect();
        let words = [0, 1, 2].map(|nth| Words::new((places + nth) / 3, &tiles));
        let place_values = words.iter().enumerate().flat_map(|(nth, words)| {
            let base = tiles.len() as u64;
            (0..words.length as u32).rev().map(move |power| base.pow(power) << (nth * WORD_BITS))
        });
        let (mut blocks, mut starts, mut first) = (Vec::new(), Vec::new(), 0);
        for (a, (first_mix, first_words)) in words[0].mixes.iter().enumerate() {
            for (b, (second_mix, second_words)) in words[1].mixes.iter().enumerate() {
                // If the two overspend a colour, this wraps round to a mix that no word has.
                let rest: Mix = std::array::from_fn(|digit| {
                    let all = tiles.get(digit).copied().unwrap_or(0);
                    all.wrapping_sub(first_mix[digit] + second_mix[digit])
                });
                let Some(&c) = words[2].mix_numbers.get(&rest) else {
                    blocks.push(Block::default());
                    continue;
                };
                let counts = [second_words.len(), words[2].mixes[c].1.len()];
                blocks.push(Block { first, words: counts.map(|count| count as u16) });
                starts.push((first, [a, b, c].map(|mix| mix as u16)));
                first += (first_words.len() * counts[0] * counts[1]) as u32;
            }
        }
        Index {
            place_values: place_values.collect(),
            words,
            blocks,
            starts,
            boards_per_line: first,
        }
    }

    /// About the memory that it takes.
    pub fn bytes(&self) -> usize {
        let of_words = |words: &Words| {
            let listed = words.mixes.iter().map(|mix| size_of_val(&mix.1[..]));
            size_of_val(&words.ranks[..]) + listed.sum::<usize>()
        };
        let of_blocks = size_of_val(&self.blocks[..]) + size_of_val(&self.starts[..]);
        of_blocks + self.words.iter().map(of_words).sum::<usize>()
    }

    /// The number of the board that has its blank in this line, and this reading by `place_values`.
    #[inline(always)]
    pub fn number(&self, (line, reading): (usize, u64)) -> u32 {
        let word = |nth: usize| {
            self.words[nth].ranks[(reading >> (nth * WORD_BITS) & ((1 << WORD_BITS) - 1)) as usize]
        };
        let ((first_mix, a), (second_mix, b), (_, c)) = (word(0), word(1), word(2));
        let block = self.block(first_mix, second_mix);
        let [seconds, thirds] = block.words.map(u32::from);
        let within = (u32::from(a) * seconds + u32::from(b)) * thirds + u32::from(c);
        line as u32 * self.boards_per_line + block.first + within
    }

    #[inline(always)]
    fn block(&self, first_mix: u16, second_mix: u16) -> Block {
        self.blocks[usize::from(first_mix) * self.words[1].mixes.len() + usize::from(second_mix)]
    }

    /// The inverse: the blank's line, and the digits by place, with zeros after them. `block` is a
    /// guess that is put right for the next call, so numbers are quickest in rising order.
    #[inline(always)]
    pub fn digits(&self, number: u32, block: &mut usize) -> (usize, [u8; MAX_TILES]) {
        let (line, number) = (number / self.boards_per_line, number % self.boards_per_line);
        let has_begun = |start: &(u32, _)| start.0 <= number;
        if !has_begun(&self.starts[*block]) || self.starts.get(*block + 1).is_some_and(has_begun) {
            *block = self.starts.partition_point(has_begun) - 1;
        }
        let (first, mixes) = self.starts[*block];
        let [seconds, thirds] = self.block(mixes[0], mixes[1]).words.map(u32::from);
        let (front, third) = ((number - first) / thirds, (number - first) % thirds);
        let (mut digits, mut done) = ([0; _], 0);
        for (nth, rank) in [front / seconds, front % seconds, third].into_iter().enumerate() {
            let words = &self.words[nth];
            let word = &words.mixes[usize::from(mixes[nth])].1[rank as usize];
            digits[done..][..word.len()].copy_from_slice(word);
            done += words.length;
        }
        (line as usize, digits)
    }
}
