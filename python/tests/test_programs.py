"""`check` with a program. The release workflow runs these on every system."""

import sys
import time

from lastmove import check

ANSWER = "print('Yes' if int(input()) % 4 else 'No')"


def test_a_command_keeps_its_quotes(tmp_path):
    solution = tmp_path / "my solution.py"
    solution.write_text(ANSWER)
    checked = check("bash:3", program=f'"{sys.executable}" "{solution}"', to=8, timeout=20)
    assert (checked.status, checked.layout, checked.timeouts) == ("holds", "single", None)


def test_a_timeout_is_reported_and_ends_all_that_the_program_started(tmp_path):
    beats, solution = tmp_path / "beats", tmp_path / "hangs.py"
    child = f"""
import time
for _ in range(3000):
    with open({str(beats)!r}, "a") as file:
        file.write(".")
    time.sleep(0.01)
"""
    beats.touch()
    solution.write_text(
        f"import subprocess, sys\nsubprocess.run([sys.executable, '-c', {child!r}])"
    )
    checked = check("bash:3", program=f'"{sys.executable}" "{solution}"', to=0, layout="single")
    assert (checked.status, checked.timeouts) == ("refuted", (("single", 1),))
    time.sleep(0.2)
    before = beats.read_text()
    time.sleep(0.2)
    assert beats.read_text() == before
