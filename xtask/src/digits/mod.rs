//! Trains the two networks that read digits, on numbers that it draws in open fonts.

mod descent;
pub mod fonts;
mod ink;
mod shapes;
mod windows;

use std::sync::mpsc;
use std::{fs, thread};

use anyhow::Result;
use npuzzle_vision::training::{Design, Network, SHAPE, WINDOW};
use rand::SeedableRng;

use crate::checkout::root;
use descent::Learner;
use fonts::Family;

type Random = rand::rngs::Xoshiro256PlusPlus;
/// Draws one example.
type Source = fn(&[Family], &mut Random) -> Example;

const BATCH: usize = 64;
/// The learning rate rises to this over the first steps, and then falls to nothing.
const RATE: f32 = 0.003;
const RISING_STEPS: f32 = 300.0;
const CHECKS: usize = 5000;

#[derive(clap::Args)]
pub struct Flags {
    /// Chooses the examples and the first weights
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// How many examples the network for shapes learns from; 0 leaves it as it is
    #[arg(long, default_value_t = 1_000_000)]
    shapes: usize,
    /// The same for the network that reads pixels
    #[arg(long, default_value_t = 1_500_000)]
    windows: usize,
}

/// A network's input, and the number that it shows, if any.
struct Example {
    input: Vec<f32>,
    number: Option<usize>,
}

pub fn run(flags: &Flags) -> Result<()> {
    let (known, unseen) = (fonts::families("train")?, fonts::families("measure")?);
    let jobs: [(&str, &Design, Source, usize); 2] = [
        ("shape", &SHAPE, shapes::example, flags.shapes),
        ("window", &WINDOW, windows::example, flags.windows),
    ];
    for (name, design, source, examples) in jobs.into_iter().filter(|job| job.3 > 0) {
        let stored = train(design, source, &known, examples / BATCH, flags.seed);
        fs::write(root().join(format!("crates/vision/src/numbers/{name}.bin")), &stored)?;
        let share = share_right(&Network::load(design, &stored), source, &unseen);
        println!("{name}.bin: {} bytes, {:.1}% right on other fonts", stored.len(), 100.0 * share);
    }
    Ok(())
}

/// Every example is new. One thread draws them while another learns.
fn train(design: &Design, source: Source, families: &[Family], steps: usize, seed: u64) -> Vec<u8> {
    let mut random = Random::seed_from_u64(seed);
    let mut learner = Learner::new(design, &mut random);
    let (sender, batches) = mpsc::sync_channel(16);
    thread::scope(|scope| {
        let mut batch = move || Vec::from_iter((0..BATCH).map(|_| source(families, &mut random)));
        scope.spawn(move || (0..steps).try_for_each(|_| sender.send(batch())));
        for (step, batch) in batches.into_iter().enumerate() {
            let share = (step as f32 / RISING_STEPS).min(1.0 - step as f32 / steps as f32);
            learner.learn(&batch, RATE * share);
            if (step + 1).is_multiple_of(steps.div_ceil(10)) {
                let share = share_right(&learner.network, source, families);
                println!("step {} of {steps}: {:.1}% right", step + 1, 100.0 * share);
            }
        }
    });
    learner.stored()
}

fn share_right(network: &Network, source: Source, families: &[Family]) -> f32 {
    let mut random = Random::seed_from_u64(u64::MAX);
    let is_right = |example: &Example| {
        let chances = network.read(&example.input);
        example.number.map_or(1.0 - chances.iter().sum::<f32>(), |number| chances[number]) > 0.5
    };
    (0..CHECKS).map(|_| source(families, &mut random)).filter(is_right).count() as f32
        / CHECKS as f32
}
