//! Tables of commands with their known answers.

use serde_json::Value;

use crate::program::{Folder, data};

fn spelling(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Array(items) => items.iter().map(spelling).collect::<Vec<_>>().join(","),
        other => other.to_string(),
    }
}

fn run_cases(file: &str) {
    let (folder, table) = (Folder::new(), std::fs::read_to_string(data(file)).unwrap());
    let cases: Vec<_> = table.lines().filter(|line| !line.starts_with('#')).collect();
    assert!(!cases.is_empty());
    for case in cases {
        let (words, expected) = case.split_once('\t').unwrap();
        let ran = folder.run(&format!("{words} --json"));
        let exit = (!expected.contains("exit=")).then_some("exit=0");
        for expectation in expected.split(' ').chain(exit) {
            let (name, wanted) = expectation.split_once('=').unwrap();
            let found = match name {
                "says" if ran.err.contains(wanted) || ran.out.contains(wanted) => continue,
                "says" => ran.err.clone(),
                "exit" => ran.exit.to_string(),
                _ => spelling(name.split('.').fold(&ran.record(), |value, key| &value[key])),
            };
            assert_eq!(found, wanted, "{words}: {name}");
        }
    }
}

#[test]
fn quick_cases() {
    run_cases("cases.tsv");
}

#[test]
#[ignore = "slow"]
fn slow_cases() {
    run_cases("slow-cases.tsv");
}
