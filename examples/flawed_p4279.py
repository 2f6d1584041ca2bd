"""Not a rules file, but a solution to test: misère Nim, with the founding tutorial's mistake."""

from functools import reduce
from operator import xor

for _ in range(int(input())):
    count, piles = int(input()), [int(word) for word in input().split()]
    all_are_ones = sum(piles) == count
    wins = count % 2 == 0 if all_are_ones else reduce(xor, piles) != 0
    print("John" if wins else "Brother")
