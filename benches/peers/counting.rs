//! Model counting, beside Ganak.

use std::fs::{self, File};
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};

use crate::race::{Clock, Runner, printed, race};
use crate::{Args, alcuin};

/// The arguments of `generators/formulas.py`.
const FORMULAS: [&str; 9] = [
    "matchings 8 8",
    "colourings 8 8 3",
    "independent 80 200 1",
    "random3 60 150 1",
    "random3 100 400 1",
    "parity 170 122 1",
    "circuit 24 4 1",
    "image 24 30 3 1",
    "shadow 80 270 20 1",
];

pub(crate) fn formulas(args: &Args) -> Result<()> {
    println!("Model counting, processor seconds. Targets against Ganak: 2x faster in geometric");
    println!("mean, and at least 0.25x on each.");
    let python = |script: &str| {
        let mut command = Command::new(&args.python);
        command.arg(Path::new(env!("CARGO_MANIFEST_DIR")).join(script));
        command
    };
    let has_ganak = printed(Command::new(&args.python).args(["-c", "import pyganak"])).is_ok();
    let (folder, mut speed_ups) = (tempfile::tempdir()?, Vec::new());
    let file = &folder.path().join("formula.cnf");
    for formula in FORMULAS {
        fs::write(file, printed(python("generators/formulas.py").args(formula.split(' ')))?)?;
        let words = format!("count cnf file={} --threads 1", file.display());
        let mut runners: Vec<Runner> = vec![Box::new(|| alcuin(&words, "/count"))];
        if has_ganak {
            runners.push(Box::new(|| {
                let text = printed(python("baselines/ganak.py").stdin(File::open(file)?))?;
                let count = text.lines().rfind(|line| line.starts_with(char::is_numeric));
                Ok(count.context("Ganak printed no count")?.to_owned())
            }));
        }
        let times = race(args.rounds, Clock::Processor, &runners)?;
        print!("  {formula:22} alcuin {:.3}", times[0]);
        if let Some(ganak) = times.get(1) {
            print!("  Ganak {ganak:.3} ({:.1}x)", ganak / times[0]);
            speed_ups.push(ganak / times[0]);
        }
        println!();
    }
    if has_ganak {
        let mean = speed_ups.iter().product::<f64>().powf(1.0 / FORMULAS.len() as f64);
        println!("  geometric mean against Ganak: {mean:.1}x");
    } else {
        println!("  Ganak was not measured: pip install pyganak, and give --python PATH");
    }
    Ok(())
}
