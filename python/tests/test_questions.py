"""The questions, on built-in games and rules files."""

import dataclasses
import json
import math
import sys
from datetime import timedelta
from pathlib import Path

import numpy as np
import pytest
from conftest import naive

import lastmove
from lastmove import Game, InputError, check, count, law, solve, table

WYTHOFF = "examples/wythoff.py"


def take_away(n):
    return [n - take for take in (1, 3, 4) if take <= n]


@pytest.mark.parametrize(
    "question",
    [
        ("nim", 3, 4, 5),
        ("nim", [3, 4, 5]),
        ("nim", np.array([3, 4, 5])),
        ("nim", range(3, 6)),
        ("NIM", "3 4", np.int64(5)),
        ("nim 3 4 5",),
        (Game("nim").at(3, 4, 5),),
    ],
)
def test_a_position_can_be_given_in_many_ways(question):
    answer = solve(*question)
    assert (answer.winner, answer.basis, answer.grundy) == ("first", "theorem", 2)
    assert answer.moves[0].to == Game("nim").at(1, 4, 5)


@pytest.mark.parametrize(
    ("words", "ask"),
    [
        ("solve discard-nim 5 5 6 6 5 5", lambda: solve("discard-nim", 5, 5, 6, 6, 5, 5)),
        ("solve nim 3 4 --plies --explain", lambda: solve("nim", 3, 4, plies=True, explain=True)),
        ("count nim --to 7 --sum sum(piles)", lambda: count("nim", 7, sum="sum(piles)")),
        ("check bash:3 --grundy n%5", lambda: check("bash:3", grundy="n%5")),
        ("law bash:3", lambda: law("bash:3")),
        ("law kayles", lambda: law("kayles")),
        ("law officers --to 300", lambda: law("officers", to=300)),
    ],
)
def test_fields_and_text_are_those_of_the_command(python, words, ask):
    found, status = ask(), int(words.startswith("check"))
    fields = json.loads(python("-m", "lastmove", *words.split(), "--json", status=status))
    assert fields.keys() <= {it.name for it in dataclasses.fields(found)}
    for name, value in fields.items():
        if isinstance(value, str | int):
            assert str(getattr(found, name)) == str(value)
    assert str(found) == python("-m", "lastmove", *words.split(), status=status).rstrip()


def test_numbers_pass_the_limit_on_decimal_digits():
    pile = 10**6000 + 2
    answer = solve("nim", pile, 1)
    assert answer.grundy == pile + 1
    assert answer.moves[0].to.values == (1, 1)
    assert "6001 digits" in repr(answer)
    assert solve("bash:3", pile).moves[0].to.values == (10**6000,)
    assert count("bash:3", to=10**4400).losing == 10**4400 // 4 + 1
    assert table("bash:3", from_=pile, to=pile + 2).losing.tolist() == [False, False, True]
    assert table("nim", from_=pile, to=pile, piles=1, grundy=True).grundy[0] == pile


@pytest.mark.parametrize(
    ("position", "options"),
    [
        (Game("nim").at(3, 4) + Game(WYTHOFF).at(2, 5) + Game(take_away).at(6, 2), {}),
        (Game("nim").at(1, 1, 4), {"misere": True}),
        (Game("ring").at("10100"), {"first": "right"}),
        (Game("discard-nim").at(5, 5, 6, 6), {}),
        (Game("examples/kayles.py").at(9), {}),
        (Game("examples/chomp.py", start=True).at(2, 3), {}),
        (Game("examples/take_away.py", set={"TAKES": [2, 5]}).at(30), {}),
        (Game("examples/toads_and_frogs.py").at("tt..f"), {}),
    ],
)
def test_a_winning_move_leaves_a_position_that_loses(position, options):
    answer = solve(position, max_moves="all", **options)
    assert answer.winner == "first"
    assert answer.moves
    assert {solve(move.to).winner for move in answer.moves} == {"second"}


def test_each_term_of_a_sum_has_its_own_constants():
    games = [Game("examples/take_away.py", set={"TAKES": range(1, m + 1)}) for m in (2, 4)]
    assert solve(sum(game.at(8) for game in games)).grundy == (8 % 3) ^ (8 % 5)
    assert [part.values for part in (games[0].at(1) + games[1].at(2)).parts] == [(1,), (2,)]


def test_a_function_is_not_taken_for_the_built_in_game_of_its_name():
    def nim(n):
        return [n - 1] if n else []

    answer = solve(Game(nim).at(2) + Game("nim").at(2))
    assert answer.grundy == 2
    assert solve(answer.moves[0].to).grundy == 0


def test_a_file_is_read_again_for_each_question(tmp_path):
    path = tmp_path / "my game.py"
    game = Game(path)
    for step, winner in ((1, "first"), (2, "second")):
        path.write_text(f"def moves(n):\r\n\treturn [n - {step}] * (n >= {step})", "utf-16")
        assert solve(game, 1).winner == solve(str(path), 1).winner == winner


@pytest.mark.parametrize("text", ["", "empty", "a b", "+", "-x", "'", "nothing", "é\n\\", "007"])
def test_a_string_reaches_the_rules_as_it_is(text):
    def moves(row: str, rows: tuple):
        return [(row, ())] if rows == (row, (text,)) and row == text else []

    assert solve(moves, text, (text, [text])).moves[0].to.values == (text, ())


def test_a_table_is_arrays():
    found, wins = table(take_away, to=30, grundy=True), naive(take_away)
    assert found.losing.tolist() == [not wins(n) for n in range(31)]
    assert found.grundy.dtype == np.int64
    assert np.array_equal(np.asarray(found) == 0, found.winner == "second")
    grid = table(Path(WYTHOFF), from_=1, to=7)
    assert (grid.coordinates, grid.axes) == (("a", "b"), (range(1, 8),) * 2)
    assert (np.argwhere(grid) + 1).tolist() == [[1, 2], [2, 1], [3, 5], [4, 7], [5, 3], [7, 4]]


def test_a_table_masks_what_is_left_out():
    found = table("nim", to=3, where=lambda a, b: a <= b, grundy=True)
    assert found.grundy.tolist() == [
        [a ^ b if a <= b else None for b in range(4)] for a in range(4)
    ]
    assert list(found.rows())[4] == {"position": (1, 1), "winner": "second", "grundy": 0}
    with pytest.raises(InputError, match="masked"):
        np.asarray(found)


def test_tables_of_strings_and_scores():
    found = table("ring", to=2, explain=True)
    assert found.axes[0][-4:] == ("00", "01", "10", "11")
    assert found.winner.tolist()[1:] == [solve("ring", it).winner for it in found.axes[0][1:]]
    assert all(found.reason)
    assert table("examples/coins_in_a_row.py", to=3, piles=3).score[3, 1, 2] == 2


def test_a_picture_is_the_one_that_the_command_draws(python, tmp_path):
    for name in ("nim.svg", "nim.png"):
        python("-m", "lastmove", "table", "nim", "--to=9", "--misere", "--plot", name)
        table("nim", to=9, misere=True).plot(tmp_path / f"own-{name}")
        assert (tmp_path / f"own-{name}").read_bytes() == (tmp_path / name).read_bytes()
    assert table("bash:3", grundy=True)._repr_svg_().startswith("<svg")
    assert table("nim", piles=3)._repr_png_() is None


def test_a_formula_may_be_a_function():
    assert check(take_away, lambda n: n % 7 in (0, 2)).status == "proved"
    assert check("nim", lambda a, b: a == b, piles=2)
    assert check("nim", grundy=lambda *piles: piles[0] ^ piles[1], piles=2)
    assert count("nim", to=3, piles=2, sum=lambda piles: max(piles)).sum == 6
    wrong = check(WYTHOFF, lambda a, b: b == 2 * a or a == 2 * b)
    assert not wrong
    assert (wrong.counterexample, wrong.claimed) == ((2, 4), "second")
    assert solve(WYTHOFF, *wrong.counterexample).winner == wrong.answer.winner == "first"


def test_a_program_is_checked(tmp_path):
    program = tmp_path / "wrong.py"
    program.write_text("import sys\nfor n in sys.stdin: print('Yes' if int(n) % 8 else 'No')")
    command = f'"{sys.executable}" "{program}"'
    found = check("bash:3", program=command, layout="lines", verdicts=["Yes", "No"], timeout=60)
    assert found.counterexample == (4,)


def test_a_law_comes_with_its_proof():
    found = law(take_away, dot=True, certificate=True)
    assert (found.status, found.preperiod, found.period) == ("proved", 0, 7)
    assert check(take_away, found.losing).status == "proved"
    assert "digraph" in found.dot
    assert "var2" in found.certificate


@pytest.mark.parametrize(
    ("ask", "error", "message"),
    [
        (lambda: solve("nmi", 3), InputError, "did you mean `nim`"),
        (lambda: solve("nim"), InputError, "expected a position"),
        (lambda: solve(take_away), InputError, "expected a position"),
        (lambda: solve("nim", -1), ValueError, "-1"),
        (lambda: solve("nim", 1e18), TypeError, r"10\*\*18"),
        (lambda: solve("nim", {1, 2}), TypeError, "'set'"),
        (lambda: solve(3, 4), TypeError, "a name, a path or a function"),
        (lambda: solve("no.py", 3), InputError, "there is no file no.py"),
        (lambda: solve("nim", 3, misere=True, grundy=True), InputError, "Grundy"),
        (lambda: solve("nim", 3, method="guess"), InputError, "`method`.*auto, search"),
        (lambda: solve("nim", 3, time_limit=0), InputError, "`time_limit`"),
        (lambda: solve("nim", 3, timeout=1), TypeError, "unexpected keyword argument 'timeout'"),
        (lambda: solve("bash:3", 3, set={"M": 2}), InputError, "after a colon"),
        (lambda: solve(WYTHOFF, 3, 4, set={"M": 2}), InputError, "no constant `M`"),
        (lambda: solve(WYTHOFF, 3, 4, start=True), InputError, "needs a function `start`"),
        (lambda: Game("nim").at(1) + Game("nim", misere=True).at(1), InputError, "one convention"),
        (lambda: table("nim", to=1e3), TypeError, "must be an int"),
        (lambda: table("nim", to=10**9), lastmove.LimitError, "lower `to`"),
        (lambda: table("nim", piles=3).svg(), InputError, "one number or two"),
        (lambda: check("nim"), TypeError, "exactly one"),
    ],
)
def test_bad_input_is_named(ask, error, message):
    with pytest.raises(error, match=message):
        ask()


def test_limits_are_errors_and_never_guesses():
    with pytest.raises(lastmove.TimeLimitError, match="`time_limit` raises it"):
        solve("bash:3", 10**100, method="search", time_limit=timedelta(milliseconds=50))
    with pytest.raises(lastmove.MemoryLimitError, match="`memory_limit` raises it"):
        solve("bash:3", 10**100, method="search", memory_limit="1MB", time_limit=math.inf)


def test_a_graph_is_a_file_or_a_list_of_edges(tmp_path):
    edges, path = [(0, 1), (1, 2), (0, 2)], tmp_path / "my edges.txt"
    path.write_text("0 1\n1 2\n0 2\n")
    for graph in (edges, path):
        found = table("graph", graph=graph, grundy=True, where=lambda vertex: vertex != "1")
        assert (found.axes, found.grundy.tolist()) == ((("0", "1", "2"),), [2, None, 0])
        answer = solve("graph", graph, [0, 1])
        assert (answer.grundy, solve(answer.moves[0].to).grundy) == (3, 0)
    with pytest.raises(InputError, match="pairs of names"):
        solve("graph", [("a-b", "c")], "c")


def test_every_built_in_game_is_played_on_from_its_example(python):
    for game in json.loads(python("-m", "lastmove", "games", "--json"))["games"]:
        answer = solve(game["example"])
        # What a move has scored is no part of the position that it leaves.
        reached = [move.to for move in answer.moves if answer.score is None]
        for position in [answer.position, *reached]:
            rebuilt = sum(part.game.at(*part.values) for part in position.parts)
            winner = answer.winner if position is answer.position else "second"
            assert solve(position).winner == solve(rebuilt, first=position.first).winner == winner


def test_a_games_own_restriction_goes_with_a_function():
    found = count("silver-dollar", to=5, piles=2, where=lambda a, b: a > 0)
    assert found == count("silver-dollar", to=5, piles=2, where="min(piles) > 0")


def test_a_long_run_goes_on_from_its_checkpoint(tmp_path):
    found = law("officers", to=2000, checkpoint=tmp_path / "values")
    assert (found.status, found.largest) == ("none", (1945, 64))
    with pytest.raises(InputError, match="another game"):
        table("kayles", checkpoint=tmp_path / "values")


def test_a_draw_has_its_cycle() -> None:
    answer = lastmove.solve("graph", "a-b,b-c,c-b", "a")
    assert answer.moves == ()
    assert answer.cycle is not None
    assert [lastmove.solve(move.to).winner for move in answer.cycle] == ["draw", "draw"]
    assert lastmove.solve("nim", 1).cycle is None
