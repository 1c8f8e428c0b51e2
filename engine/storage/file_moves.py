"""Renaming that outlasts a virus scanner."""

import time
from pathlib import Path

_PAUSES = (0.02, 0.05, 0.1, 0.2, 0.4, 0.8, 1.5, 2.0)


def move(source: Path, target: Path) -> None:
    """Windows refuses to rename a file that another program has open, or a folder with one."""
    for pause in _PAUSES:
        try:
            source.replace(target)
        except PermissionError:
            time.sleep(pause)
        else:
            return
    source.replace(target)
