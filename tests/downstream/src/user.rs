//! Asks Alcuin's own problems, from Rust.

use std::ops::ControlFlow;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use alcuin::{
    Cancel, Claim, Describe, ErrorKind, Evidence, Problem, Question, Reason, Record, Result, Run,
    Simd, Source, Status, Style, cover, cubes, ferry, games, growth, orchard, pavement, sat,
    shunting, squares, tiles,
};

fn count<P: Problem>(describe: Describe<P>, problem: P) -> String {
    describe.count(&problem, &Run::new()).unwrap().count().unwrap().to_string()
}

fn first<P: Problem<Solution: Clone>>(describe: Describe<P>, problem: P) -> P::Solution {
    let solution = describe.solve(&problem, &Run::new()).unwrap().solutions()[0].clone();
    problem.check(&solution).unwrap();
    solution
}

#[test]
fn each_family_has_typed_instances_and_solutions() -> Result<()> {
    let mut matrix = cover::ExactCover::new(["p", "q"], ["x"])?;
    matrix.add_option(["p", "q", "x:red"])?;
    assert_eq!(
        (matrix.options(), matrix.primary_items().count(), matrix.secondary_items().count()),
        (1, 2, 1)
    );
    assert_eq!(first(cover::exact_cover(), matrix).options, [0]);
    let formula = sat::Formula::new(2, [[1, 1], [-2, -2]])?;
    assert_eq!((formula.variables(), formula.clauses().count()), (2, 2));
    assert_eq!(first(sat::cnf(), formula).literals, [1, -2]);

    let ells = squares::Squares::new(100).model(squares::Model::Ell).lines(17);
    assert_eq!(first(squares::squares(), ells).segments.len(), 17);
    assert_eq!(count(squares::square_grid(), squares::SquareGrid::new(4, 3)), "20");
    assert_eq!(count(squares::square_spectrum(), squares::SquareSpectrum::new(2, 2, 3)), "9");
    assert_eq!(count(pavement::williamson(), pavement::Williamson::new(1)), "16");
    assert_eq!(first(pavement::pavement(), pavement::Pavement::new(12)).rows.len(), 12);
    assert_eq!(
        first(cubes::colour_cubes(), cubes::ColourCubes::new().touching(true).with_target(false))
            .cubes
            .len(),
        8
    );
    assert_eq!(first(cubes::macmahon_squares(), cubes::MacMahonSquares::new(4, 6)).rows.len(), 4);
    assert_eq!(count(ferry::ferry(), ferry::Ferry::new(ferry::Puzzle::WolfGoatCabbage)), "2");
    assert_eq!(
        first(
            ferry::jealous_couples(),
            ferry::JealousCouples::new(3, 2).island(ferry::Island::None)
        )
        .crossings
        .len(),
        11
    );
    assert_eq!(count(ferry::missionaries(), ferry::Missionaries::new(3, 2)), "8100");
    let yard =
        shunting::Shunting::new(shunting::Yard::GreatNorthern).metric(shunting::Metric::Couplings);
    assert_eq!(
        shunting::shunting().solve(&yard.engine(shunting::Engine::Anywhere), &Run::new())?.value(),
        Some(2)
    );
    assert_eq!(
        first(shunting::chifu_chemulpo(), shunting::ChifuChemulpo::new(6, 3)).moves.len(),
        18
    );
    let inglenook =
        shunting::inglenook().explore(&shunting::Inglenook::new([3, 2, 2], 2, 5), &Run::new())?;
    assert_eq!(
        inglenook.fact("levels").and_then(|levels| levels.items()).map(<[_]>::len),
        Some(16)
    );
    assert_eq!(
        games::in_a_row().solve(&games::InARow::new(3, 3, 3), &Run::new())?.outcome(),
        Some("draw")
    );
    assert_eq!(
        first(orchard::orchard(), orchard::Orchard::new(9).per_row(3).at_least(10)).rows.len(),
        10
    );
    assert_eq!(first(orchard::no_three_in_line(), orchard::NoThreeInLine::new(6)).points.len(), 12);
    assert_eq!(count(tiles::truchet(), tiles::Truchet::new(2, 2)), "256");
    assert_eq!(first(tiles::cross_fours(), tiles::CrossFours::new(8)).rows.len(), 4);
    assert_eq!(first(tiles::tangram(), tiles::Tangram::new(tiles::Figure::House)).pieces.len(), 7);
    assert_eq!(count(tiles::vertex_figures(), tiles::VertexFigures::new()), "21");
    assert_eq!(count(tiles::tessellation(), tiles::Tessellation::new(1).regular(true)), "3");
    assert_eq!(count(growth::cross_shape(), growth::CrossShape::new(3).size(4)), "63");
    assert_eq!(count(growth::growth(), growth::Growth::new(growth::Net::Knight, 1)), "9");
    assert_eq!(
        first(growth::formula(), growth::Sequence::new([1, 3, 5, 7], 0)).polynomials,
        [["1", "2"]]
    );
    Ok(())
}

#[test]
fn a_run_has_its_settings_and_an_answer_its_parts() -> Result<()> {
    let run = Run::new()
        .strategy("sat")
        .option("cardinality", "network")
        .up_to("dihedral")
        .threads(2)
        .seed(3);
    let run =
        run.time_limit(Duration::from_secs(600)).memory_limit(u64::MAX).simd(Simd::Scalar).limit(2);
    let run = run.on_progress(|now| {
        assert!(now.fraction() <= 1.0 && now.solutions() <= 5 && now.steps() < u64::MAX)
    });
    let five = orchard::NoThreeInLine::new(5);
    let answer =
        orchard::no_three_in_line().enumerate(&five, &run, |_| ControlFlow::Continue(()))?;
    assert_eq!(
        (answer.status(), answer.reason(), answer.seed()),
        (Status::Incomplete, Some(Reason::Limit), 3)
    );
    assert_eq!(
        (answer.question(), answer.up_to(), answer.strategy()),
        (Question::Enumerate, Some("dihedral"), "sat")
    );
    assert_eq!(answer.claims().collect::<Vec<_>>(), [(Claim::Exists, Evidence::Witness)]);
    assert!(
        answer.labelled() >= answer.count().cloned()
            && answer.lower_bound().or(answer.upper_bound()).is_none()
    );
    assert!(
        answer.usage().threads() == 2
            && answer.usage().seconds() > 0.0
            && answer.usage().proof().is_none()
    );
    assert_eq!(
        orchard::no_three_in_line().estimate(&five, &Run::new())?.question(),
        Question::Estimate
    );
    let refusal = orchard::no_three_in_line().count(&orchard::NoThreeInLine::new(0), &Run::new());
    assert_eq!(refusal.unwrap_err().kind(), ErrorKind::Input);
    Ok(())
}

#[test]
fn records_are_saved_resumed_merged_and_verified() -> Result<()> {
    let catalog = alcuin::catalog();
    let entry = catalog.find("no-three-in-line")?;
    let mut instance = entry.instance(["size=5"])?;
    instance.set([("size", 6)])?;
    let (cancel, saved) = (Cancel::new(), Arc::new(Mutex::new(String::new())));
    let (switch, disk) = (cancel.clone(), saved.clone());
    let run =
        Run::new().cancel(&cancel).checkpoint_every(Duration::ZERO).on_checkpoint(move |record| {
            *disk.lock().unwrap() = record.to_string();
            switch.cancel();
            Ok(())
        });
    assert!(instance.answer(Question::Count, &run)?.answer().is_resumable());
    let checkpoint = Record::read(&Source::new("disk", saved.lock().unwrap().clone()))?.remove(0);
    let record =
        entry.restore(&checkpoint)?.answer(Question::Count, &Run::new().resume(&checkpoint))?;
    assert_eq!((record.problem(), record.answer().count()), (entry.name(), Some(&50_u32.into())));
    instance.verify(&record, &Run::new())?;
    assert_eq!(instance.redo(&record, &Run::new())?.answer().strategy(), "sat");

    let shard = |index| instance.answer(Question::Count, &Run::new().shard(index, 3));
    assert_eq!(
        instance.merge([shard(1)], &Run::new())?.answer().missing_shards().as_deref(),
        Some("0, 2")
    );
    let merged = instance.merge((0..3).map(shard), &Run::new())?;
    assert_eq!(instance.redo_shards(&merged, 3, &Run::new())?, [0, 1, 2]);

    let solution = &merged.answer().solutions()[0];
    assert_eq!(solution.parse::<orchard::Grid>()?.points.len(), 12);
    assert!(
        !instance.text(solution)?.is_empty()
            && instance.picture(solution)?.to_svg().starts_with("<svg")
    );
    assert!(instance.export("cnf")?.contains("p cnf"));
    assert_eq!(
        instance
            .enumerate(&Run::new(), Style::Json, |_| ControlFlow::Break(()))?
            .answer()
            .solutions()
            .len(),
        1
    );
    Ok(())
}
