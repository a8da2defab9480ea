use alcuin_bits::Vectors;
use alcuin_core::{BigUint, Problem, Run};
use fastrand::Rng;
use itertools::Itertools;

use super::Class;
use crate::pavement::tests::all_boards;
use crate::{Board, Pavement, pavement};

fn built(order: usize, method: &str) -> Board {
    let answer = pavement().solve(&Pavement::new(order), &Run::new().option("method", method));
    answer.unwrap().solutions()[0].clone()
}

fn shuffled(board: &Board, random: &mut Rng) -> Board {
    let [rows, columns] = [(); 2].map(|()| {
        let mut lines = (0..board.rows.len()).map(|line| (line, random.bool())).collect_vec();
        random.shuffle(&mut lines);
        lines
    });
    Board::from_fn(board.rows.len(), |i, j| {
        board.is_white(rows[i].0, columns[j].0) ^ rows[i].1 ^ columns[j].1
    })
}

/// `[A B; A −B]`, in which many fours of rows look alike.
fn doubled(a: &Board, b: &Board) -> Board {
    let n = a.rows.len();
    Board::from_fn(2 * n, |i, j| {
        if j < n { a.is_white(i % n, j) } else { b.is_white(i % n, j - n) == (i < n) }
    })
}

#[test]
fn each_small_order_is_one_class_of_the_size_that_brute_force_counts() {
    for order in [1, 2, 4] {
        let boards = all_boards(order).filter(|board| Pavement::new(order).check(board).is_ok());
        let classes = boards.map(|board| Class::of(&board).unwrap()).counts();
        let (class, members) = classes.into_iter().exactly_one().unwrap();
        assert_eq!(class.members(), members.into());
    }
}

#[test]
fn groups_have_the_orders_that_theory_gives() {
    let automorphisms = |board: &Board| Class::of(board).unwrap().automorphisms().clone();
    for power in 2..=7 {
        let order = 1_usize << power;
        let linear: BigUint = (0..power).map(|rank| BigUint::from(order - (1 << rank))).product();
        assert_eq!(automorphisms(&built(order, "sylvester")), linear * (2 * order * order));
    }
    // Twice the Mathieu group M12; then SL(2, q), with the field's automorphisms.
    assert_eq!(automorphisms(&built(12, "paley-1")), 190_080_u32.into());
    for (q, degree) in [(19, 1), (23, 1), (27, 3), (43, 1), (67, 1)] {
        assert_eq!(automorphisms(&built(q + 1, "paley-1")), (degree * q * (q * q - 1)).into());
    }
}

#[test]
fn no_shuffle_and_no_vector_level_changes_a_class() {
    let mut random = Rng::with_seed(7);
    let mut boards = vec![built(36, "latin"), built(52, "williamson"), built(76, "paley-2")];
    for order in [8, 12, 16, 20, 32] {
        let (a, mut swapped) = (built(order, "auto"), built(order, "auto"));
        swapped.rows.swap(3, 7);
        for board in [doubled(&a, &swapped), doubled(&a, &shuffled(&a, &mut random))] {
            boards.push(Board::from_fn(2 * order, |i, j| board.is_white(j, i)));
            boards.push(board);
        }
    }
    for board in boards {
        let class = Class::of(&board).unwrap();
        assert_eq!(Class::of(&class.board()).unwrap(), class);
        for vectors in Vectors::all().chain(Vectors::all()) {
            assert_eq!(Class::of_checked(&shuffled(&board, &mut random), vectors), class);
        }
    }
}

#[test]
fn only_a_pavement_within_reach_has_a_class() {
    let refusal = |board: &Board| Class::of(board).unwrap_err().to_string();
    assert!(refusal(&Board::new(["++", "++"])).contains("row 1 and row 2"));
    assert!(refusal(&Board::new([""; 0])).contains("not 0"));
    assert!(refusal(&built(1024, "auto")).contains("1 to 512"));
}
