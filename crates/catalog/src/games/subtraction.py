"""Take one of the amounts in S from the pile. Whoever cannot move loses."""

S = [1, 3, 4]


def moves(n):
    for take in S:
        if take <= n:
            yield n - take
