"""An octal game: digit k of CODE says how many piles taking k may leave."""

from lastmove import split

CODE = "0.77"
DIGITS = [int(digit) for digit in CODE.replace(".", "")]


def moves(n):
    for take, digit in enumerate(DIGITS):
        rest = n - take
        if digit & 1 and rest == 0:
            yield 0
        if digit & 2 and rest > 0:
            yield rest
        if digit & 4:
            for part in range(1, rest // 2 + 1):
                yield split(part, rest - part)
