"""Prints the canonical form that cgt-py finds for `domineering RxC` or `snort grid:RxC`."""

import importlib
import sys

cgt = importlib.import_module("cgt_py")

game, size = sys.argv[1:]
rows, columns = map(int, size.removeprefix("grid:").split("x"))
if game == "domineering":
    position = cgt.Domineering("|".join(["." * columns] * rows))
else:
    count = rows * columns
    across = [(v, v + 1) for v in range(count) if (v + 1) % columns]
    down = [(v, v + columns) for v in range(count - columns)]
    position = cgt.Snort(cgt.Graph(count, across + down))
print(repr(position.canonical_form).split("'")[1])
