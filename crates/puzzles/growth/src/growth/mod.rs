//! The problem `growth`.

mod read;
mod rules;

use alcuin_core::{Describe, Evidence, Fact, Job, Problem, Question, Result, Work};
use foldhash::HashSet;

pub(crate) use self::rules::Graph;
use self::rules::Shift;
pub use self::rules::{Growth, Net, Unlisted};

const EDGES_BETWEEN_CHECKS: usize = 4096;

/// The problem `growth`.
pub fn growth() -> Describe<Growth> {
    Describe::new("growth", Growth { graph: Default::default(), radius: 0 })
        .about("The vertices within so many steps of one, in a periodic graph")
        .rules("The fact shells has the number at each distance from 0. A file is TOML; docs/puzzles/growth.md has the keys.")
        .nouns("vertex", "vertices")
        .questions([Question::Count])
        .param("net", "A built-in graph", |growth| growth.graph.name_mut())
        .file("file", "A graph of your own", |growth, source| growth.graph.read(source))
        .param("radius", "The most steps", |growth| &mut growth.radius)
        .within(0..=100_000)
        .required()
        .strategy("shells", "Goes outwards, keeping three shells", |growth, job| {
            let shells = shells(growth.graph.get(), growth.radius, job)?;
            job.count(shells.iter().sum::<usize>(), Evidence::Search);
            job.fact("shells", Fact::list(shells));
            Ok(())
        })
        .work(|_, _| Work::Indivisible)
        .known("count net=knight radius=5", "count=325 facts.shells=1,8,32,68,96,120")
        .known("count net=diamond radius=4", "facts.shells=1,4,12,24,42")
}

/// The number of vertices at each distance. Edges go both ways, so a shell's neighbours lie in it, or
/// in the one before or after.
pub(crate) fn shells<P: Problem>(
    graph: &Graph,
    radius: usize,
    job: &mut Job<P>,
) -> Result<Vec<usize>> {
    let (mut inner, mut shell) =
        (HashSet::default(), HashSet::from_iter([(graph.start, Shift::default())]));
    let mut sizes = vec![1];
    for _ in 0..radius {
        let (mut outer, mut unchecked) = (HashSet::default(), 0);
        make_room(&mut outer, shell.len(), job)?;
        for (vertex, cell) in &shell {
            let neighbours = &graph.neighbours[*vertex as usize];
            unchecked += neighbours.len();
            if unchecked >= EDGES_BETWEEN_CHECKS {
                unchecked = 0;
                job.go_on()?;
            }
            make_room(&mut outer, neighbours.len(), job)?;
            let next =
                neighbours.iter().map(|(to, by)| (*to, std::array::from_fn(|k| cell[k] + by[k])));
            outer.extend(next.filter(|next| !inner.contains(next) && !shell.contains(next)));
        }
        job.add_steps(shell.len() as u64);
        sizes.push(outer.len());
        inner = std::mem::replace(&mut shell, outer);
    }
    Ok(sizes)
}

/// Lets a shell take so many more vertices, if the limits allow. Its table is a power of 2 in size, and up
/// to 7/8 full.
fn make_room<P: Problem>(
    shell: &mut HashSet<(u32, Shift)>,
    more: usize,
    job: &Job<P>,
) -> Result<()> {
    if shell.len() + more > shell.capacity() {
        let slots = ((shell.len() + more) * 8 / 7 + 1).next_power_of_two();
        job.reserve((slots * (size_of::<(u32, Shift)>() + 1)) as u64, 0)?;
        shell.reserve(more);
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use alcuin_core::{Run, Source};
    use itertools::Itertools;

    use super::*;

    #[test]
    fn counts_are_the_ends_of_all_walks() {
        for seed in 0..100 {
            let mut random = fastrand::Rng::with_seed(seed);
            let edges = (0..3)
                .map(|_| {
                    [random.i32(0..2), random.i32(0..2), random.i32(-2..=2), random.i32(-1..=1)]
                })
                .collect_vec();
            let text = edges
                .iter()
                .map(|[from, to, x, y]| format!("['{from}', '{to}', [{x}, {y}]]"))
                .join(",");
            let problem = Growth::read(&Source::new("f", format!("edges = [{text}]")), 4).unwrap();
            let steps =
                edges.iter().flat_map(|&[from, to, x, y]| [[from, to, x, y], [to, from, -x, -y]]);
            let walks = (0..=4)
                .flat_map(|length| (0..length).map(|_| steps.clone()).multi_cartesian_product());
            let follow = |[at, x, y]: [i32; 3], [from, to, dx, dy]: [i32; 4]| {
                (at == from).then_some([to, x + dx, y + dy])
            };
            let ends =
                walks.filter_map(|walk| walk.into_iter().try_fold([edges[0][0], 0, 0], follow));
            assert_eq!(
                growth().count(&problem, &Run::new()).unwrap().count(),
                Some(&ends.unique().count().into())
            );
        }
    }

    #[test]
    fn bad_files_are_refused_at_their_line() {
        for (text, message) in [
            (
                "edges = [['a', 'a', [1]],\n['a', 'a', [1, 0]]]",
                "line 2: all shifts need one length",
            ),
            ("edges = [['a', 'a', [1]]]\nstart = 'b'", "line 2: unknown vertex \"b\""),
            ("edges = []", "line 1: give 1 to"),
        ] {
            assert!(
                Growth::read(&Source::new("f", text), 1).unwrap_err().to_string().contains(message)
            );
        }
    }
}
