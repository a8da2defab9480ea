//! The strategy `cells`: backtracking over sparse sets, with a stack of its own for any depth.
//!
//! A node branches on the first open item with the fewest live options, and tries them in the
//! file's order. Every cover has exactly one of them, so each cover is found once.

mod sets;
mod tournament;

use alcuin_core::{Branch, Job, Problem, Result, Walk};

pub(crate) use self::sets::Sets;
use crate::Report;
use crate::matrix::ExactCover;

pub(crate) fn search<P: Problem>(
    matrix: &ExactCover,
    job: &mut Job<P>,
    report: &Report<P::Solution>,
) -> Result<()> {
    job.reserve(Sets::bytes(matrix), Sets::bytes(matrix))?;
    let sets = Sets::new(matrix);
    job.search(|walk| explore(sets.clone(), walk, report, &mut ()))
}

/// Another engine that can search a subtree in this one's place, through the same nodes.
pub(crate) trait Relief<S> {
    /// Searches below a node that has several children, or else declines.
    fn relieve(&mut self, _walk: &mut Walk<S>, _sets: &Sets, _chosen: &[u32]) -> bool {
        false
    }

    /// Hears how many nodes were below one that it declined.
    fn hear(&mut self, _live: usize, _nodes: u64) {}

    /// The nodes that it has searched.
    fn nodes(&self) -> u64 {
        0
    }
}

impl<S> Relief<S> for () {}

/// A node on the current path. Its children are the options at `start..end` of the trail.
struct Level {
    start: usize,
    next: usize,
    end: usize,
    nodes_before: u64,
    /// The child that is being searched.
    child: Option<Branch>,
}

pub(crate) fn explore<S>(
    mut sets: Sets,
    walk: &mut Walk<S>,
    report: &Report<S>,
    relief: &mut impl Relief<S>,
) {
    let (mut levels, mut chosen) = (Vec::<Level>::new(), Vec::new());
    let (mut nodes, mut at_new_node) = (0, true);
    loop {
        if std::mem::take(&mut at_new_node) {
            match sets.sparsest() {
                None => report(walk, &chosen),
                Some((_, 0)) => {}
                Some((_, 2..)) if relief.relieve(walk, &sets, &chosen) => {}
                Some((item, count)) => {
                    let start = sets.trail().len();
                    sets.branch_on(item);
                    let (next, end, nodes_before) = (start, start + count, nodes + relief.nodes());
                    levels.push(Level { start, next, end, nodes_before, child: None });
                }
            }
        }
        let Some(level) = levels.last_mut() else { return };
        if let Some(branch) = level.child.take() {
            sets.unchoose(chosen.pop().expect("each child has its option"), level.end);
            walk.leave(branch);
        }
        if level.next < level.end {
            let option = sets.trail()[level.next];
            level.next += 1;
            level.child = walk.enter();
            if level.child.is_some() {
                nodes += 1;
                chosen.push(option);
                at_new_node = sets.choose(option);
            }
        } else {
            sets.unbranch(level.start);
            if level.end - level.start > 1 {
                relief.hear(sets.live(), nodes + relief.nodes() - level.nodes_before);
            }
            levels.pop();
        }
    }
}
