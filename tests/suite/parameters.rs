//! Every whole number that a user can give has a stated limit, and nothing goes wrong at its ends.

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
