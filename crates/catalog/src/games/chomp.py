"""Eat a square and all below it and to its right, but never the top left corner."""


def moves(*rows):
    for index, length in enumerate(rows):
        for keep in range(1 if index == 0 else 0, length):
            yield rows[:index] + tuple(min(row, keep) for row in rows[index:])
