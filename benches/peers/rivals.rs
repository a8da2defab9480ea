//! The other solvers of exact cover. Each returns its count.

use std::collections::HashMap;
use std::fs::{self, File};
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};
use dlx::choose::{mrv_chooser, no_tiebreak, prefer_any};
use dlx::{Int, OptOrder, Solver, Uint};

use crate::race::printed;

/// Knuth's program, which reads standard input and ends with "Altogether N solutions".
pub(crate) fn ssxcc(program: &Path, file: &Path) -> Result<String> {
    let text = printed(Command::new(program).stdin(File::open(file)?))?;
    let mut words = text.split_whitespace().skip_while(|word| *word != "Altogether");
    Ok(words.nth(1).context("ssxcc printed no count")?.to_owned())
}

/// The `dlx` crate, by its algorithm without colours where that will do.
pub(crate) fn dlx_crate(file: &Path) -> Result<String> {
    let text = fs::read_to_string(file)?;
    let mut lines = text.lines().filter(|line| !line.starts_with('|'));
    let names = lines.next().context("no items")?.split_whitespace();
    let primary = names.clone().take_while(|name| *name != "|").count() as Uint;
    let items: HashMap<_, Uint> = names.filter(|name| *name != "|").zip(0..).collect();
    let secondary = items.len() as Uint - primary;
    let mut colours = HashMap::from([("", 0)]);
    let mut mark = |word| {
        let (item, colour) = str::split_once(word, ':').unwrap_or((word, ""));
        let next = colours.len() as Int;
        (items[item], *colours.entry(colour).or_insert(next))
    };
    let options: Vec<Vec<_>> =
        lines.map(|line| line.split_whitespace().map(&mut mark).collect()).collect();

    let count = if colours.len() > 1 {
        count(dlx::c::make_problem(primary, secondary, &options, OptOrder::Seq))
    } else {
        let plain = options.iter().map(|option| option.iter().map(|mark| mark.0).collect());
        count(dlx::x::make_problem(primary, secondary, &plain.collect::<Vec<_>>(), OptOrder::Seq))
    };
    Ok(count.to_string())
}

fn count(mut problem: impl dlx::Solve) -> usize {
    let (mut solver, mut chooser) =
        (Solver::new(&mut problem), mrv_chooser(prefer_any(), no_tiebreak()));
    std::iter::from_fn(|| solver.next_solution(&mut chooser).then_some(())).count()
}
