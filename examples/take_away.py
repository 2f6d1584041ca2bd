"""A subtraction game: a move takes one of the amounts in TAKES."""

TAKES = (1, 3, 4)


def moves(n):
    return [n - take for take in TAKES if take <= n]
