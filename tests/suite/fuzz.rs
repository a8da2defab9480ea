//! Spoilt inputs. Each is refused by name or is answered, and nothing panics or fails its own check.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

use alcuin::{ErrorKind, Record, Run, Source};
use fastrand::Rng;

use crate::program::{Folder, data};
use crate::readers::{Reader, SAMPLES, sample};

const MARKS: &str = "\n -0129[](){}\"'=,;/|:#.^vxé\0";
const WORDS: [&str; 7] =
    ["65536", "2147483648", "4294967295", "99999999999999999999", "any", "c p show ", "\n\n"];

/// A few edits of bytes or of whole lines; or now and then, many scraps and nothing else.
fn spoilt(clean: &[u8], random: &mut Rng) -> Vec<u8> {
    let mut bytes = if random.u8(..10) == 0 { Vec::new() } else { clean.to_vec() };
    for _ in 0..if bytes.is_empty() { 40 } else { random.usize(1..4) } {
        if random.u8(..4) == 0 && !bytes.is_empty() {
            let mut lines: Vec<_> = bytes.split_inclusive(|&byte| byte == b'\n').collect();
            let [one, other] = [(); 2].map(|()| random.usize(..lines.len()));
            match random.u8(..3) {
                0 => drop(lines.remove(one)),
                1 => lines.insert(one, lines[other]),
                _ => lines.swap(one, other),
            }
            bytes = lines.concat();
            continue;
        }
        let start = random.usize(..=bytes.len());
        let end = (start + random.usize(..3)).min(bytes.len());
        let scrap = match random.u8(..8) {
            0 => vec![random.u8(..)],
            1 => Vec::new(),
            2 => random.choice(WORDS).unwrap().into(),
            _ => random.choice(MARKS.chars().collect::<Vec<_>>()).unwrap().to_string().into(),
        };
        bytes.splice(start..end, scrap);
    }
    bytes
}

/// Runs `is_refused` on spoilt copies of a file, of which some must be.
fn spoil(name: &str, clean: &[u8], rounds: usize, is_refused: impl Fn(&[u8]) -> bool) {
    let (mut random, mut refused) = (Rng::with_seed(10), 0);
    for _ in 0..rounds {
        let bytes = spoilt(clean, &mut random);
        let verdict = catch_unwind(AssertUnwindSafe(|| is_refused(&bytes)));
        let text = String::from_utf8_lossy(&bytes);
        refused += usize::from(verdict.unwrap_or_else(|_| panic!("{name}, as {text:?}")));
    }
    assert!(refused > rounds / 10, "{name}");
}

fn spoil_samples(rounds: usize) {
    let reader = Reader::new();
    for &(words, name, _) in SAMPLES {
        let question = words.split(' ').next().unwrap().parse().unwrap();
        spoil(name, sample(name).as_bytes(), rounds, |bytes| match reader.read(words, bytes) {
            Ok(instance) => {
                let run = Run::new().threads(1).time_limit(Duration::from_millis(20));
                let answer = instance.answer(question, &run);
                answer
                    .inspect_err(|error| assert_eq!(error.kind(), ErrorKind::Input, "{error}"))
                    .is_err()
            }
            Err(error) => {
                assert!(error.to_string().contains("input"), "{error}");
                true
            }
        });
    }
}

/// No certificate may pass for a record whose count is wrong.
fn spoil_certificates(rounds: usize) {
    let (catalog, folder) = (alcuin::catalog(), Folder::new());
    for line in std::fs::read_to_string(data("certificates/records.jsonl")).unwrap().lines() {
        let mut record: serde_json::Value = line.parse().unwrap();
        let name = record["run"]["proof"]["path"].as_str().unwrap().to_owned();
        let count = record["count"].as_str().unwrap().to_owned();
        let wrong = (count.parse::<u64>().unwrap() + 1).to_string();
        let clean = std::fs::read_to_string(data("certificates").join(&name)).unwrap();
        let clean = clean.replace(&format!("count {count}"), &format!("count {wrong}"));
        record["count"] = wrong.into();
        let record = Record::read(&Source::new("record", record.to_string())).unwrap().remove(0);
        let instance = catalog.find(record.problem()).unwrap().restore(&record).unwrap();
        let verify = |bytes: &[u8]| {
            folder.write("steps", bytes);
            instance
                .verify(&record, &Run::new().proof(folder.path("steps")))
                .unwrap_err()
                .to_string()
        };
        assert!(verify(clean.as_bytes()).contains(&format!("its steps give {count}")), "{name}");
        spoil(&name, clean.as_bytes(), rounds, |bytes| verify(bytes).contains("steps: "));
    }
}

/// A file whose first bytes are spoilt is no longer taken to be packed, and so is not tried.
fn spoil_packed_files(rounds: usize) {
    for name in ["shifts.dlx.gz", "shifts.dlx.xz", "shifts.dlx.bz2"] {
        let packed = std::fs::read(data("samples").join(name)).unwrap();
        let (magic, rest) = packed.split_at(10);
        let read =
            |rest: &[u8]| Source::from_reader("input", &mut [magic, rest].concat().as_slice());
        assert_eq!(read(rest).unwrap().text(), sample("shifts.dlx"));
        spoil(name, rest, rounds, |rest| {
            read(rest).inspect(|source| assert_eq!(source.text(), sample("shifts.dlx"))).is_err()
        });
    }
}

#[test]
fn a_spoilt_sample_is_answered_or_refused_by_name() {
    spoil_samples(200);
}

#[test]
fn no_spoilt_certificate_proves_a_wrong_count() {
    spoil_certificates(200);
}

#[test]
fn a_spoilt_packed_file_never_reads_as_other_text() {
    spoil_packed_files(200);
}

#[test]
#[ignore = "slow"]
fn many_more_are_spoilt() {
    spoil_samples(5000);
    spoil_certificates(5000);
    spoil_packed_files(5000);
}
