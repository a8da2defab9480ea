//! Recomputes the numerical claims of the three source texts, which `claims/claims.toml` lists.

mod readings;

use std::fmt::Write;
use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use crate::{output, root};

const PREFACE: &str = "\
# The sources' claims

Alcuin's puzzles come from three texts. `cargo xtask claims` runs the commands below, fails if any result
is other than `xtask/claims/claims.toml` expects, and writes this page. Where one row has several values,
commas part the instances of a sweep, and semicolons part the commands.

Two of Ball's remarks state nothing definite enough to compute: that on star polygons, and the footnote
on the sphere.
";

#[derive(Deserialize)]
struct Texts {
    text: Vec<Text>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Text {
    title: String,
    claim: Vec<Claim>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Claim {
    says: String,
    run: Vec<String>,
    /// What to [read](readings::read) off the commands' output.
    read: String,
    /// What the text gives for that, and the right value if the text is wrong.
    source: String,
    truth: Option<String>,
    #[serde(default)]
    note: String,
}

pub(crate) fn recompute(alcuin: &Path) -> Result<()> {
    let Texts { text } =
        toml::from_str(&fs::read_to_string(root().join("xtask/claims/claims.toml"))?)?;
    let (mut page, mut surprises, mut tally) = (PREFACE.to_owned(), String::new(), [0, 0]);
    for Text { title, claim } in text {
        writeln!(
            page,
            "\n## {title}\n\n| Claim | Result | Verdict | Command |\n|---|---|---|---|"
        )?;
        for Claim { says, run, read, source, truth, note } in claim {
            let outputs = run.iter().map(|words| {
                let mut command = Command::new(alcuin);
                let lines =
                    output(command.args(words.split(' ')).arg("--json").current_dir(root()))?;
                Ok(lines.lines().map(str::parse).collect::<Result<_, _>>()?)
            });
            let result = readings::read(&read, &outputs.collect::<Result<Vec<_>>>()?)
                .context(says.clone())?;
            let expected = truth.as_ref().unwrap_or(&source);
            if result != *expected || truth.as_ref() == Some(&source) {
                writeln!(surprises, "{says}: {result}, not {expected}")?;
            }
            let holds = result == source;
            tally[usize::from(holds)] += 1;
            let verdict = if holds { "holds" } else { "**corrected**" };
            let commands: Vec<_> = run.iter().map(|words| format!("`alcuin {words}`")).collect();
            let result = if note.is_empty() { result } else { format!("{result}. {note}") };
            writeln!(page, "| {says} | {result} | {verdict} | {} |", commands.join("<br>"))?;
        }
    }
    ensure!(surprises.is_empty(), "these are not as expected:\n{surprises}");
    println!("{} claims hold, and {} are corrected.", tally[1], tally[0]);
    Ok(fs::write(root().join("docs/puzzles/claims.md"), page)?)
}
