//! Singles out rows until all are settled, in every way that matters, and keeps the least result.
//!
//! Leaves are ordered by the traces on their way, and then by their forms. Two equal leaves give an
//! automorphism. Every leaf that equals the least is either met after it, or is skipped as the image
//! of one that is, so the automorphisms that are found generate the whole group.

use std::cmp::Ordering;
use std::ops::ControlFlow;

use alcuin_bits::Vectors;

use super::refine::{Colouring, Matrix, Point};

/// One link of a stabiliser chain.
pub(crate) struct Level {
    pub(crate) base: Point,
    /// Where it goes under the automorphisms that fix all earlier bases.
    pub(crate) orbit: Vec<Point>,
}

struct Leaf {
    path: Vec<Point>,
    ranking: Vec<Point>,
    form: Vec<u64>,
}

struct Search<'a> {
    matrix: &'a Matrix,
    vectors: Vectors,
    path: Vec<Point>,
    /// The least traces so far, by depth. Those of the path are the first of them.
    traces: Vec<u64>,
    least: Option<Leaf>,
    automorphisms: Vec<Vec<Point>>,
}

/// The canonical form, and a stabiliser chain of the automorphism group.
pub(super) fn least_leaf(matrix: &Matrix, vectors: Vectors) -> (Vec<u64>, Vec<Level>) {
    let negation = (0..2 * matrix.order).map(|point| point ^ 1).collect();
    let (path, traces, automorphisms) = (Vec::new(), Vec::new(), vec![negation]);
    let mut search = Search { matrix, vectors, path, traces, least: None, automorphisms };
    let _ = search.visit(&Colouring::root(matrix, vectors));
    let Leaf { path, form, .. } = search.least.take().expect("the least traces end in a leaf");
    let level = |base| {
        let mut orbit = vec![base];
        search.close(&mut orbit, 0);
        search.path.push(base);
        Level { base, orbit }
    };
    (form, path.into_iter().map(level).collect())
}

impl Search<'_> {
    /// Breaks with the depth at which to go on, if the rest of a subtree mirrors an earlier one.
    fn visit(&mut self, node: &Colouring) -> ControlFlow<usize> {
        let depth = self.path.len();
        match self.traces.get(depth).map_or(Ordering::Less, |least| node.trace.cmp(least)) {
            Ordering::Greater => return ControlFlow::Continue(()),
            Ordering::Equal => {}
            Ordering::Less => {
                self.traces.truncate(depth);
                self.traces.push(node.trace);
                self.least = None;
            }
        }
        let choices = node.choices();
        if choices.is_empty() {
            return self.leaf(node.ranking());
        }
        let mut covered = Vec::new();
        for point in choices {
            if covered.contains(&point) {
                continue;
            }
            let known = self.automorphisms.len();
            self.path.push(point);
            let flow = self.visit(&node.singling_out(point, self.matrix, self.vectors));
            self.path.pop();
            if flow.break_value().is_some_and(|resume| resume < depth) {
                return flow;
            }
            let closed = if self.automorphisms.len() == known { covered.len() } else { 0 };
            covered.push(point);
            self.close(&mut covered, closed);
        }
        ControlFlow::Continue(())
    }

    fn leaf(&mut self, ranking: Vec<Point>) -> ControlFlow<usize> {
        let form = self.matrix.form(&ranking);
        match &self.least {
            Some(least) if form > least.form => {}
            Some(least) if form == least.form => {
                let mut images = vec![0; 2 * ranking.len()];
                for (&from, &to) in least.ranking.iter().zip(&ranking) {
                    (images[from], images[from ^ 1]) = (to, to ^ 1);
                }
                self.automorphisms.push(images);
                let shared = least.path.iter().zip(&self.path).take_while(|(a, b)| a == b);
                return ControlFlow::Break(shared.count());
            }
            _ => self.least = Some(Leaf { path: self.path.clone(), ranking, form }),
        }
        ControlFlow::Continue(())
    }

    /// Adds all images under the known automorphisms that fix the path. Those of the first `closed`
    /// points are there already.
    fn close(&self, points: &mut Vec<Point>, mut closed: usize) {
        let fixes_path = |images: &&Vec<Point>| self.path.iter().all(|&one| images[one] == one);
        let usable: Vec<_> = self.automorphisms.iter().filter(fixes_path).collect();
        if usable.is_empty() {
            return;
        }
        let mut is_there = vec![false; 2 * self.matrix.order];
        points.iter().for_each(|&point| is_there[point] = true);
        while let Some(&point) = points.get(closed) {
            for images in &usable {
                if !std::mem::replace(&mut is_there[images[point]], true) {
                    points.push(images[point]);
                }
            }
            closed += 1;
        }
    }
}
