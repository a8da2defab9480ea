//! A file's items: declarations, constraints, and what to solve.

use alcuin_core::{Error, Objective, Result, Source, ensure, quote};

use super::expression::{Expression, Tokens};
use super::scope::Scope;
use crate::constraint::{Constraint, Var};
use crate::domain::Domain;
use crate::model::{Model, Output, Phase, Selection};

pub(crate) fn read(source: &Source) -> Result<Model> {
    let text: String = source.lines().flat_map(|(_, line)| [line, "\n"]).collect();
    let (mut tokens, mut scope, mut is_solved) = (Tokens::new(&text), Scope::default(), false);
    while !tokens.peek().is_empty() {
        let start = tokens.offset();
        let item = match tokens.peek() {
            _ if is_solved => Err(Error::new("the solve item must be the last")),
            "predicate" => {
                while !["", ";"].contains(&tokens.peek()) {
                    tokens.take();
                }
                Ok(())
            }
            "constraint" => constraint(&mut tokens, &mut scope),
            "solve" => solve(&mut tokens, &mut scope).map(|()| is_solved = true),
            _ => declaration(&mut tokens, &mut scope),
        };
        item.and_then(|()| tokens.expect(";")).map_err(|cause| source.error_at(start, cause))?;
    }
    if !is_solved {
        return Err(
            source.error_at(text.len(), "there is no solve item, so the file may be cut short")
        );
    } else if scope.model.statement.outputs.is_empty() && !scope.variables.is_empty() {
        source.warn(1, "no variable is annotated as output, so there is one solution at most");
    }
    Ok(scope.model)
}

fn constraint<'a>(tokens: &mut Tokens<'a>, scope: &mut Scope<'a>) -> Result<()> {
    tokens.take();
    let Expression::Call(name, arguments) = tokens.expression()? else {
        return Err(Error::new("a constraint is a call of a predicate"));
    };
    tokens.annotations()?;
    let constraint = scope.builtin(name, &arguments).map_err(|error| error.at(name))?;
    scope.model.add(constraint);
    Ok(())
}

fn solve<'a>(tokens: &mut Tokens<'a>, scope: &mut Scope<'a>) -> Result<()> {
    tokens.take();
    let mut searches = tokens.annotations()?;
    searches.reverse();
    while let Some(search) = searches.pop() {
        match search {
            Expression::Call("seq_search", lists) => searches.extend(
                lists
                    .iter()
                    .flat_map(
                        |list| if let Expression::List(items) = list { &items[..] } else { &[] },
                    )
                    .rev()
                    .cloned(),
            ),
            Expression::Call("int_search" | "bool_search", arguments) if arguments.len() > 1 => {
                let vars = scope.vars(&arguments[0])?;
                let selection = match arguments[1] {
                    Expression::Name("input_order") => Selection::First,
                    Expression::Name("smallest") => Selection::Smallest,
                    Expression::Name("largest") => Selection::Largest,
                    _ => Selection::Fewest,
                };
                let is_descending = matches!(
                    arguments.get(2),
                    Some(Expression::Name("indomain_max" | "indomain_reverse_split"))
                );
                scope.model.change().search.push(Phase { vars, selection, is_descending });
            }
            _ => {}
        }
    }
    let objective = match tokens.take() {
        "satisfy" => return Ok(()),
        "minimize" => Objective::Least,
        "maximize" => Objective::Greatest,
        other => return Err(Error::unknown("goal", other, ["satisfy", "minimize", "maximize"])),
    };
    let var = scope.var(&tokens.expression()?)?;
    scope.model.optimise(objective, var);
    Ok(())
}

fn declaration<'a>(tokens: &mut Tokens<'a>, scope: &mut Scope<'a>) -> Result<()> {
    let length = tokens
        .skips("array")
        .then(|| tokens.expression().and_then(|indices| tokens.expect("of").map(|()| indices)))
        .transpose()?;
    let (is_variable, is_set) = (tokens.skips("var"), tokens.skips("set"));
    if is_set {
        tokens.expect("of")?;
    }
    let kind = tokens.expression()?;
    tokens.expect(":").map_err(|error| {
        error.at("this is no item of FlatZinc, and a MiniZinc file's name must end in .mzn")
    })?;
    let (name, annotations) = (tokens.take(), tokens.annotations()?);
    let value = tokens.skips("=").then(|| scope.resolve(&tokens.expression()?)).transpose()?;
    ensure!(
        !scope.variables.contains_key(name) && !scope.others.contains_key(name),
        "{} is declared twice",
        quote(name)
    );
    let needs_value = || Error::new(format!("{} needs a value", quote(name)));
    if let (Some(Expression::List(indices)), Some(Expression::List(items))) = (&length, &value) {
        ensure!(
            matches!(indices[..], [Expression::Range(1, last)] if last == items.len() as i64),
            "{} has {} items, so its indices must be from 1 to that",
            quote(name),
            items.len()
        );
    }
    if !is_variable {
        scope.others.insert(name, value.ok_or_else(needs_value)?);
        return Ok(());
    }
    ensure!(
        !is_set,
        "{} is a set variable; flatten the model with MiniZinc's nosets.mzn",
        quote(name)
    );
    let domain = match kind {
        Expression::Name("bool") => (0..=1).into(),
        Expression::Name("int") => Domain::unbounded(),
        Expression::Name("float") | Expression::Other => {
            return Err(Error::new(format!(
                "{} is a float variable; only integers and Booleans are supported",
                quote(name)
            )));
        }
        _ => scope.set(&kind)?,
    };
    let vars = match (&length, &value) {
        (None, None) => vec![scope.model.variable(domain.clone())],
        (None, Some(value)) => vec![scope.var(value)?],
        (Some(_), value) => scope.vars(value.as_ref().ok_or_else(needs_value)?)?,
    };
    let is_boolean = matches!(kind, Expression::Name("bool"));
    let is_bit =
        |&var: &Var| scope.model.bounds(var).is_some_and(|[low, high]| low >= 0 && high <= 1);
    ensure!(
        !is_boolean || vars.iter().all(is_bit),
        "{} is Boolean, but is given an integer",
        quote(name)
    );
    if value.is_some() && !matches!(kind, Expression::Name(_)) {
        vars.iter().for_each(|&var| scope.model.add(Constraint::Member(var, domain.clone(), None)));
    }
    match (length, value) {
        (Some(_), Some(items)) => drop(scope.others.insert(name, items)),
        _ => {
            scope.variables.insert(name, vars[0]);
            scope.model.change().names.entry(vars[0]).or_insert_with(|| name.into());
        }
    }
    for annotation in annotations {
        let dimensions = match annotation {
            Expression::Name("output_var") if vars.len() == 1 => Vec::new(),
            Expression::Call("output_array", ranges) if ranges.len() == 1 => {
                let bounds = |range: &Expression<'a>| {
                    if let Expression::Range(first, last) = *range {
                        Ok([first, last])
                    } else {
                        scope.set(range).map(|set| set.bounds())
                    }
                };
                scope.list(&ranges[0])?.iter().map(bounds).collect::<Result<_>>()?
            }
            _ => continue,
        };
        scope.model.change().outputs.push(Output {
            name: name.into(),
            vars: vars.clone(),
            dimensions,
            is_boolean,
        });
    }
    Ok(())
}
