//! The Inglenook's state space, beside the `pathfinding` crate and the strategy `petgraph`.

use anyhow::{Result, ensure};
use pathfinding::directed::bfs::bfs;

use crate::race::{Clock, Runner, race};
use crate::{Args, alcuin};

/// The headshunt, and then the sidings.
const CAPACITIES: [u64; 4] = [3, 5, 4, 3];

/// One word: four bits for each track's length, and above them four for each wagon, track by track.
/// The headshunt is listed from the engine out and a siding from its open end, so that a move is the
/// rotation of one stretch of the word.
fn successors(state: u64) -> impl Iterator<Item = u64> {
    let length = move |track: usize| state >> (4 * track) & 15;
    let rotated = move |from: u64, to: u64, by: u64| {
        let (mask, shift) = ((1 << (4 * (to - from))) - 1, 16 + 4 * from);
        let stretch = state >> shift & mask;
        state & !(mask << shift)
            | ((stretch << (4 * by) | stretch >> (4 * (to - from - by))) & mask) << shift
    };
    let (mut next, mut count, head, mut mouth) = ([0; 18], 0, length(0), length(0));
    for (siding, capacity) in CAPACITIES.into_iter().enumerate().skip(1) {
        for cut in 1..=length(siding).min(CAPACITIES[0] - head) {
            (next[count], count) =
                (rotated(head, mouth + cut, cut) + cut - (cut << (4 * siding)), count + 1);
        }
        for cut in 1..=head.min(capacity - length(siding)) {
            (next[count], count) =
                (rotated(head - cut, mouth, mouth - head) - cut + (cut << (4 * siding)), count + 1);
        }
        mouth += length(siding);
    }
    next.into_iter().take(count)
}

fn by_pathfinding() -> Result<String> {
    let mut states = 0_u64;
    let expand = |&state: &u64| {
        states += 1;
        successors(state)
    };
    ensure!(bfs(&0x9_8765_4321_0450, expand, |_| false).is_none(), "there is no goal");
    Ok(states.to_string())
}

pub(crate) fn inglenook(args: &Args) -> Result<()> {
    let ours = |strategy| -> Runner {
        let words =
            format!("explore inglenook sidings=5-4-3 wagons=9 --threads 1 --strategy {strategy}");
        Box::new(move || alcuin(&words, "/count"))
    };
    let names = ["compact", "bfs", "petgraph", "pathfinding"];
    let runners = [ours(names[0]), ours(names[1]), ours(names[2]), Box::new(by_pathfinding)];
    let times = race(args.rounds, Clock::Processor, &runners)?;
    println!("Inglenook 5-4-3, processor seconds. Targets: compact 15x pathfinding, 30x petgraph.");
    for (name, time) in names.iter().zip(&times) {
        println!("  {name:12} {time:.3} ({:.1}x)", time / times[0]);
    }
    let words = "explore inglenook sidings=5-5-3 wagons=10";
    let [peak, states] = ["/run/peak_bytes", "/count"].map(|field| alcuin(words, field));
    let bits = 8.0 * peak?.parse::<f64>()? / states?.parse::<f64>()?;
    println!("  10 wagons take {bits:.2} bits a state at the peak. Target: 4.");
    Ok(())
}
