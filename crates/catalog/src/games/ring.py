"""Left removes adjacent 1s from a ring, and Right adjacent 0s. The ring then closes.

A player with no piece left on their turn has won. These rules are reconstructed: the
problem's statement could not be found, only its law, and they agree with that law.
"""

MISERE = True


def without_some(piece, ring):
    for turn in range(len(ring)):
        rest = ring[turn:] + ring[:turn]
        while rest.startswith(piece):
            rest = rest[1:]
            yield rest


def left(ring: str):
    return without_some("1", ring)


def right(ring: str):
    return without_some("0", ring)
