//! What probes say of a whole search.

use std::time::{Duration, Instant};

use super::budget::{Allowance, Budget, Signals};
use super::controls::Controls;
use super::limits::Limits;
use super::probe::{Probe, Prober};
use super::search::{Search, Sizes};
use super::unit::Unit;
use crate::error::Result;

/// A search that ends within this is not estimated but known.
const TRIAL: Duration = Duration::from_millis(50);
/// How long an estimate takes, unless the run has a time limit to fill.
const USUAL_TIME: Duration = Duration::from_secs(3);
/// Even if it has made too few probes by then.
const LONGEST_TIME: Duration = Duration::from_secs(10);
pub(super) const FEWEST_PROBES: usize = 16;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Estimate {
    pub(crate) sizes: Sizes,
    /// Twice the standard error of each size.
    pub(crate) errors: Sizes,
    /// None, if the sizes are exact.
    pub(crate) probes: usize,
    /// The solutions that the probes met, with no weights. The tree's tally is of the same.
    pub(crate) met: u128,
}

impl Estimate {
    pub(super) fn of(search: &Search, controls: &Controls, limits: &Limits) -> Result<Self> {
        let (started, cpu_before) = (Instant::now(), limits.cpu_time());
        let deadline = controls.time_limit.is_none().then(|| started + LONGEST_TIME);
        let signals = Signals { deadline, ..Signals::default() };
        let budget = Budget::new(Allowance::Time(TRIAL), limits, &signals);
        let trial = search.explore(&Unit::whole(), 0, budget, None)?;
        let (sizes, mut met) = (trial.sizes(), trial.count);
        (trial.add_tally)();
        if trial.pause.is_none() {
            return Ok(Self { sizes, met, ..Self::default() });
        }
        let time = controls.time_limit.unwrap_or(USUAL_TIME);
        let (mut prober, mut probes) = (Prober::new(controls.seed, time / 256), Vec::new());
        while probes.len() < FEWEST_PROBES || started.elapsed() < time {
            match prober.probe(search, vec![Unit::whole()], limits, &signals, Some(&mut met)) {
                Ok(probe) => probes.push(probe),
                Err(stop) if stop.reason().is_some() && probes.len() > 1 => break,
                Err(error) => return Err(error),
            }
        }
        // Probes are timed by the wall, and a busy machine gives a thread only a part of that.
        let part = (limits.cpu_time() - cpu_before).div_duration_f64(started.elapsed());
        probes.iter_mut().for_each(|probe| probe.sizes[2] *= part.clamp(0.1, 1.0));
        Ok(Self { met, ..Self::of_probes(&probes) })
    }

    fn of_probes(probes: &[Probe]) -> Self {
        let drawn: f64 = probes.iter().map(|probe| probe.drawn).sum();
        let mean = |of: &dyn Fn(&Sizes) -> f64| -> f64 {
            probes.iter().map(|probe| probe.drawn / drawn * of(&probe.sizes)).sum()
        };
        let sizes = [0, 1, 2].map(|which| mean(&|sizes| sizes[which]));
        let errors = [0, 1, 2].map(|which| {
            let scale = sizes[which].max(f64::MIN_POSITIVE);
            let variance = mean(&|one| ((one[which] - sizes[which]) / scale).powi(2));
            2.0 * scale * (variance / (probes.len() - 1) as f64).sqrt()
        });
        Self { sizes, errors, probes: probes.len(), met: 0 }
    }
}
