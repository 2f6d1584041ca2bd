"""Pictures and checkpoints replace no input, and are written atomically."""

import os
import sys

import pytest

from lastmove import InputError, solve, table, value

RULES = "def moves(n):\n    return range(max(n - 3, 0), n)\n"


def test_a_picture_does_not_replace_the_rules_under_another_name(tmp_path):
    rules, picture = tmp_path / "rules.txt", tmp_path / "picture.svg"
    rules.write_text(RULES)
    os.link(rules, picture)
    for drawn in (table(rules), value(rules, 3)):
        with pytest.raises(InputError, match="would write over"):
            drawn.plot(picture)
    assert picture.read_text() == RULES


def test_a_picture_does_not_replace_a_checkpoint_or_a_graph(tmp_path):
    kept, graph = tmp_path / "kept.svg", tmp_path / "graph.svg"
    graph.write_text("a b\n")
    solve("graph", graph, "a")
    drawn = table("officers", to=50, checkpoint=kept)
    for path in (kept, graph):
        before = path.read_bytes()
        with pytest.raises(InputError, match="would write over"):
            drawn.plot(path)
        assert path.read_bytes() == before


def test_a_checkpoint_does_not_replace_the_rules(tmp_path):
    rules = tmp_path / "rules.txt"
    rules.write_text(RULES)
    with pytest.raises(InputError):
        solve(rules, 9, checkpoint=rules)
    assert rules.read_text() == RULES


@pytest.mark.skipif(sys.platform == "win32", reason="it limits the size of files")
def test_a_picture_that_cannot_be_written_leaves_the_old_one(python, tmp_path):
    (tmp_path / "picture.svg").write_text("old")
    script = """
import resource, lastmove
drawn = lastmove.table("nim")
resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))
drawn.plot("picture.svg")
"""
    assert "OSError" in python("-B", "-c", script, status=1)
    assert {it.name: it.read_text() for it in tmp_path.iterdir()} == {"picture.svg": "old"}


def test_a_graph_is_protected_even_if_its_question_failed(tmp_path):
    path = tmp_path / "edges.svg"
    path.write_text("a b\n")
    with pytest.raises(InputError, match="zz"):
        solve("graph", path, "zz")
    with pytest.raises(InputError, match="would write over"):
        table("nim", 3).plot(path)
    assert path.read_text() == "a b\n"
