use alcuin_core::{Result, Run, Source};

use crate::pavement::rules::Notation;
use crate::{Board, Pavement, pavement};

const FOUR: [&str; 4] = ["++++", "+-+-", "++--", "+--+"];

fn read(text: &str) -> Result<Vec<(usize, Board)>> {
    super::read(&Pavement::new(1), &Source::new("f", text))
}

#[test]
fn every_format_gives_the_same_matrices() {
    for text in [
        "++++\n+-+-\n++--\n+--+",
        "Sylvester's matrix (order 4)\r\n--------\r\n+ + + +\r\n+\t-\t+\t-\r\n+ + − −\r\n+ - - +\r\n",
        "4\n1111\n1010\n1100\n1001\n",
        "10\n\n1111\n\n1-1-\n\n11--\n\n1--1\n",
        "4 4\n1 1 1 1 \n1 0 1 0\n1 1 0 0\n1 0 0 1 # last",
        "H_1,H_2,H_3,H_4\n1,1,1,1\n1,-1,1,-1\n,,,\n1,1,-1,-1\n+1,-1,-1,+1",
        "A;B;C;D\n\"1\";\"1\";\"1\";\"1\"\n1;-1;1;-1;\n1;1;-1;-1\n1;-1;-1;1",
        ",0,1,2,3\n0,1,1,1,1\n1,1,-1,1,-1\n2,1,1,-1,-1\n3,1,-1,-1,1",
        "     [,1] [,2] [,3] [,4]\n[1,] 1 1 1 1\n[2,] 1 -1 1 -1\n[3,] 1 1 -1 -1\n[4,] 1 -1 -1 1",
        "1.0 1.00e+00 1. 1E+00\n1.0 -1.00e+00 1. -1.0\n1.0 1.0 -1.0 -1.0\n1.0 -1.0 -1.0 1.0",
        "H = np.array([[1, 1, 1, 1], [1, -1, 1, -1],\n [1, 1, -1, -1], [1, -1, -1, 1]], dtype=int8)",
        "[[ 1  1  1\n 1]\n [ 1 -1  1\n -1]\n [ 1  1 -1\n -1]\n [ 1 -1 -1\n 1]]",
        "((1, 1, 1, 1), (1, -1, 1, -1), (1, 1, -1, -1), (1, -1, -1, 1))",
        "['++++', '+-+-', '++--', '+--+']",
        "/* 1 1\n 1 0 */ H[1] := [ [ 1, 1, 1, 1 ], [ 1, -1, 1,\n -1 ], [ 1, 1, -1, -1 ], [ 1, -1, -1, 1 ] ];;",
        "H := Matrix(Integers(), 4, 4, [1,1,1,1,1,-1,1,-1,1,1,-1,-1,1,-1,-1,1]); // flat",
        "(* 1 1 *) {{1, 1, 1, 1}, {1, -1, 1, -1}, {1, 1, -1, -1}, {1, -1, -1, 1}}",
        "% 1 1\nH = [1 1 1 1; 1 -1 ...\n 1 -1; 1 1 -1 -1; 1 -1 -1 1];",
        "H = [1 1 1 1\n1 -1 1 -1\n1 1 -1 -1\n1 -1 -1 1];",
        "F A C 9",
        "n=4\nF A C 9",
        "[ 1  1| 1  1]\n[ 1 -1| 1 -1]\n[-----+-----]\n[ 1  1|-1 -1]\n[ 1 -1|-1  1]",
        "Order 4:\n0xf\n0xa\n0xc\n0x9",
        "{\"rows\":[\"++++\",\"+-+-\",\"++--\",\"+--+\"],\"automorphisms\":\"192\"}",
    ] {
        for (copies, file) in [(1, format!("\u{feff}{text}")), (2, format!("{text}\n{text}"))] {
            let boards = read(&file).unwrap_or_else(|error| panic!("{file}: {error}"));
            let boards: Vec<_> = boards.into_iter().map(|(_, board)| board).collect();
            assert_eq!(boards, vec![Board::new(FOUR); copies], "{file}");
        }
    }
}

#[test]
fn what_is_written_is_read_back() {
    for order in [1, 2, 4, 8, 12, 16, 36, 100] {
        let answer = pavement().solve(&Pavement::new(order), &Run::new()).unwrap();
        for notation in [Notation::Signs, Notation::Csv, Notation::Hex] {
            let text = notation.write(&answer.solutions()[0]);
            let listing = read(&format!("pavement 1\n{text}\nautomorphisms: 10\n")).unwrap();
            assert_eq!(listing, [(2, answer.solutions()[0].clone())], "{text}");
        }
    }
}

#[test]
fn orders_may_be_mixed_and_each_title_is_named() {
    let source = Source::new("f", "Small\nF A C 9\nn=8\nFF AA CC 99 F0 A5 C3 96");
    let listing = super::read(&Pavement::new(1), &source).unwrap();
    assert_eq!(
        Vec::from_iter(listing.iter().map(|(line, one)| (*line, one.rows.len()))),
        [(2, 4), (4, 8)]
    );
    let named = [1, 3].map(|line| format!("f, line {line}: taken for a title, and passed over"));
    assert_eq!(source.warnings(), named);
}

#[test]
fn an_enumeration_is_read_once_and_a_record_whole() {
    let (board, record) = ("{\"rows\":[\"+\"]}", "{\"solutions\":[{\"rows\":[\"+\"]}]}");
    let lines =
        |text: String| read(&text).unwrap().into_iter().map(|one| one.0).collect::<Vec<_>>();
    assert_eq!(lines(format!("{board}\n\n{board}\n{record}\n")), [1, 3]);
    assert_eq!(lines(format!("{record}\r\n{record}")), [1, 2]);
}

#[test]
fn what_is_nearly_a_matrix_is_refused_at_its_line() {
    for (text, refusal) in [
        ("++++\n+-+-\n++-\n+--+", "line 3: this row has width 3, but that on line 1 has 4"),
        ("++++\n+-+-\n++--", "line 1: the matrix here is 3 × 4, and not square"),
        ("++++\n+-+-\n++--\n\n++++\n+-+-\n++--\n+--+", "line 1: the matrix here is 3 × 4"),
        ("++\n+-\n++", "line 1: the matrix here is 3 × 2"),
        ("++++\n+-x-\n++--\n+--+", "line 2: \"+-x-\" is not"),
        ("1,1,1,2\n1,-1,1,2\n1,1,-1,2\n1,-1,-1,2", "line 1: \"2\" is not"),
        ("++\n+-\n\n3 3\n3 -3", "line 4: this looks like a matrix"),
        ("++\n+-\nxx\nxo", "line 3: this looks like a matrix"),
        ("FF AA CC 99 F0 A5 C3 96\n++\n+-", "line 2: this looks like a matrix"),
        ("0 1\n-1 0", "line 1: the matrix that starts here has both 0 and -1"),
        ("H = [[1, 1],\n[1, -1]", "line 1: this bracket is never closed"),
        ("++\n+-\n/* ++", "line 3: this comment is never closed"),
        ("FF AA CC 99 F0 A5 C3 96\nFF AA CC 9 F0 A5 C3 96", "line 2: \"9\" is not 2 hex digits"),
        ("FF AA CC 99 F0 A5 C3\nFF AA CC 99 F0 A5 C3 96", "line 1: the matrix here is 7 × 8"),
        ("{\"rows\":[\"+\"]}\n{\"rows\":[1]}", "line 2: invalid type"),
    ] {
        let error = read(text).expect_err(text).to_string();
        assert!(error.starts_with(&format!("f, {refusal}")), "{text}: {error}");
    }
}

#[test]
fn no_jumble_makes_the_reader_panic() {
    let words = [
        "1", "-1", "+", "0", "0x", "F", "A0", " ", "\n", ",", ";", "[", "]", "{", "}", "\"", "−",
        "/", "*", "(", ".",
    ];
    let mut random = fastrand::Rng::with_seed(5);
    let mut jumble =
        || (0..random.usize(..30)).map(|_| words[random.usize(..words.len())]).collect();
    let boards = (0..20_000).map(|_| jumble()).filter_map(|text: String| read(&text).ok());
    let boards: Vec<_> = boards.flatten().map(|(_, board)| board.rows).collect();
    assert!(boards.len() > 100);
    assert!(boards.iter().all(|rows| rows.iter().all(|row| row.len() == rows.len())));
}
