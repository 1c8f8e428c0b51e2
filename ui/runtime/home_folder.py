"""The home folder: where it is, the lock that keeps it to one app, and that app's secrets.

The command line needs this before the server starts, so it imports nothing heavy.
"""

import json
import os
import secrets
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import filelock
import platformdirs

SECRETS = "glovelab-secrets.json"
CLASS_LESSON = "glovelab-class-lesson.zip"  # the exported lesson, which can be made again
RUNNING = "glovelab-running.json"  # how a second start reaches the app that holds the lock


def path() -> Path:
    return Path(os.environ.get("GLOVELAB_HOME") or platformdirs.user_data_path("glovelab"))


def lock() -> bool:
    """Take the home folder until this process ends. False if another process has it."""
    try:
        path().mkdir(0o700, parents=True, exist_ok=True)
        _lock(path()).acquire(blocking=False)
    except filelock.Timeout:
        return False
    except OSError:  # nothing can be written there, so nothing can be overwritten
        pass
    return True


@cache
def _lock(folder: Path) -> filelock.BaseFileLock:
    return filelock.FileLock(folder / "glovelab.lock", thread_local=False)


def read(name: str) -> dict[str, Any]:
    """The content of one of the app's small JSON files; empty if it is missing or damaged."""
    with suppress(OSError, ValueError, TypeError):
        return dict(json.loads((path() / name).read_bytes()))
    return {}


def write(name: str, values: dict[str, Any]) -> None:
    """Only this user may read the file. If the disk is full, the app runs without it."""
    draft = path() / f"glovelab-{secrets.token_hex(8)}.part"
    with suppress(OSError):
        try:
            draft.touch(0o600)
            draft.write_text(json.dumps(values))
            draft.replace(path() / name)
        finally:
            draft.unlink(missing_ok=True)
