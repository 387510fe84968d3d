//! What it costs to slide each tile, as a user writes it.

use std::str::FromStr;

/// What a move costs. It parses from `tile`, or from a list such as `1=30,3=30`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Costs {
    /// The number on the tile that slides.
    Tile,
    /// As listed for the tile's label, and otherwise 1.
    Listed(Vec<(String, u32)>),
}

/// Why some text is not [`Costs`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("write tile, or a list like 1=30,3=30 with whole numbers from 1 to {}", Costs::MAX)]
#[non_exhaustive]
pub struct CostsError;

impl Costs {
    /// The most that one move may cost.
    pub const MAX: u32 = 1_000_000;

    /// One cost, if the text is a whole number in range.
    pub fn amount(text: &str) -> Result<u32, CostsError> {
        text.trim().parse().ok().filter(|cost| (1..=Costs::MAX).contains(cost)).ok_or(CostsError)
    }
}

impl FromStr for Costs {
    type Err = CostsError;

    fn from_str(text: &str) -> Result<Costs, CostsError> {
        if text.trim().eq_ignore_ascii_case("tile") {
            return Ok(Costs::Tile);
        }
        let item = |item: &str| {
            let (label, cost) = item.rsplit_once(['=', ':']).ok_or(CostsError)?;
            Ok((label.trim().to_owned(), Costs::amount(cost)?))
        };
        let items = text.trim().trim_end_matches([',', ';']).split([',', ';']);
        items.map(item).collect::<Result<_, _>>().map(Costs::Listed)
    }
}
