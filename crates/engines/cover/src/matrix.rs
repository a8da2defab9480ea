//! The items and options of an instance.
//!
//! An option is a list of *marks*: the words `item` and `item:colour`, numbered. The items come
//! first, primary before secondary, so an uncoloured mark has the number of its item.

use std::ops::Range;
use std::sync::Arc;

use alcuin_core::{Error, Result, ensure, quote};
use indexmap::IndexSet;
use itertools::Itertools;

/// Keeps every number and offset within 32 bits. No file within the limit on inputs reaches it.
const MOST_MARKS: usize = 1 << 30;

/// An instance of exact cover with colours. It displays in Knuth's DLX format.
#[derive(Clone, Debug)]
pub struct ExactCover(Arc<Matrix>);

#[derive(Clone, Debug, Default)]
struct Matrix {
    primaries: usize,
    items: usize,
    words: IndexSet<Box<str>, foldhash::fast::RandomState>,
    item_of: Vec<u32>,
    /// Every option's marks, end to end, and where each option ends.
    marks: Vec<u32>,
    ends: Vec<u32>,
}

impl ExactCover {
    pub(crate) fn empty() -> Self {
        Self(Arc::default())
    }

    /// An instance with these items and no options yet. There must be a primary item.
    /// Names are distinct, hold no white space, `:` or `|`, and do not start with `//`.
    pub fn new(
        primary: impl IntoIterator<Item: AsRef<str>>,
        secondary: impl IntoIterator<Item: AsRef<str>>,
    ) -> Result<Self> {
        let mut matrix = Matrix::default();
        primary.into_iter().try_for_each(|name| matrix.declare(name.as_ref()))?;
        matrix.primaries = matrix.items;
        ensure!(matrix.primaries > 0, "there is no primary item");
        secondary.into_iter().try_for_each(|name| matrix.declare(name.as_ref()))?;
        Ok(Self(Arc::new(matrix)))
    }

    /// Adds an option and returns its number, from 0. Each word is `item`, or `item:colour` for a
    /// secondary item. An option without a primary item is numbered, but is never chosen.
    /// After an error, the instance has the options that it had.
    pub fn add_option(&mut self, words: impl IntoIterator<Item: AsRef<str>>) -> Result<usize> {
        let matrix = Arc::make_mut(&mut self.0);
        let start = matrix.marks.len();
        if let Err(error) = matrix.append(words) {
            matrix.marks.truncate(start);
            return Err(error);
        }
        matrix.ends.push(matrix.marks.len() as u32);
        Ok(matrix.ends.len() - 1)
    }

    /// The words of the option with this number, if there is one.
    pub fn option(&self, number: usize) -> Option<impl Iterator<Item = &str>> {
        (number < self.options()).then(|| self.marks(number).iter().map(|&mark| self.word(mark)))
    }

    /// The names of the primary items.
    pub fn primary_items(&self) -> impl Iterator<Item = &str> {
        (0..self.primaries()).map(|item| self.word(item as u32))
    }

    /// The names of the secondary items.
    pub fn secondary_items(&self) -> impl Iterator<Item = &str> {
        (self.primaries()..self.items()).map(|item| self.word(item as u32))
    }

    pub(crate) fn primaries(&self) -> usize {
        self.0.primaries
    }

    pub(crate) fn items(&self) -> usize {
        self.0.items
    }

    /// How many options there are.
    pub fn options(&self) -> usize {
        self.0.ends.len()
    }

    /// How many different marks there are.
    pub(crate) fn words(&self) -> usize {
        self.0.words.len()
    }

    pub(crate) fn word(&self, mark: u32) -> &str {
        &self.0.words[mark as usize]
    }

    #[inline(always)]
    pub(crate) fn item_of(&self, mark: u32) -> u32 {
        self.0.item_of[mark as usize]
    }

    /// Every option's marks, end to end.
    pub(crate) fn all_marks(&self) -> &[u32] {
        &self.0.marks
    }

    /// Where an option lies in [`all_marks`](Self::all_marks).
    #[inline(always)]
    pub(crate) fn span(&self, option: usize) -> Range<usize> {
        let start = option.checked_sub(1).map_or(0, |before| self.0.ends[before]);
        start as usize..self.0.ends[option] as usize
    }

    #[inline(always)]
    pub(crate) fn marks(&self, option: usize) -> &[u32] {
        &self.0.marks[self.span(option)]
    }

    pub(crate) fn has_primary(&self, option: usize) -> bool {
        self.marks(option).iter().any(|&mark| (mark as usize) < self.primaries())
    }

    /// The options that can be chosen.
    pub(crate) fn usable(&self) -> impl Iterator<Item = u32> {
        (0..self.options()).filter(|&option| self.has_primary(option)).map(|option| option as u32)
    }
}

impl Matrix {
    fn declare(&mut self, name: &str) -> Result<()> {
        ensure!(
            is_one_word(name) && !name.contains([':', '|']) && !name.starts_with("//"),
            "{} cannot name an item: a name is one word, without : or | or a leading //",
            quote(name)
        );
        ensure!(self.items < MOST_MARKS, "there are more than {MOST_MARKS} items");
        ensure!(self.words.insert(name.into()), "the item {} is declared twice", quote(name));
        self.item_of.push(self.items as u32);
        self.items += 1;
        Ok(())
    }

    fn append(&mut self, words: impl IntoIterator<Item: AsRef<str>>) -> Result<()> {
        let start = self.marks.len();
        for word in words {
            ensure!(self.marks.len() < MOST_MARKS, "the options hold over {MOST_MARKS} items");
            let mark = self.mark(word.as_ref())?;
            self.marks.push(mark);
        }
        ensure!(self.marks.len() > start, "an option needs an item");
        let items = self.marks[start..].iter().map(|&mark| self.item_of[mark as usize]);
        match items.sorted_unstable().tuple_windows().find(|(one, next)| one == next) {
            Some((item, _)) => {
                let name = quote(&self.words[item as usize]);
                Err(Error::new(format!("the item {name} is twice in one option")))
            }
            None => Ok(()),
        }
    }

    fn mark(&mut self, word: &str) -> Result<u32> {
        if let Some(mark) = self.words.get_index_of(word) {
            return Ok(mark as u32);
        }
        let (name, colour) = word.split_once(':').unwrap_or((word, ""));
        let Some(item) = self.words.get_index_of(name) else {
            let name = quote(if name.is_empty() { word } else { name });
            return Err(Error::new(format!("the item {name} is not on the line of items")));
        };
        ensure!(item >= self.primaries, "{} gives a colour to a primary item", quote(word));
        ensure!(is_one_word(colour), "{} needs one word of colour after the colon", quote(word));
        self.item_of.push(item as u32);
        Ok(self.words.insert_full(word.into()).0 as u32)
    }
}

fn is_one_word(text: &str) -> bool {
    !text.is_empty() && !text.contains(char::is_whitespace)
}
