//! What each verb prints, and how bad usage is refused.

use crate::program::Folder;

#[test]
fn text_gives_the_answer_then_the_figure_then_the_grounds() {
    let out = Folder::new().output("solve squares target=5");
    let expected = "Optimal: 6 lines.\n\n┌─┬─┐\n├─┼─┤\n└─┴─┘\n\nby_size: 4, 1\n\n\
        exists   by a witness: the figure passed the checker\noptimal  by the theorem below\n";
    assert!(out.starts_with(expected), "{out}");
}

#[test]
fn an_unproven_best_is_shown_with_its_bounds() {
    let ran = Folder::new().run("solve squares target=104 reach=0");
    let expected = "Incomplete: the strategy can settle no more.\n\
        The best found has 16 lines.\nThe optimum is from 15 to 16 lines.\n";
    assert!(ran.exit == 3 && ran.out.starts_with(expected), "{}", ran.out);
    assert!(!ran.out.to_lowercase().contains("optimal"));
}

#[test]
fn enumerate_prints_a_line_for_each_solution_before_the_record() {
    let folder = Folder::new();
    let ran = folder.run("enumerate queens size=4 --json");
    assert!(ran.out.starts_with("[1,3,0,2]\n[2,0,3,1]\n{\"format\":1,"));
    let ran = folder.run("enumerate queens size=20 --limit 3 --to boards --json");
    assert_eq!(
        (ran.exit, ran.out.lines().count(), folder.read("boards").lines().count()),
        (0, 1, 3)
    );
    assert_eq!((&ran.record()["reason"], &ran.record()["count"]), (&"limit".into(), &"3".into()));
    folder.output("enumerate queens size=3 --to none");
    assert_eq!(folder.read("none"), "");
}

#[test]
fn every_problem_is_listed_explained_and_completed() {
    let folder = Folder::new();
    let (list, completions) = (folder.output("list"), folder.output("completions bash"));
    let entries = folder.run("list --json").record();
    assert!(list.starts_with("Your own problem:\nexact-cover "), "{list}");
    assert!(list.contains("\n\nOther problems:\nqueens "), "{list}");
    let rows = list.lines().filter(|line| !line.is_empty() && !line.ends_with(':'));
    assert_eq!(rows.clone().count(), alcuin::catalog().entries().count() + 2);
    for (line, entry) in rows.zip(entries.as_array().unwrap()) {
        let name = entry["problem"].as_str().unwrap();
        assert!(line.starts_with(name) && completions.contains(name));
        assert!(
            folder.output(&format!("explain {name}")).contains(entry["example"].as_str().unwrap())
        );
    }
}

#[test]
fn an_export_reads_back_from_standard_input() {
    let folder = Folder::new();
    let model = folder.output("export exact-cover file=dlx/queens8.dlx --as dlx");
    assert_eq!(folder.pipe(&model, "count exact-cover file=- --json").record()["count"], "92");
}

#[test]
fn bad_usage_is_refused_with_the_way_out() {
    let folder = Folder::new();
    for (words, message) in [
        ("solve sqares", "try: squares, "),
        ("solve squares", "needs target="),
        ("solve squares 100", "not name=value"),
        ("solve squares target=1 target=2", "given twice"),
        ("solve squares target=1000001", "from 1 to 1000000"),
        ("solve squares target=99999999999999999999999", "from 1 to 1000000"),
        ("solve squares target=1 model=elle", "ell, "),
        ("solve squares target=1 reach=33", "from 0 to 32"),
        ("solve squares target=1 model=grid reach=3", "strategy diagrams"),
        ("solve squares target=1 --strategy diagram", "diagrams, arrangements"),
        ("count squares target=1", "diagrams serves the models grid, ell and staircase"),
        ("solve square-spectrum", "it has: count, draw"),
        ("export squares target=1 --as dlx", "it has: solve, count"),
        ("export exact-cover file=dlx/queens8.dlx --as dot", "dlx"),
        ("solve queens --svg board.svg", "queens has no draw"),
        ("count queens --threads 0", "threads must be from 1"),
        ("count queens --time-limit soon", "such as 500ms"),
        ("enumerate queens --limit 0", "at least 1"),
        ("count exact-cover file=dlx", "cannot read dlx"),
        ("count exact-cover file=dlx/unknown-item.dlx", "unknown-item.dlx, line 3: the item \"d\""),
    ] {
        folder.assert_fails(words, 2, message);
    }
}

#[test]
fn an_export_is_of_the_strategy_or_the_record_that_is_named() -> alcuin::Result<()> {
    use alcuin::sat::{Cnf, Sat};

    let encoding = |variables| {
        move |_: &_, cnf: &mut Cnf| {
            cnf.variables("free", 0..variables);
            Ok(())
        }
    };
    let queens = alcuin_tests::queens().relaxation("one", "", encoding(1));
    let instance = queens.relaxation("two", "", encoding(2)).finish().instance([""; 0])?;
    let export = |strategy| instance.export_for("cnf", &alcuin::Run::new().strategy(strategy));
    assert!(instance.export("cnf")?.contains("p cnf 1 0") && export("two")?.contains("p cnf 2 0"));
    assert!(export("rows").unwrap_err().to_string().contains("these have: one, two"));

    let (folder, words) =
        (Folder::new(), "no-three-in-line size=5 cardinality=network --strategy sat");
    folder.output(&format!("solve {words} --out five.json"));
    let exported = folder.output("export five.json --as cnf");
    assert_eq!(exported, folder.output(&format!("export {words} --as cnf")));
    assert_ne!(exported, folder.output("export no-three-in-line size=5 --as cnf"));
    Ok(())
}

#[test]
fn an_outside_program_goes_by_its_own_name() {
    for words in ["--version", "--help", "explain queens"] {
        let out = Folder::new().output(words);
        assert!(out.contains("outside ") && !out.contains("alcuin"), "{out}");
    }
}

#[test]
fn a_file_in_place_of_a_problem_gets_the_command_that_was_meant() {
    let folder = Folder::new();
    folder.write("formula", "p cnf 2 1\n1 2 0\n");
    for (words, meant) in [
        (
            "count soma.dlx --up-to isomorphism",
            "count exact-cover file=soma.dlx --up-to isomorphism",
        ),
        ("solve 'my own.CNF.gz' seed=1", "solve cnf file='my own.CNF.gz' seed=1"),
        ("count queens.mzn data=n=8", "count model file=queens.mzn data='n=8'"),
        ("solve moves/klotski.toml", "solve sliding file=moves/klotski.toml"),
        (
            "export toml/honeycomb.toml --as dlx",
            "export polyforms file=toml/honeycomb.toml --as dlx",
        ),
        ("bench count formula.dimacs", "bench count cnf file=formula.dimacs"),
    ] {
        folder.assert_fails(words, 2, &format!("not a problem; type:\n  outside {meant}\n"));
    }
    folder.write("unnamed", folder.read("cnf/xor.cnf"));
    folder.assert_fails("count unnamed", 2, "outside count cnf file=unnamed\n");
    folder.assert_fails(
        "solve lost.toml",
        2,
        "one of:\n  outside solve polyforms file=lost.toml\n",
    );
    folder.assert_fails("count cnf cnf/xor.cnf", 2, "write file=cnf/xor.cnf");
    folder.assert_fails("solve formula", 2, "terms");
}

#[test]
fn a_picture_under_another_name_is_said_to_be_svg() {
    let folder = Folder::new();
    folder.assert_fails("solve squares target=5 --svg five.pdf", 0, "five.pdf will hold SVG");
    assert!(folder.read("five.pdf").starts_with("<svg"));
    assert_eq!(folder.run("solve squares target=5 --svg five.SVG").err, "");
}
