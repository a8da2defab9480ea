//! Chooses the depth at which a search is dealt out among shards.
//!
//! Every shard must choose the same, on any machine, so the choice rests on a sample of the tree
//! and never on a clock. A poor choice costs time, not solutions.

use super::budget::{Allowance, Budget, Calls};
use super::dice::Dice;
use super::sieve::Sieve;
use super::task::Task;
use super::unit::{Path, Unit};
use super::walk::Tally;
use crate::error::Result;
use crate::watch::Watch;

/// Each level takes a walk from the root, so the sample goes no deeper than this.
const MOST_LEVELS: usize = 2000;
/// Of each level, the sample has this part of what one shard will have, within these limits.
const SAMPLED_PART: f64 = 1.0 / 16.0;
const SAMPLE: [f64; 2] = [16.0, 256.0];
/// A shard gets at least so many nodes, if a level has them. A tree that can be split at will
/// pays for each node, so there it gets no more.
const FEWEST_DEALT: f64 = 128.0;
/// More than this for each shard evens nothing out.
const MOST_DEALT: f64 = 1e6;
/// The largest shard exceeds the mean by about this, over the root of the nodes dealt to each.
const UNEVENNESS: f64 = 12.0;

/// About how many nodes a tree has at each depth, as far as that matters to so many shards.
pub(super) struct Profile {
    widths: Vec<f64>,
    shards: f64,
    is_elastic: bool,
}

impl Profile {
    pub(super) fn of<S, T: Tally>(task: &Task<S, T>, of: u32, watch: &Watch) -> Result<Self> {
        let (shards, calls, root) = (f64::from(of), Calls::default(), Unit::whole());
        let (mut nodes, mut widths, mut dice, mut is_elastic) =
            (vec![Path::new()], vec![1.0], Dice(0), false);
        while widths.len() <= MOST_LEVELS {
            let mut sieve = Sieve::census(nodes.clone());
            let budget = Budget::new(Allowance::Steps(u64::MAX), watch, &calls);
            task.explore(&root, 0, budget, Some(&mut sieve))?;
            watch.check()?;
            let children: u64 = sieve.children.iter().map(|&children| u64::from(children)).sum();
            let width = widths[widths.len() - 1] * children as f64 / nodes.len() as f64;
            if children == 0 {
                break;
            }
            widths.push(width);
            is_elastic |= sieve.is_elastic;
            if width >= shards * if is_elastic { FEWEST_DEALT } else { MOST_DEALT * MOST_DEALT } {
                break;
            }
            let wanted = (SAMPLED_PART * width / shards).clamp(SAMPLE[0], SAMPLE[1]) as u64;
            nodes = sample(&nodes, &sieve.children, wanted.min(children), &mut dice);
        }
        Ok(Self { widths, shards, is_elastic })
    }

    pub(super) fn nodes(&self) -> f64 {
        self.widths.iter().sum()
    }

    /// Whether it is a long list of attempts, whose steps are few but slow.
    pub(super) fn is_flat(&self) -> bool {
        matches!(self.widths[..], [_, attempts] if attempts >= FEWEST_DEALT)
    }

    pub(super) fn depth(&self) -> usize {
        let last = self.widths.len() - 1;
        let is_cut_short = self.is_elastic && self.widths[last] >= FEWEST_DEALT * self.shards;
        if is_cut_short { last } else { quickest(&self.widths, self.shards) }
    }
}

/// So many of the nodes' children, in order: one from each stretch of equal length.
fn sample(nodes: &[Path], children: &[u32], wanted: u64, dice: &mut Dice) -> Vec<Path> {
    let all: u64 = children.iter().map(|&children| u64::from(children)).sum();
    let (mut parent, mut before) = (0, 0);
    let pick = |stretch: u64| {
        let [first, end] = [stretch, stretch + 1].map(|stretch| stretch * all / wanted);
        let chosen = first + dice.roll() % (end - first);
        while chosen >= before + u64::from(children[parent]) {
            before += u64::from(children[parent]);
            parent += 1;
        }
        [&nodes[parent][..], &[(chosen - before) as u32]].concat()
    };
    (0..wanted).map(pick).collect()
}

/// The depth at which the slowest shard should end soonest. Deeper, the shares are more even, but
/// every shard walks more shared nodes.
fn quickest(widths: &[f64], shards: f64) -> usize {
    let widest = widths.iter().copied().fold(0.0, f64::max);
    let is_wide = |&depth: &usize| widths[depth] >= widest.min(FEWEST_DEALT * shards);
    let first = (1..widths.len()).find(is_wide).unwrap_or(1);
    let is_too_wide = |&depth: &usize| widths[depth] >= MOST_DEALT * shards;
    let last = (first..widths.len()).find(is_too_wide).unwrap_or(widths.len() - 1);
    let steps = |depth: usize| {
        let [above, below] = [&widths[..depth], &widths[depth..]].map(|w| w.iter().sum::<f64>());
        above + below / shards * (1.0 + UNEVENNESS * (shards / widths[depth]).sqrt())
    };
    (first..=last).min_by(|&one, &other| steps(one).total_cmp(&steps(other))).unwrap_or(first)
}
