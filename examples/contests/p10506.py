"""Replace a pile by its proper divisors, and then drop one of them."""

from collections.abc import Iterator

from lastmove import split


def moves(pile: int) -> Iterator[object]:
    divisors = [divisor for divisor in range(1, pile) if pile % divisor == 0]
    for dropped in divisors:
        yield split(*(divisor for divisor in divisors if divisor != dropped))
