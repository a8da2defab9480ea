//! Defines a problem, with a strategy for each engine: pairing off the places of a ring.

use alcuin::bits::{Vectors, ones};
use alcuin::cover::ExactCover;
use alcuin::draw::{Align, Colour, Picture};
use alcuin::graph::{Method, StateSpace};
use alcuin::sat::{Cnf, Model, Sat, Variables};
use alcuin::serde::{Deserialize, Serialize};
use alcuin::symmetry::Group;
use alcuin::{
    BigUint, Describe, Evidence, Fact, Job, Objective, Problem, Question, Result, Run, Source,
    Walk, conformance, ensure, quote,
};

#[derive(Clone)]
struct Ring {
    pairs: usize,
}

#[derive(Serialize, Deserialize)]
#[serde(crate = "alcuin::serde")]
struct Pairing {
    pairs: Vec<[usize; 2]>,
}

impl Problem for Ring {
    type Solution = Pairing;

    fn validate(&self) -> Result<()> {
        ensure!(self.pairs > 0, "there is no pair");
        Ok(())
    }

    fn check(&self, Pairing { pairs }: &Pairing) -> Result<()> {
        ensure!(pairs.len() == self.pairs, "there are {} pairs", pairs.len());
        ensure!(
            (0..2 * self.pairs).all(|place| pairs.as_flattened().contains(&place)),
            "a place is left out"
        );
        Ok(())
    }

    fn objective(&self) -> Option<Objective> {
        Some(Objective::Least)
    }

    fn value(&self, pairing: &Pairing) -> Option<i64> {
        Some(pairing.pairs.len() as i64)
    }
}

impl Ring {
    fn chords(&self) -> Vec<[usize; 2]> {
        (0..2 * self.pairs)
            .flat_map(|one| (one + 1..2 * self.pairs).map(move |other| [one, other]))
            .collect()
    }

    fn optimum(&self, job: &mut Job<Self>) {
        let theorem = job.theorem("Every pairing has as many pairs.");
        job.bound(self.pairs as i64, theorem);
    }
}

impl StateSpace for Ring {
    type State = u64;
    type Move = [usize; 2];

    fn start(&self) -> u64 {
        (1 << (2 * self.pairs)) - 1
    }

    fn is_goal(&self, &free: &u64) -> bool {
        free == 0
    }

    fn moves(&self, &free: &u64, mut each: impl FnMut([usize; 2], u64)) {
        let first = free.trailing_zeros() as usize;
        ones(free).skip(1).for_each(|other| each([first, other], free ^ 1 << first ^ 1 << other));
    }
}

fn pair_off<T>(walk: &mut Walk<Pairing, T>, ring: &Ring, free: u64, pairs: &mut Vec<[usize; 2]>) {
    if free == 0 {
        return walk.found(|| Pairing { pairs: pairs.clone() });
    }
    ring.moves(&free, |pair, rest| {
        pairs.push(pair);
        walk.child(|walk| pair_off(walk, ring, rest, pairs));
        pairs.pop();
    });
}

fn by_walk(ring: &Ring, job: &mut Job<Ring>) -> Result<()> {
    ring.optimum(job);
    job.reserve(0, job.options().get("room")?)?;
    let vectors = Vectors::of(job);
    job.search(|walk| vectors.run(|_| pair_off(walk, ring, ring.start(), &mut Vec::new())))
}

fn by_tally(ring: &Ring, job: &mut Job<Ring>) -> Result<()> {
    ring.optimum(job);
    let first = job.first(|walk| pair_off(walk, ring, ring.start(), &mut Vec::new()))?;
    first.into_iter().try_for_each(|pairing| job.witness(pairing))?;
    let factors = job.map(1..=job.param("pairs")?, |pair: u128| 2 * pair - 1)?;
    let search = |walk: &mut Walk<Pairing, BigUint>| {
        walk.tally(|calls| {
            *calls += 1_u8;
            factors.iter().product()
        });
    };
    job.tally(search, |calls, job| {
        job.fact("calls", Fact::list([calls]));
        Ok(())
    })
}

fn by_cover(ring: &Ring, job: &mut Job<Ring>) -> Result<()> {
    ring.optimum(job);
    let (chords, places) = (ring.chords(), (0..2 * ring.pairs).map(|place| place.to_string()));
    let mut matrix = ExactCover::new(places, [""; 0])?;
    for chord in &chords {
        matrix.add_option(chord.map(|place| place.to_string()))?;
    }
    matrix.search(job, |chosen| Pairing {
        pairs: chosen.iter().map(|&option| chords[option]).collect(),
    })
}

fn encode(ring: &Ring, cnf: &mut Cnf) -> Result<Variables<[usize; 2]>> {
    let chords = cnf.variables("chord", ring.chords());
    (0..2 * ring.pairs)
        .for_each(|place| cnf.exactly_one(chords.select(|chord| chord.contains(&place))));
    cnf.at_most(ring.pairs, chords.all());
    Ok(chords)
}

fn decode(_: &Ring, chords: &Variables<[usize; 2]>, model: &Model) -> Pairing {
    Pairing { pairs: model.chosen(chords).copied().collect() }
}

fn read(_: &Ring, source: &Source) -> Result<Vec<(usize, Pairing)>> {
    let pairing = |(line, text): (usize, &str)| {
        let place = |word: &str| word.parse().map_err(|_| source.error(line, quote(word)));
        let places = text.split(' ').map(place).collect::<Result<Vec<usize>>>()?;
        Ok((line, Pairing { pairs: places.as_chunks().0.to_vec() }))
    };
    source.lines().map(pairing).collect()
}

fn draw(_: &Ring, pairing: &Pairing) -> Picture {
    let mut picture = Picture::new();
    for pair in &pairing.pairs {
        let [from, to] = pair.map(|place| [(place as f64).cos(), (place as f64).sin()]);
        picture.line(from, to, 0.1, Colour::nth(pair[0]));
        picture.disc(from, 0.2, Colour::INK);
        picture.label(to, pair[1].to_string(), 0.3, Align::Centre);
    }
    picture
}

fn ring() -> Describe<Ring> {
    Describe::new("ring", Ring { pairs: 3 })
        .about("Pair off the places of a ring")
        .rules("Each place is in one pair.")
        .nouns("pairing", "pairings")
        .value_unit(|_| "pairs")
        .param("pairs", "How many", |ring| &mut ring.pairs)
        .within(0..=20)
        .required()
        .inferred(|pairing| pairing.pairs.len())
        .reader(read)
        .strategy("walk", "Backtracks", by_walk)
        .revision(2)
        .option("room", "Bytes for each thread", 64_u64)
        .suits(|ring, _| ring.pairs < 10)
        .strategy("cover", "Exact cover", by_cover)
        .strategy("bfs", "Goes outwards", |ring, job| {
            Method::Bfs.answer(ring, job, |pairs| Pairing { pairs: pairs.to_vec() })
        })
        .up_to(&[("rotation", "Turning the ring")], |ring, _| {
            let places = 2 * ring.pairs;
            let turn = |(): &(), &[one, other]: &[usize; 2]| {
                if other + 1 == places { [0, one + 1] } else { [one + 1, other + 1] }
            };
            let group = Group::new(ring.chords(), [()], turn);
            Ok(move |pairing: &Pairing| group.class_size(&pairing.pairs))
        })
        .text(|_, pairing| format!("{:?}", pairing.pairs))
        .picture(draw)
        .known("count pairs=4 --up-to rotation", "count=18 facts.labelled=105")
        .known("check --from two.txt", "count=2")
        .sample("two.txt", "0 1 2 3\n0 2 1 3\n")
}

#[test]
fn a_problem_from_outside_conforms() -> Result<()> {
    conformance(&ring().finish())?;
    let more = ring()
        .strategy("tally", "Multiplies", by_tally)
        .serves("count", |_, question| question == Question::Count);
    let more = more.sat("sat", "Clauses", encode, decode);
    let tallied = more.count(&Ring { pairs: 5 }, &Run::new().strategy("tally"))?;
    assert_eq!(
        (tallied.count(), tallied.evidence(alcuin::Claim::Optimal)),
        (Some(&945_u32.into()), Some(Evidence::Theorem))
    );
    assert_eq!(more.solve(&Ring { pairs: 5 }, &Run::new().strategy("sat"))?.value(), Some(5));
    Ok(())
}
