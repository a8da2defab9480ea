//! The verb `bench`.

use std::collections::HashMap;

use crate::program::{Folder, Ran};

fn rows(folder: &Folder) -> Vec<HashMap<String, String>> {
    let mut reader = csv::Reader::from_path(folder.path("runs.csv")).unwrap();
    reader.deserialize().map(Result::unwrap).collect()
}

fn column(folder: &Folder, name: &str) -> String {
    rows(folder).iter().map(|row| row[name].clone()).collect::<Vec<_>>().join(" ")
}

fn unruly(folder: &Folder, words: &str) -> Ran {
    let words = format!("bench count queens --csv runs.csv --force {words}");
    Ran::of(folder.other(env!("CARGO_BIN_EXE_unruly"), &words).spawn().unwrap())
}

#[test]
fn strategies_take_turns_and_a_stopped_benchmark_goes_on() {
    let folder = Folder::new();
    let words = "bench count no-three-in-line size=3..4 --vary strategy=bitset,sat --csv runs.csv \
        --svg plot.svg --seeds";
    let out = folder.output(&format!("{words} 2"));
    assert!(out.contains("count no-three-in-line size=4\n") && out.contains("PAR-2"), "{out}");
    assert_eq!(column(&folder, "strategy"), "bitset sat bitset sat sat bitset sat bitset");
    assert_eq!(column(&folder, "count"), "2 2 11 11 2 2 11 11");
    let svg = folder.read("plot.svg");
    assert!(roxmltree::Document::parse(&svg).is_ok() && svg.contains(">bitset<"));

    // As a spreadsheet saves it, and cut short in its last row.
    let (before, text) = (rows(&folder), folder.read("runs.csv"));
    let last = text.trim_end().rfind('\n').unwrap();
    folder.write("runs.csv", format!("\u{feff}{}", text[..last + 30].replace('\n', "\r\n")));
    let ran = folder.run(&format!("{words} 3"));
    assert_eq!((ran.exit, ran.err.lines().count(), rows(&folder).len()), (0, 5, 12), "{}", ran.err);
    assert_eq!(rows(&folder)[..7], before[..7]);
    folder.write("runs.csv", "my,notes\n");
    folder.assert_fails(&format!("{words} 1"), 2, "--force");
}

#[test]
fn a_seed_changes_the_course_of_a_sat_run() {
    let folder = Folder::new();
    folder.output("bench solve pavement order=12 --strategy sat --vary cardinality=totalizer,network --seeds 3 --csv runs.csv");
    let mut steps: Vec<_> = rows(&folder).into_iter().map(|row| row["steps"].clone()).collect();
    assert_eq!(column(&folder, "strategy"), ["sat"; 6].join(" "));
    steps.sort();
    steps.dedup();
    assert!(steps.len() > 2, "{steps:?}");
}

#[test]
fn a_crash_is_a_row_and_a_runaway_is_killed() {
    let folder = Folder::new();
    let ran = unruly(&folder, "--vary strategy=panics,aborts,hangs,rows --time-limit 500ms");
    assert_eq!(
        (ran.exit, column(&folder, "status").as_str()),
        (0, "crashed crashed incomplete solved")
    );
    assert!(rows(&folder)[0]["note"].contains("=oops, \"twice\""));
    assert_eq!(rows(&folder)[2]["reason"], "time-limit");
    if cfg!(target_os = "linux") {
        unruly(&folder, "--strategy swells --memory-limit 100M");
        assert_eq!(column(&folder, "reason"), "memory-limit");
    }
}

#[test]
fn a_wrong_answer_fails_the_benchmark() {
    let folder = Folder::new();
    for (strategy, message) in [
        ("miscounts", "count=92, but miscounts (seed 0) says solved count=91"),
        ("cheats", "attack"),
    ] {
        let ran = unruly(&folder, &format!("--vary strategy=rows,{strategy}"));
        assert!(
            ran.exit == 1 && ran.err.contains("FAILS") && ran.err.contains(message),
            "{}",
            ran.err
        );
        assert_eq!(rows(&folder).len(), 2);
    }
}

#[test]
fn a_suite_names_files_from_its_own_folder() {
    let folder = Folder::new();
    let suite = "seeds = 2\n[[bench]]\nverb = 'enumerate'\nproblem = 'exact-cover'\nwith = { file = 'queens8.dlx', strategy = ['bitset', 'cells'] }\n\
        [[bench]]\nverb = 'solve'\nproblem = 'formula'\nwith = { terms = ['1,2,3,4', '1,1,1'] }\n";
    folder.write("dlx/suite.toml", suite);
    folder.output("bench dlx/suite.toml --csv runs.csv --seeds 1");
    assert_eq!(column(&folder, "count"), "92 92  ");
    folder
        .output("bench solve formula --vary 'terms=\"1,2,3,4\",\"1,1,1\"' --csv runs.csv --force");
    assert_eq!(column(&folder, "params"), "terms=1,2,3,4 terms=1,1,1");
    for (right, wrong, message) in [
        ("formula", "formla", "line 8"),
        ("'solve'", "'draw'", "line 7"),
        ("seeds", "sedes", "line 1"),
    ] {
        folder.write("dlx/suite.toml", suite.replace(right, wrong));
        folder.assert_fails("bench dlx/suite.toml", 2, &format!("suite.toml, {message}"));
    }
}

#[test]
fn a_bad_plan_is_refused_before_any_run() {
    let folder = Folder::new();
    for (words, message) in [
        ("count", "needs a problem"),
        ("count queens size=30..33", "from 1 to 32"),
        ("count queens --vary strategy=rows,cols", "cols"),
        ("count queens --vary sise=4,5", "size"),
        ("count queens --up-to rotation", "rotation"),
        ("solve pavement order=4 --vary cardinality=unary", "totalizer"),
    ] {
        folder.assert_fails(&format!("bench {words} --csv runs.csv"), 2, message);
        assert!(!folder.path("runs.csv").exists());
    }
}

#[test]
fn the_suites_that_come_with_alcuin_are_sound() {
    let files = std::fs::read_dir(crate::program::data("../../benches/suites")).unwrap();
    let files = files.map(|file| file.unwrap().path());
    for suite in files.filter(|file| file.extension().is_some_and(|ending| ending == "toml")) {
        let folder = Folder::new();
        let mut command = folder.command("bench --csv runs.csv --seeds 1 --time-limit 1ms");
        let ran = Ran::of(command.arg(suite).spawn().unwrap());
        assert!(ran.exit == 0 && column(&folder, "status").contains("incomplete"), "{}", ran.err);
        assert!(!column(&folder, "status").contains("refused"));
    }
}

#[test]
fn a_row_belongs_to_one_program() {
    let folder = Folder::new();
    let words = "bench count queens --strategy rows --csv runs.csv";
    folder.output(words);
    // As format 1 has it, without a checksum.
    let version = column(&folder, "version");
    let plain = version.split_once('+').unwrap().0;
    folder.write("runs.csv", folder.read("runs.csv").replace(&version, plain));
    for (program, rows_then) in
        [(env!("CARGO_BIN_EXE_outside"), 2), (env!("CARGO_BIN_EXE_unruly"), 3)]
    {
        for _ in 0..2 {
            let ran = Ran::of(folder.other(program, &format!("{words} --json")).spawn().unwrap());
            assert!(
                ran.err.contains("of another build") && ran.record()["runs"] == 1,
                "{}",
                ran.err
            );
            assert_eq!(rows(&folder).len(), rows_then);
        }
    }
}

#[test]
fn a_folder_is_swept_and_the_default_is_set_against_the_virtual_best() {
    let folder = Folder::new();
    std::fs::create_dir_all(folder.path("set/deeper")).unwrap();
    folder.assert_fails("bench count exact-cover file=set", 2, "no file in set");
    folder.write("set/b.dlx", folder.read("dlx/queens8.dlx"));
    folder.write("set/a.dlx", "a b\na\nb\na b\n");
    let ran = folder.run(
        "bench count exact-cover file=set --vary strategy=cells,default,sat --csv runs.csv --json",
    );
    assert!(ran.err.contains("deeper is no file"), "{}", ran.err);
    assert_eq!(column(&folder, "count"), "2 2 2 92 92 92");
    let times: Vec<f64> =
        rows(&folder).iter().map(|row| row["cpu_seconds"].parse().unwrap()).collect();
    let best = (times[0].min(times[2]) + times[3].min(times[5])) / 2.0;
    assert!((ran.record()["virtual_best"]["par2"].as_f64().unwrap() - best).abs() < 1e-9);
    let out = folder.output("bench count exact-cover file=set");
    assert!(out.contains("x the virtual best") && out.contains("by "), "{out}");
}
