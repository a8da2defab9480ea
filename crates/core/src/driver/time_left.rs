//! The time that a running search has left, from probes of its frontier.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use super::budget::Signals;
use super::estimate::FEWEST_PROBES;
use super::frontier::Frontier;
use super::limits::Limits;
use super::probe::Prober;
use super::search::{Order, Search};

/// Probing what is left takes no more than one part in this of a running search's time.
const THRIFT: u32 = 200;
const PACE: Duration = Duration::from_millis(10);
/// No units are handed out during a probe, so it is dropped after this.
const LONGEST_PROBE: Duration = Duration::from_millis(250);
const MOST_REMEMBERED: usize = 32;

pub(super) struct TimeLeft {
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

impl TimeLeft {
    pub(super) fn new(head_start: f64) -> Self {
        let (prober, probing, totals) = (Prober::new(0, PACE), Duration::ZERO, VecDeque::new());
        Self { started: Instant::now(), head_start, prober, probing, worked: 0.0, totals }
    }

    /// Probes what is left, if there is time to spare. The search has one part in `of`.
    pub(super) fn refresh(
        &mut self,
        search: &Search,
        frontier: &Frontier,
        of: u32,
        limits: &Limits,
    ) {
        let now = Instant::now();
        if search.order != Order::Any || self.probing + PACE > (now - self.started) / THRIFT {
            return;
        }
        let signals = Signals { deadline: Some(now + LONGEST_PROBE), ..Signals::default() };
        // Any fault will be met again by the search itself.
        if let Ok(probe) =
            self.prober.probe(search, frontier.left().collect(), limits, &signals, None)
        {
            self.totals.truncate(MOST_REMEMBERED - 1);
            self.totals.push_front([self.worked + probe.sizes[2] / f64::from(of), probe.drawn]);
        }
        self.probing += now.elapsed();
    }

    /// Until there are enough probes, it supposes that siblings have equal subtrees.
    pub(super) fn guess(&self, fraction: f64) -> Option<Duration> {
        let drawn: f64 = self.totals.iter().map(|[_, drawn]| drawn).sum();
        let total: f64 = self.totals.iter().map(|[total, weight]| total * weight / drawn).sum();
        let ratio = match drawn >= FEWEST_PROBES as f64 && total > self.worked {
            true => total / self.worked - 1.0,
            false => (1.0 - fraction) / (fraction - self.head_start),
        };
        Duration::try_from_secs_f64(ratio * self.started.elapsed().as_secs_f64()).ok()
    }
}
