//! The problem `formula`.

mod read;
mod recurrence;
mod rules;

use alcuin_core::{Describe, Evidence, Fact, Job, Question, Result, Work};
use itertools::Itertools;
use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{ToPrimitive, Zero};

use self::read::FARTHEST_INDEX;
use self::rules::GREATEST_DEGREE;
pub use self::rules::{Formula, Kind, Sequence};
use crate::polynomial::{spelling, sum, through};

/// Differences are first taken modulo this prime, which is quick.
const PRIME: u64 = (1 << 61) - 1;
/// The difference table shows so many terms.
const TERMS_SHOWN: usize = 10;

/// The problem `formula`.
pub fn formula() -> Describe<Sequence> {
    Describe::new("formula", Sequence::default())
        .about("Fit a polynomial, a quasi-polynomial or a linear recurrence to a sequence, exactly")
        .rules(
            "The fit has the fewest unknowns, where each term that is skipped at the start is one. The terms \
             left over must confirm it: at least two, and a third of all. It is a conjecture. A recurrence of \
             order d has 2d unknowns, with the terms that it starts from.\n\
             A file is a plain list, or indices and terms as in an OEIS b-file; its own indices then count.",
        )
        .nouns("formula", "formulas")
        .questions([Question::Solve])
        .param("terms", "Up to 20000 whole numbers, with commas", |sequence| &mut sequence.terms)
        .file("file", "The terms", |sequence, source| Sequence::read(source).map(|read| sequence.file = read.file))
        .param("offset", "The first term's index", |sequence| &mut sequence.offset)
        .within(-FARTHEST_INDEX..=FARTHEST_INDEX)
        .param("kind", "What is fitted", |sequence| &mut sequence.kind)
        .omitted_by_default()
        .strategy("differences", "Takes differences at each period, up to degree 200", fit)
        .serves("kind=polynomial", |sequence, _| sequence.kind == Kind::Polynomial)
        .work(|_, _| Work::Direct)
        .strategy("berlekamp-massey", "Finds the shortest recurrence modulo primes, up to order 1000", |sequence, job| {
            let formula = recurrence::fit(sequence, &|| job.go_on())?;
            formula.map_or(Ok(()), |formula| job.generalise(formula, Evidence::Conjecture))
        })
        .serves("kind=recurrence", |sequence, _| sequence.kind == Kind::Recurrence)
        .work(|_, _| Work::Direct)
        .optional_fact("degree", |_, formula| Some((formula.polynomials.first()?.len().max(1) - 1).into()))
        .optional_fact("period", |_, formula| formula.recurrence.is_none().then(|| formula.polynomials.len().into()))
        .optional_fact("recurrence", |_, formula| formula.recurrence.clone().map(Fact::list))
        .fact("valid_from", |_, formula| formula.valid_from.into())
        .text(text)
        .known("solve terms=1,7,25,63,129,231 offset=1", "facts.coefficients=-1,8/3,-2,4/3 evidence.exists=conjecture")
        .known("solve terms=1,7,25,63", "status=incomplete")
        .known("solve terms=9,0,1,1,2,2,3,3,4", "facts.period=2 facts.valid_from=1")
        .known("solve terms=1,1,2,3,5,8,13 kind=recurrence", "facts.recurrence=1,1 facts.valid_from=2")
}

fn differences(terms: &[BigInt], step: usize) -> Vec<BigInt> {
    terms.iter().zip(terms.iter().skip(step)).map(|(term, later)| later - term).collect()
}

/// A quasi-polynomial holds from where the differences of the next order, at its period, are all 0.
fn fit(sequence: &Sequence, job: &mut Job<Sequence>) -> Result<()> {
    let (first, terms) = sequence.known();
    let rows = std::iter::successors(Some(terms[..terms.len().min(TERMS_SHOWN)].to_vec()), |row| {
        Some(differences(row, 1)).filter(|next| next.iter().any(|term| !term.is_zero()))
    });
    job.fact(
        "differences",
        Fact::list(rows.map(|row| Fact::list(row.iter().map(BigInt::to_string)))),
    );

    let residues =
        terms.iter().map(|term| term.mod_floor(&PRIME.into()).to_u64().unwrap_or(0)).collect_vec();
    let (mut best, mut most) = (None, sequence.most_unknowns());
    for period in 1..=sequence.most_unknowns() {
        job.go_on()?;
        if period > most {
            break;
        }
        let mut row = residues.clone();
        for length in (1..=GREATEST_DEGREE + 1).take_while(|length| length * period < terms.len()) {
            if length * period > most {
                break;
            }
            row = row
                .iter()
                .zip(&row[period..])
                .map(|(term, later)| (later + PRIME - term) % PRIME)
                .collect();
            if row.iter().rposition(|&term| term != 0).map_or(0, |last| last + 1) + length * period
                <= most
            {
                let mut exact = terms.to_vec();
                for _ in 0..length {
                    job.go_on()?;
                    exact = differences(&exact, period);
                }
                let skipped =
                    exact.iter().rposition(|term| !term.is_zero()).map_or(0, |last| last + 1);
                if skipped + length * period <= most {
                    (best, most) = (Some((period, length, skipped)), skipped + length * period - 1);
                }
            }
        }
    }
    let Some((period, length, skipped)) = best else {
        let hint = match recurrence::likely_order(sequence) {
            Some(order) => format!("try kind=recurrence, since one of order {order} seems to fit"),
            None => "kind=recurrence fits none either; each needs more terms".to_owned(),
        };
        job.fact("hint", hint);
        return Ok(());
    };
    let starts = (skipped..skipped + period)
        .sorted_by_key(|&at| (first + at as i64).rem_euclid(period as i64));
    let polynomials = starts.map(|at| {
        through(
            first + at as i64,
            period,
            terms[at..].iter().step_by(period).take(length).cloned().collect(),
        )
    });
    let formula = Formula::new(first + skipped as i64, polynomials.collect());
    if period == 1 {
        job.fact("coefficients", Fact::list(formula.polynomials[0].clone()));
    }
    job.generalise(formula, Evidence::Conjecture)
}

fn text(_: &Sequence, Formula { valid_from, polynomials, recurrence }: &Formula) -> String {
    if let Some(coefficients) = recurrence {
        let terms = (1..).zip(coefficients).map(|(back, times)| (times, format!("a(n-{back})")));
        return format!("a(n) = {}  for n ≥ {valid_from}", sum(terms));
    }
    let case = |(remainder, polynomial): (usize, &Vec<String>)| match polynomials.len() {
        1 => format!("a(n) = {}  for n ≥ {valid_from}", spelling(polynomial)),
        period => format!(
            "a(n) = {}  for n ≥ {valid_from}, n ≡ {remainder} (mod {period})",
            spelling(polynomial)
        ),
    };
    polynomials.iter().enumerate().map(case).join("\n")
}

#[cfg(test)]
mod tests {
    use alcuin_core::{Run, Source};

    use super::*;

    #[test]
    fn a_planted_formula_is_matched_or_beaten_and_predicts_the_next_terms() {
        for seed in 0..300 {
            let mut random = fastrand::Rng::with_seed(seed);
            let (period, length, skipped, first) =
                (random.i64(1..=4), random.u32(1..=4), random.i64(0..4), random.i64(-9..9));
            let planted = (0..period)
                .map(|_| (0..length).map(|_| random.i64(-5..=5)).collect_vec())
                .collect_vec();
            let term = |n: i64| match n < first + skipped {
                true => 1 << 40,
                false => planted[n.rem_euclid(period) as usize]
                    .iter()
                    .rev()
                    .fold(0, |sum, times| sum * n + times),
            };
            let answer = formula()
                .solve(&Sequence::new((first..first + 40).map(term), first), &Run::new())
                .unwrap();
            let found = &answer.solutions()[0];
            assert!(
                found.valid_from + (found.polynomials.len() * found.polynomials[0].len()) as i64
                    <= first + skipped + period * i64::from(length)
            );
            alcuin_core::Problem::check(
                &Sequence::new((first..first + 80).map(term), first),
                found,
            )
            .unwrap();
        }
    }

    #[test]
    fn files_are_read_or_refused_at_their_line() {
        let read = |text| Sequence::read(&Source::new("f", text));
        for (text, first) in [
            ("\u{feff}# A1\r\n-1\t5\r\n0  7\r\n\r\n1 -9", -1),
            ("n,a(n)\n3,5\n4,7\n5,-9", 3),
            ("[5, 7,\n-9, ...]", 0),
            ("5\n7\n-9\n", 0),
            ("terms = [5,\n7, -9]", 0),
            ("Rings\nA123456 ,5,7,-9,", 0),
            ("Three of 20 terms, n = 0..2\n5; 7; -9", 0),
            ("4 -9\n3 7\n2 5", 2),
            ("1,5,\n2,7,\n3,-9,", 1),
            ("{{6, 5}, {7, 7}, {8, -9}}", 6),
            ("\"5, 7, -9\"", 0),
        ] {
            assert_eq!(read(text).unwrap().known(), (first, &[5, 7, -9].map(BigInt::from)[..]));
        }
        for (text, message) in [
            ("1 5\n2 7\n4 9", "line 3: there is a gap in the indices: 3 is due"),
            ("1 5\n2 7\n3", "line 3: a b-file's"),
            ("3 5\n2 7\n0 9", "line 3: there is a gap in the indices: 1 is due"),
            ("3\n1 5\n2 7\n3 9", "line 1: a b-file's"),
            ("n;f;g\n0;1;2\n1;3;4\n2;5;6", "line 2: this is a table"),
            ("1,2,3,4\n1,8,27,64", "line 1: this is a table"),
            ("\"2,500\"\n\"3,500\"", "line 1: \"2,500\" is no whole number"),
            ("1,024\n2,048", "line 1: is 024 a term?"),
            ("NaN,1\n2,4\n3,9", "line 1: this could be a title or terms"),
            ("1,,9,16", "line 1: \"\" is no whole number"),
            ("We start with 1, 4, 9 and then\n16, 25", "line 1: this could be a title or terms"),
            ("1\n2.5", "line 2: \"2.5\""),
        ] {
            assert!(read(text).unwrap_err().to_string().contains(message), "{text}");
        }
    }
}
