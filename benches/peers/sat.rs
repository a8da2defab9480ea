//! The SAT engine's solvers and cardinality encodings, on pavements.

use std::time::{Duration, Instant};

use alcuin::pavement::{Pavement, pavement};
use alcuin::{Cancel, Run, Status};
use anyhow::Result;
use itertools::{Itertools, iproduct};

use crate::race::processor_seconds;

const SEEDS: u64 = 5;
const LIMIT: Duration = Duration::from_secs(20);

pub(crate) fn compare() -> Result<()> {
    println!(
        "Pavements by SAT: median processor seconds (least-most) of {SEEDS} seeds; inf is a run"
    );
    println!("that took over {} s.", LIMIT.as_secs());
    for solver in ["varisat", "cadical", "external:cadical"] {
        let run = Run::new().option("solver", solver).time_limit(LIMIT);
        if let Err(error) = pavement().solve(&Pavement::new(4), &run) {
            println!("  {solver} is left out: {error}");
            continue;
        }
        for (cardinality, order) in iproduct!(["totalizer", "sequential", "network"], [12, 16, 20])
        {
            let seconds = |seed| {
                let (run, before) =
                    (run.clone().option("cardinality", cardinality), processor_seconds()?);
                let is_solved = pavement().solve(&Pavement::new(order), &run.seed(seed))?.status()
                    == Status::Solved;
                Ok(if is_solved { processor_seconds()? - before } else { f64::INFINITY })
            };
            let times: Vec<f64> = (0..SEEDS).map(seconds).collect::<Result<_>>()?;
            let times = times.into_iter().sorted_by(f64::total_cmp).collect_vec();
            let [least, median, most] = [0, times.len() / 2, times.len() - 1].map(|at| times[at]);
            println!(
                "  {solver:16} {cardinality:10} order {order}  {median:.2} ({least:.2}-{most:.2})"
            );
        }
    }
    Ok(())
}

/// A run that is cancelled from the start builds its clauses, and stops before the solver.
pub(crate) fn building() -> Result<()> {
    let cancel = Cancel::new();
    cancel.cancel();
    let seconds = |run: Run| {
        let started = Instant::now();
        pavement()
            .solve(&Pavement::new(20), &run.strategy("sat"))
            .map(|_| started.elapsed().as_secs_f64())
    };
    let (built, solved) = (seconds(Run::new().cancel(&cancel))?, seconds(Run::new())?);
    println!(
        "Pavement of order 20, seconds. Target: building the CNF takes under 5% of the solve."
    );
    println!("  building {built:.4}  all {solved:.3} ({:.2}%)", 100.0 * built / solved);
    Ok(())
}
