//! A search that seems short is run as a trial, at full speed, and its answer stands.
//!
//! Dives can miss the few deep subtrees that hold nearly all of a tree, and only searching shows it. The
//! other methods then still have their turn.

use std::cell::{Cell, RefCell};
use std::sync::{Arc, Mutex, PoisonError};

use alcuin_bits::Vectors;
use alcuin_core::{AnySolution, BigUint, Heat, Question, Result, Trials, Walk};

use super::outcome::{Method, Settled};
use crate::backtrack::{Engine, Explorer};
use crate::incidence::Incidence;
use crate::orbits::{Seeds, one_thread};
use crate::specimens::Specimens;

pub(super) struct Sprint {
    /// It backtracks, with seeds or without.
    pub(super) method: Method,
    pub(super) spent: f64,
    explorer: Explorer,
    heat: Heat,
    weight: Mutex<BigUint>,
    specimens: Mutex<Specimens>,
}

impl Sprint {
    pub(super) fn new(
        incidence: &Arc<Incidence>,
        mut method: Method,
        trials: &Trials,
    ) -> Result<Self> {
        if let Method::Orbits(_, seeds) = &mut method {
            seeds.grow(u64::MAX, &one_thread, &trials.limits())?;
        }
        let vectors = (Engine::suiting(incidence) == Engine::Bitset)
            .then(|| Vectors::in_trials(trials))
            .transpose()?;
        let (explorer, (heat, weight, specimens)) =
            (Explorer::new(incidence, vectors, method.scales(), None), Default::default());
        Ok(Self { method, explorer, heat, spent: 0.0, weight, specimens })
    }

    pub(super) fn take_seeds(&mut self) -> Option<Box<Seeds>> {
        match std::mem::replace(&mut self.method, Method::Sat) {
            Method::Orbits(_, seeds) => Some(seeds),
            _ => None,
        }
    }

    pub(super) fn turn(
        &mut self,
        work: f64,
        work_per_step: f64,
        trials: &Trials,
    ) -> Result<Option<Settled>> {
        let (mut heat, is_solve) =
            (std::mem::take(&mut self.heat), trials.question() == Question::Solve);
        let (steps, this) = ((work / work_per_step) as u64, &*self);
        trials.advance(&mut heat, steps, &|walk| {
            walk.erased(|walk, eraser| {
                this.explore(walk, &|walk| {
                    if is_solve {
                        walk.found(|| eraser.erase(()))
                    }
                })
            });
        })?;
        (self.heat, self.spent) = (heat, self.spent + work);
        let (mut covers, mut steps) =
            (self.weight.lock().unwrap_or_else(PoisonError::into_inner).clone(), self.heat.steps());
        if let Method::Orbits(_, seeds) = &self.method {
            (covers, steps) = (covers / &seeds.unit, steps + seeds.steps);
        }
        let kept = self.specimens.get_mut().unwrap_or_else(PoisonError::into_inner);
        Ok(self.heat.is_over().then(|| Settled { specimens: kept.covers.clone(), covers, steps }))
    }

    fn explore(&self, walk: &mut Walk<AnySolution>, at_cover: &dyn Fn(&mut Walk<AnySolution>)) {
        let (covers, mut sets) = (Cell::new(0_u64), None);
        let specimens = RefCell::new(self.specimens.lock().unwrap_or_else(PoisonError::into_inner));
        let report = &|walk: &mut Walk<AnySolution>, chosen: &[u32]| {
            if walk.is_counting() {
                covers.set(covers.get() + 1);
                specimens.borrow_mut().offer(chosen);
                at_cover(walk);
            }
        };
        let mut total = self.weight.lock().unwrap_or_else(PoisonError::into_inner);
        let Method::Orbits(_, seeds) = &self.method else {
            self.explorer.explore(walk, None, report);
            return *total += covers.get();
        };
        for (seed, weight) in seeds.iter() {
            walk.child(|walk| self.explorer.complete(walk, None, (seed, &mut sets), report));
            *total += weight * covers.take();
        }
    }
}
