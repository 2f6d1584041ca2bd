"""Chomp: eat a square and all that lie above and right of it. Whoever eats the corner loses."""

MISERE = True


def start(height, width):
    return (width,) * height


def moves(*rows):
    for y, length in enumerate(rows):
        for x in range(length):
            yield rows[:y] + tuple(min(row, x) for row in rows[y:] if x > 0)
