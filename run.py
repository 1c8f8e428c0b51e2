"""Set GloVe Lab up in its own environment, then open it or test it.

python run.py [PATH...] [options]    open the app; --help lists the options
python run.py test [pytest options]  run the tests
"""

import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
OLDEST_PYTHON = (3, 11)

FOR_THE_APP = ["requirements.txt"]
FOR_THE_TESTS = [*FOR_THE_APP, "requirements-dev.txt", "requirements-contextual.txt"]


def main(arguments: list[str]) -> int:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(f"GloVe Lab needs Python 3.11 or newer, and this is {sys.version.split()[0]}.")
    if arguments[:1] == ["test"]:
        install(FOR_THE_TESTS)
        os.chdir(ROOT)
        return hand_over(["-m", "pytest", *arguments[1:]])
    install(FOR_THE_APP)
    # -P keeps the user's folder off the import path, while their relative paths still work.
    launch = (
        f"import sys; sys.path.insert(0, {str(ROOT)!r}); from ui.runtime.launch import main; main()"
    )
    return hand_over(["-P", "-c", launch, *arguments])


def install(names: list[str]) -> None:
    """Install the lists that changed. The environment keeps a copy of each list that it has."""
    if not PYTHON.exists():
        print(f"Making an environment in {ENVIRONMENT}", flush=True)
        venv.create(ENVIRONMENT, clear=True, symlinks=os.name != "nt")
    if all(is_installed(name) for name in names):
        return
    print("Installing what GloVe Lab needs. The first time, this takes a few minutes.", flush=True)
    if not succeeds("-m", "pip", "--version") and not succeeds("-m", "ensurepip"):
        sys.exit("This Python cannot install pip. On Debian or Ubuntu, install python3-venv.")
    lists = [part for name in names for part in ("-r", str(ROOT / name))]
    if subprocess.call(
        [str(PYTHON), "-m", "pip", "--disable-pip-version-check", "install", *lists]
    ):
        sys.exit("Installing failed: see above. Check the internet connection, and try again.")
    for name in names:
        (ENVIRONMENT / name).write_bytes((ROOT / name).read_bytes())


def is_installed(name: str) -> bool:
    copy = ENVIRONMENT / name
    return copy.exists() and copy.read_bytes() == (ROOT / name).read_bytes()


def succeeds(*arguments: str) -> bool:
    return subprocess.run([str(PYTHON), *arguments], capture_output=True).returncode == 0


def hand_over(arguments: list[str]) -> int:
    """Become the environment's Python where the system allows it, so that signals reach it."""
    command = [str(PYTHON), *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)
    return subprocess.call(command)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
