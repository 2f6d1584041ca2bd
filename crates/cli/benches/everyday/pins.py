"""Knock down one pin or two neighbours, in a row written as a string. The last to move loses."""

from collections.abc import Iterator

MISERE = True


def moves(row: str) -> Iterator[str]:
    for i, pin in enumerate(row):
        if pin == "I":
            yield row[:i] + "." + row[i + 1 :]
            if row[i + 1 : i + 2] == "I":
                yield row[:i] + ".." + row[i + 2 :]
