//! What probes say of a whole search, and of the time that a running one has left.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use super::budget::{Allowance, Budget, Calls};
use super::frontier::Frontier;
use super::probe::{Met, Probe, Prober, Sizes};
use super::task::{Order, Task};
use super::unit::Unit;
use super::walk::Tally;
use crate::error::Result;
use crate::run::Run;
use crate::watch::Watch;

/// A search that ends within this is not estimated but known.
const TRIAL: Duration = Duration::from_millis(50);
/// How long an estimate takes, unless the run has a time limit to fill.
const USUAL_TIME: Duration = Duration::from_secs(3);
const FEWEST_PROBES: usize = 16;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Estimate {
    pub(crate) sizes: Sizes,
    /// Twice the standard error of each size.
    pub(crate) errors: Sizes,
    /// None, if the sizes are exact.
    pub(crate) probes: usize,
}

impl Estimate {
    pub(super) fn of<S, T: Tally>(
        task: &Task<S, T>,
        run: &Run,
        watch: &Watch,
    ) -> Result<(Self, Met<T>)> {
        let (calls, started, cpu_before) = (Calls::default(), Instant::now(), watch.cpu_time());
        let budget = Budget::new(Allowance::Time(TRIAL), watch, &calls);
        let trial = task.explore(&Unit::whole(), 0, budget, None)?;
        let (sizes, mut met) = (trial.sizes(), (trial.count, trial.tally));
        if trial.pause.is_none() {
            return Ok((Self { sizes, ..Self::default() }, met));
        }
        let time = run.time_limit.unwrap_or(USUAL_TIME);
        let (mut prober, mut probes) = (Prober::new(run.seed, time / 256), Vec::new());
        while probes.len() < FEWEST_PROBES || started.elapsed() < time {
            match prober.probe(task, vec![Unit::whole()], watch, &calls, &mut met) {
                Ok(probe) => probes.push(probe),
                Err(stop) if stop.reason().is_some() && probes.len() > 1 => break,
                Err(error) => return Err(error),
            }
        }
        // Probes are timed by the wall, and a busy machine gives a thread only a part of that.
        let part = (watch.cpu_time() - cpu_before).div_duration_f64(started.elapsed());
        probes.iter_mut().for_each(|probe| probe.sizes[2] *= part.clamp(0.1, 1.0));
        Ok((Self::of_probes(&probes), met))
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
        Self { sizes, errors, probes: probes.len() }
    }
}

/// Probing what is left takes no more than one part in this of a running search's time.
const THRIFT: u32 = 200;
const PACE: Duration = Duration::from_millis(10);
/// No units are handed out during a probe, so it is dropped after this.
const LONGEST_PROBE: Duration = Duration::from_millis(250);
const MOST_REMEMBERED: usize = 32;

/// The time that a running search has left.
pub(super) struct Forecast {
    started: Instant,
    /// The share of the tree that was done before this run.
    head_start: f64,
    prober: Prober,
    probing: Duration,
    /// The seconds that units have run for, on all threads.
    pub(super) worked: f64,
    /// What the latest probes take those to be at the end, and how much each counts.
    totals: VecDeque<[f64; 2]>,
}

impl Forecast {
    pub(super) fn new(head_start: f64) -> Self {
        let (prober, probing, totals) = (Prober::new(0, PACE), Duration::ZERO, VecDeque::new());
        Self { started: Instant::now(), head_start, prober, probing, worked: 0.0, totals }
    }

    /// Probes what is left, if there is time to spare. The search has one part in `of`.
    pub(super) fn refresh<S, T: Tally>(
        &mut self,
        task: &Task<S, T>,
        frontier: &Frontier<S, T>,
        of: u32,
        watch: &Watch,
    ) {
        let now = Instant::now();
        if task.order != Order::Any || self.probing + PACE > (now - self.started) / THRIFT {
            return;
        }
        let calls = Calls { deadline: Some(now + LONGEST_PROBE), ..Calls::default() };
        // Any fault will be met again by the search itself.
        if let Ok(probe) =
            self.prober.probe(task, frontier.left().collect(), watch, &calls, &mut Met::default())
        {
            self.totals.truncate(MOST_REMEMBERED - 1);
            self.totals.push_front([self.worked + probe.sizes[2] / f64::from(of), probe.drawn]);
        }
        self.probing += now.elapsed();
    }

    /// Until there are enough probes, it supposes that siblings have equal subtrees.
    pub(super) fn time_left(&self, fraction: f64) -> Option<Duration> {
        let drawn: f64 = self.totals.iter().map(|[_, drawn]| drawn).sum();
        let total: f64 = self.totals.iter().map(|[total, weight]| total * weight / drawn).sum();
        let ratio = match drawn >= FEWEST_PROBES as f64 && total > self.worked {
            true => total / self.worked - 1.0,
            false => (1.0 - fraction) / (fraction - self.head_start),
        };
        Duration::try_from_secs_f64(ratio * self.started.elapsed().as_secs_f64()).ok()
    }
}
