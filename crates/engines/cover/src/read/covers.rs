//! Users' own solutions: lines of JSON or of options' numbers, or blocks of options spelt out.

use std::collections::HashMap;

use alcuin_core::{Result, Source};
use itertools::Itertools;
use serde::Deserialize;

use crate::matrix::{ExactCover, Notation};
use crate::rules::Cover;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Written {
    options: Option<Vec<usize>>,
    items: Option<Vec<Vec<String>>>,
    #[serde(default, rename = "automorphisms")]
    _automorphisms: serde::de::IgnoredAny,
}

pub(crate) fn solutions(matrix: &ExactCover, source: &Source) -> Result<Vec<(usize, Cover)>> {
    let (mut covers, mut is_in_block) = (Vec::<(usize, Cover)>::new(), false);
    let is_item = |word: &str| matrix.mark_of(word.split(':').next().unwrap_or(word)).is_some();
    for (number, line) in source.lines().map(|(number, line)| (number, line.trim())) {
        let (label, rest) = split_label(line);
        let words = rest.split_whitespace().filter(|word| !word.starts_with('|'));
        let numbers = line
            .split(|it: char| it.is_whitespace() || ",;[]".contains(it))
            .filter(|it| !it.is_empty());
        let numbers: Option<Vec<usize>> = numbers.map(|word| word.parse().ok()).collect();
        let is_spelt = matrix.notation == Notation::Items && words.clone().all(is_item);
        let goes_on = std::mem::take(&mut is_in_block);
        if line.is_empty() {
        } else if line.starts_with('|')
            || line.starts_with("//")
            || line.starts_with('#') && !words.clone().any(is_item)
        {
            is_in_block = goes_on;
        } else if line.starts_with("{\"format\":") && !covers.is_empty() {
            // The record that ends a list.
            source.pass_over(number);
        } else if line.starts_with('{') {
            let Written { options, items, .. } =
                serde_json::from_str(line).map_err(|cause| source.error(number, cause))?;
            covers.push((
                number,
                Cover {
                    items: items.unwrap_or_default(),
                    ..Cover::new(options.unwrap_or_default())
                },
            ));
        } else if let Some(options) = numbers
            && !is_spelt
        {
            covers.push((number, Cover::new(options)));
        } else if label.is_some() || words.clone().next().is_some_and(is_item) || goes_on {
            source.ensure_utf8(number, line)?;
            if !goes_on {
                covers.push((number, Cover::default()));
            }
            let last = covers.len() - 1;
            covers[last].1.options.extend(label);
            covers[last].1.items.push(words.map(str::to_owned).collect());
            is_in_block = true;
        } else if line.starts_with(char::is_alphabetic)
            && line.matches(char::is_numeric).count() < line.len() / 2
        {
            source.pass_over(number);
        } else {
            return Err(source.error(number, "this is neither options' numbers nor an option"));
        }
    }
    number_options(matrix, &mut covers);
    Ok(covers)
}

/// The 3 of `option 3:`, and what follows.
fn split_label(line: &str) -> (Option<usize>, &str) {
    let parts = line.strip_prefix("option ").and_then(|rest| rest.split_once(':'));
    parts
        .and_then(|(number, rest)| Some((Some(number.trim().parse().ok()?), rest)))
        .unwrap_or((None, line))
}

/// Finds the options that are only spelt out, as far as the first that is none. The checker names that one.
fn number_options(matrix: &ExactCover, covers: &mut [(usize, Cover)]) {
    let spelling = |option| matrix.option(option).into_iter().flatten().sorted().join(" ");
    let mut numbers = HashMap::new();
    for (_, cover) in covers.iter_mut().filter(|(_, cover)| cover.options.is_empty()) {
        if numbers.is_empty() {
            numbers = (0..matrix.options()).into_group_map_by(|&option| spelling(option));
        }
        for words in &cover.items {
            let Some(alike) = numbers.get(&words.iter().sorted().join(" ")) else { break };
            let unused =
                alike.iter().find(|option| alike.len() == 1 || !cover.options.contains(option));
            cover.options.push(*unused.unwrap_or(&alike[0]));
        }
    }
}
