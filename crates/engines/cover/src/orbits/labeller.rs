//! Tells which nodes at the top of the tree are isomorphic.
//!
//! Merging is sound with any labelling, since keys are compared whole: a poor one only merges less.

use std::sync::Arc;

use alcuin_core::Result;
use alcuin_symmetry::{CanonicalImages, GoOn};

use super::node_graph::NodeGraph;
use super::symmetry::Symmetry;
use crate::backtrack::Sets;
use crate::incidence::Incidence;

/// When two nodes are one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Merging {
    Subproblems,
    PartialCovers,
}

/// Nodes with one key are isomorphic, and those that are isomorphic have one invariant.
pub(super) struct Label {
    pub(super) key: Vec<u32>,
    /// There is none if the key is canonical.
    pub(super) invariant: Option<u64>,
    pub(super) is_rigid: bool,
}

#[derive(Clone)]
pub(super) struct Labeller {
    pub(super) incidence: Arc<Incidence>,
    pub(super) symmetry: Arc<Symmetry>,
    pub(super) merging: Merging,
}

impl Labeller {
    /// Canonical images, if those are the labels.
    pub(super) fn images(&self) -> Option<&CanonicalImages> {
        if self.symmetry.graph.is_some() { None } else { self.symmetry.images.as_ref() }
    }

    pub(super) fn draw(&self, sets: &Sets) -> NodeGraph<'_> {
        match (&self.symmetry.graph, self.merging) {
            (Some(graph), Merging::PartialCovers) => {
                NodeGraph::marking(graph, sets.taken(), self.incidence.options())
            }
            _ => NodeGraph::left_in(sets, &self.incidence),
        }
    }

    pub(super) fn label(&self, sets: &mut Sets, path: u64, go_on: GoOn) -> Result<Label> {
        if let Some(images) = self.images() {
            let image = images.of(sets.taken(), &[], go_on)?;
            sets.work += 500 * image.set.len() as u64;
            return Ok(Label {
                key: image.set,
                invariant: None,
                is_rigid: image.stabiliser == 1_u8.into(),
            });
        }
        let drawn = self.draw(sets);
        let labelling = drawn.labelling(path, &mut sets.work, go_on)?;
        let cost: i64 = sets.taken().iter().map(|&option| self.incidence.cost(option)).sum();
        let (mut key, is_rigid) = (drawn.form(&labelling), labelling.depth == 0);
        key.extend([cost as u32, (cost >> 32) as u32]);
        Ok(Label { key, invariant: (!is_rigid).then_some(labelling.invariant), is_rigid })
    }

    /// Moves some options by an isomorphism from one node to another. Each is given by its chosen options and
    /// the path by which the two have one key. With canonical images, the other is that key.
    pub(super) fn carry(
        &self,
        options: &mut Vec<u32>,
        nodes: [(&[u32], u64); 2],
        sets: &mut Sets,
        go_on: GoOn,
    ) -> Result<()> {
        if let Some(images) = self.images() {
            return images.of(nodes[0].0, options, go_on).map(|image| *options = image.carried);
        }
        let [from, to] = nodes.map(|(chosen, path)| {
            let drawn = visit(chosen, sets, |sets| self.draw(sets));
            drawn.labelling(path, &mut 0, go_on).map(|labelling| (drawn, labelling))
        });
        let ((from, own), (to, its)) = (from?, to?);
        let images = from.on_options(&own.map_to(&its), &to);
        options.iter_mut().for_each(|option| *option = images[*option as usize]);
        Ok(())
    }
}

/// Takes some options for a while.
pub(super) fn visit<R>(chosen: &[u32], sets: &mut Sets, then: impl FnOnce(&mut Sets) -> R) -> R {
    sets.trying(|sets| {
        for &option in chosen {
            sets.choose(option);
        }
        then(sets)
    })
}

/// Takes an option, and all that it forces. Returns false at a dead end.
pub(super) fn step(sets: &mut Sets, option: u32) -> bool {
    sets.choose(option) && sets.take_forced()
}
