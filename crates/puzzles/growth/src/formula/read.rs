//! Terms from an OEIS b-file, or from a plain list.

use alcuin_core::{Error, Result, Source, quote};
use itertools::Itertools;
use num_bigint::BigInt;

use super::rules::{MOST_TERMS, Sequence, Typed};

pub(super) const FARTHEST_INDEX: i64 = 1_000_000_000_000_000;
const MOST_DIGITS: usize = 100_000;

fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(|c: char| c.is_whitespace() || ",;[]{}()\"".contains(c))
        .filter(|word| !["", "...", "…"].contains(word))
}

fn term(word: &str) -> Result<BigInt> {
    let number = Some(word)
        .filter(|word| word.len() <= MOST_DIGITS && !word.contains('_'))
        .and_then(|word| word.replace('−', "-").parse().ok());
    number.ok_or_else(|| {
        Error::new(format!("{} is no whole number of up to {MOST_DIGITS} digits", quote(word)))
    })
}

impl TryFrom<String> for Typed {
    type Error = Error;

    fn try_from(text: String) -> Result<Self> {
        words(&text).map(term).collect::<Result<_>>().map(Self)
    }
}

impl From<Typed> for String {
    fn from(typed: Typed) -> Self {
        typed.0.iter().join(",")
    }
}

impl Sequence {
    /// Reads a b-file, in which each line has an index and a term, or else a list of terms from index 0.
    pub fn read(source: &Source) -> Result<Self> {
        let lines = source
            .lines()
            .map(|(number, line)| (number, line.split('#').next().unwrap_or(line).trim()));
        let is_title = |line: &str| line.trim_start_matches('"').starts_with(char::is_alphabetic);
        let lines = lines
            .filter(|line| !line.1.is_empty())
            .skip_while(|line| is_title(line.1))
            .collect_vec();
        let is_pair = |line: &str| words(line).count() == 2 && !line.ends_with(',');
        let is_indexed = lines.len() > 1 && lines[..2].iter().all(|line| is_pair(line.1));
        let (mut first, mut terms) = (None, Vec::new());
        for &(number, line) in &lines {
            let mut read: Vec<_> = words(line)
                .map(term)
                .try_collect()
                .map_err(|error: Error| source.error(number, error))?;
            if is_indexed {
                let index = read
                    .first()
                    .and_then(|index| i64::try_from(index).ok())
                    .filter(|index| index.unsigned_abs() <= FARTHEST_INDEX as u64);
                let index = index.filter(|_| read.len() == 2).ok_or_else(|| {
                    source.error(number, "a b-file's line is an index and a term")
                })?;
                let due = *first.get_or_insert(index) + terms.len() as i64;
                if index != due {
                    return Err(source.error(
                        number,
                        format_args!("there is a gap in the indices: {due} is due, not {index}"),
                    ));
                }
                read.remove(0);
            }
            terms.append(&mut read);
            if terms.len() > MOST_TERMS {
                return Err(source.error(number, format_args!("the limit is {MOST_TERMS} terms")));
            }
        }
        terms.first().ok_or_else(|| source.error(1, "there are no terms here"))?;
        Ok(Self { file: Some((first, terms)), ..Self::default() })
    }
}
