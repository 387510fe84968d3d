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

/// The words of a name, in lower case. `goalState2` has two.
fn words(name: &str) -> Vec<String> {
    let letters: Vec<char> = name.chars().collect();
    let runs = letters.chunk_by(|a, b| {
        a.is_alphabetic() && b.is_alphabetic() && !(a.is_lowercase() && b.is_uppercase())
    });
    let words = runs.filter(|run| run[0].is_alphabetic());
    words.map(|run| String::from_iter(run).to_lowercase()).collect()
}

/// The role of a column or a key. `start to goal` names both ends, and so has none.
pub fn of_field(name: &str) -> Option<(Role, Fit)> {
    let words = words(name);
    let has = |list: &[&str]| words.iter().any(|word| list.contains(&word.as_str()));
    let role = match name.trim().to_lowercase().as_str() {
        "id" => return Some((Role::Id, Fit::Exact)),
        "board" => return Some((Role::Board, Fit::Exact)),
        "goal" => return Some((Role::Goal, Fit::Exact)),
        "moves" => return Some((Role::Moves, Fit::Exact)),
        _ if has(&["id", "ids", "idx"]) => Role::Id,
        _ if has(&GOAL) && has(&START) => return None,
        _ if has(&GOAL) => Role::Goal,
        _ if has(&START) => Role::Start,
        _ if has(&BOARD) => Role::Board,
        _ => return None,
    };
    let lists = [&START[..], &GOAL, &BOARD, &FILLERS].concat();
    // The `a` of `state_a` is no filler.
    let is_listed = words.iter().all(|word| lists.contains(&word.as_str()))
        && words.last().is_some_and(|last| last != "a");
    Some((role, if is_listed { Fit::Listed } else { Fit::Partial }))
}

/// The role of a label or a title. A sentence may have `end` or `start` in it by chance, so among
/// other words only "goal" and "target" count.
pub fn of_title(name: &str) -> Option<(Role, Fit)> {
    of_field(name)
        .filter(|&(role, fit)| fit > Fit::Partial || role == Role::Goal && says_goal(name))
}

/// Whether it has the word "goal" or "target".
pub fn says_goal(name: &str) -> bool {
    words(name).iter().any(|word| word == "goal" || word == "target")
}

/// Whether it can only be the name of a goal, as `Final state` can. `END`, or a sentence, may not be.
pub fn is_plainly_goal(name: &str) -> bool {
    let names_board = words(name).iter().any(|word| BOARD.contains(&word.as_str()));
    matches!(of_field(name), Some((Role::Goal, Fit::Listed | Fit::Exact)))
        && (says_goal(name) || names_board)
}
