//! What a file's names stand for, and its expressions as the arguments of constraints.

use std::cell::Cell;
use std::collections::HashMap;

use alcuin_core::{Error, Result, ensure, quote};

use super::expression::Expression;
use crate::constraint::Var;
use crate::domain::Domain;
use crate::model::Model;

const MOST_ITEMS: usize = 100_000_000;

#[derive(Default)]
pub(super) struct Scope<'a> {
    pub(super) model: Model,
    pub(super) variables: HashMap<&'a str, Var>,
    /// Parameters, and arrays of any kind. None of them is a name of another.
    pub(super) others: HashMap<&'a str, Expression<'a>>,
    /// Those of all the arrays that have been used.
    items: Cell<usize>,
}

impl<'a> Scope<'a> {
    pub(super) fn resolve(&self, expression: &Expression<'a>) -> Result<Expression<'a>> {
        let find = |name: &str| {
            self.others
                .get(name)
                .ok_or_else(|| Error::new(format!("{} is not declared", quote(name))))
        };
        match *expression {
            Expression::Name(name) if !self.variables.contains_key(name) => find(name).cloned(),
            Expression::Item(name, index) => match find(name)? {
                Expression::List(items) if (1..=items.len() as i64).contains(&index) => {
                    Ok(items[index as usize - 1].clone())
                }
                _ => Err(Error::new(format!("{} has no item {index}", quote(name)))),
            },
            Expression::List(ref items) => items
                .iter()
                .map(|item| match self.resolve(item)? {
                    Expression::List(_) => Err(Error::new("an array cannot hold an array")),
                    item => Ok(item),
                })
                .collect::<Result<_>>()
                .map(Expression::List),
            _ => Ok(expression.clone()),
        }
    }

    pub(super) fn var(&mut self, expression: &Expression<'a>) -> Result<Var> {
        match self.resolve(expression)? {
            Expression::Name(name) => Ok(self.variables[name]),
            other => self.integer(&other).map(|value| self.model.constant(value)),
        }
    }

    pub(super) fn integer(&self, expression: &Expression<'a>) -> Result<i64> {
        match self.resolve(expression)? {
            Expression::Integer(value) => Ok(value),
            _ => Err(Error::new("an integer or a Boolean is wanted here")),
        }
    }

    pub(super) fn set(&self, expression: &Expression<'a>) -> Result<Domain> {
        match self.resolve(expression)? {
            Expression::Set(set) => Ok(set),
            Expression::Range(first, last) => Ok((first..=last).into()),
            _ => Err(Error::new("a constant set of integers is wanted here")),
        }
    }

    pub(super) fn list(&self, expression: &Expression<'a>) -> Result<Vec<Expression<'a>>> {
        match self.resolve(expression)? {
            Expression::List(items) => {
                self.items.set(self.items.get() + items.len());
                ensure!(
                    self.items.get() <= MOST_ITEMS,
                    "the arrays, counted each time that they are used, pass the limit of {MOST_ITEMS} items"
                );
                Ok(items)
            }
            _ => Err(Error::new("an array is wanted here")),
        }
    }

    pub(super) fn vars(&mut self, expression: &Expression<'a>) -> Result<Vec<Var>> {
        self.list(expression)?.iter().map(|item| self.var(item)).collect()
    }

    pub(super) fn integers(&self, expression: &Expression<'a>) -> Result<Vec<i64>> {
        self.list(expression)?.iter().map(|item| self.integer(item)).collect()
    }
}
