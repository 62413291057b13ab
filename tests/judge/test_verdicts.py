"""The judge's boards are legal, a failing one is shrunk, and its cause is named only if true."""

from itertools import combinations

import pytest
from hypothesis import given

from game.core.count import count_distinct, shape_counts
from game.core.grid import Grid
from game.core.mistakes import BOTS
from game.core.rules import SLIDE_ONLY, Rules
from game.core.shapes import picture_of
from game.drawing.stage.state.listings import listing
from game.judge.boards import GROUPS, LOOKALIKES, SHAPE_BATCHES, STEMS, lookalike_pairs
from game.judge.packing import is_legal
from game.judge.shrinking import narrow_to_legal_board, shrink
from tests import oracle
from tests.judge.judging import FALLS_OFF, NEEDS, RIGHT, WRAPS, changed, doing, judged, keyed, slow
from tests.strategies import grids


def test_every_board_is_legal_and_a_program_gets_some_of_each_sort():
    for group in (*GROUPS, STEMS, LOOKALIKES):
        assert all(map(is_legal, group.boards))
        assert group.boards[group.sample]


def test_a_batch_holds_each_of_its_shapes_apart():
    for batch in SHAPE_BATCHES:
        assert count_distinct(batch.tall_board, Rules(diagonals=True)) == len(batch.shapes)


def test_no_pair_of_lookalikes_is_parted():
    boards = [
        {picture_of(shape).rows for shape, _ in shape_counts(each)} for each in LOOKALIKES.boards
    ]
    assert all(any(set(pair) <= board for board in boards) for pair in lookalike_pairs())


@given(grids())
def test_a_shrunk_board_still_fails_and_has_no_island_to_spare(grid):
    def fails(board):
        return BOTS["area"].solve(board, SLIDE_ONLY).distinct != count_distinct(board)

    if fails(grid):
        small = shrink(grid, SLIDE_ONLY, fails)
        assert (fails(small), len(oracle.islands(small.rows))) == (True, 2)


@pytest.mark.parametrize(("first", "second"), list(combinations((0, 300, 301, 700, -1), 2)))
def test_any_two_shapes_of_a_batch_are_found_on_a_legal_board(first, second):
    shapes = SHAPE_BATCHES[0].shapes
    pair = [Grid(shapes[at]) for at in (first, second)]

    def fails(board):
        return set(pair) <= {picture_of(shape) for shape, _ in shape_counts(board)}

    board = narrow_to_legal_board(shapes, fails)
    assert (is_legal(board), fails(board)) == (True, True)


@pytest.mark.parametrize(
    ("text", "cause", "words"),
    [
        (WRAPS, "wrap", "column −1 is the last column"),
        (FALLS_OFF, "bounds", "It reads row 1, but this board has 1 row"),
        (changed("0 <= c < cols", "0 < c < cols"), "bounds", "left edge"),
        (changed("0 <= c < cols", "0 <= c < rows"), "bounds", "square"),
        (changed('        fill(r, c - 1, "L")\n', ""), "direction", "never goes left"),
        (
            changed("== 1:", '== "1":').replace("== 0", '== "0"').replace("] = 0", '] = "0"'),
            "characters",
            "integers",
        ),
        (doing("return 0"), "constant", "returns 0"),
        (keyed("(tuple(path), top)"), "islands", "twins get different keys"),
        (keyed("frozenset(r * 10 + c for r, c in path)"), "flattened", "factor of 10"),
        slow(keyed("frozenset(r + 30 * c for r, c in path)"), "flattened", "factor of 30"),
        slow(keyed("tuple(r * 20 + c for r, c in path)"), "flattened", "factor of 20"),
        slow(keyed("tuple(r * 50 + c for r, c in path)"), "flattened", "factor of 50"),
        slow(keyed("frozenset(r * rows + c for r, c in path)"), "flattened", "one number"),
        (keyed("sum(1 + 1009 * r + 100003 * c for r, c in path)"), "sum", "adds"),
        slow(keyed('"".join(f"{c}{r}/" for r, c in path)'), "separator", "separator"),
    ],
)
def test_a_cause_is_named(text, cause, words):
    found = judged(text).cause
    assert (found.name, words in found.words) == (cause, True)


@pytest.mark.parametrize(
    "text",
    [
        keyed("frozenset((r, abs(c)) for r, c in path)"),
        slow(keyed("tuple(path[:40])")),
        keyed("(len(path), max(path), min(c for r, c in path))"),
        slow(keyed("hash(tuple(path)) % 1_000_003")),
    ],
)
def test_a_fault_of_another_sort_is_found_and_only_its_keys_are_told(text):
    report = judged(text)
    assert (report.verdict, report.cause.name, is_legal(report.grid)) == ("wrong", "same-key", True)
    assert len(oracle.islands(report.grid.rows)) == 2


def test_a_fault_that_no_run_explains_is_given_no_cause():
    report = judged(changed("return len(shapes)", "return len(shapes) + (rows == 7)"))
    assert (report.verdict, report.cause, report.grid.height) == ("wrong", None, 7)


@pytest.mark.slow
def test_the_verdict_is_the_same_on_every_run():
    text = keyed("hash(str(path)) % 5000")
    assert judged(text) == judged(text)


@pytest.mark.slow
def test_what_another_judge_might_refuse_is_only_a_warning():
    remembering = "shapes = set()\n" + changed("    shapes = set()\n", "")
    report = judged(remembering)
    assert (report.verdict, len(report.warnings)) == ("pass", 2)
    assert "setrecursionlimit" in report.warnings[0]
    assert "one call to the next" in report.warnings[1]
    assert judged("import sys\nsys.setrecursionlimit(9999)\n" + RIGHT).warnings == ()


def test_rule_switches_apply():
    causes = [judged(RIGHT, **{rule: True}).cause.name for rule in vars(SLIDE_ONLY)]
    assert causes == ["no-turns", "no-mirrors", "no-corners"]


@pytest.mark.slow
@pytest.mark.parametrize(
    "language", [pytest.param(language, marks=NEEDS[language]) for language in NEEDS]
)
@pytest.mark.parametrize(
    ("algorithm", "rules"),
    [("dfs", {}), ("bfs", {}), ("bfs", dict.fromkeys(vars(SLIDE_ONLY), True))],
)
def test_the_classrooms_programs_pass(language, algorithm, rules):
    report = judged(listing(language, algorithm, Rules(**rules)).text, language, **rules)
    assert (report.verdict, report.warnings) == ("pass", ())


@pytest.mark.parametrize("key", BOTS)
def test_each_of_the_classrooms_broken_keys_is_named(key):
    assert judged(listing("python", "bfs", order="ULDR", key=key).text).cause.name == key
