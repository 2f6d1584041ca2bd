"""Subtract a multiple of the smaller number from the larger. Making 0 wins."""


def moves(a, b):
    if 0 < a <= b:
        for rest in range(b - a, -1, -a):
            yield a, rest
    elif 0 < b < a:
        for rest in range(a - b, -1, -b):
            yield rest, b
