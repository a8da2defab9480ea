//! States each constraint by primitives. Every new variable is a function of the constraint's own.

use itertools::Itertools;

use super::network::Network;
use super::primitive::Primitive;
use crate::constraint::{Constraint, Literal, Relation, Var};
use crate::domain::{Domain, MOST_BITS};
use crate::model::Model;

/// Which primitives a strategy takes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Form {
    Whole,
    /// No global constraint but `all_different`, and no sum or table of over three variables.
    Clauses,
    /// Nor any clause of over three.
    Tables,
}

pub(super) fn decompose(model: &Model, form: Form) -> Network {
    let mut network = Network::default();
    for domain in &model.statement.domains {
        network.add_variable(domain.clone(), domain.size() <= 1);
    }
    model
        .shown_variables()
        .for_each(|var| (network.is_shown[var.0], network.is_determined[var.0]) = (true, true));
    find_determined(&model.statement.constraints, &mut network.is_determined);
    for constraint in &model.statement.constraints {
        let is_determined = constraint.variables().iter().all(|var| network.is_determined[var.0]);
        Decomposer { network: &mut network, form, is_determined }.add(constraint);
    }
    network
}

fn find_determined(constraints: &[Constraint], is_determined: &mut [bool]) {
    let mut left =
        constraints.iter().map(|constraint| (constraint, constraint.variables())).collect_vec();
    for _ in 0..100 {
        let before = left.len();
        left.retain(|(constraint, vars)| {
            let var = match vars.iter().filter(|var| !is_determined[var.0]).at_most_one() {
                Ok(Some(&var)) => var,
                open => return open.is_err(),
            };
            is_determined[var.0] = match constraint {
                Constraint::Linear(terms, Relation::Equal, _, None) => {
                    terms.iter().any(|&(times, own)| own == var && times != 0)
                }
                Constraint::Linear(.., Some(literal))
                | Constraint::Clause(_, Some(literal))
                | Constraint::Member(.., Some(literal)) => literal.0 == var,
                Constraint::Arithmetic(_, [.., result])
                | Constraint::Absolute(_, result)
                | Constraint::Element(.., result) => *result == var,
                Constraint::Minimum(result, _) | Constraint::Maximum(result, _) => *result == var,
                Constraint::Cardinality(_, counts) => counts.iter().any(|count| count.1 == var),
                Constraint::Xor(_) | Constraint::Inverse(_) => true,
                _ => false,
            };
            !is_determined[var.0]
        });
        if left.len() == before {
            break;
        }
        left.reverse();
    }
}

struct Decomposer<'a> {
    network: &'a mut Network,
    form: Form,
    is_determined: bool,
}

const AT_MOST_0: [i64; 2] = [i64::MIN, 0];

fn not((var, wanted): Literal) -> Literal {
    (var, !wanted)
}

impl Decomposer<'_> {
    fn post(&mut self, primitive: Primitive) {
        self.network.primitives.push(primitive);
    }

    fn variable(&mut self, domain: impl Into<Domain>) -> Var {
        self.network.add_variable(domain.into(), self.is_determined)
    }

    fn truth(&mut self) -> Literal {
        (self.variable(1..=1), true)
    }

    /// Whether a sum is within some bounds.
    fn test(&mut self, terms: &[(i64, Var)], bounds: [i64; 2]) -> Literal {
        let literal = (self.variable(0..=1), true);
        self.post(Primitive::Linear(terms.to_vec(), bounds, Some(literal)));
        literal
    }

    fn is(&mut self, var: Var, value: i64) -> Literal {
        self.test(&[(1, var)], [value; 2])
    }

    fn confine(&mut self, vars: &[Var], first: i64, count: usize) {
        for var in vars {
            self.network.domains[var.0]
                .clamp([first.into(), i128::from(first) + count as i128 - 1]);
        }
    }

    fn table(&mut self, vars: &[Var], rows: impl Iterator<Item = Vec<i64>>) {
        self.post(Primitive::Table(vars.to_vec(), rows.sorted_unstable().dedup().collect()));
    }

    /// Whether these can be in a rule that wants a bit for each value.
    fn are_narrow(&self, vars: &[Var]) -> bool {
        vars.iter().all(|var| self.network.domains[var.0].span() <= MOST_BITS)
    }

    fn add(&mut self, constraint: &Constraint) {
        match constraint {
            Constraint::Linear(terms, relation, constant, literal) => {
                let bounds =
                    [if *relation == Relation::AtMost { i64::MIN } else { *constant }, *constant];
                let literal = if *relation == Relation::Unequal {
                    Some(not(literal.unwrap_or_else(|| self.truth())))
                } else {
                    *literal
                };
                self.post(Primitive::Linear(terms.clone(), bounds, literal));
            }
            Constraint::Clause(literals, None) => self.post(Primitive::Clause(literals.clone())),
            Constraint::Clause(literals, Some(whole)) => {
                self.post(Primitive::Clause([&literals[..], &[not(*whole)]].concat()));
                literals
                    .iter()
                    .for_each(|&literal| self.post(Primitive::Clause(vec![not(literal), *whole])));
            }
            Constraint::Member(var, set, literal) => {
                self.post(Primitive::Member(*var, set.clone(), *literal))
            }
            Constraint::Xor(vars) => {
                let even = self.variable(0..=0);
                let odd =
                    vars.iter().fold(even, |odd, &var| self.test(&[(1, odd), (1, var)], [1; 2]).0);
                self.post(Primitive::Clause(vec![(odd, true)]));
            }
            Constraint::Arithmetic(operation, vars) => {
                self.post(Primitive::Arithmetic(*operation, *vars))
            }
            Constraint::Absolute(var, result) => self.post(Primitive::Absolute([*var, *result])),
            Constraint::Minimum(result, vars) => self.extreme(*result, vars, -1),
            Constraint::Maximum(result, vars) => self.extreme(*result, vars, 1),
            Constraint::Element(index, vars, result) => self.element(*index, vars, *result),
            Constraint::AllDifferent(vars) => self.post(Primitive::AllDifferent(vars.clone())),
            Constraint::Table(vars, rows) => {
                let rows = rows.iter().sorted_unstable().dedup().collect_vec();
                for (column, var) in vars.iter().enumerate() {
                    let values: Domain = rows.iter().map(|row| row[column]).collect();
                    self.network.domains[var.0].clamp(values.bounds().map(i128::from));
                }
                if vars.len() <= 3 || self.form == Form::Whole && self.are_narrow(vars) {
                    return self.table(vars, rows.into_iter().cloned());
                }
                let number = self.variable(1..=rows.len() as i64);
                for (column, &var) in vars.iter().enumerate() {
                    self.table(
                        &[number, var],
                        (1..).zip(&rows).map(|(number, row)| vec![number, row[column]]),
                    );
                }
            }
            Constraint::Regular(vars, moves, first, accepting) => {
                self.confine(vars, 1, moves.iter().map(Vec::len).max().unwrap_or(0));
                if self.form == Form::Whole
                    && !vars.is_empty()
                    && self.are_narrow(vars)
                    && let Some(words) = self.network.words(vars, moves, *first, accepting)
                {
                    return self.table(vars, words.into_iter());
                }
                let steps = (1..).zip(moves).flat_map(|(from, row)| {
                    (1..).zip(row).map(move |(symbol, &to)| vec![from, symbol, to])
                });
                let (steps, mut state): (std::sync::Arc<[_]>, _) =
                    (steps.collect(), self.variable(*first..=*first));
                for &var in vars {
                    let next = self.variable(1..=moves.len() as i64);
                    self.post(Primitive::Table(
                        vec![std::mem::replace(&mut state, next), var, next],
                        steps.clone(),
                    ));
                }
                self.post(Primitive::Member(state, accepting.clone(), None));
            }
            Constraint::Circuit(vars, first) => self.circuit(vars, *first),
            Constraint::Inverse(sides @ [(one, first), (other, its_first)]) => {
                self.confine(one, *its_first, other.len());
                self.confine(other, *first, one.len());
                if self.form == Form::Whole {
                    self.post(Primitive::Inverse(sides.clone()));
                    return self.post(Primitive::AllDifferent(one.clone()));
                }
                for ((place, &var), (its_place, &its)) in
                    (*first..).zip(one).cartesian_product((*its_first..).zip(other))
                {
                    let literal = self.is(var, its_place);
                    self.post(Primitive::Linear(vec![(1, its)], [place; 2], Some(literal)));
                }
                self.post(Primitive::AllDifferent(one.clone()));
            }
            Constraint::Lexicographic(one, other, may_equal) if self.form == Form::Whole => {
                let pairs = one.iter().zip(other).filter(|(own, its)| own != its);
                let may_tie = one.len() < other.len() + usize::from(*may_equal);
                self.post(Primitive::Lexicographic(
                    pairs.map(|(&own, &its)| [own, its]).collect(),
                    may_tie,
                ));
            }
            Constraint::Lexicographic(one, other, may_equal) => {
                // Whether all before a place are equal.
                let mut is_tied = self.truth();
                for (&own, &its) in one.iter().zip(other) {
                    let (is_within, is_equal) = (
                        self.test(&[(1, own), (-1, its)], AT_MOST_0),
                        self.test(&[(1, own), (-1, its)], [0; 2]),
                    );
                    self.post(Primitive::Clause(vec![not(is_tied), is_within]));
                    is_tied = self.test(&[(1, is_tied.0), (1, is_equal.0)], [2; 2]);
                }
                if one.len() >= other.len() + usize::from(*may_equal) {
                    self.post(Primitive::Clause(vec![not(is_tied)]));
                }
            }
            Constraint::Cardinality(vars, counts) => {
                for &(value, count) in counts {
                    let terms = vars
                        .iter()
                        .map(|&var| (1, self.is(var, value).0))
                        .chain([(-1, count)])
                        .collect();
                    self.post(Primitive::Linear(terms, [0; 2], None));
                }
            }
            Constraint::Precedence(vars) if self.form == Form::Whole => {
                (1..).zip(vars).for_each(|(place, var)| {
                    self.network.domains[var.0].clamp([i128::MIN, place]);
                });
                self.post(Primitive::Precedence(vars.clone()));
            }
            Constraint::Precedence(vars) => {
                let mut most = self.variable(0..=0);
                for (place, &var) in (1..).zip(vars) {
                    self.post(Primitive::Linear(vec![(1, var), (-1, most)], [i64::MIN, 1], None));
                    let (is_new, next) = (
                        self.test(&[(1, var), (-1, most)], [1; 2]),
                        self.variable(0..=place.min(self.network.hull(vars)[1].max(0) as i64)),
                    );
                    self.post(Primitive::Linear(
                        vec![(1, std::mem::replace(&mut most, next)), (1, is_new.0), (-1, next)],
                        [0; 2],
                        None,
                    ));
                }
            }
        }
    }

    /// With the sign 1 it is the greatest.
    fn extreme(&mut self, result: Var, vars: &[Var], sign: i64) {
        let hull = self.network.hull(vars);
        self.network.domains[result.0].clamp(hull);
        // Against a constant, the tests below are views.
        if self.form == Form::Whole && self.network.domains[result.0].size() > 1 {
            return self.post(Primitive::Extreme(result, vars.to_vec(), sign));
        }
        vars.iter().for_each(|&var| {
            self.post(Primitive::Linear(vec![(sign, var), (-sign, result)], AT_MOST_0, None))
        });
        let reached =
            vars.iter().map(|&var| self.test(&[(sign, result), (-sign, var)], AT_MOST_0)).collect();
        self.post(Primitive::Clause(reached));
    }

    fn element(&mut self, index: Var, vars: &[Var], result: Var) {
        let hull = self.network.hull(vars);
        self.network.domains[result.0].clamp(hull);
        self.confine(&[index], 1, vars.len());
        let constant = |var: &Var| self.network.domains[var.0].values().exactly_one().ok();
        let constants = vars.iter().map(constant).collect::<Option<Vec<_>>>();
        // With a constant result, the clauses below are on two variables each.
        let is_whole =
            self.form == Form::Whole && self.are_narrow(&[index]) && constant(&result).is_none();
        if is_whole && (constants.is_none() || !self.are_narrow(&[result])) {
            return self.post(Primitive::Element(index, vars.to_vec(), result));
        } else if let Some(constants) = constants {
            return self.table(
                &[index, result],
                (1..).zip(constants).map(|(place, value)| vec![place, value]),
            );
        }
        for (place, &var) in (1..).zip(vars) {
            if self.network.domains[index.0].contains(place) {
                let clause =
                    vec![not(self.is(index, place)), self.test(&[(1, var), (-1, result)], [0; 2])];
                self.post(Primitive::Clause(clause));
            }
        }
    }

    fn circuit(&mut self, vars: &[Var], first: i64) {
        self.confine(vars, first, vars.len());
        self.post(Primitive::AllDifferent(vars.to_vec()));
        for (node, &var) in (first..).zip(vars) {
            let is_loop = not(self.truth());
            self.post(Primitive::Linear(vec![(1, var)], [node; 2], Some(is_loop)));
        }
        if vars.is_empty() {
            return;
        } else if self.form == Form::Whole {
            return self.post(Primitive::Circuit(vars.to_vec(), first));
        }
        // Each node's turn on the tour (Miller, Tucker and Zemlin, 1960).
        let turns = (0..vars.len())
            .map(|node| self.variable(if node == 0 { 0..=0 } else { 1..=vars.len() as i64 - 1 }))
            .collect_vec();
        for (from, to) in (0..vars.len()).cartesian_product(1..vars.len()) {
            if self.network.domains[vars[from].0].contains(first + to as i64) {
                let clause = vec![
                    not(self.is(vars[from], first + to as i64)),
                    self.test(&[(1, turns[to]), (-1, turns[from])], [1; 2]),
                ];
                self.post(Primitive::Clause(clause));
            }
        }
    }
}
