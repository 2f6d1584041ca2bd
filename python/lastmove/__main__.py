"""The `lastmove` command, which `python -m lastmove` also runs."""

import signal
import sys

from . import _native


def main() -> int:
    # The command sets its own handler, but only where there is none.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.main(["lastmove", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
