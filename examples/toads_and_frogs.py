"""Left's toads go right and Right's frogs go left, by a step or by a hop over one of the others."""

from collections.abc import Iterator


def rewrites(row: str, *rules: tuple[str, str]) -> Iterator[str]:
    for before, after in rules:
        for at in range(len(row)):
            if row.startswith(before, at):
                yield row[:at] + after + row[at + len(before) :]


def left(row: str) -> Iterator[str]:
    return rewrites(row, ("t.", ".t"), ("tf.", ".ft"))


def right(row: str) -> Iterator[str]:
    return rewrites(row, (".f", "f."), (".tf", "ft."))
