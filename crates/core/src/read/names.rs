//! What a name says of the thing that it names. Columns, keys, labels and titles all use this list.

const START: [&str; 7] = ["start", "starting", "initial", "init", "begin", "scramble", "scrambled"];
const GOAL: [&str; 5] = ["goal", "target", "final", "end", "solved"];
const BOARD: [&str; 7] = ["board", "state", "puzzle", "tiles", "position", "configuration", "grid"];
const FILLERS: [&str; 6] = ["the", "our", "a", "is", "of", "input"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    Id,
    Board,
    /// A board whose goal is likely to follow it.
    Start,
    Goal,
    Moves,
}

/// How well a name fits its role. Where several fields have one role, the best fit wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    /// It has a listed word among others, as `my_board` has.
    Partial,
    /// It is made only of listed words, as `solved_state` is.
    Listed,
    /// It is just `id`, `board`, `goal` or `moves`.
    Exact,
}

/// The words of a name. `goalState2` has two.
fn words(name: &str) -> impl Iterator<Item = &str> {
    name.split(|c: char| !c.is_alphabetic()).flat_map(|mut run| {
        std::iter::from_fn(move || {
            let is_hump =
                |pair: &[u8]| pair[0].is_ascii_lowercase() && pair[1].is_ascii_uppercase();
            let end = run.as_bytes().windows(2).position(is_hump).map_or(run.len(), |at| at + 1);
            let word;
            (word, run) = run.split_at(end);
            (!word.is_empty()).then_some(word)
        })
    })
}

fn is_in(list: &[&str], word: &str) -> bool {
    list.iter().any(|listed| listed.eq_ignore_ascii_case(word))
}

fn has(name: &str, list: &[&str]) -> bool {
    words(name).any(|word| is_in(list, word))
}

/// The role of a column or a key. `start to goal` names both ends, and so has none.
pub fn of_field(name: &str) -> Option<(Role, Fit)> {
    let role = match (has(name, &GOAL), has(name, &START)) {
        _ if is_in(&["moves"], name.trim()) => Role::Moves,
        _ if has(name, &["id", "ids", "idx"]) => Role::Id,
        (true, true) => return None,
        (true, false) => Role::Goal,
        (false, true) => Role::Start,
        _ => has(name, &BOARD).then_some(Role::Board)?,
    };
    let is_listed = |word| [&START[..], &GOAL, &BOARD, &FILLERS].iter().any(|it| is_in(it, word));
    // The `a` of `state_a` is no filler.
    let fit = match words(name).all(is_listed)
        && !words(name).last().is_some_and(|it| is_in(&["a"], it))
    {
        _ if is_in(&["id", "board", "goal", "moves"], name.trim()) => Fit::Exact,
        true => Fit::Listed,
        false => Fit::Partial,
    };
    Some((role, fit))
}

/// The role of a label or a title. A sentence may have `end` or `start` in it by chance, so among
/// other words only "goal" and "target" count.
pub fn of_title(name: &str) -> Option<(Role, Fit)> {
    of_field(name)
        .filter(|&(role, fit)| fit > Fit::Partial || role == Role::Goal && says_goal(name))
}

/// Whether it has the word "goal" or "target".
pub fn says_goal(name: &str) -> bool {
    has(name, &["goal", "target"])
}

/// Whether it can only be the name of a goal, as `Final state` can. `END`, or a sentence, may not be.
pub fn is_plainly_goal(name: &str) -> bool {
    matches!(of_field(name), Some((Role::Goal, Fit::Listed | Fit::Exact)))
        && (says_goal(name) || has(name, &BOARD))
}
