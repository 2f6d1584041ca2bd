"""Fills fuzz/corpus with the project's own examples, and writes a dictionary for each target."""

import hashlib
import re
import shlex
import shutil
from collections.abc import Iterator
from pathlib import Path

FUZZ = Path(__file__).resolve().parent
ROOT = FUZZ.parent
LITERAL = re.compile(r'"((?:[^"\\]|\\.)*)"', re.DOTALL)
ESCAPES = {"n": "\n", "r": "\r", "t": "\t", "0": "\0"}
# No fewer than the commands of `batch`, or the games of `checkpoint`.
PICKS = range(24)
SIGNS = list("\ufeff\u3000\u00a0，、＋－１“”−×½↑→")


def texts(*patterns: str) -> Iterator[str]:
    for pattern in patterns:
        for path in sorted(ROOT.glob(pattern)):
            yield path.read_text(encoding="utf-8")


def unescaped(escape: re.Match[str]) -> str:
    if escape[1]:
        return chr(int(escape[1], 16))
    return ESCAPES.get(escape[2], escape[2]) if escape[2] else ""


def literals(*patterns: str) -> list[str]:
    """The strings in some Rust files."""
    sources = (text.replace("'\"'", "") for text in texts(*patterns))
    found = (literal for source in sources for literal in LITERAL.findall(source))
    return [re.sub(r"\\(?:u\{(\w+)\}|\n\s*|(.))", unescaped, it) for it in found]


def positions() -> Iterator[str]:
    """Each example of the catalog and the manual, with some moves to type."""
    found = re.findall(r'example: "(.*)"', "".join(texts("crates/catalog/src/games/*.rs")))
    found += re.findall(r"\$ lastmove solve ([^\n]*?)(?: --.*)?\n", "".join(texts("docs/*.md")))
    for words in found:
        for moves in ("", "\n1\n1 2\n2 1 1", "\ntake 1 from pile 2\na1 b1\na-b"):
            yield " ".join(shlex.split(words)) + moves


def seeds() -> dict[str, list[bytes]]:
    tests = "crates/cli/tests/command"
    contest = literals(f"{tests}/judge.rs", f"{tests}/batch.rs")
    contest = [it for it in contest if re.match(r"\d.*\n", it)] + ["nim 1 2\nbash:3 4\n", "1 2\n"]
    graphs = literals(f"{tests}/graph*.rs", "crates/notation/**/graph*/*.rs")
    rules = [*texts("examples/**/*.py", "crates/cli/benches/games/*.py")]
    rules += texts("crates/catalog/src/games/*.py")
    rules += literals("crates/rules/tests/python/*.rs")
    rules += literals(f"{tests}/scripts.rs", f"{tests}/trust.rs")
    written = {
        "graph": [*graphs, *literals("crates/notation/tests/**/*.rs"), "path:3", "grid:2x3"],
        "position": [*positions()],
        "rules": [it for it in rules if re.search(r"def (moves|left)", it)],
        "scanner": [it * 12 for it in contest] + [f"{2**64} {10**18} {10**16}\r\n" * 4],
        "value": literals("crates/values/tests/values/notation.rs"),
    }
    officers = (ROOT / "crates/heaps/tests/heaps/officers-v1.checkpoint").read_bytes()
    bodies = [officers[-102:], b"\1\0", b"\2\0\0\1\0", b"\4\0\0\0\0\1\0\0\0"]
    return {
        "batch": [bytes([pick]) + it.encode() for pick in PICKS for it in contest],
        "checkpoint": [officers] + [bytes([pick]) + it for pick in PICKS for it in bodies],
        **{target: [it.encode() for it in inputs] for target, inputs in written.items()},
    }


def words(target: str) -> set[str]:
    """The short strings that a target's reader knows."""
    reader = {
        "graph": "notation/src/graph",
        "position": "catalog/src",
        "rules": "rules/src/library",
        "value": "values/src/notation",
    }.get(target, "notation/src")
    known = literals(f"crates/{reader}/**/*.rs")
    edges = [str(2**bits - less) for bits in (8, 16, 32, 63, 64, 128) for less in (0, 1)]
    return {it for it in known if re.fullmatch(r"\S{1,16}", it)} | {*SIGNS, *edges, "10^30", "1e9"}


# The targets are built with the versions that the product has.
shutil.copy(ROOT / "Cargo.lock", FUZZ)
for target, inputs in seeds().items():
    folder = FUZZ / "corpus" / target
    folder.mkdir(parents=True, exist_ok=True)
    for seed in inputs:
        (folder / hashlib.sha1(seed).hexdigest()).write_bytes(seed)
    spelled = ("".join(f"\\x{byte:02x}" for byte in word.encode()) for word in words(target))
    folder.with_suffix(".dict").write_text("".join(f'"{it}"\n' for it in sorted(spelled)))
