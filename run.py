"""Set GloVe Lab up in its own environment, then open it or test it.

python run.py [PATH...] [options]    open the app; --help lists the options
python run.py test [pytest options]  run the tests
"""

from __future__ import annotations  # so that an old Python gets as far as the message

import io
import os
import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
MARKER = "made-by-glovelab"  # only an environment that holds this file is ever deleted

FOR_THE_APP = ["requirements.txt"]
FOR_THE_TESTS = [*FOR_THE_APP, "requirements-dev.txt", "requirements-contextual.txt"]

# The Pythons that Numba has wheels for. scripts/check_wheels.py holds every pin to them.
OLDEST, NEWEST, NEWEST_ON_INTEL_MAC = (3, 11), (3, 15), (3, 13)

# What pip prints, and what it means. A lost connection also ends in "No matching distribution".
CAUSES = [
    (("No space left", "not enough space"), "The disk is full. Make 2 GB free, and try again."),
    (
        ("Long Path", "filename or extension is too long"),
        "This folder's path is too long for Windows. Move it to C:\\glovelab, and try again.",
    ),
    (
        ("Retrying (Retry", "ConnectionError", "ProxyError", "SSLError", "timed out"),
        "The packages could not be fetched. Check the internet connection, and try again.",
    ),
    (
        ("No matching distribution", "ResolutionImpossible"),
        "A package named above has no ready-made version for this Python on this system. GloVe Lab "
        "needs 64-bit Windows, macOS 13 or later, or Linux with glibc 2.28 or later. Python 3.13 "
        "from python.org works on all of them: run this file with it.",
    ),
]


def main(arguments: list[str]) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # this folder may have any name
    if arguments[:1] == ["test"]:
        install(FOR_THE_TESTS)
        os.chdir(ROOT)
        return hand_over(["-m", "pytest", *arguments[1:]])
    if arguments in (["--version"], ["--help"], ["-h"]):  # these need nothing installed
        require_usable_python()
        from ui.runtime.launch import main as launch

        launch(arguments)
    install(FOR_THE_APP)
    # -P keeps the user's folder off the import path, while their relative paths still work.
    start = (
        f"import sys; sys.path.insert(0, {str(ROOT)!r}); from ui.runtime.launch import main; main()"
    )
    return hand_over(["-P", "-c", start, *arguments])


def obstacle(version: tuple[int, int], system: str, machine: str, is_standard: bool) -> str:
    """Why this Python cannot run GloVe Lab, and what to do; or nothing.

    `system` is as `sysconfig.get_platform()` gives it, and `machine` as `uname -m` does.
    """
    name = f"Python {version[0]}.{version[1]}"
    remedy = "Install Python 3.13 from python.org, and run this file with it."
    if version < OLDEST:
        return f"GloVe Lab needs Python 3.11 or newer, and this is {name}. {remedy}"
    if system in ("win32", "win-arm64"):
        return (
            "GloVe Lab needs a Python for 64-bit Intel and AMD processors, which also runs on Arm. "
            "Take the 'Windows installer (64-bit)' from python.org, and run this file with it."
        )
    if system.startswith("macosx") and machine == "x86_64" and version > NEWEST_ON_INTEL_MAC:
        return f"Numba, which GloVe Lab needs, is not made for {name} on Intel Macs. {remedy}"
    if version > NEWEST:
        return f"{name} is newer than the libraries of this GloVe Lab. {remedy}"
    if not is_standard:
        return f"GloVe Lab needs the standard Python, not PyPy or a free-threaded one. {remedy}"
    return ""


def require_usable_python() -> None:
    free_threaded = sysconfig.get_config_var("Py_GIL_DISABLED")
    is_standard = sys.implementation.name == "cpython" and not free_threaded
    machine = os.uname().machine if hasattr(os, "uname") else ""
    message = obstacle(sys.version_info[:2], sysconfig.get_platform(), machine, is_standard)
    if message:
        sys.exit(message)


def install(names: list[str]) -> None:
    """Install the lists that changed. The environment keeps a copy of each list that it has."""
    inside = version_in_environment()
    if inside and all(is_installed(name) for name in names):
        return
    require_usable_python()
    # Made anew, or a failure under one Python would be repeated under every other.
    if inside != sys.version and (is_ours() or not inside):
        make_environment()
    print("Installing what GloVe Lab needs. The first time, this takes a few minutes.", flush=True)
    if not succeeds("-m", "pip", "--version") and not succeeds("-m", "ensurepip"):
        sys.exit("This Python cannot install pip. On Debian or Ubuntu, install python3-venv.")
    run_pip([part for name in names for part in ("-r", str(ROOT / name))])
    for name in names:
        shutil.copyfile(ROOT / name, ENVIRONMENT / name)


def is_ours() -> bool:
    return (ENVIRONMENT / MARKER).exists()


def make_environment() -> None:
    if not is_ours() and any(ENVIRONMENT.glob("*")):
        sys.exit(
            f"{ENVIRONMENT} holds no working Python, and may hold files of yours. "
            "Rename or delete that folder, and try again."
        )
    print(f"Making an environment in {ENVIRONMENT}", flush=True)
    try:
        if is_ours():
            shutil.rmtree(ENVIRONMENT)
        ENVIRONMENT.mkdir(exist_ok=True)
        (ENVIRONMENT / MARKER).touch()
        venv.create(ENVIRONMENT, symlinks=os.name != "nt")
    except (OSError, ValueError) as error:
        sys.exit(
            f"That failed: {error}. Close any other GloVe Lab, or copy this folder to a place "
            "where you can write, and try again."
        )


def run_pip(lists: list[str]) -> None:
    """Wheels only: a build from source would need compilers, and fail after many minutes."""
    pip = [str(PYTHON), "-m", "pip", "--disable-pip-version-check"]
    printed = []
    with subprocess.Popen(
        [*pip, "install", "--only-binary", ":all:", *lists],
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        errors="replace",
    ) as process:
        for line in process.stdout or ():
            print(line, end="", flush=True)
            printed.append(line)
    if process.returncode:
        sys.exit(f"Installing failed. {cause(''.join(printed))}")


def cause(printed: str) -> str:
    found = (meaning for signs, meaning in CAUSES if any(sign in printed for sign in signs))
    return next(found, "The lines above say why.")


def version_in_environment() -> str:
    """Empty if there is no environment, or the Python that it was made from has gone."""
    ask = [str(PYTHON), "-I", "-c", "import sys; print(sys.version, end='')"]
    try:
        return subprocess.run(ask, capture_output=True, text=True).stdout
    except OSError:
        return ""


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
