//! Hadamard matrices: sorting them into classes, classifying an order, and Williamson's sequences.

use std::ops::ControlFlow;
use std::process::Command;

use alcuin::Run;
use alcuin::pavement::{Board, Pavement, pavement};
use anyhow::Result;
use itertools::Itertools;

use crate::race::{Clock, Runner, printed, race};
use crate::{Args, alcuin, compiled};

const ORDER: usize = 24;
const SHUFFLES: usize = 10;

/// Whether each tile is white.
type Matrix = Vec<Vec<bool>>;

pub(crate) fn sorting(args: &Args) -> Result<()> {
    let (mut random, mut matrices) = (fastrand::Rng::with_seed(1), Vec::new());
    pavement().enumerate(&Pavement::new(ORDER), &Run::new().up_to("equivalence"), |board| {
        matrices.extend((0..SHUFFLES).map(|_| shuffled(board, &mut random)));
        ControlFlow::Continue(())
    })?;
    let folder = tempfile::tempdir()?;
    let [signs, graphs] = ["signs", "graphs"].map(|name| folder.path().join(name));
    let row = |row: &Vec<bool>| row.iter().map(|&white| if white { '+' } else { '-' }).join("");
    std::fs::write(&signs, matrices.iter().flatten().map(row).join("\n"))?;
    std::fs::write(&graphs, matrices.iter().map(graph6).collect::<String>())?;

    let words =
        format!("check pavement --from {} --up-to equivalence --threads 1", signs.display());
    let traces = || {
        let forms = printed(Command::new("nauty-labelg").args(["-q", "-t"]).arg(&graphs))?;
        Ok(forms.lines().unique().count().to_string())
    };
    println!(
        "Sorting {} matrices of order {ORDER}, processor seconds. Target: 5x faster.",
        matrices.len()
    );
    report(args, "nauty-labelg -t", [Box::new(|| alcuin(&words, "/count")), Box::new(traces)])
}

pub(crate) fn classification(args: &Args) -> Result<()> {
    let (_folder, program) = compiled("c++", "classify.cpp", &["-std=c++17", "-lnauty"])?;
    let ours = || alcuin("count pavement order=24 --up-to equivalence --threads 1", "/count");
    let peer = || Ok(printed(Command::new(&program).args(["24", "8", "32"]))?.trim().to_owned());
    println!("Classifying order 24, processor seconds. Target: no slower.");
    report(args, "classify.cpp", [Box::new(ours), Box::new(peer)])
}

pub(crate) fn williamson(args: &Args) -> Result<()> {
    let (_folder, program) = compiled("c++", "williamson.cpp", &["-std=c++17"])?;
    for length in ["45", "51"] {
        let words = format!("count williamson length={length} --up-to equivalence --threads 1");
        let peer = || Ok(printed(Command::new(&program).arg(length))?.trim().to_owned());
        println!(
            "Williamson's sequences of length {length}, processor seconds. Target: 2x faster at 45."
        );
        report(args, "williamson.cpp", [Box::new(|| alcuin(&words, "/count")), Box::new(peer)])?;
    }
    Ok(())
}

fn report(args: &Args, peer: &str, runners: [Runner; 2]) -> Result<()> {
    let times = race(args.rounds, Clock::Processor, &runners)?;
    println!("  alcuin {:.3}  {peer} {:.3} ({:.1}x)", times[0], times[1], times[1] / times[0]);
    Ok(())
}

fn shuffled(board: &Board, random: &mut fastrand::Rng) -> Matrix {
    let [rows, columns] = [(); 2].map(|()| {
        let mut lines = (0..ORDER).map(|line| (line, random.bool())).collect_vec();
        random.shuffle(&mut lines);
        lines
    });
    let row = |&(i, negated): &(usize, bool)| {
        let tiles = board.rows[i].as_bytes();
        columns.iter().map(|&(j, also)| (tiles[j] == b'+') ^ negated ^ also).collect()
    };
    rows.iter().map(row).collect()
}

/// McKay's graph: each row and each column with each sign, joined where the signed tile is white.
/// `labelg` gives Traces no colours, so each row is joined to its negative, to tell rows from columns.
fn graph6(matrix: &Matrix) -> String {
    let (rows, vertices) = (2 * ORDER, 4 * ORDER);
    let is_edge = |low: usize, high: usize| match high.checked_sub(rows) {
        None => low / 2 == high / 2,
        Some(column) => low < rows && matrix[low / 2][column / 2] == (low % 2 == high % 2),
    };
    let size = (0..18).rev().map(|bit| vertices >> bit & 1 == 1);
    let edges = (0..vertices).flat_map(|high| (0..high).map(move |low| is_edge(low, high)));
    let bits = size.chain(edges).collect_vec();
    let letter = |six: &[bool]| {
        char::from(
            63 + six
                .iter()
                .zip([32, 16, 8, 4, 2, 1])
                .map(|(&bit, worth)| u8::from(bit) * worth)
                .sum::<u8>(),
        )
    };
    format!("~{}\n", bits.chunks(6).map(letter).join(""))
}
