//! Which children a node needs, given some of its automorphisms.
//!
//! Options of one orbit leave isomorphic subproblems, so one stands for the others. And a node may branch on
//! any item. If another's options fall into fewer orbits, and each orbit has an option of the item that the
//! order names, then it is branched on with those options. So a Latin square's next row is not any row, but
//! the one that has a given symbol in a given column.

use alcuin_core::Result;
use alcuin_symmetry::{GoOn, Orbits};
use itertools::Itertools;

use super::labeller::Labeller;
use crate::backtrack::Sets;
use crate::incidence::Incidence;

pub(super) struct Branching {
    /// Those of the item that the order names, ascending.
    pub(super) options: Vec<u32>,
    pub(super) item: usize,
    /// Some of those options, each with the number of `item`'s that it stands for.
    pub(super) children: Vec<(u32, usize)>,
    pub(super) automorphisms: Vec<Vec<u32>>,
    orbits: Orbits,
}

impl Branching {
    pub(super) fn new(sets: &Sets, item: usize, all_options: usize) -> Self {
        let options = sets.holders(item).map(|(option, _)| option).sorted_unstable().collect_vec();
        let children = options.iter().map(|&option| (option, 1)).collect();
        Self {
            options,
            item,
            children,
            automorphisms: Vec::new(),
            orbits: Orbits::new(all_options),
        }
    }

    /// Draws random automorphisms while they help. If it `is_thorough` and one cannot be drawn, it searches for all.
    pub(super) fn prune(
        &mut self,
        sets: &mut Sets,
        labeller: &Labeller,
        is_thorough: bool,
        go_on: GoOn,
    ) -> Result<()> {
        let (drawn, width) = (labeller.draw(sets), self.options.len());
        let (mut labellings, mut patience) = (
            vec![drawn.labelling(0, &mut sets.work, go_on)?],
            if is_thorough { 64 } else { width },
        );
        while patience >= 4 && self.children.len() > 1 {
            let (before, found) = (
                self.children.len(),
                drawn.random_automorphism(&mut labellings, &mut sets.work, go_on)?,
            );
            if found.is_none() && is_thorough {
                let all = drawn.automorphisms(&mut sets.work, go_on)?;
                self.hear(all, sets, &labeller.incidence);
                break;
            }
            self.hear(found, sets, &labeller.incidence);
            patience = if self.children.len() < before {
                patience.max(self.children.len())
            } else {
                patience / 4
            };
        }
        if self.children.len() == width {
            self.automorphisms.clear();
        }
        Ok(())
    }

    fn hear(
        &mut self,
        automorphisms: impl IntoIterator<Item = Vec<u32>>,
        sets: &Sets,
        incidence: &Incidence,
    ) {
        for images in automorphisms {
            self.orbits.join_by(&images);
            self.automorphisms.push(images);
        }
        let own = self
            .options
            .iter()
            .map(|&option| (self.orbits.least(option), option))
            .sorted_unstable()
            .dedup_by(|one, next| one.0 == next.0)
            .collect_vec();
        let items = own
            .iter()
            .flat_map(|&(_, option)| incidence.primaries_of(option))
            .sorted_unstable()
            .dedup();
        let times = sets.need(self.item);
        for item in items
            .filter(|&item| {
                item == self.item || [times, sets.need(item), sets.room(item)] == [1; 3]
            })
            .collect_vec()
        {
            let orbits = sets
                .holders(item)
                .map(|(option, _)| self.orbits.least(option))
                .sorted_unstable()
                .dedup_with_count();
            let stand_in = |(size, orbit)| {
                own.binary_search_by_key(&orbit, |it| it.0).ok().map(|at| (own[at].1, size))
            };
            if let Some(children) = orbits.map(stand_in).collect::<Option<Vec<_>>>()
                && children.len() < self.children.len()
            {
                (self.item, self.children) = (item, children);
            }
        }
    }
}
