//! A forest of decisions, compiled to operations on keys.
//!
//! An item has a field of the key from the first decision that touches it to the last, and the bits then
//! serve another. A colour is a word of a constant-weight code, so any two differ in a bit that each has:
//! taking an option is an OR, and a clash shows in an AND. An item with a multiplicity is a counter, whose
//! top bit shows, after a bias is added, whether it has passed a bound.

use std::ops::Range;

use itertools::Itertools;

use super::forest::{Decision, Forest};
use crate::incidence::{Incidence, ONCE};

pub(super) struct Plan {
    /// The length of a key.
    pub(super) words: usize,
    /// The root is first.
    pub(super) nodes: Vec<Node>,
    pub(super) children: Vec<u32>,
    /// Move 0 takes no option.
    pub(super) moves: Vec<Move>,
    /// For each move: the bits that it clashes with, those that it sets, and what it adds.
    pub(super) move_words: Vec<u64>,
    /// For each node: the fields of its key. Then the biases and the top bits of its upper bounds, and
    /// those of its lower bounds.
    pub(super) node_words: Vec<u64>,
}

pub(super) const WORDS_PER_MOVE: usize = 3;
pub(super) const WORDS_PER_NODE: usize = 5;

pub(super) struct Node {
    pub(super) moves: Range<u32>,
    pub(super) children: Range<u32>,
    /// The word and the bit that say that its item is covered already. Only move 0 is left then.
    pub(super) covered: (usize, u64),
    pub(super) has_counters: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Move {
    pub(super) option: Option<u32>,
    /// What it adds to the objective.
    pub(super) cost: i64,
}

#[derive(Clone, Copy, Default)]
struct Field {
    word: usize,
    shift: u32,
    /// It is 0 if the item needs no field.
    width: u32,
}

impl Field {
    fn mask(self) -> u64 {
        ((1 << self.width) - 1) << self.shift
    }
}

/// How each item's state is written.
struct Layout {
    /// The bounds of the items that are counters.
    counters: Vec<Option<[u64; 2]>>,
    /// By mark, unshifted.
    codes: Vec<u64>,
    fields: Vec<Field>,
    /// By decision: the fields of its key.
    keys: Vec<Vec<u64>>,
}

impl Layout {
    fn new(
        incidence: &Incidence,
        forest: &Forest,
        ceiling: Option<i64>,
        children: &[Vec<usize>],
    ) -> Self {
        let counter = |&bounds: &[u32; 2]| (bounds != ONCE).then(|| bounds.map(u64::from));
        let mut counters = incidence.multiplicities.iter().map(counter).collect_vec();
        counters.resize(incidence.items, None);
        counters.extend(ceiling.map(|ceiling| Some([0, ceiling.max(0) as u64])));

        let mut colours = vec![Vec::new(); counters.len()];
        (incidence.items..incidence.words())
            .for_each(|mark| colours[incidence.item_of[mark] as usize].push(mark));
        let (mut codes, mut fields) =
            (vec![0; incidence.words()], vec![Field::default(); counters.len()]);
        for (item, life) in forest.lives.iter().enumerate() {
            fields[item].width = match (counters[item], life) {
                (Some([_, most]), Some(_)) => (most | 1).ilog2() + 2,
                (None, Some([first, last])) if first != last => {
                    let width = write_code(&colours[item], &mut codes);
                    codes[item] = (1 << width) - 1;
                    width
                }
                _ => 0,
            };
        }
        let mut layout = Self { counters, codes, fields, keys: Vec::new() };
        layout.place_fields(forest, children);
        layout
    }

    /// Goes down the forest, and gives each item the first bits that are free where it is first touched.
    fn place_fields(&mut self, forest: &Forest, children: &[Vec<usize>]) {
        let mut held = vec![Vec::new(); children.len()];
        let mut new = held.clone();
        for (item, life) in
            forest.lives.iter().enumerate().filter(|(item, _)| self.fields[*item].width > 0)
        {
            life.iter().for_each(|&[first, _]| new[first].push(item));
        }
        let entries = preorder(forest, children);
        for place in 0..children.len() {
            let (mut items, mut taken) = (std::mem::take(&mut held[place]), Vec::new());
            for &item in &items {
                let field: Field = self.fields[item];
                taken.resize(taken.len().max(field.word + 1), 0);
                taken[field.word] |= field.mask();
            }
            self.keys.push(taken.clone());
            for &item in &new[place] {
                let width = self.fields[item].width;
                let places = (0..).filter(|&word| taken.get(word) != Some(&u64::MAX));
                let mut places = places.flat_map(|word| {
                    (0..=64 - width).map(move |shift| Field { word, shift, width })
                });
                let is_free = |field: &Field| {
                    taken.get(field.word).is_none_or(|bits| bits & field.mask() == 0)
                };
                let field = places.find(is_free).expect("a new word has room");
                taken.resize(taken.len().max(field.word + 1), 0);
                taken[field.word] |= field.mask();
                self.fields[item] = field;
                items.push(item);
            }
            for item in items {
                let last = forest.lives[item].map_or(place, |[_, last]| last);
                let before =
                    children[place].partition_point(|&child| entries[child] <= entries[last]);
                if last != place {
                    held[children[place][before - 1]].push(item);
                }
            }
        }
    }
}

/// Each decision's place in a depth-first order.
fn preorder(forest: &Forest, children: &[Vec<usize>]) -> Vec<usize> {
    let (mut entries, mut stack) = (vec![0; forest.decisions.len()], vec![0]);
    for entry in 0.. {
        let Some(place) = stack.pop() else { break };
        entries[place] = entry;
        stack.extend(children[place].iter().rev());
    }
    entries
}

/// Gives the colours words of one weight, none of them all ones, and returns their width.
fn write_code(colours: &[usize], codes: &mut [u64]) -> u32 {
    if colours.is_empty() {
        return 1;
    }
    let words = |width: u32| (1..1_u64 << width).filter(move |word| word.count_ones() == width / 2);
    let width = (2..).find(|&width| words(width).nth(colours.len() - 1).is_some()).unwrap_or(0);
    colours.iter().zip(words(width)).for_each(|(&mark, word)| codes[mark] = word);
    width
}

impl Plan {
    pub(super) fn new(incidence: &Incidence, forest: &Forest, ceiling: Option<i64>) -> Self {
        let mut below = vec![Vec::new(); forest.decisions.len()];
        (1..below.len()).for_each(|place| below[forest.parents[place]].push(place));
        let layout = Layout::new(incidence, forest, ceiling, &below);
        let words = layout.fields.iter().map(|field| field.word + 1).max().unwrap_or(1);
        let words = if words == 3 { 4 } else { words };
        let mut sizes = vec![1; below.len()];
        (1..below.len()).rev().for_each(|place| sizes[forest.parents[place]] += sizes[place]);

        let (nodes, children, moves, move_words, node_words) = Default::default();
        let mut plan = Self { words, nodes, children, moves, move_words, node_words };
        plan.push_move(Move { option: None, cost: 0 });
        let is_unmet =
            |(item, [least, _]): (usize, &[u32; 2])| *least > 0 && forest.lives[item].is_none();
        let is_hopeless = incidence.multiplicities.iter().enumerate().any(is_unmet)
            || ceiling < Some(0) && ceiling.is_some();
        for (place, decision) in forest.decisions.iter().enumerate() {
            let first_move = plan.moves.len() as u32;
            for &option in &forest.options[place] {
                plan.add_option(incidence, &layout, option, ceiling);
            }
            let covered = match *decision {
                Decision::Item(item) => {
                    let field = layout.fields[item as usize];
                    (field.word, field.mask())
                }
                Decision::Root if is_hopeless => (0, 0),
                _ => {
                    plan.push_move(Move { option: None, cost: 0 });
                    (0, 0)
                }
            };
            let first_child = plan.children.len() as u32;
            // The largest part is last, since only that one is searched on the driver.
            plan.children.extend(
                below[place].iter().sorted_by_key(|&&child| sizes[child]).map(|&it| it as u32),
            );
            let held = forest.options[place].iter().flat_map(|&option| incidence.items_of(option));
            let has_counters = plan.add_bounds(
                &layout,
                forest,
                place,
                held.chain(ceiling.map(|_| incidence.items)),
            );
            let (moves, children) =
                (first_move..plan.moves.len() as u32, first_child..plan.children.len() as u32);
            plan.nodes.push(Node { moves, children, covered, has_counters });
        }
        plan
    }

    fn push_move(&mut self, new: Move) -> &mut [u64] {
        let start = self.move_words.len();
        self.moves.push(new);
        self.move_words.resize(start + WORDS_PER_MOVE * self.words, 0);
        &mut self.move_words[start..]
    }

    fn add_option(
        &mut self,
        incidence: &Incidence,
        layout: &Layout,
        option: u32,
        ceiling: Option<i64>,
    ) {
        let (cost, words) = (incidence.cost(option), self.words);
        if ceiling.is_some_and(|ceiling| cost > ceiling) {
            return;
        }
        let own = self.push_move(Move {
            option: Some(option),
            cost: if ceiling.is_some() { 0 } else { cost },
        });
        for &mark in incidence.marks(option) {
            let item = incidence.item_of(mark) as usize;
            let field @ Field { word, shift, .. } = layout.fields[item];
            if layout.counters[item].is_some() {
                own[2 * words + word] += 1 << shift;
            } else {
                let code = layout.codes[mark as usize] << shift;
                own[word] |= if mark as usize == item { field.mask() } else { field.mask() ^ code };
                own[words + word] |= code;
            }
        }
        if let Some(Field { word, shift, .. }) = layout.fields.get(incidence.items) {
            own[2 * words + word] += (cost as u64) << shift;
        }
    }

    /// Adds a node's words, and says whether any of its items is a counter.
    fn add_bounds(
        &mut self,
        layout: &Layout,
        forest: &Forest,
        place: usize,
        items: impl Iterator<Item = usize>,
    ) -> bool {
        let (start, words, mut has_counters) = (self.node_words.len(), self.words, false);
        self.node_words.extend(&layout.keys[place]);
        self.node_words.resize(start + WORDS_PER_NODE * words, 0);
        let own = &mut self.node_words[start..];
        for item in items.filter(|_| place > 0) {
            let (Some([least, most]), Field { word, shift, width }) =
                (layout.counters[item], layout.fields[item])
            else {
                continue;
            };
            let top = 1 << (width - 1);
            own[words + word] |= (top - 1 - most) << shift;
            own[2 * words + word] |= top << shift;
            if forest.lives[item].is_some_and(|[_, last]| last == place) {
                own[3 * words + word] |= (top - least) << shift;
                own[4 * words + word] |= top << shift;
            }
            has_counters = true;
        }
        has_counters
    }
}
