//! A node of the tree as a graph: the whole problem with the chosen options marked, or else what is left.

use std::borrow::Cow;
use std::cell::Cell;

use alcuin_core::{Result, SplitMix64};
use alcuin_symmetry::{GoOn, Graph, Labelling};

use super::graphs::residual_graph;
use crate::backtrack::{Residual, Sets};
use crate::incidence::Incidence;

/// Building a graph and its form is worth so many passes of refinement.
const PASSES_PER_FORM: u64 = 6;

/// Its methods add what they take to `work`. Automorphisms give the image of every option.
pub(super) struct NodeGraph<'a> {
    graph: Cow<'a, Graph>,
    marked: Vec<u32>,
    /// The option of each acting vertex, and how many options the problem has.
    options: Vec<u32>,
    all_options: usize,
}

impl<'a> NodeGraph<'a> {
    pub(super) fn marking(graph: &'a Graph, chosen: &[u32], all_options: usize) -> Self {
        Self {
            graph: Cow::Borrowed(graph),
            marked: chosen.to_vec(),
            options: (0..all_options as u32).collect(),
            all_options,
        }
    }

    pub(super) fn left_in(sets: &Sets, incidence: &Incidence) -> Self {
        let mut options = Vec::new();
        sets.list_live(&mut options);
        let graph = residual_graph(incidence, &options, |item| [sets.need(item), sets.room(item)]);
        Self {
            graph: Cow::Owned(graph),
            marked: Vec::new(),
            options,
            all_options: incidence.options(),
        }
    }

    fn metered<R>(&self, work: &mut u64, go_on: GoOn, search: impl FnOnce(GoOn) -> R) -> R {
        let passes = Cell::new(PASSES_PER_FORM);
        let result = search(&|| {
            passes.set(passes.get() + 1);
            go_on()
        });
        *work += passes.get() * self.graph.size() as u64 / 2;
        result
    }

    /// The logarithm of the options to a cell of its coarsest equitable partition.
    pub(super) fn regularity(&self, work: &mut u64, go_on: GoOn) -> Result<f64> {
        let cells = self.metered(work, go_on, |go_on| self.graph.cells(go_on))?;
        Ok(libm::log2(self.options.len().max(1) as f64 / cells.max(1) as f64))
    }

    /// Path 0 takes the first vertex of each cell, and the others random ones.
    pub(super) fn labelling(&self, path: u64, work: &mut u64, go_on: GoOn) -> Result<Labelling> {
        self.metered(work, go_on, |go_on| {
            self.graph.labelling(&self.marked, (path > 0).then(|| SplitMix64::new(path)), go_on)
        })
    }

    pub(super) fn form(&self, labelling: &Labelling) -> Vec<u32> {
        self.graph.form(&self.marked, labelling)
    }

    /// Adds a labelling by a new path. If that is like an earlier one, they give an automorphism.
    pub(super) fn random_automorphism(
        &self,
        labellings: &mut Vec<Labelling>,
        work: &mut u64,
        go_on: GoOn,
    ) -> Result<Option<Vec<u32>>> {
        let own = self.labelling(labellings.len() as u64, work, go_on)?;
        let map = labellings
            .iter()
            .find(|earlier| earlier.hash == own.hash)
            .map(|earlier| own.map_to(earlier));
        labellings.push(own);
        let keeps_marks =
            |map: &[u32]| self.marked.iter().all(|&it| self.marked.contains(&map[it as usize]));
        Ok(map
            .filter(|map| keeps_marks(map) && self.graph.is_automorphism(map))
            .map(|map| self.on_options(&map, self)))
    }

    /// Generators of its group.
    pub(super) fn automorphisms(&self, work: &mut u64, go_on: GoOn) -> Result<Vec<Vec<u32>>> {
        let group =
            self.metered(work, go_on, |go_on| self.graph.automorphisms(&self.marked, go_on))?;
        Ok(group.generators.iter().map(|map| self.on_options(map, self)).collect())
    }

    /// What a map to another's vertices does to the options. Those that have no vertex stay.
    pub(super) fn on_options(&self, map: &[u32], other: &NodeGraph) -> Vec<u32> {
        let mut images: Vec<_> = (0..self.all_options as u32).collect();
        self.options.iter().zip(map).for_each(|(&option, &vertex)| {
            images[option as usize] = other.options[vertex as usize]
        });
        images
    }
}
