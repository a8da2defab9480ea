//! Against brute force on small graphs, and against nauty on regular ones.

use std::collections::HashSet;
use std::process::Command;

use alcuin_core::{BigUint, SplitMix64};
use itertools::Itertools;

use super::*;

fn form(colours: &[u64], edges: &[[u32; 2]]) -> (Vec<u32>, BigUint) {
    let graph = Graph::new(colours.to_vec(), edges, colours.len());
    let (labelling, order) = graph.canonical(&[], &|| Ok(())).unwrap();
    (graph.form(&[], &labelling), order)
}

/// Its form, which must not change when it is relabelled.
fn steady_form(
    colours: &[u64],
    edges: &[[u32; 2]],
    random: &mut SplitMix64,
) -> (Vec<u32>, BigUint) {
    let mut names = (0..colours.len() as u32).collect_vec();
    (1..names.len()).for_each(|last| names.swap(last, random.below(last + 1)));
    let mut moved = colours.to_vec();
    names.iter().zip(colours).for_each(|(&name, &colour)| moved[name as usize] = colour);
    let renamed = edges.iter().map(|ends| ends.map(|end| names[end as usize])).collect_vec();
    assert_eq!(form(colours, edges), form(&moved, &renamed));
    form(colours, edges)
}

#[test]
fn the_classes_of_all_small_graphs_hold_each_graph_once() {
    let (pairs, random) = ((0..5).array_combinations().collect_vec(), &mut SplitMix64::new(1));
    for (colours, classes, relabellings) in [([0; 5], 34, 120_u8), ([0, 0, 0, 7, 7], 148, 12)] {
        let graphs = pairs.iter().copied().powerset();
        let forms: HashSet<_> = graphs.map(|edges| steady_form(&colours, &edges, random)).collect();
        let members: BigUint = forms.iter().map(|(_, order)| relabellings / order).sum();
        assert_eq!((forms.len(), members), (classes, 1024_u32.into()));
    }
}

/// Refinement alone tells nothing of a regular graph. It needs Debian's nauty, and is skipped without it.
#[test]
fn regular_graphs_have_the_classes_and_groups_that_nauty_finds() {
    let script = "nauty-geng -q -d3 -D3 12; nauty-geng -q -d4 -D4 10; nauty-geng -q -d2 -D2 14";
    let run = |tail: &str| Command::new("sh").args(["-c", &format!("({script}) {tail}")]).output();
    let Some(graphs) = run("").ok().filter(|ran| ran.status.success()) else { return };
    let orders = String::from_utf8(run("| nauty-countg -q -V --a").unwrap().stdout).unwrap();
    let orders = orders
        .lines()
        .filter(|line| line.starts_with("Graph"))
        .filter_map(|it| it.rsplit('=').next());
    let (mut forms, random) = (HashSet::new(), &mut SplitMix64::new(1));
    for (line, expected) in graphs.stdout.trim_ascii().split(|&byte| byte == b'\n').zip_eq(orders) {
        // The format graph6: the order, then the upper triangle by columns, six bits to a byte.
        let order = u32::from(line[0] - 63);
        let pairs = (0..order).flat_map(|high| (0..high).map(move |low| [low, high])).enumerate();
        let edges = pairs.filter(|(at, _)| (line[1 + at / 6] - 63) >> (5 - at % 6) & 1 == 1);
        let (form, order) =
            steady_form(&vec![0; order as usize], &edges.map(|it| it.1).collect_vec(), random);
        assert!(
            forms.insert(form) && order.to_string() == expected.trim(),
            "{order} is not {expected}"
        );
    }
    assert_eq!(forms.len(), 94 + 60 + 13);
}
