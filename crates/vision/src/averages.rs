//! Means and medians. Those of nothing are 0.

use crate::area::Colour;

pub fn median(values: impl IntoIterator<Item = f32>) -> f32 {
    let mut values = Vec::from_iter(values);
    let middle = values.len() / 2;
    if values.is_empty() { 0.0 } else { *values.select_nth_unstable_by(middle, f32::total_cmp).1 }
}

pub fn median_colour(colours: &[Colour]) -> Colour {
    [0, 1, 2].map(|channel| median(colours.iter().map(|colour| colour[channel])))
}

pub fn mean(values: impl IntoIterator<Item = f32>) -> f32 {
    let (sum, count) = values.into_iter().fold((0.0, 0), |(sum, count), it| (sum + it, count + 1));
    sum / count.max(1) as f32
}

pub fn mean_colour(colours: &[Colour]) -> Colour {
    [0, 1, 2].map(|channel| mean(colours.iter().map(|colour| colour[channel])))
}
