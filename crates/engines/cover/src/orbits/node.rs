//! A node at the top of the tree, and how its children are made.

use alcuin_core::{BigUint, Result};
use alcuin_symmetry::GoOn;

use super::branching::Branching;
use super::item_order::ItemOrder;
use super::labeller::{Label, Labeller, step};
use crate::backtrack::Sets;

/// Finding a node's automorphisms takes a few labellings, so it must have more children than this.
const FEWEST_TO_PRUNE: usize = 5;

#[derive(Default)]
pub(super) struct Node {
    pub(super) chosen: Vec<u32>,
    pub(super) weight: BigUint,
    pub(super) invariant: Option<u64>,
    /// The options of the item on which its first parent was to branch.
    pub(super) width_above: usize,
    pub(super) fate: Fate,
}

/// What became of a node.
#[derive(Default)]
pub(super) enum Fate {
    /// It waits its turn, or is a seed.
    #[default]
    Open,
    /// It was found isomorphic to another, by a path of each.
    Merged { into: usize, paths: [u64; 2] },
    /// Some of its automorphisms, and the child of one option from each of their orbits on the item's.
    Expanded { item: usize, automorphisms: Vec<Vec<u32>>, children: Vec<(u32, usize)> },
}

pub(super) struct Child {
    pub(super) option: u32,
    /// The options of the item for which it stands.
    pub(super) siblings: usize,
    pub(super) chosen: Vec<u32>,
    pub(super) need: u64,
    pub(super) width_above: usize,
    pub(super) label: Label,
}

pub(super) struct Expansion {
    pub(super) item: usize,
    /// How many of the item's options each cover has.
    pub(super) times: u32,
    pub(super) automorphisms: Vec<Vec<u32>>,
    pub(super) children: Vec<Child>,
}

impl Node {
    /// Gives nothing if no item is wanted an exact number of times. `is_large` says that its subtree is.
    pub(super) fn expand(
        &self,
        sets: &mut Sets,
        labeller: &Labeller,
        order: &ItemOrder,
        is_large: bool,
        go_on: GoOn,
    ) -> Result<Option<Expansion>> {
        let Some(item) = order.next_in(sets) else { return Ok(None) };
        let mut branching = Branching::new(sets, item, labeller.incidence.options());
        // The choices dwindle along a row, and are many again at the next.
        let width = branching.options.len();
        let starts_row = width > self.width_above;
        if self.invariant.is_some()
            && labeller.images().is_none()
            && (width >= FEWEST_TO_PRUNE || starts_row && is_large)
        {
            branching.prune(sets, labeller, starts_row && is_large, go_on)?;
        }
        let child = |sets: &mut Sets, (option, siblings)| {
            let need =
                (0..labeller.incidence.primaries()).map(|item| u64::from(sets.need(item))).sum();
            let label = labeller.label(sets, 0, go_on)?;
            let chosen =
                if labeller.images().is_some() { label.key.clone() } else { sets.taken().to_vec() };
            Ok(Child { option, siblings, chosen, need, width_above: width, label })
        };
        let children = branching
            .children
            .iter()
            .filter_map(|&one| sets.trying(|sets| step(sets, one.0).then(|| child(sets, one))));
        let children = children.collect::<Result<_>>()?;
        let Branching { item, automorphisms, .. } = branching;
        Ok(Some(Expansion { item, times: sets.need(item), automorphisms, children }))
    }
}
