//! Fits a network to examples: back-propagation, and AdamW (Loshchilov and Hutter, 2019).

use ndarray::{Array2, ArrayView2, Axis, aview1};
use npuzzle_vision::training::{Design, Layer, Network, OUTPUTS, UNITS, softmax};
use rand::RngExt;

use super::{Example, Random};

/// Each target leaves so much to every wrong answer, which keeps the network from being too sure.
const SMOOTHING: f32 = 0.0003;
const WEIGHT_DECAY: f32 = 0.03;
/// A batch is worked through in parts with so many output pixels, which fit the processor's cache.
const ROWS_AT_ONCE: usize = 768;

pub struct Learner {
    pub network: Network,
    /// For each layer's weights and then its biases: running means of the gradient and its square.
    moments: Vec<Vec<(f32, f32)>>,
}

impl Learner {
    /// The weights start at random, with He's variance.
    pub fn new(design: &Design, random: &mut Random) -> Learner {
        let mut network = Network::blank(design);
        for Layer { weights, biases, .. } in &mut network.0 {
            let limit = (6.0 * biases.len() as f32 / weights.len() as f32).sqrt();
            weights.fill_with(|| random.random_range(-limit..limit));
        }
        let zeros = |layer: &Layer| vec![(0.0, 0.0); layer.weights.len() + layer.biases.len()];
        Learner { moments: network.0.iter().map(zeros).collect(), network }
    }

    /// One step of gradient descent on the cross-entropy.
    pub fn learn(&mut self, batch: &[Example], rate: f32) {
        let mut gradients: Vec<_> = self.moments.iter().map(|it| vec![0.0; it.len()]).collect();
        for part in batch.chunks(ROWS_AT_ONCE / self.network.0[0].taps.len()) {
            self.add_gradients(part, &mut gradients);
        }
        let layers = self.network.0.iter_mut();
        let values = layers.flat_map(|layer| layer.weights.iter_mut().chain(&mut layer.biases));
        let steps = gradients.iter().flatten().zip(self.moments.iter_mut().flatten());
        for (value, (slope, (mean, square))) in values.zip(steps) {
            // The small terms keep these from becoming denormal, which is very slow.
            *mean += 0.1 * (slope + 1e-20 - *mean);
            *square += 0.01 * (slope * slope + 1e-12 - *square);
            *value -= rate * (*mean / square.sqrt() + WEIGHT_DECAY * *value);
        }
    }

    fn add_gradients(&self, batch: &[Example], gradients: &mut [Vec<f32>]) {
        let mut inputs = vec![batch.iter().flat_map(|it| &it.input).copied().collect::<Vec<f32>>()];
        let mut patches = Vec::new();
        for (index, layer) in self.network.0.iter().enumerate() {
            patches.push(unfold(layer, &inputs[index], batch.len()));
            let floor = if index + 1 < self.network.0.len() { 0.0 } else { f32::MIN };
            let mut sums = patches[index].dot(&weights(layer));
            sums.zip_mut_with(&aview1(&layer.biases), |sum, bias| *sum = (*sum + bias).max(floor));
            inputs.push(elements(sums));
        }

        let mut error = inputs.pop().expect("the last layer has an output");
        for (scores, example) in error.chunks_mut(OUTPUTS).zip(batch) {
            let (units, tens) = scores.split_at_mut(UNITS);
            let targets = example.number.map_or([10, 0], |number| [number % 10, number / 10]);
            for (scores, target) in [units, tens].into_iter().zip(targets) {
                softmax(scores);
                scores.iter_mut().for_each(|chance| *chance -= SMOOTHING);
                scores[target] -= 1.0 - SMOOTHING * scores.len() as f32;
            }
        }
        for (index, layer) in self.network.0.iter().enumerate().rev() {
            let shape = (patches[index].nrows(), layer.biases.len());
            let slopes =
                Array2::from_shape_vec(shape, std::mem::take(&mut error)).expect("it fits");
            if index > 0 {
                error = fold(layer, &slopes.dot(&weights(layer).t()), &inputs[index]);
            }
            let of_weights = elements(patches[index].t().dot(&slopes));
            let parts = of_weights.into_iter().chain(slopes.sum_axis(Axis(0)));
            gradients[index].iter_mut().zip(parts).for_each(|(sum, part)| *sum += part);
        }
    }

    /// The bytes that `Network::load` reads.
    pub fn stored(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        for layer in &self.network.0 {
            for (column, bias) in weights(layer).columns().into_iter().zip(&layer.biases) {
                let scale = column.fold(0.0_f32, |most, weight| most.max(weight.abs())) / 127.0;
                bytes.extend([bias.to_le_bytes(), scale.to_le_bytes()].as_flattened());
                bytes.extend(column.iter().map(|weight| (weight / scale).round() as i8 as u8));
            }
        }
        bytes
    }
}

/// Row by row.
fn elements(matrix: Array2<f32>) -> Vec<f32> {
    matrix.as_standard_layout().into_owned().into_raw_vec_and_offset().0
}

fn weights(layer: &Layer) -> ArrayView2<'_, f32> {
    let outputs = layer.biases.len();
    let shape = (layer.weights.len() / outputs, outputs);
    ArrayView2::from_shape(shape, &layer.weights).expect("the weights are whole rows")
}

/// A row for each output pixel of each example, holding all that its kernel covers. A convolution
/// is then one product of matrices.
fn unfold(layer: &Layer, inputs: &[f32], examples: usize) -> Array2<f32> {
    let shape = (examples * layer.taps.len(), weights(layer).nrows());
    let mut rows = Vec::with_capacity(shape.0 * shape.1);
    for input in inputs.chunks(inputs.len() / examples) {
        for tap in layer.taps.iter().flatten() {
            match tap {
                Some(pixel) => rows.extend(&input[pixel * layer.channels..][..layer.channels]),
                None => rows.resize(rows.len() + layer.channels, 0.0),
            }
        }
    }
    Array2::from_shape_vec(shape, rows).expect("the rows are whole")
}

/// The reverse, for errors: each input gets the sum of its copies', unless its ReLU was off.
fn fold(layer: &Layer, rows: &Array2<f32>, inputs: &[f32]) -> Vec<f32> {
    let (rows, mut errors) = (rows.as_standard_layout(), vec![0.0; inputs.len()]);
    let mut copies = rows.as_slice().expect("the layout is standard").chunks(layer.channels);
    for error in errors.chunks_mut(inputs.len() * layer.taps.len() / rows.nrows()) {
        for (tap, copy) in layer.taps.iter().flatten().zip(&mut copies) {
            if let Some(pixel) = tap {
                let sums = error[pixel * layer.channels..].iter_mut();
                sums.zip(copy).for_each(|(sum, part)| *sum += part);
            }
        }
    }
    errors
        .iter()
        .zip(inputs)
        .map(|(&error, &input)| if input > 0.0 { error } else { 0.0 })
        .collect()
}
