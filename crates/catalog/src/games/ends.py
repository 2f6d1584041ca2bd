"""Take a number from either end of the row, and score it."""

from lastmove import gain


def moves(*row):
    if row:
        yield gain(row[0], row[1:])
        yield gain(row[-1], row[:-1])
