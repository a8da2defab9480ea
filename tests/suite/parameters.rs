//! Every number and size that a user can give has a stated limit, and nothing goes wrong at its ends.

use serde_json::Value;

use crate::program::{Folder, Ran};

/// A command for each problem and verb, with each parameter's name and limits.
fn parameters(folder: &Folder) -> Vec<(String, String, [i128; 2])> {
    let mut all = Vec::new();
    for entry in folder.run("list --json").record().as_array().unwrap() {
        let example: Vec<_> = entry["example"].as_str().unwrap().split(' ').skip(2).collect();
        let verbs = entry["verbs"].as_array().unwrap().iter().filter_map(Value::as_str);
        for verb in verbs.filter(|verb| ["solve", "count", "explore"].contains(verb)) {
            for param in entry["params"].as_array().unwrap() {
                let (name, values) =
                    (param["name"].as_str().unwrap(), param["values"].as_str().unwrap());
                let Some((least, most)) = values
                    .strip_prefix("a whole number from ")
                    .and_then(|ends| ends.split_once(" to "))
                else {
                    continue;
                };
                let others = example.iter().take_while(|word| !word.starts_with("--"));
                let others: Vec<_> =
                    others.filter(|word| !word.starts_with(&format!("{name}="))).copied().collect();
                all.push((
                    format!("{verb} {}", others.join(" ")),
                    name.to_owned(),
                    [least, most].map(|end| end.parse().unwrap()),
                ));
            }
        }
    }
    assert!(all.len() > 50);
    all
}

#[test]
fn one_past_a_limit_is_refused() {
    let folder = Folder::new();
    for (words, name, [least, most]) in parameters(&folder) {
        assert!(
            ![u32::MAX.into(), u64::MAX.into(), i64::MAX.into()].contains(&most),
            "{words}: {name} has no limit"
        );
        for value in [least - 1, most + 1] {
            folder.assert_fails(
                &format!("{words} {name}={value}"),
                2,
                &format!("{name} must be a whole number from"),
            );
        }
    }
}

#[test]
fn one_past_the_limit_of_a_text_an_option_or_a_number_in_a_file_is_refused() {
    let folder = Folder::new();
    let up_to = |last: u32| Vec::from_iter((1..=last).map(|number| number.to_string())).join(",");
    let moves = (0..10_001).map(|at| format!("m{at} = '({} {})'\n", 1 + at % 100, 101 + at / 100));
    folder.write("moves.toml", format!("[moves]\n{}", String::from_iter(moves)));
    folder.write("times.dlx", "1000000001|a\na\n");
    folder.write("cost.dlx", "a\na |1000000000000001\n");
    for (words, message) in [
        ("polyforms board=2x2 pieces=polyominoes-11", "from 1 to 10"),
        ("polyforms board=2x2x2 pieces=polycubes-8", "from 1 to 7"),
        ("polyforms board=2x2 pieces=polyiamonds-13", "from 1 to 12"),
        ("polyforms board=2x2 pieces=polyhexes-9", "from 1 to 8"),
        ("polyforms pieces=dominoes board=100001x1", "at most 100000 cells"),
        ("polyforms pieces=dominoes board=2x2 copies=0:100001", "up to 100000"),
        (&format!("sliding tiles={},0", up_to(256)), "at most 256 cells"),
        ("sliding tiles=1,2/3,0 megabytes=1048577", "from 0 to 1048576"),
        ("permutations generators=(1,1001)", "from 1 to 1000"),
        (&format!("permutations puzzle=pancake start={}", up_to(1001)), "at most 1000 places"),
        ("permutations file=moves.toml", "at most 10000 moves"),
        ("exact-cover file=dlx/queens8.dlx warm-up=1000000001", "from 0 to 1000000000"),
        ("exact-cover file=times.dlx", "times.dlx, line 1: "),
        ("exact-cover file=cost.dlx", "cost.dlx, line 2: "),
    ] {
        folder.assert_fails(&format!("solve {words}"), 2, message);
    }
}

/// The shell's caps end a run that does not keep its own limits.
#[cfg(unix)]
#[test]
#[ignore = "slow"]
fn the_ends_of_each_range_are_answered_or_refused_within_the_limits() {
    let (folder, mut faults) = (Folder::new(), Vec::new());
    for (words, name, [least, most]) in parameters(&folder) {
        for value in std::collections::BTreeSet::from([least, 0, 1, most]) {
            let line = format!(
                "ulimit -v 3000000; ulimit -t 5; alcuin {words} {name}={value} --threads 1 --time-limit 300ms --memory-limit 500M >/dev/null; exit"
            );
            let ran = Ran::of(folder.shell(&line).spawn().unwrap());
            if ![0, 2, 3].contains(&ran.exit) {
                faults.push(format!("{words} {name}={value}: {}: {}", ran.exit, ran.err));
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
