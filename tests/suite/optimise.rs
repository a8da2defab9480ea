//! `Job::optimise` on each engine, its proofs, and its shards in rounds.

use std::time::Duration;

use alcuin::cover::CoverBuilder;
use alcuin::sat::{Cnf, Model, Sat, Variables};
use alcuin::{
    Claim, Describe, Evidence, Job, Objective, Problem, Question, Reason, Result, Run, Walk, ensure,
};

use crate::program::{Folder, essence};

/// A set of points without both ends of any edge. Its value is its size, scaled and perhaps negated.
#[derive(Clone)]
struct Apart {
    points: u32,
    edges: Vec<[u32; 2]>,
    scale: i64,
}

impl Problem for Apart {
    type Solution = u32;

    fn check(&self, set: &u32) -> Result<()> {
        ensure!(set >> self.points == 0, "a point is astray");
        ensure!(self.edges.iter().all(|[a, b]| set >> a & set >> b & 1 == 0), "it holds an edge");
        Ok(())
    }

    fn objective(&self) -> Option<Objective> {
        Some(if self.scale > 0 { Objective::Greatest } else { Objective::Least })
    }

    fn value(&self, set: &u32) -> Option<i64> {
        Some(self.scale * i64::from(set.count_ones()))
    }
}

impl Apart {
    fn fewest(&self, bound: Option<i64>) -> u32 {
        let scale = self.scale.unsigned_abs();
        (bound.unwrap_or(0) * self.scale.signum()).unsigned_abs().div_ceil(scale) as u32
    }

    fn extend(&self, walk: &mut Walk<u32>, set: u32, from: u32, fewest: u32) {
        if set.count_ones() >= fewest {
            walk.found(|| set);
        }
        for point in (from..self.points).filter(|point| self.check(&(set | 1 << point)).is_ok()) {
            walk.child(|walk| self.extend(walk, set | 1 << point, point + 1, fewest));
        }
    }

    fn by_cover(&self, job: &mut Job<Self>, bound: Option<i64>) -> Result<()> {
        let mut matrix = CoverBuilder::new([None], (0..self.edges.len()).map(Some))?;
        matrix.set_multiplicity(None, self.fewest(bound)..=1000)?;
        for point in 0..self.points {
            let edges = (0..self.edges.len()).filter(|&edge| self.edges[edge].contains(&point));
            matrix.add_option(edges.map(Some).chain([None]))?;
        }
        matrix.finish().search(job, |points| points.iter().map(|point| 1 << point).sum())
    }

    fn encode(&self, bound: Option<i64>, cnf: &mut Cnf) -> Result<Variables<u32>> {
        let held = cnf.variables("held", 0..self.points);
        self.edges.iter().for_each(|edge| cnf.clause(edge.map(|end| !held[end])));
        cnf.at_least(self.fewest(bound) as usize, held.all());
        Ok(held)
    }

    fn decode(&self, held: &Variables<u32>, model: &Model) -> u32 {
        let is_out = |point| held.get(point).and_then(|literal| model.value(!literal));
        (0..32).filter(|&point| is_out(point) == Some(false)).map(|point| 1 << point).sum()
    }
}

fn apart(instance: Apart) -> Describe<Apart> {
    Describe::new("apart", instance)
        .strategy("tree", "", |it, job| {
            job.optimise(|job, bound| job.search(|walk| it.extend(walk, 0, 0, it.fewest(bound))))
        })
        .strategy("cover", "", |it, job| job.optimise(|job, bound| it.by_cover(job, bound)))
        .sat_with_bound("sat", "", Apart::encode, Apart::decode)
}

fn random(random: &mut fastrand::Rng, most: u32) -> Apart {
    let points = random.u32(1..=most);
    let pairs = (0..points).flat_map(|one| (0..one).map(move |other| [one, other]));
    let edges = pairs.filter(|_| random.u8(..5) == 0).collect();
    Apart { points, edges, scale: [1, -1, 1000, -7][random.usize(..4)] }
}

#[test]
fn each_engine_finds_and_counts_what_brute_force_does() -> Result<()> {
    for seed in 0..30 {
        let it = random(&mut fastrand::Rng::with_seed(seed), 10);
        let sets: Vec<u32> = (0..1 << it.points).filter(|set| it.check(set).is_ok()).collect();
        let most = sets.iter().map(|set| set.count_ones()).max();
        let count = sets.iter().filter(|set| Some(set.count_ones()) == most).count();
        let expected = (most.map(|most| it.scale * i64::from(most)), Some(&count.into()));
        for strategy in ["tree", "cover", "sat", "components"] {
            let answer = apart(it.clone()).count(&it, &Run::new().strategy(strategy))?;
            assert_eq!((answer.value(), answer.count()), expected, "{strategy}, seed {seed}");
        }
    }
    Ok(())
}

/// Any number from this one up.
#[derive(Clone)]
struct AtLeast(i64);

impl Problem for AtLeast {
    type Solution = i64;

    fn check(&self, number: &i64) -> Result<()> {
        ensure!(*number >= self.0, "it is too small");
        Ok(())
    }

    fn objective(&self) -> Option<Objective> {
        Some(Objective::Least)
    }

    fn value(&self, number: &i64) -> Option<i64> {
        Some(*number)
    }
}

#[test]
fn a_long_descent_takes_longer_strides() -> Result<()> {
    let grudging =
        Describe::new("from", AtLeast(0)).strategy("worst", "", |&AtLeast(least), job| {
            job.optimise(|job, bound| {
                let worst = (least..=bound.unwrap_or(i64::MAX)).next_back();
                job.add_steps(1);
                job.search(|walk| worst.into_iter().for_each(|worst| walk.found(|| worst)))
            })
        });
    for least in [i64::MAX, i64::MAX - 40, 12_345, -1, i64::MIN + 1] {
        let answer = grudging.solve(&AtLeast(least), &Run::new())?;
        assert_eq!((answer.value(), answer.reason()), (Some(least), None));
        assert!(answer.usage().steps() < 200);
    }
    Ok(())
}

#[test]
fn a_proof_shows_the_optimum_and_no_other() -> Result<()> {
    let folder = Folder::new();
    for seed in 0..8 {
        let it = random(&mut fastrand::Rng::with_seed(seed), 30);
        let instance = apart(it).finish().instance([""; 0])?;
        let record =
            instance.answer(Question::Solve, &Run::new().proof(folder.path("best.lrat")))?;
        assert_eq!(record.answer().evidence(Claim::Optimal), Some(Evidence::Proof));
        instance.verify(&record, &Run::new())?;

        let mut forged: serde_json::Value = record.to_string().parse().unwrap();
        (forged["solutions"][0], forged["value"]) = (0.into(), "0".into());
        folder.write("forged.json", forged.to_string());
        let forged = &alcuin::Record::open(folder.path("forged.json"))?[0];
        let refusal = instance.verify(forged, &Run::new()).unwrap_err().to_string();
        assert!(refusal.contains("best.lrat"), "{refusal}");
    }
    Ok(())
}

#[test]
fn a_decision_that_misses_its_bound_is_a_fault_and_one_that_gives_up_proves_nothing() {
    let it = Apart { points: 3, edges: Vec::new(), scale: 1 };
    let solve = |body: fn(&mut Job<Apart>, Option<i64>) -> Result<()>| {
        let describe = Describe::new("apart", it.clone());
        describe.strategy("own", "", move |_, job| job.optimise(body)).solve(&it, &Run::new())
    };
    assert!(solve(|job, _| job.witness(1)).unwrap_err().to_string().contains("within the bound"));
    let answer = solve(|job, bound| if bound.is_none() { job.witness(1) } else { Ok(()) }).unwrap();
    assert_eq!((answer.reason(), answer.lower_bound()), (Some(Reason::Method), Some(1)));
}

#[test]
fn rounds_by_each_engine_give_the_optimum() -> Result<()> {
    let it = Apart { points: 22, ..random(&mut fastrand::Rng::with_seed(5), 14) };
    let instance = apart(it).finish().instance([""; 0])?;
    for strategy in ["tree", "cover", "sat"] {
        let run = Run::new().strategy(strategy);
        let whole = instance.answer(Question::Count, &run)?;
        let mut record = instance.answer(Question::Count, &run.rounds(Duration::from_millis(1)))?;
        assert_eq!(record.answer().reason(), Some(Reason::Round));
        while record.answer().reason() == Some(Reason::Round) {
            let share = |shard| Run::new().resume(&record).shard(shard, 3);
            let shares = (0..3).map(|shard| instance.answer(Question::Count, &share(shard)));
            record = instance.merge(shares, &Run::new())?;
        }
        let [merged, whole] =
            [&record, &whole].map(|it| (it.answer().value(), it.answer().count()));
        assert_eq!(merged, whole, "{strategy}");
    }
    Ok(())
}

#[test]
fn rounds_end_in_the_record_of_a_single_run() {
    for (verb, threads) in [("solve", 1), ("solve", 2), ("count", 1)] {
        let (folder, question) = (Folder::new(), format!("{verb} golomb marks=10"));
        let (mut ran, mut rounds) =
            (folder.run(&format!("{question} --rounds 1ms --out best.json")), 0);
        std::fs::create_dir(folder.path("round")).unwrap();
        while ran.exit == 3 {
            // Each round has another number of shards.
            let of = 2 + rounds % 3;
            let files: Vec<_> = (0..of).map(|shard| format!("round/{shard}.json")).collect();
            for (shard, file) in files.iter().enumerate() {
                let words =
                    format!("--shard {shard}/{of} --threads {threads} --out {file} --force");
                folder.output(&format!("resume best.json {words}"));
            }
            ran = folder.run(&format!("merge {} --out best.json --force", files.join(" ")));
            rounds += 1;
            assert!(rounds < 500 && (ran.exit == 0 || ran.err.contains("--shard")), "{}", ran.err);
        }
        assert!(rounds > 1);
        assert_eq!(essence(&folder.read("best.json")), folder.essence(&question));
    }
}

#[test]
fn a_round_is_whole_and_of_one_start_or_else_one_run_takes_over() {
    let (folder, question) = (Folder::new(), "solve golomb marks=10");
    for shard in 0..2 {
        folder.output(&format!("{question} --rounds 1ms --shard {shard}/2 --out {shard}.json"));
    }
    folder.assert_fails("merge 0.json", 2, "lacks shards 1");
    folder.assert_fails("verify 0.json --deep", 2, "round");
    folder.assert_fails("merge 0.json 1.json --out best.json", 3, "--shard");
    folder.assert_fails("resume best.json --shard 0/2 --out best.json", 2, "another file");
    folder.output("resume best.json --shard 0/2 --out later.json");
    folder.assert_fails("merge later.json 1.json", 2, "its round is");
    assert_eq!(folder.essence("resume best.json"), folder.essence(question));
    folder.assert_fails("resume 0.json --shard 1/2 --out copy.json", 2, "another shard");
    for words in ["enumerate golomb", "solve golomb marks=5..6"] {
        folder.assert_fails(&format!("{words} --rounds 1s --out none.json"), 2, "no rounds");
    }
}
