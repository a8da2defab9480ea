//! FlatZinc's tokens and expressions.

use alcuin_core::{Error, Result, ensure, quote};

use crate::domain::{Domain, UNBOUNDED};

const DEEPEST: usize = 100;

#[derive(Clone, Debug)]
pub(super) enum Expression<'a> {
    Integer(i64),
    Set(Domain),
    /// With the bounds as they are written, since an array's indices may be an empty range.
    Range(i64, i64),
    Name(&'a str),
    Item(&'a str, i64),
    List(Vec<Self>),
    Call(&'a str, Vec<Self>),
    /// A string or a float.
    Other,
}

pub(super) struct Tokens<'a> {
    text: &'a str,
    rest: &'a str,
}

impl<'a> Tokens<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        Self { text, rest: text }
    }

    /// Where the next token starts.
    pub(super) fn offset(&mut self) -> usize {
        self.peek();
        self.text.len() - self.rest.len()
    }

    /// It is empty at the end.
    pub(super) fn peek(&mut self) -> &'a str {
        self.rest = self.rest.trim_start();
        while let Some(comment) = self.rest.strip_prefix('%') {
            self.rest = comment.split_once('\n').map_or("", |(_, rest)| rest.trim_start());
        }
        let (bytes, mut length) = (self.rest.as_bytes(), 1);
        let at = |place: usize| bytes.get(place).copied().unwrap_or(0);
        let is_word = |byte: u8| byte.is_ascii_alphanumeric() || byte == b'_';
        match at(0) {
            b'"' => {
                while length < bytes.len() && at(length) != b'"' {
                    length += 1 + usize::from(at(length) == b'\\');
                }
                length += 1;
            }
            b':' | b'.' => length += usize::from(at(1) == at(0)),
            first if is_word(first) || first == b'-' => {
                let is_number = first == b'-' || first.is_ascii_digit();
                let is_fraction = |place: usize| {
                    at(place) == b'.' && at(place + 1).is_ascii_digit()
                        || b"+-".contains(&at(place)) && b"eE".contains(&at(place - 1))
                };
                while is_word(at(length)) || is_number && is_fraction(length) {
                    length += 1;
                }
            }
            _ => length = self.rest.chars().next().map_or(0, char::len_utf8),
        }
        self.rest.get(..length).unwrap_or(self.rest)
    }

    pub(super) fn take(&mut self) -> &'a str {
        let token = self.peek();
        self.rest = &self.rest[token.len()..];
        token
    }

    pub(super) fn skips(&mut self, token: &str) -> bool {
        self.peek() == token && !self.take().is_empty()
    }

    pub(super) fn expect(&mut self, token: &str) -> Result<()> {
        let found = self.peek();
        ensure!(
            self.skips(token),
            "{} is wanted here, not {}",
            quote(token),
            if found.is_empty() { "the end".into() } else { quote(found) }
        );
        Ok(())
    }

    pub(super) fn annotations(&mut self) -> Result<Vec<Expression<'a>>> {
        std::iter::from_fn(|| self.skips("::").then(|| self.expression())).collect()
    }

    pub(super) fn expression(&mut self) -> Result<Expression<'a>> {
        self.nested(0)
    }

    fn list(&mut self, end: &str, depth: usize) -> Result<Vec<Expression<'a>>> {
        let mut items = Vec::new();
        while !self.skips(end) {
            items.push(self.nested(depth + 1)?);
            if self.peek() != end {
                self.expect(",")?;
            }
        }
        Ok(items)
    }

    fn nested(&mut self, depth: usize) -> Result<Expression<'a>> {
        ensure!(depth < DEEPEST, "expressions are nested more than {DEEPEST} deep");
        let token = self.take();
        Ok(match token.bytes().next() {
            Some(b'[') => Expression::List(self.list("]", depth)?),
            Some(b'{') => {
                let members = self
                    .list("}", depth)?
                    .into_iter()
                    .map(|it| if let Expression::Integer(value) = it { Some(value) } else { None });
                members.collect::<Option<_>>().map_or(Expression::Other, Expression::Set)
            }
            Some(b'"') => Expression::Other,
            Some(b'-' | b'0'..=b'9') => {
                let last = self.skips("..").then(|| self.take());
                match (integer(token)?, last.map(integer).transpose()?) {
                    (Some(value), None) => Expression::Integer(value),
                    (Some(first), Some(Some(last))) => Expression::Range(first, last),
                    _ => Expression::Other,
                }
            }
            Some(b'a'..=b'z' | b'A'..=b'Z' | b'_') if self.skips("(") => {
                Expression::Call(token, self.list(")", depth)?)
            }
            Some(b'a'..=b'z' | b'A'..=b'Z' | b'_') if self.skips("[") => {
                match self.list("]", depth)?[..] {
                    [Expression::Integer(index)] => Expression::Item(token, index),
                    _ => return Err(Error::new("an index must be one integer")),
                }
            }
            Some(b'a'..=b'z' | b'A'..=b'Z' | b'_') => token
                .parse::<bool>()
                .map_or(Expression::Name(token), |truth| Expression::Integer(truth.into())),
            Some(_) => return Err(Error::new(format!("{} starts no expression", quote(token)))),
            None => return Err(Error::new("the file ends within an item")),
        })
    }
}

/// Gives nothing for a float.
fn integer(token: &str) -> Result<Option<i64>> {
    let (sign, digits) = token.strip_prefix('-').map_or((1, token), |digits| (-1, digits));
    let (radix, digits) = [(16, "0x"), (8, "0o"), (10, "")]
        .into_iter()
        .find_map(|(radix, mark)| Some((radix, digits.strip_prefix(mark)?)))
        .unwrap_or((10, digits));
    match i64::from_str_radix(digits, radix) {
        Ok(value) if value <= UNBOUNDED => Ok(Some(sign * value)),
        _ if token.contains(['.', 'e', 'E']) && token.parse::<f64>().is_ok() => Ok(None),
        _ => Err(Error::new(format!("{} is no integer within 2^60 of 0", quote(token)))),
    }
}
