//! Signals, closed pipes and memory.

use std::fmt::Write;
use std::io::{BufRead, BufReader};

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;

use crate::program::{Folder, Ran};

#[test]
fn a_signal_prints_and_saves_what_is_known() {
    for signal in [Signal::SIGINT, Signal::SIGTERM] {
        let folder = Folder::new();
        let words = "enumerate queens size=18 --to boards --out record --json --time-limit 60s";
        let mut child = folder.command(words).spawn().unwrap();
        while !folder.path("boards").exists() && child.try_wait().unwrap().is_none() {
            std::thread::sleep(std::time::Duration::from_millis(5));
        }
        kill(Pid::from_raw(child.id() as i32), signal).unwrap();
        let ran = Ran::of(child);
        assert_eq!((ran.exit, &ran.record()["reason"]), (3, &"signal".into()));
        assert_eq!(ran.record()["count"], folder.read("boards").lines().count().to_string());
        assert_eq!(folder.read("record"), ran.out);
    }
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let folder = Folder::new();
    let mut child = folder.command("enumerate queens size=20 --time-limit 60s").spawn().unwrap();
    let first = BufReader::new(child.stdout.take().unwrap()).lines().next();
    assert_eq!(first.unwrap().unwrap(), "solution 1");
    let ran = Ran::of(child);
    assert_eq!((ran.exit, ran.err.as_str()), (0, ""));
}

#[test]
fn a_million_options_take_memory_in_proportion() {
    let folder = Folder::new();
    let mut text: String = (0..1000).flat_map(|k| [format!("r{k} "), format!("c{k} ")]).collect();
    (0..1_000_000).for_each(|k| write!(text, "\nr{} c{}", k / 1000, k % 1000).unwrap());
    folder.write("rooks.dlx", text);
    for strategy in ["bitset", "cells"] {
        let words =
            format!("solve exact-cover file=rooks.dlx --strategy {strategy} --threads 2 --json");
        assert_eq!(
            folder.run(&format!("{words} --memory-limit 400M")).record()["status"],
            "solved"
        );
        let starved = folder.run(&format!("{words} --memory-limit 40M"));
        assert_eq!((starved.exit, starved.out.as_str()), (3, ""));
        assert!(starved.err.contains("the memory limit passed while reading"), "{}", starved.err);
    }
}

/// Each would take a hundred megabytes or more in one step.
#[test]
fn large_instances_stop_short_of_the_memory_limit() {
    let (folder, mut random) = (Folder::new(), fastrand::Rng::with_seed(1));
    let edge = |_| format!("['v', 'v', {:?}],\n", [(); 4].map(|()| random.i32(-999..999)));
    folder.write("net", format!("edges = [{}]", (0..5000).map(edge).collect::<String>()));
    for words in [
        "count growth file=net radius=9",
        "count square-grid rows=1000000 columns=1000000",
        "solve squares target=999983 model=grid",
        "solve pavement order=4096",
    ] {
        let record = folder.run(&format!("{words} --memory-limit 40M --json")).record();
        assert_eq!(record["reason"], "memory-limit", "{words}");
        assert!(record["run"]["peak_bytes"].as_u64().unwrap() < 60 << 20, "{words}");
    }
}

#[test]
fn a_stopped_spectrum_shows_only_its_first_spacings() {
    let words = "count square-spectrum across=30 down=30 span=63 --time-limit 300ms --json";
    let record = Folder::new().run(words).record();
    assert_eq!(record["reason"], "time-limit");
    let bins = record["facts"]["histogram"].as_object().unwrap().len();
    assert_eq!(record["solutions"].as_array().unwrap().len(), bins.min(20));
}
