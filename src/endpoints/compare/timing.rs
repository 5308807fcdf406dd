//! Statistics of measured times.

use serde::Serialize;
use utoipa::ToSchema;

use crate::race::Lap;

const NS_PER_US: f64 = 1e3;

/// Wall times in microseconds.
#[derive(Clone, Copy, Debug, Serialize, ToSchema)]
pub struct Timing {
    pub runs: usize,
    pub min_us: f64,
    pub median_us: f64,
    pub mean_us: f64,
    pub max_us: f64,
    /// The thread's mean CPU time.
    pub cpu_us: f64,
}

/// The time of one run, or the mean of several, by both clocks.
#[derive(Clone, Copy)]
pub struct Sample {
    wall_us: f64,
    cpu_us: f64,
}

impl From<&Lap> for Sample {
    fn from(lap: &Lap) -> Self {
        Self {
            wall_us: lap.wall.as_nanos() as f64 / NS_PER_US,
            cpu_us: lap.cpu.as_nanos() as f64 / NS_PER_US,
        }
    }
}

impl Timing {
    /// The statistics of the samples, unless there are none.
    pub fn of(samples: impl Iterator<Item = Sample>) -> Option<Self> {
        let mut walls = Vec::new();
        let mut cpus = Vec::new();
        for sample in samples {
            walls.push(sample.wall_us);
            cpus.push(sample.cpu_us);
        }
        walls.sort_by(f64::total_cmp);
        Some(Self {
            runs: walls.len(),
            min_us: *walls.first()?,
            median_us: median_of_sorted(&walls)?,
            mean_us: rounded_mean(&walls),
            max_us: *walls.last()?,
            cpu_us: rounded_mean(&cpus),
        })
    }

    /// All of its runs as one sample.
    pub fn mean(&self) -> Sample {
        Sample {
            wall_us: self.mean_us,
            cpu_us: self.cpu_us,
        }
    }
}

/// The median to three decimal places, unless there are no figures.
pub fn median(figures: impl Iterator<Item = f64>) -> Option<f64> {
    let mut figures: Vec<f64> = figures.collect();
    figures.sort_by(f64::total_cmp);
    median_of_sorted(&figures)
}

fn median_of_sorted(figures: &[f64]) -> Option<f64> {
    debug_assert!(figures.is_sorted());
    if figures.is_empty() {
        return None;
    }
    // An odd number of figures has one in the middle, and an even number has two.
    let middle = (figures.len() - 1) / 2..=figures.len() / 2;
    Some(rounded_mean(&figures[middle]))
}

/// The mean to three decimal places, which for microseconds is a whole number of nanoseconds.
fn rounded_mean(figures: &[f64]) -> f64 {
    let mean = figures.iter().sum::<f64>() / figures.len() as f64;
    (mean * NS_PER_US).round() / NS_PER_US
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_median_is_the_middle_figure_or_halfway_between_two() {
        assert_eq!(median([9.0, 1.0, 2.0].into_iter()), Some(2.0));
        assert_eq!(median([9.0, 1.0, 2.0, 5.0].into_iter()), Some(3.5));
        assert_eq!(median([].into_iter()), None);
    }

    #[test]
    fn means_are_rounded_to_the_nanosecond() {
        let samples = [8.0, 1.0, 2.0].map(|wall_us| Sample {
            wall_us,
            cpu_us: wall_us / 2.0,
        });
        let timing = Timing::of(samples.into_iter()).unwrap();
        assert_eq!(timing.runs, 3);
        assert_eq!(timing.min_us, 1.0);
        assert_eq!(timing.median_us, 2.0);
        assert_eq!(timing.max_us, 8.0);
        // The wall times add up to 11, and the CPU times to 5.5.
        assert_eq!(timing.mean_us, 3.667);
        assert_eq!(timing.cpu_us, 1.833);
    }
}
