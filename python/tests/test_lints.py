"""Functions that cannot be what their writer meant, and scripts as people write them."""

from fractions import Fraction

import pytest

from lastmove import InputError, RulesError, count, solve

pytestmark = pytest.mark.filterwarnings("ignore::lastmove.CallbackWarning")


def test_a_caret_for_a_power_is_refused_and_not_called_back():
    def moves(n):
        return [n + 1] if n < 10 ^ 6 else []

    with pytest.raises(InputError, match=r"10\*\*6"):
        solve(moves, 0)
    with pytest.raises(InputError, match=r"10\*\*9"):
        count("bash:3", to=99, where=lambda n: n < 10 ^ 9)


def test_moves_that_a_generator_returns_are_not_lost():
    def compiled(n):
        if n >= 2:
            return [n - 1, n - 2]
        yield from range(n)

    def called_back(n):
        if n >= Fraction(2):
            return [n - 1, n - 2]
        yield from range(n)

    with pytest.raises(InputError, match="also yields"):
        solve(compiled, 2)
    with pytest.raises(RulesError, match="also yield"):
        solve(called_back, 2)


@pytest.mark.parametrize(
    "where", [lambda a, b: (a < 5, b < 5), lambda a, b: (a < Fraction(5), b < 5)]
)
def test_a_formula_that_gives_a_tuple_is_refused(where):
    with pytest.raises((InputError, RulesError), match="always true"):
        count("wythoff", to=9, where=where)


def test_start_may_have_no_parameter():
    assert solve(lambda n: range(n), start=lambda: 3).moves[0].to.values == (0,)


def test_a_file_takes_the_type_of_its_position(tmp_path):
    script = tmp_path / "pair.py"
    script.write_text(
        "def moves(p):\n a, b = p\n return [(a - 1, b)] * (a > 0)\nprint(moves((1, 2)))\n"
    )
    move = solve(script, (3, 7)).moves[0]
    assert move.to.values == ((2, 7),)
    assert solve(move.to).winner == "second"
