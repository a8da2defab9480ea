//! Water jugs, as a state space: `cargo run --release --example jugs -- solve jugs large=9 small=7`

use alcuin::graph::{Graph, StateSpace};
use alcuin::{Catalog, Describe, Objective, Problem, Result, ensure};

/// A full jug is to be halved, by pouring among it and two jugs that together hold as much.
#[derive(Clone)]
struct Jugs([u32; 2]);

impl Problem for Jugs {
    /// Each pouring, from one jug to another, until that is full or the first is empty.
    type Solution = Vec<[usize; 2]>;

    fn check(&self, pourings: &Self::Solution) -> Result<()> {
        let sizes = [self.0[0] + self.0[1], self.0[0], self.0[1]];
        let mut jugs = [sizes[0], 0, 0];
        for &[from, to] in pourings {
            ensure!(from < 3 && to < 3 && from != to, "there is no pouring from {from} to {to}");
            let both = jugs[from] + jugs[to];
            (jugs[from], jugs[to]) = (both.saturating_sub(sizes[to]), both.min(sizes[to]));
        }
        ensure!(jugs.iter().filter(|&&jug| 2 * jug == sizes[0]).count() == 2, "it ends {jugs:?}");
        Ok(())
    }

    fn objective(&self) -> Option<Objective> {
        Some(Objective::Least)
    }

    fn value(&self, pourings: &Self::Solution) -> Option<i64> {
        Some(pourings.len() as i64)
    }
}

impl StateSpace for Jugs {
    type State = [u32; 3];
    type Move = [usize; 2];

    fn start(&self) -> [u32; 3] {
        [self.0[0] + self.0[1], 0, 0]
    }

    fn is_goal(&self, &[whole, large, small]: &[u32; 3]) -> bool {
        whole == large + small && large.min(small) == 0
    }

    fn moves(&self, jugs: &[u32; 3], mut each: impl FnMut([usize; 2], [u32; 3])) {
        let sizes = [u32::MAX, self.0[0], self.0[1]];
        for [from, to] in [[0, 1], [0, 2], [1, 0], [1, 2], [2, 0], [2, 1]] {
            let (poured, mut next) = (jugs[from].min(sizes[to] - jugs[to]), *jugs);
            (next[from], next[to]) = (jugs[from] - poured, jugs[to] + poured);
            each([from, to], next);
        }
    }
}

fn jugs() -> Describe<Jugs> {
    Describe::new("jugs", Jugs([5, 3]))
        .about("Halve a jug of water in the fewest pourings")
        .param("large", "What one empty jug holds", |jugs| &mut jugs.0[0])
        .within(1..=1_000_000)
        .param("small", "What the other holds", |jugs| &mut jugs.0[1])
        .within(1..=1_000_000)
        .graph(|jugs| Ok(jugs.clone()), |_, pourings| pourings.to_vec())
        // Tartaglia's puzzle of 8, 5 and 3 takes seven pourings.
        .known("solve", "value=7")
}

fn main() -> std::process::ExitCode {
    alcuin::cli::main(&Catalog::new().with(jugs().finish()))
}

#[test]
fn conforms() -> Result<()> {
    alcuin::strict_conformance(&jugs().finish())
}
