import itertools
import operator
import random
from collections import Counter

import numpy
import pytest
import scipy.sparse

import alcuin


@pytest.mark.filterwarnings("ignore::alcuin.InputWarning")
@pytest.mark.parametrize("form", [list, numpy.array, scipy.sparse.coo_array])
def test_covers_are_those_of_brute_force(form):
    draw = random.Random(1)
    for _ in range(20):
        rows = [[int(draw.random() < 0.35) for _ in range(4)] for _ in range(8)]
        usable = [number for number, row in enumerate(rows) if any(row)]
        expected = [
            list(chosen)
            for size in range(1, 5)
            for chosen in itertools.combinations(usable, size)
            if all(sum(rows[number][column] for number in chosen) == 1 for column in range(4))
        ]
        found = alcuin.ExactCover.from_matrix(form(rows)).enumerate()
        assert sorted(map(sorted, found)) == sorted(expected)


def test_items_are_any_hashable_values():
    items = ["a b", "|", "x:y", "_0", 0, "0", (1, 2), None, "é", "//", ""]
    cover = alcuin.ExactCover([[item] for item in items] + [set(items)])
    assert cover.count().count == 2
    assert cover.check([[len(items)]]).count == 1
    assert len(cover.check([[0]]).facts["broken"]) == 1
    drawn = Counter(len(options) for options in cover.sample(limit=100, seed=1))
    assert drawn.keys() == {1, len(items)} and drawn.total() == 100


def test_colours_must_agree():
    options = [{"p": None, "x": 0}, {"q": None, "x": 0}, {"q": None, "x": 1}, ["q", "x"]]
    assert sorted(*alcuin.ExactCover(options, secondary=["x"]).enumerate()) == [0, 1]


@pytest.mark.parametrize(
    "build, message",
    [
        (lambda: alcuin.ExactCover([]), "no primary item"),
        (lambda: alcuin.ExactCover({"A": [1]}), "give a list"),
        (lambda: alcuin.ExactCover([["a", "a"]]), "twice"),
        (lambda: alcuin.ExactCover([["a"], 3]), "option 1"),
        (lambda: alcuin.ExactCover([["a", "b"]], primary=["a"]), "'b' is neither"),
        (lambda: alcuin.ExactCover([["a"]], costs=[1, 2]), "2 costs for 1"),
        (lambda: alcuin.ExactCover([["a"]], costs=[1.5]), "must be an integer"),
        (lambda: alcuin.ExactCover([["a"]], multiplicities={"b": 2}), "no primary item"),
        (lambda: alcuin.ExactCover.from_matrix([[1, 2]]), "row 0"),
        (lambda: alcuin.ExactCover.from_matrix([[1, 0], [1]]), "row 1"),
        (lambda: alcuin.Cnf([[1, 0, 2]]), "clause 0 holds 0"),
        (lambda: alcuin.Cnf([[3]], variables=2), "no variable 3"),
    ],
)
def test_bad_input_is_refused(build, message):
    with pytest.raises(alcuin.Error, match=message):
        build().count()


def test_formulas_at_the_edges():
    assert alcuin.Cnf([], variables=100).count().count == 2**100
    with pytest.warns(alcuin.InputWarning, match="empty"):
        assert alcuin.Cnf([[1], []]).count().status == "impossible"
    assert alcuin.Cnf([[1, 2]], show=[]).count().count == 1
    assert alcuin.Cnf(numpy.array([[1, 2], [-1, 3]])).count().count == 4


COMPARISONS = [operator.eq, operator.ne, operator.lt, operator.le, operator.gt, operator.ge]


def term(draw, depth):
    """A function of three values and of `alcuin`, or of `Plain` with integers."""
    if depth == 0:
        place, constant = draw.randrange(4), draw.randint(-3, 3)
        return lambda values, _: values[place] if place < 3 else constant
    a, b, c = term(draw, depth - 1), term(draw, depth - 1), condition(draw, depth - 1)
    return draw.choice(
        [
            lambda *at: a(*at) + b(*at),
            lambda *at: a(*at) - b(*at),
            lambda *at: a(*at) * b(*at),
            lambda *at: a(*at) // (abs(b(*at)) + 1),
            lambda *at: a(*at) % (abs(b(*at)) + 2),
            lambda *at: -(a(*at) ** 2),
            lambda *at: at[1].minimum(a(*at), b(*at)),
            lambda *at: at[1].maximum(a(*at), b(*at)),
            lambda *at: at[1].element([a(*at), b(*at)], c(*at)),
            lambda *at: 2 * c(*at) + a(*at),
        ]
    )


def condition(draw, depth):
    if depth == 0 or draw.random() < 0.5:
        a, b, compare = term(draw, depth), term(draw, 0), draw.choice(COMPARISONS)
        return lambda *at: compare(a(*at), b(*at))
    p, q = condition(draw, depth - 1), condition(draw, depth - 1)
    join = draw.choice([operator.and_, operator.or_, operator.xor, negate_first])
    return lambda *at: join(p(*at), q(*at))


def negate_first(p, q):
    return (not p if isinstance(p, bool) else ~p) | q


class Plain:
    minimum, maximum, element = min, max, operator.getitem


@pytest.mark.parametrize("seed", range(150))
def test_operators_mean_what_pythons_do(seed):
    draw, model = random.Random(seed), alcuin.Model()
    wanted, shown = condition(draw, 2), term(draw, 1)
    variables = [*model.ints(2, -3, 3), model.bool()]
    model += wanted(variables, alcuin)
    everything = itertools.product(range(-3, 4), range(-3, 4), [False, True])
    expected = [(list(at), shown(at, Plain)) for at in everything if wanted(at, Plain)]
    value = variables[0] * 0 + shown(variables, alcuin)
    assert sorted((found[variables], found[value]) for found in model.enumerate()) == expected


@pytest.mark.parametrize(
    "constrain, count",
    [
        (lambda model, x: model.circuit(x), 6),
        (lambda model, x: model.inverse(x, x), 10),
        (lambda model, x: model.table(x[:2], [[0, 1], [2, 2], [9, 9]]), 32),
        (lambda model, x: model.lex_less(x[:2], x[2:]), 120),
        (lambda model, x: model.lex_less(x[:2], x[2:], or_equal=True), 136),
        (lambda model, x: model.cardinality(x, {0: 2, 1: 1}), 24),
        (lambda model, x: model.add(x[x[0]] == 0), 112),
        (lambda model, x: model.add(numpy.array([1, 1, 1, 1]) @ numpy.array(x) == 1), 4),
        (lambda model, x: model.maximize(sum(x[:3])), 4),
    ],
)
def test_whole_constraints(constrain, count):
    model = alcuin.Model()
    constrain(model, model.ints(4, 0, 3, name="x"))
    answer = model.count()
    assert answer.count == count and answer.verify()
    assert len(answer.solutions[0]["x"]) == 4


def test_a_long_sum_needs_no_deep_stack():
    model = alcuin.Model()
    flags = model.bools(3000)
    model.add(sum(flags) == 3000)
    assert model.solve().solutions[0][sum(flags)] == 3000


def test_misuse_explains_itself():
    model = alcuin.Model()
    x, y = model.ints(2, 0, 3)
    for misuse, message in [
        (lambda: 0 < x < y, "no truth value"),
        (lambda: max(x, y), "no truth value"),
        (lambda: [1, 2][x], "alcuin.element"),
        (lambda: x // y, "may be 0"),
        (lambda: x * 0.5, "must be an integer"),
        (lambda: model.add(x + y), "no condition"),
        (lambda: alcuin.Model().add(x == 1), "another model"),
    ]:
        with pytest.raises(alcuin.Error, match=message):
            misuse()
