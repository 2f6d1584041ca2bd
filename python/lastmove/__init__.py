"""Who wins a two-player game, with which move, and why.

A game is a name from the catalog, the path of a rules file, or a function that gives the moves.

>>> import lastmove
>>> lastmove.solve("nim", 3, 4, 5).winner
'first'
>>> def moves(n):
...     return [n - take for take in (1, 3, 4) if take <= n]
>>> lastmove.solve(moves, 10**100).basis
'proof'
>>> lastmove.law(moves).status
'proved'
"""

from . import _native

__version__ = _native.VERSION
TYPE_CHECKING = False

# The command imports this package too, and must start quickly. So the rest waits for its first use.
if TYPE_CHECKING:
    from ._public import *  # noqa: F403
else:

    def __getattr__(name):
        if name == "__all__" or not name.startswith("_"):
            from . import _public

            globals().update({it: getattr(_public, it) for it in [*_public.__all__, "__all__"]})
        if name not in globals():
            raise AttributeError(f"module 'lastmove' has no attribute {name!r}")
        return globals()[name]

    def __dir__():
        return sorted({*__getattr__("__all__"), *(it for it in globals() if it.startswith("__"))})
