"""Check that the pins resolve from wheels alone, everywhere: `python -m scripts.check_wheels`.

It asks the package index through uv, and installs nothing.
"""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import run

PLATFORMS = {
    "Windows x86-64": "x86_64-pc-windows-msvc",
    "macOS Intel": "x86_64-apple-darwin",
    "macOS Apple silicon": "aarch64-apple-darwin",
    "Linux x86-64": "x86_64-manylinux_2_28",
    "Linux Arm": "aarch64-manylinux_2_28",
}


def pythons(platform: str) -> list[str]:
    newest = run.NEWEST_ON_INTEL_MAC if platform == "macOS Intel" else run.NEWEST
    return [f"3.{minor}" for minor in range(run.OLDEST[1], newest[1] + 1)]


def fault(platform: str, python: str, lists: list[str], macos: str) -> str:
    command = [sys.executable, "-m", "uv", "pip", "compile", "--quiet", "--only-binary", ":all:"]
    command += ["--python-platform", PLATFORMS[platform], "--python-version", python, *lists]
    variables = os.environ | {"MACOSX_DEPLOYMENT_TARGET": macos}
    done = subprocess.run(command, cwd=run.ROOT, env=variables, capture_output=True, text=True)
    return done.stderr or "uv failed" if done.returncode else ""


def faults(case: tuple[str, str]) -> str:
    """The tests get a newer macOS, for ONNX Runtime under Python 3.14."""
    return fault(*case, run.FOR_THE_APP, "13.0") or fault(*case, run.FOR_THE_TESTS, "14.0")


def main() -> int:
    cases = [(platform, python) for platform in PLATFORMS for python in pythons(platform)]
    with ThreadPoolExecutor(2) as pool:
        found = list(pool.map(faults, cases))
    for (platform, python), message in zip(cases, found, strict=True):
        print(f"{platform:20} {python}  {message or 'resolves'}")
    return int(any(found))


if __name__ == "__main__":
    sys.exit(main())
