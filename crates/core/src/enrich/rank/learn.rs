//! From signals to the odds that a link belongs: fixed weights, and a small network trained on the vault.

use std::{array, collections::BTreeMap};

use super::signals::{SIGNALS, Signal, Signals};

const HIDDEN: usize = 16;
const BATCH: usize = 128;
const PASSES: usize = 6;
/// A small vault gets more passes, so that training takes at least this many steps.
const FEWEST_STEPS: usize = 300;
const LEARNING_RATE: f32 = 0.02;
const DECAY: f32 = 1e-3;

/// A pair of pages, and whether the author linked them.
pub struct Example {
    pub signals: Signals,
    pub linked: bool,
    /// How many pairs it stands for.
    pub weight: f32,
}

pub fn probability(log_odds: f32) -> f32 {
    1.0 / (1.0 + (-log_odds).exp())
}

/// A logistic regression on the signals that mean something in a vault with hardly any links.
#[derive(serde::Serialize, serde::Deserialize)]
pub struct FixedWeights {
    pub(super) bias: f32,
    pub(super) weights: BTreeMap<Signal, f32>,
}

impl FixedWeights {
    pub(super) fn shipped() -> Self {
        serde_json::from_str(include_str!("fixed_weights.json")).expect("written by fit_links")
    }

    pub(super) fn log_odds(&self, signals: &Signals) -> f32 {
        self.bias + self.weights.iter().map(|(signal, weight)| weight * signals[*signal]).sum::<f32>()
    }

    /// Coordinate descent with no negative weight: on a vault unlike those it was fitted on, more evidence
    /// then never lowers a score.
    pub(super) fn fit(examples: &[Example]) -> Self {
        const ROUNDS: usize = 150;
        const RIDGE: f64 = 5.0;
        let mut fitted = Self { bias: -4.0, weights: Signal::FIXED.map(|signal| (signal, 0.0)).into() };
        let mut log_odds = vec![fitted.bias; examples.len()];
        let mut improve = |weight: &mut f32, floor: f32, value: &dyn Fn(&Signals) -> f32| {
            let (mut slope, mut curve) = (RIDGE * f64::from(*weight), RIDGE);
            for (example, log_odds) in examples.iter().zip(&log_odds) {
                let (x, p) = (value(&example.signals), probability(*log_odds));
                slope += f64::from(example.weight * x * (p - f32::from(example.linked)));
                curve += f64::from(example.weight * x * x * p * (1.0 - p));
            }
            let step = ((-slope / curve) as f32).clamp(-0.5, 0.5).max(floor - *weight);
            *weight += step;
            examples
                .iter()
                .zip(&mut log_odds)
                .for_each(|(example, sum)| *sum += step * value(&example.signals));
        };
        for _ in 0..ROUNDS {
            improve(&mut fitted.bias, f32::MIN, &|_| 1.0);
            for (signal, weight) in &mut fitted.weights {
                improve(weight, 0.0, &|signals| signals[*signal]);
            }
        }
        fitted
    }
}

/// A row for each signal, then the hidden units' biases, then their weights in the output. The last column
/// bypasses the hidden layer, which makes the network a logistic regression plus corrections.
type Layers = [[f32; HIDDEN]; SIGNALS + 2];
const BIASES: usize = SIGNALS;
const OUTPUT: usize = SIGNALS + 1;
const BYPASS: usize = HIDDEN - 1;

pub struct Network {
    mean: [f32; SIGNALS],
    scale: [f32; SIGNALS],
    layers: Layers,
}

impl Network {
    /// Adam on shuffled batches. All chance comes from `seed`.
    pub fn train(examples: &[Example], seed: u64) -> Self {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut network = Self::untrained(examples, &mut random);
        let inputs: Vec<_> = examples.iter().map(|example| network.standardise(&example.signals)).collect();
        let steps = (PASSES * examples.len() / BATCH).max(FEWEST_STEPS);
        let mut order: Vec<usize> = (0..examples.len()).collect();
        let mut adam = Adam::default();
        while adam.steps < steps {
            random.shuffle(&mut order);
            for batch in order.chunks(BATCH).take(steps - adam.steps) {
                let mut slopes = network.layers.map(|row| row.map(|weight| DECAY * weight));
                slopes[BIASES] = [0.0; HIDDEN];
                batch.iter().for_each(|at| network.add_slopes(&inputs[*at], &examples[*at], &mut slopes));
                adam.step(&mut network.layers, &slopes, steps);
            }
        }
        network
    }

    pub fn log_odds(&self, signals: &Signals) -> f32 {
        self.output(&self.hidden(&self.standardise(signals)))
    }

    fn untrained(examples: &[Example], random: &mut fastrand::Rng) -> Self {
        let average = |value: &dyn Fn(&Signals) -> f32| {
            examples.iter().map(|example| value(&example.signals)).sum::<f32>() / examples.len() as f32
        };
        let mean: [f32; SIGNALS] = array::from_fn(|at| average(&|signals| signals.0[at]));
        let spread = |at: usize| average(&|signals| (signals.0[at] - mean[at]).powi(2)).sqrt();
        let mut layers: Layers = array::from_fn(|_| array::from_fn(|_| (random.f32() - 0.5) * 0.35));
        layers.iter_mut().for_each(|row| row[BYPASS] = 0.0);
        layers[BIASES] = [0.0; HIDDEN];
        (layers[BIASES][BYPASS], layers[OUTPUT][BYPASS]) = (-3.0, 1.0);
        Self { mean, scale: array::from_fn(|at| 1.0 / (spread(at) + 0.05)), layers }
    }

    fn standardise(&self, signals: &Signals) -> [f32; SIGNALS] {
        array::from_fn(|at| (signals.0[at] - self.mean[at]) * self.scale[at])
    }

    fn hidden(&self, input: &[f32; SIGNALS]) -> [f32; HIDDEN] {
        let mut units = self.layers[BIASES];
        input.iter().zip(&self.layers).for_each(|(value, row)| add_scaled(&mut units, *value, row));
        units[..BYPASS].iter_mut().for_each(|unit| *unit = unit.max(0.0));
        units
    }

    fn output(&self, units: &[f32; HIDDEN]) -> f32 {
        units.iter().zip(&self.layers[OUTPUT]).map(|(unit, weight)| unit * weight).sum()
    }

    fn add_slopes(&self, input: &[f32; SIGNALS], example: &Example, slopes: &mut Layers) {
        let units = self.hidden(input);
        let error = probability(self.output(&units)) - f32::from(example.linked);
        let error = error * example.weight / BATCH as f32;
        let active = |at: usize| at == BYPASS || units[at] > 0.0;
        let back = array::from_fn(|at| if active(at) { self.layers[OUTPUT][at] } else { 0.0 });
        add_scaled(&mut slopes[OUTPUT], error, &units);
        add_scaled(&mut slopes[BIASES], error, &back);
        input.iter().zip(slopes).for_each(|(value, row)| add_scaled(row, error * value, &back));
    }
}

fn add_scaled(sums: &mut [f32; HIDDEN], factor: f32, values: &[f32; HIDDEN]) {
    sums.iter_mut().zip(values).for_each(|(sum, value)| *sum += factor * value);
}

#[derive(Default)]
struct Adam {
    steps: usize,
    /// The running mean of each slope, and of its square.
    moments: Vec<(f32, f32)>,
}

impl Adam {
    /// The rate falls to zero over `total` steps.
    fn step(&mut self, layers: &mut Layers, slopes: &Layers, total: usize) {
        let (weights, slopes) = (layers.as_flattened_mut(), slopes.as_flattened());
        self.moments.resize(weights.len(), (0.0, 0.0));
        self.steps += 1;
        let rate = LEARNING_RATE * (1.0 - self.steps as f32 / total as f32);
        let warmed = 1.0 - 0.99_f32.powi(self.steps as i32);
        for ((weight, slope), (mean, square)) in weights.iter_mut().zip(slopes).zip(&mut self.moments) {
            *mean += 0.1 * (slope - *mean);
            *square += 0.01 * (slope * slope - *square);
            *weight -= rate * *mean / ((*square / warmed).sqrt() + 1e-8);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn examples(rule: impl Fn(&Signals) -> bool) -> Vec<Example> {
        let mut random = fastrand::Rng::with_seed(7);
        let mut example = || {
            let signals = pair(random.f32(), random.f32());
            Example { linked: rule(&signals), signals, weight: 1.0 }
        };
        (0..400).map(|_| example()).collect()
    }

    fn pair(text: f32, tags: f32) -> Signals {
        let mut signals = Signals::default();
        (signals[Signal::Text], signals[Signal::Tags]) = (text, tags);
        signals
    }

    #[test]
    fn the_network_learns_what_no_line_separates() {
        let network = Network::train(&examples(|it| (it[Signal::Text] > 0.5) != (it[Signal::Tags] > 0.5)), 0);
        let linked = |text, tags| network.log_odds(&pair(text, tags)) > 0.0;
        assert_eq!(
            [linked(0.9, 0.1), linked(0.1, 0.9), linked(0.9, 0.9), linked(0.1, 0.1)],
            [true, true, false, false]
        );
    }

    #[test]
    fn fixed_weights_are_never_negative() {
        let fitted = FixedWeights::fit(&examples(|it| it[Signal::Text] > it[Signal::Tags]));
        assert!(fitted.weights[&Signal::Text] > 1.0);
        assert_eq!(fitted.weights[&Signal::Tags], 0.0);
    }

    #[test]
    fn the_shipped_weights_cover_the_fixed_signals() {
        assert_eq!(Vec::from_iter(FixedWeights::shipped().weights.into_keys()), Signal::FIXED);
    }
}
