//! Numbers and nested lists of them, as Python, Mathematica and people write them.

use std::str::FromStr;

use num_bigint::BigInt;
use num_rational::BigRational;

use super::number::Surd;
use crate::ensure;
use crate::error::{Error, Result, quote};

const DEEPEST: usize = 40;
const MOST_DIGITS: usize = 500;

/// What an expression comes to.
#[derive(Debug)]
pub enum Value {
    /// One number.
    Number(Surd),
    /// Values in brackets, with the place in the text at which it starts.
    List(usize, Vec<Value>),
}

/// Reads expressions by recursive descent.
#[derive(Debug)]
pub struct Parser<'a> {
    text: &'a str,
    at: usize,
    depth: usize,
    decimals: usize,
}

impl FromStr for Surd {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let mut parser = Parser::new(text);
        let value = parser.sum()?;
        if parser.rest().is_empty() { number(value) } else { Err(parser.unexpected()) }
    }
}

impl<'a> Parser<'a> {
    /// Starts at the beginning of a text.
    pub fn new(text: &'a str) -> Self {
        Self { text, at: 0, depth: 0, decimals: 0 }
    }

    /// The whole text, as values with commas or semicolons between them. Lists need none.
    pub fn all(&mut self) -> Result<Vec<Value>> {
        self.values("")
    }

    /// How many bytes have been read. After an error, that is where the fault lies.
    pub fn offset(&self) -> usize {
        self.at
    }

    /// The most digits after a decimal point, in any number so far.
    pub fn decimals(&self) -> usize {
        self.decimals
    }

    fn values(&mut self, close: &str) -> Result<Vec<Value>> {
        let mut values = Vec::new();
        while if close.is_empty() { !self.rest().is_empty() } else { !self.eat(close) } {
            let value = self.sum()?;
            let is_last =
                self.rest().is_empty() || !close.is_empty() && self.rest().starts_with(close);
            if !self.eat(",") && !self.eat(";") && !is_last && matches!(value, Value::Number(_)) {
                return Err(self.unexpected());
            }
            values.push(value);
        }
        Ok(values)
    }

    fn rest(&mut self) -> &'a str {
        let rest = self.text[self.at..]
            .trim_start_matches(|c: char| c.is_whitespace() || "\"'".contains(c));
        self.at = self.text.len() - rest.len();
        rest
    }

    fn eat(&mut self, word: &str) -> bool {
        let is_next = self.rest().starts_with(word);
        self.at += if is_next { word.len() } else { 0 };
        is_next
    }

    fn take(&mut self, wanted: impl Fn(char) -> bool) -> &'a str {
        let rest = &self.text[self.at..];
        let length = rest.len() - rest.trim_start_matches(wanted).len();
        self.at += length;
        &rest[..length]
    }

    fn unexpected(&mut self) -> Error {
        match self.rest().lines().next() {
            Some(rest) => Error::new(format!("cannot read {}", quote(rest))),
            None => Error::new("it ends too soon; is a bracket left open?"),
        }
    }

    fn sum(&mut self) -> Result<Value> {
        let mut sum = match self.product()? {
            Value::Number(number) => number,
            list => return Ok(list),
        };
        while self.rest().starts_with(['+', '-', '−']) {
            sum = sum.plus(&number(self.product()?)?).limited()?;
        }
        Ok(Value::Number(sum))
    }

    fn product(&mut self) -> Result<Value> {
        let mut product = match self.power()? {
            Value::Number(number) => number,
            list => return Ok(list),
        };
        loop {
            let is_juxtaposed =
                ["√", "sqrt", "Sqrt", "Golden"].iter().any(|name| self.rest().starts_with(name));
            let factor = match () {
                () if is_juxtaposed || self.eat("*") => number(self.power()?)?,
                () if self.eat("/") => number(self.power()?)?.inverse()?,
                () => return Ok(Value::Number(product)),
            };
            product = product.times(&factor)?.limited()?;
        }
    }

    fn power(&mut self) -> Result<Value> {
        self.depth += 1;
        ensure!(self.depth < DEEPEST, "it is nested too deeply");
        let value = if self.eat("-") || self.eat("−") {
            Value::Number(number(self.power()?)?.negated())
        } else if self.eat("+") {
            self.power()?
        } else {
            match self.atom()? {
                base if self.eat("^") || self.eat("**") => {
                    Value::Number(raise(number(base)?, &number(self.power()?)?)?)
                }
                atom => atom,
            }
        };
        self.depth -= 1;
        Ok(value)
    }

    fn atom(&mut self) -> Result<Value> {
        self.rest();
        let start = self.at;
        if let Some((_, close)) =
            [("(", ")"), ("[", "]"), ("{", "}")].into_iter().find(|pair| self.eat(pair.0))
        {
            let mut values = self.values(close)?;
            return Ok(if values.len() == 1 && close == ")" {
                values.remove(0)
            } else {
                Value::List(start, values)
            });
        } else if self.rest().starts_with(|c: char| c.is_ascii_digit() || c == '.') {
            return self.literal().map(Value::Number);
        }
        let name = if self.eat("√") {
            "sqrt"
        } else {
            self.take(|c| c.is_ascii_alphabetic() || c == '.')
        };
        let mut arguments = || match self.rest().is_empty() {
            true => Err(self.unexpected()),
            false => match self.argument()? {
                Value::List(_, values) => Ok(values),
                value => Ok(vec![value]),
            },
        };
        let numbers =
            |values: Vec<Value>| values.into_iter().map(number).collect::<Result<Vec<_>>>();
        Ok(match name.rsplit('.').next().unwrap_or(name) {
            "sqrt" | "Sqrt" => match &numbers(arguments()?)?[..] {
                [square] => Value::Number(square.square_root()?),
                _ => return Err(Error::new("a square root takes one number")),
            },
            "Fraction" | "Rational" | "S" => match &numbers(arguments()?)?[..] {
                [whole] => Value::Number(whole.clone()),
                [top, bottom] => Value::Number(top.times(&bottom.inverse()?)?.limited()?),
                _ => return Err(Error::new("a fraction takes two numbers")),
            },
            "GoldenRatio" => Value::Number(
                Surd::whole(5)
                    .square_root()?
                    .plus(&Surd::whole(1))
                    .times(&Surd::whole(2).inverse()?)?,
            ),
            "array" | "Point" | "List" => Value::List(start, arguments()?),
            _ => {
                self.at = start;
                return Err(self.unexpected());
            }
        })
    }

    fn argument(&mut self) -> Result<Value> {
        self.depth += 1;
        ensure!(self.depth < DEEPEST, "it is nested too deeply");
        self.atom().inspect(|_| self.depth -= 1)
    }

    fn literal(&mut self) -> Result<Surd> {
        let whole = self.take(|c| c.is_ascii_digit());
        let fraction = if self.text[self.at..].starts_with('.') && self.eat(".") {
            self.take(|c| c.is_ascii_digit())
        } else {
            ""
        };
        ensure!(
            whole.len() + fraction.len() <= MOST_DIGITS,
            "a number has over {MOST_DIGITS} digits"
        );
        let digits: BigInt = format!("{whole}{fraction}").parse().map_err(|_| self.unexpected())?;
        let mut exponent = 0;
        if let Some(mark) =
            ["e", "E", "*^"].iter().find(|mark| self.text[self.at..].starts_with(**mark))
        {
            self.at += mark.len();
            let (start, _, _) =
                (self.at, self.take(|c| "+-".contains(c)), self.take(|c| c.is_ascii_digit()));
            let written = self.text[start..self.at]
                .parse()
                .ok()
                .filter(|power: &i32| power.unsigned_abs() <= 300);
            exponent = written.ok_or_else(|| Error::new("an exponent must be from -300 to 300"))?;
        }
        let shift = exponent - fraction.len() as i32;
        self.decimals = self.decimals.max(shift.min(0).unsigned_abs() as usize);
        Ok(Surd::term(BigRational::from_integer(10.into()).pow(shift) * digits, 1))
    }
}

fn number(value: Value) -> Result<Surd> {
    match value {
        Value::Number(number) => Ok(number),
        Value::List(..) => Err(Error::new("a list stands where a number should")),
    }
}

fn raise(base: Surd, exponent: &Surd) -> Result<Surd> {
    let halves =
        exponent.times(&Surd::whole(2))?.integer().filter(|halves| halves.unsigned_abs() <= 200);
    let halves =
        halves.ok_or_else(|| Error::new("a power must be a whole number or a half, up to 100"))?;
    let (base, times) =
        if halves % 2 == 0 { (base, halves / 2) } else { (base.square_root()?, halves) };
    let base = if times < 0 { base.inverse()? } else { base };
    (0..times.abs()).try_fold(Surd::whole(1), |power, _| power.times(&base)?.limited())
}
