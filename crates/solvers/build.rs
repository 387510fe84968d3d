//! Makes the move-pruning automaton at compile time, so that no run pays for it.
//!
//! A word of moves is redundant if a shorter word, or an alphabetically earlier one of its length,
//! has the same effect and keeps the blank inside the first word's bounding box, so that it is
//! legal wherever the first is (Taylor and Korf, 1993). The alphabetically first shortest solution
//! of a board holds no redundant word.

use std::collections::{HashMap, HashSet, VecDeque};
use std::path::PathBuf;

/// Words of 14 moves would need more states than the 16 bits that a node has for one.
const LONGEST_WORD: usize = 12;
/// The blank's steps for `d`, `l`, `r` and `u`.
const STEPS: [(i8, i8); 4] = [(0, 1), (-1, 0), (1, 0), (0, -1)];

type Point = (i8, i8);
/// Each cell that ends up with another cell's content, with that other cell.
type Effect = Vec<(Point, Point)>;
/// How far the blank strays in each direction.
type Reach = [i8; 4];

fn play(word: &[u8]) -> (Effect, Reach) {
    let (mut holds, mut reach): (Effect, Reach) = (vec![((0, 0), (0, 0))], [0; 4]);
    let mut blank = 0;
    for &letter in word {
        let ((x, y), (right, down)) = (holds[blank].0, STEPS[usize::from(letter)]);
        let to = (x + right, y + down);
        reach[usize::from(letter)] = reach[usize::from(letter)].max(to.0 * right + to.1 * down);
        let next = holds.iter().position(|&(cell, _)| cell == to).unwrap_or_else(|| {
            holds.push((to, to));
            holds.len() - 1
        });
        holds[blank].1 = std::mem::take(&mut holds[next].1);
        blank = next;
    }
    holds.retain(|(cell, content)| cell != content);
    holds.sort_unstable();
    (holds, reach)
}

/// The redundant words that hold no shorter redundant word, shortest and earliest first.
fn redundant_words() -> Vec<Vec<u8>> {
    let mut first_ways: HashMap<Effect, Vec<Reach>> = HashMap::from([(vec![], vec![[0; 4]])]);
    let (mut redundant, mut layer) = (Vec::new(), vec![Vec::new()]);
    for _ in 0..LONGEST_WORD {
        let kept: HashSet<&[u8]> = layer.iter().map(Vec::as_slice).collect();
        let longer = layer.iter().flat_map(|word| (0..4).map(move |m| [word, &[m][..]].concat()));
        let mut next = Vec::new();
        for word in longer.filter(|word| kept.contains(&word[1..])) {
            let (effect, reach) = play(&word);
            let ways = first_ways.entry(effect).or_default();
            if ways.iter().any(|way| way.iter().zip(reach).all(|(&a, b)| a <= b)) {
                redundant.push(word);
            } else {
                ways.push(reach);
                next.push(word);
            }
        }
        layer = next;
    }
    redundant
}

/// Aho and Corasick's automaton for the words. State 0 is the start, and nothing leads back to it,
/// so a 0 in the table marks a move that completes a word.
fn automaton(words: &[Vec<u8>]) -> Vec<[u16; 4]> {
    let mut trie: Vec<[Option<u16>; 4]> = vec![[None; 4]];
    for (last, stem) in words.iter().filter_map(|word| word.split_last()) {
        let mut state = 0;
        for &letter in stem {
            let fresh = u16::try_from(trie.len()).expect("the states fit 16 bits");
            state = usize::from(*trie[state][usize::from(letter)].get_or_insert(fresh));
            if state == trie.len() {
                trie.push([None; 4]);
            }
        }
        trie[state][usize::from(*last)] = Some(0);
    }
    let mut table = vec![[0; 4]; trie.len()];
    // Each state with the state of its longest proper suffix.
    let mut queue = VecDeque::from([(0, 0)]);
    while let Some((state, suffix)) = queue.pop_front() {
        for letter in 0..4 {
            let fallback = table[suffix][letter];
            table[state][letter] = trie[state][letter].unwrap_or(fallback);
            if let Some(child @ 1..) = trie[state][letter] {
                queue.push_back((usize::from(child), usize::from(fallback)));
            }
        }
    }
    table
}

fn main() -> std::io::Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    let folder = PathBuf::from(std::env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR"));
    let table = automaton(&redundant_words());
    let allowed =
        |state: u16| (0..4).map(|m| u32::from(table[usize::from(state)][m] != 0) << m).sum::<u32>();
    let entries = table.iter().flatten().map(|&next| 16 * u32::from(next) + allowed(next));
    let bytes: Vec<u8> = entries.flat_map(u32::to_le_bytes).collect();
    std::fs::write(folder.join("automaton.bin"), bytes)
}
