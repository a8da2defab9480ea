//! Finds the variables that are functions of one other: offsets, `bool2int`, tests against a constant.
//!
//! It also settles each primitive that has come down to one base, or to none.

use itertools::Itertools;

use super::network::{Network, View};
use super::primitive::Primitive;
use crate::constraint::Var;
use crate::domain::Domain;

const MOST_PASSES: usize = 12;
const MOST_LISTED: u64 = 64;
/// A domain is sifted value by value up to this size.
const MOST_SIFTED: u64 = 4096;

impl Network {
    pub(super) fn make_views(&mut self) {
        // By base: the other variables that are views of it.
        let mut viewers = vec![Vec::new(); self.views.len()];
        let long = self.primitives.iter().filter(|primitive| primitive.is_long_table());
        self.columns = long.flat_map(Primitive::variables).map(|var| var.0).collect();
        (0..self.views.len()).for_each(|base| self.fix_if_single(base, &mut viewers));
        for _ in 0..MOST_PASSES {
            let mut primitives = std::mem::take(&mut self.primitives);
            let before = primitives.len();
            primitives.retain(|primitive| !self.absorb(primitive, &mut viewers));
            let is_done = primitives.len() == before;
            self.primitives.extend(primitives);
            if is_done || self.is_refuted() {
                break;
            }
        }
        let mut primitives = std::mem::take(&mut self.primitives);
        primitives.retain(|primitive| {
            !self.scope(primitive).is_empty() || !self.absorb(primitive, &mut viewers)
        });
        self.primitives = primitives;
    }

    fn fix_if_single(&mut self, base: usize, viewers: &mut [Vec<usize>]) {
        if self.domains[base].size() == 1 {
            self.replace(base, View::Affine(base, 0, self.domains[base].bounds()[0]), viewers);
        }
    }

    /// Makes a base a view of another, or a constant.
    fn replace(&mut self, base: usize, view: View, viewers: &mut [Vec<usize>]) {
        let (target, moved) =
            (view.base(), [std::mem::take(&mut viewers[base]), vec![base]].concat());
        for &var in &moved {
            let outer = &self.views[var];
            self.views[var] =
                match (outer, &view, target) {
                    (_, _, None) => View::Affine(var, 0, outer.at(view.at(0))),
                    (View::Affine(_, times, _), View::Affine(_, its, plus), Some(target)) => {
                        View::Affine(target, times.wrapping_mul(*its), outer.at(*plus))
                    }
                    (.., Some(target)) => {
                        let (domain, [low, high]) =
                            (&self.domains[target], self.domains[target].bounds());
                        View::Listed(
                            target,
                            low,
                            (low..=high)
                                .map(|value| {
                                    if domain.contains(value) {
                                        outer.at(view.at(value))
                                    } else {
                                        0
                                    }
                                })
                                .collect(),
                        )
                    }
                };
        }
        if let Some(target) = target {
            viewers[target].extend(moved);
        }
    }

    /// Returns whether the primitive has nothing more to say.
    fn absorb(&mut self, primitive: &Primitive, viewers: &mut [Vec<usize>]) -> bool {
        if let Primitive::Clause(literals) = primitive
            && literals.iter().any(|&(var, wanted)| matches!(self.views[var.0], View::Affine(_, 0, value) if value == i64::from(wanted)))
        {
            return true;
        }
        let base = match self.scope(primitive)[..] {
            [] => {
                if !self.allows(primitive, &[], &[]) {
                    self.add_variable(Domain::default(), true);
                }
                return true;
            }
            [base] if self.domains[base].size() <= MOST_SIFTED => {
                self.domains[base] = self.domains[base]
                    .values()
                    .filter(|&value| self.allows(primitive, &[base], &[value]))
                    .collect();
                base
            }
            [one, other] => {
                let mut ways = [(other, one), (one, other)].into_iter();
                let Some((var, base, view)) = ways
                    .find_map(|(var, base)| Some((var, base, self.view(primitive, var, base)?)))
                else {
                    return false;
                };
                self.is_determined[base] |=
                    self.is_determined[var] && matches!(view, View::Affine(..));
                if self.columns.contains(&var) {
                    self.columns.insert(base);
                }
                self.replace(var, view, viewers);
                base
            }
            ref bases @ [_, _, _]
                if matches!(primitive, Primitive::Arithmetic(..))
                    && self.product(bases) <= MOST_LISTED =>
            {
                let tuples = self.tuples(primitive);
                for (column, &base) in bases.iter().enumerate() {
                    self.domains[base] = tuples.rows().map(|row| row[column]).collect();
                    self.fix_if_single(base, viewers);
                }
                return false;
            }
            _ => return false,
        };
        self.fix_if_single(base, viewers);
        true
    }

    /// What a primitive makes one base, as a function of another. That keeps only the values that have a result.
    fn view(&mut self, primitive: &Primitive, var: usize, base: usize) -> Option<View> {
        let (own, its) = (&self.domains[var], &self.domains[base]);
        if self.is_shown[var] || own.size() == 0 {
            return None;
        } else if let Some([times, plus]) = self.affine(primitive, var) {
            let (view, [low, high]) = (
                View::Affine(base, times, plus),
                own.bounds().map(|bound| i128::from(bound) - i128::from(plus)),
            );
            let ([low, high], step) =
                (if times > 0 { [low, high] } else { [-high, -low] }, i128::from(times).abs());
            let (own, mut its) = (own.clone(), its.clone());
            its.clamp([-(-low).div_euclid(step), high.div_euclid(step)]);
            if its.size() <= MOST_SIFTED {
                its = its.values().filter(|&value| own.contains(view.at(value))).collect();
            } else if own.size() < own.span() {
                self.primitives.push(Primitive::Member(Var(var), own, None));
            }
            self.domains[base] = its;
            return Some(view);
        } else if its.span() > MOST_LISTED
            || own.size() > MOST_SIFTED
            || self.columns.contains(&var)
        {
            return None;
        }
        let result = |value: i64| {
            own.values()
                .filter(|&result| {
                    its.contains(value) && self.allows(primitive, &[base, var], &[value, result])
                })
                .at_most_one()
                .ok()
        };
        let [low, high] = its.bounds();
        let results: Vec<_> = (low..=high).map(result).collect::<Option<_>>()?;
        self.domains[base] = (low..)
            .zip(&results)
            .filter(|(_, result)| result.is_some())
            .map(|(value, _)| value)
            .collect();
        Some(View::Listed(base, low, results.into_iter().map(Option::unwrap_or_default).collect()))
    }

    /// Solves an equation in two bases for one of them, if its coefficient is 1 or -1.
    fn affine(&self, primitive: &Primitive, var: usize) -> Option<[i64; 2]> {
        let Primitive::Linear(terms, [low, high], None) = primitive else { return None };
        let (mut own, mut other, mut rest) = (0_i64, 0_i64, *low);
        for &(coefficient, term) in terms {
            let View::Affine(base, times, plus) = self.views[term.0] else { return None };
            let sum = if base == var { &mut own } else { &mut other };
            (*sum, rest) = (
                sum.checked_add(coefficient.checked_mul(times)?)?,
                rest.checked_sub(coefficient.checked_mul(plus)?)?,
            );
        }
        (low == high && own.abs() == 1 && other != 0)
            .then_some([other.checked_mul(-own)?, rest.checked_mul(own)?])
    }
}
