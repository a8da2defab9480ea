//! A group that acts on a problem's options, and canonical images of sets of them.

use std::cell::Cell;

use alcuin_core::{BigUint, Error, Result};
use alcuin_symmetry::{GoOn, Graph, Labelling, LeastImages, Orbits, StabiliserChain};
use itertools::Itertools;

use super::graphs::whole_graph;
use crate::covering::Symmetries;
use crate::incidence::Incidence;

/// Up to this order, least images are quicker than canonical forms.
const MOST_FOR_IMAGES: u32 = 2000;

pub(crate) struct Symmetry {
    pub(crate) order: BigUint,
    /// By primary item: how many items have options that the group can take its own to.
    pub(super) orbit_sizes: Vec<usize>,
    pub(super) method: Method,
}

pub(super) enum Method {
    /// The group is that of a graph, which has this canonical labelling.
    Graph(Graph, Labelling),
    Images(LeastImages),
}

impl Symmetry {
    /// All the automorphisms of a problem as it is written.
    pub(crate) fn of(incidence: &Incidence, go_on: GoOn) -> Result<Self> {
        let graph = whole_graph(incidence, |option| incidence.cost(option) as u64);
        let group = graph.automorphisms(&[], go_on)?;
        let on_options = |images: Vec<u32>| images[..incidence.options()].to_vec();
        let generators = group.generators.into_iter().map(on_options).collect_vec();
        let method = match group.order <= MOST_FOR_IMAGES.into() {
            true => Method::Images(LeastImages::new(StabiliserChain::new(
                incidence.options(),
                &generators,
                go_on,
            )?)),
            false => Method::graph(graph, go_on)?.0,
        };
        Ok(Self { order: group.order, orbit_sizes: orbit_sizes(incidence, &generators), method })
    }

    /// Likewise, unless that takes more than so much [work](crate::backtrack::Sets::work).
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

    pub(crate) fn given(
        incidence: &Incidence,
        symmetries: &Symmetries,
        go_on: GoOn,
    ) -> Result<Self> {
        match symmetries {
            Symmetries::Automorphisms => Self::of(incidence, go_on),
            Symmetries::Generated(generators) => Self::generated(incidence, generators, go_on),
        }
    }

    /// The group that some automorphisms generate. Each gives the image of every option.
    fn generated(incidence: &Incidence, generators: &[Vec<u32>], go_on: GoOn) -> Result<Self> {
        let chain = StabiliserChain::new(incidence.options(), generators, go_on)?;
        let (order, orbit_sizes) = (chain.order(), orbit_sizes(incidence, generators));
        if order > MOST_FOR_IMAGES.into() {
            // It is often all the automorphisms that keep its orbits of options and of items.
            let mut orbits = option_orbits(incidence, generators);
            let colours =
                (0..incidence.options() as u32).map(|option| orbits.least(option)).collect_vec();
            let graph = whole_graph(incidence, |option| colours[option as usize].into());
            let colours = item_orbits(incidence, generators).into_iter().map(|least| least as u32);
            let (method, its_order) =
                Method::graph(graph.recoloured(incidence.options(), colours), go_on)?;
            if its_order == order {
                return Ok(Self { order, orbit_sizes, method });
            }
        }
        Ok(Self { order, orbit_sizes, method: Method::Images(LeastImages::new(chain)) })
    }

    /// The set of options that stands for a set's orbit, and the order of its stabiliser.
    pub(crate) fn canonical(&self, set: &[u32], go_on: GoOn) -> Result<(Vec<u32>, BigUint)> {
        match &self.method {
            Method::Images(images) => {
                images.of(set, &[], go_on).map(|least| (least.set, least.stabiliser))
            }
            Method::Graph(graph, bare) => {
                // Relabelled, the graph depends on the orbit alone. So does the way back from it.
                let (labelling, stabiliser) = graph.canonical(set, go_on)?;
                let (relabelled, places) = graph.relabelled(&labelling);
                let back = relabelled.canonical(&[], go_on)?.0.map_to(bare);
                let image = set.iter().map(|&option| back[places[option as usize] as usize]);
                Ok((image.sorted_unstable().collect(), stabiliser))
            }
        }
    }
}

impl Method {
    fn graph(graph: Graph, go_on: GoOn) -> Result<(Self, BigUint)> {
        graph.canonical(&[], go_on).map(|(bare, order)| (Self::Graph(graph, bare), order))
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
