"""Pickles, threads, Ctrl-C and the command."""

import pickle
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from conftest import environment, hear_ctrl_c

import lastmove
from lastmove import Game, check, count, law, solve, table

ENDLESS = "method='search', time_limit=600, memory_limit='20GB'"


def moves(n):
    return [n - take for take in (1, 3, 4) if take <= n]


@pytest.mark.parametrize(
    "make",
    [
        lambda: Game("bash:3", misere=True),
        lambda: Game("examples/take_away.py", set={"TAKES": [2]}),
        lambda: Game(moves).at(10**5000) + Game("nim").at(3),
        lambda: solve(moves, 10, explain=True),
        lambda: table(moves, grundy=True, where="n != 3"),
        lambda: count(moves, to=20),
        lambda: check(moves, "n % 7 == 0"),
        lambda: law(moves),
        lambda: lastmove.split(1, lastmove.gain(2, 3)),
    ],
)
def test_everything_pickles_and_hashes(make):
    made = make()
    again = pickle.loads(pickle.dumps(made))
    assert (again, hash(again), str(again)) == (made, hash(made), str(made))


def test_an_error_pickles_with_its_cause():
    with pytest.raises(lastmove.RulesError) as raised:
        solve(lambda n: [1 // n], 0)
    again = pickle.loads(pickle.dumps(raised.value))
    assert (type(again), again.args) == (lastmove.RulesError, raised.value.args)
    assert isinstance(again.__cause__, ZeroDivisionError)


def test_games_from_main_reach_a_process_that_has_none_of_their_files(python, tmp_path):
    (tmp_path / "rules.py").write_text("M = 1\ndef moves(n): return range(max(n - M, 0), n)")
    (tmp_path / "sender.py").write_text("""
import fractions, pathlib, pickle, lastmove
M = 2
def moves(n): return range(max(n - M, 0), n)
def slow(n): return range(max(n - int(fractions.Fraction(M)), 0), n)
games = [lastmove.Game(it) for it in (moves, slow, "rules.py")]
M = 4
pathlib.Path("games").write_bytes(pickle.dumps([*games, lastmove.solve(moves, 7)]))
""")
    python("sender.py")
    (tmp_path / "sender.py").unlink()
    (tmp_path / "rules.py").unlink()
    compiled, slow, file, answer = pickle.loads((tmp_path / "games").read_bytes())
    assert solve(compiled, 10**50 + 2).moves[0].to.values == (10**50,)
    assert solve(answer.moves[0].to).winner == "second"
    for game in (compiled, file):
        assert solve(game, 8, set={"M": 5}, grundy=True).grundy == 2
    with pytest.warns(lastmove.CallbackWarning):
        assert solve(slow, 8, grundy=True).grundy == 3
        assert solve(slow, 8, grundy=True, set={"M": 5}).grundy == 2


def test_other_threads_run_during_long_work():
    ticks, is_done = 0, threading.Event()

    def work():
        with pytest.raises(lastmove.TimeLimitError):
            solve("nim", 300, 400, 500, 600, method="search", time_limit=0.09)
        is_done.set()

    interval = sys.getswitchinterval()
    # With this, a thread loses the GIL only by giving it up.
    sys.setswitchinterval(1000)
    try:
        threading.Thread(target=work).start()
        while not is_done.wait(0.001):
            ticks += 1
    finally:
        sys.setswitchinterval(interval)
    assert ticks > 0


def test_threads_ask_at_once():
    with ThreadPoolExecutor(4) as pool:
        values = pool.map(lambda n: solve(moves, n, grundy=True).grundy, range(40))
    assert list(values) == table(moves, to=39, grundy=True).grundy.tolist()


@pytest.mark.skipif(sys.platform == "win32", reason="it sends SIGINT")
@pytest.mark.parametrize(
    "work",
    [
        f"solve('nim', 300, 400, 500, 600, {ENDLESS})",
        f"check('nim', 'xor(piles) == 0', to=10**6, piles=4, {ENDLESS})",
        f"solve(lambda n: [n + 1 for _ in iter(int, 1) if n < 0], 3, {ENDLESS})",
        f"solve(eval('lambda n: range(n)[::-1]'), 10**6, {ENDLESS})",
    ],
)
def test_ctrl_c_stops_long_work_and_leaves_python_usable(python, work):
    script = f"""
import os, signal, threading
from lastmove import *
signal.signal(signal.SIGINT, signal.default_int_handler)
signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGINT])
threading.Timer(0.5, os.kill, (os.getpid(), signal.SIGINT)).start()
try:
    {work}
except KeyboardInterrupt:
    print("stopped", solve("nim", 1).winner)
"""
    assert python("-W", "ignore", "-c", script) == "stopped first\n"


def test_the_command_reads_its_input_and_gives_its_status(python):
    assert (
        python("-m", "lastmove", "solve", "nim", "--batch", input="1 1\n2\n") == "second\nfirst\n"
    )
    assert python("-m", "lastmove", "--version") == f"lastmove {lastmove.__version__}\n"
    assert "error: there is no game" in python("-m", "lastmove", "solve", "x", "1", status=2)


@pytest.mark.skipif(sys.platform == "win32", reason="it sends SIGINT")
def test_ctrl_c_ends_the_command():
    command = [sys.executable, "-m", "lastmove", "play", "nim", "3", "4"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, env=environment(), preexec_fn=hear_ctrl_c, **pipes) as process:
        process.stdout.read(1)
        process.send_signal(signal.SIGINT)
        assert process.wait(60) == 130
        assert b"Traceback" not in process.stderr.read()
