"""A cluster of processes on this machine's loopback."""

from conftest import ROOT


def test_the_survey_finds_known_periods(python):
    printed = python(ROOT / "examples/octal_survey.py", "0.770", "0.137", "0.007", "--to", 2000)
    rows = [line.split(",") for line in printed.splitlines() if line.startswith("0.")]
    assert [row[:3] for row in rows[:2]] == [["0.770", "71", "12"], ["0.137", "52", "34"]]
    assert rows[2] == ["0.007", "", "", "2000"]


def test_a_function_with_no_file_is_compiled_on_a_worker(python):
    script = """
import distributed, lastmove

def taking(most):
    return lambda n: range(max(n - most, 0), n)

local = distributed.LocalCluster(n_workers=1, host="127.0.0.1", dashboard_address=None)
with local, distributed.Client(local) as client:
    answer = client.submit(lastmove.solve, lastmove.Game(taking(4)), 10**30 + 2).result()
    error = client.submit(lastmove.solve, "nmi", 3).exception()
print(">", answer.basis, answer.moves[0].to.values == (10**30,), type(error).__name__)
"""
    assert "> proof True InputError\n" in python("-c", script)
