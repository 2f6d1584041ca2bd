"""A contest solution that is a rules file too: take 1 to K stones."""

import sys

n, K = map(int, sys.stdin.readline().split())


def moves(n: int) -> list[int]:
    return [n - take for take in range(1, K + 1) if take <= n]


wins: list[bool] = []
for pile in range(n + 1):
    wins.append(any(not wins[rest] for rest in moves(pile)))
print("Yes" if wins[n] else "No")
