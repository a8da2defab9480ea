//! Problems as coloured graphs, whose isomorphisms are theirs.
//!
//! The options are the acting vertices. Each is joined to its marks, and each colour to its item.

use alcuin_symmetry::Graph;

use crate::incidence::{Incidence, Multiplicity};

/// The colours of vertices. A primary item's is its multiplicity, and an option's is its cost.
const SECONDARY: u64 = 0;
const COLOUR: u64 = 1 << 63;

fn primary([least, most]: Multiplicity) -> u64 {
    u64::from(least) << 32 | u64::from(most)
}

/// The problem as it is written. Vertex k is option k, and the marks follow in their order.
pub(super) fn whole_graph(incidence: &Incidence, option_colour: impl Fn(u32) -> u64) -> Graph {
    let options = incidence.options() as u32;
    let mut colours: Vec<_> = (0..options).map(option_colour).collect();
    colours.extend(incidence.multiplicities.iter().copied().map(primary));
    colours.resize(options as usize + incidence.items, SECONDARY);
    colours.resize(options as usize + incidence.words(), COLOUR);
    let held = (0..options).flat_map(|option| {
        incidence.marks(option).iter().map(move |mark| [option, options + mark])
    });
    // A refused option may have left a colour that no option has.
    let mut is_used = vec![false; incidence.words()];
    incidence.marks.iter().for_each(|&mark| is_used[mark as usize] = true);
    let coloured =
        (incidence.items as u32..incidence.words() as u32).filter(|&mark| is_used[mark as usize]);
    let edges: Vec<_> = held
        .chain(coloured.map(|mark| [options + mark, options + incidence.item_of(mark)]))
        .collect();
    Graph::new(colours, &edges, options as usize)
}

/// What these live options make of a problem. Vertex k is the k-th of them. No open item lacks an option.
pub(super) fn residual_graph(
    incidence: &Incidence,
    live: &[u32],
    left: impl Fn(usize) -> Multiplicity,
) -> Graph {
    let mut colours: Vec<_> = live.iter().map(|&option| incidence.cost(option) as u64).collect();
    let (mut vertices, mut edges) =
        (vec![0; incidence.words()], Vec::with_capacity(4 * live.len()));
    for (place, &option) in (0..).zip(live) {
        for &mark in incidence.marks(option) {
            let item = incidence.item_of(mark) as usize;
            if vertices[item] == 0 {
                vertices[item] = colours.len() as u32;
                let is_primary = item < incidence.primaries();
                colours.push(if is_primary { primary(left(item)) } else { SECONDARY });
            }
            if vertices[mark as usize] == 0 {
                vertices[mark as usize] = colours.len() as u32;
                colours.push(COLOUR);
                edges.push([vertices[mark as usize], vertices[item]]);
            }
            edges.push([place, vertices[mark as usize]]);
        }
    }
    Graph::new(colours, &edges, live.len())
}
