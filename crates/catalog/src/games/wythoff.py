"""Take from one pile, or the same number from both. The last stone wins."""


def moves(a, b):
    for rest in range(a):
        yield rest, b
    for rest in range(b):
        yield a, rest
    for take in range(1, min(a, b) + 1):
        yield a - take, b - take
