//! Langford pairs, by SAT: `cargo run --release --example langford -- solve langford pairs=15`

use alcuin::sat::{Cnf, Model, Sat, Variables};
use alcuin::{Catalog, Describe, Problem, Result, ensure};

/// A row with two of each number k from 1 to `pairs`, and k others between those two.
#[derive(Clone)]
struct Langford {
    pairs: usize,
}

impl Problem for Langford {
    type Solution = Vec<usize>;

    fn check(&self, row: &Vec<usize>) -> Result<()> {
        ensure!(row.len() == 2 * self.pairs, "the row has {} numbers", row.len());
        for number in 1..=self.pairs {
            let first = row.iter().position(|&one| one == number);
            let second = first.and_then(|first| row.get(first + number + 1));
            ensure!(second == Some(&number), "the two of {number} are not {number} apart");
        }
        Ok(())
    }
}

/// A number, and the place of the first of its two.
type Starts = Variables<(usize, usize)>;

fn encode(&Langford { pairs }: &Langford, cnf: &mut Cnf) -> Result<Starts> {
    let places = |number| (0..2 * pairs - number - 1).map(move |place| (number, place));
    let starts = cnf.variables("starts", (1..=pairs).flat_map(places));
    for number in 1..=pairs {
        cnf.exactly_one(starts.select(|start| start.0 == number));
    }
    for place in 0..2 * pairs {
        let covers = |&(number, first): &_| place == first || place == first + number + 1;
        cnf.exactly_one(starts.select(covers));
    }
    Ok(starts)
}

fn decode(langford: &Langford, starts: &Starts, model: &Model) -> Vec<usize> {
    let mut row = vec![0; 2 * langford.pairs];
    for &(number, first) in model.chosen(starts) {
        (row[first], row[first + number + 1]) = (number, number);
    }
    row
}

fn langford() -> Describe<Langford> {
    Describe::new("langford", Langford { pairs: 7 })
        .about("Two of each number k in a row, with k others between them")
        .param("pairs", "The greatest number", |langford| &mut langford.pairs)
        .within(1..=200)
        .sat("sat", "A variable for each place of each pair", encode, decode)
        .up_to(&[("reversal", "Reading the row from its other end")], |_, _| {
            Ok(|row: &Vec<usize>| row.iter().lt(row.iter().rev()).then_some(2_u8))
        })
        // OEIS A014552.
        .known("count pairs=7 --up-to reversal", "count=26 facts.labelled=52")
        .known("count pairs=4", "count=2")
        .known("solve pairs=5", "status=impossible")
}

fn main() -> std::process::ExitCode {
    alcuin::cli::main(&Catalog::new().with(langford().finish()))
}

#[test]
fn conforms() -> Result<()> {
    alcuin::strict_conformance(&langford().finish())
}
