//! Depth-first search. The states of the nodes on the path lie end to end.

use alcuin_bits::Vectors;
use alcuin_core::{AnySolution, Branch, Error, Result, Walk};
use serde::{Deserialize, Serialize};

use super::branching::{Branching, Node};
use super::children::Children;
use super::layout::Slot;
use super::operand::Operand;
use super::order::{Order, Pick};
use super::plan::Plan;
use super::program::Program;
use super::store::{Agenda, Store};
use crate::constraint::Var;

/// The limits are looked at once in so many nodes of a search that the driver does not see.
const NODES_BETWEEN_LOOKS: u64 = 128;

/// A step down the tree. It means the same in any program of one model, whatever the bound on the objective.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Decision {
    /// A variable of the network.
    var: usize,
    range: [i64; 2],
    /// The values that come later, if any do.
    later: Option<[i64; 2]>,
}

/// A solution, as the search has it.
pub(crate) struct Leaf<'a> {
    program: &'a Program,
    state: &'a [u64],
    stem: &'a [Decision],
    path: &'a [(Children, Option<Branch>)],
}

impl Leaf<'_> {
    /// The values of the network's first so many variables.
    pub(crate) fn completion(&self, variables: usize) -> Vec<i64> {
        let Program { network, layout, .. } = self.program;
        network.completion(variables, |base| layout.slot(Some(base)).bounds(self.state)[0])
    }

    /// The way to it from the root.
    pub(crate) fn decisions(&self) -> Vec<Decision> {
        let own = self.path.iter().filter_map(|(Children { pick, current, .. }, _)| {
            let range @ [low, high] = (*current)?;
            let later = if pick.is_descending { [i64::MIN, low - 1] } else { [high + 1, i64::MAX] };
            Some(Decision {
                var: self.program.layout.bases[pick.slot.var as usize],
                range,
                later: Some(later),
            })
        });
        self.stem.iter().copied().chain(own).collect()
    }
}

type Build<'a> = dyn Fn(&Leaf) -> AnySolution + 'a;

pub(crate) struct Searcher<'a> {
    program: &'a Program,
    pub(super) plan: &'a Plan,
    vectors: Vectors,
    /// A user's rule, with the variables that it sees.
    branching: Option<(&'a dyn Branching, Vec<Operand>)>,
    pub(super) states: Vec<u64>,
    /// The words of one state.
    pub(super) size: usize,
    pub(super) agenda: Agenda,
}

impl<'a> Searcher<'a> {
    /// Gives nothing if the root is a dead end.
    pub(crate) fn new(program: &'a Program, plan: &'a Plan, vectors: Vectors) -> Option<Self> {
        let states = plan.root.clone()?;
        let agenda = Agenda { due: vec![0; program.rules.len().div_ceil(64)], ..Agenda::default() };
        Some(Self { program, plan, vectors, branching: None, size: states.len(), states, agenda })
    }

    /// Has a rule pick among the shown variables.
    pub(crate) fn branch_by(&mut self, rule: &'a dyn Branching, shown: impl Iterator<Item = Var>) {
        self.branching = Some((rule, shown.map(|var| self.operand(var.0)).collect()));
    }

    fn operand(&self, var: usize) -> Operand {
        Operand::of(&self.program.layout, &self.program.network.views[var])
    }

    #[inline(always)]
    pub(super) fn state(&self, depth: usize) -> &[u64] {
        &self.states[depth * self.size..][..self.size]
    }

    #[inline(always)]
    fn store(&mut self, depth: usize) -> Store<'_> {
        let state = &mut self.states[depth * self.size..][..self.size];
        Store {
            layout: &self.program.layout,
            wiring: &self.plan.wiring,
            state,
            agenda: &mut self.agenda,
        }
    }

    /// Those of a node, unless all the variables of an order are fixed. The ones before a place are known to be.
    #[inline(always)]
    pub(super) fn children(
        &mut self,
        depth: usize,
        order: &Order,
        known: usize,
    ) -> Option<Children> {
        let (pick, looks) = order.pick(self.state(depth), known)?;
        self.agenda.work += looks as u64;
        Some(Children::new(pick, self.state(depth)))
    }

    #[inline(never)]
    fn children_by_rule(&self, depth: usize, walk: &mut Walk<AnySolution>) -> Option<Children> {
        let (rule, outputs) = self.branching.as_ref()?;
        let node = Node { outputs, state: self.state(depth) };
        let first = node.open().next()?;
        let mut variable = rule.choose(&node);
        if variable >= node.variables() || node.size(variable) < 2 {
            let fault = format!("its rule has chosen variable {variable}, which is not open");
            walk.prepare(|_| Err::<(), _>(Error::fault(fault)));
            variable = first;
        }
        let pick = Pick { slot: outputs[variable].slot, is_descending: false, from: 0 };
        Some(Children::new(pick, node.state))
    }

    /// Narrows a node's own state. Returns false if that leaves a dead end.
    #[inline(always)]
    pub(super) fn confine(&mut self, depth: usize, slot: Slot, range: [i64; 2]) -> bool {
        let (program, vectors) = (self.program, self.vectors);
        program.propagate(&mut self.store(depth), vectors, slot, range)
    }

    #[inline(always)]
    fn copy_down(&mut self, depth: usize) {
        let size = self.size;
        if self.states.len() < (depth + 2) * size {
            self.states.resize((depth + 2) * size, 0);
        }
        let (parent, state) = self.states[depth * size..][..2 * size].split_at_mut(size);
        state.copy_from_slice(parent);
        self.agenda.work += 15 + size as u64 / 6;
    }

    /// Makes the state of a child, one deeper. Returns false if it is a dead end.
    #[inline(always)]
    pub(super) fn enter(&mut self, depth: usize, slot: Slot, range: [i64; 2]) -> bool {
        self.copy_down(depth);
        self.confine(depth + 1, slot, range)
    }

    /// The range of a node's next child. If the plan says so, the node first loses the values that are done with.
    #[inline(always)]
    fn next(&mut self, depth: usize, children: &mut Children) -> Option<[i64; 2]> {
        if self.plan.refutes
            && let Some(rest) = children.rest()
        {
            if !self.confine(depth, children.pick.slot, rest) {
                return None;
            }
            *children = Children::new(children.pick, self.state(depth));
        }
        children.next(self.state(depth))
    }

    /// The depth at which the variables of an order have first been given values, if they can be. It gives up
    /// when its work has come to a limit.
    #[inline(never)]
    pub(super) fn complete(
        &mut self,
        top: usize,
        (order, most_work): (&Order, u64),
        go_on: &dyn Fn() -> Result<()>,
    ) -> Result<Option<usize>> {
        let (mut path, mut nodes, mut known) = (Vec::new(), 0, 0);
        while let Some(children) = self.children(top + path.len(), order, known) {
            path.push(children);
            loop {
                nodes += 1;
                if nodes % NODES_BETWEEN_LOOKS == 0 {
                    go_on()?;
                }
                let (length, Some(children)) = (path.len(), path.last_mut()) else {
                    return Ok(None);
                };
                let depth = top + length - 1;
                known = children.pick.from;
                match self.next(depth, children) {
                    _ if self.agenda.work >= most_work => return Ok(None),
                    Some(range) if self.enter(depth, children.pick.slot, range) => break,
                    Some(_) => {}
                    None => drop(path.pop()),
                }
            }
        }
        Ok(Some(top + path.len()))
    }

    /// Like [`enter`](Self::enter), for any variable of the network that is not deferred.
    fn decide(&mut self, depth: usize, var: usize, range: [i64; 2]) -> bool {
        let operand = self.operand(var);
        self.copy_down(depth);
        let is_viable = operand.confine(&mut self.store(depth + 1), range).is_some();
        // A range that is empty makes it clear the agenda.
        self.confine(depth + 1, self.program.layout.slot(None), [0, i64::from(is_viable) - 1])
    }

    /// Searches where a variable is within a range, but for all that came before some leaf of an earlier search.
    /// So a series of these, with ever better bounds on an objective, is one branch and bound.
    pub(crate) fn resume(
        &mut self,
        walk: &mut Walk<AnySolution>,
        (objective, range): (Var, [i64; 2]),
        earlier: &[Decision],
        solution: &Build,
    ) {
        let mut stem = vec![Decision { var: objective.0, range, later: None }];
        // A new presolve may have deferred a variable, and the search must then repeat a little.
        let network = &self.program.network;
        let is_known = |it: &&Decision| {
            network
                .views
                .get(it.var)
                .is_some_and(|view| view.base().is_none_or(|base| network.is_searched(base)))
        };
        stem.extend(earlier.iter().skip(1).take_while(is_known));
        let depth = (0..stem.len())
            .take_while(|&depth| self.decide(depth, stem[depth].var, stem[depth].range))
            .count();
        if depth == stem.len() {
            walk.child(|walk| self.explore_below(walk, &stem, solution));
        }
        stem.truncate(depth + 1);
        while let Some(Decision { var, later, .. }) = stem.pop() {
            let Some(range) = later else { continue };
            walk.child(|walk| {
                if self.decide(stem.len(), var, range) {
                    let stem = [&stem[..], &[Decision { var, range, later: None }]].concat();
                    self.explore_below(walk, &stem, solution);
                }
            });
        }
    }

    pub(crate) fn explore(&mut self, walk: &mut Walk<AnySolution>, solution: &Build) {
        self.explore_below(walk, &[], solution);
    }

    /// The state after some decisions has been made.
    #[inline(never)]
    fn explore_below(&mut self, walk: &mut Walk<AnySolution>, stem: &[Decision], solution: &Build) {
        self.vectors.run(
            #[inline(always)]
            |_| {
                let (mut path, mut is_new, mut known) = (Vec::new(), true, 0);
                loop {
                    let depth = stem.len() + path.len();
                    if std::mem::take(&mut is_new) {
                        let children = match self.branching {
                            None => self.children(depth, &self.plan.order, known),
                            Some(_) => self.children_by_rule(depth, walk),
                        };
                        if let Some(children) = children {
                            path.push((children, None));
                        } else if let Some(depth) = self.completed(depth, walk) {
                            let (program, state) = (self.program, self.state(depth));
                            walk.found(|| solution(&Leaf { program, state, stem, path: &path }));
                        }
                    }
                    let (length, Some((children, branch))) = (path.len(), path.last_mut()) else {
                        return;
                    };
                    let depth = stem.len() + length - 1;
                    if let Some(branch) = branch.take() {
                        walk.leave(branch);
                    }
                    match self.next(depth, children) {
                        Some(range) => {
                            (*branch, known) = (walk.enter(), children.pick.from);
                            is_new =
                                branch.is_some() && self.enter(depth, children.pick.slot, range);
                        }
                        None => drop(path.pop()),
                    }
                }
            },
        );
    }

    /// The depth at which the variables that are not shown have values too, if they can and this walk is to know.
    #[inline(always)]
    fn completed(&mut self, depth: usize, walk: &mut Walk<AnySolution>) -> Option<usize> {
        if self.program.layout.is_all_fixed(self.state(depth)) {
            Some(depth)
        } else if walk.is_counting() {
            walk.prepare(|go_on| self.complete(depth, (&self.plan.hidden, u64::MAX), go_on))?
        } else {
            None
        }
    }
}
