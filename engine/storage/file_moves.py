"""A rename that retries while another program, such as a virus scanner, has the file open."""

import time
from pathlib import Path

_PAUSES = (0.02, 0.05, 0.1, 0.2, 0.4, 0.8, 1.5, 2.0)


def move(source: Path, target: Path) -> None:
    """Rename with retries, because Windows refuses while a file, or one in the folder, is open."""
    for pause in _PAUSES:
        try:
            source.replace(target)
        except PermissionError:
            time.sleep(pause)
        else:
            return
    source.replace(target)
