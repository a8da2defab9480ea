//! Records: saved, read back, tampered with and damaged.

use alcuin::{Record, Run, Source};
use serde_json::{Value, json};

use crate::program::{Folder, data};

/// Never remake this file: it stands for the records that users have saved.
#[test]
fn records_of_format_1_open_whole_and_verify() {
    let path = data("format-1.jsonl");
    let (text, records) = (std::fs::read_to_string(&path).unwrap(), Record::open(&path).unwrap());
    assert_eq!(records.len(), text.lines().count());
    for (line, record) in text.lines().zip(&records) {
        let [saved, read] = [line, &record.to_string()].map(|json| json.parse::<Value>().unwrap());
        assert_eq!(saved, read);
    }
    let ran = Folder::new().pipe(&text, "verify - --deep");
    assert_eq!(
        (ran.exit, ran.out.matches("a valid record").count()),
        (0, records.len()),
        "{}",
        ran.err
    );
}

fn tampered(folder: &Folder, words: &str, pointer: &str, value: Value) {
    let mut record = folder.run(&format!("{words} --json")).record();
    *record.pointer_mut(pointer).unwrap() = value;
    folder.write("record", serde_json::to_string_pretty(&record).unwrap());
}

#[test]
fn verify_names_what_was_tampered_with() {
    let folder = Folder::new();
    for (pointer, value, message) in [
        ("/params/target", json!(101), "has 100 squares, not 101"),
        ("/solutions/0/segments/0/2", json!(1), "solution 1: the figure has"),
        ("/solutions/0", json!("figure"), "solution 1: invalid type"),
        ("/solutions", json!([]), "the solutions give none"),
        ("/value", json!("14"), "the solutions give 15"),
        ("/status", json!("impossible"), "does not go with the rest"),
        ("/facts/by_size/0", json!("41"), "facts.by_size"),
        ("/evidence", json!({"exists": "witness"}), "optimal has no evidence"),
    ] {
        tampered(&folder, "solve squares target=100", pointer, value);
        folder.assert_fails("verify record", 1, message);
        folder.assert_fails("draw record --svg figure.svg", 1, message);
    }
}

#[test]
fn only_a_deep_verify_vouches_for_a_search() {
    let folder = Folder::new();
    tampered(&folder, "count exact-cover file=dlx/queens8.dlx", "/count", json!("93"));
    assert!(folder.output("verify record").contains("redone   no; --deep"));
    folder.assert_fails("verify record --deep", 1, "the strategy cells gives the count 92");
    let spectrum = "count square-spectrum across=3 down=3 span=3";
    tampered(&folder, spectrum, "/facts/histogram/3", json!("5"));
    folder.assert_fails("verify record --deep", 1, "facts.histogram");
    tampered(&folder, "count queens size=3", "/params/size", json!(30));
    assert_eq!(folder.run("verify record --deep --time-limit 20ms").exit, 3);
}

#[test]
fn a_file_that_is_no_record_is_refused_with_its_line() {
    let folder = Folder::new();
    let record = folder.output("count queens --json");
    for (text, message) in [
        (String::new(), "record, line 1: there is no record"),
        (format!("{record}{}", &record[..50]), "record, line 2: the record is cut short"),
        (record.replace("\"format\":1", "\"format\":2"), "this version reads 1"),
        (record.replace("queens", "kings"), "kings"),
        (record.replace("\"size\":8", "\"size\":800"), "from 1 to 32"),
    ] {
        folder.write("record", text);
        folder.assert_fails("verify record", 2, message);
    }
    folder.write("record", format!("\u{feff}{}\r\n\r\n", record.trim_end()));
    assert!(folder.output("verify record").contains("92 solutions."));
}

#[test]
fn damaged_records_are_refused_or_verified_without_a_panic() {
    let (text, catalog) =
        (std::fs::read_to_string(data("format-1.jsonl")).unwrap(), alcuin::catalog());
    let mut random = fastrand::Rng::with_seed(1);
    let mut refused = 0;
    for line in text.lines().cycle().take(3000) {
        let mut bytes = line.as_bytes().to_vec();
        let place = random.usize(..bytes.len());
        bytes[place] = *random.choice(b"0123456789-\",:[]{}e ").unwrap();
        let verify = || {
            let record =
                Record::read(&Source::new("damaged", String::from_utf8_lossy(&bytes)))?.remove(0);
            catalog.find(record.problem())?.restore(&record)?.verify(&record, &Run::new())
        };
        refused += usize::from(verify().is_err());
    }
    assert!((1500..3000).contains(&refused));
}

#[test]
fn a_large_input_is_held_by_its_hash() {
    let folder = Folder::new();
    let large = format!("| {}\na\na\n", "padding ".repeat(150_000));
    folder.write("large.dlx", &large);
    folder.output("count exact-cover file=large.dlx --out record");
    assert!(folder.read("record").len() < 1000 && folder.read("record").contains("sha256"));
    folder.output("verify record");
    folder.write("large.dlx", format!("{large}a\n"));
    folder.assert_fails("verify record", 2, "has changed");

    assert_eq!(folder.pipe(&large, "count exact-cover file=- --out piped").exit, 0);
    assert_eq!(folder.read("piped.file"), large);
    folder.output("verify piped");
}

/// Each value that is no list or object, by its pointer.
fn leaves(value: &Value, pointer: String) -> Vec<String> {
    let below = |(key, value): (String, _)| leaves(value, format!("{pointer}/{key}"));
    match value {
        Value::Array(all) => (0..).map(|at| format!("{at}")).zip(all).flat_map(below).collect(),
        Value::Object(all) => all.keys().cloned().zip(all.values()).flat_map(below).collect(),
        _ => vec![pointer],
    }
}

#[test]
fn every_edit_fails_the_deep_check_or_is_named_as_unchecked() {
    let (folder, catalog, mut edits) = (Folder::new(), alcuin::catalog(), 0);
    folder.write("grids", "2o$obo$b2o!\n3o$obo$bo!\n");
    for words in [
        "solve jealous-couples couples=3 seats=least",
        "count cross-shape dimension=3 size=4",
        "solve formula terms=1,2,3,4",
        "count no-three-in-line size=4 --up-to dihedral",
        "count square-spectrum across=2 down=2 span=3",
        "explore inglenook wagons=2",
        "solve pavement order=4",
        "check no-three-in-line --from grids --up-to dihedral",
    ] {
        let record = folder.run(&format!("{words} --json")).record();
        folder.write("record", record.to_string());
        let report = folder.output("verify record --deep");
        let (_, unchecked) = report.split_once("\nunchecked").unwrap();
        for pointer in leaves(&record, String::new()) {
            let field = pointer.split('/').nth(1).unwrap();
            // Other parameters are another question, which may have the same answer.
            if ["run", "params"].contains(&field) {
                continue;
            }
            let mut edited = record.clone();
            let leaf = edited.pointer_mut(&pointer).unwrap();
            *leaf = match leaf.take() {
                Value::String(text) if field == "evidence" && text != "search" => json!("search"),
                Value::String(_) if field == "evidence" => json!("conjecture"),
                Value::String(text) => json!(text + "1"),
                other => json!(other.as_u64().map_or(0, |number| number + 1)),
            };
            let check = || {
                let record = Record::read(&Source::new("edited", edited.to_string()))?.remove(0);
                let instance = catalog.find(record.problem())?.restore(&record)?;
                instance.verify(&record, &Run::new())?;
                if words.starts_with("check") {
                    Ok(record)
                } else {
                    instance.redo(&record, &Run::new())
                }
            };
            let is_named = field != "facts" && unchecked.contains(field);
            assert!(check().is_err() || is_named, "{words}: {pointer}");
            edits += 1;
        }
    }
    assert!(edits > 150, "only {edits} edits were tried");
}

#[test]
fn a_record_of_a_misread_file_draws_and_is_not_vouched_for() {
    let folder = Folder::new();
    let mut record = folder.pipe("1 0\n1 0\n", "count exact-cover file=- --json").record();
    record["params"]["file"] = json!("p xc 2 0\n1 0\n1 0\n");
    record["run"].as_object_mut().unwrap().remove("readers");
    folder.write("record", record.to_string());
    folder.assert_fails("verify record", 2, "record: its input now reads differently");
    folder.assert_fails("draw record --svg cover.svg", 0, "warning: record: its input now reads");
    assert!(folder.read("cover.svg").contains("option 0"));
}
