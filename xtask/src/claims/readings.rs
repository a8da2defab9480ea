//! Turns what the commands print into the few words that a claim is about.

use std::collections::BTreeSet;

use anyhow::{Context, Result, bail};
use serde_json::Value;

const TABLE: &str = include_str!("../../claims/table.txt");
const ELLS: &str = include_str!("../../claims/ells.txt");

/// The cells in each row of a figure.
type Shape = Vec<u64>;

/// `outputs` has each command's lines. `how` is one of the readings named below, or else fields of
/// the records: a path such as `facts.layers`, perhaps with `%2` for its parity, `#` for its length
/// or `>1` for whether it is several.
pub(super) fn read(how: &str, outputs: &[Vec<Value>]) -> Result<String> {
    let lines = || outputs.iter().flatten();
    let figures = || lines().filter_map(shape).collect::<Vec<_>>();
    Ok(match how.split_once(' ').unwrap_or((how, "")) {
        ("table", _) => {
            let cells = numbers(TABLE).flat_map(|row| {
                (2..).zip(row[1..].to_vec()).map(move |(columns, count)| (row[0], columns, count))
            });
            let agrees = |&(rows, columns, count): &(u64, u64, u64)| {
                let is_it = |record: &&Value| {
                    record["params"]["rows"] == rows && record["params"]["columns"] == columns
                };
                lines()
                    .find(is_it)
                    .is_some_and(|record| record["count"] == count.to_string().as_str())
            };
            format!("{} cells agree", cells.filter(agrees).count())
        }
        ("listed-ells", _) => {
            let is_right = |(shape, lines): &(Shape, u64)| {
                figures().contains(shape) && shape[0] + shape.len() as u64 + 2 == *lines
            };
            format!("{} rows agree", listed_ells().filter(is_right).count())
        }
        ("shapes", _) => {
            format!("{} shapes", figures().into_iter().map(upright).collect::<BTreeSet<_>>().len())
        }
        ("listed-shapes", _) => {
            let listed =
                listed_ells().map(|(shape, _)| shape).filter(|shape| figures().contains(shape));
            format!("{} shapes", listed.map(upright).collect::<BTreeSet<_>>().len())
        }
        ("target-of", rows) => {
            let wanted = numbers(rows).next();
            let has_it = |lines: &&Vec<Value>| lines.iter().any(|line| shape(line) == wanted);
            let record = outputs
                .iter()
                .find(has_it)
                .and_then(|lines| lines.last())
                .context("no figure has that shape")?;
            format!("{} squares, {} lines", record["params"]["target"], record["params"]["lines"])
        }
        ("solved", parameter) => {
            let solved = lines().filter(|record| record["status"] == "solved");
            solved
                .map(|record| record["params"][parameter].to_string())
                .collect::<Vec<_>>()
                .join(", ")
        }
        _ => {
            let record = |record| {
                Ok(how
                    .split(' ')
                    .map(|path| field(record, path))
                    .collect::<Result<Vec<_>>>()?
                    .join(" / "))
            };
            let command = |lines| {
                Ok(<[Value]>::iter(lines).map(record).collect::<Result<Vec<_>>>()?.join(", "))
            };
            outputs.iter().map(Vec::as_slice).map(command).collect::<Result<Vec<_>>>()?.join("; ")
        }
    })
}

fn field(record: &Value, path: &str) -> Result<String> {
    let (path, how) = path.split_at(path.find(['%', '#', '>']).unwrap_or(path.len()));
    let value = record
        .pointer(&format!("/{}", path.replace('.', "/")))
        .with_context(|| format!("no {path} in {record}"))?;
    let word = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    Ok(match (how, value.as_array()) {
        ("", Some(items)) => items.iter().map(word).collect::<Vec<_>>().join(" "),
        ("", None) => word(value),
        ("#", Some(items)) => items.len().to_string(),
        (">1", None) => {
            if word(value).parse::<u64>()? > 1 { "more than one" } else { "at most one" }.to_owned()
        }
        ("%2", None) => ["even", "odd"][word(value).parse::<usize>()? % 2].to_owned(),
        _ => bail!("{path} has no {how}"),
    })
}

fn numbers(text: &str) -> impl Iterator<Item = Vec<u64>> {
    let lines = text.lines().filter(|line| !line.starts_with('#'));
    lines.map(|line| {
        line.split(' ').map(|word| word.parse().expect("the file holds numbers")).collect()
    })
}

fn listed_ells() -> impl Iterator<Item = (Shape, u64)> {
    numbers(ELLS).map(|row| {
        ((0..row[1]).map(|at| if at < row[0] { row[3] } else { row[2] }).collect(), row[4])
    })
}

/// Below the top, each horizontal line is as long as the row above it.
fn shape(solution: &Value) -> Option<Shape> {
    let segments: Vec<[u64; 4]> = serde_json::from_value(solution["segments"].clone()).ok()?;
    let across = segments.iter().filter(|[_, y1, _, y2]| y1 == y2);
    let across: BTreeSet<_> = across.map(|&[x1, y, x2, _]| (y, x2 - x1)).collect();
    Some(across.into_iter().skip(1).map(|(_, length)| length).collect())
}

/// One form for a shape and its transpose.
fn upright(shape: Shape) -> Shape {
    let columns =
        (0..shape[0]).map(|column| shape.iter().filter(|&&row| row > column).count() as u64);
    columns.collect::<Shape>().max(shape)
}
