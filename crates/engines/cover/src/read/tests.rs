use super::*;

fn read(text: &str) -> Result<(String, Vec<String>)> {
    let source = Source::new("f", text);
    ExactCover::read(&source).map(|matrix| (matrix.to_string(), source.warnings()))
}

#[test]
fn files_as_people_save_them_read_as_clean_ones() {
    let clean = "a b | x\na x:red\nb x\n";
    for text in [
        clean,
        "a b |x\na x:red\nb x",
        "\u{feff}a b | x\r\na x:red\r\nb x",
        "| title\n\n// note\n\ta\tb\t|\tx \n  | note\na  x:red\n \nb\u{a0}x\n\n",
    ] {
        assert_eq!(read(text).unwrap(), (clean.to_owned(), vec![]));
    }
    let (text, warnings) = read(&format!("Puzzle 7: a test\n# 2 options\n{clean}")).unwrap();
    assert_eq!((text.as_str(), warnings.len()), (clean, 2));
    assert!(warnings[1].starts_with("f, line 2: taken for a title"));
}

#[test]
fn an_option_without_a_primary_item_keeps_its_number_and_is_warned_of() {
    let (text, warnings) = read("a | x\n\nx:red\na\n").unwrap();
    assert_eq!(text, "a | x\nx:red\na\n");
    assert_eq!(warnings, ["f, line 3: this option has no primary item, and is dropped"]);
}

#[test]
fn each_fault_is_named_with_its_line() {
    for (text, message) in [
        ("", "line 1: there is no line of items"),
        ("| a\n| b\n", "line 2: there is no line of items"),
        ("a b c\na b\nc d\n", "line 3: the item \"d\" is not on"),
        ("a b\nc\n", "line 2: the item \"c\" is not on"),
        ("a b a\na b\na\nb\n", "line 1: the item \"a\" is declared twice"),
        ("a | x | y\na\n", "line 1: there is more than one |"),
        ("3:2|a b\na b\n", "line 1: \"a\" is wanted 3 to 2 times"),
        ("a | 2|x\na\n", "line 1: \"2|x\" gives a multiplicity"),
        ("a\na |-1\n", "line 2: \"|-1\" is no cost"),
        ("p xc 1 0\n1 0\n1 0\n", "line 1: this is a format of miniexact"),
        ("< a b >\na b;\n", "line 1: this is a format of miniexact"),
        ("1,0,1\n0,1\n1,1,0\n", "line 2: it has 2 fields"),
        ("0 2 1\n1 0 0\n1 1 0\n", "line 1: \"2\" is not 0, 1"),
        ("3 1\n1 0 0\n1 1 0\n", "line 2: it has 3 fields"),
        ("a | x:red\na\n", "line 1: \"x:red\" cannot name an item"),
        ("a | x\na:red\n", "line 2: \"a:red\" gives a colour to a primary item"),
        ("a | x\na x:\n", "line 2: \"x:\" needs one word of colour"),
        ("a | x\na :red\n", "line 2: the item \":red\" is not on"),
        ("a | x\n\na x:red x:blue\n", "line 3: the item \"x\" is twice in one option"),
    ] {
        let error = read(text).unwrap_err().to_string();
        assert!(error.starts_with(&format!("f, {message}")), "{text:?} gives {error}");
    }
}

#[test]
fn arbitrary_text_is_refused_or_reads_back_the_same() {
    let pieces = ["a", "b", "x", "é", " ", " ", "\n", "\n", "|", ":", "2", "//", "\r", "\t"];
    let mut random = fastrand::Rng::with_seed(1);
    let mut accepted = 0;
    for _ in 0..20_000 {
        let text: String =
            (0..random.usize(0..14)).map(|_| pieces[random.usize(..pieces.len())]).collect();
        if let Ok((written, _)) = read(&text) {
            assert_eq!(read(&written).unwrap().0, written, "{text:?}");
            accepted += 1;
        }
    }
    assert!(accepted > 1000);
}

#[test]
fn multiplicities_and_costs_read_back() {
    let (text, _) = read("2|a 0:3|b c\na |3 b |4\nc\n").unwrap();
    assert_eq!(text, "2:2|a 0:3|b c\na b |7\nc |0\n");
}

#[test]
fn a_matrix_reads_as_people_save_it() {
    for text in [
        "1,0,1\n0,1,0",
        "A puzzle, 2 x 3\n# note\n1 0 1\n0\t1\t0",
        "True;False;TRUE\nfalse;true;false",
        "0,1,2\n1.0e+00,0.0,1\n0,1,0,",
        ",0,1,2\n0,1,0,1\n1,0,1,0",
        "A report,,\n,,\n0,1,2\n1,0,1\n,,\n0,1,0\n,,\n,,\n",
    ] {
        assert_eq!(read(text).unwrap().0, "0 1 2\n0 2\n1\n", "{text:?}");
    }
    assert_eq!(read("a,b\n1,0\n0,1").unwrap().0, "a b\na\nb\n");
    assert!(read("0 1\n1 0\n").unwrap().1[0].contains("could be a matrix"));
}

#[test]
fn repeated_options_and_idle_items_are_warned_of() {
    let (_, warnings) = read("a b c\na b\nb a\n").unwrap();
    let repeated = "f, line 3: this option repeats that of line 2, and both are counted";
    assert_eq!(warnings, ["f, line 1: no option holds the item \"c\"", repeated]);
}

#[test]
fn solutions_read_in_either_notation() {
    let matrix = ExactCover::read(&Source::new("f", "a b | x\na x:red\nb\na b\n")).unwrap();
    for text in [
        "0 1\n2",
        "[0, 1]\n{\"options\": [2]}",
        "{\"items\": [[\"x:red\", \"a\"], [\"b\"]]}\n{\"items\": [[\"a\", \"b\"]]}",
        "a x:red\nb\n\nb a",
        "cover 1\noption 0:  a x:red\noption 1:  b\n\ncover 2\noption 2:  a b",
    ] {
        let covers = solutions(&matrix, &Source::new("s", text)).unwrap();
        let options: Vec<_> = covers.iter().map(|(_, cover)| &cover.options[..]).collect();
        assert_eq!(options, [&[0, 1][..], &[2]], "{text:?}");
    }
    let (_, wrong) = &solutions(&matrix, &Source::new("s", "a x:blue\nb")).unwrap()[0];
    assert!(
        alcuin_core::Problem::check(&matrix, wrong)
            .unwrap_err()
            .to_string()
            .contains("is no option")
    );
}
