//! Line plots as SVG, with time on a logarithmic axis.

use std::path::Path;

use anyhow::Result;
use plotters::prelude::*;

/// Okabe and Ito's colours, which stay apart for colour-blind readers.
const COLOURS: [RGBColor; 8] = [
    RGBColor(230, 159, 0),
    RGBColor(86, 180, 233),
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
    RGBColor(0, 114, 178),
    RGBColor(213, 94, 0),
    RGBColor(153, 153, 153),
    RGBColor(0, 0, 0),
];

pub struct Plot {
    titles: [&'static str; 3],
    pub time_is_across: bool,
    pub lines: Vec<(String, Vec<(f64, f64)>)>,
}

impl Plot {
    pub fn new(title: &'static str, across: &'static str, up: &'static str) -> Plot {
        Plot { titles: [title, across, up], time_is_across: false, lines: Vec::new() }
    }

    pub fn draw(&self, path: &Path) -> Result<()> {
        let is_time = [self.time_is_across, !self.time_is_across];
        let scale = |axis: usize, value: f64| if is_time[axis] { value.log10() } else { value };
        let place = |&(x, y): &(f64, f64)| (scale(0, x), scale(1, y));
        let range = |axis: usize| {
            let points = self.lines.iter().flat_map(|line| &line.1).map(place);
            let values = points.map(|point| <[f64; 2]>::from(point)[axis]);
            let (least, most) =
                (values.clone().fold(f64::MAX, f64::min), values.fold(f64::MIN, f64::max));
            // The legend goes on the right, beyond the last points.
            let spare =
                (most - least) * [if self.time_is_across { 0.45 } else { 0.72 }, 0.05][axis];
            if is_time[axis] { least.floor()..(most + spare).ceil() } else { 0.0..most + spare }
        };
        let label = |axis: usize, value: f64| match is_time[axis] {
            true if (value - value.round()).abs() > 1e-6 => String::new(),
            true => format!("{:.*}", -value.round().min(0.0) as usize, 10f64.powf(value.round())),
            false => format!("{value:.0}"),
        };

        let canvas = SVGBackend::new(path, (760, 420)).into_drawing_area();
        canvas.fill(&WHITE)?;
        let mut chart = ChartBuilder::on(&canvas)
            .caption(self.titles[0], ("sans-serif", 22))
            .margin(12)
            .x_label_area_size(44)
            .y_label_area_size(70)
            .build_cartesian_2d(range(0), range(1))?;
        chart
            .configure_mesh()
            .max_light_lines(0)
            .label_style(("sans-serif", 16))
            .x_desc(self.titles[1])
            .y_desc(self.titles[2])
            .x_label_formatter(&|&value| label(0, value))
            .y_label_formatter(&|&value| label(1, value))
            .draw()?;
        for ((name, points), colour) in self.lines.iter().zip(COLOURS) {
            let style = colour.filled().stroke_width(2);
            chart
                .draw_series(LineSeries::new(points.iter().map(place), style).point_size(3))?
                .label(name)
                .legend(move |(x, y)| PathElement::new([(x, y), (x + 18, y)], style));
        }
        chart
            .configure_series_labels()
            .position(SeriesLabelPosition::MiddleRight)
            .label_font(("sans-serif", 16))
            .background_style(WHITE)
            .draw()?;
        Ok(canvas.present()?)
    }
}
