//! Chooses the depth at which a search is dealt out among shards.
//!
//! Every shard must choose the same, on any machine, so the choice rests on a sample of the tree
//! and never on a clock. A poor choice costs time, not solutions.

use super::budget::{Allowance, Budget, Signals};
use super::limits::Limits;
use super::search::Search;
use super::shard_filter::ShardFilter;
use super::splitmix::SplitMix64;
use super::unit::{Path, Unit};
use crate::error::Result;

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
/// In rounds, shards take turns at a search, and each of about so many stretches of it must be shared evenly.
const STRETCHES: f64 = 64.0;

/// About how many nodes a tree has at each depth, as far as that matters to so many shards.
pub(super) struct Profile {
    widths: Vec<f64>,
    shards: f64,
    is_elastic: bool,
    pub(super) has_heavy: bool,
}

impl Profile {
    pub(super) fn of(search: &Search, of: u32, limits: &Limits) -> Result<Self> {
        let (shards, signals, root) = (f64::from(of), Signals::default(), Unit::whole());
        let (mut nodes, mut widths, mut random, mut is_elastic) =
            (vec![Path::new()], vec![1.0], SplitMix64(0), false);
        let mut has_heavy = false;
        while widths.len() <= MOST_LEVELS {
            let mut filter = ShardFilter::census(nodes.clone());
            let budget = Budget::new(Allowance::Steps(u64::MAX), limits, &signals);
            search.explore(&root, 0, budget, Some(&mut filter))?;
            limits.check()?;
            let children: u64 = filter.children.iter().map(|&children| u64::from(children)).sum();
            let width = widths[widths.len() - 1] * children as f64 / nodes.len() as f64;
            if children == 0 {
                break;
            }
            widths.push(width);
            has_heavy |= filter.has_heavy;
            is_elastic |= filter.is_elastic;
            if width >= shards * if is_elastic { FEWEST_DEALT } else { MOST_DEALT * MOST_DEALT } {
                break;
            }
            let wanted = (SAMPLED_PART * width / shards).clamp(SAMPLE[0], SAMPLE[1]) as u64;
            nodes = sample(&nodes, &filter.children, wanted.min(children), &mut random);
        }
        Ok(Self { widths, shards, is_elastic, has_heavy })
    }

    pub(super) fn nodes(&self) -> f64 {
        self.widths.iter().sum()
    }

    /// Whether it is a long list of attempts, whose steps are few but slow.
    pub(super) fn is_flat(&self) -> bool {
        matches!(self.widths[..], [_, attempts] if attempts >= FEWEST_DEALT)
    }

    pub(super) fn depth(&self, has_turns: bool) -> usize {
        let last = self.widths.len() - 1;
        let is_cut_short = self.is_elastic && self.widths[last] >= FEWEST_DEALT * self.shards;
        if is_cut_short { last } else { quickest(&self.widths, self.shards, has_turns) }
    }
}

/// So many of the nodes' children, in order: one from each stretch of equal length.
fn sample(nodes: &[Path], children: &[u32], wanted: u64, random: &mut SplitMix64) -> Vec<Path> {
    let all: u64 = children.iter().map(|&children| u64::from(children)).sum();
    let (mut parent, mut before) = (0, 0);
    let pick = |stretch: u64| {
        let [first, end] = [stretch, stretch + 1].map(|stretch| stretch * all / wanted);
        let chosen = first + random.next() % (end - first);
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
fn quickest(widths: &[f64], shards: f64, has_turns: bool) -> usize {
    let widest = widths.iter().copied().fold(0.0, f64::max);
    let is_wide = |&depth: &usize| widths[depth] >= widest.min(FEWEST_DEALT * shards);
    let first = (1..widths.len()).find(is_wide).unwrap_or(1);
    let is_too_wide = |&depth: &usize| widths[depth] >= MOST_DEALT * shards;
    let last = (first..widths.len()).find(is_too_wide).unwrap_or(widths.len() - 1);
    let steps = |depth: usize| {
        let [above, below] = [&widths[..depth], &widths[depth..]].map(|w| w.iter().sum::<f64>());
        // Turns go so deep that passing over the other shards' nodes counts too.
        let (passed, stretches) = if has_turns { (widths[depth], STRETCHES) } else { (0.0, 1.0) };
        let excess = UNEVENNESS * (stretches * shards / widths[depth]).sqrt();
        above + passed + below / shards * (1.0 + excess)
    };
    (first..=last).min_by(|&one, &other| steps(one).total_cmp(&steps(other))).unwrap_or(first)
}
