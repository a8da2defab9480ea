//! Finite-domain models by the default strategy, beside Gecode. Flattening is not timed.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, bail};

use crate::covers::geometric_mean;
use crate::race::{Clock, Runner, printed, race};
use crate::{Args, alcuin};

pub(crate) fn suite(args: &Args) -> Result<()> {
    println!(
        "Models, processor seconds. Targets: counts 10x Gecode in geometric mean, none slower; Golomb 0.5x."
    );
    let (folder, models, mut ratios) =
        (tempfile::tempdir()?, Path::new(env!("CARGO_MANIFEST_DIR")).join("models"), Vec::new());
    let [ours, theirs] = ["ours.fzn", "theirs.fzn"].map(|name| folder.path().join(name));
    printed(
        Command::new(std::env::current_exe()?.with_file_name("alcuin"))
            .args(["minizinc", "--dir"])
            .arg(folder.path()),
    )?;
    for row in include_str!("../suites/models.tsv").lines().skip(1) {
        let [name, size, library] = row.split('\t').collect::<Vec<_>>()[..] else {
            bail!("no row: {row}")
        };
        let gecode =
            if library == "native" { models.join("gecode/gecode.msc") } else { "gecode".into() };
        for (solver, file) in [(folder.path().join("alcuin.msc"), &ours), (gecode, &theirs)] {
            let mut command = Command::new("minizinc");
            command
                .args([
                    "-c",
                    "--no-output-ozn",
                    "--output-mode",
                    "dzn",
                    "-D",
                    &format!("n={size}"),
                    "--solver",
                ])
                .arg(solver);
            printed(command.arg(models.join(format!("{name}.mzn"))).arg("--fzn").arg(file))?;
        }
        let is_count = name != "golomb";
        // Gecode is spared the printing of the solutions that it counts.
        let silent = |line: &str| {
            line.split_once(":: output_array")
                .and_then(|(start, rest)| Some(format!("{start}{}", rest.split_once("])")?.1)))
        };
        if is_count {
            let lines: Vec<_> = fs::read_to_string(&theirs)?
                .lines()
                .map(|line| silent(line).unwrap_or(line.into()))
                .collect();
            fs::write(&theirs, lines.join("\n"))?;
        }
        let gecode = || {
            let text = printed(
                Command::new("fzn-gecode")
                    .args(if is_count { &["-a", "-s"][..] } else { &[] })
                    .args(["-c-d", "1"])
                    .arg(&theirs),
            )?;
            let answer = match is_count {
                true => text.rsplit_once("solutions=").and_then(|(_, rest)| rest.lines().next()),
                false => text.rsplit_once("]);").and_then(|(start, _)| start.rsplit(' ').next()),
            };
            Ok(answer.context("Gecode printed no answer")?.to_owned())
        };
        let (verb, field) = if is_count { ("count", "/count") } else { ("solve", "/value") };
        let runners: [Runner; 2] = [
            Box::new(|| {
                alcuin(&format!("{verb} model file={} --threads 1", ours.display()), field)
            }),
            Box::new(gecode),
        ];
        let times = race(args.rounds, Clock::Processor, &runners)?;
        println!(
            "  {name:12} alcuin {:.3}  Gecode {:.3} ({:.1}x)",
            times[0],
            times[1],
            times[1] / times[0]
        );
        ratios.extend(is_count.then(|| times[1] / times[0]));
    }
    println!("  geometric mean of the counts: {:.1}x", geometric_mean(&ratios));
    Ok(())
}
