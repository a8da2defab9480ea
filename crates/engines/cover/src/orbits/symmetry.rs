//! A group that acts on a problem's options, and canonical images of sets of them.

use std::cell::Cell;
use std::sync::OnceLock;

use alcuin_core::{BigUint, Error, Result};
use alcuin_symmetry::{
    Automorphisms, CanonicalImages, GoOn, Graph, Labelling, Orbits, StabiliserChain,
};
use itertools::Itertools;

use super::graphs::whole_graph;
use crate::covering::Symmetries;
use crate::incidence::Incidence;

/// Up to this order, canonical images are quicker than canonical forms for any set.
const SMALL_ORDER: u32 = 2000;
/// For whole covers they are too, within these limits on the group, its tables and the cosets in hand.
const MOST_ORDER_BITS: u64 = 128;
const MOST_TABLE: usize = 1 << 24;
const MOST_COSETS: u64 = 200_000;

/// It has a graph, or images, or both.
pub(crate) struct Symmetry {
    pub(crate) order: BigUint,
    /// By primary item: how many items have options that the group can take its own to.
    pub(super) orbit_sizes: Vec<usize>,
    /// The group is this graph's, and is not small.
    pub(super) graph: Option<Graph>,
    pub(super) images: Option<CanonicalImages>,
    /// The graph's canonical labelling.
    bare: OnceLock<Labelling>,
}

impl Symmetry {
    /// All the automorphisms of a problem as it is written, for counting.
    pub(crate) fn of(incidence: &Incidence, go_on: GoOn) -> Result<Self> {
        Self::automorphisms(incidence, false, go_on)
    }

    fn automorphisms(incidence: &Incidence, is_for_classes: bool, go_on: GoOn) -> Result<Self> {
        let (graph, options) =
            (whole_graph(incidence, |option| incidence.cost(option) as u64), incidence.options());
        let Automorphisms { generators, order, .. } = graph.automorphisms(&[], go_on)?;
        let generators =
            generators.into_iter().map(|images| images[..options].to_vec()).collect_vec();
        let fits = options * usize::try_from(&order).unwrap_or(options).min(options) <= MOST_TABLE
            && order.bits() <= MOST_ORDER_BITS;
        let is_small = fits && order <= SMALL_ORDER.into();
        let chain = (is_small || fits && is_for_classes)
            .then(|| StabiliserChain::of_order(options, &generators, &order, go_on));
        Ok(Self {
            images: chain.transpose()?.map(CanonicalImages::new),
            graph: (!is_small).then_some(graph),
            orbit_sizes: orbit_sizes(incidence, &generators),
            order,
            bare: OnceLock::new(),
        })
    }

    /// Like [`of`](Self::of), unless that takes more than so much [work](crate::backtrack::Sets::work).
    pub(crate) fn within(incidence: &Incidence, work: u64, go_on: GoOn) -> Result<Option<Self>> {
        // Building the graph is worth a few passes over it.
        let pass = (incidence.marks.len() + incidence.options() + incidence.words()) as u64;
        let Some(passes) = (work / pass).checked_sub(10).map(Cell::new) else { return Ok(None) };
        let spend = || {
            passes.set(passes.get().checked_sub(1).ok_or_else(|| Error::new("its trial is over"))?);
            go_on()
        };
        let symmetry = Self::of(incidence, &spend).ok();
        go_on().map(|()| symmetry)
    }

    /// The group of an equivalence.
    pub(crate) fn given(
        incidence: &Incidence,
        symmetries: &Symmetries,
        go_on: GoOn,
    ) -> Result<Self> {
        let Symmetries::Generated(generators) = symmetries else {
            return Self::automorphisms(incidence, true, go_on);
        };
        let chain = StabiliserChain::new(incidence.options(), generators, go_on)?;
        let (order, mut graph) = (chain.order(), None);
        if order > SMALL_ORDER.into() {
            // It is often all the automorphisms that keep its orbits of options and of items.
            let mut orbits = option_orbits(incidence, generators);
            let colours =
                (0..incidence.options() as u32).map(|option| orbits.least(option)).collect_vec();
            let items = item_orbits(incidence, generators).into_iter().map(|least| least as u32);
            let coloured = whole_graph(incidence, |option| colours[option as usize].into())
                .recoloured(incidence.options(), items);
            graph = (coloured.automorphisms(&[], go_on)?.order == order).then_some(coloured);
        }
        let (orbit_sizes, images) =
            (orbit_sizes(incidence, generators), Some(CanonicalImages::new(chain)));
        Ok(Self { order, orbit_sizes, graph, images, bare: OnceLock::new() })
    }

    /// The set of options that stands for a set's orbit, and the order of its stabiliser.
    pub(crate) fn canonical(&self, set: &[u32], go_on: GoOn) -> Result<(Vec<u32>, BigUint)> {
        let most = self.graph.is_some().then_some(MOST_COSETS);
        let image =
            self.images.as_ref().map(|images| images.within(set, &[], most, go_on)).transpose()?;
        if let Some(image) = image.flatten() {
            return Ok((image.set, image.stabiliser));
        }
        let graph = self.graph.as_ref().expect("without a graph, there is an image");
        if self.bare.get().is_none() {
            let (bare, _) = graph.canonical(&[], go_on)?;
            self.bare.get_or_init(|| bare);
        }
        // Relabelled, the graph depends on the orbit alone. So does the way back from it.
        let (labelling, stabiliser) = graph.canonical(set, go_on)?;
        let (relabelled, places) = graph.relabelled(&labelling);
        let back = relabelled.canonical(&[], go_on)?.0.map_to(self.bare.wait());
        let image = set.iter().map(|&option| back[places[option as usize] as usize]);
        Ok((image.sorted_unstable().collect(), stabiliser))
    }
}

fn option_orbits(incidence: &Incidence, generators: &[Vec<u32>]) -> Orbits {
    let mut orbits = Orbits::new(incidence.options());
    generators.iter().for_each(|images| orbits.join_by(images));
    orbits
}

/// By primary item, the least of its orbit. Items with the same multiplicity and options are one.
fn item_orbits(incidence: &Incidence, generators: &[Vec<u32>]) -> Vec<usize> {
    let holders = incidence.holders();
    let key = |item: usize, options: Vec<u32>| (incidence.multiplicities[item], options);
    let items = 0..incidence.primaries();
    let by_key: foldhash::HashMap<_, _> =
        items.clone().map(|item| (key(item, holders[item].clone()), item as u32)).collect();
    let mut orbits = Orbits::new(items.len());
    for images in generators.iter().map(Some).chain([None]) {
        let image = |item: usize| {
            let options =
                holders[item].iter().map(|&option| images.map_or(option, |it| it[option as usize]));
            by_key
                .get(&key(item, options.sorted_unstable().collect()))
                .copied()
                .unwrap_or(item as u32)
        };
        orbits.join_by(&items.clone().map(image).collect_vec());
    }
    items.map(|item| orbits.least(item as u32) as usize).collect()
}

fn orbit_sizes(incidence: &Incidence, generators: &[Vec<u32>]) -> Vec<usize> {
    let (orbits, mut sizes) = (item_orbits(incidence, generators), vec![0; incidence.primaries()]);
    orbits.iter().for_each(|&least| sizes[least] += 1);
    orbits.into_iter().map(|least| sizes[least]).collect()
}
