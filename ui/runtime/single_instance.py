"""A second start on the same home folder opens the app that is already running."""

import json
import sys
import time
import urllib.error
import urllib.request
import webbrowser
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from ui.runtime import home_folder

ROUTE = "second-start"
_TIMEOUT_SECONDS = 120  # the first app may still be reading its own files


def lock_or_hand_over(paths: Sequence[Path], for_class: bool, opens_browser: bool) -> bool:
    """True once this process has the home folder; False if the running app took the request."""
    request = {"paths": [str(path.resolve()) for path in paths], "for_class": for_class}
    deadline = time.monotonic() + _TIMEOUT_SECONDS
    while not home_folder.lock():
        if reply := _ask_running_app(request):
            if "error" in reply:
                sys.exit(reply["error"])
            print(reply["message"], flush=True)
            if opens_browser:
                webbrowser.open(reply["address"])
            return False
        if time.monotonic() > deadline:
            sys.exit(
                f"Another GloVe Lab is using {home_folder.path()}, and does not answer. "
                "Close it, or set GLOVELAB_HOME to another folder."
            )
        time.sleep(0.2)
    return True


def _ask_running_app(request: dict[str, Any]) -> dict[str, str] | None:
    """Send the request and return the reply, or None if the app is not listening yet."""
    running = home_folder.read(home_folder.RUNNING)
    without_proxy = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    try:
        call = urllib.request.Request(
            f"{running['address']}/{ROUTE}",
            json.dumps(request).encode(),
            {"Authorization": f"Bearer {running['token']}"},
        )
        with without_proxy.open(call) as response:
            return json.load(response)
    except (KeyError, OSError, ValueError):
        return None
