"""Turn the four corners of a rectangle, of which the farthest is a head."""


def start(x, y):
    return ((x, y),)


def moves(heads: tuple):
    for x, y in heads:
        for a in range(x):
            for b in range(y):
                after = set(heads) ^ {(x, y), (a, y), (x, b), (a, b)}
                # A head on an edge has no move, so leaving it out saves work.
                yield tuple(sorted(head for head in after if min(head) > 0))
