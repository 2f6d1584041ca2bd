"""Take at most twice what was just taken. The first move may not take all."""


def start(n):
    return n, max(n - 1, 0)


def moves(n, limit):
    for take in range(1, min(n, limit) + 1):
        yield n - take, 2 * take
