//! The two small neural networks that read digits. `cargo xtask digits` trains them.
//!
//! Each is a stack of convolutions with ReLU between them. A dense layer is a convolution whose
//! kernel covers its whole input. Values are laid out row by row, with a pixel's channels together.

use std::sync::LazyLock;

/// A network's input as width, height and channels, and what each of its layers does.
pub struct Design(pub [usize; 3], pub &'static [Step]);

/// One layer, with the number of its output channels last.
pub enum Step {
    /// The kernel's side and the stride. The input is padded with zeros.
    Convolution(usize, usize, usize),
    /// Every output sees every input.
    Dense(usize),
}

/// The first outputs are for the units digit, or for "no number". The others are for the tens.
pub const OUTPUTS: usize = UNITS + 10;
/// How many of the outputs are for the units.
pub const UNITS: usize = 11;

/// Reads a blob's shape. It is quick, since every blob of an image goes through it.
pub const SHAPE: Design =
    Design([1, 1, 16 * 16 + 1], &[Step::Dense(128), Step::Dense(64), Step::Dense(OUTPUTS)]);

/// Reads the pixels around a number. It copes with outlines, shadows, relief and pictures behind.
pub const WINDOW: Design = Design(
    [32, 24, 2],
    &[
        Step::Convolution(5, 2, 24),
        Step::Convolution(3, 1, 32),
        Step::Convolution(3, 2, 48),
        Step::Convolution(3, 1, 48),
        Step::Convolution(3, 2, 48),
        Step::Dense(64),
        Step::Dense(OUTPUTS),
    ],
);

pub static SHAPES: LazyLock<Network> =
    LazyLock::new(|| Network::load(&SHAPE, include_bytes!("shape.bin")));
pub static WINDOWS: LazyLock<Network> =
    LazyLock::new(|| Network::load(&WINDOW, include_bytes!("window.bin")));

/// The chance of each number from 0 to 99. What their sum lacks of 1 is the chance of no number.
pub type Chances = [f32; 100];

/// A layer with its weights.
pub struct Layer {
    /// The input's channels.
    pub channels: usize,
    /// For each output pixel, the input pixel under each place of the kernel, if there is one.
    pub taps: Vec<Vec<Option<usize>>>,
    /// A row for each place of the kernel and each input channel, and a column for each output.
    pub weights: Vec<f32>,
    /// One for each output channel.
    pub biases: Vec<f32>,
}

/// Layers, each of which feeds the next.
pub struct Network(pub Vec<Layer>);

impl Network {
    /// A network whose weights are all zero.
    pub fn blank(&Design([mut width, mut height, mut channels], steps): &Design) -> Network {
        let layer = |step: &Step| {
            let (taps, outputs) = match *step {
                Step::Convolution(side, stride, outputs) => {
                    let taps = convolution_taps([width, height], side, stride);
                    (width, height) = (width / stride, height / stride);
                    (taps, outputs)
                }
                Step::Dense(outputs) => {
                    let taps = vec![(0..width * height).map(Some).collect()];
                    (width, height) = (1, 1);
                    (taps, outputs)
                }
            };
            let weights = vec![0.0; taps[0].len() * channels * outputs];
            let channels = std::mem::replace(&mut channels, outputs);
            Layer { channels, taps, weights, biases: vec![0.0; outputs] }
        };
        Network(steps.iter().map(layer).collect())
    }

    /// Each output channel is stored as its bias and a scale, in little-endian `f32`, and then its
    /// weights as `i8` multiples of that scale.
    pub fn load(design: &Design, mut bytes: &[u8]) -> Network {
        let mut network = Network::blank(design);
        for Layer { weights, biases, .. } in &mut network.0 {
            let outputs = biases.len();
            for output in 0..outputs {
                let record = bytes.split_off(..8 + weights.len() / outputs);
                let (floats, steps) = record.expect("the weights fit the design").split_at(8);
                let [bias, scale] = [0, 1].map(|at| f32::from_le_bytes(floats.as_chunks().0[at]));
                biases[output] = bias;
                for (weight, &step) in weights[output..].iter_mut().step_by(outputs).zip(steps) {
                    *weight = scale * f32::from(step as i8);
                }
            }
        }
        network
    }

    /// What number the input shows.
    pub fn read(&self, input: &[f32]) -> Chances {
        let mut values = self.0[0].apply(input);
        for layer in &self.0[1..] {
            values.iter_mut().for_each(|value| *value = value.max(0.0));
            values = layer.apply(&values);
        }
        let (units, tens) = values.split_at_mut(UNITS);
        softmax(units);
        softmax(tens);
        std::array::from_fn(|number| tens[number / 10] * units[number % 10])
    }
}

impl Layer {
    fn apply(&self, input: &[f32]) -> Vec<f32> {
        let outputs = self.biases.len();
        let mut result = self.biases.repeat(self.taps.len());
        for (sums, taps) in result.chunks_exact_mut(outputs).zip(&self.taps) {
            for (tap, rows) in taps.iter().zip(self.weights.chunks_exact(self.channels * outputs)) {
                let Some(pixel) = tap else { continue };
                let values = input[pixel * self.channels..].iter().zip(rows.chunks_exact(outputs));
                // After a ReLU most values are zero.
                for (value, row) in values.filter(|(value, _)| **value != 0.0) {
                    sums.iter_mut().zip(row).for_each(|(sum, weight)| *sum += value * weight);
                }
            }
        }
        result
    }
}

fn convolution_taps(sides: [usize; 2], side: usize, stride: usize) -> Vec<Vec<Option<usize>>> {
    let [columns, rows] = sides.map(|it| it / stride);
    let along = |axis: usize, output: usize, place: usize| {
        (output * stride + place).checked_sub(side / 2).filter(|&at| at < sides[axis])
    };
    let tap = |pixel: usize, place: usize| {
        let y = along(1, pixel / columns, place / side)?;
        Some(y * sides[0] + along(0, pixel % columns, place % side)?)
    };
    (0..columns * rows).map(|pixel| (0..side * side).map(|at| tap(pixel, at)).collect()).collect()
}

/// Turns scores into chances that sum to 1.
pub fn softmax(scores: &mut [f32]) {
    let greatest = scores.iter().copied().fold(f32::MIN, f32::max);
    scores.iter_mut().for_each(|score| *score = (*score - greatest).exp());
    let sum: f32 = scores.iter().sum();
    scores.iter_mut().for_each(|score| *score /= sum);
}
