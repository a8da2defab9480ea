//! FlatZinc's integer and Boolean builtins, and the global constraints of our MiniZinc library.

use alcuin_core::{Error, Result, ensure};

use super::expression::Expression;
use super::scope::Scope;
use crate::constraint::{Constraint, Literal, Operation, Relation, Var};

fn literals(vars: Vec<Var>, wanted: bool) -> impl Iterator<Item = Literal> {
    vars.into_iter().map(move |var| (var, wanted))
}

impl<'a> Scope<'a> {
    pub(super) fn builtin(
        &mut self,
        name: &str,
        arguments: &[Expression<'a>],
    ) -> Result<Constraint> {
        let (name, arguments, literal) = match (name.strip_suffix("_reif"), arguments) {
            (Some(name), [arguments @ .., literal]) => {
                (name, arguments, Some((self.var(literal)?, true)))
            }
            _ => (name, arguments, None),
        };
        let relation = match name.rsplit('_').next() {
            Some("le" | "lt") => Relation::AtMost,
            Some("ne" | "not" | "xor") => Relation::Unequal,
            _ => Relation::Equal,
        };
        let terms = |scope: &mut Self, coefficients, vars| {
            let (coefficients, vars) = (scope.integers(coefficients)?, scope.vars(vars)?);
            ensure!(
                coefficients.len() == vars.len(),
                "it has {} coefficients for {} variables",
                coefficients.len(),
                vars.len()
            );
            Ok(coefficients.into_iter().zip(vars).collect::<Vec<_>>())
        };
        Ok(match (name, arguments) {
            (
                "int_eq" | "int_ne" | "int_le" | "int_lt" | "bool_eq" | "bool_ne" | "bool_le"
                | "bool_lt" | "bool_not" | "bool_xor" | "bool2int",
                [a, b],
            ) => Constraint::Linear(
                vec![(1, self.var(a)?), (-1, self.var(b)?)],
                relation,
                -i64::from(name.ends_with("lt")),
                literal,
            ),
            (
                "int_lin_eq" | "int_lin_ne" | "int_lin_le" | "bool_lin_eq" | "bool_lin_ne"
                | "bool_lin_le",
                [coefficients, vars, total],
            ) => {
                let mut terms = terms(self, coefficients, vars)?;
                let constant = self.integer(total).or_else(|_| {
                    self.var(total).map(|total| terms.push((-1, total))).map(|()| 0)
                })?;
                Constraint::Linear(terms, relation, constant, literal)
            }
            ("bool_clause", [positive, negative]) => Constraint::Clause(
                literals(self.vars(positive)?, true)
                    .chain(literals(self.vars(negative)?, false))
                    .collect(),
                literal,
            ),
            ("set_in", [var, set]) => Constraint::Member(self.var(var)?, self.set(set)?, literal),
            _ if literal.is_some() => {
                return Err(Error::new("this constraint has no reified form here"));
            }
            _ => self.unreified(name, arguments)?,
        })
    }

    fn unreified(&mut self, name: &str, arguments: &[Expression<'a>]) -> Result<Constraint> {
        let mut arithmetic = |operation, [a, b, c]: [_; 3]| {
            Ok(Constraint::Arithmetic(operation, [self.var(a)?, self.var(b)?, self.var(c)?]))
        };
        let rows = |flat: Vec<i64>, length: usize| {
            ensure!(
                length > 0 && flat.len().is_multiple_of(length),
                "its table has no whole number of rows"
            );
            Ok(flat.chunks(length).map(<[i64]>::to_vec).collect::<Vec<_>>())
        };
        let is_or = name.ends_with("_or");
        Ok(match (name, arguments) {
            ("int_times", [a, b, c]) => return arithmetic(Operation::Times, [a, b, c]),
            ("int_div", [a, b, c]) => return arithmetic(Operation::Divide, [a, b, c]),
            ("int_mod", [a, b, c]) => return arithmetic(Operation::Remainder, [a, b, c]),
            ("int_pow" | "int_pow_fixed", [a, b, c]) => {
                return arithmetic(Operation::Power, [a, b, c]);
            }
            ("int_plus", [a, b, c]) => Constraint::Linear(
                vec![(1, self.var(a)?), (1, self.var(b)?), (-1, self.var(c)?)],
                Relation::Equal,
                0,
                None,
            ),
            ("int_abs", [a, b]) => Constraint::Absolute(self.var(a)?, self.var(b)?),
            ("int_min", [a, b, c]) => {
                Constraint::Minimum(self.var(c)?, vec![self.var(a)?, self.var(b)?])
            }
            ("int_max", [a, b, c]) => {
                Constraint::Maximum(self.var(c)?, vec![self.var(a)?, self.var(b)?])
            }
            ("array_int_minimum", [least, vars]) => {
                Constraint::Minimum(self.var(least)?, self.vars(vars)?)
            }
            ("array_int_maximum", [greatest, vars]) => {
                Constraint::Maximum(self.var(greatest)?, self.vars(vars)?)
            }
            ("bool_xor", [a, b, c]) => Constraint::Linear(
                vec![(1, self.var(a)?), (-1, self.var(b)?)],
                Relation::Unequal,
                0,
                Some((self.var(c)?, true)),
            ),
            ("bool_or" | "bool_and", [a, b, c]) => Constraint::Clause(
                vec![(self.var(a)?, is_or), (self.var(b)?, is_or)],
                Some((self.var(c)?, is_or)),
            ),
            ("array_bool_or" | "array_bool_and", [vars, whole]) => Constraint::Clause(
                literals(self.vars(vars)?, is_or).collect(),
                Some((self.var(whole)?, is_or)),
            ),
            ("array_bool_xor", [vars]) => Constraint::Xor(self.vars(vars)?),
            (
                "array_int_element"
                | "array_bool_element"
                | "array_var_int_element"
                | "array_var_bool_element",
                [index, vars, picked],
            ) => Constraint::Element(self.var(index)?, self.vars(vars)?, self.var(picked)?),
            ("fzn_all_different_int" | "all_different_int", [vars]) => {
                Constraint::AllDifferent(self.vars(vars)?)
            }
            ("alcuin_table" | "fzn_table_int" | "fzn_table_bool", [vars, flat]) => {
                let vars = self.vars(vars)?;
                let rows = rows(self.integers(flat)?, vars.len())?;
                Constraint::Table(vars, rows)
            }
            ("alcuin_regular" | "fzn_regular", [vars, _, symbols, moves, first, accepting]) => {
                let moves =
                    rows(self.integers(moves)?, self.integer(symbols)?.try_into().unwrap_or(0))?;
                Constraint::Regular(
                    self.vars(vars)?,
                    moves,
                    self.integer(first)?,
                    self.set(accepting)?,
                )
            }
            ("fzn_circuit", [vars]) => Constraint::Circuit(self.vars(vars)?, 1),
            ("alcuin_circuit", [vars, first]) => {
                Constraint::Circuit(self.vars(vars)?, self.integer(first)?)
            }
            ("fzn_inverse", [one, other]) => {
                Constraint::Inverse([(self.vars(one)?, 1), (self.vars(other)?, 1)])
            }
            ("alcuin_inverse", [one, first, other, its_first]) => Constraint::Inverse([
                (self.vars(one)?, self.integer(first)?),
                (self.vars(other)?, self.integer(its_first)?),
            ]),
            (
                "fzn_lex_less_int"
                | "fzn_lex_less_bool"
                | "fzn_lex_lesseq_int"
                | "fzn_lex_lesseq_bool",
                [one, other],
            ) => Constraint::Lexicographic(
                self.vars(one)?,
                self.vars(other)?,
                name.contains("lesseq"),
            ),
            ("fzn_global_cardinality", [vars, values, counts]) => {
                let (values, counts) = (self.integers(values)?, self.vars(counts)?);
                ensure!(
                    values.len() == counts.len(),
                    "it has {} values for {} counts",
                    values.len(),
                    counts.len()
                );
                Constraint::Cardinality(self.vars(vars)?, values.into_iter().zip(counts).collect())
            }
            ("fzn_seq_precede_chain_int", [vars]) => Constraint::Precedence(self.vars(vars)?),
            _ => {
                return Err(Error::new(format!(
                    "no constraint of this name and {} arguments is supported",
                    arguments.len()
                )));
            }
        })
    }
}
