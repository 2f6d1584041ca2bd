"""Remove a stone, but never bring the total to a multiple of 3. Bob wins if the stones run out."""

from collections.abc import Iterator


def result(zeros: int, ones: int, twos: int, total: int = 0, is_bob: bool = False) -> str | None:
    """Stones are counted by their remainders."""
    if zeros + ones + twos == 0:
        return "win" if is_bob else "loss"
    return None


def moves(
    zeros: int, ones: int, twos: int, total: int = 0, is_bob: bool = False
) -> Iterator[object]:
    if zeros and total % 3 != 0:
        yield zeros - 1, ones, twos, total, not is_bob
    if ones and total % 3 != 2:
        yield zeros, ones - 1, twos, (total + 1) % 3, not is_bob
    if twos and total % 3 != 1:
        yield zeros, ones, twos - 1, (total + 2) % 3, not is_bob
