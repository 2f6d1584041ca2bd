"""Runs each program on standard input, and prints a line with each `case()` or its exception."""

import sys
import warnings

warnings.simplefilter("ignore")
for program in sys.stdin.buffer.read().decode().split("\0"):
    try:
        names = {"__name__": "rules"}
        exec(program, names)
        result = repr(names["case"]())
    except Exception as error:
        is_too_new = isinstance(error, AttributeError) and str(error).startswith("module ")
        result = "is too old" if is_too_new else f"raises {type(error).__name__}"
    sys.stdout.buffer.write(f"{result}\n".encode())
