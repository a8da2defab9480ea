//! The checker of certificates. It reads one step at a time, and keeps a stack of its own.

use std::io::{BufRead, Read};

use alcuin_core::{BigUint, Error, Result, ensure};
use itertools::Itertools;

use super::subproblems::{Instance, Left, Snapshot, admit};
use crate::matrix::ExactCover;

/// A step that waits for the counts of its children.
enum Waiting {
    /// The option of the child in hand.
    Sum {
        item: usize,
        option: Option<usize>,
    },
    With(usize),
    Without,
    Part(Left),
    Rest,
    Definition(usize),
}

struct Checker {
    instance: Instance,
    steps: Vec<(Waiting, BigUint)>,
    /// The subproblem of each waiting step, and then the one in hand. Those beyond are spare.
    lefts: Vec<Left>,
    defined: Vec<(Snapshot, Option<BigUint>)>,
}

/// The count that a certificate derives.
pub(crate) fn check(matrix: &ExactCover, file: &mut dyn BufRead) -> Result<BigUint> {
    admit(matrix)?;
    let longest = 64 + 12 * matrix.options() as u64;
    let mut lines = Lines { file, longest, line: Vec::new(), number: 0 };
    derive(matrix, &mut lines).map_err(|error| error.at(format_args!("line {}", lines.number)))
}

fn derive(matrix: &ExactCover, lines: &mut Lines) -> Result<BigUint> {
    ensure!(lines.next()? == b"alcuin certificate 1", "it is no certificate of version 1");
    let claim = lines
        .next()?
        .strip_prefix(b"count ")
        .filter(|digits| digits.iter().all(u8::is_ascii_digit));
    let claim = claim
        .and_then(|digits| BigUint::parse_bytes(digits, 10))
        .ok_or_else(|| Error::new("it states no count"))?;
    let (instance, whole) = Instance::of(matrix);
    let mut checker =
        Checker { instance, steps: Vec::new(), lefts: vec![whole], defined: Vec::new() };
    let mut numbers = Vec::new();
    let count = loop {
        let (&rule, rest) =
            lines.next()?.split_first().ok_or_else(|| Error::new("a step is missing"))?;
        parse(rest, &mut numbers)
            .ok_or_else(|| Error::new("a step is a letter and some numbers"))?;
        let count = checker.step(rule, &numbers)?;
        if let Some(count) = checker.go_on(count) {
            break count;
        }
    };
    ensure!(lines.next()?.is_empty() && lines.is_at_end(), "it goes on after its last step");
    ensure!(count == claim, "its steps give {count}, but it states {claim}");
    Ok(count)
}

struct Lines<'a> {
    file: &'a mut dyn BufRead,
    longest: u64,
    line: Vec<u8>,
    number: u64,
}

impl Lines<'_> {
    /// It is empty at the end.
    fn next(&mut self) -> Result<&[u8]> {
        self.line.clear();
        self.number += 1;
        let length = self.file.take(self.longest).read_until(b'\n', &mut self.line);
        let length = length.map_err(|cause| Error::new(format!("cannot read it: {cause}")))?;
        ensure!((length as u64) < self.longest, "it is too long");
        Ok(self.line.trim_ascii_end())
    }

    fn is_at_end(&mut self) -> bool {
        self.file.fill_buf().is_ok_and(<[u8]>::is_empty)
    }
}

fn parse(text: &[u8], numbers: &mut Vec<usize>) -> Option<()> {
    numbers.clear();
    let mut words = text.split(|&byte| byte == b' ');
    words.next()?.is_empty().then_some(())?;
    for word in words {
        (1..=12).contains(&word.len()).then_some(())?;
        let digit = |number: usize, byte: &u8| {
            byte.is_ascii_digit().then(|| 10 * number + usize::from(byte - b'0'))
        };
        numbers.push(word.iter().try_fold(0, digit)?);
    }
    Some(())
}

impl Checker {
    /// Gives the count of the subproblem in hand, unless the step has children.
    fn step(&mut self, rule: u8, numbers: &[usize]) -> Result<Option<BigUint>> {
        let (instance, left) = (&self.instance, &self.lefts[self.steps.len()]);
        let waiting = match (rule, numbers) {
            (b'.', []) => {
                ensure!(
                    left.live.members().chain(left.needy.members()).next().is_none(),
                    "options or needs are left"
                );
                return Ok(Some(1_u8.into()));
            }
            (b'x' | b'i', &[item]) => {
                ensure!(left.needy.has(item), "item {item} needs no option");
                let [need, room] = instance.need_and_room(item);
                if rule == b'x' {
                    let is_short =
                        left.live.shared(&instance.holders[item]).nth(need as usize - 1).is_none();
                    ensure!(is_short, "item {item} has as many options as it needs");
                    return Ok(Some(BigUint::ZERO));
                }
                ensure!(need == room, "item {item} is not wanted an exact number of times");
                Waiting::Sum { item, option: None }
            }
            (b'o' | b'p', &[option]) => {
                ensure!(left.live.has(option), "option {option} is not live");
                if rule == b'o' {
                    Waiting::With(option)
                } else {
                    Waiting::Part(instance.part(left, option))
                }
            }
            (b'd', []) => {
                self.defined.push((instance.snapshot(left), None));
                Waiting::Definition(self.defined.len() - 1)
            }
            (b'r', &[number, ref images @ ..]) => {
                return self.recall(left, number, images).map(Some);
            }
            _ => return Err(Error::new("there is no such step")),
        };
        self.steps.push((waiting, BigUint::ZERO));
        Ok(None)
    }

    fn recall(&self, left: &Left, number: usize, images: &[usize]) -> Result<BigUint> {
        let Some((earlier, Some(count))) = self.defined.get(number) else {
            return Err(Error::new(format!("subproblem {number} has not been counted")));
        };
        let (instance, own) = (&self.instance, self.instance.snapshot(left));
        let is_alike = match images {
            [] => own == *earlier,
            _ => {
                ensure!(
                    images.iter().copied().sorted_unstable().eq(left.live.members()),
                    "these are not the live options"
                );
                instance.shape(&own, images.iter().copied())
                    == instance.shape(earlier, earlier.left.live.members())
            }
        };
        ensure!(is_alike, "subproblem {number} is not like this one");
        Ok(count.clone())
    }

    /// Hands a count up to the steps that wait, and moves to the next subproblem. If there is none, it
    /// gives the count of the whole.
    fn go_on(&mut self, mut count: Option<BigUint>) -> Option<BigUint> {
        loop {
            let depth = self.steps.len();
            let Some((waiting, total)) = self.steps.last_mut() else { return count };
            self.lefts.resize_with(self.lefts.len().max(depth + 1), Left::default);
            let [.., left, child] = &mut self.lefts[..=depth] else { return None };
            child.copy(left);
            match (&mut *waiting, count.take()) {
                (Waiting::Sum { item, option }, below) => {
                    option.iter().for_each(|&last| self.instance.take_back(last));
                    below.into_iter().for_each(|below| *total += below);
                    *option = left.live.next_shared(
                        &self.instance.holders[*item],
                        option.map_or(0, |last| last + 1),
                    );
                    match (*option, self.instance.need_and_room(*item)) {
                        (Some(option), _) => self.instance.take(child, option),
                        (None, [1, _]) => count = Some(std::mem::take(total)),
                        (None, [times, _]) => count = Some(&*total / times),
                    }
                }
                (Waiting::With(option), None) => self.instance.take(child, *option),
                (&mut Waiting::With(option), Some(with)) => {
                    self.instance.take_back(option);
                    child.live.put(option, false);
                    (*waiting, *total) = (Waiting::Without, with);
                }
                (Waiting::Part(part), None) => child.copy(part),
                (Waiting::Part(part), Some(of_part)) => {
                    child.subtract(part);
                    (*waiting, *total) = (Waiting::Rest, of_part);
                }
                (Waiting::Without, Some(without)) => count = Some(without + &*total),
                (Waiting::Rest, Some(of_rest)) => count = Some(of_rest * &*total),
                (Waiting::Definition(number), below @ Some(_)) => {
                    (self.defined[*number].1, count) = (below.clone(), below)
                }
                (_, None) => {}
            }
            count.as_ref()?;
            self.steps.pop();
        }
    }
}
