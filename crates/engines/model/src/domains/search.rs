//! The tree: a node branches on each value of one variable, or on the two halves of a wide one.

use alcuin_bits::{Vectors, ones};
use alcuin_core::{AnySolution, Result, SplitMix64, Walk};

use super::program::Program;
use super::store::{Agenda, Store};

/// The limits are looked at once in so many nodes of a completion.
const NODES_BETWEEN_LOOKS: u64 = 1024;

/// Makes a solution, given the value of each base.
type Build<'a> = dyn Fn(&dyn Fn(usize) -> i64) -> AnySolution + 'a;

pub(crate) struct Searcher<'a> {
    program: &'a Program,
    /// Those of the nodes on the path, end to end.
    states: Vec<u64>,
    agenda: Agenda,
}

/// The ranges of a variable that a node's children have yet to take.
struct Children {
    var: usize,
    from: i64,
    last: i64,
}

impl<'a> Searcher<'a> {
    /// Gives nothing if the root is a dead end.
    pub(crate) fn new(program: &'a Program) -> Option<Self> {
        let (mut states, sizes) = (program.root.clone(), || {
            program.slots.iter().map(|slot| (slot.words, slot.size(&program.root)))
        });
        let fixed = (0..)
            .zip(sizes())
            .filter(|&(_, (words, size))| words > 0 && size == 1)
            .map(|(var, _)| var)
            .collect();
        let mut agenda =
            Agenda { fixed, due: states[program.live..].to_vec(), ..Agenda::default() };
        let is_viable = Store { program, state: &mut states, agenda: &mut agenda }
            .propagate(sizes().all(|(_, size)| size > 0));
        is_viable.then_some(Self { program, states, agenda })
    }

    #[inline(always)]
    fn state(&self, depth: usize) -> &[u64] {
        &self.states[depth * self.program.root.len()..][..self.program.root.len()]
    }

    /// The open variable of some turns that has the fewest values.
    #[inline(always)]
    fn children(&self, depth: usize, turns: std::ops::Range<usize>) -> Option<Children> {
        let (program, state) = (self.program, self.state(depth));
        for turn in turns {
            let (mut best, enough) =
                ((u64::MAX, None), if turn == 0 && program.is_in_order { u64::MAX } else { 2 });
            for &var in &program.turns[turn] {
                let size = program.slots[var].size(state);
                if size > 1 && size < best.0 {
                    best = (size, Some(var));
                    if size <= enough {
                        break;
                    }
                }
            }
            if let Some(var) = best.1 {
                let [from, last] = program.slots[var].bounds(state);
                return Some(Children { var, from, last });
            }
        }
        None
    }

    #[inline(always)]
    fn next(&self, depth: usize, children: &mut Children) -> Option<[i64; 2]> {
        let (slot, state) = (self.program.slots[children.var], self.state(depth));
        if children.from > children.last {
            return None;
        }
        let range = if slot.words == 0 {
            let middle = slot.bounds(state)[0] + (children.last - slot.bounds(state)[0]) / 2;
            [children.from, if children.from <= middle { middle } else { children.last }]
        } else {
            let from = (children.from - slot.first) as usize;
            let word = |at: usize| {
                slot.of(state)[at]
                    & if at == from / 64 { u64::MAX << (from % 64) } else { u64::MAX }
            };
            [slot.first
                + (from / 64..slot.words as usize)
                    .find_map(|at| Some(64 * at + ones(word(at)).next()?))?
                    as i64; 2]
        };
        children.from = range[1] + 1;
        Some(range)
    }

    /// Makes the state of a child, one deeper. Returns false if it is a dead end.
    #[inline(always)]
    fn enter(&mut self, depth: usize, var: usize, range: [i64; 2]) -> bool {
        let size = self.program.root.len();
        self.states.resize(self.states.len().max((depth + 2) * size), 0);
        let (parent, state) = self.states[depth * size..][..2 * size].split_at_mut(size);
        state.copy_from_slice(parent);
        self.agenda.work += 20 + size as u64 / 4;
        let mut store = Store { program: self.program, state, agenda: &mut self.agenda };
        let is_viable = store.confine(var, range);
        store.propagate(is_viable)
    }

    /// The depth at which the variables that are not shown have been given values, if they can be.
    #[inline(never)]
    fn complete(&mut self, top: usize, go_on: &dyn Fn() -> Result<()>) -> Result<Option<usize>> {
        let (mut path, mut nodes) = (Vec::new(), 0);
        while let Some(children) = self.children(top + path.len(), 2..3) {
            path.push(children);
            loop {
                nodes += 1;
                if nodes % NODES_BETWEEN_LOOKS == 0 {
                    go_on()?;
                }
                let (length, Some(children)) = (path.len(), path.last_mut()) else {
                    return Ok(None);
                };
                match self.next(top + length - 1, children) {
                    Some(range) if self.enter(top + length - 1, children.var, range) => break,
                    Some(_) => {}
                    None => drop(path.pop()),
                }
            }
        }
        Ok(Some(top + path.len()))
    }

    pub(crate) fn explore(
        &mut self,
        walk: &mut Walk<AnySolution>,
        vectors: Vectors,
        solution: &Build,
    ) {
        vectors.run(
            #[inline(always)]
            |_| {
                let (mut path, mut is_new) = (Vec::new(), true);
                loop {
                    if std::mem::take(&mut is_new) {
                        match self.children(path.len(), 0..2) {
                            Some(children) => path.push((children, None)),
                            None => self.report(path.len(), walk, solution),
                        }
                    }
                    let (depth, Some((children, branch))) =
                        (path.len().saturating_sub(1), path.last_mut())
                    else {
                        return;
                    };
                    branch.take().into_iter().for_each(|branch| walk.leave(branch));
                    match self.next(depth, children) {
                        Some(range) => {
                            *branch = walk.enter();
                            is_new = branch.is_some() && self.enter(depth, children.var, range);
                        }
                        None => drop(path.pop()),
                    }
                }
            },
        );
    }

    #[inline(always)]
    fn report(&mut self, depth: usize, walk: &mut Walk<AnySolution>, solution: &Build) {
        let depth = match self.children(depth, 2..3) {
            None => Some(depth),
            Some(_) if walk.is_counting() => {
                walk.prepare(|go_on| self.complete(depth, go_on)).flatten()
            }
            Some(_) => None,
        };
        if let Some(depth) = depth {
            walk.found(|| {
                solution(&|base| {
                    self.program.slots[self.program.var_of[base]].bounds(self.state(depth))[0]
                })
            });
        }
    }

    /// The work of the whole tree, and its solutions, from random dives for so much work (Knuth, 1975).
    pub(crate) fn estimate(
        &mut self,
        work: u64,
        go_on: &dyn Fn() -> Result<()>,
    ) -> Result<[f64; 2]> {
        let (mut random, mut dives, mut totals) = (SplitMix64::new(0), 0.0, [0.0; 2]);
        while self.agenda.work < work || dives == 0.0 {
            go_on()?;
            (dives, self.agenda.work) = (dives + 1.0, self.agenda.work + 20);
            let mut width = 1.0_f64;
            for depth in 0.. {
                let Some(mut children) = self.children(depth, 0..2) else {
                    totals[1] += width;
                    break;
                };
                let (var, before) = (children.var, self.agenda.work);
                let ranges: Vec<_> =
                    std::iter::from_fn(|| self.next(depth, &mut children)).collect();
                let is_viable = self.enter(depth, var, ranges[random.below(ranges.len())]);
                width = (width * ranges.len() as f64).min(1e200);
                totals[0] += width * (self.agenda.work - before) as f64;
                if !is_viable {
                    break;
                }
            }
        }
        Ok(totals.map(|total| total / dives))
    }
}
