//! The commands `minizinc`, which registers Alcuin as a solver, and `flatzinc`, which MiniZinc then calls.

use std::io::Write;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::time::Duration;

use alcuin_core::{Describe, Error, Problem, Result, Run, Source, Status, ensure, quote};

use crate::assignment::Assignment;
use crate::minizinc::install;
use crate::model::Model;
use crate::text::for_minizinc;

fn unwritable(cause: std::io::Error) -> Error {
    Error::new(format!("cannot write the output: {cause}"))
}

pub(crate) fn minizinc(words: &[String], out: &mut dyn Write) -> Result<()> {
    let folder = match words {
        [] => std::env::home_dir()
            .ok_or_else(|| Error::new("there is no home folder; give --dir DIR"))?
            .join(".minizinc/solvers"),
        [flag, folder] if flag == "--dir" => folder.into(),
        [word] if word.starts_with("--dir=") => word["--dir=".len()..].into(),
        _ => return Err(Error::new("usage: minizinc [--dir DIR]")),
    };
    writeln!(out, "wrote {}", install(&folder)?.display()).map_err(unwritable)
}

pub(crate) fn flatzinc(
    describe: &Describe<Model>,
    words: &[String],
    out: &mut dyn Write,
) -> Result<()> {
    let (mut words, mut run, mut file) = (words.iter(), Run::new().threads(1), None::<PathBuf>);
    let (mut wants_all, mut wants_count, mut wants_statistics, mut limit) =
        (false, false, false, None);
    while let Some(word) = words.next() {
        let mut number = || {
            words
                .next()
                .and_then(|it| it.parse::<i64>().ok())
                .map(i64::unsigned_abs)
                .ok_or_else(|| Error::new(format!("{word} needs a number")))
        };
        match word.as_str() {
            "-a" => wants_all = true,
            "-s" => wants_statistics = true,
            "--count" => wants_count = true,
            // The search is always free, and only the best solution is printed.
            "-f" | "-i" => {}
            "-n" => (limit, wants_all) = (Some(number()?).filter(|&limit| limit > 0), true),
            "-p" => run = run.threads(number()? as usize),
            "-r" => run = run.seed(number()?),
            "-t" => run = run.time_limit(Duration::from_millis(number()?)),
            _ => ensure!(
                !word.starts_with('-') && file.replace(word.into()).is_none(),
                "{} is no flag, or is a second file",
                quote(word)
            ),
        }
    }
    let file = file.ok_or_else(|| {
        Error::new(
            "usage: flatzinc [-a] [-i] [-n N] [-f] [-p N] [-r SEED] [-s] [-t MS] [--count] FILE",
        )
    })?;
    let (model, mut printed) = (Model::read(&Source::open(&file)?)?, Ok(false));
    let mut print = |solution: &Assignment| {
        printed = writeln!(out, "{}----------", for_minizinc(&model, solution)).map(|()| true);
        if printed.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    let answer = if wants_all && !wants_count && model.objective().is_none() {
        describe.enumerate(&model, &limit.into_iter().fold(run, Run::limit), print)?
    } else {
        let answer =
            if wants_count { describe.count(&model, &run) } else { describe.solve(&model, &run) }?;
        let _ = answer.solutions().iter().take(1).try_for_each(&mut print);
        answer
    };
    let mut ending = match (answer.status(), printed.map_err(unwritable)?) {
        (Status::Impossible, _) => "=====UNSATISFIABLE=====\n",
        (Status::Solved, _) if wants_all || wants_count || model.objective().is_some() => {
            "==========\n"
        }
        (_, false) => "=====UNKNOWN=====\n",
        _ => "",
    }
    .to_owned();
    if wants_statistics || wants_count {
        let name =
            if answer.status() == Status::Incomplete { "nSolutionsAtLeast" } else { "nSolutions" };
        ending.extend(answer.count().map(|count| format!("%%%mzn-stat: {name}={count}\n")));
        ending += &format!(
            "%%%mzn-stat: nodes={}\n%%%mzn-stat: method=\"{}\"\n%%%mzn-stat-end\n",
            answer.usage().steps(),
            answer.strategy()
        );
    }
    out.write_all(ending.as_bytes()).map_err(unwritable)
}
