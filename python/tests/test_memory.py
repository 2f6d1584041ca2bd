"""What a `Game` keeps between questions, and that a change still takes effect."""

import functools
import gc
import threading
import types

import pytest

from lastmove import Game, check, count, law, solve

MOST, TAKES, NESTED = 3, [1, 2, 3], {"takes": [{1, 2, 3}]}
settings = types.ModuleType("settings")
settings.most = 3


def up_to(most, n):
    return range(max(n - most, 0), n)


def by_global(n):
    return up_to(MOST, n)


def by_list(n):
    return [n - take for take in TAKES if take <= n]


def by_nested(n):
    return [n - take for take in NESTED["takes"][0] if take <= n]


def by_module(n):
    return up_to(settings.most, n)


def by_default(n, *, most=3):
    return up_to(most, n)


def by_builtin(n):
    return range(max(n - 3, 0), n)


def test_each_kind_of_change_takes_effect_in_a_game_that_was_asked_before(monkeypatch):
    most, given = 3, [1, 2, 3]

    def by_cell(n):
        return up_to(most, n)

    def change_the_cell():
        nonlocal most
        most = 4

    bound = functools.partial(by_default, most=3)
    cases = [
        (Game(by_global), lambda: monkeypatch.setitem(globals(), "MOST", 4)),
        (Game(by_list), lambda: TAKES.append(4)),
        (Game(by_list, set={"TAKES": given}), lambda: given.append(4)),
        (Game(by_nested), lambda: NESTED["takes"][0].add(4)),
        (Game(by_module), lambda: monkeypatch.setattr(settings, "most", 4)),
        (Game(bound), lambda: bound.keywords.update(most=4)),
        (Game(by_default), lambda: monkeypatch.setitem(by_default.__kwdefaults__, "most", 4)),
        (Game(by_cell), change_the_cell),
        (Game(by_builtin), lambda: monkeypatch.setitem(globals(), "max", one_more)),
    ]
    for game, change in cases:
        assert [solve(game, 10**20 + 4).winner for _ in range(3)] == ["second"] * 3
        change()
        assert solve(game, 10**20 + 4).winner == "first"
        assert count(game, to=49).losing == 10
        monkeypatch.undo()


def one_more(least, floor):
    return least - 1 if least > floor else floor


def test_a_replaced_helper_takes_effect(monkeypatch):
    game = Game(by_global)
    assert [solve(game, 4).winner for _ in range(3)] == ["second"] * 3
    monkeypatch.setattr(up_to, "__code__", (lambda most, n: range(n)).__code__)
    assert solve(game, 4).winner == "first"


def test_a_changed_file_takes_effect(tmp_path):
    rules, edges = tmp_path / "game.py", tmp_path / "edges.txt"
    game, graph = Game(rules), Game("graph")
    for most, winner in [(3, "second"), (4, "first")]:
        rules.write_text(f"def moves(n): return range(max(n - {most}, 0), n)")
        edges.write_text("a b\nb c\n" if most == 3 else "a b\nc b\n")
        for _ in range(3):
            assert solve(game, 4).winner == solve(graph, edges, "a").winner == winner


def test_a_law_is_proved_once_for_a_game_and_its_moves():
    def proves(*question):
        return "law search" in solve(*question, explain=True).explanation

    game = Game(lambda n: range(n // 2, n))
    assert [proves(game, 10**30), proves(game, 10**31)] == [True, False]
    reached = solve(game, 10**32).moves[0].to
    assert not proves(reached)
    del game
    gc.collect()
    assert proves(reached)


def test_a_remembered_answer_is_for_just_that_question():
    game = Game("nim")
    assert solve(game, 1) is solve(game, 1)
    assert [solve(game, 1).winner, solve(game, 1, misere=True).winner] == ["first", "second"]
    assert solve(game, 1, method="search").basis == "search"
    with pytest.raises(TypeError):
        solve(game, 1.0)


def test_threads_share_a_game():
    game, winners = Game(by_global), {}

    def ask(n):
        winners[n] = solve(game, 10**20 + n).winner

    threads = [threading.Thread(target=ask, args=(n,)) for n in range(8)]
    [it.start() for it in threads]
    [it.join() for it in threads]
    assert [n for n in range(8) if winners[n] == "second"] == [0, 4]


def test_an_earlier_question_does_not_change_a_law():
    game = Game(lambda n: [n - 1, n // 2] if n else [])
    assert law(game, memory_limit="5KB").status != "proved"
    assert count(game, to=10**30).basis == "proof"
    assert solve(game, 100_000, plies=True).plies
    assert law(game, memory_limit="5MB").status == "proved"
    bash = Game("bash:3")
    assert check(bash, grundy="n % 4").status == "proved"
    assert law(bash) == law("bash:3")


def test_a_start_that_changes_a_shared_object_is_not_remembered():
    shared = {}

    def start(n, most):
        alias = shared
        alias["most"] = most
        return n

    game = Game(lambda n: up_to(shared["most"], n), start=start)
    assert [solve(game, 12, most).winner for most in (3, 4, 5)] == ["second", "first", "second"]
