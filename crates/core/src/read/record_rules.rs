//! A puzzle's walls, fixed tiles and costs as the field `rules` of a record, so that our own JSON
//! reads back as the same puzzle. A plain `cost` field would not do: many programs write one.

use serde_json::{Map, Value};

use super::found::ReadOptions;
use crate::{Costs, Puzzle};

impl Puzzle {
    /// A variant's `{"cost": {"1": 30}, "fixed": ["3"], "wall": "#"}`, less what it does not have.
    #[inline]
    pub fn rules_as_json(&self) -> Option<Value> {
        let ReadOptions { wall, fixed, cost, .. } =
            self.is_variant().then(|| ReadOptions::of(self))?;
        let mut rules = Map::new();
        rules.extend(wall.map(|wall| ("wall".into(), wall.into())));
        rules.extend((!fixed.is_empty()).then(|| ("fixed".into(), fixed.into())));
        if let Some(Costs::Listed(costs)) = cost {
            rules.insert("cost".into(), Value::from_iter(costs));
        }
        Some(rules.into())
    }
}

/// The options for a record whose field has this text, unless it is some other program's. Each that
/// the user gave overrides the record's own.
pub fn options(text: &str, given: &ReadOptions) -> Option<ReadOptions> {
    let (rules, mut options) = (serde_json::from_str::<Map<_, _>>(text).ok()?, given.clone());
    let label = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    for (name, value) in &rules {
        match (name.as_str(), value) {
            ("wall", _) => _ = options.wall.get_or_insert(label(value)),
            ("fixed", Value::Array(_)) if !given.fixed.is_empty() => {}
            ("fixed", Value::Array(tiles)) => options.fixed = tiles.iter().map(label).collect(),
            ("cost", Value::Object(costs)) => {
                // A puzzle refuses a cost of 0, and names its tile.
                let amount = |cost| Costs::amount(&label(cost)).unwrap_or(0);
                let listed = costs.iter().map(|(tile, cost)| (tile.clone(), amount(cost)));
                options.cost.get_or_insert(Costs::Listed(listed.collect()));
            }
            ("cost", Value::String(text)) => _ = options.cost.get_or_insert(text.parse().ok()?),
            _ => return None,
        }
    }
    options.wall.take_if(|symbol| symbol.is_empty());
    Some(options)
}
