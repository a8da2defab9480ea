//! The manual's commands run, its transcripts are true, and its code is that of the examples.

use std::fs;
use std::path::PathBuf;

use crate::program::{Folder, Ran, data, is_installed};

fn pages() -> Vec<PathBuf> {
    ["", "own-problems", "puzzles", "reference"]
        .into_iter()
        .flat_map(|part| fs::read_dir(data("../../docs").join(part)).unwrap())
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.is_file())
        .chain([data("../../README.md"), data("transcripts.md")])
        .collect()
}

/// Each fenced block, with the word after its fence.
fn blocks(page: &str) -> impl Iterator<Item = (&str, &str)> {
    page.split("```").skip(1).step_by(2).map(|block| block.split_once('\n').unwrap())
}

/// In a transcript, `[..]` stands for anything within a line, and a line of `...` for any lines.
fn matches(expected: &str, found: &str) -> bool {
    let [expected, found] =
        [expected, found].map(|text| text.trim_end().split('\n').collect::<Vec<_>>());
    lines_match(&expected, &found)
}

fn lines_match(expected: &[&str], found: &[&str]) -> bool {
    match (expected, found) {
        (["...", rest @ ..], _) => (0..=found.len()).any(|at| lines_match(rest, &found[at..])),
        ([line, rest @ ..], [first, more @ ..]) => {
            line_matches(line, first) && lines_match(rest, more)
        }
        _ => expected.is_empty() && found.is_empty(),
    }
}

fn line_matches(expected: &str, found: &str) -> bool {
    let Some((start, end)) = expected.split_once("[..]") else { return expected == found };
    found.strip_prefix(start).is_some_and(|rest| {
        let mut places = rest.char_indices().map(|at| at.0).chain([rest.len()]);
        places.any(|at| line_matches(end, &rest[at..]))
    })
}

/// A command that wants a release build says `# slow`, and one that is not to exit with 0 says so.
/// Those of cargo are run by `.ci/run` and the tasks of `cargo xtask`.
fn run_pages(with_slow: bool) {
    let mut commands = 0;
    for path in pages() {
        let (page, folder) = (fs::read_to_string(&path).unwrap(), Folder::new());
        for sample in fs::read_dir(data("samples")).unwrap().map(Result::unwrap) {
            fs::copy(sample.path(), folder.path("").join(sample.file_name())).unwrap();
        }
        let mut run = |line: &str| {
            let lacks = |program: &&str| {
                let needs = *program == "minizinc" && line.contains(".mzn");
                (needs || line.split([' ', ':']).any(|word| word == *program))
                    && !is_installed(program)
            };
            let is_ours =
                line.split(' ').any(|word| word == "alcuin") && !line.starts_with("cargo");
            if !is_ours
                || line.contains("# slow") && !with_slow
                || ["parallel", "cadical", "minizinc"].iter().any(lacks)
            {
                return None;
            }
            let ran = Ran::of(folder.shell(&line.replace(" --submit", "")).spawn().unwrap());
            let exit =
                line.split_once("# exits with ").map_or(0, |(_, exit)| exit[..1].parse().unwrap());
            assert_eq!(ran.exit, exit, "{}: {line}: {}", path.display(), ran.err);
            commands += 1;
            Some(ran)
        };
        for (language, block) in blocks(&page) {
            if language == "sh" {
                block.replace("\\\n", "").lines().for_each(|line| drop(run(line)));
            }
            if language != "console" {
                continue;
            }
            for transcript in format!("\n{block}").split("\n$ ").skip(1) {
                let (line, expected) = transcript.split_once('\n').unwrap_or((transcript, ""));
                if let Some(Ran { out, err, exit }) = run(line) {
                    let found = if exit == 0 { out } else { out + &err };
                    assert!(
                        matches(expected, &found),
                        "{}: {line} prints\n{found}",
                        path.display()
                    );
                }
            }
        }
    }
    assert!(commands > 50);
}

#[test]
fn the_quick_commands_run() {
    run_pages(false);
}

#[test]
#[ignore = "slow"]
fn all_the_commands_run() {
    run_pages(true);
}

#[test]
fn the_guide_quotes_the_examples_and_they_are_short() {
    let examples = fs::read_dir(data("../../crates/alcuin/examples")).unwrap();
    let examples: Vec<_> =
        examples.map(|file| fs::read_to_string(file.unwrap().path()).unwrap()).collect();
    assert!(examples.iter().all(|example| example.lines().count() <= 80));
    let guide = fs::read_to_string(data("../../docs/own-problems/extending.md")).unwrap();
    let quoted: Vec<_> = blocks(&guide).filter(|block| block.0 == "rust").collect();
    assert!(!quoted.is_empty());
    for (_, code) in quoted {
        assert!(examples.iter().any(|example| example.contains(code)), "no example has\n{code}");
    }
}

#[test]
fn the_readme_writes_the_sample_that_it_counts() {
    let readme = fs::read_to_string(data("../../README.md")).unwrap();
    let (_, script) = blocks(&readme).find(|(_, block)| block.starts_with("python3")).unwrap();
    if is_installed("python3") {
        let folder = Folder::new();
        assert_eq!(Ran::of(folder.shell(script).spawn().unwrap()).exit, 0);
        let sample = fs::read_to_string(data("samples/triples.dlx")).unwrap();
        assert_eq!(folder.read("triples.dlx"), sample);
    }
}

#[test]
fn the_index_has_every_page_and_every_problem() {
    let index = fs::read_to_string(data("../../docs/README.md")).unwrap();
    for path in pages().iter().filter(|path| path.starts_with(data("../../docs"))) {
        let name = path.strip_prefix(data("../../docs")).unwrap().to_str().unwrap();
        assert!(name == "README.md" || index.contains(&format!("]({name}")), "{name}");
    }
    for entry in alcuin::catalog().entries() {
        assert!(index.contains(&format!("`{}`", entry.name())), "{}", entry.name());
    }
}

#[test]
fn links_lead_somewhere() {
    for path in pages() {
        let page = fs::read_to_string(&path).unwrap();
        for link in page.split("](").skip(1).filter_map(|rest| rest.split(')').next()) {
            if link.starts_with("http") {
                continue;
            }
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { path.clone() } else { path.with_file_name(file) };
            let has_anchor =
                || anchors(&fs::read_to_string(&target).unwrap()).any(|it| it == anchor);
            assert!(
                target.exists() && (anchor.is_empty() || has_anchor()),
                "{}: {link}",
                path.display()
            );
        }
    }
}

/// The names by which links reach a page's headings.
fn anchors(page: &str) -> impl Iterator<Item = String> {
    page.lines().filter(|line| line.starts_with('#')).map(|line| {
        let words = line.trim_start_matches(['#', ' ']).to_lowercase().replace(' ', "-");
        words.replace(|letter: char| !letter.is_alphanumeric() && letter != '-', "")
    })
}
