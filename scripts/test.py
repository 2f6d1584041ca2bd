#!/usr/bin/env python3
"""Runs all the tests, of Rust and of Python. It needs Rust and Python 3.10, and sets up the rest.

With arguments it runs only the Python tests, and hands the arguments to pytest.
"""

import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
TARGET = ROOT / os.environ.get("CARGO_TARGET_DIR", "target")
VENV = TARGET / "venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
BUILT = {"win32": "lastmove_python.dll", "darwin": "liblastmove_python.dylib"}
# The same flags for the module and for the tests, so that nothing is compiled twice.
WORKSPACE = ["--workspace", "--features", "lastmove-python/extension"]


def run(*command: str | Path) -> None:
    print("$", *command, flush=True)
    # Settings such as PYTHONOPTIMIZE and PYTHONWARNINGS would change what the tests see.
    settings = {it for it in os.environ if it.startswith("PYTHON") and it != "PYTHONHOME"}
    environment = {name: it for name, it in os.environ.items() if name not in settings}
    environment["PYO3_PYTHON"] = str(PYTHON)
    if status := subprocess.run(command, cwd=ROOT, env=environment).returncode:
        sys.exit(status)


def set_up_python() -> None:
    wanted, installed = ROOT / "python/requirements-test.txt", VENV / "requirements.txt"
    if not (PYTHON.exists() and installed.exists() and installed.read_text() == wanted.read_text()):
        venv.create(VENV, clear=True, symlinks=os.name != "nt", with_pip=True)
        # Most of these packages' modules are never imported, so none is compiled ahead.
        run(PYTHON, "-m", "pip", "install", "--quiet", "--no-compile", "--requirement", wanted)
        shutil.copy(wanted, installed)


def build_the_module() -> None:
    run("cargo", "build", "--profile", "test", "--lib", "--tests", *WORKSPACE)
    module = ROOT / "python/lastmove" / ("_native.pyd" if os.name == "nt" else "_native.abi3.so")
    # Writing into the old file would crash any Python that has it loaded.
    module.unlink(missing_ok=True)
    shutil.copy(TARGET / "debug" / BUILT.get(sys.platform, "liblastmove_python.so"), module)


def main(arguments: list[str]) -> None:
    if sys.version_info < (3, 10):  # noqa: UP036
        sys.exit("The tests need Python 3.10 or later.")
    if not shutil.which("cargo"):
        sys.exit("The tests need Rust: see https://rustup.rs.")
    set_up_python()
    build_the_module()
    if not arguments:
        run("cargo", "test", *WORKSPACE)
    run(PYTHON, "-m", "pytest", *arguments)


if __name__ == "__main__":
    main(sys.argv[1:])
