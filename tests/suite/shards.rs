//! Shards, their merge, and estimates.

use alcuin::{Question, Run};
use serde_json::{Value, json};

use crate::program::Folder;

fn shards(folder: &Folder, words: &str, of: u32) {
    std::fs::create_dir_all(folder.path("shards")).unwrap();
    for shard in 0..of {
        let record = folder
            .essence(&format!("{words} --shard {shard}/{of} --out shards/{shard}.json --force"));
        assert_eq!(
            (&record["reason"], &record["shards"]),
            (&json!("shard"), &json!({"held": [shard], "of": of}))
        );
    }
}

#[test]
fn the_merged_record_is_that_of_a_single_run() {
    for words in [
        "count queens size=11",
        "count queens size=3",
        "enumerate queens size=9",
        "solve exact-cover file=dlx/queens14.dlx",
        "solve squares target=362",
        "solve orchard trees=10 per-row=4 at-least=5 attempts=200",
        "count pavement order=16 --up-to equivalence",
        "count no-three-in-line size=8 --up-to dihedral",
        "count no-three-in-line size=6 --strategy sat",
        "count pavement order=6 --strategy sat",
        "count square-spectrum across=5 down=6 span=14",
    ] {
        let folder = Folder::new();
        shards(&folder, words, 5);
        assert_eq!(folder.essence("merge shards --out merged"), folder.essence(words), "{words}");
        folder.output("verify merged --deep --sample 2");
    }
}

#[test]
fn sat_solves_in_shards_by_cubes() {
    for (words, status) in [("order=8", "solved"), ("order=6", "impossible")] {
        let folder = Folder::new();
        shards(&folder, &format!("solve pavement {words} --strategy sat"), 3);
        assert_eq!(folder.essence("merge shards")["status"], status);
    }
}

#[test]
fn ten_thousand_shards_add_up() {
    let instance = alcuin_tests::queens().finish().instance(["size=7"]).unwrap();
    let run = Run::new().threads(1);
    let shards = (0..10_000)
        .map(|shard| instance.answer(Question::Count, &run.clone().shard(shard, 10_000)));
    assert_eq!(instance.merge(shards, &run).unwrap().answer().count(), Some(&40_u32.into()));
}

#[test]
fn a_merge_names_what_it_lacks_and_can_be_merged_again() {
    let folder = Folder::new();
    shards(&folder, "count queens size=10", 6);
    folder.run("count queens size=10 --shard 2/6 --time-limit 0 --out unfinished");
    let ran = folder.run("merge shards/4.json unfinished shards/0.json --out part --json");
    assert!(ran.exit == 3 && ran.err.contains("missing shards: 1-3, 5"), "{}", ran.err);
    assert!(ran.record()["status"] == "incomplete" && ran.record()["evidence"]["count"].is_null());
    folder.assert_fails(
        "merge part unfinished --out unfinished --force",
        2,
        "must not take its place",
    );
    folder.output("resume unfinished");
    assert_eq!(
        folder.essence("merge shards/1.json part unfinished shards/5.json shards/3.json")["count"],
        "724"
    );

    folder.assert_fails("merge part shards", 2, "shard 0 is a duplicate");
    for (words, message) in [
        ("size=9 --shard 1/6", "size differs"),
        ("size=10 --shard 1/7", "number of shards"),
        ("size=10 --shard 1/6 --seed 1", "seed"),
        ("size=10", "not the record of a shard"),
    ] {
        folder.output(&format!("count queens {words} --out other --force"));
        folder.assert_fails("merge part other", 2, message);
    }
    for (shard, message) in [("6/6", "from 0 to 5"), ("0/0", "from 1 to"), ("3", "such as 0/16")] {
        folder.assert_fails(&format!("count queens --shard {shard}"), 2, message);
    }
}

#[test]
fn a_deep_verify_catches_a_forged_count_optimum_or_impossibility() {
    let folder = Folder::new();
    let forge = |record: &str, edits: &[(&str, Value)]| {
        let mut record: Value = record.parse().unwrap();
        edits
            .iter()
            .for_each(|(pointer, value)| *record.pointer_mut(pointer).unwrap() = value.clone());
        folder.write("forged", record.to_string());
        folder.output("verify forged");
    };
    shards(&folder, "count queens size=8", 2);
    let merged = folder.output("merge shards --json");
    let first: u32 = merged.parse::<Value>().unwrap()["run"]["merged"]["receipts"][0]["count"]
        .as_str()
        .unwrap()
        .parse()
        .unwrap();
    let edits = [
        ("/count", json!("93")),
        ("/run/merged/searches/0/count", json!("93")),
        ("/run/merged/receipts/0/count", json!((first + 1).to_string())),
    ];
    for (length, message) in (1..).zip(["gives the count 92", "add up to 92", "shard 0 counts"]) {
        forge(&merged, &edits[..length]);
        folder.assert_fails("verify forged --deep --sample 2", 1, message);
    }

    shards(&folder, "count no-three-in-line size=5 --strategy sat", 2);
    forge(
        &folder.output("merge shards --json"),
        &[("/count", json!("33")), ("/run/merged/searches/1/tally", json!("[33]"))],
    );
    folder.assert_fails("verify forged --deep --sample 1", 1, "gives the count 32");
    let part = folder.output("merge shards --json");
    folder.write("part", &part);
    assert_eq!(folder.run("merge shards --out part --force --time-limit 0").exit, 3);
    assert_eq!(folder.read("part"), part);

    let listed =
        folder.output("enumerate squares target=104 model=grid --limit 1 --to figures --json");
    let mut listed: Value = listed.parse().unwrap();
    listed["params"]["model"] = json!("ell");
    forge(&listed.to_string(), &[]);
    folder.assert_fails("verify forged --deep", 1, "gives the value 19");
    forge(&folder.output("solve queens size=3 --json"), &[("/params/size", json!(4))]);
    folder.assert_fails("verify forged --deep", 1, "gives the status solved");
    forge(
        &folder.output("solve squares target=104 model=grid --json"),
        &[("/params/model", json!("any"))],
    );
    folder.assert_fails("verify forged --deep", 1, "gives the value 16");
}

#[test]
fn an_estimate_is_near_the_truth_and_claims_nothing() {
    let folder = Folder::new();
    let record = folder.essence("estimate queens size=18 --time-limit 2s --out record");
    let [solutions, error] = ["solutions", "solutions_error"]
        .map(|name| record["facts"][name].as_str().unwrap().parse::<f64>().unwrap());
    assert!(error > 0.0 && (solutions / 666_090_624.0).ln().abs() < 1.0, "{record}");
    assert!(record["count"].is_null() && record["evidence"] == json!({}));
    folder.output("verify record");
    let small = folder.essence("estimate queens size=5");
    assert_eq!(
        (&small["facts"]["solutions"], &small["facts"]["solutions_error"]),
        (&json!("10"), &json!("0"))
    );
}
