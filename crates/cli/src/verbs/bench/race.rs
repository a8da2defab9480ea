//! Runs the trials of a plan, and reports on them.

use std::io::Write;
use std::path::Path;
use std::time::{Duration, Instant};

use alcuin_core::{Catalog, Error, Result, ensure};
use serde_json::json;

use super::flags::Bench;
use super::plan::{Plan, Terms, Trial, checksum};
use super::sheet::{Row, Sheet};
use super::suite::Suite;
use super::summary::Summary;
use super::{cactus, conflicts, process};
use crate::files::{Destination, all_differ};
use crate::outcome::{Exit, Outcome, say, warn};
use crate::run::supervisor::Supervisor;

const USUAL_TIME_LIMIT: Duration = Duration::from_secs(60);

pub(crate) fn bench(
    catalog: &Catalog,
    asked: &Bench,
    json: bool,
    out: &mut impl Write,
) -> Outcome<Exit> {
    all_differ([&asked.csv, &asked.svg])?;
    let whole = |path: &Path| match path.as_os_str() == "-" {
        true => Ok(path.to_owned()),
        false => std::path::absolute(path)
            .map_err(|cause| Error::new(format!("{}: {cause}", path.display()))),
    };
    let svg = asked.svg.as_deref().map(|path| Destination::for_picture(&whole(path)?, asked.force));
    let (svg, csv) = (svg.transpose()?, asked.csv.as_deref().map(whole).transpose()?);
    let (plan, terms) = planned(catalog, asked)?;
    let mut sheet = Sheet::open(csv.as_deref(), asked.force)?;
    if let strangers @ 1.. = sheet.strangers(&terms.version) {
        warn(format_args!(
            "{strangers} rows are of another build; they stay in the file, but do not count"
        ));
    }
    let supervisor = Supervisor::begin(Instant::now(), &Default::default())?;

    let (mut rows, mut exit) = (Vec::new(), Exit::Answered);
    for (number, trial) in (1..).zip(plan.trials()) {
        let blank = Row::blank(&trial, &terms);
        if let Some(row) = sheet.find(&blank) {
            rows.push(row);
        } else if exit == Exit::Answered {
            match process::run(&trial, &terms, blank, &supervisor.cancel())? {
                Some(row) => {
                    sheet.add(&row)?;
                    tell(number, plan.len(), &trial, &row);
                    rows.push(row);
                }
                None => exit = Exit::Incomplete,
            }
        }
    }

    let (summary, conflicts) = (Summary::of(&rows, terms.time_limit), conflicts::among(&rows));
    let drawn = svg.map(|mut file| file.save(cactus::plot(&summary).to_svg().as_bytes()));
    if json {
        let fields = json!({ "runs": rows.len(), "planned": plan.len(), "instances": summary.instances, "totals": summary.totals, "virtual_best": summary.virtual_best, "disagreements": conflicts });
        writeln!(out, "{fields}")?;
    } else {
        write!(out, "{summary}")?;
    }
    out.flush()?;
    if exit == Exit::Incomplete {
        let hint = if csv.is_some() { "; the same command goes on from there" } else { "" };
        say(format_args!("incomplete: {} of {} runs are done{hint}", rows.len(), plan.len()));
    }
    conflicts.iter().for_each(|conflict| say(format_args!("THE BENCHMARK FAILS: {conflict}")));
    drawn.transpose()?;
    if let Some(row) = rows.first()
        && rows.iter().all(|row| row.status == "refused")
    {
        return Err(Error::new(format!("every run was refused: {}", row.note)).into());
    }
    Ok(if conflicts.is_empty() { exit } else { Exit::Wrong })
}

/// From a suite, the process moves to the suite's folder, where its files are.
fn planned(catalog: &Catalog, asked: &Bench) -> Result<(Plan, Terms)> {
    let program = alcuin_core::program().and_then(|path| checksum(&path));
    let program =
        program.map_err(|cause| Error::new(format!("cannot read this program: {cause}")))?;
    let suite = match &asked.problem {
        Some(problem) => Suite::of_flags(asked, problem)?,
        None => Suite::open(Path::new(&asked.verb))?,
    };
    let limits = &asked.limits;
    let terms = Terms {
        threads: limits.threads.or(suite.threads).unwrap_or(1),
        time_limit: limits.time_limit.or(suite.time_limit).unwrap_or(USUAL_TIME_LIMIT),
        memory_limit: limits.memory_limit.or(suite.memory_limit),
        version: format!("{}+{program}", env!("CARGO_PKG_VERSION")),
    };
    ensure!(terms.threads > 0, "threads must be at least 1");
    let seeds = asked.seeds.or(suite.seeds).unwrap_or(1);
    let plan =
        Plan::new(catalog, &suite.parts, asked.seed..asked.seed.saturating_add(seeds.into()))?;
    Ok((plan, terms))
}

fn tell(number: usize, all: usize, trial: &Trial, row: &Row) {
    let Trial { case, contender, seed } = trial;
    let note = if row.note.is_empty() { String::new() } else { format!(": {}", row.note) };
    let (ending, seconds) = (row.ending(), row.cpu_seconds);
    say(format_args!(
        "{number}/{all} {case}, {contender}, seed {seed}: {ending} in {seconds:.3} s{note}"
    ));
}
