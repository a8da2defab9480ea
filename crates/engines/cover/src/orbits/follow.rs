//! Takes options down from the root towards the seeds, by an isomorphism wherever nodes were merged.

use std::collections::HashMap;

use alcuin_core::{Error, Result};
use alcuin_symmetry::GoOn;
use itertools::Itertools;

use super::labeller::{step, visit};
use super::node::Fate;
use super::seeds::Seeds;
use crate::backtrack::{Residual, Sets};

/// A subproblem that is isomorphic to a node's.
pub(crate) struct Likeness {
    pub(crate) node: usize,
    /// The node's live options, ascending, each with the one that it is in the subproblem.
    pub(crate) options: Vec<(u32, u32)>,
}

impl Seeds {
    /// The options of the seed that a cover comes to, and the cover's image there, ascending.
    pub(super) fn follow(
        &self,
        mut cover: Vec<u32>,
        sets: &mut Sets,
        go_on: GoOn,
    ) -> Result<(&[u32], Vec<u32>)> {
        let (mut node, size) = (0, cover.len());
        while !matches!(self.nodes[node].fate, Fate::Open) {
            node = self.descend(node, &mut cover, size, sets, go_on)?;
        }
        cover.sort_unstable();
        Ok((&self.nodes[node].chosen, cover))
    }

    /// The whole problem, and the sets that the methods below work in.
    pub(crate) fn whole(&self) -> (Likeness, Sets) {
        let mut live = Vec::new();
        self.root.list_live(&mut live);
        (
            Likeness {
                node: 0,
                options: live.into_iter().map(|option| (option, option)).collect(),
            },
            self.root.clone(),
        )
    }

    /// The options of the item on which a subproblem is to branch, ascending, unless it is like a seed.
    pub(crate) fn branches(&self, of: &Likeness) -> Option<(u32, Vec<u32>)> {
        let Fate::Expanded { item, .. } = self.nodes[of.node].fate else { return None };
        let incidence = &self.labeller.incidence;
        let holds = |option: &u32| incidence.marks(*option).contains(&(item as u32));
        let times = incidence.multiplicities[item][1]
            - self.nodes[of.node].chosen.iter().filter(|it| holds(it)).count() as u32;
        Some((
            times,
            of.options
                .iter()
                .filter(|pair| holds(&pair.0))
                .map(|pair| pair.1)
                .sorted_unstable()
                .collect(),
        ))
    }

    /// The subproblem that one of those options leaves, with all that it forces. `is_live` is of that.
    pub(crate) fn below(
        &self,
        of: &Likeness,
        taken: u32,
        is_live: &dyn Fn(u32) -> bool,
        sets: &mut Sets,
        go_on: GoOn,
    ) -> Result<Likeness> {
        let first = of.options.iter().filter(|pair| pair.1 == taken);
        let (mut own, its): (Vec<_>, Vec<_>) =
            first.chain(of.options.iter().filter(|pair| is_live(pair.1))).copied().unzip();
        let node = self.descend(of.node, &mut own, 1, sets, go_on)?;
        Ok(Likeness { node, options: own.into_iter().zip(its).skip(1).sorted_unstable().collect() })
    }

    /// Moves options to a child of an expanded node, and gives that. One of the first few is on its item.
    fn descend(
        &self,
        node: usize,
        options: &mut Vec<u32>,
        first: usize,
        sets: &mut Sets,
        go_on: GoOn,
    ) -> Result<usize> {
        let lost = || Error::fault("a cover has no place among the seeds");
        let Fate::Expanded { automorphisms, children, .. } = &self.nodes[node].fate else {
            return Err(lost());
        };
        let edge =
            children.iter().find(|(option, _)| bring_to(*option, options, first, automorphisms));
        let (&(option, mut next), mut paths) = (edge.ok_or_else(lost)?, [0; 2]);
        // Isomorphic nodes have as many options, so the child's size tells whether any were forced.
        let mut chosen = [&self.nodes[node].chosen[..], &[option]].concat();
        if chosen.len() != self.nodes[next].chosen.len() || self.labeller.images().is_none() {
            chosen = visit(&self.nodes[node].chosen, sets, |sets| {
                (step(sets, option), sets.taken().to_vec()).1
            });
        }
        loop {
            let child = &self.nodes[next];
            if chosen != child.chosen {
                self.labeller.carry(
                    options,
                    [(&chosen, paths[0]), (&child.chosen, paths[1])],
                    sets,
                    go_on,
                )?;
            }
            let Fate::Merged { into, paths: its_paths } = child.fate else { return Ok(next) };
            (chosen, next, paths) = (child.chosen.clone(), into, its_paths);
        }
    }
}

/// Moves options by some automorphisms so that one of the first few is the target, if that can be done.
fn bring_to(target: u32, options: &mut [u32], first: usize, automorphisms: &[Vec<u32>]) -> bool {
    // By option of the target's orbit: where it was first reached from, and how.
    let mut ways: HashMap<u32, Option<(u32, &[u32])>> = [(target, None)].into();
    let (mut orbit, mut next) = (vec![target], 0);
    while let Some(&option) = orbit.get(next) {
        if options[..first].contains(&option) {
            for (_, images) in std::iter::successors(ways[&option], |(from, _)| ways[from]) {
                let mut inverse = vec![0; images.len()];
                (0..).zip(images).for_each(|(option, &image)| inverse[image as usize] = option);
                options.iter_mut().for_each(|option| *option = inverse[*option as usize]);
            }
            return true;
        }
        for images in automorphisms {
            ways.entry(images[option as usize]).or_insert_with(|| {
                orbit.push(images[option as usize]);
                Some((option, images))
            });
        }
        next += 1;
    }
    false
}
