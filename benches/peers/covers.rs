//! Exact cover by the default strategy: beside the best peer for each kind of file, and on designs.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

use alcuin_benches::cover_file;
use anyhow::{Context, Result};

use crate::race::{Clock, Runner, printed, race};
use crate::{Args, alcuin, compiled, rivals};

fn generators() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("generators")
}

fn generate(script: &str, arguments: &str, file: &Path) -> Result<()> {
    let text =
        printed(Command::new("python3").arg(generators().join(script)).args(arguments.split(' ')))?;
    Ok(fs::write(file, text)?)
}

pub(crate) fn geometric_mean(ratios: &[f64]) -> f64 {
    ratios.iter().product::<f64>().powf(1.0 / ratios.len() as f64)
}

fn word_after(text: &str, word: &str) -> Option<String> {
    let word = text.split_whitespace().skip_while(|other| *other != word).nth(1)?;
    Some(word.trim_matches(|it: char| !it.is_ascii_digit()).to_owned())
}

/// The count modulo 2⁶⁴, as Knuth's programs give it, or the least cost.
fn peer(pipeline: &str, folder: &Path, file: &Path) -> Result<String> {
    let path = std::env::join_paths(
        [folder.to_owned(), generators()]
            .into_iter()
            .chain(std::env::split_paths(&std::env::var_os("PATH").unwrap_or_default())),
    )?;
    let output = Command::new("sh")
        .args(["-c", pipeline])
        .env("PATH", path)
        .stdin(File::open(file)?)
        .output()?;
    let text = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    let none = text.contains("s UNSATISFIABLE").then(|| "0".to_owned());
    let cost = text.split_once("The optimum cost").and_then(|(_, rest)| word_after(rest, "is"));
    none.or(cost)
        .or_else(|| word_after(&text, "Altogether"))
        .with_context(|| format!("{pipeline} printed: {text}"))
}

pub(crate) fn suite(args: &Args) -> Result<()> {
    println!(
        "Twenty exact covers, processor seconds. Target: 4x the best peer in geometric mean, and 0.5x on each."
    );
    let (folder, mut kinds) = (tempfile::tempdir()?, BTreeMap::<_, Vec<_>>::new());
    let file = &folder.path().join("cover.dlx");
    for row in include_str!("../suites/covers.tsv").lines().skip(1) {
        let [arguments, kind, pipeline] = row.split('\t').collect::<Vec<_>>()[..] else {
            anyhow::bail!("no row: {row}")
        };
        generate("covers.py", arguments, file)?;
        let (verb, field) = if kind == "costs" { ("solve", "/value") } else { ("count", "/count") };
        let ours = || {
            let answer =
                alcuin(&format!("{verb} exact-cover file={} --threads 1", file.display()), field)?;
            Ok((answer.parse::<u128>()? as u64).to_string())
        };
        let mut runners: Vec<Runner> = vec![Box::new(ours)];
        runners.extend(
            args.knuth.iter().map(|folder| Box::new(|| peer(pipeline, folder, file)) as Runner),
        );
        let times = race(args.rounds, Clock::Processor, &runners)?;
        print!("  {arguments:28} alcuin {:.3}", times[0]);
        if let Some(theirs) = times.get(1) {
            print!("  {pipeline} {theirs:.3} ({:.1}x)", theirs / times[0]);
            [kind, "all"]
                .into_iter()
                .for_each(|kind| kinds.entry(kind).or_default().push(theirs / times[0]));
        }
        println!();
    }
    kinds.iter().for_each(|(kind, ratios)| {
        println!("  geometric mean, {kind}: {:.1}x", geometric_mean(ratios))
    });
    if kinds.is_empty() {
        println!("  The peers were not measured: give --knuth FOLDER");
    }
    Ok(())
}

pub(crate) fn designs(args: &Args) -> Result<()> {
    println!(
        "Designs, processor seconds. Targets: 5x the baselines in geometric mean; certifying at most 5 counts."
    );
    let (folder, mut ratios) = (tempfile::tempdir()?, Vec::new());
    let (file, certificate) =
        (&folder.path().join("design.dlx"), folder.path().join("certificate"));
    let multiarch =
        format!("-I/usr/include/{}", printed(Command::new("c++").arg("-print-multiarch"))?.trim());
    let [residues, orbits] =
        ["residues.cpp", "orbits.cpp"].map(|name| compiled("c++", name, &[&multiarch, "-lnauty"]));
    let ((_one, residues), (_other, orbits)) = (residues?, orbits?);
    for (arguments, has_classes) in [
        ("steiner 2 3 15", false),
        ("latin 7", false),
        ("latin 8", false),
        ("sudoku 2 4", false),
        ("sudoku 2 3", true),
    ] {
        generate("designs.py", arguments, file)?;
        let ours = |flags: &str, field| {
            alcuin(&format!("count exact-cover file={} --threads 1{flags}", file.display()), field)
        };
        let theirs = || {
            let mut command = Command::new(if has_classes { &orbits } else { &residues });
            let text = printed(
                command
                    .args(if has_classes { &["classes", "1"][..] } else { &[] })
                    .stdin(File::open(file)?),
            )?;
            word_after(&text, "labelled").with_context(|| format!("the baseline printed: {text}"))
        };
        let certified = || ours(&format!(" --force --proof {}", certificate.display()), "/count");
        let runners: Vec<Runner> = match has_classes {
            true => {
                vec![Box::new(|| ours(" --up-to isomorphism", "/facts/labelled")), Box::new(theirs)]
            }
            false => vec![Box::new(|| ours("", "/count")), Box::new(theirs), Box::new(certified)],
        };
        let times = race(args.rounds, Clock::Processor, &runners)?;
        ratios.push(times[1] / times[0]);
        let certifying = times
            .get(2)
            .map(|time| format!("  certified {time:.3} ({:.1} counts)", time / times[0]));
        println!(
            "  {arguments:16} alcuin {:.3}  baseline {:.3} ({:.1}x){}",
            times[0],
            times[1],
            times[1] / times[0],
            certifying.unwrap_or_default()
        );
    }
    println!("  geometric mean: {:.1}x", geometric_mean(&ratios));
    Ok(())
}

pub(crate) fn polyforms(args: &Args) -> Result<()> {
    let (file, words) = (
        &cover_file("pent6x10"),
        "count polyforms pieces=pentominoes board=6x10 --up-to symmetry --threads 1",
    );
    let mut runners: Vec<Runner> = vec![Box::new(|| alcuin(words, "/facts/labelled"))];
    runners.extend(args.ssxcc.iter().map(|path| Box::new(|| rivals::ssxcc(path, file)) as Runner));
    let times = race(args.rounds, Clock::Processor, &runners)?;
    println!("Pentominoes up to symmetry, processor seconds. Target: 40x faster than ssxcc.");
    let ssxcc = times.get(1).map(|ssxcc| format!("  ssxcc {ssxcc:.3} ({:.1}x)", ssxcc / times[0]));
    println!("  alcuin {:.3}{}", times[0], ssxcc.unwrap_or_default());
    Ok(())
}
